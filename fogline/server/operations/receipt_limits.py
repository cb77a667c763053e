"""Quotas on stored receipts. At the quota, new idempotency keys are refused; no receipt is dropped early.

Receipts are counted only now and then, and outside any transaction, so that counting causes no conflicts. An
allowance is one owner's quota: `limits.RECEIPTS` and `limits.RECEIPT_BYTES`.
"""

from dataclasses import dataclass
from time import monotonic

from cachetools import LRUCache

from fogline.auth.tokens import Requester
from fogline.server import limits
from fogline.server.errors import Rejected
from fogline.storage.db.database import Sql
from fogline.storage.ids import Kind
from fogline.storage.receipts import Usage, usage_under

# How many allowances a character's named keys have in total, and how many a game master's key has.
NAMED_KEYS, GAME_MASTER = 4, 100
# A worker recounts after adding this fraction of an allowance, which bounds how far it can overshoot.
RECOUNT_AFTER = 0.01
RECOUNT_WHEN_FULL_SECONDS = 10


def owner_of(requester: Requester) -> str:
    """Whose quota a receipt counts against.

    A named key and the keys made from it have a separate quota, so that they cannot block their owner.
    """
    if requester.acting:
        return f"{requester.character_id}+{requester.key_id}"
    if requester.owner_id is None:
        return requester.key_id
    named = requester.key_ancestry.split()[1:2]
    return "/".join([requester.owner_id, *named])


@dataclass
class _Tally:
    usage: dict[str, Usage]
    counted_at: float
    added: float = 0  # in allowances


class ReceiptQuotas:
    def __init__(self) -> None:
        self._tallies: LRUCache[str, _Tally] = LRUCache(50_000)

    async def refusal(self, sql: Sql, owner: str) -> Rejected | None:
        """The error for a new idempotency key if the owner's quota is full, or else None."""
        family = _family(owner)
        if (tally := self._tallies.get(family)) is None:
            tally = self._tallies[family] = _Tally({}, 0, float("inf"))
        is_old = monotonic() - tally.counted_at >= RECOUNT_WHEN_FULL_SECONDS
        if tally.added >= RECOUNT_AFTER * _allowances(owner) or (is_old and _refusal(owner, tally)):
            # reset before the await, so that a burst of requests counts once
            tally.added, tally.counted_at = 0, monotonic()
            tally.usage = await usage_under(sql, family)
        return _refusal(owner, tally)

    def add(self, owner: str, count: int, size: int) -> None:
        if tally := self._tallies.get(_family(owner)):
            held = tally.usage.get(owner, Usage(0, 0))
            tally.usage[owner] = Usage(held.receipts + count, held.size + size)
            tally.added += max(count / limits.RECEIPTS.most, size / limits.RECEIPT_BYTES.most)


def _family(owner: str) -> str:
    return "".join(owner.partition("/")[:2])


def _allowances(owner: str) -> int:
    return 1 if Kind.CHARACTER.names(owner) else GAME_MASTER


def _refusal(owner: str, tally: _Tally) -> Rejected | None:
    shares = [(tally.usage.get(owner, Usage(0, 0)), _allowances(owner))]
    if "/" in owner:
        every = tally.usage.values()
        shares.append((Usage(sum(it.receipts for it in every), sum(it.size for it in every)), NAMED_KEYS))
    for usage, allowances in shares:
        for limit, held in ((limits.RECEIPTS, usage.receipts), (limits.RECEIPT_BYTES, usage.size)):
            if held >= limit.most * allowances:
                return limits.Limit(limit.name, limit.most * allowances, limit.of, limit.status).exceeded()
    return None

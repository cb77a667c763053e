"""Every movement of coins, with its line in the ledger."""

from dataclasses import replace

from sqlalchemy import bindparam, func, select

from fogline.commands.game import CommandContext
from fogline.rules.characters.characters import MAX_COINS, Character
from fogline.rules.refusals import ErrorCode, Refusal, invalid, not_allowed
from fogline.rules.trade.trade import ContractStatus, LedgerEntry, LedgerReason
from fogline.storage.characters.characters import characters
from fogline.storage.ids import Kind, new_id
from fogline.storage.trade.trade import contracts, ledger, listings

_ASKED = select(func.sum(listings.c.price)).where(listings.c.seller_id == bindparam("id"))
_IN_ESCROW = select(func.sum(contracts.c.reward)).where(
    contracts.c.poster_id == bindparam("id"), contracts.c.status == ContractStatus.OPEN
)
_OWED = select(_ASKED.scalar_subquery(), _IN_ESCROW.scalar_subquery())


async def move_coins(
    ctx: CommandContext,
    character_id: str,
    change: int,
    reason: LedgerReason,
    memo: str | None = None,
    counterparty_id: str | None = None,
) -> Character:
    character = await ctx.character(character_id)
    balance = character.coins + change
    if balance < 0:
        raise Refusal(
            ErrorCode.NOT_ENOUGH_COINS, f"That takes {-change:,} coins, and you have {character.coins:,}."
        )
    entry = LedgerEntry(
        id=new_id(Kind.LEDGER_ENTRY),
        character_id=character_id,
        reason=reason,
        change=change,
        balance=balance,
        counterparty_id=counterparty_id,
        memo=memo,
        entered_at=ctx.now,
    )
    await ledger.add(ctx.tx, entry)
    await characters.update(ctx.tx, [character_id], coins=balance)
    return replace(character, coins=balance)


def check_positive(amount: int, field: str) -> None:
    if amount < 1:
        raise invalid(f"The {field} must be at least 1 coin.", field)


async def check_room(ctx: CommandContext, character: Character, more: int, field: str) -> None:
    """Refuses if `more` coins, plus all that listings and escrow may yet pay in, would overfill the purse.

    Checking in advance means that a purchase never fails because the seller's purse is full.
    """
    (owed,) = await ctx.tx.rows(_OWED, {"id": character.id})
    if character.coins + sum(int(each or 0) for each in owed) + more > MAX_COINS:
        raise not_allowed(f"With its listings and escrow, a purse holds at most {MAX_COINS:,} coins.", field)

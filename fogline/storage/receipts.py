"""The answers to requests that carried an `Idempotency-Key`."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import BigInteger, Column, LargeBinary, Table, func, select

from fogline.storage.db.columns import Id, metadata, required
from fogline.storage.db.database import Sql
from fogline.storage.db.repository import Repository


@dataclass(frozen=True, kw_only=True)
class Receipt:
    id: str  # a hash of the requester's identity and the `Idempotency-Key`
    sealed_answer: bytes
    made_real_ms: int
    owner_id: str | None = None  # None for one that the first release stored


receipts = Repository(
    Table(
        "receipts",
        metadata,
        Column("id", Id, primary_key=True),
        required("sealed_answer", LargeBinary),
        required("made_real_ms", BigInteger, index=True),
        Column("owner_id", Id, index=True),
    ),
    Receipt,
)


class Usage(NamedTuple):
    receipts: int
    size: int


async def usage_under(sql: Sql, family: str) -> dict[str, Usage]:
    """Usage by owner: of the owner `family`, or of all owners with that prefix if it ends in a slash."""
    owner = receipts.c.owner_id
    whose = (owner > family) & (owner < f"{family}~") if family.endswith("/") else owner == family
    totals = select(owner, func.count(), func.sum(func.length(receipts.c.sealed_answer)))
    return {id: Usage(count, size) for id, count, size in await sql.rows(totals.where(whose).group_by(owner))}

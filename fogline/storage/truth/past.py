"""The truth as it was before each change, kept while a party that saw the old state is still underway."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import (
    BigInteger,
    Column,
    ForeignKey,
    Integer,
    LargeBinary,
    Table,
    func,
    insert,
    literal,
    select,
    type_coerce,
)

from fogline.rules.hexes import ChunkKey
from fogline.rules.world.land import Area, TrueHex
from fogline.storage.db.chunks import chunk_key, chunk_number
from fogline.storage.db.columns import Packed, metadata, required
from fogline.storage.db.database import Sql, Transaction
from fogline.storage.db.repository import Repository
from fogline.storage.truth.land import truth_chunks
from fogline.storage.truth.timetables import timetables


@dataclass(frozen=True, kw_only=True)
class Change:
    id: int  # in commit order
    made_at: int
    areas: tuple[Area, ...]  # the changed areas, as they were before


changes = Repository(
    Table(
        "truth_changes",
        metadata,
        Column("id", BigInteger, primary_key=True, autoincrement=False),
        required("made_at", BigInteger),
        required("areas", Packed(tuple[Area, ...])),
    ),
    Change,
)

past_chunks = Table(
    "truth_past_chunks",
    metadata,
    Column("change_id", BigInteger, ForeignKey("truth_changes.id", ondelete="CASCADE"), primary_key=True),
    Column("chunk", Integer, primary_key=True, autoincrement=False),
    required("hexes", Packed(list[TrueHex | None])),
)


async def keep_past(
    tx: Transaction, now: int, keys: Collection[ChunkKey], areas: Collection[Area] = ()
) -> None:
    """Saves these chunks and areas: call it just before they change. Also drops history
    that no party needs.
    """
    ((last,),) = await tx.rows(select(func.coalesce(func.max(changes.c.id), 0)))
    change = Change(id=last + 1, made_at=now, areas=tuple(areas))
    await timetables.change(tx, timetables.c.first_change.is_(None), first_change=change.id)
    ((needed_from,),) = await tx.rows(select(func.min(timetables.c.first_change)))
    await changes.remove(tx, changes.c.id < (needed_from or change.id))
    if needed_from is not None:
        await changes.add(tx, change)
        before = select(literal(change.id, BigInteger), truth_chunks.c.chunk, truth_chunks.c.hexes)
        before = before.where(truth_chunks.c.chunk.in_([*map(chunk_number, keys)]))
        await tx.run(insert(past_chunks).from_select(list(past_chunks.c), before))


async def changes_by_chunk(sql: Sql, first: int) -> dict[ChunkKey, list[int]]:
    """The ids, in order, of the changes from `first` on that touched each chunk."""
    statement = select(past_chunks.c.chunk, past_chunks.c.change_id).where(past_chunks.c.change_id >= first)
    found: dict[ChunkKey, list[int]] = {}
    for chunk, id in await sql.rows(statement.order_by(past_chunks.c.change_id)):
        found.setdefault(chunk_key(chunk), []).append(id)
    return found


async def chunk_before(sql: Sql, change_id: int, key: ChunkKey) -> bytes:
    that = past_chunks.c.change_id == change_id, past_chunks.c.chunk == chunk_number(key)
    ((packed,),) = await sql.rows(select(type_coerce(past_chunks.c.hexes, LargeBinary)).where(*that))
    return bytes(packed)

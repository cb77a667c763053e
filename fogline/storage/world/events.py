"""World events, indexed by the chunks that they touch. An event is never changed once raised."""

from collections.abc import Collection

from sqlalchemy import BigInteger, Column, Integer, Table, Text, bindparam, insert, select, update

from fogline.rules.hexes import ChunkKey, Size
from fogline.rules.world.events import WorldEvent
from fogline.storage.db.chunks import chunk_key, chunk_number
from fogline.storage.db.columns import HexText, identity, metadata, required
from fogline.storage.db.database import Sql, Transaction
from fogline.storage.db.repository import Repository
from fogline.storage.world.world import world

events = Repository(
    Table(
        "events",
        metadata,
        *identity(),
        required("number", BigInteger, unique=True),
        required("kind", Text),
        required("center", HexText),
        required("radius", Integer),
        required("freshness_loss", Integer),
        required("drift_multiplier", Integer),
        required("raised_at", BigInteger, index=True),
        required("ends_at", BigInteger),
        required("warns_until", BigInteger),
    ),
    WorldEvent,
)

event_chunks = Table(
    "event_chunks",
    metadata,
    Column("chunk", Integer, primary_key=True, autoincrement=False),
    Column("number", BigInteger, primary_key=True, autoincrement=False),
)

_FIELDS = WorldEvent.__struct_fields__
# Read in batches: a new worker may need tens of thousands, and other requests wait while a result is read.
_ROWS_AT_ONCE = 500
_IN_CHUNKS = (
    select(event_chunks.c.chunk, *(events.c[name] for name in _FIELDS))
    .join(events.table, events.c.number == event_chunks.c.number)
    .where(
        event_chunks.c.chunk.in_(bindparam("chunks", expanding=True)),
        event_chunks.c.number > bindparam("after"),
        event_chunks.c.number <= bindparam("through"),
        (event_chunks.c.chunk > bindparam("chunk")) | (event_chunks.c.number > bindparam("number")),
    )
    .order_by(event_chunks.c.chunk, event_chunks.c.number)
    .limit(_ROWS_AT_ONCE)
)
_LATEST_BY = (
    select(events.c.number)
    .where(events.c.raised_at <= bindparam("moment"))
    .order_by(events.c.raised_at.desc(), events.c.number.desc())
    .limit(1)
)


async def record_event(tx: Transaction, event: WorldEvent, size: Size) -> None:
    await events.add(tx, event)
    touched = [{"chunk": chunk_number(key), "number": event.number} for key in event.chunks(size)]
    await tx.run_each(insert(event_chunks), touched)
    await tx.run(update(world).values(last_event=event.number))


async def events_in(
    sql: Sql, keys: Collection[ChunkKey], after: int, through: int
) -> dict[ChunkKey, list[WorldEvent]]:
    """Each chunk's events with `after < number <= through`, oldest first."""
    found: dict[ChunkKey, list[WorldEvent]] = {key: [] for key in keys}
    # Workers cache these, so an event that touches several chunks shares one object.
    made: dict[int, WorldEvent] = {}
    numbers, place = sorted(map(chunk_number, keys)), (-1, after)
    while True:
        asked = {"chunks": numbers, "after": after, "through": through, "chunk": place[0], "number": place[1]}
        rows = await sql.rows(_IN_CHUNKS, asked)
        for chunk, *values in rows:
            fields = dict(zip(_FIELDS, values, strict=True))
            place = chunk, number = chunk, fields["number"]
            if number not in made:
                made[number] = WorldEvent(**fields)
            found[chunk_key(chunk)].append(made[number])
        if len(rows) < _ROWS_AT_ONCE:
            return found
        numbers = numbers[numbers.index(place[0]) :]


async def last_event_by(sql: Sql, moment: int) -> int:
    """The number of the last event raised at or before a moment."""
    rows = await sql.rows(_LATEST_BY, {"moment": moment})
    return int(rows[0][0]) if rows else 0

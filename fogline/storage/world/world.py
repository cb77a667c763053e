"""The clock, and the public side of the world."""

import time
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, Table, Text, insert, select, true, update

from fogline.rules.hexes import Size
from fogline.rules.world.atlas import Atlas
from fogline.rules.world.clock import Clock
from fogline.rules.world.world import World
from fogline.storage.db.columns import Id, Packed, metadata, required
from fogline.storage.db.database import Sql, Transaction

# Holds no rows. Writers on PostgreSQL lock it in shared or exclusive mode: see `Database.write`.
write_gate = Table("write_gate", metadata, Column("id", Integer, primary_key=True, autoincrement=False))

clock = Table(
    "clock",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    required("game_ms", BigInteger),
    required("real_ms", BigInteger),
    required("speed", Double),
    # The fingerprint of the workers' declarations. It is in this row because every request reads it.
    required("declarations", Text, server_default=""),
)

world = Table(
    "world",
    metadata,
    Column("id", Id, primary_key=True),
    required("name", Text),
    required("columns", Integer),
    required("rows", Integer),
    required("created_at", BigInteger),
    required("atlas_edition", Integer),
    required("last_event", BigInteger),
    required("navigation", Boolean),
    required("clear_sky", Boolean),
)

atlas = Table("atlas", metadata, Column("world_id", Id, primary_key=True), required("packed", Packed(Atlas)))

WORLD_STATE = select(
    clock.c.game_ms, clock.c.real_ms, clock.c.speed, *world.c, clock.c.declarations
).select_from(clock.outerjoin(world, true()))


class WorldState(NamedTuple):
    """The clock, the world's row and the latest event's number, which every operation reads first."""

    clock: Clock
    world: World | None
    last_event: int
    declarations: str  # their fingerprint; empty until a worker has started

    @classmethod
    def of(cls, row: Any) -> "WorldState":
        game_ms, real_ms, speed, id, name, columns, rows, created_at, edition, last_event = row[:10]
        known = id and World(id, name, Size(columns, rows), created_at, edition, bool(row[10]), bool(row[11]))
        return cls(Clock(game_ms, real_ms, speed), known, last_event or 0, row[12])


def real_ms() -> int:
    return time.time_ns() // 1_000_000


async def world_state(sql: Sql) -> WorldState:
    return WorldState.of((await sql.rows(WORLD_STATE))[0])


async def set_clock(tx: Transaction, value: Clock) -> None:
    await tx.run(update(clock).values(game_ms=value.game_ms, real_ms=value.real_ms, speed=value.speed))


async def begin_world(tx: Transaction, value: World, published: Atlas) -> None:
    await tx.run(
        insert(world).values(
            id=value.id,
            name=value.name,
            columns=value.size.columns,
            rows=value.size.rows,
            created_at=value.created_at,
            atlas_edition=value.atlas_edition,
            last_event=0,
            navigation=value.navigation,
            clear_sky=value.clear_sky,
        )
    )
    await tx.run(insert(atlas).values(world_id=value.id, packed=published))


async def load_atlas(sql: Sql) -> Atlas:
    published: Atlas = (await sql.rows(select(atlas.c.packed)))[0][0]
    return published


async def publish(tx: Transaction, published: Atlas, name: str) -> None:
    await tx.run(update(atlas).values(packed=published))
    await tx.run(update(world).values(name=name, atlas_edition=world.c.atlas_edition + 1))


async def set_conditions(tx: Transaction, value: World) -> None:
    await tx.run(update(world).values(navigation=value.navigation, clear_sky=value.clear_sky))

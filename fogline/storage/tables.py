"""All the tables together."""

from sqlalchemy import delete

from fogline.storage import (  # noqa: F401
    characters,
    charts,
    events,
    expeditions,
    guilds,
    keys,
    maps,
    receipts,
    trade,
    world,
)
from fogline.storage.columns import metadata
from fogline.storage.database import Transaction
from fogline.storage.feed import feed_table
from fogline.storage.notices import notices


async def clear_world(tx: Transaction) -> None:
    """Empties every table but the clock and the feed. The game master's keys stay too."""
    for table in reversed(metadata.sorted_tables):
        if table not in (world.clock, world.write_gate, keys.keys.table, feed_table, notices):
            await tx.run(delete(table))

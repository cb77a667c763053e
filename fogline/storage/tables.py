"""All the tables together."""

from sqlalchemy import delete

from fogline.storage import characters, charts, events, expeditions, guilds, keys, maps, trade, world  # noqa: F401
from fogline.storage.columns import metadata
from fogline.storage.database import Transaction


async def clear_world(tx: Transaction) -> None:
    """Empties every table but the clock. The game master's keys stay; a character's go with them."""
    for table in reversed(metadata.sorted_tables):
        if table not in (world.clock, world.write_gate, keys.keys.table):
            await tx.run(delete(table))

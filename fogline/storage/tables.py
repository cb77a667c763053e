"""All the tables together."""

from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

from sqlalchemy import Table, delete, func, select

from fogline.storage.characters import apps, keys
from fogline.storage.db.columns import metadata
from fogline.storage.db.database import Sql, Transaction
from fogline.storage.db.notifications import notices
from fogline.storage.expeditions.claims import claims
from fogline.storage.world import world
from fogline.storage.world.declarations import declared_fields, declared_terrains
from fogline.storage.world.feed import feed_table
from fogline.storage.world.tile_art import tile_art


@cache
def every_table() -> list[Table]:
    """Every table, in dependency order. Imports all of storage, since importing is what defines a table."""
    for module in walk_packages([str(Path(__file__).parent)], "fogline.storage."):
        import_module(module.name)
    return metadata.sorted_tables


# What `clear_world` deletes that someone would miss, by table. The rest belongs to one of these.
_MISSED = {
    "characters": "character",
    "charts": "chart",
    "guilds": "guild",
    "listings": "listing",
    "contracts": "contract",
    "places": "place",
    "place_images": "picture",
    "place_tokens": "token",
    "markers": "marker",
    "truth_overlays": "overlay",
    "truth_areas": "area",
    "truth_heights": "heightmap",
    "events": "event",
}


async def count_contents(sql: Sql) -> dict[str, int]:
    tables = {table.name: table for table in every_table()}
    counts = (select(func.count()).select_from(tables[name]).scalar_subquery() for name in _MISSED)
    return dict(zip(_MISSED.values(), (await sql.rows(select(*counts)))[0], strict=True))


async def clear_world(tx: Transaction) -> None:
    """Empties every table but the clock, the feed, the declarations and the tile art.

    The game master's keys and apps stay too.
    """
    kept = world.clock, world.write_gate, keys.keys.table, feed_table, notices, claims, tile_art.table
    for_apps = [each.table for each in (apps.apps, apps.app_origins, apps.sign_ins, apps.access_tokens)]
    for table in reversed(every_table()):
        if table not in (*kept, *for_apps, declared_fields, declared_terrains):
            await tx.run(delete(table))

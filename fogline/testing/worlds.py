"""The world that a test gets, and the hexes of it that the seeding uses."""

from collections.abc import Iterable
from functools import cache
from heapq import nsmallest
from pathlib import Path
from typing import NamedTuple

from fogline.commands.world.worlds import install_world, new_admin_token
from fogline.rules.hexes import Hex, Size, distance
from fogline.rules.ruleset import Rules, rules_with
from fogline.rules.world.land import TOWNS, TerrainFamily, TrueHex
from fogline.storage.db.database import Database
from fogline.worlds.draft import WorldDraft, WorldError
from fogline.worlds.files import read_toml
from fogline.worlds.formats import import_world

SIZE = Size(40, 40)
TOWN, SITE = Hex(16, 8), Hex(14, 9)
FEWEST_FREE, MOST_FREE = 9, 2000


class SeedWorld(NamedTuple):
    """A world to install. `free` is for a user's own: its passable hexes with no site, from the town out."""

    draft: WorldDraft
    town: Hex = TOWN
    site: Hex = SITE
    free: tuple[Hex, ...] = ()
    rules: Rules | None = None

    async def install(self, database: Database) -> str:
        """Returns a game master's token."""
        await install_world(database, self.draft, replace=True, rules=self.rules)
        return await new_admin_token(database)


@cache
def seed_world(world_file: Path | None, rules_file: Path | None) -> SeedWorld:
    if world_file is None:
        plains = dict.fromkeys(SIZE.hexes(), TrueHex(TerrainFamily.PLAINS))
        return SeedWorld(WorldDraft("Testing Grounds", SIZE, plains))
    rules = rules_with(read_toml(rules_file)) if rules_file else Rules()
    draft = import_world(world_file, rules=rules).draft
    sites = {hex: land.site for hex, land in draft.hexes.items() if land.site}
    free = [hex for hex, land in draft.hexes.items() if rules.land.is_passable(land) and hex not in sites]
    if len(free) < FEWEST_FREE:
        raise WorldError(
            f"{world_file} has {len(free)} passable hexes with no site. The fixtures need {FEWEST_FREE}."
        )
    middle = Hex.at(draft.size.columns // 2, draft.size.rows // 2)
    town = _nearest(middle, [hex for hex, it in sites.items() if it.kind in TOWNS] or free)[0]
    free = _nearest(town, (hex for hex in free if hex != town), MOST_FREE)
    site = _nearest(town, [hex for hex, it in sites.items() if it.kind not in TOWNS] or free)[0]
    return SeedWorld(draft, town, site, tuple(hex for hex in free if hex != site), rules)


def _nearest(to: Hex, hexes: Iterable[Hex], count: int = 1) -> list[Hex]:
    return nsmallest(count, hexes, key=lambda hex: (distance(hex, to), hex))

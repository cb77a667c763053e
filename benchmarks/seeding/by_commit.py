"""A script that another commit runs, so that its own seeding fills its own tables in its own format.

It reads a URL and a recipe as JSON, and writes the tokens and the players as JSON.
"""

import asyncio
import gc
import json
import sys

from benchmarks.seeding import worlds
from fogline.rules.hexes import Size


async def _skip(*_: object) -> None:
    pass


def main() -> None:
    gc.disable()
    url, size, recipe = json.load(sys.stdin)
    if url.startswith("sqlite"):
        # In older commits these two speak only to PostgreSQL. So on SQLite, every map must be an original.
        worlds.copy_maps = worlds.tidy = _skip
    world = asyncio.run(worlds.seed(url, worlds.Recipe(Size(*size), **recipe)))
    land = "".join(f"{it.passable:d}" for _, it in sorted(world.draft.hexes.items()))
    json.dump([world.game_master, world.players, world.know_all, land], sys.stdout)


if __name__ == "__main__":
    main()

import re
import tomllib
from pathlib import Path

import pytest

from fogline.rules.hexes import Hex, Size
from fogline.rules.world.land import TerrainFamily
from fogline.worlds.formats import import_world
from tests.worlds.tiled_maps import legend, refusal

REPOSITORY = Path(__file__).parents[2]
PUBLIC = REPOSITORY.parent / "shared" / "maps"
BEVY = "bevy_ecs_tiled/maps/hexagonal"


@pytest.mark.skipif(not PUBLIC.is_dir(), reason="the public maps are not beside the repository")
@pytest.mark.parametrize(
    ("name", "stagger", "filled", "tile_ids"),
    [
        (f"{BEVY}/finite_flat_top_even.tmx", "x, index even", [64], [3, 5, 6, 7, 8]),
        (f"{BEVY}/finite_pointy_top_odd.tmx", "y, index odd", [186, 8], [1, 2, 3, 4, 6, 8, 9, 20]),
        (f"{BEVY}/infinite_flat_top_odd.tmx", "x, index odd", [169, 11], [2, 3, 5, 6, 7, 8]),
        (f"{BEVY}/infinite_pointy_top_even.tmx", "y, index even", [180, 8], [1, 4, 5, 8, 10, 11, 12]),
        ("pytiled_parser/map.json", "y, index odd", [100], [1, 2, 3, 4, 5, 7, 9, 12, 14, 15, 17]),
    ],
)
def test_a_public_map_asks_for_its_tiles_and_is_then_read_in_full(tmp_path, name, stagger, filled, tile_ids):
    message = refusal(PUBLIC / name)
    printed = message[message.index("\n[tiles]\n") :]
    asked = list(map(int, tomllib.loads(printed)["tiles"]))
    # That tileset has an image for each tile, and the names of three say what they are.
    assert asked == [id for id in tile_ids if "flat_top" not in name or id not in (6, 7, 8)]
    assert "Cannot read" not in message

    imported = import_world(PUBLIC / name, legend(tmp_path, *(f'{each} = "hills"' for each in tile_ids)))
    assert stagger in imported.read[0]
    assert list(map(int, re.findall(r"(\d+) filled cells", "\n".join(imported.read)))) == filled
    land = sum(true.terrain is TerrainFamily.HILLS for true in imported.draft.hexes.values())
    counted = sum(map(int, re.findall(r"# (\d+) cell", printed)))
    assert land == counted if asked == tile_ids else land > counted
    assert max(filled) <= land <= sum(filled)


def test_the_example_island_imports_as_the_docs_show():
    maps = REPOSITORY / "examples" / "maps"
    imported = import_world(maps / "island.tmx", maps / "legend.toml")
    assert imported.draft.size == Size(14, 10)
    assert imported.draft.hexes[Hex.at(2, 4)].site.name == "Gullhaven"
    page = (REPOSITORY / "docs/game-masters/tiled.md").read_text(encoding="utf-8")
    assert [line for line in imported.read + imported.passed_over if line not in page] == []

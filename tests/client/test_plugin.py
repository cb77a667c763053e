import os
import re
import subprocess
import sys
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs/tools/testing.md").read_text()
MORE = """
import sys

import pytest

LOADED = {name for name in sys.modules if name.partition(".")[0] in ("fogline", "sqlalchemy", "strawberry")}


def test_the_plugin_loads_nothing_until_it_is_used():
    assert LOADED == {"fogline", "fogline.testing", "fogline.testing.plugin"}


def test_each_test_gets_a_hex_in_each_state_whatever_the_last_one_did(fogline_server):
    assert len(fogline_server.hexes) == 7
    for state, hex in fogline_server.hexes.items():
        assert fogline_server.player.tile(hex.q, hex.r).state == state
"""


OWN_RULES = """
def test_the_rules_are_in_force(fogline_server):
    assert not fogline_server.player.world().expeditions_enabled
    assert fogline_server.player.tile(10, 5).custom == {"magicLevel": None}


@pytest.mark.fogline(world_file="world.csv")
def test_the_world_is_the_users_own(fogline_game, fogline_server):
    player, town, site = fogline_server.player, fogline_game.town, fogline_game.site
    assert {state: player.tile(hex.q, hex.r).state for state, hex in fogline_game.hexes.items()} == {it: it for it in fogline_game.hexes}
    assert [player.tile(hex.q, hex.r).site.name for hex in (town, site)] == ["Home", "Old Tower"]
    assert (player.world().columns, player.tile(town.q, town.r).custom) == (4, {"magicLevel": 7})
    assert len(list(player.market())) == 1
"""
WORLD = "column,row,terrain,magic_level,site_kind,site_name\n" + "".join(
    f"{column},{row},{'hills' if row else 'lake'},7,{'town,Home' if column == row == 1 else ','}\n"
    for column in range(4)
    for row in range(4)
)
SNAPSHOTS = """
SEEN = []
ALL = "{ world { id now } viewer { key { id createdAt } character { charts { edges { cursor node { id madeAt } } } } } map { sites { nodes { id } } knownChunks { version } } }"


@pytest.mark.fogline(fixed=True)
@pytest.mark.parametrize("time", [1, 2])
def test_a_fixed_game_is_the_same_whatever_came_before(fogline_game, time):
    SEEN.append([fogline_game.token, fogline_game.player.execute(ALL), fogline_game.create_character("Late")])
    fogline_game.admin.mutate("raiseEvent", {"kind": "raid", "center": fogline_game.town, "radius": 9, "freshnessLoss": 50})
    fogline_game.advance_clock(1000)
    fogline_game.player.execute(ALL)
    assert len(SEEN) == time and SEEN[0] == SEEN[-1]
"""
RULES = """
expeditions.enabled = false
drift.stale_below = 1
tile_fields.magic_level = {type = "int", known_from = "explored"}
"""


def test_a_project_can_name_its_own_rules_file(tmp_path):
    (tmp_path / "pytest.ini").write_text("[pytest]\nfogline_rules_file = rules.toml\n")
    (tmp_path / "rules.toml").write_text(RULES)
    (folder := tmp_path / "tests").mkdir()
    (folder / "test_own.py").write_text(MORE + OWN_RULES)
    (folder / "world.csv").write_text(WORLD)
    command = [sys.executable, "-m", "pytest", "--basetemp", tmp_path / "temp"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert "4 passed" in done.stdout, done.stdout + done.stderr


def test_an_outside_project_gets_a_seeded_server_as_documented(tmp_path):
    (tmp_path / "test_documented.py").write_text("".join(re.findall(r"```python\n(.*?)```", PAGE, re.S)))
    (tmp_path / "test_more.py").write_text(MORE + SNAPSHOTS)
    environment = os.environ | {"FOGLINE_DATABASE_URL": f"sqlite:///{tmp_path / 'real.db'}"}
    command = [sys.executable, "-m", "pytest", "--basetemp", tmp_path / "temp"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert "9 passed" in done.stdout, done.stdout + done.stderr
    assert not (tmp_path / "real.db").exists()

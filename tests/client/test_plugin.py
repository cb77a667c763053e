import os
import re
import subprocess
import sys
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs/tools/testing.md").read_text()
MORE = """
import sys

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
    command = [sys.executable, "-m", "pytest", "--basetemp", tmp_path / "temp"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert "3 passed" in done.stdout, done.stdout + done.stderr


def test_an_outside_project_gets_a_seeded_server_as_documented(tmp_path):
    (tmp_path / "test_documented.py").write_text(re.search(r"```python\n(.*?)```", PAGE, re.S)[1])
    (tmp_path / "test_more.py").write_text(MORE)
    environment = os.environ | {"FOGLINE_DATABASE_URL": f"sqlite:///{tmp_path / 'real.db'}"}
    command = [sys.executable, "-m", "pytest", "--basetemp", tmp_path / "temp"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert "4 passed" in done.stdout, done.stdout + done.stderr
    assert not (tmp_path / "real.db").exists()

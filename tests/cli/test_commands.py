import re
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support.client import east, minutes_between
from tests.support.postgres import free_port
from tests.support.processes import COLD, Fogline, eventually

ROOT = Path(__file__).parents[2]
ISLAND = ROOT / "examples/maps/island.tmx"
PUBLIC_MAP = ROOT.parent / "shared/maps/bevy_ecs_tiled/maps/hexagonal/infinite_flat_top_odd.tmx"
TRUTH = "{ admin { truth { knownChunks { tiles { q r terrain movementClass } } } } }"


@pytest.fixture
def fogline(tmp_path, empty_url):
    return Fogline(tmp_path, database_url=empty_url.replace("postgresql:", "postgres:"), clock_speed=0)


def true_tiles(gm):
    return [tile for chunk in gm.ask(TRUTH)["truth"]["knownChunks"] for tile in chunk["tiles"]]


def test_a_generated_world_is_served_explored_and_replaced_only_on_request(fogline):
    made = fogline("world", "generate", "--seed", 7, "--size", "60x40")
    assert "Saving the world" in made.stderr
    start = [int(number) for number in re.search(r"q (\d+), r (-?\d+)", made.stdout).groups()]
    token = fogline("admin-token").stdout
    assert re.fullmatch(r"fog_\w{40}\n", token)
    with fogline.running("serve") as live:
        player = live.log_in(token).character(start, surveying="MASTER")
        player.go("AREA_SWEEP")
        seen = player.tile(*start, "state site { kind }")
        assert seen["state"] == "EXPLORED" and seen["site"]["kind"] in ("town", "city")
        assert max(area["percent"] for area in player.me("areaCompletion { percent }")) > 0
        assert live.gm.ask("{ admin { seed } }") == {"seed": "7"}

        assert "--replace" in fogline("world", "generate", "--size", "20x20", fails=True).stderr
        assert "[tiles]" in fogline("world", "import", ISLAND, "--replace", fails=True).stderr
        assert len(player.states()) == 61

        imported = fogline(
            "world", "import", ISLAND, "--legend", ISLAND.with_name("legend.toml"), "--replace"
        )
        assert "Passed over" in imported.stdout
        assert live.gm.ask("{ admin { seed characters { totalCount } } }") == {
            "seed": None,
            "characters": {"totalCount": 0},
        }
        assert live.gm.character((2, 3)).tile(2, 3) == "TRAVERSED"


@pytest.mark.skipif(not PUBLIC_MAP.exists(), reason="The public Tiled maps are not beside this checkout.")
def test_a_public_tiled_map_is_imported_and_explored(fogline, tmp_path):
    terrains = {2: "ocean", 3: "hills", 5: "mountain", 6: "ocean", 7: "plains", 8: "forest"}
    (tmp_path / "legend.toml").write_text(
        "[tiles]\n" + "".join(f'{id} = "{name}"\n' for id, name in terrains.items())
    )
    fogline("world", "import", PUBLIC_MAP, "--legend", "legend.toml")
    with fogline.running("serve") as live:
        gm = live.log_in(fogline("admin-token").stdout)
        peak = next(tile for tile in true_tiles(gm) if tile["terrain"] == "MOUNTAIN")
        player = gm.character((peak["q"], peak["r"]))
        player.go("AREA_SWEEP")
        assert player.tile(peak["q"], peak["r"], "terrain travelMinutes") == {
            "terrain": "MOUNTAIN",
            "travelMinutes": 60,
        }


def test_an_expedition_settles_by_itself_once_after_a_crash(fogline):
    fogline("world", "generate", "--seed", "7", "--size", "20x20")
    token = fogline("admin-token").stdout
    with fogline.running("serve") as live:
        gm = live.log_in(token)
        gm.paint(*[(q, 5) for q in range(4)], movementClass="ROAD")
        player = gm.character((0, 5))
        started = player.set_out(path=east((0, 5), 3))
        gm.wait(5)
        live.kill()
    fogline.environment["FOGLINE_CLOCK_SPEED"] = "6000"
    with fogline.running("serve", "--workers", 2) as player.server:
        eventually(lambda: player.position == (3, 5))
        ended = player.expedition(started["id"], "status startedAt endedAt report { hexes { after } }")
    assert (ended["status"], len(ended["report"]["hexes"])) == ("COMPLETED", 3)
    assert minutes_between(ended["startedAt"], ended["endedAt"]) == 30


def test_processes_that_start_together_on_an_empty_database_all_succeed(fogline):
    with ThreadPoolExecutor() as pool:
        tokens = {done.stdout for done in pool.map(fogline, ["admin-token"] * 3)}
    assert len(tokens) == 3


def test_the_schema_prints_with_no_database(tmp_path):
    printed = Fogline(tmp_path, COLD, database_url="nonsense")("schema").stdout
    assert printed == (ROOT / "schema.graphql").read_text()
    assert list(tmp_path.iterdir()) == []


def test_the_demo_never_replaces_a_world_that_it_did_not_make(tmp_path):
    fogline = Fogline(tmp_path, database_url="sqlite:///demo.db")
    fogline("world", "generate", "--size", "20x20")
    assert "start over" in fogline("demo", "--folder", ".", "--port", free_port(), fails=True).stderr


@pytest.mark.parametrize(
    ("settings", "arguments", "says"),
    [
        ({}, ["world", "generate", "--size", "big"], "columns by rows"),
        ({}, ["world", "generate", "--size", "19x20"], "20"),
        ({}, ["world", "import", "missing.tmx"], "missing.tmx"),
        ({}, ["demo", "--folder", "notes.txt", "--port", free_port()], "Try --folder"),
        ({"clock_speed": "-1"}, ["serve"], "FOGLINE_CLOCK_SPEED"),
        ({"rules_file": "missing.toml"}, ["serve"], "FOGLINE_RULES_FILE"),
        ({"database_url": "sqlite:///notes.txt"}, ["admin-token"], "not a database"),
    ],
)
def test_bad_input_gets_a_plain_message(tmp_path, settings, arguments, says):
    (tmp_path / "notes.txt").write_text("These are notes. " * 20)
    assert says in Fogline(tmp_path, **settings)(*arguments, fails=True).stderr


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Try --port" in Fogline(tmp_path)("serve", "--port", taken.getsockname()[1], fails=True).stderr


def test_a_server_with_no_world_says_how_to_make_one(tmp_path):
    fogline = Fogline(tmp_path)
    with fogline.running("serve") as live:
        (error,) = live.log_in(fogline("admin-token").stdout).send("{ world { name } }")["errors"]
    assert "fogline world generate" in error["message"]

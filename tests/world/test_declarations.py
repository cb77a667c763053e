"""Declarations in the rules file, and what happens as they change over a game's life."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path
from random import Random

import pytest

from fogline.commands.world.declarations import DeclarationsRefused, adopt_declarations
from fogline.rules.ruleset import RulesError, as_toml, rules_with
from tests.support.calling import call, error_of
from tests.support.charting import HOME, consume, draw, explore, explorer, give
from tests.support.client import GameMaster, Player, at
from tests.support.declaring import random_rules, serving
from tests.support.postgres import free_port
from tests.support.processes import Fogline

MAGIC = '[tile_fields.magic]\ntype = "int"\nknown_from = "explored"\n'
SOIL = '[tile_fields.soil]\ntype = "choice"\nchoices = ["clay", "sand"]\nknown_from = "surveyed"\n'
LAVA = '[terrains.lava]\nfamily = "mountain"\n'


def on(server, *clients):
    """The same clients, after a restart."""
    moved = [type(each)(server, each.token, each.id) for each in clients]
    server.gm = next(each for each in moved if isinstance(each, GameMaster))
    return moved


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (
            MAGIC.replace('"int"', '"number"'),
            "[tile_fields.magic]: Invalid enum value 'number' - at `type`. Use one of: int,",
        ),
        (MAGIC.replace("known_from", "known"), "[tile_fields.magic]: Object contains unknown field `known`"),
        (MAGIC.replace("magic", '"Magic Level"'), "'Magic Level' cannot name a tile field"),
        (MAGIC.replace("magic", "a_1") + MAGIC.replace("magic", "a1"), "a_1 and a1 are too alike"),
        (MAGIC.replace('"int"', '"choice"'), 'choices = ["low", "high"]'),
        (SOIL.replace("sand", "clay"), "choices clay and clay"),
        (LAVA + 'color = "red; x"', "[terrains.lava]: Write color as"),
        (LAVA + 'biome_hint = "hot"', "Use one of: open, wooded"),
        (LAVA.replace("lava", "forest"), "one of Fogline's own"),
        ('[scales.county]\nomits = ["magic"]', "scales.county.omits has 'magic'"),
        ("terrains = 3", "at `terrains`"),
    ],
)
def test_a_bad_declaration_is_refused_by_name(text, named):
    with pytest.raises(RulesError) as refused:
        rules_with(tomllib.loads(text))
    assert named in str(refused.value)


def test_printed_rules_read_back_the_same():
    odd = rules_with(tomllib.loads(MAGIC + r'description = "\"\"\" \\ \n \u0000 \u007f 😀"'))
    for rules in odd, *map(random_rules, map(Random, range(10))):
        assert rules_with(tomllib.loads(as_toml(rules))) == rules


def test_the_schema_its_gates_and_its_contract_have_the_declared_fields(tmp_path):
    (tmp_path / "rules.toml").write_text(MAGIC)
    fogline = Fogline(tmp_path, rules_file="rules.toml")
    (tmp_path / "old.graphql").write_text(printed := fogline("schema").stdout)
    assert 'magic: Int @gate(rule: "knows(EXPLORED)", scope: CONTENT_READ)' in printed
    gates = {
        each["field"]: (each["rule"], each["scope"])
        for each in json.loads(fogline("schema", "--gates").stdout)
    }
    assert gates["TileCustom.magic"] == ("knows(EXPLORED)", "CONTENT_READ")
    assert gates["TileCustomFilter.magic"] == ("reached", "CONTENT_READ")
    fogline("schema", "--check", Path(__file__).parents[2] / "contract" / "baseline.graphql")
    (tmp_path / "rules.toml").write_text(MAGIC.replace("explored", "surveyed"))
    assert "TileCustom.magic" in fogline("schema", "--check", "old.graphql", fails=True).stdout


def test_a_field_can_be_added_removed_and_brought_back(empty_url):
    with serving(SOIL, empty_url) as server:
        gm = server.reset().gm
        gm.paint(HOME, custom={"soil": "CLAY"})
        early = explorer(gm)
    with serving(SOIL + MAGIC, empty_url) as server:
        gm, early = on(server, gm, early)
        gm.paint(HOME, custom={"magic": 3})
        late, both = explorer(gm, "MASTER"), "custom { soil magic }"
        assert early.tile(*HOME, both) == {"soil": "CLAY", "magic": None}
        # A look from before the field disputes nothing.
        consume(early, give(late, draw(late), early))
        assert early.tile(*HOME, "disputed") is False
    with serving(MAGIC, empty_url) as server:
        gm, late = on(server, gm, late)
        assert (
            "soil" in late.send("{ map { tile(q: 10, r: 5) { custom { soil } } } }")["errors"][0]["message"]
        )
        gm.paint(HOME, custom={"magic": 4})
        late.go(path=[at(11, 5), at(*HOME)])  # which rewrites the hex, and renews only its ground
        reader = gm.character((30, 0))
        consume(reader, give(late, draw(late), reader))
    with serving(SOIL + MAGIC, empty_url) as server:
        gm, late, reader = on(server, gm, late, reader)
        assert late.tile(*HOME, both) == {"soil": "CLAY", "magic": 3}
        assert reader.tile(*HOME, both) == {"soil": None, "magic": 3}
        assert explorer(gm).tile(*HOME, both) == {"soil": "CLAY", "magic": 4}


def test_a_field_with_no_values_can_change_between_a_list_and_one_value(tmp_path):
    url, both = f"sqlite:///{tmp_path}/fogline.db", "custom { magic soil }"
    with serving(MAGIC + "list = true\n" + SOIL, url) as server:
        early = explorer(gm := server.reset().gm)
        version = early.map("chunk(x: 0, y: 0) { version }")
    with serving(MAGIC + SOIL + "list = true", url) as server:
        gm, early = on(server, gm, early)
        assert early.tile(*HOME, both) == {"magic": None, "soil": []}
        assert early.map("chunk(x: 0, y: 0) { version }") != version
        assert early.map("search(filter: {custom: {magic: {atLeast: 1}}}) { totalCount }")["totalCount"] == 0
        late = explorer(gm)
        consume(early, give(late, draw(late), early))
        assert early.tile(*HOME, "disputed") is False


def test_nothing_depends_on_the_value_of_a_removed_field(tmp_path):
    answers = []
    for magic in 1, 2:
        url = f"sqlite:///{tmp_path}/{magic}.db"
        with serving(MAGIC, url) as server:
            gm = server.reset().gm
            maker, reader = (gm.character(HOME, cartography="SKILLED") for _ in range(2))
            gm.paint(HOME, custom={"magic": magic})
            explore(maker, reader)
            chart = draw(maker, alterations=[{"hex": at(*HOME), "custom": {"magic": 1}}])
        with serving("", url) as server:
            gm, maker, reader = on(server, gm, maker, reader)
            before = reader.map("chunk(x: 0, y: 0) { version }")
            taught = consume(reader, give(maker, chart, reader))
            answers.append([before, taught, reader.map("chunk(x: 0, y: 0) { version tiles { disputed } }")])
    assert answers[0] == answers[1]


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_change_that_would_misread_or_expose_stored_values_is_refused_with_the_way_out(empty_url):
    with serving(MAGIC + SOIL + LAVA, empty_url) as server:
        gm = server.reset().gm
        gm.paint(HOME, custom={"magic": 3, "soil": "CLAY"})
        gm.paint((20, 5), terrainKind="lava")
        scout = explorer(gm)
        gm.paint(HOME, custom={"magic": None})  # a memory still holds it
    with serving("", empty_url):
        pass  # a removed field is still known
    for text, said in [
        (
            MAGIC.replace('"int"', '"text"'),
            "as int, known from explored. Either change it back, or add `version = 2`",
        ),
        (MAGIC.replace("explored", "traversed"), "is now int, known from traversed"),
        (MAGIC + "list = true", "is now a list of int"),
        (SOIL.replace("clay", "loam"), "no longer has the choices clay"),
        (LAVA.replace("mountain", "lake"), "holds hexes of it as mountain"),
    ]:
        with pytest.raises(DeclarationsRefused) as refused, serving(text, empty_url):
            pass
        assert said in str(refused.value)
    # No hex has ever had sand.
    with serving(
        MAGIC.replace("explored", "traversed") + "version = 2\n" + SOIL.replace("sand", "loam"), empty_url
    ) as server:
        assert on(server, gm, scout)[1].tile(*HOME, "custom { magic soil }") == {
            "magic": None,
            "soil": "CLAY",
        }


def test_workers_with_other_declarations_never_serve_together(empty_url, tmp_path):
    def fogline(text):
        (file := tmp_path / f"{len(text)}.toml").write_text(text)
        return Fogline(tmp_path, database_url=empty_url, rules_file=file)

    with serving(MAGIC, empty_url) as deaf:  # it runs no background task, and so answers no call
        gm = deaf.reset().gm
        deaf.run(adopt_declarations(deaf.game))
        with fogline(MAGIC).running("serve") as first:
            refused = fogline(MAGIC + LAVA)("serve", "--port", free_port(), fails=True)
            assert "stop all the workers first" in refused.stderr
            with serving(MAGIC + 'description = "New words."', empty_url):
                assert Player(first, gm.token).ask("{ world { name } }")
            first.kill()
        with fogline(MAGIC + LAVA).running("serve") as second:
            assert Player(second, gm.token).ask("{ world { customTerrains { name } } }")["customTerrains"]
            answer = call(gm, "{ world { name } }")
            assert (answer.status_code, error_of(answer)["code"]) == (503, "UNAVAILABLE")
            assert "declarations" in deaf.run(deaf.http.get("/readyz")).text


ONE_MORE_FIELD = """
from fogline.rules.map.records import SURVEYED
from fogline.rules.world import own_fields, tile_fields
own_fields.OWN_FIELDS += (tile_fields.TileField("soil", str, SURVEYED, "What the ground is like."),)

from tests.support.charting import HOME, at, chart_tile, draw, explorer
from tests.support.declaring import serving
with serving("") as server:
    gm = server.reset().gm
    gm.paint(HOME, soil="clay")
    walker, scout = gm.character(HOME), explorer(gm)
    gm.paint(HOME, soil=None)
    forged = draw(scout, alterations=[{"hex": at(*HOME), "soil": "sand"}])
    print(*(who.tile(*HOME, "soil") for who in (walker, scout, explorer(gm))), chart_tile(scout, forged, HOME, "soil"))
"""


def test_one_more_entry_makes_one_more_field_of_our_own():
    done = subprocess.run(
        [sys.executable, "-c", ONE_MORE_FIELD], cwd=Path(__file__).parents[2], capture_output=True, text=True
    )
    assert done.stdout == "None clay None {'soil': 'sand'}\n", done.stderr

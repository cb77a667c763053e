"""The promise and the gate matrix, with terrains and fields that are drawn at random, or a game's own.

`make promise RULES=rules.toml` runs this file with the declarations in that file.
"""

import os
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from fogline.rules.map.records import EXPLORED, KnowledgeState
from fogline.rules.ruleset import Rules
from fogline.rules.world.tile_fields import TileFields, with_values
from fogline.server.settings import Settings
from tests.conftest import new_database
from tests.promise import declared
from tests.promise.lands import random_value
from tests.promise.scripting import scripted
from tests.promise.twins import BrokenPromise
from tests.support.declaring import random_rules, selection, serving
from tests.support.planting import RICH_LAND, WHERE, plant_every_state

FILE = os.environ.get("FOGLINE_TEST_RULES_FILE")


@pytest.fixture(scope="module")
def own_rules():
    """The histories need the usual numbers and expeditions, so they take only the file's declarations."""
    if not FILE:
        return None
    rules = Settings(rules_file=Path(FILE)).rules()
    return replace(Rules(), terrains=rules.terrains, tile_fields=rules.tile_fields, scales=_omitting(rules))


def _omitting(rules):
    usual = Rules().scales
    omits = {name: getattr(rules.scales, name).omits for name in usual.__struct_fields__}
    return replace(usual, **{name: replace(getattr(usual, name), omits=each) for name, each in omits.items()})


@pytest.mark.parametrize("seed", range(20 if FILE else 3))
def test_no_answer_depends_on_what_the_requester_has_not_learned(own_rules, seed, tmp_path_factory):
    backend = "postgres" if seed == 2 else "sqlite"
    first, second = (new_database(backend, tmp_path_factory.mktemp("twin")) for _ in range(2))
    with first as url, second as twin_url, scripted():
        assert declared.play(own_rules, seed, 30, (url, twin_url)) == 30


@pytest.mark.skipif(bool(FILE), reason="it tests the test, with drawn declarations")
def test_a_field_that_is_remembered_too_soon_breaks_the_promise(monkeypatch):
    seen_in = TileFields.seen_in

    def leaky(fields, land, layer):
        seen = seen_in(fields, land, layer)
        if layer == "ground":  # under a key that a march may read
            seen["extra"] = (
                *seen["extra"],
                (seen["extra"][0][0], repr(seen_in(fields, land, "content")["extra"])),
            )
        return seen

    monkeypatch.setattr(TileFields, "seen_in", leaky)
    with scripted(), pytest.raises(BrokenPromise):
        declared.play(None, 0, 30)


@pytest.mark.parametrize("seed", range(4))
def test_each_state_shows_exactly_the_fields_that_are_known_from_it(own_rules, seed):
    """Memories hold everything here, so only the gates stand in the way."""
    rng = Random(seed)
    rules = own_rules or random_rules(rng)
    if not (fields := rules.fields.custom):
        pytest.skip("no field is declared")
    values = dict.fromkeys(fields, ())
    while empty := [each for each in fields if values[each] == ()]:
        values |= {each: random_value(each, rng) for each in empty}
    with serving(rules, compiled_executor=seed % 2 == 0) as server:
        player = server.reset().gm.character((30, 0))
        plant_every_state(server, player.id, with_values(RICH_LAND, values))
        narrow = server.key_for(player, "MAP_READ")
        tiles = player.map(f"chunk(x: 0, y: 0) {{ tiles {{ q r {selection(rules)} }} }}")["tiles"]
        by_hex = {(tile["q"], tile["r"]): tile["custom"] for tile in tiles}
        for field in fields:
            name, readable = field.graphql_name, [it.name for it in KnowledgeState if it >= field.known_from]
            one, search = (
                f"custom {{ {name} }}",
                f"search(filter: {{custom: {{{name}: {{}}}}}}) {{ nodes {{ state }} }}",
            )
            assert [state for state, hex in WHERE.items() if by_hex[hex][name] is not None] == readable
            assert [
                state for state, hex in WHERE.items() if player.tile(*hex, one)[name] is not None
            ] == readable
            assert [tile["state"] for tile in player.map(search)["nodes"]] == readable
            for query in f"tile(q: 4, r: 5) {{ {one} }}", search:
                codes = [
                    it["extensions"]["code"]
                    for it in narrow.send(f"{{ map {{ {query} }} }}").get("errors", ())
                ]
                assert codes == ["FORBIDDEN"] * (field.known_from is EXPLORED)

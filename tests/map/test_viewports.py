"""Reading a rectangle of a map, some hexes of it, and the kinds that it knows."""

import pytest

from fogline.rules.hexes import Hex
from tests.support.calling import call, error_of, new_key, sqlite_only
from tests.support.client import at, hexes
from tests.support.trading import draw, surveyor

CORNER = Hex.at(20, 20)
FIELDS = "id q r state terrain resources { kind }"


def viewport(column, row, columns, rows):
    return f"viewport(column: {column}, row: {row}, columns: {columns}, rows: {rows})"


def test_a_viewport_over_a_chunks_corner_has_just_its_own_hexes_row_by_row(server, gm):
    player = surveyor(gm, CORNER)
    for hex, text in (CORNER, "In"), (Hex.at(22, 20), "Out"):
        player.do("placeMarker", hex=at(*hex), text=text)
    server.operations.fallbacks.clear()
    view = player.map(f"{viewport(16, 19, 6, 3)} {{ tiles {{ {FIELDS} }} markers {{ text }} }}")
    assert server.operations.fallbacks == {}
    wanted = [Hex.at(column, row) for row in range(19, 22) for column in range(16, 22)]
    assert view == {"tiles": [player.tile(*hex, FIELDS) for hex in wanted], "markers": [{"text": "In"}]}
    known = player.map(f"{viewport(16, 19, 6, 3)} {{ tiles(knownOnly: true) {{ {FIELDS} }} }}")["tiles"]
    assert known == [tile for tile in view["tiles"] if tile["state"] != "UNKNOWN"] != view["tiles"]


@sqlite_only
def test_a_viewport_is_cut_to_the_world_and_costs_by_its_size(gm):
    player, whole = gm.character(), "{ column row columns rows tiles { q r } }"
    edge = player.map(f"{viewport(-2, 29, 3, 5)} {whole}")
    assert edge == {"column": 0, "row": 29, "columns": 1, "rows": 1, "tiles": [at(0, 29)]}
    assert player.map(f"{viewport(2**31 - 1, 0, 9, 9)} {whole}")["tiles"] == []
    small, large = (
        player.send(f"{{ map {{ {viewport(0, 0, side, side)} {whole} }} }}")["extensions"]["cost"]
        for side in (10, 100)
    )
    assert large > 20 * small


@sqlite_only
@pytest.mark.parametrize(
    "field",
    [viewport(0, 0, 101, 1), viewport(0, 0, 1, -1), f"tiles(at: [{'{q: 1, r: 1}' * 501}])"],
    ids=range(3),
)
def test_too_many_hexes_are_refused(gm, field):
    assert (
        error_of(call(gm.character(), f"{{ map {{ {field} {{ __typename }} }} }}"))["code"] == "INVALID_INPUT"
    )


def test_tiles_come_in_the_order_asked(gm):
    asked = "tiles(at: [{q: 30, r: 0}, {q: -1, r: 0}, {q: 1, r: 1}, {q: 30, r: 0}]) { q r }"
    assert gm.character().map(asked) == [at(30, 0), None, at(1, 1), at(30, 0)]


def test_a_map_lists_the_kinds_that_it_has_learned_and_finds_them_in_any_case(gm):
    for hex, kind in ((10, 5), "iron"), ((11, 5), "Iron"), ((9, 5), "tin"), ((30, 5), "gold"):
        gm.paint(hex, resources=[{"kind": kind, "yieldBand": "RICH"}])
    gm.paint(
        (10, 5),
        creatures=[{"kind": "wolf", "density": "SPARSE", "aggression": "WARY"}],
        site={"key": "a", "kind": "ruin", "name": "Keep"},
    )
    player, kinds = surveyor(gm), "kinds { resources creatures sites }"
    assert player.map(kinds) == {"resources": ["iron", "tin"], "creatures": ["wolf"], "sites": ["ruin"]}
    rough = draw(player, detail="TERRAIN_ONLY")
    assert player.on_map(f"map_{rough}", kinds) == {"resources": [], "creatures": [], "sites": ["ruin"]}
    assert error_of(call(new_key(player, "MAP_READ"), f"{{ map {{ {kinds} }} }}"))["scopes"] == [
        "CONTENT_READ"
    ]
    found = player.map('search(filter: {resources: ["IRON", "Tin", "gold"]}) { nodes { q r } }')["nodes"]
    assert sorted(hexes(found)) == [(9, 5), (10, 5), (11, 5)]

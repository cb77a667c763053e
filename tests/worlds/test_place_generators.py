"""Generated towns and dungeons, and a game's own generators."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from fogline.rules.hexes import Hex, Size
from fogline.rules.places.places import PlaceKind
from fogline.rules.places.squares import Square, beside
from fogline.rules.refusals import Refusal
from fogline.rules.world.land import TrueSite
from fogline.rules.world.world import World
from fogline.worlds.generator.dice import Dice
from fogline.worlds.places.dungeons import dungeon
from fogline.worlds.places.generating import BadLayout, HashRandom, generate, generators
from fogline.worlds.places.saved import SavedImage, SavedPlace, SavedToken, checked_places
from fogline.worlds.places.towns import town

WORLD = World("wld_test", "Test", Size(9, 9), 0, 1)


def walked(canvas, start):
    reached, frontier = {start}, [start]
    for spot in frontier:
        for near in beside(spot):
            if near not in reached and canvas.get(near, Square.ROCK).passable:
                reached.add(near)
                frontier.append(near)
    return reached


def squares(canvas, *kinds):
    return {spot for spot, square in canvas.items() if square in kinds}


def test_every_floor_of_a_dungeon_and_its_fights_is_reached_from_outside():
    for seed in range(8):
        layout = dungeon(HashRandom(bytes([seed])))
        reached = walked(layout.canvas, (0, 0))
        assert reached == squares(layout.canvas, *(each for each in Square if each.passable))
        assert {pin.at for pin in layout.pins} <= reached - squares(layout.canvas, Square.OUTSIDE)
        for fight in (pin.encounter for pin in layout.pins if pin.encounter):
            (door,) = squares(fight.canvas, Square.DOOR)
            assert {pin.at for pin in fight.pins} | squares(fight.canvas, Square.FLOOR) <= walked(
                fight.canvas, door
            )


def test_every_street_of_a_town_is_reached_from_outside_and_only_by_a_gate():
    for seed in range(8):
        canvas = town(HashRandom(bytes([seed]))).canvas
        assert squares(canvas, Square.ROAD, Square.PAVING) <= walked(canvas, (0, 0))
        canvas.update(dict.fromkeys(squares(canvas, Square.DOOR), Square.WALL))
        assert squares(canvas, Square.PAVING).isdisjoint(walked(canvas, (0, 0)))


def test_a_seed_gives_the_same_town_in_any_database_and_a_typed_key_gives_nothing_away():
    def grid(key, salt):
        return generate(TrueSite(key, "town", "Ashford"), Hex(1, 1), WORLD, salt)[0].grid

    one, other = (Dice(seed, "sites").key() for seed in (1, 2))
    assert grid(one, b"a") == grid(one, b"b") != grid(other, b"a")
    assert grid("ashford", b"a") == grid("ashford", b"a") != grid("ashford", b"b")


def test_a_game_adds_the_manuals_generator_by_an_entry_point(tmp_path, monkeypatch, request):
    manual = (Path(__file__).parents[2] / "docs/game/places.md").read_text()
    source = re.search(r"```python\n(from random.*?)```", manual, re.S)[1]
    (tmp_path / "my_game.py").write_text(source)
    (tmp_path / "my_bad_game.py").write_text(source.replace("(7, 4)", "(70, 4)"))
    (info := tmp_path / "my_game-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: my-game\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[fogline.places]\ncamp = my_game:camp\nden = my_bad_game:camp\n")
    monkeypatch.syspath_prepend(tmp_path)
    generators.cache_clear()
    request.addfinalizer(generators.cache_clear)
    place, *rest = generate(TrueSite("key", "camp", ""), Hex(1, 1), WORLD, b"salt")
    assert (place.kind, place.name, len(place.grid)) == (PlaceKind.WILDERNESS, "Camp", 15)
    assert [token.name for token in rest] == ["Lookout"]
    with pytest.raises(BadLayout, match="'den' drew a bad `x`"):
        generate(TrueSite("key", "den", ""), Hex(1, 1), WORLD, b"salt")


RUIN = SavedPlace("wilderness", "Ruin", site_key="ruin", hex=(1, 1))


@pytest.mark.parametrize(
    ("second", "field"),
    [
        (RUIN, ["1"]),
        (replace(RUIN, site_key="other", hex=(99, 1)), ["1", "hex"]),
        (SavedPlace("shop", "Inn", parent=0), ["1", "kind"]),
        (SavedPlace("combat", "Fight", parent=1), ["1", "parent"]),
        (SavedPlace("combat", "Fight", parent=0, grid=("__", "_")), ["1", "grid"]),
        (
            SavedPlace("world", "W", tokens=(SavedToken("enemy", "A", "a", 0, 0, link=2),)),
            ["1", "tokens", "0", "link"],
        ),
        (SavedPlace("world", "W", images=(SavedImage("city", b"text"),)), ["1", "images", "0", "data"]),
    ],
)
def test_a_bad_place_in_a_file_is_refused_with_its_path(second, field):
    with pytest.raises(Refusal) as refused:
        checked_places([RUIN, second], WORLD.size)
    assert refused.value.field == field

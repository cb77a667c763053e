import cmath
import math
import re
from itertools import combinations, product
from pathlib import Path
from random import Random

import pytest

from fogline.rules.hexes import Hex, Size, distance
from fogline.rules.world.land import TerrainFamily
from fogline.worlds.draft import Imported
from fogline.worlds.formats import import_world
from tests.worlds.tiled_maps import FORMS, STAGGERS, Sketch, legend

ROOT3 = math.sqrt(3)


def drawn_by_tiled(x: int, y: int, axis: str, index: str) -> complex:
    """A cell's centre in pixels, y down, for regular hexes with sides of 1."""
    if axis == "x":
        return complex(1.5 * x, ROOT3 * (y + (x % 2 == (index == "odd")) / 2))
    return complex(ROOT3 * (x + (y % 2 == (index == "odd")) / 2), 1.5 * y)


def drawn_by_fogline(hex: Hex) -> complex:
    return complex(1.5 * hex.q, ROOT3 * (hex.r + hex.q / 2))


def trace(sketch: Sketch, folder: Path, *form: str) -> tuple[Imported, dict[tuple[int, int], Hex]]:
    """Imports a map whose every cell has its own tile, and finds each cell's hex by that tile."""
    cells = {str(cell & 0x0FFFFFFF): at for at, cell in sketch.cells.items()}
    lines = [f'{tile} = {{ terrain = "plains", terrain_kind = "{tile}" }}' for tile in cells]
    imported = import_world(sketch.write(folder, *form), legend(folder, *lines))
    hexes = imported.draft.hexes
    return imported, {cells[true.terrain_kind]: hex for hex, true in hexes.items() if true.terrain_kind}


def scatter(random: Random, axis: str, index: str, infinite: bool) -> Sketch:
    width, height = random.randint(3, 9), random.randint(3, 9)
    left, top = (random.randint(-25, 10), random.randint(-25, 10)) if infinite else (0, 0)
    box = list(product(range(left, left + width), range(top, top + height)))
    chosen = random.sample(box, len(box) * 2 // 3)
    cells = {at: tile | random.getrandbits(4) << 28 for tile, at in enumerate(chosen, 1)}
    return Sketch(cells, axis, index, None if infinite else (width, height))


def filled(width: int, height: int) -> dict[tuple[int, int], int]:
    return {at: tile for tile, at in enumerate(product(range(width), range(height)), 1)}


def turn_of(sketch: Sketch, placed: dict[tuple[int, int], Hex]) -> int:
    """Checks that one turn carries Tiled's picture onto the world's, and returns it in degrees clockwise.

    A product of complex numbers can turn a picture but never mirror it.
    """
    assert placed.keys() == sketch.cells.keys()
    before = [drawn_by_tiled(*at, sketch.axis, sketch.index) for at in placed]
    after = [drawn_by_fogline(hex) for hex in placed.values()]
    turn = (after[1] - after[0]) / (before[1] - before[0])
    assert abs(turn) == pytest.approx(1)
    assert all(
        abs(new - after[0] - turn * (old - before[0])) < 1e-6 for old, new in zip(before, after, strict=True)
    )
    return round(math.degrees(cmath.phase(turn)))


@pytest.mark.parametrize("infinite", [False, True], ids=["finite", "infinite"])
@pytest.mark.parametrize(("axis", "index"), STAGGERS)
@pytest.mark.parametrize(("format", "encoding"), FORMS)
def test_neighbours_stay_neighbours_and_nothing_is_mirrored(
    tmp_path, format, encoding, axis, index, infinite
):
    random = Random(f"{format} {encoding} {axis} {index} {infinite}")
    for _ in range(4):
        sketch = scatter(random, axis, index, infinite)
        imported, placed = trace(sketch, tmp_path, format, encoding)

        assert abs(turn_of(sketch, placed)) == (0 if axis == "x" else 30)
        for a, b in combinations(placed, 2):
            touch = abs(drawn_by_tiled(*a, axis, index) - drawn_by_tiled(*b, axis, index)) < 2
            assert touch == (distance(placed[a], placed[b]) == 1)
        hexes = imported.draft.hexes
        assert list(hexes) == list(imported.draft.size.hexes())
        assert all(true.terrain is TerrainFamily.OCEAN for true in hexes.values() if not true.terrain_kind)


def test_a_finite_flat_top_odd_map_keeps_its_columns_rows_and_empty_margin(tmp_path):
    imported, placed = trace(Sketch({(1, 1): 1, (2, 3): 2}, size=(6, 5)), tmp_path)
    assert imported.draft.size == Size(6, 5)
    assert placed == {(1, 1): Hex.at(1, 1), (2, 3): Hex.at(2, 3)}


def test_a_flat_top_even_map_moves_one_column_east(tmp_path):
    imported, placed = trace(Sketch(filled(4, 3), "x", "even", (4, 3)), tmp_path)
    assert imported.draft.size == Size(5, 3)
    assert all(hex == Hex.at(x + 1, y) for (x, y), hex in placed.items())


@pytest.mark.parametrize(("left", "columns"), [(-18, 3), (-17, 4), (40, 3), (41, 4)])
def test_an_infinite_map_is_cropped_but_for_a_column_that_keeps_its_stagger(tmp_path, left, columns):
    imported, _ = trace(Sketch({(left, -9): 1, (left + 2, -8): 2}), tmp_path)
    assert imported.draft.size == Size(columns, 2)


@pytest.mark.parametrize("index", ["odd", "even"])
def test_a_long_pointy_top_map_is_laid_on_its_side_to_save_padding(tmp_path, index):
    sketch = Sketch(filled(60, 4), "y", index, (60, 4))
    imported, placed = trace(sketch, tmp_path)
    assert turn_of(sketch, placed) == 90
    assert imported.draft.size.columns == 4
    assert imported.draft.size.rows <= 61


def test_a_pointy_top_map_tilts_to_whichever_side_needs_less_padding(tmp_path):
    falling = Sketch({(y // 2, y): y + 1 for y in range(12)}, "y")
    rising = Sketch({(y // 2 - y, y): y + 1 for y in range(12)}, "y")
    assert turn_of(falling, trace(falling, tmp_path)[1]) == 30
    assert turn_of(rising, trace(rising, tmp_path)[1]) == -30


@pytest.mark.parametrize(("axis", "index"), STAGGERS)
def test_the_printed_formula_and_starting_hex_are_true(tmp_path, axis, index):
    random = Random(axis + index)
    sketches = [scatter(random, axis, index, infinite) for infinite in [False, True] * 8]
    for sketch in [*sketches, Sketch(filled(60, 4), axis, index, (60, 4))]:
        imported, placed = trace(sketch, tmp_path)
        *_, formula, start = imported.read
        x, y, q, r = map(int, re.findall(r"-?\d+", start))
        assert placed[x, y] == Hex(q, r)
        for (x, y), hex in placed.items():
            names = {"x": x, "y": y, "floor": math.floor, "ceil": math.ceil}
            if flat := re.search(r"is column (.+), row (.+):", formula):
                assert hex == Hex.at(eval(flat[1], names), eval(flat[2], names))
            else:
                q, r, u = re.search(r"q = (.+), r = (.+), where u = (.+)\.", formula).groups()
                names["u"] = eval(u, names)
                assert hex == Hex(eval(q, names), eval(r, names))

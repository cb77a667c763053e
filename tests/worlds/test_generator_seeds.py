import os
import subprocess
import sys
from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec
import numpy as np
import pytest

from fogline.rules.hexes import Size, neighbours
from fogline.worlds.draft import WorldError
from fogline.worlds.generator import generate
from fogline.worlds.generator import world as stages
from fogline.worlds.generator.dice import Dice
from fogline.worlds.generator.features.names import TOWN_TAILS, Namer
from fogline.worlds.generator.grid import Grid
from fogline.worlds.generator.noise import fractal

SMALL = Size(48, 40)

fields_of = cache(msgspec.structs.fields)


def plain(value):
    """Without the fields that are at their defaults, so that appending one to a value changes nothing."""
    if isinstance(value, msgspec.Struct):
        parts = ((field, getattr(value, field.name)) for field in fields_of(type(value)))
        return {field.name: plain(part) for field, part in parts if part != field.default}
    return list(map(plain, value)) if isinstance(value, tuple) else value


def fingerprint(world):
    whole = (world.name, tuple(world.hexes.items()), world.areas, world.atlas, world.heights)
    return sha256(msgspec.msgpack.encode(plain(whole))).hexdigest()[:16]


@pytest.mark.parametrize(
    ("seed", "size", "cause"),
    [
        (1, Size(19, 200), "too small"),
        (1, Size(20, 0), "too small"),
        (1, Size(2000, 2000), "too large"),
        (-1, SMALL, "seed"),
        (2**128 + 1, SMALL, "seed"),
    ],
)
def test_a_size_or_seed_out_of_range_is_refused(seed, size, cause):
    with pytest.raises(WorldError, match=cause):
        generate(seed, size)


def test_each_stage_is_announced_once():
    told = []
    generate(1, Size(20, 20), told.append)
    assert len(told) == len(set(told)) > 3


def test_the_demo_seed_always_gives_the_same_world():
    """A change to this value changes every seed's world, so make it on purpose."""
    assert fingerprint(generate(7, Size(160, 120))) == "5deb6bd142569998"


def test_another_process_with_other_string_hashes_makes_the_same_world():
    script = "import runpy, sys; t = runpy.run_path(sys.argv[1]); "
    script += "print(t['fingerprint'](t['generate'](5, t['SMALL'])))"
    environment = os.environ | {"PYTHONHASHSEED": "4321", "PYTHONPATH": str(Path(__file__).parents[2])}
    printed = subprocess.check_output([sys.executable, "-c", script, __file__], env=environment, text=True)
    assert printed.strip() == fingerprint(generate(5, SMALL))


def test_every_bit_of_the_seed_counts():
    assert len({fingerprint(generate(5 + bit, Size(20, 20))) for bit in (0, 2**32, 2**64, 2**127)}) == 4


def test_nothing_in_a_world_spells_out_its_seed():
    seed = 0x1234_5678_9ABC_DEF0_1234_5678
    world = generate(seed, SMALL)
    text = repr((world.name, world.areas, world.atlas, set(world.hexes.values())))
    assert world.seed == seed
    assert str(seed)[:8] not in text
    assert f"{seed:x}"[:8] not in text


def test_other_rolls_for_hidden_things_change_nothing_that_is_in_sight(monkeypatch):
    def in_sight(world):
        return [
            (truth.terrain, truth.movement_class, truth.hazard_tags, truth.visibility_tags)
            for truth in world.hexes.values()
        ], {hex: truth.site for hex, truth in world.hexes.items() if truth.site and not truth.site.concealed}

    before = generate(5, SMALL)
    hidden = ("concealed sites", "concealed names", "content", "change rates")
    monkeypatch.setattr(stages, "Dice", lambda seed, stage: Dice(seed + (stage in hidden), stage))
    after = generate(5, SMALL)
    assert after.hexes != before.hexes
    assert (after.name, after.atlas, in_sight(after)) == (before.name, before.atlas, in_sight(before))


def test_noise_repeats_with_the_world_and_has_no_seam():
    grid = Grid(Size(160, 120))

    def noise(x, y):
        return fractal(grid, Dice(1, "noise"), 40, at=(x, y))

    here = noise(grid.x, grid.y)
    assert np.allclose(here, noise(grid.x + grid.width, grid.y - grid.height))
    rows = here.reshape(120, 160)
    for lines in (rows, rows.T):
        steps = np.abs(lines - np.roll(lines, 1, axis=0)).mean(axis=1)
        assert steps[0] < 1.2 * steps[1:].max()


def test_the_grid_agrees_with_the_rules_on_neighbours():
    grid = Grid(Size(21, 20))
    for cell in range(grid.count):
        assert [grid.hex(other) for other in grid.beside(cell)] == grid.size.clip(neighbours(grid.hex(cell)))
        assert [other for other in grid.around[:, cell] if other != cell] == grid.beside(cell)
        assert np.allclose(np.hypot(*(axis[grid.beside(cell)] - axis[cell] for axis in (grid.x, grid.y))), 1)


def test_names_never_run_out():
    namer = Namer(Dice(1, "names"))
    assert len({namer.plain(TOWN_TAILS) for _ in range(5000)}) == 5000

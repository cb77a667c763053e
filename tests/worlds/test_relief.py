"""The heightmap, measured: its seam, its mass, its valleys, and the water on it."""

from functools import cache

import numpy as np
import pytest

from fogline.rules.hexes import Size, neighbours
from fogline.rules.world.land import OPEN_WATER, TerrainFamily
from fogline.worlds.draft import WorldError
from fogline.worlds.generator import generate
from fogline.worlds.generator.dice import Dice
from fogline.worlds.generator.land.erosion import TALUS, erode, slump, wash
from fogline.worlds.generator.land.lattice import Lattice
from fogline.worlds.generator.land.relief import raise_surface

SIZE = Size(48, 40)
LATTICE = Lattice(SIZE)


@cache
def made(seed, sea_level, size=SIZE):
    return generate(seed, size, sea_level=sea_level)


@pytest.fixture(scope="module", params=[1, 2, 3])
def raised(request):
    return raise_surface(request.param, LATTICE)


def total(surface):
    return surface.sum(dtype=np.float64)


def samples_of(world):
    return np.frombuffer(world.heights.samples, "<u2").reshape(world.heights.height, world.heights.width)


def share(world, *families):
    return sum(truth.terrain in families for truth in world.hexes.values()) / len(world.hexes)


@pytest.mark.parametrize("size", [SIZE, Size(21, 33)], ids=str)
def test_the_heightmap_has_no_seam_where_opposite_edges_meet(size):
    samples = samples_of(made(1, 48, size)).astype(float)
    for lines in (samples, samples.T):
        steps = np.abs(lines - np.roll(lines, 1, axis=0))
        assert 0 < steps[0].mean() < steps[1:].mean()
        # The measure can fail: a cut through the middle does not meet the edge.
        assert np.abs(lines[0] - lines[len(lines) // 2]).mean() > 5 * steps[1:].mean()


def test_all_that_streams_cut_is_laid_down_or_carried_out_to_sea(raised):
    washed = wash(LATTICE, raised, np.ones_like(raised))
    assert min(total(washed.laid), washed.offshore) > 0.05 * total(washed.cut) > 0
    assert total(washed.cut) == pytest.approx(total(washed.laid) + washed.offshore, rel=1e-5)
    assert total(raised) - total(washed.height) == pytest.approx(washed.offshore, rel=1e-4)


def test_erosion_moves_much_and_loses_nothing(raised):
    change = erode(LATTICE, Dice(1, "erosion"), raised) - raised
    moved = total(np.abs(change))
    assert moved > 0.05 * total(np.maximum(raised, 0))
    assert abs(total(change)) < 1e-5 * moved


def test_erosion_carves_valleys_into_a_smooth_cone_and_lays_sediment_in_a_pit():
    def cone(x, y, radius):
        return 1 - np.hypot(LATTICE.x - x, LATTICE.y - y) / radius

    hill = np.clip(cone(20, 20, 16), -0.2, 0.7)
    before = (hill - 0.3 * np.maximum(cone(20, 20, 3), 0)).astype(np.float32)
    after = erode(LATTICE, Dice(1, "erosion"), before)
    contour = np.abs(before - 0.25) < 0.004
    assert after[contour].std() > 5 * before[contour].std()
    assert after[contour].mean() < before[contour].mean()
    assert (after - before)[cone(20, 20, 0.7) > 0].min() > 0.02


def test_a_cliff_slumps_to_the_talus_slope_and_keeps_its_mass():
    height = cliff = np.broadcast_to(np.abs(LATTICE.y - 20) < 10, LATTICE.shape).astype(np.float32)
    for _ in range(300):
        height = slump(LATTICE, height)
    assert np.abs(np.diff(height, axis=0)).max() < 1.1 * TALUS * LATTICE.dy
    assert height.max() > 0.95
    assert total(height) == pytest.approx(total(cliff), rel=1e-5)


@pytest.mark.parametrize(("seed", "sea_level"), [(1, 48), (2, 48), (3, 48), (1, 1), (1, 20), (1, 75)])
def test_every_river_runs_downhill_to_water_on_the_kept_heightmap(seed, sea_level):
    world = made(seed, sea_level)
    bed = dict(zip(world.hexes, LATTICE.blocks(samples_of(world)).min(axis=1), strict=True))
    left = {hex for hex, truth in world.hexes.items() if truth.terrain is TerrainFamily.RIVER}
    assert len(left) > 5
    drained = [hex for hex, truth in world.hexes.items() if truth.terrain in OPEN_WATER]
    for hex in drained:
        upstream = {other for other in left.intersection(neighbours(hex)) if bed[other] >= bed[hex]}
        left -= upstream
        drained += upstream
    assert not left


@pytest.mark.parametrize("sea_level", [0, 1, 20, 48, 75, 97, 100])
def test_the_sea_covers_what_it_is_asked_to_and_the_land_beneath_is_the_same(sea_level):
    world = made(1, sea_level)
    assert world.heights.samples == made(1, 48).heights.samples
    sunken = LATTICE.blocks(samples_of(world)).mean(axis=1) <= world.heights.sea_level
    assert 100 * sunken.mean() == pytest.approx(sea_level, abs=0.2)
    assert all(
        truth.terrain in OPEN_WATER for truth, sunk in zip(world.hexes.values(), sunken, strict=True) if sunk
    )
    assert all(truth.passable for truth in world.hexes.values() if truth.site or truth.area_id)


def test_a_dry_world_has_towns_and_no_water_and_a_drowned_one_is_all_ocean():
    dry, drowned = made(1, 0), made(1, 100)
    assert share(dry, *OPEN_WATER, TerrainFamily.RIVER, TerrainFamily.MARSH) == 0
    assert dry.atlas.towns
    assert all(truth.area_id for truth in dry.hexes.values())
    assert share(drowned, TerrainFamily.OCEAN) == 1
    assert not drowned.atlas.towns


@pytest.mark.parametrize("sea_level", [-1, 100.5, float("nan")])
def test_a_sea_level_out_of_range_is_refused(sea_level):
    with pytest.raises(WorldError, match="from 0% to 100%"):
        generate(1, SIZE, sea_level=sea_level)

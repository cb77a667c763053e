import numpy as np
import pytest

from fogline.rules.hexes import Hex, Size, distance
from fogline.rules.world.atlas import Atlas
from fogline.rules.world.land import ElevationBand, TerrainFamily
from fogline.worlds.generator import generate
from fogline.worlds.pictures.fogged import draw_fogged
from fogline.worlds.pictures.frame import Frame, centre
from fogline.worlds.pictures.options import Sun
from fogline.worlds.pictures.scenery import paint_scenery
from fogline.worlds.pictures.studio import Studio
from fogline.worlds.pictures.sunlight import light
from fogline.worlds.pictures.terrain_layers import TerrainLayers, cover_of

SIZE = Size(24, 20)
PEAK = Hex.at(12, 10)


def ground_of(size, family, band=lambda hex: ElevationBand.LOWLAND, **more):
    families = bytes(map(family, size.hexes()))
    return TerrainLayers(
        size,
        families,
        bytes(cover_of(each, None) for each in families),
        bytes(map(band, size.hexes())),
        **more,
    )


@pytest.fixture(scope="module")
def hill():
    """It has no heightmap, as an imported world has none."""
    ground = ground_of(
        SIZE, lambda hex: TerrainFamily.PLAINS, lambda hex: max(1, 4 - distance(hex, PEAK) // 2)
    )
    return paint_scenery(ground, None, 208)


def brightness(scenery, sun, east, south):
    x, y = centre(PEAK)
    left, top = (round(each) for each in Frame.whole(SIZE, 208).at((x + east, y + south)))
    return np.asarray(light(scenery, sun))[top - 8 : top + 8, left - 8 : left + 8].mean()


@pytest.mark.parametrize(("direction", "east", "south"), [(0, 0, -3), (90, 3, 0), (180, 0, 3), (270, -3, 0)])
def test_the_slope_that_faces_the_sun_is_the_bright_one(hill, direction, east, south):
    def contrast(**sun):
        lit = Sun(direction, **sun)
        return brightness(hill, lit, east, south) - brightness(hill, lit, -east, -south)

    assert contrast(intensity=200) > contrast() > contrast(intensity=30) > abs(contrast(intensity=0)) + 10
    assert abs(contrast(height=90)) < contrast() / 4


def test_a_low_sun_casts_a_shadow_on_level_ground(hill):
    assert brightness(hill, Sun(270, 5), 8, 0) < 0.9 * brightness(hill, Sun(270, 60), 8, 0)
    assert brightness(hill, Sun(270, 5), -8, 0) == pytest.approx(
        brightness(hill, Sun(270, 60), -8, 0), rel=0.05
    )


@pytest.mark.parametrize("size", [Size(1, 1), Size(1, 900), Size(900, 2)], ids=str)
def test_a_world_of_any_shape_can_be_drawn(size):
    towns = ((Hex(0, 0), "\u6771\u4eac"), (Hex(0, 0), "Two\nl\u00efnes" * 50))
    ground = ground_of(size, lambda hex: TerrainFamily.RIVER, towns=towns)
    assert max(light(paint_scenery(ground, None, 100), Sun(height=0)).size) == 100
    assert max(draw_fogged(size, {}, Atlas(), 100).size) == 100


@pytest.mark.parametrize("sea_level", [0, 48, 100])
def test_a_preview_is_of_the_world_that_would_be_generated(sea_level):
    studio, world = Studio(), generate(3, SIZE, sea_level=sea_level)
    ground, heights = studio.flooded(3, SIZE, sea_level)
    assert heights == world.heights
    assert list(ground.family) == [truth.terrain for truth in world.hexes.values()]
    red, _, blue = np.asarray(light(studio.painted(ground, heights, 100), Sun())).astype(int).T
    assert 100 * (blue > red + 35).mean() == pytest.approx(sea_level, abs=8)


def test_the_sea_erodes_nothing_again_and_the_sun_paints_nothing_again():
    studio = Studio()
    for sea_level, sun in ((40, Sun()), (50, Sun()), (50, Sun(90)), (50, Sun(180))):
        studio.preview(3, SIZE, sea_level, sun, 100)
    assert (studio.eroded.cache_info().misses, studio.painted.cache_info().misses) == (1, 2)

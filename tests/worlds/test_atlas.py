import random
from collections import Counter
from itertools import pairwise

import pytest
from msgspec.structs import replace

from fogline.rules.hexes import Hex, Size, distance, rim, within
from fogline.rules.world.atlas import Atlas, AtlasPlace
from fogline.rules.world.land import (
    TOWN,
    Aggression,
    Area,
    CreaturePresence,
    Density,
    DriftTier,
    MovementClass,
    ResourceNode,
    TerrainFamily,
    TrueHex,
    TrueSite,
    YieldBand,
)
from fogline.worlds.atlas import draw_atlas

SIZE = Size(40, 30)
MIDDLE = Hex.at(20, 15)
OCEAN = TrueHex(TerrainFamily.OCEAN)
PLAINS = TrueHex(TerrainFamily.PLAINS)
ROAD = TrueHex(TerrainFamily.PLAINS, MovementClass.ROAD)
WEST, EAST = Area(1, "Westmoor", "The Vale"), Area(2, "Eastmoor", "The Vale")


def world(base, *patches):
    hexes = dict.fromkeys(SIZE.hexes(), base)
    for group, truth in patches:
        hexes.update(dict.fromkeys(group, truth))
    return hexes


def land_of(area):
    return replace(PLAINS, area_id=area.id)


def island():
    land = within(MIDDLE, 10)
    west = [hex for hex in land if hex.q < 18 + abs(hex.row - 15) // 2]
    return world(OCEAN, (land, land_of(EAST)), (west, land_of(WEST)))


def jumble(seed):
    pick = random.Random(seed).choice
    return {
        hex: TrueHex(pick(list(TerrainFamily)), pick(list(MovementClass)), area_id=pick([None, 1, 2, 99]))
        for hex in SIZE.hexes()
    }


def strokes(lines):
    return {frozenset(pair) for line in lines for pair in pairwise(line)}


def test_an_ocean_has_a_blank_atlas():
    assert draw_atlas(world(OCEAN), [WEST]) == Atlas()
    assert draw_atlas({}, []) == Atlas()


def test_neither_a_lake_nor_the_edge_of_the_world_is_a_coast():
    hexes = world(PLAINS, (within(MIDDLE, 5), TrueHex(TerrainFamily.LAKE)))
    assert draw_atlas(hexes, []).coastlines == ()


def test_an_island_has_one_closed_coastline_of_a_few_strokes():
    (coast,) = draw_atlas(island(), []).coastlines
    assert coast[0] == coast[-1]
    assert 6 <= len(coast) - 1 <= 10
    assert {distance(point, MIDDLE) for point in coast} == {10}


def test_a_coast_that_runs_off_the_world_is_an_open_line():
    hexes = world(OCEAN, ([hex for hex in SIZE.hexes() if hex.q <= 12], PLAINS))
    (coast,) = draw_atlas(hexes, []).coastlines
    assert sorted(coast) == [Hex.at(12, 0), Hex.at(12, 29)]


def test_areas_have_exact_counts_and_empty_ones_are_left_out():
    hexes = island()
    atlas = draw_atlas(hexes, [WEST, Area(3, "Nowhere", "The Void"), EAST])
    counts = Counter(truth.area_id for truth in hexes.values())
    assert [(area.id, area.hex_count) for area in atlas.areas] == [(1, counts[1]), (2, counts[2])]
    assert [region.name for region in atlas.regions] == ["The Vale"]


def test_neighbours_share_a_border_and_their_region_follows_the_rest():
    atlas = draw_atlas(island(), [WEST, EAST])
    west, east = (strokes(area.outline) for area in atlas.areas)
    assert west & east
    assert west ^ east == strokes(atlas.regions[0].outline) == strokes(atlas.coastlines)


def test_an_area_around_a_hole_has_two_rings_and_its_center_on_its_own_ground():
    hexes = world(PLAINS, (within(MIDDLE, 10), land_of(WEST)), (within(MIDDLE, 5), PLAINS))
    (area,) = draw_atlas(hexes, [WEST]).areas
    assert len(area.outline) == 2
    assert hexes[area.center].area_id == WEST.id


def test_an_area_of_specks_gets_one_ring_around_them_all():
    specks = [Hex.at(column, row) for column in range(4, 36, 4) for row in range(4, 28, 4)]
    (area,) = draw_atlas(world(PLAINS, (specks, land_of(WEST))), [WEST]).areas
    (ring,) = area.outline
    assert area.hex_count == len(specks)
    assert 4 <= len(ring) <= 7


def test_outlines_do_not_give_away_a_pond_an_islet_or_a_cove():
    changed = island()
    changed[Hex(15, 7)] = TrueHex(TerrainFamily.LAKE)
    changed[Hex.at(2, 2)] = PLAINS
    changed[Hex(MIDDLE.q + 10, MIDDLE.r - 5)] = OCEAN
    before, after = draw_atlas(island(), [WEST, EAST]), draw_atlas(changed, [WEST, EAST])
    assert after.coastlines == before.coastlines
    assert [area.outline for area in after.areas] == [area.outline for area in before.areas]


def test_a_town_on_several_hexes_is_one_place():
    town = replace(PLAINS, site=TrueSite("a", TOWN, "Ashford"))
    atlas = draw_atlas(world(PLAINS, (within(MIDDLE, 1), town)), [])
    assert atlas.towns == (AtlasPlace("Ashford", TOWN, MIDDLE),)


def test_roads_meet_at_their_junction_and_trails_are_not_drawn():
    across = [Hex.at(column, 15) for column in range(5, 36)]
    down = [Hex.at(20, row) for row in range(15, 28)]
    up = [Hex.at(10, row) for row in range(2, 15)]
    trail = replace(PLAINS, movement_class=MovementClass.TRAIL)
    roads = draw_atlas(world(PLAINS, (across + down, ROAD), (up, trail)), []).roads
    assert [len(road) for road in roads] == [2, 2, 2]
    assert Counter(end for road in roads for end in road) == {
        MIDDLE: 3,
        across[0]: 1,
        across[-1]: 1,
        down[-1]: 1,
    }


def test_a_ring_road_closes():
    (road,) = draw_atlas(world(PLAINS, (rim(within(MIDDLE, 5)), ROAD)), []).roads
    assert road[0] == road[-1]
    assert len(road) >= 7


def test_a_paved_world_is_not_drawn_as_a_mesh():
    assert len(draw_atlas(world(ROAD), []).roads) < 10


def test_landmarks_outside_the_world_are_left_out():
    inside, outside = AtlasPlace("Mount Ash", "peak", MIDDLE), AtlasPlace("Far Tor", "peak", Hex(-1, 0))
    assert draw_atlas(island(), [], (inside, outside)).landmarks == (inside,)


@pytest.mark.parametrize("seed", range(4))
def test_any_world_gives_closed_outlines_inside_it_whatever_the_order_of_its_hexes(seed):
    hexes = jumble(seed)
    atlas = draw_atlas(hexes, [WEST, EAST])
    rings = [ring for part in atlas.areas + atlas.regions for ring in part.outline]
    assert all(ring[0] == ring[-1] for ring in rings)
    assert all(SIZE.holds(point) for line in (*rings, *atlas.roads, *atlas.coastlines) for point in line)
    assert all(area.outline and hexes[area.center].area_id == area.id for area in atlas.areas)
    assert draw_atlas(dict(reversed(hexes.items())), [WEST, EAST]) == atlas


def test_concealed_sites_and_hidden_content_never_change_the_atlas():
    plain = island()
    plain[MIDDLE] = replace(plain[MIDDLE], site=TrueSite("a", TOWN, "Ashford"))
    secretive = {
        hex: replace(
            truth,
            # Some are hidden towns, and some are hidden quarters of the town that everyone knows.
            site=truth.site or TrueSite("ab"[hex.q % 2], TOWN, "Underhold", concealed=True),
            drift_tier=DriftTier.EXTREME,
            hazard_tags=("rockfall",),
            resources=(ResourceNode("iron", YieldBand.RICH),),
            creatures=(CreaturePresence("wolf", Density.TEEMING, Aggression.HOSTILE),),
            treasure_flags=("hoard",),
        )
        for hex, truth in plain.items()
    }
    assert draw_atlas(secretive, [replace(WEST, change_rate=300), EAST]) == draw_atlas(plain, [WEST, EAST])

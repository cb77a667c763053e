from collections import Counter, defaultdict
from functools import cache

import pytest

from fogline.rules.charts.scales import Scales
from fogline.rules.hexes import Size, distance, is_connected, neighbours, rim
from fogline.rules.world.land import OPEN_WATER, TOWNS, DriftTier, ElevationBand, MovementClass, TerrainFamily
from fogline.worlds.atlas import draw_atlas
from fogline.worlds.generator import generate

DEMO = (7, Size(160, 120))
WORLDS = [DEMO, (1, Size(20, 300)), (2, Size(301, 21)), (2**128, Size(48, 40))]
WORLDS += [(seed, Size(20, 20)) for seed in range(12)]

made = cache(generate)


@pytest.fixture(params=WORLDS, ids=lambda world: f"{world[0] % 1000}-{world[1]}")
def world(request):
    return made(*request.param)


@pytest.fixture
def demo():
    return made(*DEMO)


def where(world, test):
    return {hex for hex, truth in world.hexes.items() if test(truth)}


def family(world, *families):
    return where(world, lambda truth: truth.terrain in families)


def ways(world):
    return where(world, lambda truth: truth.movement_class is not MovementClass.WILDERNESS)


def grouped(world, key):
    groups = defaultdict(set)
    for hex, truth in world.hexes.items():
        if key(truth):
            groups[key(truth)].add(hex)
    return groups


def patches(hexes):
    left, found = set(hexes), []
    while left:
        patch = [left.pop()]
        for hex in patch:
            reached = left.intersection(neighbours(hex))
            left -= reached
            patch += reached
        found.append(set(patch))
    return sorted(found, key=len, reverse=True)


def test_every_hex_is_made_and_ocean_rings_the_world(world):
    assert list(world.hexes) == list(world.size.hexes())
    assert all(map(world.size.holds, rim(world.hexes.keys() - family(world, TerrainFamily.OCEAN))))


def test_one_continent_holds_most_land_and_towns(world):
    land = where(world, lambda truth: truth.passable)
    mainland = patches(land)[0]
    assert 0.4 < len(land) / len(world.hexes) < 0.6
    assert len(mainland) > 0.7 * len(land)
    assert sum(town.hex in mainland for town in world.atlas.towns) >= max(2, 0.6 * len(world.atlas.towns))


def test_every_river_reaches_open_water(world):
    rivers, water = patches(family(world, TerrainFamily.RIVER)), family(world, *OPEN_WATER)
    assert rivers
    assert all(rim(river) & water for river in rivers)


def test_the_towns_of_a_landmass_share_one_network_of_ways(world):
    towns = grouped(world, lambda truth: truth.site and truth.site.kind in TOWNS and truth.site)
    assert not any(site.concealed for site in towns)
    paved = ways(world)
    assert paved.isdisjoint(family(world, *OPEN_WATER))
    for landmass in patches(where(world, lambda truth: truth.passable)):
        here = [footprint for footprint in towns.values() if footprint <= landmass]
        if len(here) > 1:
            assert is_connected(paved & landmass)
            assert all(footprint & paved for footprint in here)


def test_the_widest_charts_show_the_cities_and_the_atlas_lists_them(demo):
    shown = {town for town in demo.atlas.towns if town.kind in Scales().world.site_kinds}
    assert 2 <= len(shown) < len(demo.atlas.towns) / 2
    for city in shown:
        assert (demo.hexes[city.hex].site.kind, demo.hexes[city.hex].movement_class) == (
            "city",
            MovementClass.ROAD,
        )


def test_ways_are_lines_and_not_blobs(demo):
    paved = ways(demo)
    degrees = Counter(len(paved.intersection(neighbours(hex))) for hex in paved)
    assert degrees[2] > 0.8 * len(paved)
    assert max(degrees) <= 4


def test_sites_are_connected_and_on_land_and_some_are_concealed_or_large(world):
    sites = grouped(world, lambda truth: truth.site)
    assert len({site.key for site in sites}) == len({site.name for site in sites}) == len(sites)
    assert all(map(is_connected, sites.values()))
    assert all(world.hexes[hex].passable for footprint in sites.values() for hex in footprint)
    assert any(site.concealed for site in sites)
    assert any(len(footprint) > 1 for footprint in sites.values())


def test_areas_are_named_connected_and_passable(world):
    members = grouped(world, lambda truth: truth.area_id)
    assert sorted(members) == sorted(area.id for area in world.areas) != []
    assert len({area.name for area in world.areas}) == len(world.areas)
    assert all(area.region and 0 < area.id < 2**31 for area in world.areas)
    assert all(map(is_connected, members.values()))
    assert all(world.hexes[hex].passable for hexes in members.values() for hex in hexes)


def test_the_atlas_is_what_publishing_again_would_give(world):
    assert world.atlas == draw_atlas(world.hexes, world.areas, world.atlas.landmarks)
    assert world.atlas.roads
    assert world.atlas.coastlines


def test_most_areas_hold_100_to_300_hexes_and_a_few_change_at_their_own_rate(demo):
    counts = [area.hex_count for area in demo.atlas.areas]
    assert sum(100 <= count <= 300 for count in counts) > 0.8 * len(counts)
    assert 2 <= sum(area.change_rate != 100 for area in demo.areas) < len(counts) / 4
    assert 3 <= len(demo.atlas.regions) < len(counts) / 3


def test_mountains_run_in_long_ranges(demo):
    for mountains in patches(family(demo, TerrainFamily.MOUNTAIN))[:3]:
        length = max(distance(a, b) for a in mountains for b in mountains)
        # A round blob of this length would hold 0.75 of its square.
        assert length >= 20
        assert len(mountains) < 0.3 * length * length


def test_the_demo_world_has_some_of_everything(demo):
    truths = set(demo.hexes.values())
    assert {truth.terrain for truth in truths} == set(TerrainFamily)
    assert {truth.movement_class for truth in truths} == set(MovementClass)
    assert {truth.elevation_band for truth in truths} == set(ElevationBand)
    assert {truth.drift_tier for truth in truths} == set(DriftTier)
    assert {truth.terrain_kind for truth in truths} >= {"desert", "tundra"}
    kinds = {"city", "town", "ruin", "den", "spring", "ore_seam", "camp", "dungeon", "altar", "cart"}
    assert {truth.site.kind for truth in truths if truth.site} == kinds
    assert "iron" in {node.kind for truth in truths for node in truth.resources}
    assert any(truth.creatures for truth in truths)
    assert any(truth.treasure_flags for truth in truths)
    assert len(patches(where(demo, lambda truth: truth.passable))) > 5
    assert len(set(map(id, demo.hexes.values()))) == len(truths)


def test_tags_are_lower_case_words_and_vantages_are_high(demo):
    truths = set(demo.hexes.values())
    tags = {tag for truth in truths for tag in truth.hazard_tags + truth.visibility_tags}
    assert all(tag.isalpha() and tag.islower() for tag in tags)
    vantages = {truth.terrain for truth in truths if "vantage" in truth.visibility_tags}
    assert vantages == {TerrainFamily.HILLS, TerrainFamily.MOUNTAIN}
    assert all(0 <= truth.water_coverage == round(truth.water_coverage, 2) <= 1 for truth in truths)


def test_towns_and_safe_roads_drift_slowly_and_coasts_and_raided_roads_fast(demo):
    paved, coast = ways(demo), rim(family(demo, TerrainFamily.OCEAN))
    for hex, truth in demo.hexes.items():
        if hex in paved or (truth.site and truth.site.kind in TOWNS):
            assert truth.drift_tier is (DriftTier.FAST if "ambush" in truth.hazard_tags else DriftTier.SLOW)
        elif hex in coast:
            assert truth.drift_tier >= DriftTier.FAST


def test_landmarks_are_peaks_lakes_and_ruins_in_sight(demo):
    assert {place.kind for place in demo.atlas.landmarks} == {"peak", "lake", "ruin"}
    for place in demo.atlas.landmarks:
        truth = demo.hexes[place.hex]
        if place.kind == "ruin":
            assert (truth.site.name, truth.site.concealed) == (place.name, False)
        else:
            assert truth.terrain is (TerrainFamily.LAKE if place.kind == "lake" else TerrainFamily.MOUNTAIN)

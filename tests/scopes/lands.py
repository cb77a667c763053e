"""A random world, and a second version of it that differs in the layers that a key cannot read."""

from dataclasses import replace as changed

from msgspec.structs import replace

from fogline.rules.hexes import Hex, within
from fogline.rules.world import land
from fogline.worlds.atlas import draw_atlas
from tests.promise.lands import AREAS, HOME, SIZE, random_land, random_world

# The accomplice lives on an island that is alike in both, so that they see no secret for themselves.
ISLE = Hex.at(1, 3)
SEA = range(3, 7)
KEEP = Hex.at(7, 3)
# The hero knows of these from charts alone.
AFAR = [Hex.at(9, row) for row in range(SIZE.rows)]
WILDS = [Hex.at(column, row) for column in (11, 12) for row in range(1, SIZE.rows - 1)]
# Walking here takes as long whatever the terrain, which an expedition's dates would otherwise show.
ROADS = sorted(within(HOME, 1))

CONTENT = ["resources", "creatures", "treasure_flags"]
SURFACE = ["terrain", "terrain_kind", "elevation_band", "water_coverage", "visibility_tags"]


def first_world(rng):
    draft = random_world(rng)
    hexes = dict(draft.hexes)
    for hex, each in draft.hexes.items():
        if hex.q in SEA:
            hexes[hex] = land.TrueHex(land.TerrainFamily.OCEAN)
        elif hex in (*ROADS, ISLE, KEEP):
            # Slow enough to be charted some days after it is seen.
            drift = min(each.drift_tier, land.DriftTier.MEDIUM)
            hexes[hex] = replace(each, movement_class=land.MovementClass.ROAD, drift_tier=drift)
    atlas = draw_atlas(hexes, AREAS)
    return changed(draft, hexes=hexes, atlas=replace(atlas, landmarks=atlas.towns))


def second_world(draft, hidden, rng):
    hexes = dict(draft.hexes)
    for hex in sorted(hex for hex in hexes if hex.q >= SEA.stop):
        if "CONTENT_READ" in hidden:
            hexes[hex] = _other_content(hexes[hex], random_land(rng))
        if "MAP_READ" in hidden:
            hexes[hex] = _other_surface(hex, hexes[hex], random_land(rng))
    return changed(draft, hexes=hexes)


def _other_content(true, other):
    """The drift tier stays, since a chart's mean quality and the state STALE show it."""
    if not true.site or true.site.concealed:
        true = replace(true, site=other.site and replace(other.site, concealed=True))
    return replace(true, **{name: getattr(other, name) for name in CONTENT})


def _other_surface(hex, true, other):
    """The area and the number of hazards stay, since a chart's cover shows the one and reckons with the other."""
    if hex != HOME and not (true.site and true.site.concealed):
        true = replace(true, site=other.site and replace(other.site, concealed=False))
    if hex not in (*ROADS, KEEP):
        true = replace(true, movement_class=other.movement_class)
    hazards = tuple(f"other {tag}" for tag in true.hazard_tags)
    return replace(true, hazard_tags=hazards, **{name: getattr(other, name) for name in SURFACE})

"""Draws the public atlas from the true world.

It reads only four facts about a hex: its area, whether it is ocean, whether it is road, and whether it has an
unconcealed town.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set

from fogline.rules.hexes import DIRECTIONS, Hex, neighbours
from fogline.rules.world.atlas import Atlas, AtlasArea, AtlasPlace, AtlasRegion, Line
from fogline.rules.world.land import TOWNS, Area, MovementClass, TerrainFamily, TrueHex, TrueSite
from fogline.worlds.outlines import Territory, coastlines, outline
from fogline.worlds.strokes import middle_of, simplify

ROAD_TOLERANCE = 1.0


def draw_atlas(
    hexes: Mapping[Hex, TrueHex], areas: Sequence[Area], landmarks: tuple[AtlasPlace, ...] = ()
) -> Atlas:
    """Areas keep their order. Empty areas, and landmarks outside the world, are left out."""
    members: dict[int | None, set[Hex]] = {area.id: set() for area in areas}
    interned = {
        (ocean, id): Territory(ocean, id is None, id or 0)
        for id in (None, *members)
        for ocean in (False, True)
    }
    territories = {}
    for hex, truth in hexes.items():
        area_id = truth.area_id if truth.area_id in members else None
        territories[hex] = interned[truth.terrain is TerrainFamily.OCEAN, area_id]
        if area_id is not None:
            members[area_id].add(hex)

    drawn = [(area, group) for area in areas if (group := members[area.id])]
    regions: dict[str, set[Hex]] = defaultdict(set)
    for area, group in drawn:
        if area.region is not None:
            regions[area.region] |= group

    towns = _towns(hexes)
    paved = {hex for hex, truth in hexes.items() if truth.movement_class is MovementClass.ROAD}
    return Atlas(
        regions=tuple(
            AtlasRegion(name, _center(group), outline(group, territories)) for name, group in regions.items()
        ),
        areas=tuple(
            AtlasArea(
                area.id, area.name, area.region, len(group), _center(group), outline(group, territories)
            )
            for area, group in drawn
        ),
        towns=towns,
        landmarks=tuple(place for place in landmarks if place.hex in hexes),
        roads=_roads(paved, {town.hex for town in towns}),
        coastlines=coastlines(territories),
    )


def _inner(group: Set[Hex]) -> set[Hex]:
    """The hexes of a group whose six neighbours are all in it."""
    inner = set(group)
    for dq, dr in DIRECTIONS:
        inner = {hex for hex in inner if (hex.q + dq, hex.r + dr) in group}
    return inner


def _center(group: Set[Hex]) -> Hex:
    """Where a group's label goes: inside its border if possible, so it does not land on a neighbour."""
    return middle_of(group, among=_inner(group))


def _towns(hexes: Mapping[Hex, TrueHex]) -> tuple[AtlasPlace, ...]:
    footprints: dict[str, dict[Hex, TrueSite]] = defaultdict(dict)
    for hex, truth in hexes.items():
        if (site := truth.site) and site.kind in TOWNS and not site.concealed:
            footprints[site.key][hex] = site
    towns = []
    for sites in footprints.values():
        on_road = [hex for hex in sites if hexes[hex].movement_class is MovementClass.ROAD]
        center = middle_of(sites, among=on_road)
        towns.append(AtlasPlace(sites[center].name, sites[center].kind, center))
    return tuple(sorted(towns, key=lambda town: (town.name, town.hex)))


def _roads(paved: Set[Hex], towns: Set[Hex]) -> tuple[Line, ...]:
    """One line for each stretch between junctions, towns and dead ends."""
    links = _links(paved)
    stops = {hex for hex, onward in links.items() if len(onward) != 2 or hex in towns}
    lines = []
    # Any links left after starting from every stop are ring roads, which may start anywhere.
    for start in [*sorted(stops), *sorted(links)]:
        while links[start]:
            chain = [start]
            while len(chain) == 1 or (chain[-1] not in stops and chain[-1] != start):
                onward = links[chain[-1]].pop()
                links[onward].remove(chain[-1])
                chain.append(onward)
            line = simplify(chain, ROAD_TOLERANCE)
            if line != (start, start):
                lines.append(line)
    return tuple(lines)


def _links(paved: Set[Hex]) -> dict[Hex, list[Hex]]:
    # A paved square is drawn as the road around it, not as a mesh.
    inner = _inner(paved)
    squares = {hex for hex in inner if not inner.isdisjoint(neighbours(hex))}
    road = paved - squares
    links = {hex: [other for other in neighbours(hex) if other in road] for hex in road}

    def detours(a: Hex, b: Hex) -> int:
        return sum(third in links[b] for third in links[a])

    # Three hexes that all touch are a fork or a wide bend, not a loop, so each triangle loses one link.
    # Outer links between well-connected hexes go first, which leaves neither stubs nor doubled junctions.
    sides = [(a, b) for a in links for b in links[a] if a < b and detours(a, b)]
    sides.sort(key=lambda side: (detours(*side), -sum(len(links[end]) for end in side), side))
    for a, b in sides:
        if detours(a, b):
            links[a].remove(b)
            links[b].remove(a)
    return links

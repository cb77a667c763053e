"""Roads between the cities, and trails to every other town."""

from collections.abc import Sequence
from heapq import heappop, heappush

import numpy as np

from fogline.rules.world.land import ElevationBand, MovementClass, TerrainFamily
from fogline.worlds.generator.dice import Dice
from fogline.worlds.generator.features.paths import NOBODY, claim, route
from fogline.worlds.generator.features.towns import Town
from fogline.worlds.generator.grid import Grid
from fogline.worlds.generator.land.terrain import Country
from fogline.worlds.generator.noise import fractal

# The cost of building on each terrain. A river needs a bridge, so roads cross it and do not follow it.
EFFORT = {
    TerrainFamily.PLAINS: 2.0,
    TerrainFamily.FOREST: 3.0,
    TerrainFamily.HILLS: 4.0,
    TerrainFamily.MARSH: 6.0,
    TerrainFamily.MOUNTAIN: 9.0,
    TerrainFamily.RIVER: 11.0,
}
ON_A_WAY = 1.0
# The extra cost of a hex beside a road or trail, so that a new one joins it or keeps clear, and never runs
# alongside it.
VERGE = 5.0
# Neighbouring towns get a link of their own when going round would be this many times as far.
DETOUR = 2.2

Links = list[dict[int, float]]  # for each town, the cost to each town that it is linked with


def lay_roads(country: Country, dice: Dice, towns: Sequence[Town]) -> dict[int, MovementClass]:
    grid = country.grid
    effort = country.by_family(EFFORT) * (1 + (country.band == ElevationBand.PEAK))
    # Noise in the costs makes a road wind, even over a plain.
    costs: list[float] = (effort * (1.5 + np.clip(fractal(grid, dice, 6, roughness=0.8), -0.8, 1))).tolist()
    links, tree = _plan(_neighbours(grid, towns, costs), len(towns))
    main = _between_cities(tree, towns)

    ways: dict[int, MovementClass] = {}
    verges: set[int] = set()
    for movement_class, network in ((MovementClass.ROAD, main), (MovementClass.TRAIL, links)):
        for a, b in ((a, b) for a, others in enumerate(network) for b in others if a < b):
            if network is main or b not in main[a]:
                cells = route(grid, towns[a].cell, towns[b].cell, costs, guess=2 * ON_A_WAY)
                for cell in cells:
                    ways.setdefault(cell, movement_class)
                    costs[cell] = ON_A_WAY
                for other in (other for cell in cells for other in grid.beside(cell)):
                    if costs[other] and other not in ways and other not in verges:
                        verges.add(other)
                        costs[other] += VERGE
    return ways


def _neighbours(grid: Grid, towns: Sequence[Town], costs: list[float]) -> list[tuple[float, int, int]]:
    """The cost between each pair of towns whose surrounding territories touch, cheapest first."""
    owners, spent = claim(grid, [town.cell for town in towns], costs)
    owner = np.array(owners)
    cheapest: dict[tuple[int, int], float] = {}
    for side in grid.around:
        for cell in np.flatnonzero((owner != NOBODY) & (owner < owner[side])).tolist():
            pair, cost = (owners[cell], owners[side[cell]]), spent[cell] + spent[side[cell]]
            cheapest[pair] = min(cost, cheapest.get(pair, cost))
    return sorted((cost, a, b) for (a, b), cost in cheapest.items())


def _plan(neighbours: list[tuple[float, int, int]], count: int) -> tuple[Links, Links]:
    """Every link worth building, and among them the minimum spanning tree of each landmass's towns."""
    links: Links = [{} for _ in range(count)]
    tree: Links = [{} for _ in range(count)]
    groups = np.arange(count)
    for cost, a, b in neighbours:
        apart = groups[a] != groups[b]
        if apart:
            groups[groups == groups[b]] = groups[a]
            tree[a][b] = tree[b][a] = cost
        if apart or not _is_within(links, a, b, DETOUR * cost):
            links[a][b] = links[b][a] = cost
    return links, tree


def _is_within(links: Links, start: int, goal: int, limit: float) -> bool:
    frontier, seen = [(0.0, start)], set()
    while frontier and goal not in seen:
        so_far, town = heappop(frontier)
        if town not in seen:
            seen.add(town)
            for other, cost in links[town].items():
                if so_far + cost <= limit:
                    heappush(frontier, (so_far + cost, other))
    return goal in seen


def _between_cities(tree: Links, towns: Sequence[Town]) -> Links:
    """The tree without the branches that lead to no city."""
    main = [dict(others) for others in tree]
    for leaf in range(len(towns)):
        while len(main[leaf]) == 1 and not towns[leaf].is_city:
            parent, _ = main[leaf].popitem()
            del main[parent][leaf]
            leaf = parent
    return main

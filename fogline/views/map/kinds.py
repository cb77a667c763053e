"""The kinds of resource, creature and site that a map knows."""

from collections.abc import Iterable
from itertools import compress
from typing import NamedTuple

from fogline import pacing
from fogline.rules.map.records import EXPLORED
from fogline.views.costs import SCAN_POINTS
from fogline.views.map.maps import KnownMap


class Kinds(NamedTuple):
    resources: list[str]
    creatures: list[str]
    sites: list[str]


async def known_kinds(map: KnownMap) -> Kinds:
    resources, creatures, sites = set[str](), set[str](), set[str]()
    for chunk in await map.known_chunks(SCAN_POINTS):
        await pacing.step()
        memory = chunk.memory
        sites.update(site.kind for site in memory.sites(map.depth).values())
        if map.depth >= EXPLORED:
            column = memory.columns.content
            readable = set(compress(column.spread(range(len(column.palette))), memory.at_least(EXPLORED)))
            for content in filter(None, (column.palette[index] for index in readable)):
                resources.update(each.kind for each in content.resources or ())
                creatures.update(each.kind for each in content.creatures or ())
    return Kinds(_listed(resources), _listed(creatures), _listed(sites))


def _listed(kinds: Iterable[str]) -> list[str]:
    """One spelling of each, since a search ignores letter case. Lower case sorts last, and so wins."""
    spellings = {kind.casefold(): kind for kind in sorted(kinds)}
    return [spellings[folded] for folded in sorted(spellings)]

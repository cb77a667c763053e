"""What one map knows of a site, worked out from that map alone."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from fogline import pacing
from fogline.rules.hexes import ChunkKey, Hex, cell_of, chunk_of, rim
from fogline.rules.map.drift import Quality, weakest
from fogline.rules.map.records import EXPLORED, STALE, KnowledgeState, SeenSite
from fogline.storage.db.repository import Page, PageRequest
from fogline.views.costs import CHUNK_POINTS
from fogline.views.map.maps import KnownMap
from fogline.views.map.tiles import KnownSite
from fogline.views.paging import page_of


class SiteState(Enum):
    PARTIAL = auto()
    DISCOVERED = auto()
    STALE = auto()


@dataclass(frozen=True)
class SiteExtent:
    seen_on: list[Hex]
    footprint: list[Hex]
    state: SiteState
    quality: Quality | None


class _Sighting(NamedTuple):
    """Where a site was seen. It holds no tile, since a tile would keep its whole chunk in memory."""

    hex: Hex
    state: KnowledgeState
    site: KnownSite
    quality: Quality | None


async def known_sites(map: KnownMap, page_request: PageRequest) -> Page[KnownSite]:
    page_request.checked()
    sightings = await _sightings(map, None)
    firsts = page_of((seen[0] for seen in sightings.values()), attrgetter("hex"), 2, page_request)
    return firsts.showing([first.site for first in firsts.items])


async def seen_sites(map: KnownMap) -> list[SeenSite]:
    sightings = await _sightings(map, None)
    return [each.site.seen for each in sorted(chain(*sightings.values()), key=attrgetter("hex"))]


async def site_extents(map: KnownMap, marks: Collection[int]) -> dict[int, SiteExtent]:
    sightings, size = await _sightings(map, set(marks)), map.ctx.world.size
    rims = {mark: size.clip(rim(each.hex for each in seen)) for mark, seen in sightings.items()}
    beside = await _states(map, chain(*rims.values()))
    extents = {}
    for mark in marks:
        seen = sightings.get(mark, [])
        states = [each.state for each in seen]
        if STALE in states:
            state = SiteState.STALE
        elif seen and min(*states, EXPLORED, *(beside[hex] for hex in rims[mark])) >= EXPLORED:
            state = SiteState.DISCOVERED
        else:
            state = SiteState.PARTIAL
        footprint = [each.hex for each in seen if each.state >= EXPLORED]
        quality = weakest([each.quality for each in seen])
        extents[mark] = SiteExtent([each.hex for each in seen], footprint, state, quality)
    return extents


async def _states(map: KnownMap, hexes: Iterable[Hex]) -> dict[Hex, KnowledgeState]:
    wanted: dict[ChunkKey, list[Hex]] = {}
    for hex in hexes:
        wanted.setdefault(chunk_of(hex), []).append(hex)
    states: dict[Hex, KnowledgeState] = {}
    for chunk in await map.scan(wanted):
        await pacing.paid_step(CHUNK_POINTS)
        states |= {hex: chunk.tile(cell_of(hex)).state for hex in wanted[chunk.key]}
    return states


async def _sightings(map: KnownMap, marks: set[int] | None) -> dict[int, list[_Sighting]]:
    """Where each site shows, in order of q and r."""
    holding = [
        key
        for key, summary in (await map.summaries()).items()
        if summary.site_marks and (marks is None or marks.intersection(summary.site_marks))
    ]
    sightings: dict[int, list[_Sighting]] = {}
    for chunk in await map.scan(holding):
        sites = chunk.memory.sites(map.depth).items()
        found = [(site, chunk.tile(cell)) for cell, site in sites if marks is None or site.mark in marks]
        for site, tile in found:
            sighting = _Sighting(tile.hex, tile.state, KnownSite(chunk.reading, site), tile.shown_quality)
            sightings.setdefault(site.mark, []).append(sighting)
        # A chunk whose sites are all concealed from this reader is free.
        await pacing.paid_step(CHUNK_POINTS if found else 0)
    return {mark: sorted(seen, key=attrgetter("hex")) for mark, seen in sightings.items()}

"""What one map knows of a site, worked out from that map alone."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain

from fogline import pacing
from fogline.rules.hexes import Hex, chunks_of, rim
from fogline.rules.records import EXPLORED, STALE, SeenSite
from fogline.storage.repository import Page, Slice
from fogline.views.maps import KnownMap, Patch
from fogline.views.paging import page_of
from fogline.views.tiles import KnownSite, KnownTile
from fogline.views.work import CHUNK_POINTS


class SiteState(Enum):
    PARTIAL = auto()
    DISCOVERED = auto()
    STALE = auto()


@dataclass(frozen=True)
class SiteExtent:
    seen_on: list[Hex]
    footprint: list[Hex]
    state: SiteState


async def known_sites(map: KnownMap, slice: Slice) -> Page[KnownSite]:
    slice.checked()
    _, sightings = await _sightings(map, None)
    firsts = page_of((tiles[0] for tiles in sightings.values()), lambda tile: tile.hex, 2, slice)
    return firsts.showing([tile.site for tile in firsts.items])


async def seen_sites(map: KnownMap) -> list[SeenSite]:
    _, sightings = await _sightings(map, None)
    sites = (tile.site for tile in sorted(chain(*sightings.values()), key=lambda tile: tile.hex))
    return [site.seen for site in sites if site]


async def site_extents(map: KnownMap, marks: Collection[int]) -> dict[int, SiteExtent]:
    patch, sightings = await _sightings(map, set(marks))
    size = map.scene.world.size
    surroundings = {mark: size.clip(rim(tile.hex for tile in tiles)) for mark, tiles in sightings.items()}
    beside = chunks_of(hex for hexes in surroundings.values() for hex in hexes)
    patch.update(await map.load([key for key in beside if key not in patch]))
    extents = {}
    for mark in marks:
        await pacing.step()
        tiles = sightings.get(mark, [])
        nearby = [*tiles, *(patch.tile(hex) for hex in surroundings.get(mark, ()))]
        if any(tile.state is STALE for tile in tiles):
            state = SiteState.STALE
        elif tiles and all(tile.state >= EXPLORED for tile in nearby):
            state = SiteState.DISCOVERED
        else:
            state = SiteState.PARTIAL
        footprint = [tile.hex for tile in tiles if tile.state >= EXPLORED]
        extents[mark] = SiteExtent([tile.hex for tile in tiles], footprint, state)
    return extents


async def _sightings(map: KnownMap, marks: set[int] | None) -> tuple[Patch, dict[int, list[KnownTile]]]:
    """The tiles on which each site shows, in order of q and r."""
    holding = [
        key
        for key, summary in (await map.summaries()).items()
        if summary.site_marks and (marks is None or marks.intersection(summary.site_marks))
    ]
    patch = await map.load(holding)
    sightings: dict[int, list[KnownTile]] = {}
    for chunk in patch.values():
        found = [
            (site.mark, chunk.tile(cell))
            for cell, record in enumerate(chunk.memory.records)
            if record and (site := record.site_at(map.depth)) and (marks is None or site.mark in marks)
        ]
        for mark, tile in found:
            sightings.setdefault(mark, []).append(tile)
        # A chunk whose sites are all concealed from this reader is free.
        await pacing.paid_step(CHUNK_POINTS if found else 0)
    return patch, {mark: sorted(tiles, key=lambda tile: tile.hex) for mark, tiles in sightings.items()}

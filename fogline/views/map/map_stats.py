"""A map's statistics: where it is disputed, where it is going stale, and how much it covers."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import compress, repeat
from operator import itemgetter
from typing import NamedTuple

from fogline import pacing
from fogline.rules import checks
from fogline.rules.hexes import CHUNK_CELLS
from fogline.rules.map.columns import both, either
from fogline.rules.map.records import CHARTED, EXPLORED, STALE, SURVEYED, KnowledgeState
from fogline.rules.world.atlas import AtlasArea
from fogline.rules.world.clock import DAY
from fogline.storage.db.repository import Page, PageRequest
from fogline.views.costs import SCAN_POINTS
from fogline.views.map.maps import KnownMap
from fogline.views.map.search import MAX_TILES
from fogline.views.map.tiles import KnownChunk, KnownTile, coordinates
from fogline.views.paging import SortKey, page_of_batches

_Found = tuple[SortKey, KnownChunk, int]  # the last is a cell


class StateCount(NamedTuple):
    state: KnowledgeState
    hex_count: int


@dataclass(frozen=True)
class Coverage:
    area: AtlasArea | None
    states: Counter[KnowledgeState]

    @property
    def by_state(self) -> list[StateCount]:
        return [StateCount(*each) for each in sorted(self.states.items())]

    @property
    def known_hexes(self) -> int:
        return self.states.total()

    @property
    def percent(self) -> int | None:
        return min(100, self.known_hexes * 100 // self.area.hex_count) if self.area else None


async def verification_queue(map: KnownMap, page_request: PageRequest) -> Page[KnownTile]:
    def doubts(chunk: KnownChunk) -> Iterator[_Found]:
        columns, cells = chunk.memory.columns, chunk.ageing.in_states(STALE)
        if map.depth >= EXPLORED:
            cells = either(cells, both(columns.disputed.where(bool), chunk.cells(known_only=True)))
        places = zip(*(each.values() for each in coordinates(chunk.key)), range(CHUNK_CELLS), strict=True)
        keys = (
            columns.disputed.each(lambda it: int(not it)),
            columns.quality.each(lambda it: it.explored_at if it else 0),
        )
        for (q, r, cell), undisputed, explored_at in compress(zip(places, *keys, strict=True), cells):
            yield (undisputed, explored_at, q, r), chunk, cell

    page_request.checked(MAX_TILES)
    return await _page(await map.known_chunks(SCAN_POINTS), doubts, 4, page_request)


async def going_stale(map: KnownMap, within_days: int, page_request: PageRequest) -> Page[KnownTile]:
    page_request.checked(MAX_TILES)
    checks.between(within_days, 0, 36_500, "withinDays")
    horizon = map.ctx.now + within_days * DAY

    def due(chunk: KnownChunk) -> Iterator[_Found]:
        if 1 in (shown := chunk.ageing.in_states(CHARTED, STALE)):
            dates, (q, r) = chunk.ageing.stale_at, coordinates(chunk.key)
            cells = both(shown, dates.where(lambda it: it[1] is not None and it[1] <= horizon))
            keys = zip(dates.each(lambda it: it[1] or 0), q.values(), r.values(), strict=True)
            yield from compress(zip(keys, repeat(chunk), range(CHUNK_CELLS)), cells)

    return await _page(await map.known_chunks(2 * SCAN_POINTS), due, 3, page_request)


async def _page(
    chunks: Iterable[KnownChunk],
    find: Callable[[KnownChunk], Iterator[_Found]],
    width: int,
    page_request: PageRequest,
) -> Page[KnownTile]:
    page = await page_of_batches((((), find(chunk)) for chunk in chunks), itemgetter(0), width, page_request)
    return page.showing([chunk.tile(cell) for _, chunk, cell in page.items])


async def coverage(map: KnownMap) -> list[Coverage]:
    areas = {area.id: Coverage(area, Counter()) for area in (await map.ctx.atlas()).areas}
    elsewhere = Coverage(None, Counter())
    for chunk in await map.known_chunks(SCAN_POINTS):
        await pacing.step()
        area_ids = chunk.memory.columns.survey.each(lambda it: it and it.area_id)
        for (area_id, state), count in Counter(
            zip(area_ids, chunk.ageing.states.indexes, strict=True)
        ).items():
            if state:
                counted = (
                    areas.get(area_id, elsewhere) if state >= SURVEYED and area_id is not None else elsewhere
                )
                counted.states[KnowledgeState(state)] += count
    return [*areas.values(), elsewhere]

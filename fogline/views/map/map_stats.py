"""A map's statistics: where it is disputed, where it is going stale, and how much it covers."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from fogline.rules import checks
from fogline.rules.map.records import CHARTED, SURVEYED, KnowledgeState
from fogline.rules.world.atlas import AtlasArea
from fogline.rules.world.clock import DAY
from fogline.storage.db.repository import Page, PageRequest
from fogline.views.costs import SCAN_POINTS
from fogline.views.map.maps import KnownMap
from fogline.views.map.search import MAX_TILES
from fogline.views.map.tiles import KnownChunk, KnownTile
from fogline.views.paging import page_of_batches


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
    def sort_key(tile: KnownTile) -> tuple[int, ...]:
        return (
            int(not tile.record.disputed),
            tile.record.quality.explored_at if tile.record.quality else 0,
            *tile.hex,
        )

    page_request.checked(MAX_TILES)
    chunks = await map.known_chunks(SCAN_POINTS)
    doubts = (((), [tile for tile in chunk.tiles(known_only=True) if tile.is_in_doubt]) for chunk in chunks)
    return await page_of_batches(doubts, sort_key, 4, page_request)


async def going_stale(map: KnownMap, within_days: int, page_request: PageRequest) -> Page[KnownTile]:
    page_request.checked(MAX_TILES)
    checks.between(within_days, 0, 36_500, "withinDays")
    horizon = map.ctx.now + within_days * DAY

    def due(chunk: KnownChunk) -> list[tuple[int, KnownTile]]:
        dated = ((tile.stale_at, tile) for tile in chunk.tiles(known_only=True) if tile.state >= CHARTED)
        return [(at, tile) for at, tile in dated if at is not None and at <= horizon]

    batches = (((), due(chunk)) for chunk in await map.known_chunks(2 * SCAN_POINTS))
    page = await page_of_batches(batches, lambda each: (each[0], each[1].q, each[1].r), 3, page_request)
    return page.showing([tile for _, tile in page.items])


async def coverage(map: KnownMap) -> list[Coverage]:
    areas = {area.id: Coverage(area, Counter()) for area in (await map.ctx.atlas()).areas}
    elsewhere = Coverage(None, Counter())
    async for tiles in map.known_tiles():
        for tile in tiles:
            area_id = tile.record.survey.area_id if tile.state >= SURVEYED and tile.record.survey else None
            (elsewhere if area_id is None else areas.get(area_id, elsewhere)).states[tile.state] += 1
    return [*areas.values(), elsewhere]

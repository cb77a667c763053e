"""Searching a map. A filter matches only on what the requester could read field by field."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from fogline import pacing
from fogline.rules import checks
from fogline.rules.hexes import CHUNK_SIZE, ChunkKey, Hex, distance, gap_to
from fogline.rules.map.records import CHARTED, EXPLORED, SURVEYED, TRAVERSED, UNKNOWN, KnowledgeState
from fogline.rules.refusals import invalid
from fogline.rules.ruleset import Rules
from fogline.rules.world.declarations import squeezed
from fogline.rules.world.land import TerrainFamily, YieldBand
from fogline.rules.world.tile_fields import TileField
from fogline.storage.db.repository import Page, PageRequest
from fogline.views.costs import SCAN_POINTS
from fogline.views.map.maps import KnownMap
from fogline.views.map.tiles import KnownChunk, KnownTile
from fogline.views.paging import SortKey, page_of_batches

MAX_TILES = 500

Test = Callable[[KnownTile], object]
Tests = Mapping[str, Any]  # for one of the game's own fields, such as {"atLeast": 5}


@dataclass(frozen=True, kw_only=True)
class Search:
    states: Collection[KnowledgeState] | None = None
    terrains: Collection[TerrainFamily] | None = None
    terrain_kind: str | None = None
    custom: Mapping[str, Tests | None] | None = None  # by the fields' GraphQL names
    hazard: str | None = None
    site_kind: str | None = None
    resource: str | None = None
    min_yield: YieldBand | None = None
    creature: str | None = None
    disputed: bool | None = None
    min_freshness: int | None = None
    near: Hex | None = None
    within: int | None = None

    def tests(self, rules: Rules) -> Iterator[tuple[KnowledgeState, Test]]:
        """Yields each filter's test, with the knowledge state that a tile needs for that field to be
        readable.
        """
        states, terrains, near, within = self.states, self.terrains, self.near, self.within
        if states is not None:
            yield UNKNOWN, lambda tile: tile.state in states
        if near is not None and within is not None:
            yield UNKNOWN, lambda tile: distance(near, tile.hex) <= within
        if terrains is not None:
            yield TRAVERSED, lambda tile: tile.record.ground and tile.record.ground.terrain in terrains
        if self.terrain_kind is not None:
            yield TRAVERSED, partial(_has_terrain_kind, squeezed(self.terrain_kind))
        for field in rules.fields.custom if self.custom else ():
            if self.custom and (tests := self.custom.get(field.graphql_name)) is not None:
                yield field.known_from, _custom_test(field, tests)
        if self.hazard is not None:
            yield (
                SURVEYED,
                lambda tile: tile.record.survey and self.hazard in (tile.record.survey.hazard_tags or ()),
            )
        if self.site_kind is not None:
            yield SURVEYED, lambda tile: (site := tile.site) and site.seen.kind == self.site_kind
        if self.resource is not None or self.min_yield is not None:
            yield EXPLORED, self._has_resource
        if self.creature is not None:
            yield EXPLORED, self._has_creature
        if self.disputed is not None:
            yield EXPLORED, lambda tile: tile.record.disputed is self.disputed
        if (least := self.min_freshness) is not None:
            stale_below = rules.drift.stale_below
            # An uncharted hex does not show its freshness. All that can be read is that it is not stale.
            yield EXPLORED, lambda tile: (tile.freshness if tile.state >= CHARTED else stale_below) >= least

    def _has_resource(self, tile: KnownTile) -> bool:
        return any(
            self.resource in (None, node.kind) and node.yield_band >= (self.min_yield or YieldBand.POOR)
            for node in (tile.record.content and tile.record.content.resources) or ()
        )

    def _has_creature(self, tile: KnownTile) -> bool:
        creatures = (tile.record.content and tile.record.content.creatures) or ()
        return any(creature.kind == self.creature for creature in creatures)


def _has_terrain_kind(wanted: str, tile: KnownTile) -> bool:
    kind = tile.record.ground and tile.record.ground.terrain_kind
    return kind is not None and squeezed(kind) == wanted


def _custom_test(field: TileField, tests: Tests) -> Test:
    equals, any_of, least, most, part = map(tests.get, ("equals", "anyOf", "atLeast", "atMost", "contains"))
    any_of, part = any_of and set(any_of), part and part.casefold()

    def passes(value: Any) -> bool:
        return (
            (equals is None or value == equals)
            and (any_of is None or value in any_of)
            and (least is None or value >= least)
            and (most is None or value <= most)
            and (part is None or part in value.casefold())
        )

    def test(tile: KnownTile) -> bool:
        value = field.get(getattr(tile.record, field.layer))
        return value is not None and any(map(passes, value if field.is_list else [value]))

    return test


async def search(map: KnownMap, wanted: Search, page_request: PageRequest) -> Page[KnownTile]:
    page_request.checked(MAX_TILES)
    if wanted.min_freshness is not None:
        checks.between(wanted.min_freshness, 0, 100, "filter", "minFreshness")
    if wanted.within is not None and wanted.near is None:
        raise invalid("`within` counts from `near`, so give both.", "filter", "within")
    near, size, with_unknown = wanted.near, map.ctx.world.size, UNKNOWN in (wanted.states or ())
    keys = size.chunks() if with_unknown else None
    if near is not None and wanted.within is not None:
        keys = size.chunks_near(near, wanted.within)
    tests = list(wanted.tests(map.ctx.rules))

    def matches(chunk: KnownChunk) -> Iterator[KnownTile]:
        """A generator, so that the chunk just past the end of the page is not filtered."""
        tiles = chunk.tiles(known_only=not with_unknown)
        pacing.current().charge(SCAN_POINTS if tiles else 0)
        for needs, test in tests:
            tiles = [tile for tile in tiles if tile.state >= needs and test(tile)]
        yield from tiles

    def sort_key(tile: KnownTile) -> SortKey:
        return distance(near, tile.hex) if near else 0, tile.q, tile.r

    def least_sort_key(key: ChunkKey) -> SortKey:
        return gap_to(key, near) if near else 0, key.x * CHUNK_SIZE

    batches = ((least_sort_key(chunk.key), matches(chunk)) for chunk in await map.scan(keys, least_sort_key))
    return await page_of_batches(batches, sort_key, 3, page_request)

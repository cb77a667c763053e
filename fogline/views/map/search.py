"""Searching a map. A filter matches only on what the requester could read field by field."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import repeat
from typing import Any, cast

from fogline import pacing
from fogline.rules import checks
from fogline.rules.hexes import CHUNK_SIZE, ChunkKey, Hex, cells_within, distance, gap_to, hex_in
from fogline.rules.map.columns import Mask, both, cells_in, either, mask_of
from fogline.rules.map.records import (
    CHARTED,
    EXPLORED,
    STALE,
    SURVEYED,
    TRAVERSED,
    UNKNOWN,
    Content,
    KnowledgeState,
    SeenSite,
)
from fogline.rules.refusals import invalid
from fogline.rules.ruleset import Rules
from fogline.rules.world.declarations import squeezed
from fogline.rules.world.land import TerrainFamily, YieldBand
from fogline.rules.world.tile_fields import TileField
from fogline.storage.db.repository import Page, PageRequest
from fogline.storage.ids import area_number
from fogline.views.costs import SCAN_POINTS
from fogline.views.map.maps import KnownMap
from fogline.views.map.tiles import KnownChunk, KnownTile
from fogline.views.paging import SortKey, page_of_batches

MAX_TILES = 500
MAX_KINDS = 100

Test = Callable[[KnownChunk], Mask]
Tests = Mapping[str, Any]  # for one of the game's own fields, such as {"atLeast": 5}
Cell = tuple[KnownChunk, int]


@dataclass(frozen=True, kw_only=True)
class Search:
    states: Collection[KnowledgeState] | None = None
    terrains: Collection[TerrainFamily] | None = None
    terrain_kind: str | None = None
    custom: Mapping[str, Tests | None] | None = None  # by the fields' GraphQL names
    area_id: str | None = None
    hazard: str | None = None
    site_kind: str | None = None
    site_name: str | None = None
    resource: str | None = None
    resources: Collection[str] | None = None
    min_yield: YieldBand | None = None
    creature: str | None = None
    disputed: bool | None = None
    min_freshness: int | None = None
    near: Hex | None = None
    within: int | None = None

    def tests(self, rules: Rules, published: Collection[int]) -> Iterator[tuple[KnowledgeState, Test]]:
        """Yields each filter's test, with the state that a tile needs for that field to be readable."""
        states, terrains, near, within = self.states, self.terrains, self.near, self.within
        if states is not None:
            yield UNKNOWN, lambda chunk: chunk.ageing.in_states(*states)
        if near is not None and within is not None:
            yield UNKNOWN, partial(_within, near, within)
        if terrains is not None:
            yield TRAVERSED, _on("ground", lambda it: it.terrain in terrains)
        if self.terrain_kind is not None:
            kind = squeezed(self.terrain_kind)
            yield TRAVERSED, _on("ground", lambda it: it.terrain_kind and squeezed(it.terrain_kind) == kind)
        for field in rules.fields.custom if self.custom else ():
            if self.custom and (tests := self.custom.get(field.graphql_name)) is not None:
                yield field.known_from, _on(field.layer, _custom_test(field, tests))
        if self.area_id is not None:
            # A tile does not show an area that has left the atlas.
            area = area_number(self.area_id)
            is_shown = area in published
            yield SURVEYED, _on("survey", lambda it: is_shown and it.area_id == area)
        if self.hazard is not None:
            hazard = self.hazard.casefold()
            yield SURVEYED, _on("survey", lambda it: hazard in map(str.casefold, it.hazard_tags or ()))
        if self.site_kind is not None:
            site_kind = self.site_kind.casefold()
            yield SURVEYED, partial(_has_site, lambda it: it.kind.casefold() == site_kind)
        if self.site_name is not None:
            part = self.site_name.casefold()
            yield SURVEYED, partial(_has_site, lambda it: it.name and part in it.name.casefold())
        if self.resource is not None:
            yield EXPLORED, self._has_resource([self.resource])
        if self.resources is not None or (self.resource is None and self.min_yield is not None):
            yield EXPLORED, self._has_resource(self.resources)
        if self.creature is not None:
            creature = self.creature.casefold()
            yield (
                EXPLORED,
                _on(
                    "content", lambda it: any(each.kind.casefold() == creature for each in it.creatures or ())
                ),
            )
        if self.disputed is not None:
            yield EXPLORED, lambda chunk: chunk.memory.columns.disputed.where(lambda it: it is self.disputed)
        if self.min_freshness is not None:
            yield EXPLORED, partial(_as_fresh_as, self.min_freshness)

    def _has_resource(self, kinds: Collection[str] | None) -> Test:
        folded, least = {kind.casefold() for kind in kinds or ()}, self.min_yield or YieldBand.POOR

        def test(content: Content) -> bool:
            return any(
                node.yield_band >= least and (kinds is None or node.kind.casefold() in folded)
                for node in content.resources or ()
            )

        return _on("content", test)


def _has_site(test: Callable[[SeenSite], object], chunk: KnownChunk) -> Mask:
    sites = chunk.memory.sites(chunk.reading.depth).items()
    return mask_of(cell for cell, site in sites if test(site))


def _on(layer: str, test: Callable[[Any], object]) -> Test:
    """Tests each distinct value of a layer once."""
    return lambda chunk: cast(Mask, getattr(chunk.memory.columns, layer).where(lambda it: it and test(it)))


def _within(center: Hex, reach: int, chunk: KnownChunk) -> Mask:
    return mask_of(cells_within(center, reach, chunk.key))


def _as_fresh_as(least: int, chunk: KnownChunk) -> Mask:
    """An uncharted hex does not show its freshness. All that can be read is that it is not stale."""
    ageing = chunk.ageing
    shown = both(ageing.in_states(CHARTED, STALE), ageing.freshness.where(lambda it: it[1] >= least))
    return (
        either(shown, ageing.in_states(EXPLORED))
        if chunk.reading.ctx.rules.drift.stale_below >= least
        else shown
    )


def _custom_test(field: TileField, tests: Tests) -> Callable[[Any], bool]:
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

    def test(layer: Any) -> bool:
        value = field.get(layer)
        return value is not None and any(map(passes, value if field.is_list else [value]))

    return test


async def search(map: KnownMap, wanted: Search, page_request: PageRequest) -> Page[KnownTile]:
    page_request.checked(MAX_TILES)
    checks.at_most(wanted.resources or (), MAX_KINDS, "filter", "resources")
    if wanted.min_freshness is not None:
        checks.between(wanted.min_freshness, 0, 100, "filter", "minFreshness")
    if wanted.within is not None and wanted.near is None:
        raise invalid("`within` counts from `near`, so give both.", "filter", "within")
    near, size, with_unknown = wanted.near, map.ctx.world.size, UNKNOWN in (wanted.states or ())
    keys = size.chunks() if with_unknown else None
    if near is not None and wanted.within is not None:
        keys = size.chunks_near(near, wanted.within)
    published = [area.id for area in (await map.ctx.atlas()).areas] if wanted.area_id else []
    tests = list(wanted.tests(map.ctx.rules, published))

    def matches(chunk: KnownChunk) -> Iterator[Cell]:
        """A generator, so that the chunk just past the end of the page is not filtered."""
        cells = chunk.cells(known_only=not with_unknown)
        pacing.current().charge(SCAN_POINTS if 1 in cells else 0)
        for needs, test in tests:
            cells = both(both(cells, chunk.memory.at_least(needs)), test(chunk))
        yield from zip(repeat(chunk), cells_in(cells))

    def sort_key(found: Cell) -> SortKey:
        hex = hex_in(found[0].key, found[1])
        return distance(near, hex) if near else 0, *hex

    def least_sort_key(key: ChunkKey) -> SortKey:
        return gap_to(key, near) if near else 0, key.x * CHUNK_SIZE

    batches = ((least_sort_key(chunk.key), matches(chunk)) for chunk in await map.scan(keys, least_sort_key))
    page = await page_of_batches(batches, sort_key, 3, page_request)
    return page.showing([chunk.tile(cell) for chunk, cell in page.items])

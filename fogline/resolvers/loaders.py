"""DataLoaders. They are new for each operation and after each mutation, so no cache is ever shared."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from functools import cached_property
from typing import Any, TypeVar, cast

from strawberry.dataloader import DataLoader

from fogline.auth.tokens import Requester
from fogline.rules.characters.characters import Character, Party
from fogline.rules.characters.languages import Literacy
from fogline.rules.charts.charts import Altered, Chart
from fogline.rules.charts.names import ChartName
from fogline.rules.charts.plans import Plan
from fogline.rules.expeditions.navigation import Fix
from fogline.rules.guilds.guilds import ArchiveEntry, Verdict
from fogline.rules.guilds.orders import WorkOrder
from fogline.rules.hexes import ChunkKey
from fogline.rules.map.drift import Quality
from fogline.rules.places.opening import OpenedSite
from fogline.rules.places.places import Place, PlaceImage, Token
from fogline.rules.trade.trade import Contract, Sale
from fogline.rules.world.atlas import Atlas, AtlasArea
from fogline.storage.characters.characters import characters, fixes, parties
from fogline.storage.charts.charts import bare_charts
from fogline.storage.charts.names import CommonName, common_names
from fogline.storage.db.repository import MAX_PAGE, Page, Repository, Stored
from fogline.storage.guilds.guilds import archive_entries, verdicts
from fogline.storage.guilds.orders import work_orders
from fogline.storage.trade.trade import contracts, sales
from fogline.views.charts.charts import KnownChart, known_charts, qualities
from fogline.views.charts.lineage import LineageStep, lineages, steps
from fogline.views.charts.stacks import Stack, stacks_of
from fogline.views.charts.writing import (
    DrawingOnChart,
    Note,
    drawings_on_charts,
    literacy_of,
    notes_on_charts,
    plans_on_charts,
    writing_on,
)
from fogline.views.context import ReadContext
from fogline.views.expeditions.expeditions import companions
from fogline.views.guilds.guilds import KnownGuild, entries_of_charts, known_guilds
from fogline.views.map.maps import Fetched, KnownMap
from fogline.views.map.sites import SiteExtent, site_extents
from fogline.views.map.tiles import KnownChunk
from fogline.views.places import places
from fogline.views.places.places import KnownGrid, KnownPlace
from fogline.views.trade import trade

K = TypeVar("K")
V = TypeVar("V")
S = TypeVar("S", bound=Stored)

MAX_BATCH = 4096


def batched(load: Callable[[list[K]], Awaitable[Mapping[K, V]]], most: int = MAX_BATCH) -> DataLoader[K, V]:
    """A DataLoader from a function that returns a mapping with every key asked for."""

    async def in_order(keys: list[K]) -> list[V]:
        found = await load(keys)
        return [found[key] for key in keys]

    return DataLoader(in_order, max_batch_size=most)


def or_none(
    load: Callable[[list[K]], Awaitable[Mapping[K, V]]], most: int = MAX_BATCH
) -> DataLoader[K, V | None]:
    """Like `batched`, but a key that the mapping lacks loads as None."""

    async def with_gaps(keys: list[K]) -> dict[K, V | None]:
        return {**dict.fromkeys(keys), **await load(keys)}

    return batched(with_gaps, most)


def by_map(
    load: Callable[[KnownMap, list[K]], Awaitable[Mapping[K, V]]],
) -> DataLoader[tuple[KnownMap, K], V]:
    """A DataLoader of (map, key) pairs, which calls `load` once for each map."""

    async def each_map(keys: list[tuple[KnownMap, K]]) -> dict[tuple[KnownMap, K], V]:
        wanted: dict[KnownMap, list[K]] = {}
        for map, key in keys:
            wanted.setdefault(map, []).append(key)
        return {(map, key): value for map in wanted for key, value in (await load(map, wanted[map])).items()}

    return batched(each_map)


def once(load: Callable[[], Awaitable[V]]) -> Callable[[], Awaitable[V]]:
    """Wraps `load` so that it runs at most once, however many resolvers await it."""

    async def only(keys: list[None]) -> list[V]:
        return [await load()]

    loader = DataLoader(only)
    return lambda: loader.load(None)


class Loaders:
    """One operation's loaders. Each is made on first use, since most operations need only one or two."""

    def __init__(self, ctx: ReadContext, requester: Requester) -> None:
        self._ctx, self._requester, self._has_read_a_chunk = ctx, requester, False

    def forget(self) -> None:
        """Frees what was loaded. If left to the garbage collector, each request would run
        in uncached memory.
        """
        for name in [name for name in vars(self) if not name.startswith("_")]:
            delattr(self, name)

    def own(self, kind: Callable[[ReadContext], V]) -> V:
        """This operation's instance of `kind`, a class of loaders that is private to another module."""
        if (name := f"own {kind.__qualname__}") not in vars(self):
            vars(self)[name] = kind(self._ctx)
        return cast(V, vars(self)[name])

    def _rows(self, repository: Repository[S]) -> DataLoader[Any, S | None]:
        return or_none(lambda ids: repository.by_id(self._ctx.sql, [id for id in ids if id]))

    @cached_property
    def fetched(self) -> defaultdict[str, Fetched]:
        """Each map's cache for this operation, by the id of the map's holder."""
        return defaultdict(Fetched)

    @cached_property
    def character(self) -> DataLoader[str | None, Character | None]:
        return self._rows(characters)

    @cached_property
    def party(self) -> DataLoader[str | None, Party | None]:
        return self._rows(parties)

    @cached_property
    def fix(self) -> DataLoader[str, Fix | None]:
        return self._rows(fixes)

    @cached_property
    def companions(self) -> DataLoader[str, list[str]]:
        return batched(lambda ids: companions(self._ctx, ids))

    async def chunk(self, map: KnownMap, key: ChunkKey) -> KnownChunk:
        """The first is read at once: it is often the only one, and a loader takes as long as its read."""
        if self._has_read_a_chunk:
            return await self.chunks.load((map, key))
        self._has_read_a_chunk = True
        return (await map.load([key]))[key]

    @cached_property
    def chunks(self) -> DataLoader[tuple[KnownMap, ChunkKey], KnownChunk]:
        return by_map(lambda map, keys: map.load(keys))

    @cached_property
    def site_extent(self) -> DataLoader[tuple[KnownMap, int], SiteExtent]:
        return by_map(site_extents)

    @cached_property
    def atlas(self) -> Callable[[], Awaitable[Atlas]]:
        return once(self._ctx.atlas)

    @cached_property
    def area(self) -> DataLoader[int, AtlasArea | None]:
        async def load(ids: list[int]) -> dict[int, AtlasArea]:
            return {area.id: area for area in (await self.atlas()).areas}

        return or_none(load)

    @cached_property
    def chart(self) -> DataLoader[str, KnownChart | None]:
        return or_none(lambda ids: known_charts(self._ctx, self._requester, ids), MAX_PAGE)

    @cached_property
    def any_chart(self) -> DataLoader[str, Chart | None]:
        """Loads charts without their writing, and checks no access. Use it only once access
        has been checked.
        """
        return self._rows(bare_charts)

    async def charts_on(self, page: Page[str]) -> Page[KnownChart]:
        return page.showing(await self.chart.load_many(page.items))

    @cached_property
    def stacks(self) -> DataLoader[str, list[Stack]]:
        async def load(ids: list[str]) -> dict[str, list[Stack]]:
            reader, depth = await self.literacy(), self._requester.depth
            return {id: await stacks_of(self._ctx, reader, depth, id) for id in ids}

        return batched(load)

    @cached_property
    def notes(self) -> DataLoader[str, list[Note]]:
        async def load(ids: list[str]) -> dict[str, list[Note]]:
            return await notes_on_charts(self._ctx, self._requester, await self.literacy(), ids)

        return batched(load)

    @cached_property
    def drawings(self) -> DataLoader[str, list[DrawingOnChart]]:
        async def load(ids: list[str]) -> dict[str, list[DrawingOnChart]]:
            return await drawings_on_charts(self._ctx, self._requester, await self.literacy(), ids)

        return batched(load)

    @cached_property
    def plan(self) -> DataLoader[str, Plan | None]:
        return or_none(lambda ids: plans_on_charts(self._ctx, self._requester, ids))

    @cached_property
    def chart_names(self) -> DataLoader[str, tuple[ChartName, ...]]:
        return batched(lambda ids: writing_on(self._ctx, self._requester, "names", ids))

    @cached_property
    def alterations(self) -> DataLoader[str, tuple[Altered, ...]]:
        return batched(lambda ids: writing_on(self._ctx, self._requester, "alterations", ids))

    @cached_property
    def lineage(self) -> DataLoader[str, list[LineageStep]]:
        return batched(lambda ids: lineages(self._ctx.sql, ids))

    @cached_property
    def lineage_step(self) -> DataLoader[str, LineageStep | None]:
        return or_none(lambda ids: steps(self._ctx.sql, ids))

    @cached_property
    def chart_quality(self) -> DataLoader[str, Quality]:
        return batched(lambda ids: qualities(self._ctx, ids))

    @cached_property
    def literacy(self) -> Callable[[], Awaitable[Literacy]]:
        return once(lambda: literacy_of(self._ctx.sql, self._requester))

    @cached_property
    def common_name(self) -> DataLoader[str, CommonName | None]:
        return self._rows(common_names)

    @cached_property
    def guild(self) -> DataLoader[str, KnownGuild | None]:
        return or_none(lambda ids: known_guilds(self._ctx, self._requester, ids))

    @cached_property
    def entry(self) -> DataLoader[str | None, ArchiveEntry | None]:
        """Checks no access."""
        return self._rows(archive_entries)

    @cached_property
    def entry_of_chart(self) -> DataLoader[str, ArchiveEntry | None]:
        """Checks no access."""
        return or_none(lambda ids: entries_of_charts(self._ctx, ids))

    @cached_property
    def work_order(self) -> DataLoader[str, WorkOrder | None]:
        """Checks no access."""
        return self._rows(work_orders)

    @cached_property
    def verdict(self) -> DataLoader[str, Verdict | None]:
        return self._rows(verdicts)

    @cached_property
    def sale(self) -> DataLoader[str, Sale | None]:
        return self._rows(sales)

    @cached_property
    def contract(self) -> DataLoader[str, Contract | None]:
        return self._rows(contracts)

    @cached_property
    def has_taken(self) -> DataLoader[str, bool]:
        return batched(lambda ids: trade.taken_by(self._ctx, self._requester.character_id, ids))

    @cached_property
    def barred_areas(self) -> Callable[[], Awaitable[set[int]]]:
        return once(lambda: trade.barred(self._ctx))

    @cached_property
    def place(self) -> DataLoader[str, KnownPlace | None]:
        return or_none(lambda ids: places.known_places(self._ctx, self._requester, ids))

    @cached_property
    def place_in_site(self) -> DataLoader[tuple[int, str], Place | None]:
        """Checks no access."""
        return or_none(lambda sites: places.places_in_sites(self._ctx, sites))

    @cached_property
    def encounters(self) -> DataLoader[str, list[KnownPlace]]:
        return batched(lambda ids: places.encounters_in(self._ctx, self._requester, ids))

    @cached_property
    def tokens(self) -> DataLoader[str, list[Token]]:
        return batched(lambda ids: places.tokens_on(self._ctx, self._requester, ids))

    @cached_property
    def place_images(self) -> DataLoader[str, list[PlaceImage]]:
        return batched(lambda ids: places.images_of(self._ctx, ids))

    @cached_property
    def grid(self) -> DataLoader[tuple[KnownMap, KnownPlace], KnownGrid]:
        return by_map(places.grids_on)

    @cached_property
    def opening(self) -> DataLoader[tuple[KnownMap, int], OpenedSite | None]:
        return by_map(places.openings_of)

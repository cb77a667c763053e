"""DataLoaders. They are new for each operation and after each mutation, so no cache is ever shared."""

from collections.abc import Awaitable, Callable, Mapping
from functools import cached_property
from typing import Any, TypeVar

from strawberry.dataloader import DataLoader

from fogline.rules.atlas import Atlas, AtlasArea
from fogline.rules.characters import Character, Party
from fogline.rules.hexes import ChunkKey, Hex
from fogline.storage.characters import characters, parties
from fogline.storage.repository import Repository, Stored
from fogline.views import lists, truth
from fogline.views.maps import KnownMap
from fogline.views.scene import Scene
from fogline.views.sites import SiteExtent, site_extents
from fogline.views.tiles import KnownChunk

K = TypeVar("K")
V = TypeVar("V")
S = TypeVar("S", bound=Stored)

MAX_BATCH = 4096


def batched(load: Callable[[list[K]], Awaitable[Mapping[K, V]]]) -> DataLoader[K, V]:
    async def in_order(keys: list[K]) -> list[V]:
        found = await load(keys)
        return [found[key] for key in keys]

    return DataLoader(in_order, max_batch_size=MAX_BATCH)


def by_map(
    load: Callable[[KnownMap, list[K]], Awaitable[Mapping[K, V]]],
) -> DataLoader[tuple[KnownMap, K], V]:
    async def each_map(keys: list[tuple[KnownMap, K]]) -> dict[tuple[KnownMap, K], V]:
        wanted: dict[KnownMap, list[K]] = {}
        for map, key in keys:
            wanted.setdefault(map, []).append(key)
        return {(map, key): value for map in wanted for key, value in (await load(map, wanted[map])).items()}

    return batched(each_map)


def once(load: Callable[[], Awaitable[V]]) -> Callable[[], Awaitable[V]]:
    async def only(keys: list[None]) -> list[V]:
        return [await load()]

    loader = DataLoader(only)
    return lambda: loader.load(None)


class Loaders:
    """Each is made on first use, since most operations need one or two."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    def _rows(self, repository: Repository[S]) -> DataLoader[Any, S | None]:
        async def load(ids: list[Any]) -> dict[Any, S | None]:
            return dict.fromkeys(ids) | await repository.by_id(self._scene.sql, [id for id in ids if id])

        return batched(load)

    @cached_property
    def character(self) -> DataLoader[str | None, Character | None]:
        return self._rows(characters)

    @cached_property
    def party(self) -> DataLoader[str | None, Party | None]:
        return self._rows(parties)

    @cached_property
    def companions(self) -> DataLoader[str, list[str]]:
        return batched(lambda ids: lists.companions(self._scene, ids))

    @cached_property
    def chunk(self) -> DataLoader[tuple[KnownMap, ChunkKey], KnownChunk]:
        return by_map(lambda map, keys: map.load(keys))

    @cached_property
    def site_extent(self) -> DataLoader[tuple[KnownMap, int], SiteExtent]:
        return by_map(site_extents)

    @cached_property
    def atlas(self) -> Callable[[], Awaitable[Atlas]]:
        return once(self._scene.atlas)

    @cached_property
    def area(self) -> DataLoader[int, AtlasArea | None]:
        async def load(ids: list[int]) -> dict[int, AtlasArea | None]:
            return dict.fromkeys(ids) | {area.id: area for area in (await self.atlas()).areas}

        return batched(load)

    @cached_property
    def hexes_by_area(self) -> Callable[[], Awaitable[dict[int | None, list[Hex]]]]:
        return once(lambda: truth.area_hexes(self._scene))

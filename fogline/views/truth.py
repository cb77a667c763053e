"""The game master's view: the world as it is, read as a map on which every hex is EXPLORED."""

from collections import Counter
from collections.abc import Collection
from functools import cache

from msgspec.structs import replace

from fogline import pacing
from fogline.rules.hexes import ChunkKey, Hex, cell_of, chunk_of, hex_in
from fogline.rules.map.memory import ChunkMemory, ChunkSummary
from fogline.rules.map.records import EXPLORED, Record
from fogline.rules.map.sight import Sight
from fogline.rules.world.events import FOREVER
from fogline.rules.world.heights import Heightmap
from fogline.rules.world.land import TrueHex
from fogline.storage.truth import land as truth
from fogline.storage.truth.heights import load_heights
from fogline.storage.truth.overlays import load_overlays
from fogline.storage.truth.strayings import true_hexes
from fogline.views.context import Scene
from fogline.views.map.maps import KnownMap
from fogline.views.world.drafts import OverlayDraft, TrueArea


class TrueMap(KnownMap):
    async def memories(self, keys: Collection[ChunkKey] | None) -> dict[ChunkKey, ChunkMemory]:
        scene = self.scene
        salt = (await truth.load_secrets(scene.sql)).salt
        sight = Sight(scene.world.created_at, FOREVER, {}, salt, scene.rules)

        @cache
        def ageless(land: TrueHex) -> Record:
            record = sight.see(land, EXPLORED, 100)
            return replace(record, wear=record.wear and replace(record.wear, rate=0))

        return {
            key: ChunkMemory.of([land and ageless(land) for land in cells])
            async for key, cells in truth.each_chunk(scene.sql, keys)
        }

    async def chunk_keys(self) -> list[ChunkKey]:
        return self.scene.world.size.chunks()

    async def summaries(self) -> dict[ChunkKey, ChunkSummary]:
        summaries = {}
        for key, memory in (await self.memories(None)).items():
            await pacing.step()
            summaries[key] = ChunkSummary.of(memory)
        return summaries


async def true_areas(scene: Scene) -> list[TrueArea]:
    counts = Counter[int | None]()
    async for _, cells in truth.each_chunk(scene.sql, None):
        counts.update(land.area_id for land in cells if land)
    areas = sorted((await truth.load_areas(scene.sql)).values(), key=lambda area: area.name)
    return [TrueArea(area, counts[area.id]) for area in areas]


async def area_hexes(scene: Scene) -> dict[int | None, list[Hex]]:
    by_area: dict[int | None, list[Hex]] = {}
    async for key, cells in truth.each_chunk(scene.sql, None):
        for cell, land in enumerate(cells):
            if land and land.area_id is not None:
                by_area.setdefault(land.area_id, []).append(hex_in(key, cell))
    return by_area


async def true_hex(scene: Scene, hex: Hex) -> TrueHex | None:
    if not scene.world.size.holds(hex):
        return None
    return (await truth.load_chunks(scene.sql, [chunk_of(hex)]))[chunk_of(hex)][cell_of(hex)]


async def seed(scene: Scene) -> str | None:
    return (await truth.load_secrets(scene.sql)).seed


async def overlay_drafts(scene: Scene) -> list[OverlayDraft]:
    published = {overlay.id: overlay for overlay in (await scene.atlas()).overlays}
    return [OverlayDraft(each, published.get(id)) for id, each in (await load_overlays(scene.sql)).items()]


async def where_lost(scene: Scene, character_ids: Collection[str]) -> dict[str, Hex]:
    return await true_hexes(scene.sql, character_ids)


async def true_relief(scene: Scene) -> tuple[dict[ChunkKey, list[TrueHex | None]], Heightmap | None]:
    return {key: cells async for key, cells in truth.every_chunk(scene.sql)}, await load_heights(scene.sql)

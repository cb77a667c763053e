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
from fogline.rules.world.land import CreaturePresence, TrueHex
from fogline.rules.world.roaming import Wild
from fogline.storage.truth import land as truth
from fogline.storage.truth.heights import load_heights
from fogline.storage.truth.overlays import load_overlays
from fogline.storage.truth.strayings import true_hexes
from fogline.views.context import ReadContext
from fogline.views.map.maps import KnownMap
from fogline.views.world.drafts import OverlayDraft, TrueArea


class TrueMap(KnownMap):
    async def memories(self, keys: Collection[ChunkKey] | None) -> dict[ChunkKey, ChunkMemory]:
        ctx = self.ctx
        salt = (await truth.load_secrets(ctx.sql)).salt
        sight = Sight(ctx.world.created_at, FOREVER, {}, salt, ctx.rules)

        @cache
        def ageless(land: TrueHex) -> Record:
            record = sight.see(land, EXPLORED, 100)
            return replace(record, quality=record.quality and replace(record.quality, rate=0))

        return {
            key: ChunkMemory.of([land and ageless(land) for land in cells])
            async for key, cells in truth.each_chunk(ctx.sql, keys)
        }

    async def chunk_keys(self) -> list[ChunkKey]:
        return self.ctx.world.size.chunks()

    async def summaries(self) -> dict[ChunkKey, ChunkSummary]:
        summaries = {}
        for key, memory in (await self.memories(None)).items():
            await pacing.step()
            summaries[key] = ChunkSummary.of(memory)
        return summaries


async def true_areas(ctx: ReadContext) -> list[TrueArea]:
    counts = Counter[int | None]()
    async for _, cells in truth.each_chunk(ctx.sql, None):
        counts.update(land.area_id for land in cells if land)
    areas = sorted((await truth.load_areas(ctx.sql)).values(), key=lambda area: area.name)
    return [TrueArea(area, counts[area.id]) for area in areas]


async def area_hexes(ctx: ReadContext) -> dict[int | None, list[Hex]]:
    by_area: dict[int | None, list[Hex]] = {}
    async for key, cells in truth.each_chunk(ctx.sql, None):
        for cell, land in enumerate(cells):
            if land and land.area_id is not None:
                by_area.setdefault(land.area_id, []).append(hex_in(key, cell))
    return by_area


async def true_hex(ctx: ReadContext, hex: Hex) -> TrueHex | None:
    if not ctx.world.size.holds(hex):
        return None
    return (await truth.load_chunks(ctx.sql, [chunk_of(hex)]))[chunk_of(hex)][cell_of(hex)]


async def creatures_on(ctx: ReadContext, hex: Hex) -> tuple[CreaturePresence, ...]:
    if not ctx.world.size.holds(hex):
        return ()
    rules, salt = ctx.rules, (await truth.load_secrets(ctx.sql)).salt
    land = truth.Land(
        await truth.packed_chunks(ctx.sql, ctx.world.size.chunks_near(hex, rules.roaming.reach))
    )
    return Wild(land, rules.roaming, salt, rules.land.is_passable).at(hex, ctx.now).creatures


async def seed(ctx: ReadContext) -> str | None:
    return (await truth.load_secrets(ctx.sql)).seed


async def overlay_drafts(ctx: ReadContext) -> list[OverlayDraft]:
    published = {overlay.id: overlay for overlay in (await ctx.atlas()).overlays}
    return [OverlayDraft(each, published.get(id)) for id, each in (await load_overlays(ctx.sql)).items()]


async def where_lost(ctx: ReadContext, character_ids: Collection[str]) -> dict[str, Hex]:
    return await true_hexes(ctx.sql, character_ids)


async def true_relief(ctx: ReadContext) -> tuple[dict[ChunkKey, list[TrueHex | None]], Heightmap | None]:
    return {key: cells async for key, cells in truth.every_chunk(ctx.sql)}, await load_heights(ctx.sql)

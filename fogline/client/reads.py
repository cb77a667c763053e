"""The typed reads and streams. Where one takes `map_id`, None is the character's own map."""

from collections.abc import AsyncGenerator, Iterable
from contextlib import aclosing

from msgspec import convert

from fogline.client import models, operations
from fogline.client.calls import call, iterate
from fogline.client.models import Chunk, ChunkKey, Expedition, Hex, Tile
from fogline.client.session import Session, optional, query_for, required

CHUNKS_A_REQUEST = 16
EXPEDITIONS_REMEMBERED = 100


class Reads(Session):
    _reads_content: bool | None = None

    @call
    async def viewer(self) -> models.Viewer:
        return convert((await self.execute(operations.VIEWER))["viewer"], models.Viewer)

    @call
    async def world(self) -> models.World:
        return convert((await self.execute(operations.WORLD))["world"], models.World)

    @call
    async def tile(self, q: int, r: int, *, map_id: str | None = None) -> Tile | None:
        """None outside the world."""
        found = await self._on_map(operations.TILE, map_id, q=q, r=r, content=await self._content())
        return optional(found["tile"], Tile)

    @call
    async def chunk(
        self, x: int, y: int, *, map_id: str | None = None, known_only: bool = False
    ) -> Chunk | None:
        """None outside the world."""
        return next(iter(await self.chunks([(x, y)], map_id=map_id, known_only=known_only)), None)

    @call
    async def chunks(
        self, keys: Iterable[tuple[int, int]], *, map_id: str | None = None, known_only: bool = False
    ) -> list[Chunk]:
        """Any number, in the order asked, less those outside the world."""
        at, content, chunks = [ChunkKey(*key)._asdict() for key in keys], await self._content(), []
        for first in range(0, len(at), CHUNKS_A_REQUEST):
            some = at[first : first + CHUNKS_A_REQUEST]
            found = await self._on_map(
                operations.CHUNKS, map_id, at=some, knownOnly=known_only, content=content
            )
            chunks += [convert(each, Chunk) for each in found["chunks"] if each]
        return chunks

    @call
    async def chunk_versions(self, *, map_id: str | None = None) -> dict[ChunkKey, str]:
        """Of each chunk with a known hex."""
        found = await self._on_map(operations.VERSIONS, map_id)
        return {each.key: each.version for each in convert(found["knownChunks"], list[models.ChunkRef])}

    @iterate
    async def search(
        self, filter: models.TileFilter, *, map_id: str | None = None
    ) -> AsyncGenerator[Tile, None]:
        query, content = query_for(operations.SEARCH, map_id), await self._content()
        async for tile in self._each(Tile, query, mapId=map_id, filter=filter, content=content):
            yield tile

    @call
    async def route(self, start: Hex, goal: Hex, *, map_id: str | None = None) -> models.Route | None:
        """None where the map knows of no way."""
        found = await self._on_map(operations.ROUTE, map_id, **{"from": start, "to": goal})
        return optional(found["route"], models.Route)

    @call
    async def coverage(self, *, map_id: str | None = None) -> list[models.Coverage]:
        return convert((await self._on_map(operations.COVERAGE, map_id))["coverage"], list[models.Coverage])

    @iterate
    def sites(self, *, map_id: str | None = None) -> AsyncGenerator[models.Site, None]:
        return self._each(models.Site, query_for(operations.SITES, map_id), mapId=map_id)

    @iterate
    def markers(self, *, map_id: str | None = None) -> AsyncGenerator[models.Marker, None]:
        return self._each(models.Marker, query_for(operations.MARKERS, map_id), mapId=map_id)

    @call
    async def expedition(self, id: str) -> Expedition | None:
        return optional((await self.execute(operations.EXPEDITION, {"id": id}))["expedition"], Expedition)

    @iterate
    def expeditions(self) -> AsyncGenerator[Expedition, None]:
        """Newest first."""
        return self._each(Expedition, operations.EXPEDITIONS)

    @call
    async def chart(self, id: str) -> models.Chart | None:
        return optional((await self.execute(operations.CHART, {"id": id}))["chart"], models.Chart)

    @iterate
    def charts(self) -> AsyncGenerator[models.Chart, None]:
        return self._each(models.Chart, operations.CHARTS)

    @iterate
    def market(self) -> AsyncGenerator[models.Listing, None]:
        return self._each(models.Listing, operations.MARKET)

    @iterate
    def guild_members(self, guild_id: str) -> AsyncGenerator[models.GuildMember, None]:
        return self._each(models.GuildMember, operations.MEMBERS, id=guild_id)

    @iterate
    def contributions(self, guild_id: str) -> AsyncGenerator[models.Contribution, None]:
        return self._each(models.Contribution, operations.CONTRIBUTIONS, id=guild_id)

    @call
    async def chart_map_id(self, chart_id: str) -> str:
        return str(required(await self.execute(operations.CHART_MAP, {"id": chart_id}), "chart.map.id"))

    @call
    async def archive_map_id(self, guild_id: str) -> str:
        data = await self.execute(operations.ARCHIVE_MAP, {"id": guild_id})
        return str(required(data, "guild.archive.map.id"))

    @iterate
    async def map_changes(self, *, map_id: str | None = None) -> AsyncGenerator[models.MapChange, None]:
        """Opens with a resync, and has another after each reconnection. Ends with the right to read."""
        async with aclosing(self.subscribe(operations.MAP_CHANGED, {"mapId": map_id})) as pushes:
            async for push in pushes:
                if not push.resync:  # this stream sends its own
                    yield convert(push.data["mapChanged"], models.MapChange)

    @iterate
    async def expedition_changes(self) -> AsyncGenerator[Expedition, None]:
        """Opens with the latest expedition, if any. Makes up for what it missed while disconnected."""
        told: dict[str, str] | None = None
        async with aclosing(self.subscribe(operations.EXPEDITION_CHANGED)) as pushes:
            async for push in pushes:
                if push.resync:
                    news = await self._latest_expeditions()
                else:
                    news = [convert(push.data["expeditionChanged"], Expedition)]
                if told is None:
                    told = {each.id: each.status for each in news[:-1]}
                for each in news:
                    # An event may be older than what a resync has just read.
                    if each.id not in told or told[each.id] == "UNDERWAY" != each.status:
                        told[each.id] = each.status
                        yield each
                told = dict(list(told.items())[-EXPEDITIONS_REMEMBERED:])

    async def _latest_expeditions(self) -> list[Expedition]:
        page = required(await self.execute(operations.EXPEDITIONS), "viewer.character.expeditions.nodes")
        return convert(page, list[Expedition])[::-1]

    async def _content(self) -> bool:
        if self._reads_content is None:
            self._reads_content = "CONTENT_READ" in (await self.viewer()).scopes
        return self._reads_content

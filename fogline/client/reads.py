"""The typed reads and streams. Where one takes `map_id`, None is the character's own map."""

from collections.abc import AsyncGenerator, Iterable
from contextlib import aclosing
from datetime import datetime

from msgspec import convert

from fogline.client import models, operations
from fogline.client.calls import call, iterate
from fogline.client.dialects import Dialects
from fogline.client.models import Chunk, ChunkKey, Expedition, Hex, Tile
from fogline.client.session import optional, query_for, required

CHUNKS_PER_REQUEST = 16
TILES_PER_REQUEST = 500
EXPEDITIONS_REMEMBERED = 100


class Reads(Dialects):
    """The client's methods for reading maps, expeditions, charts, the market and guilds."""

    @call
    async def viewer(self) -> models.Viewer:
        """Returns the token's scopes, character and API key."""
        return convert((await self.execute(operations.VIEWER))["viewer"], models.Viewer)

    @call
    async def world(self) -> models.World:
        """Returns the world's name, size and clock, and the game's own terrains and tile fields."""
        return convert((await self._in_dialect(lambda it: it.world))["world"], models.World)

    @call
    async def tile(self, q: int, r: int, *, map_id: str | None = None) -> Tile | None:
        """Returns one hex as the map knows it, or None if it is outside the world.

        tile = client.tile(73, 7)
        print(tile.state, tile.terrain)
        """
        found = await self._tiles(lambda it: it.tile, map_id, q=q, r=r)
        return optional(found["tile"], Tile)

    @call
    async def tiles(self, hexes: Iterable[Hex], *, map_id: str | None = None) -> list[Tile | None]:
        """Returns any number of hexes, in the order asked, with None for each that is outside the world."""
        wanted, tiles = list(hexes), []
        for first in range(0, len(wanted), TILES_PER_REQUEST):
            found = await self._tiles(
                lambda it: it.tiles, map_id, hexes=wanted[first : first + TILES_PER_REQUEST]
            )
            tiles += [optional(each, Tile) for each in found["tiles"]]
        return tiles

    @call
    async def viewport(
        self,
        column: int,
        row: int,
        columns: int,
        rows: int,
        *,
        map_id: str | None = None,
        known_only: bool = False,
    ) -> models.Viewport:
        """Returns the tiles and markers of a rectangle of at most 100 by 100 hexes."""
        asked = {"column": column, "row": row, "columns": columns, "rows": rows, "knownOnly": known_only}
        return convert(
            (await self._tiles(lambda it: it.viewport, map_id, **asked))["viewport"], models.Viewport
        )

    @call
    async def kinds(self, *, map_id: str | None = None) -> models.MapKinds:
        """Returns the kinds of site, resource and creature that the map knows."""
        return convert((await self._tiles(lambda it: it.kinds, map_id))["kinds"], models.MapKinds)

    @call
    async def chunk(
        self, x: int, y: int, *, map_id: str | None = None, known_only: bool = False
    ) -> Chunk | None:
        """Returns one chunk, or None if it is outside the world. `known_only` omits UNKNOWN tiles."""
        return next(iter(await self.chunks([(x, y)], map_id=map_id, known_only=known_only)), None)

    @call
    async def chunks(
        self, keys: Iterable[tuple[int, int]], *, map_id: str | None = None, known_only: bool = False
    ) -> list[Chunk]:
        """Returns any number of chunks, in the order asked. Chunks outside the world are left out."""
        at, chunks = [ChunkKey(*key)._asdict() for key in keys], []
        for first in range(0, len(at), CHUNKS_PER_REQUEST):
            some = at[first : first + CHUNKS_PER_REQUEST]
            found = await self._tiles(lambda it: it.chunks, map_id, at=some, knownOnly=known_only)
            chunks += [convert(each, Chunk) for each in found["chunks"] if each]
        return chunks

    @call
    async def chunk_versions(self, *, map_id: str | None = None) -> dict[ChunkKey, str]:
        """Returns the version of each chunk in which the map knows a hex."""
        found = await self._on_map(operations.VERSIONS, map_id)
        return {each.key: each.version for each in convert(found["knownChunks"], list[models.ChunkRef])}

    @iterate
    async def search(
        self, filter: models.TileFilter, *, map_id: str | None = None
    ) -> AsyncGenerator[Tile, None]:
        """Yields the map's tiles that match `filter`.

        rich = list(client.search(TileFilter(resource="iron", min_yield="RICH")))
        """
        page = {"hasNextPage": True, "endCursor": None}
        while page["hasNextPage"]:
            found = await self._tiles(lambda it: it.search, map_id, filter=filter, after=page["endCursor"])
            page = required(found, "search.pageInfo")
            for node in found["search"]["nodes"]:
                yield convert(node, Tile)

    @call
    async def route(self, start: Hex, goal: Hex, *, map_id: str | None = None) -> models.Route | None:
        """Plans a route from what the map knows. Returns None if the map knows of no way."""
        found = await self._on_map(operations.ROUTE, map_id, **{"from": start, "to": goal})
        return optional(found["route"], models.Route)

    @call
    async def route_quality(
        self, start: Hex, goal: Hex, *, map_id: str | None = None
    ) -> models.Quality | None:
        """Returns the lowest of each figure along `route`, if all its hexes show one. Needs CONTENT_READ."""
        found = await self._on_map(operations.ROUTE_QUALITY, map_id, **{"from": start, "to": goal})
        return optional(found["route"] and found["route"]["quality"], models.Quality)

    @call
    async def coverage(self, *, map_id: str | None = None) -> list[models.Coverage]:
        """Returns how much the map holds of each area of the atlas, and then of the hexes in no area."""
        return convert((await self._on_map(operations.COVERAGE, map_id))["coverage"], list[models.Coverage])

    @iterate
    def sites(self, *, map_id: str | None = None) -> AsyncGenerator[models.Site, None]:
        """Yields the sites on the map. Concealed sites need CONTENT_READ."""
        return self._each(models.Site, query_for(operations.SITES, map_id), mapId=map_id)

    @iterate
    def rated_sites(self, *, map_id: str | None = None) -> AsyncGenerator[models.RatedSite, None]:
        """Yields the sites on the map, each with its quality. Needs CONTENT_READ."""
        return self._each(models.RatedSite, query_for(operations.RATED_SITES, map_id), mapId=map_id)

    @iterate
    def guild_pins(self) -> AsyncGenerator[models.GuildPin, None]:
        """Yields the markers of every guild whose archive the character may read, oldest first."""
        return self._each(models.GuildPin, operations.GUILD_PINS)

    @iterate
    async def markers(self, *, map_id: str | None = None) -> AsyncGenerator[models.Marker, None]:
        """Yields the markers on the map, oldest first."""
        page = {"hasNextPage": True, "endCursor": None}
        while page["hasNextPage"]:
            found = await self._in_dialect(
                lambda it: query_for(it.markers, map_id), mapId=map_id, after=page["endCursor"]
            )
            page = required(found, "map.markers.pageInfo")
            for node in found["map"]["markers"]["nodes"]:
                yield convert(node, models.Marker)

    @call
    async def expedition(self, id: str) -> Expedition | None:
        """Returns an expedition, or None if it does not exist or the token may not read it."""
        return optional((await self.execute(operations.EXPEDITION, {"id": id}))["expedition"], Expedition)

    @iterate
    def expeditions(self) -> AsyncGenerator[Expedition, None]:
        """Yields the character's expeditions, newest first."""
        return self._each(Expedition, operations.EXPEDITIONS)

    @call
    async def server_version(self) -> str:
        """Returns the version of Fogline that the server runs."""
        return str((await self.execute("query ServerVersion { server { version } }"))["server"]["version"])

    @call
    async def sdl(self) -> str:
        """Returns the schema that the server runs, with its gates and scopes."""
        return (await self._transport.fetch("schema.graphql")).decode()

    @call
    async def chart(self, id: str) -> models.Chart | None:
        """Returns a chart, or None if it does not exist or the token may not read it."""
        return optional((await self.execute(operations.CHART, {"id": id}))["chart"], models.Chart)

    @iterate
    def charts(self) -> AsyncGenerator[models.Chart, None]:
        """Yields the charts that the character holds, the most recently made first."""
        return self._each(models.Chart, operations.CHARTS)

    @iterate
    async def market(self) -> AsyncGenerator[models.Listing, None]:
        """Yields the charts for sale, newest listing first."""
        page = {"hasNextPage": True, "endCursor": None}
        while page["hasNextPage"]:
            found = await self._in_dialect(lambda it: it.market, after=page["endCursor"])
            page = required(found, "market.pageInfo")
            for node in found["market"]["nodes"]:
                yield convert({"title": node["chart"]["title"]} | node, models.Listing)

    @iterate
    def guild_members(self, guild_id: str) -> AsyncGenerator[models.GuildMember, None]:
        """Yields the members of a guild."""
        return self._each(models.GuildMember, operations.MEMBERS, id=guild_id)

    @iterate
    def contributions(
        self, guild_id: str, *, since: datetime | None = None, until: datetime | None = None
    ) -> AsyncGenerator[models.Contribution, None]:
        """Yields what each contributor has given to a guild's archive, most hexes taken first.

        It counts the entries submitted from `since`, and before `until`, on the game clock.
        """
        if since is None and until is None:  # which a server of the first release can answer too
            return self._each(models.Contribution, operations.CONTRIBUTIONS, id=guild_id)
        query = operations.CONTRIBUTIONS_BETWEEN
        return self._each(models.Contribution, query, id=guild_id, since=since, until=until)

    @call
    async def chart_map_id(self, chart_id: str) -> str:
        """Returns the `map_id` with which to read a chart's hexes. Raises `NotFound` without access."""
        return str(required(await self.execute(operations.CHART_MAP, {"id": chart_id}), "chart.map.id"))

    @call
    async def archive_map_id(self, guild_id: str) -> str:
        """Returns the `map_id` of a guild archive's merged map. Raises `NotFound` without access."""
        data = await self.execute(operations.ARCHIVE_MAP, {"id": guild_id})
        return str(required(data, "guild.archive.map.id"))

    @iterate
    async def map_changes(self, *, map_id: str | None = None) -> AsyncGenerator[models.MapChange, None]:
        """Streams changes to the map, until the token loses its right to read it.

        The first change has `resync` set, and so does the first after each reconnection.
        """
        async with aclosing(self.subscribe(operations.MAP_CHANGED, {"mapId": map_id})) as pushes:
            async for push in pushes:
                if not push.resync:  # the server sends this stream's resyncs itself
                    yield convert(push.data["mapChanged"], models.MapChange)

    @iterate
    async def expedition_changes(self) -> AsyncGenerator[Expedition, None]:
        """Streams the character's expeditions as they start and end.

        It begins with the latest expedition, if there is one. After a reconnection it yields the changes that
        it missed among the latest 20.
        """
        last_status: dict[str, str] | None = None
        async with aclosing(self.subscribe(operations.EXPEDITION_CHANGED)) as pushes:
            async for push in pushes:
                if push.resync:
                    updates = await self._latest_expeditions()
                else:
                    updates = [convert(push.data["expeditionChanged"], Expedition)]
                if last_status is None:
                    last_status = {each.id: each.status for each in updates[:-1]}
                for each in updates:
                    # An event may be older than what a resync has just read.
                    if each.id not in last_status or last_status[each.id] == "UNDERWAY" != each.status:
                        last_status[each.id] = each.status
                        yield each
                last_status = dict(list(last_status.items())[-EXPEDITIONS_REMEMBERED:])

    async def _latest_expeditions(self) -> list[Expedition]:
        page = required(await self.execute(operations.EXPEDITIONS), "viewer.character.expeditions.nodes")
        return convert(page, list[Expedition])[::-1]

"""A whole map at once, as a picture or as GeoJSON."""

import re
from typing import Any

import msgspec

from fogline.client.calls import call
from fogline.client.errors import NotFound
from fogline.client.session import Session, required

Part = tuple[int, int, int, int]


class MapFiles(Session):
    """The client's methods for downloading a map. Each raises `NotFound` unless the token may read it."""

    @call
    async def map_picture(
        self, map_id: str | None = None, *, part: Part | None = None, pixels: int | None = None
    ) -> bytes:
        """Returns a map as a PNG, whose longer side is `pixels`. `part` is `(column, row, columns, rows)`.

        Path("guild.png").write_bytes(client.map_picture(archive_map_id(guild_id)))
        """
        return await self._map_file(map_id, "png", part, {} if pixels is None else {"pixels": pixels})

    @call
    async def map_geojson(self, map_id: str | None = None, *, part: Part | None = None) -> dict[str, Any]:
        """Returns a map as a GeoJSON `FeatureCollection`, with a polygon for each known hex.

        `part` is `(column, row, columns, rows)`.
        """
        return msgspec.json.decode(await self._map_file(map_id, "geojson", part, {}), type=dict[str, Any])

    async def _map_file(self, id: str | None, form: str, part: Part | None, given: dict[str, int]) -> bytes:
        if id is None:
            id = required(await self.execute("query OwnMapId { map { id } }"), "map.id")
        if not re.fullmatch(r"\w+", id, re.ASCII):  # anything else could name another route
            raise NotFound("There is no such map, or this token may not read it.")
        if part is not None:
            given |= zip(("column", "row", "columns", "rows"), part, strict=True)
        return await self._transport.fetch(f"maps/{id}.{form}", given)

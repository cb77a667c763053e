"""The markers on a map."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import select

from fogline.rules.map.markers import Marker
from fogline.storage.db.repository import Page, PageRequest
from fogline.storage.guilds.guilds import memberships
from fogline.storage.map.maps import markers
from fogline.views.context import ReadContext


class MarkerChange(NamedTuple):
    markers: list[Marker]
    deleted_ids: list[str]
    resync: bool = False


async def changes_to(ctx: ReadContext, ids: Collection[str]) -> MarkerChange:
    """What has become of these markers. It checks no access."""
    found = await markers.by_id(ctx.sql, ids)
    return MarkerChange(list(found.values()), sorted(id for id in ids if id not in found))


async def markers_on(ctx: ReadContext, holder_id: str, page_request: PageRequest) -> Page[Marker]:
    return await markers.page(ctx.sql, page_request, markers.c.holder_id == holder_id)


async def guild_pins_of(ctx: ReadContext, character_id: str, page_request: PageRequest) -> Page[Marker]:
    readable = select(memberships.c.guild_id).where(
        memberships.c.character_id == character_id, memberships.c.may_read
    )
    return await markers.page(ctx.sql, page_request, markers.c.holder_id.in_(readable))

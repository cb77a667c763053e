"""What a guild's dashboard needs: growth, where a hex came from, work orders, and changes to pins."""

from collections.abc import AsyncGenerator, Iterable
from contextlib import aclosing
from datetime import datetime
from typing import Any, Literal

from msgspec import convert

from fogline.client.calls import call, iterate
from fogline.client.models import Character, ChartDetail, Hex, Marker, Model
from fogline.client.operations import pages, selection
from fogline.client.session import Session, optional, required

WorkOrderKind = Literal["SURVEY", "VERIFY"]
WorkOrderStatus = Literal["OPEN", "CLAIMED", "DONE", "CANCELLED"]


class CoveragePoint(Model, frozen=True):
    """How many hexes an archive held at one time. `percent` is None unless an area was asked for."""

    at: datetime
    known_hexes: int
    percent: int | None


class ArchiveEntry(Model, frozen=True):
    """One submission to an archive. `contributor` is None once that character is deleted."""

    id: str
    status: Literal["PENDING", "MERGED", "DECLINED", "WITHDRAWN"]
    submitted_at: datetime
    contributor: Character | None


class WorkOrder(Model, frozen=True):
    """Field work that a guild asks of its members. `entry` is the one that finished it."""

    id: str
    kind: WorkOrderKind
    title: str
    detail: ChartDetail
    status: WorkOrderStatus
    hexes: list[Hex]
    remaining: list[Hex]
    poster: Character | None
    posted_at: datetime
    claimant: Character | None
    closed_at: datetime | None
    entry: ArchiveEntry | None


class MarkerChange(Model, frozen=True):
    """Markers that were placed, edited or deleted. On `resync`, read all of the map's markers again."""

    resync: bool
    markers: list[Marker]
    deleted_ids: list[str]


def _of_archive(name: str, variables: str, body: str) -> str:
    return f"query {name}($id: ID!, {variables}) {{ guild(id: $id) {{ archive {{ {body} }} }} }}"


HISTORY = _of_archive(
    "CoverageHistory",
    "$since: DateTime, $until: DateTime, $points: Int!, $areaId: ID",
    "coverageHistory(since: $since, until: $until, points: $points, areaId: $areaId) "
    + selection(CoveragePoint),
)
ENTRY_AT = _of_archive(
    "EntryAt", "$q: Int!, $r: Int!", f"map {{ tile(q: $q, r: $r) {{ entry {selection(ArchiveEntry)} }} }}"
)
WORK_ORDERS = _of_archive(
    "WorkOrders",
    "$statuses: [WorkOrderStatus!], $after: String",
    pages("workOrders", WorkOrder, "first: 50, statuses: $statuses"),
)
MARKER_CHANGED = (
    "subscription MarkerChanged($mapId: ID) "
    f"{{ markerChanged(mapId: $mapId, resyncFirst: true) {selection(MarkerChange)} }}"
)


class Guilds(Session):
    """The client's methods for a guild's dashboard. They need GUILD_READ and MAP_READ."""

    @call
    async def coverage_history(
        self,
        guild_id: str,
        *,
        since: datetime | None = None,
        until: datetime | None = None,
        points: int = 30,
        area_id: str | None = None,
    ) -> list[CoveragePoint]:
        """Returns how many hexes the archive held at evenly spaced times, by default since the founding."""
        asked = {"id": guild_id, "since": since, "until": until, "points": points, "areaId": area_id}
        found = required(await self.execute(HISTORY, asked), "guild.archive.coverageHistory")
        return convert(found, list[CoveragePoint])

    @call
    async def entry_at(self, guild_id: str, hex: Hex) -> ArchiveEntry | None:
        """Returns the entry that a hex of the merged map came from, if any. Also needs CONTENT_READ."""
        data = await self.execute(ENTRY_AT, {"id": guild_id, "q": hex.q, "r": hex.r})
        tile = required(data, "guild.archive.map")["tile"]
        return optional(tile and tile["entry"], ArchiveEntry)

    @iterate
    def work_orders(self, guild_id: str, *statuses: WorkOrderStatus) -> AsyncGenerator[WorkOrder, None]:
        """Yields the guild's work orders, newest first: all of them, or those with one of these statuses."""
        return self._each(WorkOrder, WORK_ORDERS, id=guild_id, statuses=statuses or None)

    @call
    async def post_work_order(
        self,
        guild_id: str,
        kind: WorkOrderKind,
        title: str,
        hexes: Iterable[Hex],
        *,
        detail: ChartDetail = "FULL",
        idempotency_key: str | None = None,
    ) -> WorkOrder:
        """Asks the guild's members to survey or verify these hexes. It takes an officer, and GUILD_WRITE."""
        asked = {"guildId": guild_id, "kind": kind, "title": title, "hexes": list(hexes), "detail": detail}
        return await self._work_order("postWorkOrder", asked, idempotency_key)

    @call
    async def claim_work_order(self, id: str) -> WorkOrder:
        """Tells the guild that the character will do an order's work."""
        return await self._work_order("claimWorkOrder", {"workOrderId": id})

    @call
    async def release_work_order(self, id: str) -> WorkOrder:
        """Ends the character's claim on an order. An officer can end anyone's."""
        return await self._work_order("releaseWorkOrder", {"workOrderId": id})

    @call
    async def cancel_work_order(self, id: str) -> WorkOrder:
        """Closes an order that is no longer wanted. It takes an officer."""
        return await self._work_order("cancelWorkOrder", {"workOrderId": id})

    @iterate
    async def marker_changes(self, *, map_id: str | None = None) -> AsyncGenerator[MarkerChange, None]:
        """Streams changes to any map's markers, until the token loses its right to read the map.

        The first change has `resync` set, and so does the first after each reconnection.
        """
        async with aclosing(self.subscribe(MARKER_CHANGED, {"mapId": map_id})) as pushes:
            async for push in pushes:
                if not push.resync:  # the server sends this stream's resyncs itself
                    yield convert(push.data["markerChanged"], MarkerChange)

    async def _work_order(self, mutation: str, input: dict[str, Any], key: str | None = None) -> WorkOrder:
        done = await self.mutate(mutation, input, f"workOrder {selection(WorkOrder)}", idempotency_key=key)
        return convert(done["workOrder"], WorkOrder)

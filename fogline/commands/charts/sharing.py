"""Letting others read a chart."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import select

from fogline.auth.access import membership, unexpired_grants
from fogline.auth.scopes import Scope
from fogline.commands import limits
from fogline.commands.charts.drawing import draw, explored
from fogline.commands.charts.holding import held_to_send
from fogline.commands.game import CommandContext
from fogline.commands.limits import Daily
from fogline.rules.characters.activity import ActivityKind, News
from fogline.rules.characters.characters import Character
from fogline.rules.charts.charts import (
    Chart,
    ChartDetail,
    ChartKind,
    Design,
    Grant,
    GrantScope,
    unbroken_route,
)
from fogline.rules.expeditions.expeditions import Expedition, ExpeditionKind
from fogline.rules.hexes import Hex, distance, neighbours
from fogline.rules.refusals import Refusal, invalid, not_allowed, not_found
from fogline.rules.ruleset import Cartographer
from fogline.rules.trade.trade import ContractStatus
from fogline.rules.world.clock import as_datetime
from fogline.storage.characters.characters import characters
from fogline.storage.charts.charts import charts, grants
from fogline.storage.db.repository import Where
from fogline.storage.expeditions.expeditions import expeditions
from fogline.storage.ids import Kind, new_id, new_stamp
from fogline.storage.trade.trade import contracts
from fogline.views.map.maps import KnownMap


async def share_chart(
    ctx: CommandContext, chart_id: str, scope: GrantScope, audience_id: str, expires_at: int | None = None
) -> Grant:
    ctx.requester.require(*SCOPES_TO_GRANT[scope], what=f"A grant to a {scope.name.lower()}")
    holder, chart = await ctx.actor(), await held_to_send(ctx, chart_id)
    if expires_at is not None and expires_at <= ctx.now:
        raise invalid("That time has passed on the game clock.", "expiresAt")
    if scope is GrantScope.CHARACTER and audience_id == holder.id:
        raise invalid("You hold that chart already.", "audienceId")
    if not await _may_grant_to(ctx, holder, scope, audience_id):
        raise not_found(_AUDIENCES[scope], "audienceId")
    if scope is GrantScope.CONTRACT and (contract := await contracts.get(ctx.tx, audience_id)):
        expires_at = min(contract.deadline, expires_at or contract.deadline)
    await limits.spend(ctx, holder.id, Daily.GRANTS)
    return await grant(ctx, chart, scope, audience_id, expires_at)


async def grant(
    ctx: CommandContext,
    chart: Chart,
    scope: GrantScope,
    audience_id: str,
    expires_at: int | None,
    *whose: Where,
) -> Grant:
    """Lets an audience read a chart.

    Granting again to the same audience sets a new expiry, and extends the grant to members who joined since
    with no access to earlier grants. Of a party, only the members that match `whose` are told.
    """
    same = grants.c.chart_id == chart.id, grants.c.audience_id == audience_id
    if existing := await grants.first(ctx.tx, *same, unexpired_grants(ctx.now)):
        await grants.change(ctx.tx, grants.c.id == existing.id, expires_at=expires_at, stamp=new_stamp())
        ctx.tx.notify(chart.id)
        return replace(existing, expires_at=expires_at)
    await grants.remove(ctx.tx, grants.c.chart_id == chart.id, ~unexpired_grants(ctx.now))
    if await grants.count(ctx.tx, grants.c.chart_id == chart.id) >= (most := ctx.rules.limits.grants):
        raise not_allowed(f"A chart has at most {most:,} grants. Revoke one first.")
    made = Grant(
        id=new_id(Kind.GRANT),
        chart_id=chart.id,
        scope=scope,
        audience_id=audience_id,
        granted_at=ctx.now,
        expires_at=expires_at,
    )
    news = News(ActivityKind.CHART_SHARED, chart.id, chart.holder_id, title_of=chart.id)
    await ctx.tell(*((id, news) for id in await _told_of(ctx, made, *whose) if id != chart.holder_id))
    await grants.add(ctx.tx, made)
    return made


async def _told_of(ctx: CommandContext, made: Grant, *whose: Where) -> list[str]:
    """Whose activity shows a grant. A party has none of its own, and a contract lists its attachments."""
    if made.scope is GrantScope.PARTY:
        return [each.id for each in await characters.all(ctx.tx, *whose, party_id=made.audience_id)]
    return [] if made.scope is GrantScope.CONTRACT else [made.audience_id]


async def revoke_grant(ctx: CommandContext, grant_id: str) -> None:
    holder = await ctx.actor()
    found = await grants.first(ctx.tx, grants.c.id == grant_id, unexpired_grants(ctx.now))
    if not (
        found and await charts.count(ctx.tx, charts.c.id == found.chart_id, charts.c.holder_id == holder.id)
    ):
        raise not_found("grant", "grantId")
    await grants.remove(ctx.tx, grants.c.id == grant_id)
    ctx.tx.notify(found.chart_id)


async def end_grants_to(ctx: CommandContext, group_id: str, member_ids: Collection[str]) -> None:
    """Removes the members' grants to a party or guild that is ending.

    A former member's grant stays, though no one can use it: removing it would tell them that the group has
    ended.
    """
    theirs = select(charts.c.id).where(charts.c.holder_id.in_(member_ids))
    await grants.remove(ctx.tx, grants.c.audience_id == group_id, grants.c.chart_id.in_(theirs))


async def auto_share(ctx: CommandContext, expedition: Expedition) -> Chart | None:
    """Charts as much of a finished expedition as its leader's skill allows, and grants it to their party."""
    leader = await ctx.character(expedition.leader_id)
    skill, worked = ctx.rules.cartography[leader.cartography], expedition.explored(ctx.world.size, ctx.rules)
    loaded, fresh = await KnownMap(ctx, leader.id).around(worked), {}
    for hex in worked:
        with suppress(Refusal):  # skip a hex that time or an event made stale during the expedition
            fresh[hex] = explored(ctx, loaded, hex)
    kind, hexes = _outline(expedition, list(fresh), skill)
    if not (hexes := _connected(hexes)[: skill.most_hexes(kind)]):
        return None
    design = Design(
        kind=kind,
        # The title names no position, because a listing's cover would show it to shoppers.
        title=f"{expedition.kind.name.replace('_', ' ').capitalize()}, {as_datetime(ctx.now).date()}",
        hexes=tuple(hexes),
        detail=ChartDetail.FULL if expedition.shares_content else ChartDetail.TERRAIN_ONLY,
    )
    chart = await draw(ctx, leader, design, loaded, {hex: fresh[hex] for hex in hexes}, promised=True)
    if leader.party_id:
        # Date the grant from the start of the expedition, when sharing was requested. Then a member who was
        # invited since, by a key that may not share charts, cannot read it.
        start_stamp = select(expeditions.c.stamp).where(expeditions.c.id == expedition.id).scalar_subquery()
        may_read = characters.c.party_grants_after < start_stamp
        made = await grant(ctx, chart, GrantScope.PARTY, leader.party_id, None, may_read)
        await grants.change(ctx.tx, grants.c.id == made.id, stamp=start_stamp)
    return chart


def _connected(hexes: list[Hex]) -> list[Hex]:
    """Keeps the first hex, and each later hex that touches one already kept."""
    kept: dict[Hex, None] = {}
    for hex in hexes:
        if not kept or any(near in kept for near in neighbours(hex)):
            kept[hex] = None
    return list(kept)


def _outline(expedition: Expedition, hexes: list[Hex], skill: Cartographer) -> tuple[ChartKind, list[Hex]]:
    """Chooses the chart's kind, and orders the hexes so that any prefix is a valid chart of that kind."""
    if expedition.kind is not ExpeditionKind.ROUTE_SURVEY:
        kind = ChartKind.MAP_SHEET if skill.map_sheet else ChartKind.TILE_SNAPSHOT
        return kind, sorted(hexes, key=lambda hex: distance(hex, expedition.target))
    unbroken = unbroken_route(hexes)
    if unbroken < len(hexes) and skill.map_sheet:
        return ChartKind.MAP_SHEET, hexes
    return ChartKind.ROUTE_CHART, hexes[:unbroken]


# Whether a grant succeeds reveals whether the group is the holder's, so the key needs the scope that could
# read that fact.
SCOPES_TO_GRANT: dict[GrantScope, list[Scope]] = {
    GrantScope.CHARACTER: [],
    GrantScope.PARTY: [Scope.EXPEDITIONS_READ],
    GrantScope.GUILD: [Scope.GUILD_READ],
    GrantScope.CONTRACT: [Scope.TRADE],
}
_AUDIENCES = {
    GrantScope.CHARACTER: "character",
    GrantScope.PARTY: "party of yours",
    GrantScope.GUILD: "guild of yours",
    GrantScope.CONTRACT: "open contract of yours",
}


async def _may_grant_to(ctx: CommandContext, holder: Character, scope: GrantScope, audience_id: str) -> bool:
    match scope:
        case GrantScope.CHARACTER:
            return await characters.get(ctx.tx, audience_id) is not None
        case GrantScope.PARTY:
            return audience_id == holder.party_id
        case GrantScope.GUILD:
            return await membership(ctx.tx, audience_id, holder.id) is not None
        case GrantScope.CONTRACT:
            found = await contracts.first(
                ctx.tx, contracts.c.id == audience_id, contracts.c.poster_id == holder.id
            )
            return found is not None and found.status_at(ctx.now) is ContractStatus.OPEN

"""Starting and recalling an expedition. What it really meets is handled in `commands.observe`."""

from fogline.auth.scopes import Scope
from fogline.commands import limits
from fogline.commands.due import end_expedition
from fogline.commands.game import CommandContext
from fogline.commands.limits import Daily
from fogline.commands.observe.expeditions import drop_out, set_out, turn_back
from fogline.rules.characters.characters import Character
from fogline.rules.expeditions.expeditions import Expedition, ExpeditionStatus
from fogline.rules.expeditions.reports import KnownExpedition, Participation
from fogline.rules.refusals import not_allowed, not_found
from fogline.storage.characters.characters import characters, fixes, parties
from fogline.storage.expeditions.expeditions import expeditions, participations
from fogline.storage.ids import Kind, new_id
from fogline.views.characters.parties import party_members
from fogline.views.expeditions.expeditions import known_expedition
from fogline.views.expeditions.planning import ExpeditionRequest, preview
from fogline.views.map.maps import KnownMap
from fogline.views.map.route_searches import Search

_ENDED = "That expedition has already ended."


async def start_expedition(
    ctx: CommandContext,
    request: ExpeditionRequest,
    with_party: bool = True,
    auto_share: bool = False,
    search: Search | None = None,
) -> KnownExpedition:
    """Plans a route from the leader's map, stores the expedition, and sends the party on its way.

    `search` is a route search made before the transaction began, so that the lock is not held during it.
    """
    leader = await ctx.actor()
    map = KnownMap(ctx, leader.id, ctx.requester.depth)
    planned = await preview(map, ctx.requester, leader, request, search)
    await limits.spend(ctx, leader.id, Daily.EXPEDITIONS)
    if auto_share:
        await limits.promise_chart(ctx, leader.id)
    expedition = Expedition(
        **vars(planned.plan),
        id=new_id(Kind.EXPEDITION),
        leader_id=leader.id,
        status=ExpeditionStatus.UNDERWAY,
        started_at=ctx.now,
        estimated_end=planned.estimated_end,
        auto_share=auto_share,
        shares_content=ctx.requester.has(Scope.CONTENT_READ),
    )
    member_ids = [leader.id, *(await _followers(ctx, leader) if with_party else ())]
    await expeditions.add(ctx.tx, expedition)
    await participations.add(
        ctx.tx,
        *(
            Participation(id=new_id(Kind.PARTICIPATION), expedition_id=expedition.id, character_id=id)
            for id in member_ids
        ),
    )
    await characters.update(ctx.tx, member_ids, expedition_id=expedition.id, position=expedition.start)
    ctx.tx.notify(*member_ids)
    if leader.lost_on:
        await fixes.remove(ctx.tx, fixes.c.id.in_(member_ids))
    await set_out(ctx, leader, expedition, planned)
    return KnownExpedition(expedition, None)


async def recall_expedition(ctx: CommandContext, expedition_id: str) -> KnownExpedition | None:
    """Ends the expedition if the actor leads it. A member who no longer follows its leader stops alone."""
    actor = await ctx.actor()
    known = await known_expedition(ctx, actor.id, expedition_id)
    if known is None:
        raise not_found("expedition", "expeditionId")
    if known.expedition.leader_id == actor.id:
        if not await turn_back(ctx, expedition_id):
            raise not_allowed(_ENDED, "expeditionId")
    elif actor.expedition_id == expedition_id and not await _follows(ctx, actor, known.expedition):
        await drop_out(ctx, actor)  # they cannot stop by leaving the leader's party, as they are not in it
    else:
        raise not_allowed(
            "Only its leader can recall an expedition. To stop, leave the party.", "expeditionId"
        )
    return await known_expedition(ctx, actor.id, expedition_id)


async def recall_any_expedition(ctx: CommandContext, expedition_id: str) -> KnownExpedition | None:
    """The game master's recall. Returns the expedition as its leader knows it."""
    expedition = await expeditions.get(ctx.tx, expedition_id)
    if expedition is None:
        raise not_found("expedition", "expeditionId")
    if expedition.status is not ExpeditionStatus.UNDERWAY:
        raise not_allowed(_ENDED, "expeditionId")
    await end_expedition(ctx, expedition_id)
    return await known_expedition(ctx, expedition.leader_id, expedition_id)


async def _followers(ctx: CommandContext, leader: Character) -> list[str]:
    """The ids of the party's members who come along: those on the leader's hex and not already away."""
    party = await parties.get(ctx.tx, leader.party_id)
    if party is None or party.leader_id != leader.id:
        return []
    return [
        member.id
        for member in await party_members(ctx, party.id)
        if member.id != leader.id and member.stands_with(leader) and not member.expedition_id
    ]


async def _follows(ctx: CommandContext, member: Character, expedition: Expedition) -> bool:
    party = await parties.get(ctx.tx, member.party_id)
    return party is not None and party.leader_id == expedition.leader_id

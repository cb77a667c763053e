"""Setting out, and turning back."""

from fogline.auth.scopes import Scope
from fogline.commands import limits
from fogline.commands.due import end_expedition
from fogline.commands.game import Act
from fogline.commands.limits import Daily
from fogline.commands.observe.expeditions import drop_out, set_out, turn_back
from fogline.rules.characters.characters import Character
from fogline.rules.expeditions.expeditions import Expedition, ExpeditionStatus
from fogline.rules.expeditions.reports import Outing, Participation
from fogline.rules.refusals import not_allowed, not_found
from fogline.storage.characters.characters import characters, fixes, parties
from fogline.storage.expeditions.expeditions import expeditions, participations
from fogline.storage.ids import Kind, new_id
from fogline.views.expeditions.planning import Order, preview
from fogline.views.lists import outing, party_members
from fogline.views.map.maps import KnownMap
from fogline.views.map.route_searches import Search

_ENDED = "That expedition has already ended."


async def start_expedition(
    act: Act, order: Order, with_party: bool = True, auto_share: bool = False, search: Search | None = None
) -> Outing:
    leader = await act.actor()
    map = KnownMap(act, leader.id, act.requester.depth)
    planned = await preview(map, act.requester, leader, order, search)
    await limits.spend(act, leader.id, Daily.EXPEDITIONS)
    if auto_share:
        await limits.promise_chart(act, leader.id)
    expedition = Expedition(
        **vars(planned.plan),
        id=new_id(Kind.EXPEDITION),
        leader_id=leader.id,
        status=ExpeditionStatus.UNDERWAY,
        started_at=act.now,
        estimated_end=planned.estimated_end,
        auto_share=auto_share,
        shares_content=act.requester.has(Scope.CONTENT_READ),
    )
    going = [leader.id, *(await _followers(act, leader) if with_party else ())]
    await expeditions.add(act.tx, expedition)
    await participations.add(
        act.tx,
        *(
            Participation(id=new_id(Kind.PARTICIPATION), expedition_id=expedition.id, character_id=id)
            for id in going
        ),
    )
    await characters.change(
        act.tx, characters.c.id.in_(going), expedition_id=expedition.id, position=expedition.start
    )
    act.tx.notify(*going)
    if leader.lost_on:
        await fixes.remove(act.tx, fixes.c.id.in_(going))
    await set_out(act, leader, expedition, planned)
    return Outing(expedition, None)


async def recall_expedition(act: Act, expedition_id: str) -> Outing | None:
    actor = await act.actor()
    known = await outing(act, actor.id, expedition_id)
    if known is None:
        raise not_found("expedition", "expeditionId")
    if known.expedition.leader_id == actor.id:
        if not await turn_back(act, expedition_id):
            raise not_allowed(_ENDED, "expeditionId")
    elif actor.expedition_id == expedition_id and not await _follows(act, actor, known.expedition):
        await drop_out(act, actor)  # they have no party left to leave
    else:
        raise not_allowed(
            "Only its leader can recall an expedition. To stop, leave the party.", "expeditionId"
        )
    return await outing(act, actor.id, expedition_id)


async def recall_any_expedition(act: Act, expedition_id: str) -> Outing | None:
    """The game master's, who is answered as its leader would be."""
    expedition = await expeditions.get(act.tx, expedition_id)
    if expedition is None:
        raise not_found("expedition", "expeditionId")
    if expedition.status is not ExpeditionStatus.UNDERWAY:
        raise not_allowed(_ENDED, "expeditionId")
    await end_expedition(act, expedition_id)
    return await outing(act, expedition.leader_id, expedition_id)


async def _followers(act: Act, leader: Character) -> list[str]:
    party = await parties.get(act.tx, leader.party_id)
    if party is None or party.leader_id != leader.id:
        return []
    return [
        member.id
        for member in await party_members(act, party.id)
        if member.id != leader.id and member.stands_with(leader) and not member.expedition_id
    ]


async def _follows(act: Act, member: Character, expedition: Expedition) -> bool:
    party = await parties.get(act.tx, member.party_id)
    return party is not None and party.leader_id == expedition.leader_id

"""Starts, retimes and settles expeditions, using the true land. The package's docstring has an overview."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from msgspec import structs
from sqlalchemy import Select

from fogline.commands.charts.sharing import auto_share
from fogline.commands.game import CommandContext
from fogline.commands.observe.arriving import arrive_knowing, arrive_lost
from fogline.commands.observe.observations import Observations
from fogline.commands.observe.wayfinding import true_path_of
from fogline.rules.characters.activity import ActivityKind, News
from fogline.rules.characters.characters import Character
from fogline.rules.expeditions.expeditions import Expedition, ExpeditionStatus
from fogline.rules.expeditions.reports import Participation, Report
from fogline.rules.expeditions.timetables import Stop, Timetable
from fogline.rules.hexes import Hex
from fogline.rules.map.routes import slowed
from fogline.storage.characters.characters import characters
from fogline.storage.expeditions.expeditions import expeditions, participations
from fogline.storage.truth.land import land_around
from fogline.storage.truth.strayings import true_hexes
from fogline.storage.truth.timetables import due_by, timetables
from fogline.storage.world.feed import FeedKind
from fogline.views.expeditions.planning import Preview
from fogline.views.map.routes import pace_on


async def set_out(ctx: CommandContext, leader: Character, expedition: Expedition, preview: Preview) -> None:
    """Works out the party's true path and arrival times, and stores them as its `Timetable`.

    Returns nothing, so that no part of the truth can leak into the mutation's response.
    """
    start, true_path = await true_path_of(ctx, leader, expedition)
    reaches_end = len(true_path.path) == len(expedition.path) and not true_path.strayed
    cut_short = ExpeditionStatus.STRAYED if true_path.strayed else ExpeditionStatus.BLOCKED
    paces = tuple(pace_on(tile, preview.route.pace) for tile in preview.route.entered)
    work_minutes = preview.work_minutes if reaches_end else 0
    if not (reaches_end or true_path.strayed):
        # The path runs off the edge of the world. Discovering that takes as long as discovering any other
        # impassable hex.
        work_minutes = slowed(ctx.rules.travel.guess_minutes, paces[len(true_path.path)])
    timetable = Timetable(
        id=expedition.id,
        start=start,
        path=true_path.path,
        lost_after=true_path.lost_after,
        outcome=ExpeditionStatus.COMPLETED if reaches_end else cut_short,
        paces=paces[: len(true_path.path)],
        work_minutes=work_minutes,
        started_at=ctx.now,
        last_event=ctx.last_event,
    )
    await timetables.add(
        ctx.tx, timetable.timed(await land_around(ctx.tx, timetable.path), ctx.now, ctx.rules)
    )


async def retime(ctx: CommandContext, edited: Collection[Hex]) -> None:
    """After an edit to the land, updates the timetable of each party that has yet to enter an edited hex."""
    for timetable in await timetables.all(ctx.tx, timetables.c.due_at > ctx.now):
        if any(hex in edited for hex in timetable.path[timetable.entered_by(ctx.now) :]):
            land = await land_around(ctx.tx, timetable.path)
            await timetables.save(ctx.tx, timetable.timed(land, ctx.now, ctx.rules))


async def clear_lost_steps(ctx: CommandContext) -> None:
    """For when navigation is switched off: parties underway keep their true paths, but will not end lost."""
    await timetables.change(ctx.tx, lost_after=frozenset())


def due(now: int) -> Select[str]:
    """Selects the ids of the expeditions that are due, for callers that may not import `storage.truth`."""
    return due_by(now)


async def settle(ctx: CommandContext, expedition_id: str) -> None:
    """Ends an expedition that is due, and writes what it saw on its members' maps.

    Does nothing if the expedition is not due, or if another worker has already settled it.
    """
    timetable = await timetables.get(ctx.tx, expedition_id)
    if timetable and timetable.due_at <= ctx.now:
        await _end(ctx, timetable, timetable.status, timetable.due_at)


async def turn_back(ctx: CommandContext, expedition_id: str) -> bool:
    """Recalls an expedition: it ends now, on the last hex reached.

    Returns False, and changes nothing, if the expedition has already ended or is due to be settled.
    """
    timetable = await timetables.get(ctx.tx, expedition_id)
    if timetable is None or timetable.due_at <= ctx.now:
        return False
    await _end(ctx, timetable, ExpeditionStatus.RECALLED, ctx.now)
    return True


async def abandon(ctx: CommandContext, expedition_id: str) -> None:
    """Ends an expedition that cannot be settled. Its members stay where they set out, and learn nothing."""
    expedition = await expeditions.get(ctx.tx, expedition_id)
    if expedition is None or not await timetables.remove(ctx.tx, id=expedition_id):
        return
    parts = await _remaining_participations(ctx, expedition)
    members = await characters.by_id(ctx.tx, [part.character_id for part in parts])
    lost = await true_hexes(ctx.tx, members)
    stop = Stop(0, next(iter(lost.values()), expedition.start), bool(lost))
    _record_end(ctx, expedition, ExpeditionStatus.RECALLED, parts, stop)
    await participations.change(ctx.tx, participations.c.id.in_([it.id for it in parts]), report=Report())
    await characters.change(ctx.tx, characters.c.id.in_(members), expedition_id=None)
    ended = replace(expedition, status=ExpeditionStatus.RECALLED, ended_at=ctx.now, ended_on=stop.known_hex)
    await _tell_of_end(ctx, expedition, ExpeditionStatus.RECALLED, members)
    await expeditions.save(ctx.tx, ended)
    ctx.tx.notify(*members)


async def drop_out(ctx: CommandContext, member: Character) -> None:
    """Stops one follower on the last hex reached, while the rest of the party goes on.

    Once the whole path is walked and only field work remains, a follower stops only at their own request.
    Otherwise a leader could expel them at the last moment, and cheat them of the work's results.
    """
    timetable = await timetables.get(ctx.tx, member.expedition_id)
    expedition = await expeditions.get(ctx.tx, member.expedition_id)
    if timetable is None or expedition is None or expedition.leader_id == member.id:
        return
    if timetable.due_at <= ctx.now:
        await _end(ctx, timetable, timetable.status, timetable.due_at)
        return
    stop = timetable.stop_at(ctx.now)
    if stop.entered == len(expedition.path) and member.id != ctx.requester.character_id:
        return
    ctx.record(
        FeedKind.EXPEDITION_LEFT, expeditionId=expedition.id, characterId=member.id, **_feed_fields(stop)
    )
    leaving = [
        replace(part, left_at=ctx.now, left_on=stop.known_hex)
        for part in await _remaining_participations(ctx, expedition)
        if part.character_id == member.id
    ]
    # Characters with the same `lost_on` count as being on the same hex. The expedition's id alone would group
    # this member with the rest of the party, who may end up lost further on.
    await _stop_members(
        ctx, expedition, timetable, ExpeditionStatus.RECALLED, leaving, f"{expedition.id}/{stop.entered}"
    )


async def _end(ctx: CommandContext, timetable: Timetable, status: ExpeditionStatus, moment: int) -> None:
    """Ends the expedition as of `moment`.

    Deleting the timetable first ensures that this happens only once.
    """
    expedition = await expeditions.get(ctx.tx, timetable.id)
    if expedition is None or not await timetables.remove(ctx.tx, id=timetable.id):
        return
    ctx = replace(ctx, now=moment)
    stop, parts = timetable.stop_at(moment), await _remaining_participations(ctx, expedition)
    _record_end(ctx, expedition, status, parts, stop)
    await _stop_members(ctx, expedition, timetable, status, parts, lost_on=expedition.id)
    if expedition.auto_share and status is ExpeditionStatus.COMPLETED and not stop.lost:
        chart = await auto_share(ctx, _as_walked(expedition, timetable))
        expedition = replace(expedition, chart_id=chart.id if chart else None)
    await expeditions.update(
        ctx.tx,
        [expedition.id],
        status=status,
        ended_at=moment,
        ended_on=stop.known_hex,
        chart_id=expedition.chart_id,
    )


async def _stop_members(
    ctx: CommandContext,
    expedition: Expedition,
    timetable: Timetable,
    status: ExpeditionStatus,
    parts: Sequence[Participation],
    lost_on: str,
) -> None:
    """Stops the members in `parts` at `ctx.now`: records what they saw, and updates their positions.

    If they are lost, `lost_on` labels the group that is lost together, and their `position` becomes the hex
    that the plan says they should be on.
    """
    stop = timetable.stop_at(ctx.now)
    observations = await Observations.of(ctx, _as_walked(expedition, timetable), timetable, status)
    members = await characters.by_id(ctx.tx, [part.character_id for part in parts])
    ctx.tx.notify(*members)
    await _tell_of_end(ctx, expedition, status, members)
    walked = timetable.start, timetable.path[: stop.entered]
    steps = stop.entered if walked == (expedition.start, expedition.path[: stop.entered]) else None
    for part in parts:
        member = members[part.character_id]
        findings, report = await observations.findings_of(ctx, member.id), Report()
        if stop.lost:
            await arrive_lost(ctx, member, findings, stop.hex, expedition.id)
        else:
            report = structs.replace(await arrive_knowing(ctx, member, findings), steps=steps)
        await participations.update(
            ctx.tx, [part.id], report=report, left_at=part.left_at, left_on=part.left_on
        )
    # Members who never left their starting hex keep their label: they are still with anyone else who was lost
    # there.
    keeps_label = stop.lost and not stop.entered
    await characters.update(
        ctx.tx,
        members,
        position=(expedition.start, *expedition.path)[stop.entered] if stop.lost else stop.hex,
        sensing=observations.noticed.senses[stop.hex],
        expedition_id=None,
        **({} if keeps_label else {"lost_on": lost_on if stop.lost else None}),
    )


async def _tell_of_end(
    ctx: CommandContext, expedition: Expedition, status: ExpeditionStatus, member_ids: Collection[str]
) -> None:
    news = News(ActivityKind.EXPEDITION_ENDED, expedition.id, expedition.leader_id, outcome=status)
    await ctx.tell(*((id, news) for id in member_ids))


def _record_end(
    ctx: CommandContext,
    expedition: Expedition,
    status: ExpeditionStatus,
    parts: Sequence[Participation],
    stop: Stop,
) -> None:
    ctx.record(
        FeedKind.EXPEDITION_ENDED,
        expeditionId=expedition.id,
        kind=expedition.kind.name,
        status=status.name,
        characterIds=[part.character_id for part in parts],
        **_feed_fields(stop),
    )


async def _remaining_participations(ctx: CommandContext, expedition: Expedition) -> list[Participation]:
    """The participations of the members who have not dropped out."""
    return [it for it in await participations.all(ctx.tx, expedition_id=expedition.id) if it.left_at is None]


def _feed_fields(stop: Stop) -> dict[str, object]:
    return {"endedOn": stop.hex._asdict(), "lost": stop.lost}


def _as_walked(expedition: Expedition, timetable: Timetable) -> Expedition:
    """The expedition with its planned start and path replaced by the true ones."""
    return replace(expedition, start=timetable.start, path=timetable.path)

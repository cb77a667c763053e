"""An expedition's real course: timed over the truth, and settled exactly once."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from sqlalchemy import Select

from fogline.commands.charts.sharing import auto_share
from fogline.commands.game import CommandContext
from fogline.commands.observe.arriving import arrive_knowing, arrive_lost
from fogline.commands.observe.observations import Observations
from fogline.commands.observe.wayfinding import true_path_of
from fogline.rules.characters.characters import Character
from fogline.rules.expeditions.expeditions import Expedition, ExpeditionStatus
from fogline.rules.expeditions.reports import Participation, Report
from fogline.rules.expeditions.timetables import Stop, Timetable
from fogline.rules.hexes import Hex
from fogline.rules.map.routes import slowed
from fogline.storage.characters.characters import characters
from fogline.storage.expeditions.expeditions import expeditions, participations
from fogline.storage.truth.land import load_land
from fogline.storage.truth.strayings import true_hexes
from fogline.storage.truth.timetables import due_by, journeys
from fogline.storage.world.feed import FeedKind
from fogline.views.expeditions.planning import Preview
from fogline.views.map.routes import pace_on


async def set_out(ctx: CommandContext, leader: Character, expedition: Expedition, preview: Preview) -> None:
    """Returns nothing, so that nothing of the truth can reach the answer."""
    start, true_path = await true_path_of(ctx, leader, expedition)
    whole = len(true_path.path) == len(expedition.path) and not true_path.strayed
    cut_short = ExpeditionStatus.STRAYED if true_path.strayed else ExpeditionStatus.BLOCKED
    paces = tuple(pace_on(tile, preview.route.pace) for tile in preview.route.entered)
    work_minutes = preview.work_minutes if whole else 0
    if not (whole or true_path.strayed):
        # Finding the edge of the world takes as long as finding any other hex impassable.
        work_minutes = slowed(ctx.rules.travel.guess_minutes, paces[len(true_path.path)])
    timetable = Timetable(
        id=expedition.id,
        start=start,
        path=true_path.path,
        lost_after=true_path.lost_after,
        outcome=ExpeditionStatus.COMPLETED if whole else cut_short,
        paces=paces[: len(true_path.path)],
        work_minutes=work_minutes,
        started_at=ctx.now,
        last_event=ctx.last_event,
    )
    await journeys.add(ctx.tx, timetable.timed(await load_land(ctx.tx, timetable.path), ctx.now, ctx.rules))


async def retime(ctx: CommandContext, edited: Collection[Hex]) -> None:
    """After the land has changed, for the parties that have it ahead of them."""
    for timetable in await journeys.all(ctx.tx, journeys.c.due_at > ctx.now):
        if any(hex in edited for hex in timetable.path[timetable.entered_by(ctx.now) :]):
            land = await load_land(ctx.tx, timetable.path)
            await journeys.save(ctx.tx, timetable.timed(land, ctx.now, ctx.rules))


async def stop_losing(ctx: CommandContext) -> None:
    """The parties underway keep to their courses, but will know where those end."""
    await journeys.change(ctx.tx, lost_after=frozenset())


def due(now: int) -> Select[str]:
    """Their ids alone, for those who may not import the truth."""
    return due_by(now)


async def settle(ctx: CommandContext, expedition_id: str) -> None:
    """Does nothing if another worker got there first."""
    timetable = await journeys.get(ctx.tx, expedition_id)
    if timetable and timetable.due_at <= ctx.now:
        await _end(ctx, timetable, timetable.status, timetable.due_at)


async def turn_back(ctx: CommandContext, expedition_id: str) -> bool:
    """False if the expedition has already run its course."""
    timetable = await journeys.get(ctx.tx, expedition_id)
    if timetable is None or timetable.due_at <= ctx.now:
        return False
    await _end(ctx, timetable, ExpeditionStatus.RECALLED, ctx.now)
    return True


async def abandon(ctx: CommandContext, expedition_id: str) -> None:
    """For one that cannot be settled. Its members are back where they set out, and learn nothing."""
    expedition = await expeditions.get(ctx.tx, expedition_id)
    if expedition is None or not await journeys.remove(ctx.tx, journeys.c.id == expedition_id):
        return
    parts = await _still_with(ctx, expedition)
    went = await characters.by_id(ctx.tx, [part.character_id for part in parts])
    lost = await true_hexes(ctx.tx, went)
    stop = Stop(0, next(iter(lost.values()), expedition.start), bool(lost))
    _record_end(ctx, expedition, ExpeditionStatus.RECALLED, parts, stop)
    await participations.change(ctx.tx, participations.c.id.in_([it.id for it in parts]), report=Report())
    await characters.change(ctx.tx, characters.c.id.in_(went), expedition_id=None)
    ended = replace(expedition, status=ExpeditionStatus.RECALLED, ended_at=ctx.now, ended_on=stop.known_hex)
    await expeditions.save(ctx.tx, ended)
    ctx.tx.notify(*went)


async def drop_out(ctx: CommandContext, member: Character) -> None:
    """Someone who is following a leader stops on the last hex reached, and the rest go on.

    After the march, only their own act stops them, so that a leader cannot cheat them of the work.
    """
    timetable = await journeys.get(ctx.tx, member.expedition_id)
    expedition = await expeditions.get(ctx.tx, member.expedition_id)
    if timetable is None or expedition is None or expedition.leader_id == member.id:
        return
    if timetable.due_at <= ctx.now:
        await _end(ctx, timetable, timetable.status, timetable.due_at)
        return
    stop = timetable.stop_at(ctx.now)
    if stop.entered == len(expedition.path) and member.id != ctx.requester.character_id:
        return
    ctx.record(FeedKind.EXPEDITION_LEFT, expeditionId=expedition.id, characterId=member.id, **_as_fed(stop))
    theirs = [
        replace(part, left_at=ctx.now, left_on=stop.known_hex)
        for part in await _still_with(ctx, expedition)
        if part.character_id == member.id
    ]
    # Not the expedition's bare id, which would put them with those who may be lost further on.
    await _halt(
        ctx, expedition, timetable, ExpeditionStatus.RECALLED, theirs, f"{expedition.id}/{stop.entered}"
    )


async def _end(ctx: CommandContext, timetable: Timetable, status: ExpeditionStatus, moment: int) -> None:
    expedition = await expeditions.get(ctx.tx, timetable.id)
    if expedition is None or not await journeys.remove(ctx.tx, journeys.c.id == timetable.id):
        return
    ctx = replace(ctx, now=moment)
    stop, parts = timetable.stop_at(moment), await _still_with(ctx, expedition)
    _record_end(ctx, expedition, status, parts, stop)
    await _halt(ctx, expedition, timetable, status, parts, lost_on=expedition.id)
    if expedition.auto_share and status is ExpeditionStatus.COMPLETED and not stop.lost:
        chart = await auto_share(ctx, _as_walked(expedition, timetable))
        expedition = replace(expedition, chart_id=chart.id if chart else None)
    await expeditions.save(
        ctx.tx, replace(expedition, status=status, ended_at=moment, ended_on=stop.known_hex)
    )


async def _halt(
    ctx: CommandContext,
    expedition: Expedition,
    timetable: Timetable,
    status: ExpeditionStatus,
    parts: Sequence[Participation],
    lost_on: str,
) -> None:
    """These members stop now, and learn what they have seen."""
    stop = timetable.stop_at(ctx.now)
    observations = await Observations.of(ctx, _as_walked(expedition, timetable), timetable, status)
    members = await characters.by_id(ctx.tx, [part.character_id for part in parts])
    ctx.tx.notify(*members)
    for part in parts:
        member = members[part.character_id]
        findings, report = await observations.findings_of(ctx, member.id), Report()
        if stop.lost:
            await arrive_lost(ctx, member, findings, stop.hex, expedition.id)
        else:
            report = await arrive_knowing(ctx, member, findings)
        await participations.save(ctx.tx, replace(part, report=report))
    # Those who have not left their hex are still with whoever else was lost on it.
    lost_with = lost_on if stop.entered else characters.c.lost_on
    await characters.change(
        ctx.tx,
        characters.c.id.in_(members),
        position=(expedition.start, *expedition.path)[stop.entered] if stop.lost else stop.hex,
        lost_on=lost_with if stop.lost else None,
        sensing=observations.noticed.senses[stop.hex],
        expedition_id=None,
    )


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
        **_as_fed(stop),
    )


async def _still_with(ctx: CommandContext, expedition: Expedition) -> list[Participation]:
    of_it = participations.c.expedition_id == expedition.id
    return await participations.all(ctx.tx, of_it, participations.c.left_at.is_(None))


def _as_fed(stop: Stop) -> dict[str, object]:
    return {"endedOn": stop.hex._asdict(), "lost": stop.lost}


def _as_walked(expedition: Expedition, timetable: Timetable) -> Expedition:
    return replace(expedition, start=timetable.start, path=timetable.path)

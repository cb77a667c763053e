"""An expedition's real course: timed over the truth, and settled exactly once."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from sqlalchemy import Select

from fogline.commands.charts.sharing import auto_share
from fogline.commands.game import Act
from fogline.commands.observe.arriving import arrive_knowing, arrive_lost
from fogline.commands.observe.observations import Trek
from fogline.commands.observe.wayfinding import course_of
from fogline.rules.characters.characters import Character
from fogline.rules.expeditions.expeditions import Expedition, ExpeditionStatus
from fogline.rules.expeditions.reports import Participation, Report
from fogline.rules.expeditions.timetables import Journey, Stop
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


async def set_out(act: Act, leader: Character, expedition: Expedition, preview: Preview) -> None:
    """Returns nothing, so that nothing of the truth can reach the answer."""
    start, course = await course_of(act, leader, expedition)
    whole = len(course.path) == len(expedition.path) and not course.strayed
    cut_short = ExpeditionStatus.STRAYED if course.strayed else ExpeditionStatus.BLOCKED
    paces = tuple(pace_on(tile, preview.route.pace) for tile in preview.route.entered)
    work_minutes = preview.work_minutes if whole else 0
    if not (whole or course.strayed):
        # Finding the edge of the world takes as long as finding any other hex impassable.
        work_minutes = slowed(act.rules.travel.guess_minutes, paces[len(course.path)])
    journey = Journey(
        id=expedition.id,
        start=start,
        path=course.path,
        lost_after=course.lost_after,
        outcome=ExpeditionStatus.COMPLETED if whole else cut_short,
        paces=paces[: len(course.path)],
        work_minutes=work_minutes,
        started_at=act.now,
        last_event=act.last_event,
    )
    await journeys.add(act.tx, journey.timed(await load_land(act.tx, journey.path), act.now, act.rules))


async def retime(act: Act, edited: Collection[Hex]) -> None:
    """After the land has changed, for the parties that have it ahead of them."""
    for journey in await journeys.all(act.tx, journeys.c.due_at > act.now):
        if any(hex in edited for hex in journey.path[journey.entered_by(act.now) :]):
            land = await load_land(act.tx, journey.path)
            await journeys.save(act.tx, journey.timed(land, act.now, act.rules))


async def stop_losing(act: Act) -> None:
    """The parties underway keep to their courses, but will know where those end."""
    await journeys.change(act.tx, lost_after=frozenset())


def due(now: int) -> Select[str]:
    """Their ids alone, for those who may not import the truth."""
    return due_by(now)


async def settle(act: Act, expedition_id: str) -> None:
    """Does nothing if another worker got there first."""
    journey = await journeys.get(act.tx, expedition_id)
    if journey and journey.due_at <= act.now:
        await _end(act, journey, journey.status, journey.due_at)


async def turn_back(act: Act, expedition_id: str) -> bool:
    """False if the expedition has already run its course."""
    journey = await journeys.get(act.tx, expedition_id)
    if journey is None or journey.due_at <= act.now:
        return False
    await _end(act, journey, ExpeditionStatus.RECALLED, act.now)
    return True


async def abandon(act: Act, expedition_id: str) -> None:
    """For one that cannot be settled. Its members are back where they set out, and learn nothing."""
    expedition = await expeditions.get(act.tx, expedition_id)
    if expedition is None or not await journeys.remove(act.tx, journeys.c.id == expedition_id):
        return
    parts = await _still_with(act, expedition)
    went = await characters.by_id(act.tx, [part.character_id for part in parts])
    lost = await true_hexes(act.tx, went)
    stop = Stop(0, next(iter(lost.values()), expedition.start), bool(lost))
    _record_end(act, expedition, ExpeditionStatus.RECALLED, parts, stop)
    await participations.change(act.tx, participations.c.id.in_([it.id for it in parts]), report=Report())
    await characters.change(act.tx, characters.c.id.in_(went), expedition_id=None)
    ended = replace(expedition, status=ExpeditionStatus.RECALLED, ended_at=act.now, ended_on=stop.known_hex)
    await expeditions.save(act.tx, ended)
    act.tx.notify(*went)


async def drop_out(act: Act, member: Character) -> None:
    """Someone who is following a leader stops on the last hex reached, and the rest go on.

    After the march, only their own act stops them, so that a leader cannot cheat them of the work.
    """
    journey = await journeys.get(act.tx, member.expedition_id)
    expedition = await expeditions.get(act.tx, member.expedition_id)
    if journey is None or expedition is None or expedition.leader_id == member.id:
        return
    if journey.due_at <= act.now:
        await _end(act, journey, journey.status, journey.due_at)
        return
    stop = journey.stop_at(act.now)
    if stop.entered == len(expedition.path) and member.id != act.requester.character_id:
        return
    act.record(FeedKind.EXPEDITION_LEFT, expeditionId=expedition.id, characterId=member.id, **_as_fed(stop))
    theirs = [
        replace(part, left_at=act.now, left_on=stop.known_hex)
        for part in await _still_with(act, expedition)
        if part.character_id == member.id
    ]
    # Not the expedition's bare id, which would put them with those who may be lost further on.
    await _halt(
        act, expedition, journey, ExpeditionStatus.RECALLED, theirs, f"{expedition.id}/{stop.entered}"
    )


async def _end(act: Act, journey: Journey, status: ExpeditionStatus, moment: int) -> None:
    expedition = await expeditions.get(act.tx, journey.id)
    if expedition is None or not await journeys.remove(act.tx, journeys.c.id == journey.id):
        return
    act = replace(act, now=moment)
    stop, parts = journey.stop_at(moment), await _still_with(act, expedition)
    _record_end(act, expedition, status, parts, stop)
    await _halt(act, expedition, journey, status, parts, lost_on=expedition.id)
    if expedition.auto_share and status is ExpeditionStatus.COMPLETED and not stop.lost:
        chart = await auto_share(act, _as_walked(expedition, journey))
        expedition = replace(expedition, chart_id=chart.id if chart else None)
    await expeditions.save(
        act.tx, replace(expedition, status=status, ended_at=moment, ended_on=stop.known_hex)
    )


async def _halt(
    act: Act,
    expedition: Expedition,
    journey: Journey,
    status: ExpeditionStatus,
    parts: Sequence[Participation],
    lost_on: str,
) -> None:
    """These members stop now, and learn what they have seen."""
    stop = journey.stop_at(act.now)
    trek = await Trek.of(act, _as_walked(expedition, journey), journey, status)
    members = await characters.by_id(act.tx, [part.character_id for part in parts])
    act.tx.notify(*members)
    for part in parts:
        member = members[part.character_id]
        findings, report = await trek.findings_of(act, member.id), Report()
        if stop.lost:
            await arrive_lost(act, member, findings, stop.hex, expedition.id)
        else:
            report = await arrive_knowing(act, member, findings)
        await participations.save(act.tx, replace(part, report=report))
    # Those who have not left their hex are still with whoever else was lost on it.
    lost_with = lost_on if stop.entered else characters.c.lost_on
    await characters.change(
        act.tx,
        characters.c.id.in_(members),
        position=(expedition.start, *expedition.path)[stop.entered] if stop.lost else stop.hex,
        lost_on=lost_with if stop.lost else None,
        sensing=trek.noticed.senses[stop.hex],
        expedition_id=None,
    )


def _record_end(
    act: Act, expedition: Expedition, status: ExpeditionStatus, parts: Sequence[Participation], stop: Stop
) -> None:
    act.record(
        FeedKind.EXPEDITION_ENDED,
        expeditionId=expedition.id,
        kind=expedition.kind.name,
        status=status.name,
        characterIds=[part.character_id for part in parts],
        **_as_fed(stop),
    )


async def _still_with(act: Act, expedition: Expedition) -> list[Participation]:
    of_it = participations.c.expedition_id == expedition.id
    return await participations.all(act.tx, of_it, participations.c.left_at.is_(None))


def _as_fed(stop: Stop) -> dict[str, object]:
    return {"endedOn": stop.hex._asdict(), "lost": stop.lost}


def _as_walked(expedition: Expedition, journey: Journey) -> Expedition:
    return replace(expedition, start=journey.start, path=journey.path)

"""An expedition's real course: timed over the truth, and settled exactly once."""

from collections.abc import Collection
from dataclasses import replace

from fogline.commands.charts.sharing import auto_share
from fogline.commands.game import Act
from fogline.commands.observe.arriving import arrive_knowing, arrive_lost
from fogline.commands.observe.treks import Trek
from fogline.commands.observe.wayfinding import course_of
from fogline.rules.characters import Character
from fogline.rules.expeditions import Expedition, ExpeditionStatus
from fogline.rules.hexes import Hex
from fogline.rules.journeys import Journey
from fogline.rules.reports import Report
from fogline.storage.characters import characters
from fogline.storage.expeditions import expeditions, participations
from fogline.storage.feed import FeedKind
from fogline.storage.truth.journeys import due_by, journeys
from fogline.storage.truth.land import load_land
from fogline.views.planning import Preview
from fogline.views.routes import pace_on
from fogline.views.scene import Scene


async def set_out(act: Act, leader: Character, expedition: Expedition, preview: Preview) -> None:
    """Returns nothing, so that nothing of the truth can reach the answer."""
    start, course = await course_of(act, leader, expedition)
    whole = len(course.path) == len(expedition.path) and not course.strayed
    cut_short = ExpeditionStatus.STRAYED if course.strayed else ExpeditionStatus.BLOCKED
    journey = Journey(
        id=expedition.id,
        start=start,
        path=course.path,
        lost_after=course.lost_after,
        outcome=ExpeditionStatus.COMPLETED if whole else cut_short,
        paces=tuple(pace_on(tile, preview.route.pace) for tile in preview.route.entered[: len(course.path)]),
        work_minutes=preview.work_minutes if whole else 0,
        started_at=act.now,
    )
    await journeys.add(act.tx, journey.timed(await load_land(act.tx, journey.path), act.now, act.rules))


async def retime(act: Act, edited: Collection[Hex]) -> None:
    """After the land has changed, for the parties that have it ahead of them."""
    for journey in await journeys.all(act.tx):
        if any(hex in edited for hex in journey.path[journey.entered_by(act.now) :]):
            land = await load_land(act.tx, journey.path)
            await journeys.save(act.tx, journey.timed(land, act.now, act.rules))


async def stop_losing(act: Act) -> None:
    """The parties underway keep to their courses, but will know where those end."""
    await journeys.change(act.tx, lost_after=frozenset())


async def due(scene: Scene) -> list[str]:
    return await due_by(scene.sql, scene.now)


async def settle(act: Act, expedition_id: str) -> None:
    """Does nothing if another worker got there first."""
    journey = await journeys.get(act.tx, expedition_id)
    if journey and journey.due_at <= act.now:
        await _end(act, journey, journey.status, journey.due_at)


async def settle_all(act: Act) -> None:
    for expedition_id in await due(act):
        await settle(act, expedition_id)


async def turn_back(act: Act, expedition_id: str) -> bool:
    """False if the expedition has already run its course."""
    journey = await journeys.get(act.tx, expedition_id)
    if journey is None or journey.due_at <= act.now:
        return False
    await _end(act, journey, ExpeditionStatus.RECALLED, act.now)
    return True


async def _end(act: Act, journey: Journey, status: ExpeditionStatus, moment: int) -> None:
    expedition = await expeditions.get(act.tx, journey.id)
    if expedition is None or not await journeys.remove(act.tx, journeys.c.id == journey.id):
        return
    act, entered = replace(act, now=moment), journey.entered_by(moment)
    walked = replace(expedition, start=journey.start, path=journey.path)
    standing, lost = journey.hex_after(entered), entered in journey.lost_after
    trek = await Trek.of(act, walked, status, entered)
    parts = await participations.all(act.tx, participations.c.expedition_id == journey.id)
    went = [part.character_id for part in parts]
    act.tx.notify(*went)
    act.record(
        FeedKind.EXPEDITION_ENDED,
        expeditionId=expedition.id,
        kind=expedition.kind.name,
        status=status.name,
        characterIds=went,
        endedOn=standing._asdict(),
        lost=lost,
    )
    members = await characters.by_id(act.tx, went)
    for part in parts:
        member = members[part.character_id]
        findings, report = await trek.findings_of(act, member.id), Report()
        if lost:
            await arrive_lost(act, member, findings, standing, expedition.id)
        else:
            report = await arrive_knowing(act, member, findings)
        await participations.save(act.tx, replace(part, report=report))
    # Those who have not left their hex are still with whoever else was lost on it.
    lost_on = expedition.id if entered else characters.c.lost_on
    await characters.change(
        act.tx,
        characters.c.expedition_id == journey.id,
        position=(expedition.start, *expedition.path)[entered] if lost else standing,
        lost_on=lost_on if lost else None,
        sensing=trek.noticed.senses[standing],
        expedition_id=None,
    )
    if expedition.auto_share and status is ExpeditionStatus.COMPLETED and not lost:
        chart = await auto_share(act, walked)
        expedition = replace(expedition, chart_id=chart.id if chart else None)
    ended = replace(expedition, status=status, ended_at=moment, ended_on=None if lost else standing)
    await expeditions.save(act.tx, ended)

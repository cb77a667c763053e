"""An expedition's real course: timed over the truth, and settled exactly once."""

from collections.abc import Collection
from dataclasses import replace

from fogline.commands.charts.sharing import auto_share
from fogline.commands.game import Act
from fogline.commands.observe.looking import look, sight_at
from fogline.rules.expeditions import Expedition, ExpeditionStatus
from fogline.rules.hexes import Hex
from fogline.rules.journeys import Journey
from fogline.storage.characters import characters
from fogline.storage.expeditions import expeditions, participations
from fogline.storage.feed import FeedKind
from fogline.storage.truth.journeys import due_by, journeys
from fogline.storage.truth.land import load_land
from fogline.views.planning import Preview
from fogline.views.routes import pace_on
from fogline.views.scene import Scene


async def set_out(act: Act, expedition: Expedition, preview: Preview) -> None:
    """Returns nothing, so that nothing of the truth can reach the answer."""
    journey = Journey(
        id=expedition.id,
        path=expedition.path,
        paces=tuple(pace_on(tile, preview.route.pace) for tile in preview.route.entered),
        work_minutes=preview.work_minutes,
        started_at=act.now,
    )
    await journeys.add(act.tx, journey.timed(await load_land(act.tx, journey.path), act.now, act.rules))


async def retime(act: Act, edited: Collection[Hex]) -> None:
    """After the land has changed, for the parties that have it ahead of them."""
    for journey in await journeys.all(act.tx):
        if any(hex in edited for hex in journey.path[journey.entered_by(act.now) :]):
            land = await load_land(act.tx, journey.path)
            await journeys.save(act.tx, journey.timed(land, act.now, act.rules))


async def due(scene: Scene) -> list[str]:
    return await due_by(scene.sql, scene.now)


async def settle(act: Act, expedition_id: str) -> None:
    """Does nothing if another worker got there first."""
    journey = await journeys.get(act.tx, expedition_id)
    if journey and journey.due_at <= act.now:
        status = ExpeditionStatus.BLOCKED if journey.blocked else ExpeditionStatus.COMPLETED
        await _end(act, journey, status, journey.due_at)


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
    size, entered = act.world.size, journey.entered_by(moment)
    in_view = [
        *expedition.path,
        *expedition.explored(size, act.rules),
        *expedition.overlooked(size, act.rules),
    ]
    land = await load_land(act.tx, in_view)
    depths = expedition.sightings(status, entered, land, size, act.rules)
    sight = await sight_at(act, moment, land)
    ended_on = expedition.path[entered - 1] if entered else expedition.start
    parts = await participations.all(act.tx, participations.c.expedition_id == journey.id)
    went = [part.character_id for part in parts]
    act.tx.notify(*went)
    replace(act, now=moment).record(
        FeedKind.EXPEDITION_ENDED,
        expeditionId=expedition.id,
        kind=expedition.kind.name,
        status=status.name,
        characterIds=went,
        endedOn=ended_on._asdict(),
    )
    for part in parts:
        report = await look(act, part.character_id, sight, land, depths, expedition)
        await participations.save(act.tx, replace(part, report=report))
    await characters.change(
        act.tx, characters.c.expedition_id == journey.id, position=ended_on, expedition_id=None
    )
    if expedition.auto_share and status is ExpeditionStatus.COMPLETED:
        chart = await auto_share(replace(act, now=moment), expedition)
        expedition = replace(expedition, chart_id=chart.id if chart else None)
    await expeditions.save(act.tx, replace(expedition, status=status, ended_at=moment, ended_on=ended_on))

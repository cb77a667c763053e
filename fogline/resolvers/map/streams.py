"""Live updates. A stream wakes on a notice or an alarm, proves its token, and pushes only a difference."""

from collections.abc import AsyncGenerator
from time import monotonic

from strawberry import ID

from fogline.auth.access import holder_of, may_read_map, next_expiry, scope_to_read
from fogline.auth.scopes import Scope
from fogline.gates import INHERITED, extends
from fogline.resolvers.context import Context, Info
from fogline.rules.expeditions.expeditions import ExpeditionStatus
from fogline.rules.expeditions.reports import Outing
from fogline.rules.hexes import ChunkKey
from fogline.rules.refusals import not_allowed, not_found
from fogline.rules.world.events import FOREVER
from fogline.schema.map.streams import Subscription
from fogline.storage.db.chunks import chunk_key
from fogline.storage.db.engines import is_outage
from fogline.storage.db.notifications import Ear
from fogline.storage.db.repository import Slice
from fogline.views import lists
from fogline.views.map.scheduler import Alarm, Turn
from fogline.views.map.watching import MapChange, MapWatch

# Opening works out the version of every chunk that the reader knows, which is about half of reading it.
POINTS_A_CHUNK = 50
OUTAGE_SECONDS = 1
# A reader who takes this long to accept a push is next told to compare versions, not told each chunk.
# A count of commits would not do, since some are hidden from the reader.
SLOW_SECONDS = 2
LATEST_EXPEDITIONS = Slice(20)


@extends(
    Subscription,
    INHERITED,
    "Fires when a chunk's version changes, by time alone too. Without `mapId`, the requester's own map. "
    "With `resyncFirst` it opens with a resync: whatever is read after that cannot miss a change.",
    scope=Scope.MAP_READ,
    scope_for=lambda arguments: scope_to_read(arguments.get("mapId")),
    streams=True,
)
async def map_changed(
    info: Info, map_id: ID | None = None, resync_first: bool = False
) -> AsyncGenerator[MapChange, None]:
    context = info.context
    holder_id = (context.requester.character_id or "") if map_id is None else holder_of(map_id)
    # Listen first, then read, so that nothing falls between the two.
    ear, turn = context.ear(holder_id), context.game.scheduler.turn()
    watch = MapWatch(turn.pause)
    async with turn:
        if await _may_read(context, holder_id):
            await watch.look(context.map_of(holder_id), None)
            context.extra_points = POINTS_A_CHUNK * len(watch.chunks)
            # The key was proved before there was an ear to hear of its end.
            await context.renew()
            if alarm := await _map_alarm(context, holder_id, watch):
                return _map_changes(context, holder_id, watch, ear, turn, alarm, resync_first)
    raise not_found("map", "mapId")


@extends(
    Subscription,
    INHERITED,
    "Fires when an expedition of the requester's sets out or ends, and when being found fills its report.",
    scope=Scope.EXPEDITIONS_READ,
    streams=True,
)
async def expedition_changed(info: Info) -> AsyncGenerator[Outing, None]:
    context, character_id = info.context, info.context.requester.character_id
    if character_id is None:
        raise not_allowed("Only a character has expeditions, and this token is not a character's.")
    ear = context.ear(character_id)
    known = (await lists.outings(context.scene, character_id, LATEST_EXPEDITIONS)).items
    return _expedition_changes(context, character_id, known, ear)


async def _map_changes(
    context: Context, holder_id: str, watch: MapWatch, ear: Ear, turn: Turn, first: Alarm, resync_first: bool
) -> AsyncGenerator[MapChange, None]:
    if resync_first:
        yield MapChange([], resync=True)
    alarm: Alarm | None = first
    lost = slow = False
    with context.game.scheduler.serving(ear):
        while True:
            await (ear.wait(OUTAGE_SECONDS) if lost else _sleep(context, ear, alarm))
            try:
                async with turn:
                    notices, deaf = ear.take()
                    lost |= deaf
                    await context.renew()
                    written = None if lost else _written(notices, holder_id)
                    changed = await watch.look(context.map_of(holder_id), written)
                    # After the look, so that what is pushed was written while the key and the right stood.
                    if changed or lost:
                        await context.renew()
                    if not (alarm := await _map_alarm(context, holder_id, watch)):
                        return
            except Exception as error:
                if not is_outage(error):
                    raise
                lost = True
                continue
            offered = monotonic()
            if lost or changed:
                yield MapChange([], resync=True) if lost or slow else MapChange(changed, resync=False)
            lost, slow = False, monotonic() - offered > SLOW_SECONDS


def _written(notices: set[str], holder_id: str) -> list[ChunkKey]:
    return [chunk_key(int(each.partition(":")[2])) for each in notices if each.startswith(f"{holder_id}:")]


async def _map_alarm(context: Context, holder_id: str, watch: MapWatch) -> Alarm | None:
    """None if the map may no longer be read."""
    scene = context.scene
    expiry = await next_expiry(scene.sql, context.requester, holder_id, scene.now)
    if not await _may_read(context, holder_id):
        return None
    until = min(watch.holds_until, _key_expiry(context), expiry or FOREVER)
    return Alarm(scene.world.id, until, watch.edition, watch.last_event, watch.chunks)


async def _expedition_changes(
    context: Context, character_id: str, known: list[Outing], ear: Ear
) -> AsyncGenerator[Outing, None]:
    told = {each.expedition.id: _stage(each, context) for each in known}
    with context.game.scheduler.serving(ear):
        while True:
            try:
                async with context.game.scheduler.turn():
                    ear.take()
                    await context.renew()
                    known = (await lists.outings(context.scene, character_id, LATEST_EXPEDITIONS)).items
                    news = [each for each in known if told.get(each.expedition.id) != _stage(each, context)]
                    if news:
                        await context.renew()
            except Exception as error:
                if not is_outage(error):
                    raise
                await ear.wait(OUTAGE_SECONDS)
                continue
            if news:
                # One at a time, oldest first: the key may end while the reader takes it.
                oldest, latest = news[-1], {each.expedition.id for each in known}
                told = {id: stage for id, stage in told.items() if id in latest}
                told[oldest.expedition.id] = _stage(oldest, context)
                yield oldest
            else:
                await _sleep(context, ear, Alarm(context.scene.world.id, _key_expiry(context)))


async def _sleep(context: Context, ear: Ear, alarm: Alarm | None) -> None:
    """Until a notice or the alarm, with no statement. It raises if a login ends meanwhile."""
    context.game.scheduler.set(ear, alarm)
    while await ear.wait(await context.credentials.seconds_to_recheck()):
        pass
    context.game.scheduler.set(ear, None)


def _key_expiry(context: Context) -> int:
    key = context.requester.key
    return (key and key.expires_at) or FOREVER


def _stage(outing: Outing, context: Context) -> tuple[ExpeditionStatus, bool]:
    filled = bool(outing.report and outing.report.gains)
    return outing.expedition.status, filled and context.requester.has(Scope.MAP_READ)


async def _may_read(context: Context, holder_id: str) -> bool:
    scene = context.scene
    return await may_read_map(scene.sql, context.requester, holder_id, scene.world.id, scene.now)

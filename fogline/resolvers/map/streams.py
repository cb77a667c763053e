"""Live updates. A stream wakes on a notice or its wake condition, rechecks its token, and
pushes any change.
"""

from collections.abc import AsyncGenerator
from time import monotonic

from strawberry import ID

from fogline.auth.access import holder_of, may_read_map, next_expiry, scope_to_read
from fogline.auth.scopes import Scope
from fogline.gates import INHERITED, extends
from fogline.resolvers.context import Context, Info
from fogline.rules.expeditions.expeditions import ExpeditionStatus
from fogline.rules.expeditions.reports import KnownExpedition
from fogline.rules.hexes import ChunkKey
from fogline.rules.refusals import not_allowed, not_found
from fogline.rules.world.events import FOREVER
from fogline.schema.map.streams import Subscription
from fogline.schema.weights import STATEMENT
from fogline.storage.db.chunks import chunk_key
from fogline.storage.db.engines import is_outage
from fogline.storage.db.notifications import Listener
from fogline.storage.db.repository import MAX_PAGE, PageRequest
from fogline.storage.map.maps import marker_topic
from fogline.views.expeditions.expeditions import known_expeditions
from fogline.views.map.markers import MarkerChange, changes_to
from fogline.views.map.scheduler import Turn, WakeCondition
from fogline.views.map.watching import MapChange, MapWatch

# Opening a stream computes the version of each known chunk, which costs about half as much as reading it.
POINTS_A_CHUNK = 50
OUTAGE_SECONDS = 1
# If a client takes this long to accept a push, its next push is a resync and not a list of chunks. Lag is
# measured in time, since a count of commits would reveal those that are hidden from the reader.
SLOW_SECONDS = 2
LATEST_EXPEDITIONS = PageRequest(20)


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
    listener, turn = context.listener(holder_id), context.game.scheduler.turn()
    watch = MapWatch(turn.pause)
    async with turn:
        if await _may_read(context, holder_id):
            await watch.look(context.map_of(holder_id), None)
            context.extra_points = POINTS_A_CHUNK * len(watch.chunks)
            # Check the key again: it may have been revoked before the listener existed.
            await context.renew()
            if condition := await _wake_condition(context, holder_id, watch):
                return _map_changes(context, holder_id, watch, listener, turn, condition, resync_first)
    raise not_found("map", "mapId")


@extends(
    Subscription,
    INHERITED,
    "Fires when a marker is placed, moved, rewritten or deleted. Without `mapId`, the requester's own map. "
    "With `resyncFirst` it opens with a resync: whatever is read after that cannot miss a change.",
    scope=Scope.MAP_READ,
    scope_for=lambda arguments: scope_to_read(arguments.get("mapId")),
    streams=True,
    cost=STATEMENT,
)
async def marker_changed(
    info: Info, map_id: ID | None = None, resync_first: bool = False
) -> AsyncGenerator[MarkerChange, None]:
    context = info.context
    holder_id = (context.requester.character_id or "") if map_id is None else holder_of(map_id)
    listener = context.listener(holder_id, marker_topic(holder_id))
    # Check the key again: it may have been revoked before the listener existed.
    await context.renew()
    if condition := await _while_readable(context, holder_id):
        return _marker_changes(context, holder_id, listener, condition, resync_first)
    raise not_found("map", "mapId")


@extends(
    Subscription,
    INHERITED,
    "Fires when an expedition of the requester's sets out or ends, and when being found fills its report.",
    scope=Scope.EXPEDITIONS_READ,
    streams=True,
)
async def expedition_changed(info: Info) -> AsyncGenerator[KnownExpedition, None]:
    context, character_id = info.context, info.context.requester.character_id
    if character_id is None:
        raise not_allowed("Only a character has expeditions, and this token is not a character's.")
    listener = context.listener(character_id)
    known = (await known_expeditions(context.read_context, character_id, LATEST_EXPEDITIONS)).items
    return _expedition_changes(context, character_id, known, listener)


async def _map_changes(
    context: Context,
    holder_id: str,
    watch: MapWatch,
    listener: Listener,
    turn: Turn,
    first: WakeCondition,
    resync_first: bool,
) -> AsyncGenerator[MapChange, None]:
    if resync_first:
        yield MapChange([], resync=True)
    condition: WakeCondition | None = first
    needs_resync = slow = False
    with context.game.scheduler.serving(listener):
        while True:
            await (listener.wait(OUTAGE_SECONDS) if needs_resync else _sleep(context, listener, condition))
            try:
                async with turn:
                    notices, has_missed = listener.take()
                    needs_resync |= has_missed
                    await context.renew()
                    written = None if needs_resync else _written(notices, holder_id)
                    changed = await watch.look(context.map_of(holder_id), written)
                    # Check access after reading, so that only what was written while the key and the right
                    # were valid is pushed.
                    if changed or needs_resync:
                        await context.renew()
                    if not (condition := await _wake_condition(context, holder_id, watch)):
                        return
            except Exception as error:
                if not is_outage(error):
                    raise
                needs_resync = True
                continue
            offered = monotonic()
            if needs_resync or changed:
                yield MapChange([], resync=True) if needs_resync or slow else MapChange(changed, resync=False)
            needs_resync, slow = False, monotonic() - offered > SLOW_SECONDS


def _written(notices: set[str], holder_id: str) -> list[ChunkKey]:
    return [chunk_key(int(each.partition(":")[2])) for each in notices if each.startswith(f"{holder_id}:")]


async def _wake_condition(context: Context, holder_id: str, watch: MapWatch) -> WakeCondition | None:
    condition = await _while_readable(context, holder_id)
    return condition and WakeCondition(
        condition.world_id,
        min(condition.until, watch.holds_until),
        watch.edition,
        watch.last_event,
        watch.chunks,
    )


async def _while_readable(context: Context, holder_id: str) -> WakeCondition | None:
    """Wakes a stream when its right to read the map may end. None if it has ended."""
    ctx = context.read_context
    expiry = await next_expiry(ctx.sql, context.requester, holder_id, ctx.now)
    if not await _may_read(context, holder_id):
        return None
    return WakeCondition(ctx.world.id, min(_key_expiry(context), expiry or FOREVER))


async def _marker_changes(
    context: Context, holder_id: str, listener: Listener, first: WakeCondition, resync_first: bool
) -> AsyncGenerator[MarkerChange, None]:
    resync, prefix = MarkerChange([], [], resync=True), f"{marker_topic(holder_id)}:"
    if resync_first:
        yield resync
    condition: WakeCondition | None = first
    needs_resync = False
    with context.game.scheduler.serving(listener):
        while True:
            await (listener.wait(OUTAGE_SECONDS) if needs_resync else _sleep(context, listener, condition))
            try:
                async with context.game.scheduler.turn():
                    notices, has_missed = listener.take()
                    ids = [each.removeprefix(prefix) for each in notices if each.startswith(prefix)]
                    needs_resync |= has_missed or len(ids) > MAX_PAGE
                    change = resync if needs_resync else await changes_to(context.read_context, ids)
                    # As for chunks, access is checked after reading.
                    await context.renew()
                    if not (condition := await _while_readable(context, holder_id)):
                        return
            except Exception as error:
                if not is_outage(error):
                    raise
                needs_resync = True
                continue
            if needs_resync or ids:
                yield change
            needs_resync = False


async def _expedition_changes(
    context: Context, character_id: str, known: list[KnownExpedition], listener: Listener
) -> AsyncGenerator[KnownExpedition, None]:
    told = {each.expedition.id: _stage(each, context) for each in known}
    with context.game.scheduler.serving(listener):
        while True:
            try:
                async with context.game.scheduler.turn():
                    listener.take()
                    await context.renew()
                    known = (
                        await known_expeditions(context.read_context, character_id, LATEST_EXPEDITIONS)
                    ).items
                    changes = [
                        each for each in known if told.get(each.expedition.id) != _stage(each, context)
                    ]
                    if changes:
                        await context.renew()
            except Exception as error:
                if not is_outage(error):
                    raise
                await listener.wait(OUTAGE_SECONDS)
                continue
            if changes:
                # Push one at a time, oldest first, since the key may be revoked while the client is
                # receiving.
                oldest, latest = changes[-1], {each.expedition.id for each in known}
                told = {id: stage for id, stage in told.items() if id in latest}
                told[oldest.expedition.id] = _stage(oldest, context)
                yield oldest
            if len(changes) <= 1:
                await sleep_until_notified(context, listener)


async def sleep_until_notified(context: Context, listener: Listener) -> None:
    """For a stream that time alone does not change. It also wakes when its key expires."""
    await _sleep(context, listener, WakeCondition(context.read_context.world.id, _key_expiry(context)))


async def _sleep(context: Context, listener: Listener, condition: WakeCondition | None) -> None:
    """Sleeps until a notice or the wake condition, without querying. Raises if a login ends meanwhile."""
    context.game.scheduler.set(listener, condition)
    while await listener.wait(await context.credentials.seconds_to_recheck()):
        pass
    context.game.scheduler.set(listener, None)


def _key_expiry(context: Context) -> int:
    key = context.requester.key
    return (key and key.expires_at) or FOREVER


def _stage(known_expedition: KnownExpedition, context: Context) -> tuple[ExpeditionStatus, bool]:
    filled = bool(known_expedition.report and known_expedition.report.gains)
    return known_expedition.expedition.status, filled and context.requester.has(Scope.MAP_READ)


async def _may_read(context: Context, holder_id: str) -> bool:
    ctx = context.read_context
    return await may_read_map(ctx.sql, context.requester, holder_id, ctx.world.id, ctx.now)

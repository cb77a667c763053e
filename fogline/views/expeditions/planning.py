"""Planning an expedition. Routes, estimates and refusals come from the character's map alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from fogline.auth.access import readable_archives
from fogline.auth.tokens import Requester
from fogline.rules import checks
from fogline.rules.characters.characters import Character
from fogline.rules.expeditions.expeditions import MAX_PATH, ExpeditionKind, ExpeditionPlan
from fogline.rules.hexes import Hex, distance
from fogline.rules.map.records import EXPLORED, RUMORED, TRAVERSED
from fogline.rules.map.routes import Pace
from fogline.rules.refusals import ErrorCode, Refusal, invalid, not_allowed
from fogline.rules.world.clock import MINUTE
from fogline.storage.characters.characters import characters
from fogline.views.context import ReadContext
from fogline.views.expeditions.bearings import bearings_of
from fogline.views.map.maps import KnownMap
from fogline.views.map.route_searches import Search
from fogline.views.map.routes import Route, find_route
from fogline.views.map.tiles import KnownTile


@dataclass(frozen=True)
class ExpeditionRequest:
    kind: ExpeditionKind
    target: Hex | None = None
    path: Sequence[Hex] | None = None


@dataclass(frozen=True)
class Preview:
    plan: ExpeditionPlan
    route: Route
    explores: list[Hex]
    work_minutes: int
    starts_at: int

    @property
    def estimated_minutes(self) -> int:
        return self.route.estimated_minutes + self.work_minutes

    @property
    def estimated_end(self) -> int:
        return self.starts_at + self.estimated_minutes * MINUTE


async def search_for(
    requester: Requester, request: ExpeditionRequest, ctx: ReadContext, outdated: int
) -> Search:
    """The route search, which is the slow part of `preview`. It is empty if the request will be refused
    before any search.

    `outdated` is the number of earlier searches whose results went out of date.
    """
    if not ctx.rules.expeditions.enabled:
        return Search()
    leader, target = await characters.get(ctx.sql, requester.character_id), request.target
    if leader is None or leader.expedition_id or target is None or not ctx.world.size.holds(target):
        return Search()
    start, pace = (await bearings_of(ctx, leader)).reckoning, Pace.of(leader, ctx.rules)
    map = KnownMap(ctx, leader.id, requester.depth)
    return await Search.made(map, start, target, pace, insist=outdated >= 2)


async def preview(
    map: KnownMap,
    requester: Requester,
    leader: Character,
    request: ExpeditionRequest,
    search: Search | None = None,
) -> Preview:
    """Plans an expedition. If given a `search`, uses its route, or raises `Outdated` if
    that no longer holds.
    """
    size, rules = map.ctx.world.size, map.ctx.rules
    if not rules.expeditions.enabled:
        raise not_allowed("This game has no expeditions: it moves its characters itself.")
    if leader.expedition_id:
        raise Refusal(ErrorCode.ALREADY_UNDERWAY, "You are on an expedition. Wait for it to end first.")
    start, pace = (await bearings_of(map.ctx, leader)).reckoning, Pace.of(leader, rules)
    if request.path is not None and request.target is None:
        route = await _route_along_path(map, start, request.path, pace, lost=leader.lost_on is not None)
    elif request.target is not None and request.path is None:
        route = await _route_to_target(
            map, start, checks.in_world(request.target, size, "target"), pace, search
        )
    else:
        raise invalid("Give either a target or a path.", "target")
    plan = ExpeditionPlan(
        kind=request.kind, start=route.start, path=tuple(route.hexes[1:]), surveying=leader.surveying
    )
    explores = plan.explored(size, rules)
    held = set()
    if plan.kind is ExpeditionKind.SITE_VERIFICATION:
        loaded = await map.around(explores)
        if not await _can_be_verified(map, requester, loaded.tile(plan.target)):
            raise not_allowed(
                f"Your map has nothing to verify at {plan.target}: "
                "it must be a site, a lead, rumored, stale or disputed, "
                "or else stale or disputed in an archive that you can read.",
                "target" if request.target else "path",
            )
        held = {hex for hex in explores if loaded.tile(hex).state >= EXPLORED}
    return Preview(plan, route, explores, plan.work_minutes(held.__contains__, size, rules), map.ctx.now)


async def _can_be_verified(map: KnownMap, requester: Requester, tile: KnownTile) -> bool:
    if tile.state is RUMORED or tile.is_in_doubt or tile.has_lead or tile.site is not None:
        return True
    for guild_id in await readable_archives(map.ctx.sql, requester):
        if (await KnownMap(map.ctx, guild_id, map.depth).around([tile.hex])).tile(tile.hex).is_in_doubt:
            return True
    return False


async def _route_to_target(
    map: KnownMap, start: Hex, target: Hex, pace: Pace, search: Search | None
) -> Route:
    route = await (search.route if search else find_route)(map, start, target, pace)
    if route is None:
        raise Refusal(ErrorCode.NO_KNOWN_ROUTE, f"Your map knows of no way to {target}.", "target")
    if len(route.entered) > MAX_PATH:
        raise invalid(f"An expedition enters at most {MAX_PATH:,} hexes. Aim nearer.", "target")
    return route


async def _route_along_path(
    map: KnownMap, start: Hex, path: Sequence[Hex], pace: Pace, *, lost: bool
) -> Route:
    checks.at_most(path, MAX_PATH, "path")
    for index, (here, there) in enumerate(zip([start, *path], path, strict=False)):
        checks.in_world(there, map.ctx.world.size, "path", index)
        if distance(here, there) != 1:
            raise invalid(f"{there} is not beside {here}. List the hexes to enter, in order.", "path", index)
    loaded = await map.around([start, *path])
    tiles = [loaded.tile(hex) for hex in path]
    for index, tile in enumerate(tiles):
        # A lost character's reckoning may be in the middle of a lake, and they must still be able to walk.
        if tile.state >= TRAVERSED and not tile.passable and not lost:
            raise Refusal(ErrorCode.NO_KNOWN_ROUTE, f"Your map has {tile.hex} as impassable.", "path", index)
    return Route(loaded.tile(start), tiles, pace)

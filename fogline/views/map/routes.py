"""Routes by what a map knows, with a guess wherever it knows nothing."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from operator import getitem
from typing import cast

from fogline import pacing
from fogline.rules.hexes import CHUNK_SIZE, ChunkKey, Hex, distance
from fogline.rules.map.columns import NO_CELL
from fogline.rules.map.drift import Quality, weakest
from fogline.rules.map.records import CHARTED, EXPLORED, RUMORED, STALE, TRAVERSED
from fogline.rules.map.routes import IMPASSABLE, CostGrid, CostsNotLoaded, Pace, slowed
from fogline.rules.world.land import Aggression, HazardLevel
from fogline.views.costs import SCAN_POINTS, SEARCH_POINTS
from fogline.views.map.maps import KnownMap
from fogline.views.map.tiles import KnownChunk, KnownTile


class SafetyRating(Enum):
    SAFE = auto()
    UNCERTAIN = auto()
    RISKY = auto()
    DANGEROUS = auto()


@dataclass(frozen=True)
class Safety:
    """What the map knows of the dangers on the hexes that a route enters."""

    unknown_hexes: int
    stale_hexes: int
    hazardous_hexes: int
    warned_hexes: int
    hostile_hexes: int
    worst_hazard: HazardLevel | None

    @classmethod
    def of(cls, tiles: Sequence[KnownTile]) -> "Safety":
        known = [tile.record.ground for tile in tiles if tile.state >= TRAVERSED]
        hazards = [ground.hazard_level for ground in known if ground]
        explored = [tile.record.content for tile in tiles if tile.state >= EXPLORED]
        return cls(
            unknown_hexes=len(tiles) - len(known),
            stale_hexes=sum(tile.state is STALE for tile in tiles),
            hazardous_hexes=sum(level is not HazardLevel.LOW for level in hazards),
            warned_hexes=sum(bool(tile.state and tile.warnings) for tile in tiles),
            hostile_hexes=sum(
                any(creature.aggression is Aggression.HOSTILE for creature in content.creatures or ())
                for content in explored
                if content
            ),
            worst_hazard=max(hazards, default=None),
        )

    @property
    def rating(self) -> SafetyRating:
        """Leaves creatures out, so that a key without the content layer can read it."""
        if self.warned_hexes or self.worst_hazard is HazardLevel.HIGH:
            return SafetyRating.DANGEROUS
        if self.hazardous_hexes:
            return SafetyRating.RISKY
        return SafetyRating.UNCERTAIN if self.unknown_hexes or self.stale_hexes else SafetyRating.SAFE


@dataclass(frozen=True)
class Route:
    origin: KnownTile
    entered: list[KnownTile]
    pace: Pace

    @property
    def start(self) -> Hex:
        return self.origin.hex

    @property
    def quality(self) -> Quality | None:
        return weakest([tile.shown_quality for tile in (self.origin, *self.entered)])

    @property
    def hexes(self) -> list[Hex]:
        return [self.start, *(tile.hex for tile in self.entered)]

    @cached_property
    def estimated_minutes(self) -> int:
        return sum(
            # Only lost characters plan across hexes that their map has as impassable.
            minutes_to_enter(tile, self.pace)
            or slowed(tile.chunk.reading.ctx.rules.travel.guess_minutes, self.pace.usual)
            for tile in self.entered
        )

    @cached_property
    def safety(self) -> Safety:
        return Safety.of(self.entered)


def pace_on(tile: KnownTile, pace: Pace) -> int:
    return pace.familiar if tile.state is CHARTED else pace.usual


def minutes_to_enter(tile: KnownTile, pace: Pace) -> int:
    if tile.state < TRAVERSED:
        travel = tile.chunk.reading.ctx.rules.travel
        return slowed(
            travel.hint_minutes if tile.state and tile.record.route_hint else travel.guess_minutes, pace.usual
        )
    return slowed(tile.travel_minutes or IMPASSABLE, pace_on(tile, pace))


async def find_route(map: KnownMap, start: Hex, goal: Hex, pace: Pace) -> Route | None:
    size = map.ctx.world.size
    if not (size.holds(start) and size.holds(goal)):
        return None
    path = await _path(map, start, goal, pace)
    if path is None:
        return None
    loaded = await map.around([start, *path])
    return Route(loaded.tile(start), [loaded.tile(hex) for hex in path], pace)


async def _path(map: KnownMap, start: Hex, goal: Hex, pace: Pace) -> list[Hex] | None:
    rules, size, steps = map.ctx.rules, map.ctx.world.size, distance(start, goal)
    least = min(rules.land.least_minutes, rules.travel.guess_minutes, rules.travel.hint_minutes)
    grid, loaded = CostGrid(size, slowed(least, min(pace.usual, pace.familiar))), set[ChunkKey]()

    async def search(keys: list[ChunkKey]) -> list[Hex] | None:
        if not (more := [key for key in keys if key not in loaded]):
            raise CostsNotLoaded
        loaded.update(more)
        for chunk in await map.scan(more):
            await pacing.paid_step(SCAN_POINTS)
            grid.set_chunk(chunk.key, _minutes_by_cell(chunk, pace))
        return await _quickest(grid, start, goal)

    # Most searches stay near their ends, and need not unpack the whole map.
    for margin in min(steps + 1, CHUNK_SIZE // 2), CHUNK_SIZE // 2:
        with suppress(CostsNotLoaded):
            return await search(size.chunks_near(start, steps + margin))
    return await search(size.chunks())


async def _quickest(grid: CostGrid, start: Hex, goal: Hex) -> list[Hex] | None:
    search = grid.quickest(start, goal)
    while True:
        try:
            searched = next(search)
        except StopIteration as finished:
            return cast(list[Hex] | None, finished.value)
        await pacing.paid_step(searched * SEARCH_POINTS)


def _minutes_by_cell(chunk: KnownChunk, pace: Pace) -> list[int]:
    """As `minutes_to_enter` gives, for a whole chunk at once."""
    rules, columns = chunk.reading.ctx.rules, chunk.memory.columns
    unladen = [it and rules.land.minutes_to_enter(it) for it in columns.ground.palette]
    guessed = [slowed(rules.travel.guess_minutes, pace.usual)] * len(unladen)
    usual, familiar = (
        [slowed(it or IMPASSABLE, factor) for it in unladen] for factor in (pace.usual, pace.familiar)
    )
    # Whether a hex has gone stale matters only if it was charted.
    states = chunk.ageing.states if CHARTED in columns.state.palette else columns.state
    tables = states.each(lambda it: guessed if it < TRAVERSED else familiar if it is CHARTED else usual)
    minutes = list(map(getitem, tables, columns.ground.indexes or NO_CELL))
    for cell in columns.route_hint.cells_where(bool):
        if columns.state.at(cell) is RUMORED:
            minutes[cell] = slowed(rules.travel.hint_minutes, pace.usual)
    return minutes

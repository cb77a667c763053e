"""Losing the way on unfamiliar ground, and taking a fix."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum
from itertools import pairwise
from typing import Annotated, NamedTuple

from msgspec import Meta

from fogline.rules.characters.characters import Character
from fogline.rules.hexes import DIRECTIONS, Hex, Size, neighbours
from fogline.rules.map.findings import Findings
from fogline.rules.map.records import TRAVERSED, Record
from fogline.rules.sections import BySkill, Points, Reach, Section, Table
from fogline.rules.world.clock import DAY, MINUTE
from fogline.rules.world.dice import Dice
from fogline.rules.world.land import MovementClass

Hour = Annotated[int, Meta(ge=0, le=24)]


class NavigationAid(IntEnum):
    NONE = 1
    STARS = 2
    SUN = 3
    COMPASS = 4


class AidBonus(Table[int], frozen=True):
    none: Reach = 0
    stars: Reach = 1
    sun: Reach = 2
    compass: Reach = 2


class Navigator(Section, frozen=True):
    veer_percent: Points  # for each unfamiliar hex
    error: Reach


class Navigation(Section, frozen=True):
    skill: BySkill[Navigator] = BySkill(
        untrained=Navigator(veer_percent=30, error=7),
        familiar=Navigator(veer_percent=25, error=6),
        practiced=Navigator(veer_percent=20, error=5),
        skilled=Navigator(veer_percent=16, error=4),
        expert=Navigator(veer_percent=12, error=3),
        master=Navigator(veer_percent=8, error=2),
    )
    aid: AidBonus = AidBonus()
    compass_veer: Decimal = Decimal("0.5")
    precision_per_hex: Annotated[int, Meta(ge=1, le=100)] = 20
    least_error: Annotated[int, Meta(ge=1, le=20)] = 1
    sunrise: Hour = 6
    sunset: Hour = 18

    def veer_chance(self, leader: Character) -> Decimal:
        steadied = self.compass_veer if leader.has_compass else Decimal(1)
        return self.skill[leader.navigation].veer_percent * steadied / 100

    def best_aid(self, navigator: Character, clear_sky: bool, now: int) -> NavigationAid:
        aids = [NavigationAid.COMPASS] if navigator.has_compass else []
        if clear_sky:
            by_day = self.sunrise <= now % DAY // (60 * MINUTE) < self.sunset
            aids.append(NavigationAid.SUN if by_day else NavigationAid.STARS)
        return max(aids, key=self.aid.__getitem__, default=NavigationAid.NONE)

    def error(self, navigator: Character, precision: int, aid: NavigationAid) -> int:
        blur = (100 - precision) // self.precision_per_hex
        return max(self.least_error, self.skill[navigator.navigation].error + blur - self.aid[aid])


@dataclass(frozen=True, kw_only=True)
class Fix:
    """A lost character's estimate of their position: they are within `error` hexes of `hex`."""

    id: str  # the character's
    chart_id: str
    hex: Hex
    error: int
    aid: NavigationAid
    taken_at: int


@dataclass(frozen=True, kw_only=True)
class Straying:
    """Where a lost character really is, and what they have seen while lost. It is never shown to them."""

    id: str  # the character's
    hex: Hex
    since: str  # the expedition on which they last knew where they were
    notebook: Findings  # what they have seen since, which they cannot yet place on their map


class TruePath(NamedTuple):
    """The hexes that a party really enters, which differ from its `ExpeditionPlan` if it veers or is lost.

    It is secret, and has no times. It is worked out once, on setting out, and copied into the `Timetable`.
    """

    path: tuple[Hex, ...]
    # The steps (counts of hexes entered) after which the party does not know where it is.
    lost_after: frozenset[int] = frozenset()
    # True if the party stopped early, on familiar ground that was not where it expected to be.
    strayed: bool = False


def is_familiar(record: Record) -> bool:
    """Whether a party can recognise the hex: it was seen in person, or the map shows a road or trail."""
    on_a_way = record.ground is not None and record.ground.movement_class is not MovementClass.WILDERNESS
    return on_a_way or record.in_person.state >= TRAVERSED


def steer(
    start: Hex,
    planned: Sequence[Hex],
    familiar: Callable[[Hex], bool],
    lost: bool,
    veer_chance: Decimal,
    dice: Dice,
    size: Size,
) -> TruePath:
    """Where a party really goes when it follows the plan's compass directions from `start`.

    `planned[0]` is where the party believes that it starts, which may differ from `start` if it is lost.
    """
    if lost and familiar(start) and start != planned[0]:
        return TruePath((), strayed=True)
    lost = lost and not familiar(start)
    here, path, lost_after = start, list[Hex](), {0} if lost else set[int]()
    for turn, (behind, ahead) in enumerate(pairwise(planned), 1):
        heading, around = DIRECTIONS.index((ahead.q - behind.q, ahead.r - behind.r)), neighbours(here)
        here = around[heading]
        roll = dice.roll(turn, 20_000)
        if size.holds(here) and (lost or not familiar(here)) and roll // 2 < veer_chance * 10_000:
            aside = around[(heading + (1 if roll % 2 else -1)) % len(around)]
            # A party that is not lost would notice veering onto familiar ground, so it never does.
            if size.holds(aside) and (lost or not familiar(aside)):
                here = aside
        if not size.holds(here):
            break
        path.append(here)
        if lost := not familiar(here):
            lost_after.add(turn)
        elif here != ahead:
            return TruePath(tuple(path), frozenset(lost_after), strayed=True)
    return TruePath(tuple(path), frozenset(lost_after))


def fix_on(straying: Straying, error: int, salt: bytes, size: Size) -> Hex:
    """The estimated position: a random walk of `error` steps from the true hex.

    All fixes from one spot follow the same walk, so combining many reveals no more than the most precise one
    does.
    """
    hex, dice = straying.hex, Dice(salt, f"fix/{straying.since}/{straying.hex}")
    for turn in range(error):
        step = [*neighbours(hex), hex][dice.roll(turn, len(DIRECTIONS) + 1)]
        hex = step if size.holds(step) else hex
    return hex

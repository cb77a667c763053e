"""Expeditions: what each kind looks at, and how long the work takes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from math import ceil
from typing import NamedTuple

from fogline.rules.characters.characters import SkillBand
from fogline.rules.hexes import Hex, Size, neighbours, rim, within
from fogline.rules.map.records import EXPLORED, SURVEYED, TRAVERSED, KnowledgeState
from fogline.rules.ruleset import Rules
from fogline.rules.world.land import TrueHex

MAX_PATH = 2000


class ExpeditionKind(IntEnum):
    MARCH = 1
    ROUTE_SURVEY = 2
    AREA_SWEEP = 3
    SITE_VERIFICATION = 4
    EMERGENCY_RECON = 5


class ExpeditionStatus(IntEnum):
    UNDERWAY = 1
    COMPLETED = 2
    BLOCKED = 3
    RECALLED = 4
    STRAYED = 5


class Look(NamedTuple):
    """How deeply a party looked at a hex, and at which step of its path."""

    depth: KnowledgeState
    step: int  # how many hexes the party had entered


@dataclass(frozen=True, kw_only=True)
class ExpeditionPlan:
    """What a party intends to do: a kind of work and a route.

    It is worked out from an `ExpeditionRequest` and the leader's map, so it holds no secrets. Where the party
    really goes is its `TruePath`.
    """

    kind: ExpeditionKind
    start: Hex
    path: tuple[Hex, ...]  # the hexes to enter
    surveying: SkillBand  # the leader's skill when the party set out

    @property
    def target(self) -> Hex:
        return self.path[-1] if self.path else self.start

    def explored(self, size: Size, rules: Rules) -> list[Hex]:
        """The hexes that the party explores in full, if it completes the plan."""
        match self.kind:
            case ExpeditionKind.ROUTE_SURVEY:
                return list(dict.fromkeys((self.start, *self.path)))
            case ExpeditionKind.AREA_SWEEP:
                return size.clip(within(self.target, rules.surveying[self.surveying].radius))
            case ExpeditionKind.SITE_VERIFICATION:
                return size.clip(within(self.target, 1))
            case _:
                return []

    def overlooked(self, size: Size, rules: Rules) -> list[Hex]:
        """The hexes that the party surveys from a distance."""
        match self.kind:
            case ExpeditionKind.ROUTE_SURVEY | ExpeditionKind.AREA_SWEEP:
                return size.clip(sorted(rim(self.explored(size, rules))))
            case ExpeditionKind.EMERGENCY_RECON:
                return size.clip(within(self.target, rules.fieldwork.recon_radius))
            case _:
                return []

    def work_minutes(self, holds_content: Callable[[Hex], bool], size: Size, rules: Rules) -> int:
        if self.kind is ExpeditionKind.EMERGENCY_RECON:
            return rules.fieldwork.recon_minutes
        explored = self.explored(size, rules)
        rechecked = sum(map(holds_content, explored)) if self.kind is ExpeditionKind.SITE_VERIFICATION else 0
        surveys = len(explored) - rechecked + rechecked * rules.fieldwork.verification_time
        return ceil(surveys * rules.surveying[self.surveying].survey_minutes)

    def field_quality(self, held_content: bool, rules: Rules) -> int:
        """Confidence before the hazard penalty."""
        verified = held_content and self.kind is ExpeditionKind.SITE_VERIFICATION
        return (
            rules.fieldwork.quality[self.kind]
            + rules.surveying[self.surveying].confidence_bonus
            + (rules.fieldwork.verification_bonus if verified else 0)
        )

    def sightings(
        self, status: ExpeditionStatus, entered: int, land: Mapping[Hex, TrueHex], size: Size, rules: Rules
    ) -> dict[Hex, Look]:
        """The last and deepest look at each hex, after entering `entered` hexes and ending with `status`."""
        looks = {hex: Look(TRAVERSED, step) for step, hex in enumerate(self.path[:entered], 1)}
        # A blocked party sees the hex that stopped it. There is no such hex if a lost party met the edge of
        # the world.
        if status is ExpeditionStatus.BLOCKED and entered < len(self.path):
            looks[self.path[entered]] = Look(SURVEYED, entered)
        if status is not ExpeditionStatus.COMPLETED:
            return looks
        passed = {hex: step for step, hex in enumerate((self.start, *self.path))}
        on_the_way = passed if self.kind is ExpeditionKind.ROUTE_SURVEY else {}
        for hex in self.overlooked(size, rules):
            if self.kind is not ExpeditionKind.EMERGENCY_RECON or land[hex].hazard_tags:
                beside = (on_the_way[near] for near in neighbours(hex) if near in on_the_way)
                looks[hex] = Look(SURVEYED, max(beside, default=entered))
        return looks | {
            hex: Look(EXPLORED, on_the_way.get(hex, entered)) for hex in self.explored(size, rules)
        }


@dataclass(frozen=True, kw_only=True)
class Expedition(ExpeditionPlan):
    """The stored expedition: its plan, with its leader, status and dates.

    Its path stays the planned one, and `estimated_end` comes from the leader's map. The real path and times
    are in its `Timetable`. A member is shown it through `KnownExpedition`.
    """

    id: str
    leader_id: str
    status: ExpeditionStatus
    started_at: int
    estimated_end: int
    ended_at: int | None = None
    ended_on: Hex | None = None  # stays None if the party ended up lost
    auto_share: bool = False
    shares_content: bool = True  # False if the key that asked for `auto_share` could not read content
    chart_id: str | None = None

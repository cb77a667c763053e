"""Every number of the game, with its default. A game team overrides any of them from a TOML file."""

from decimal import Decimal
from enum import Enum
from functools import cached_property
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from fogline.rules.charts.scales import Scales
from fogline.rules.expeditions.navigation import Navigation
from fogline.rules.limits import Limits
from fogline.rules.map.leads import Leads
from fogline.rules.map.senses import Senses
from fogline.rules.places.opening import Opening
from fogline.rules.sections import BySkill, Hexes, Minutes, Points, Reach, Section, Table
from fogline.rules.world.land import MovementClass, TerrainFamily, is_passable


class RulesError(Exception):
    """A rule set that the game cannot run on."""


class EntryMinutes(Table[int], frozen=True):
    road: Minutes = 10
    trail: Minutes = 15
    plains: Minutes = 20
    forest: Minutes = 30
    hills: Minutes = 35
    river: Minutes = 40
    marsh: Minutes = 45
    mountain: Minutes = 60


class ArmorFactors(Table[Decimal], frozen=True):
    none: Decimal = Decimal(1)
    light: Decimal = Decimal("1.1")
    heavy: Decimal = Decimal("1.25")


class Travel(Section, frozen=True, dict=True):
    minutes: EntryMinutes = EntryMinutes()
    armor: ArmorFactors = ArmorFactors()
    max_encumbrance: Decimal = Decimal("1.5")
    familiarity: Decimal = Decimal("0.9")
    guess_minutes: Minutes = 30
    hint_minutes: Minutes = 20

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.max_encumbrance < 1:
            raise ValueError("max_encumbrance must be at least 1")

    @property
    def least_minutes(self) -> int:
        return int(min(*msgspec.structs.astuple(self.minutes), self.guess_minutes, self.hint_minutes))

    @cached_property
    def entry_minutes(self) -> dict[MovementClass, dict[TerrainFamily, int | None]]:
        """`minutes_to_enter` as a lookup table, for code that reads thousands of hexes."""
        return {
            way: {each: self.minutes_to_enter(each, way) for each in TerrainFamily} for way in MovementClass
        }

    def minutes_to_enter(self, terrain: TerrainFamily, movement_class: MovementClass) -> int | None:
        if not is_passable(terrain, movement_class):
            return None
        return self.minutes[terrain if movement_class is MovementClass.WILDERNESS else movement_class]


class Surveyor(Section, frozen=True):
    radius: Reach
    survey_minutes: Minutes
    confidence_bonus: Points


class HazardPenalty(Table[int], frozen=True):
    low: Points = 0
    moderate: Points = 5
    high: Points = 15


class FieldQuality(Table[int], frozen=True):
    route_survey: Points = 65
    area_sweep: Points = 70
    site_verification: Points = 70


class Fieldwork(Section, frozen=True):
    quality: FieldQuality = FieldQuality()
    hazard_penalty: HazardPenalty = HazardPenalty()
    verification_bonus: Points = 15
    verification_time: Decimal = Decimal("0.5")
    uncharted_precision: Points = 50
    recon_radius: Reach = 6
    recon_minutes: Minutes = 60


class BaseDrift(Table[Decimal], frozen=True):
    slow: Decimal = Decimal("0.5")
    medium: Decimal = Decimal(2)
    fast: Decimal = Decimal(5)
    extreme: Decimal = Decimal(20)


class Drift(Section, frozen=True):
    base: BaseDrift = BaseDrift()
    stale_below: Points = 40
    warning_days: Annotated[int, Meta(ge=0, le=3650)] = 7


class Cartographer(Section, frozen=True):
    """What one level of cartography can do. The defaults are for someone who can neither chart nor copy."""

    tile_snapshot: Hexes = 0
    route_chart: Hexes = 0
    map_sheet: Hexes = 0
    site_chart: Hexes = 0
    copies: bool = False
    annotates: bool = False
    merges: bool = False
    precision: Points = 50
    retention: Decimal = Decimal(1)
    copy_loss: Points = 15
    copy_penalty: Decimal = Decimal("0.1")
    annotation_loss: Literal["finest_layer", "finest_but_hazard", "last_note", "nothing"] = "finest_layer"

    def most_hexes(self, kind: Enum) -> int:
        return int(getattr(self, kind.name.lower()))


_PRACTICED = Cartographer(tile_snapshot=3, route_chart=12, copies=True, precision=60)
_SKILLED = replace(
    _PRACTICED,
    route_chart=30,
    map_sheet=61,
    site_chart=61,
    annotates=True,
    precision=75,
    retention=Decimal("0.9"),
    copy_loss=10,
    annotation_loss="finest_but_hazard",
)
_EXPERT = replace(
    _SKILLED,
    route_chart=60,
    map_sheet=169,
    site_chart=169,
    merges=True,
    precision=88,
    retention=Decimal("0.75"),
    copy_loss=5,
    copy_penalty=Decimal("0.05"),
    annotation_loss="last_note",
)
_MASTER = replace(
    _EXPERT,
    route_chart=120,
    map_sheet=400,
    site_chart=400,
    precision=97,
    retention=Decimal("0.5"),
    copy_loss=2,
    annotation_loss="nothing",
)


class Charts(Section, frozen=True):
    teaches_from: Points = 60  # the confidence and freshness at which a chart teaches more than rumor
    dispute_within: Points = 10
    poor_past_generation: Annotated[int, Meta(ge=0)] = 3
    care_package: Annotated[int, Meta(ge=0, le=20)] = 2  # the fewest charts that parents hand over


class Contracts(Section, frozen=True):
    # How long a contract stands once it is first taken, before its poster may cancel it.
    notice_days: Annotated[int, Meta(ge=0, le=3650)] = 3


class Rules(Section, frozen=True):
    travel: Travel = Travel()
    surveying: BySkill[Surveyor] = BySkill(
        untrained=Surveyor(radius=1, survey_minutes=30, confidence_bonus=0),
        familiar=Surveyor(radius=1, survey_minutes=30, confidence_bonus=3),
        practiced=Surveyor(radius=2, survey_minutes=24, confidence_bonus=6),
        skilled=Surveyor(radius=2, survey_minutes=20, confidence_bonus=12),
        expert=Surveyor(radius=3, survey_minutes=15, confidence_bonus=18),
        master=Surveyor(radius=3, survey_minutes=12, confidence_bonus=24),
    )
    fieldwork: Fieldwork = Fieldwork()
    drift: Drift = Drift()
    cartography: BySkill[Cartographer] = BySkill(
        Cartographer(), Cartographer(), _PRACTICED, _SKILLED, _EXPERT, _MASTER
    )
    charts: Charts = Charts()
    scales: Scales = Scales()
    leads: Leads = Leads()
    opening: Opening = Opening()
    navigation: Navigation = Navigation()
    senses: Senses = Senses()
    contracts: Contracts = Contracts()
    limits: Limits = Limits()


def in_hundredths(factor: Decimal) -> int:
    return int(factor * 100)


def rules_with(overrides: dict[str, Any]) -> Rules:
    """The default rules, with the values in `overrides` replacing theirs."""
    try:
        return msgspec.convert(_overlay(msgspec.to_builtins(Rules()), overrides), Rules)
    except msgspec.ValidationError as error:
        raise RulesError(str(error).replace("`$.", "`")) from error


def as_toml(section: Section, path: str = "") -> str:
    values = msgspec.structs.asdict(section)
    numbers = [
        f"{name} = {_literal(value)}" for name, value in values.items() if not isinstance(value, Section)
    ]
    tables = [
        as_toml(value, f"{path}.{name}") for name, value in values.items() if isinstance(value, Section)
    ]
    return "\n\n".join(["\n".join([f"[{path[1:]}]", *numbers]), *tables] if numbers else tables)


def _literal(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_literal, value))}]"
    return msgspec.json.encode(value).decode() if isinstance(value, str) else str(value).lower()


def _overlay(defaults: Any, overrides: Any) -> Any:
    if not (isinstance(defaults, dict) and isinstance(overrides, dict)):
        return overrides
    return defaults | {key: _overlay(defaults.get(key), value) for key, value in overrides.items()}

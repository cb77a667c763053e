"""Every number of the game, with its default. A game team overrides any of them from a TOML file."""

import re
from decimal import Decimal
from enum import Enum
from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar, get_args, get_type_hints

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from fogline.rules.characters.characters import SkillBand
from fogline.rules.charts.scales import Scales
from fogline.rules.expeditions.navigation import Navigation
from fogline.rules.limits import Limits
from fogline.rules.map.leads import Leads
from fogline.rules.map.senses import Senses
from fogline.rules.places.opening import Opening
from fogline.rules.sections import BySkill, Hexes, Minutes, Points, Reach, Section, Table
from fogline.rules.world.declarations import DeclaredField, DeclaredTerrain, check_names
from fogline.rules.world.own_fields import OWN_FIELDS
from fogline.rules.world.roaming import Roaming
from fogline.rules.world.terrains import Terrains
from fogline.rules.world.tile_fields import TileFields

S = TypeVar("S", bound=Section)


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


class Travel(Section, frozen=True):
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
    uncertain_below: Points = 60  # the confidence under which a client marks a hex as uncertain
    poor_past_generation: Annotated[int, Meta(ge=0)] = 3
    care_package: Annotated[int, Meta(ge=0, le=20)] = 2  # the fewest charts that parents hand over


class Contracts(Section, frozen=True):
    # How long a contract stands once it is first taken, before its poster may cancel it.
    notice_days: Annotated[int, Meta(ge=0, le=3650)] = 3


class Expeditions(Section, frozen=True):
    enabled: bool = True  # a game with movement of its own reports what is seen through `observe`


class Rules(Section, frozen=True, dict=True):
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
    roaming: Roaming = Roaming()
    contracts: Contracts = Contracts()
    limits: Limits = Limits()
    expeditions: Expeditions = Expeditions()
    terrains: dict[str, DeclaredTerrain] = msgspec.field(default_factory=dict)
    tile_fields: dict[str, DeclaredField] = msgspec.field(default_factory=dict)

    def __post_init__(self) -> None:
        check_names(self.terrains, self.tile_fields)
        for scale, shows in msgspec.structs.asdict(self.scales).items():
            for name in shows.omits:
                if name not in self.tile_fields or self.tile_fields[name].known_from == "traversed":
                    raise ValueError(
                        f"scales.{scale}.omits has {name!r}, which must be one of [tile_fields], "
                        "known from surveyed or explored"
                    )

    @cached_property
    def fields(self) -> TileFields:
        return TileFields((*OWN_FIELDS, *(each.as_field(name) for name, each in self.tile_fields.items())))

    @cached_property
    def noticing_reach(self) -> int:
        """How far from a hex the land can affect what someone notices there."""
        leads = self.leads
        return max(1, leads.walking, self.roaming.reach, *(leads.concealed[skill] for skill in SkillBand))

    @cached_property
    def land(self) -> Terrains:
        return Terrains(self.terrains, self.travel.minutes)


def in_hundredths(factor: Decimal) -> int:
    return int(factor * 100)


def rules_with(overrides: dict[str, Any]) -> Rules:
    """The default rules, with the values in `overrides` replacing theirs."""
    # msgspec does not say which entry of a dict is at fault, so each declaration is tried alone first.
    for table, kind in ("terrains", DeclaredTerrain), ("tile_fields", DeclaredField):
        for name, entry in entries.items() if isinstance(entries := overrides.get(table), dict) else ():
            _converted(entry, kind, f"[{table}.{_key(name)}]: ")
    return _converted(_overlay(msgspec.to_builtins(Rules()), overrides), Rules)


def _converted(values: Any, kind: type[S], where: str = "") -> S:
    try:
        return msgspec.convert(values, kind)
    except msgspec.ValidationError as error:
        message = str(error).replace("`$.", "`")
        if wrong := re.fullmatch(r"Invalid enum value .* - at `(\w+)`", message):
            hint = get_type_hints(kind)[wrong[1]]
            words = [
                word for part in get_args(hint) for word in get_args(part) or [part] if type(word) is str
            ]
            message += f". Use one of: {', '.join(words)}"
        raise RulesError(where + message) from error


def as_toml(section: Section | dict[str, Section], path: str = "") -> str:
    values = section if isinstance(section, dict) else msgspec.structs.asdict(section)
    inner = {name: value for name, value in values.items() if isinstance(value, Section | dict)}
    lines = [
        f"{name} = {_literal(it)}" for name, it in values.items() if name not in inner and it is not None
    ]
    tables = [as_toml(value, f"{path}.{_key(name)}") for name, value in inner.items() if value]
    return "\n\n".join(["\n".join([f"[{path[1:]}]", *lines]), *tables] if lines else tables)


def _key(name: str) -> str:
    return name if re.fullmatch("[A-Za-z0-9_-]+", name) else _literal(name)


def _literal(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, str):  # TOML escapes what JSON does, and DEL too
        return msgspec.json.encode(value).decode().replace("\x7f", r"\u007f")
    return str(value).lower()


def _overlay(defaults: Any, overrides: Any) -> Any:
    if not (isinstance(defaults, dict) and isinstance(overrides, dict)):
        return overrides
    return defaults | {key: _overlay(defaults.get(key), value) for key, value in overrides.items()}

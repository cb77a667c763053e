"""Charts as objects: their kinds, shapes and annotations, and the grants that let others read them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import pairwise
from typing import TypeVar

from fogline.rules import checks
from fogline.rules.characters.characters import SkillBand
from fogline.rules.characters.languages import Literacy
from fogline.rules.charts.drawings import Drawing, DrawingShape, shapes_for
from fogline.rules.charts.names import ChartName
from fogline.rules.charts.plans import Plan
from fogline.rules.hexes import Hex, distance, is_connected
from fogline.rules.map.drift import Quality
from fogline.rules.map.records import ChartScale
from fogline.rules.refusals import ErrorCode, Refusal, invalid
from fogline.rules.ruleset import Cartographer, Rules
from fogline.rules.world.land import Value

T = TypeVar("T")

MAX_ANNOTATIONS = 200


class ChartKind(IntEnum):
    TILE_SNAPSHOT = 1
    ROUTE_CHART = 2
    MAP_SHEET = 3
    SITE_CHART = 4


class ChartDetail(IntEnum):
    TERRAIN_ONLY = 1
    FULL = 2


class ChartOrigin(IntEnum):
    DRAWN = 1
    REDRAWN = 2
    COPIED = 3
    MERGED = 4
    REVERIFIED = 5
    ISSUED = 6


class AnnotationLayer(IntEnum):
    """From the coarsest to the finest."""

    HAZARD = 1
    SITE = 2
    NOTE = 3


class GrantScope(IntEnum):
    CHARACTER = 1
    PARTY = 2
    GUILD = 3
    CONTRACT = 4


class Annotation(Value, frozen=True):
    hex: Hex
    layer: AnnotationLayer
    text: str
    language: str = ""  # in input, empty means the writer's first language


class Altered(Value, frozen=True):
    """Which fields of a hex the maker falsified. It is kept on their own chart, and never on a copy."""

    hex: Hex
    fields: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Design:
    """What a maker chooses about a chart, as opposed to the records on it."""

    kind: ChartKind
    title: str
    hexes: tuple[Hex, ...]
    annotations: tuple[Annotation, ...] = ()
    detail: ChartDetail = ChartDetail.FULL
    scale: ChartScale = ChartScale.REGIONAL
    names: tuple[ChartName, ...] = ()
    drawings: tuple[Drawing, ...] = ()
    plan: Plan | None = None
    place_id: str | None = None  # the place that the plan is of. No reader is told it.

    @property
    def shapes(self) -> list[DrawingShape]:
        """What may be drawn on it."""
        return shapes_for(self.scale, self.place_id is not None)


@dataclass(frozen=True, kw_only=True)
class Chart(Design):
    """A destroyed chart has neither a holder nor an archive. Its row stays, for lineage."""

    id: str
    holder_id: str | None
    archive_id: str | None  # the id of the guild whose archive holds it
    maker_id: str | None
    origin: ChartOrigin
    generation: int
    made_at: int
    made_quality: Quality
    area_ids: tuple[int, ...]
    depth: int  # how many charts come before it in its lineage
    sources: tuple[str, ...]  # what it was made from
    alterations: tuple[Altered, ...] = ()
    likeness: str | None = None  # shared by the copies that it may stack with
    with_maker: bool = False  # it has never changed hands, and so counts against its maker's limit


@dataclass(frozen=True, kw_only=True)
class Grant:
    id: str
    chart_id: str
    scope: GrantScope
    audience_id: str
    granted_at: int
    expires_at: int | None


def too_unskilled(what: str, skill: SkillBand, *field: str) -> Refusal:
    return Refusal(ErrorCode.SKILL_TOO_LOW, f"At {skill.name} cartography you cannot {what}.", *field)


def unbroken_route(hexes: Sequence[Hex]) -> int:
    """How many of the hexes, from the first on, are in path order."""
    gaps = (index for index, step in enumerate(pairwise(hexes), 1) if distance(*step) != 1)
    return next(gaps, len(hexes))


def most_hexes(design: Design, skill: SkillBand, rules: Rules) -> int:
    return rules.scales[design.scale].fits(rules.cartography[skill].most_hexes(design.kind))


def check_shape(design: Design, skill: SkillBand, rules: Rules, field: str) -> None:
    kind, hexes, most = design.kind, design.hexes, most_hexes(design, skill, rules)
    what = kind.name if design.scale is ChartScale.REGIONAL else f"{kind.name} at {design.scale.name} scale"
    if not most:
        raise too_unskilled(f"make a {what}", skill, "kind" if field == "hexes" else field)
    if len(hexes) > max(most_hexes(design, band, rules) for band in SkillBand):
        raise invalid(f"No {what} holds {len(hexes):,} hexes. Yours holds at most {most}.", field)
    if len(hexes) > most:
        raise too_unskilled(f"put more than {most} hexes on a {what}", skill, field)
    if not hexes or len(set(hexes)) < len(hexes):
        raise invalid("A chart needs at least one hex, and each only once.", field)
    if kind is ChartKind.ROUTE_CHART:
        if (gap := unbroken_route(hexes)) < len(hexes):
            here, there = hexes[gap - 1], hexes[gap]
            raise invalid(f"{there} is not beside {here}. List a route in path order.", field, gap)
    elif not is_connected(hexes):
        raise invalid(f"The hexes of a {kind.name} must be connected.", field)


def checked_annotations(
    annotations: Sequence[Annotation], hexes: Sequence[Hex], skill: SkillBand, writer: Literacy, rules: Rules
) -> tuple[Annotation, ...]:
    if annotations and not rules.cartography[skill].annotates:
        raise too_unskilled("annotate a chart", skill, "annotations")
    checks.at_most(annotations, MAX_ANNOTATIONS, "annotations")
    for index, each in enumerate(annotations):
        if each.hex not in hexes:
            raise invalid(f"{each.hex} is not on the chart.", "annotations", index, "hex")
    return tuple(
        Annotation(
            each.hex,
            each.layer,
            checks.note(each.text, "annotations", index, "text"),
            writer.language_for(each.language, "annotations", index, "language"),
        )
        for index, each in enumerate(annotations)
    )


def as_copied(chart: Chart, copier: Cartographer) -> Chart:
    """The chart with only the annotations and tokens that survive copying."""
    annotations = _surviving(chart.annotations, [it.layer for it in chart.annotations], copier)
    plan = chart.plan
    tokens = _surviving(plan.tokens, [it.zoom for it in plan.tokens], copier) if plan else ()
    return replace(chart, annotations=annotations, plan=plan and Plan(plan.grid, tokens))


def _surviving(details: Sequence[T], layers: Sequence[IntEnum], copier: Cartographer) -> tuple[T, ...]:
    """A less skilled copier loses more of the finest layer that is left."""
    if not details:
        return ()
    coarsest, *_, finest_possible = type(finest := max(layers))
    lost = [index for index, layer in enumerate(layers) if layer is finest]
    match copier.annotation_loss:
        case "finest_but_hazard" if finest is coarsest:
            lost = []
        case "last_note":
            lost = lost[-1:] if finest is finest_possible else []
        case "nothing":
            lost = []
    return tuple(each for index, each in enumerate(details) if index not in lost)


def is_poor_stock(generation: int, quality: Quality, rules: Rules) -> bool:
    return generation > rules.charts.poor_past_generation or quality.freshness < rules.drift.stale_below


def cover_title(title: str) -> str:
    """Removes the position that the first release put in auto-shared titles: a cover must not show it."""
    generated = re.fullmatch(r"(Route survey|Area sweep|Site verification) at \(-?\d+, -?\d+\)", title)
    return generated[1] if generated else title

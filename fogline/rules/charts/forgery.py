"""Leaving things out of a chart, and making them up.

A forged record is exactly the record that the same field work would have made if the claims were true, so
nothing in it marks it as forged. A forger can lie about what is on a hex, but not about when it was explored.
The record ages at the true rate, whatever drift tier it claims.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from fogline.rules import checks
from fogline.rules.charts.charts import Altered
from fogline.rules.charts.drafting import ChartHex
from fogline.rules.expeditions.reports import shown_as
from fogline.rules.hexes import Hex
from fogline.rules.map.records import EXPLORED, Content, KnowledgeState, SeenSite
from fogline.rules.refusals import invalid
from fogline.rules.ruleset import Rules
from fogline.rules.world.land import BIOME_HINTS, Value, hazard_level_of

V = TypeVar("V", bound=Value)


class ClaimedSite(NamedTuple):
    kind: str
    name: str | None = None
    concealed: bool = False


@dataclass(frozen=True)
class Alteration:
    hex: Hex
    claims: dict[str, Any]  # values for fields of a record's layers; for `site`, a `ClaimedSite` or None

    @property
    def summary(self) -> Altered:
        return Altered(self.hex, tuple(map(shown_as, self.claims)))


@dataclass(frozen=True)
class Forger:
    depth: KnowledgeState
    known_sites: Sequence[SeenSite]  # the sites on the forger's map
    invent: Callable[[str], int]  # gives an invented site a mark, always the same for the same claim
    rules: Rules

    def forged(self, own: Mapping[Hex, ChartHex], alterations: Sequence[Alteration]) -> dict[Hex, ChartHex]:
        chart_hexes = dict(own)
        # A claimed site with the kind and name of a known site gets that site's mark, so that it appears to
        # have moved or grown.
        sites = (*self.known_sites, *(chart_hex.record.site_at(self.depth) for chart_hex in own.values()))
        marks = {(site.kind, site.name): site.mark for site in sites if site and site.name}
        for index, each in enumerate(alterations):
            if each.hex not in own:
                raise invalid(f"{each.hex} is not on the chart.", "alterations", index, "hex")
            if chart_hexes[each.hex] is not own[each.hex]:
                raise invalid(f"{each.hex} is altered twice.", "alterations", index, "hex")
            if not each.claims:
                raise invalid("An alteration must claim something of its hex.", "alterations", index)
            claims = _checked(each.claims, "alterations", index)
            if "site" in claims:
                claims |= self._site(
                    claims["site"], each.hex, own[each.hex].record.site_at(self.depth), marks
                )
            chart_hexes[each.hex] = self._with_claims(own[each.hex], claims)
        return chart_hexes

    def _site(
        self,
        claimed: ClaimedSite | None,
        hex: Hex,
        seen: SeenSite | None,
        marks: Mapping[tuple[str, str], int],
    ) -> dict[str, Any]:
        if claimed is None:
            return {"site": None, "concealed_site": None}
        kind, name, concealed = claimed
        if seen and (seen.kind, seen.name) == (kind, name):
            mark = seen.mark
        elif name and (kind, name) in marks:
            mark = marks[kind, name]
        else:
            mark = self.invent(f"{kind}\0{name}" if name else f"{kind}\0\0{hex.q},{hex.r}")
        site = SeenSite(mark, kind, name)
        return {"site": None if concealed else site, "concealed_site": site if concealed else None}

    def _with_claims(self, own: ChartHex, claims: dict[str, Any]) -> ChartHex:
        """Applies the claims and updates every derived value, since a mismatch would expose the forgery."""
        record, quality = own.record, own.quality
        assert record.ground and record.survey and record.content
        if claims.get("terrain", record.ground.terrain) is not record.ground.terrain:
            claims = {"terrain_kind": None} | claims
        if "hazard_tags" in claims:
            level, penalty = hazard_level_of(claims["hazard_tags"]), self.rules.fieldwork.hazard_penalty
            claims = claims | {"hazard_level": level}
            confidence = quality.confidence + quality.deducted - penalty[level]
            quality = replace(quality, confidence=max(0, min(100, confidence)))
        if "drift_tier" in claims:
            claims = claims | {"drift_score": float(self.rules.drift.base[claims["drift_tier"]])}
        ground = _with(record.ground, claims)
        record = replace(
            record,
            biome_hint=BIOME_HINTS[ground.terrain],
            ground=ground,
            survey=_with(record.survey, claims),
            content=_with(record.content, claims),
        )
        return own._replace(record=record).with_quality(quality)


def altered_at(alterations: Sequence[Altered], depth: KnowledgeState) -> list[Altered]:
    """The alterations as shown to a reader who may look no deeper than `depth`."""
    hidden = set() if depth >= EXPLORED else {*map(shown_as, Content.__struct_fields__)} - {"site"}
    shown = (Altered(it.hex, tuple(name for name in it.fields if name not in hidden)) for it in alterations)
    return [each for each in shown if each.fields]


def _with(layer: V, claims: Mapping[str, Any]) -> V:
    return replace(layer, **{name: claims[name] for name in layer.__struct_fields__ if name in claims})


def _checked(claims: Mapping[str, Any], *field: checks.Step) -> dict[str, Any]:
    """Validates claims by the same limits as true hexes, so that a chart cannot claim anything impossible."""
    clean = dict(claims)
    for name, value in claims.items():
        at = (*field, shown_as(name))
        if name in ("hazard_tags", "visibility_tags", "treasure_flags"):
            clean[name] = checks.tags(value, *at)
        elif name in ("resources", "creatures"):
            clean[name] = checks.kinds(value, *at)
        elif name == "water_coverage":
            checks.between(value, 0, 1, *at)
        elif name == "terrain_kind" and value is not None:
            clean[name] = checks.word(value, *at)
        elif name == "site" and value is not None:
            called = checks.name(value.name, *at, "name") if value.name else None
            clean[name] = ClaimedSite(checks.word(value.kind, *at, "kind"), called, value.concealed)
    return clean

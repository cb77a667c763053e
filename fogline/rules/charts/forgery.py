"""Leaving things out of a chart, and making them up.

A forged record is exactly the record that the same field work would have made if the claims were true, so
nothing in it marks it as forged. A forger can lie about what is on a hex, but not about when it was explored.
The record ages at the true rate, whatever drift tier it claims.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec.structs import replace

from fogline.rules import checks
from fogline.rules.charts.charts import Altered
from fogline.rules.charts.drafting import ChartHex
from fogline.rules.hexes import Hex
from fogline.rules.map.records import EXPLORED, KnowledgeState, Record, SeenSite
from fogline.rules.refusals import invalid
from fogline.rules.ruleset import Rules
from fogline.rules.world.land import hazard_level_of
from fogline.rules.world.tile_fields import LAYERS, TileField, TileFields, checked_values, with_values


class ClaimedSite(NamedTuple):
    kind: str
    name: str | None = None
    concealed: bool = False


@dataclass(frozen=True)
class Alteration:
    hex: Hex
    claims: dict[TileField, Any]
    claims_site: bool = False  # whether it says what site is there, which may be none
    site: ClaimedSite | None = None

    @property
    def summary(self) -> Altered:
        return Altered(self.hex, (*(each.shown_as for each in self.claims), *["site"] * self.claims_site))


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
            if not (each.claims or each.claims_site):
                raise invalid("An alteration must claim something of its hex.", "alterations", index)
            chart_hex = self._with_claims(own[each.hex], each.claims, "alterations", index)
            if each.claims_site:
                claimed = each.site and _checked(each.site, "alterations", index, "site")
                chart_hex = chart_hex._replace(
                    record=self._with_site(chart_hex.record, claimed, each.hex, marks)
                )
            chart_hexes[each.hex] = chart_hex
        return chart_hexes

    def _with_site(
        self, record: Record, claimed: ClaimedSite | None, hex: Hex, marks: Mapping[tuple[str, str], int]
    ) -> Record:
        assert record.survey and record.content
        site, concealed = None, False
        if claimed:
            kind, name, concealed = claimed
            if (seen := record.site_at(self.depth)) and (seen.kind, seen.name) == (kind, name):
                mark = seen.mark
            elif name and (kind, name) in marks:
                mark = marks[kind, name]
            else:
                mark = self.invent(f"{kind}\0{name}" if name else f"{kind}\0\0{hex.q},{hex.r}")
            site = SeenSite(mark, kind, name)
        return replace(
            record,
            survey=replace(record.survey, site=None if concealed else site),
            content=replace(record.content, concealed_site=site if concealed else None),
        )

    def _with_claims(self, own: ChartHex, claims: Mapping[TileField, Any], *at: checks.Step) -> ChartHex:
        """Applies the claims and updates every derived value, since a mismatch would expose the forgery.

        Claims have the same limits as true hexes, so that a chart cannot claim anything impossible.
        """
        record, quality, rules = own.record, own.quality, self.rules
        assert record.ground and record.survey and record.content
        claims = rules.land.completed(checked_values(claims, *at), record.ground, *at)
        claimed = {each.shown_as for each in claims}
        ground, survey, content = (
            with_values(
                getattr(record, layer), {it: value for it, value in claims.items() if it.layer == layer}
            )
            for layer in LAYERS.values()
        )
        if "hazardTags" in claimed:
            ground = replace(ground, hazard_level=hazard_level_of(survey.hazard_tags))
            penalty = rules.fieldwork.hazard_penalty[ground.hazard_level]
            quality = replace(
                quality, confidence=max(0, min(100, quality.confidence + quality.deducted - penalty))
            )
        if "driftTier" in claimed:
            content = replace(content, drift_score=float(rules.drift.base[content.drift_tier]))
        if (ground.terrain, ground.terrain_kind) != (record.ground.terrain, record.ground.terrain_kind):
            record = replace(record, biome_hint=rules.land.biome_hint(ground))
        record = replace(record, ground=ground, survey=survey, content=content)
        return own._replace(record=record).with_quality(quality)


def altered_at(alterations: Sequence[Altered], depth: KnowledgeState, fields: TileFields) -> list[Altered]:
    """The alterations as shown to a reader who may look no deeper than `depth`."""
    readable = {"site", *(each.shown_as for each in fields if each.known_from <= depth)}
    readable |= {"plan"} if depth >= EXPLORED else set()
    shown = (Altered(it.hex, tuple(name for name in it.fields if name in readable)) for it in alterations)
    return [each for each in shown if each.fields]


def _checked(site: ClaimedSite, *at: checks.Step) -> ClaimedSite:
    name = checks.name(site.name, *at, "name") if site.name else None
    return ClaimedSite(checks.word(site.kind, *at, "kind"), name, site.concealed)

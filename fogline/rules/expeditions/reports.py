"""What one member gained from an expedition: the difference between their map before and after."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from msgspec.structs import asdict

from fogline.rules.expeditions.expeditions import Expedition, ExpeditionStatus
from fogline.rules.hexes import Hex
from fogline.rules.map.records import EXPLORED, SURVEYED, KnowledgeState, Record
from fogline.rules.ruleset import Rules
from fogline.rules.world.land import HazardLevel, Value
from fogline.rules.world.tile_fields import TileFields, camel_case

# The tile field that shows each remembered value, where the two names differ.
_SHOWN_AS = {"area_id": "area", "concealed_site": "site"}


class HexGain(Value, frozen=True):
    hex: Hex
    before: KnowledgeState
    after: KnowledgeState


class SiteFind(Value, frozen=True):
    hex: Hex
    kind: str
    name: str | None
    concealed: bool


class HazardNote(Value, frozen=True):
    hex: Hex
    level: HazardLevel
    tags: tuple[str, ...] | None


class ContentFind(Value, frozen=True):
    """The kinds of thing that an explored hex held."""

    hex: Hex
    resources: tuple[str, ...]
    creatures: tuple[str, ...]
    treasure_flags: tuple[str, ...]


class Correction(Value, frozen=True):
    """A hex that differed from what the map showed, with the names of the fields that differed."""

    hex: Hex
    surface: tuple[str, ...]
    content: tuple[str, ...]

    @property
    def fields(self) -> list[str]:
        return list(dict.fromkeys((*self.surface, *self.content)))


class Report(Value, frozen=True):
    """What one expedition added to one member's map."""

    gains: tuple[HexGain, ...] = ()
    sites: tuple[SiteFind, ...] = ()
    hazards: tuple[HazardNote, ...] = ()
    corrections: tuple[Correction, ...] = ()
    leads: tuple[Hex, ...] = ()
    # The new sites and leads as a key without CONTENT_READ sees them. A site can be new to such a key even
    # though the map already held it as concealed.
    plain_sites: tuple[SiteFind, ...] | None = None
    plain_leads: tuple[Hex, ...] | None = None
    contents: tuple[ContentFind, ...] = ()
    refreshed: tuple[Hex, ...] = ()
    steps: int | None = None  # how many hexes of the planned path the member entered, if they kept to it

    def sites_at(self, depth: KnowledgeState) -> list[SiteFind]:
        if depth < EXPLORED and self.plain_sites is not None:
            return list(self.plain_sites)
        return [site for site in self.sites if depth >= EXPLORED or not site.concealed]

    def leads_at(self, depth: KnowledgeState) -> list[Hex]:
        return list(self.leads if depth >= EXPLORED or self.plain_leads is None else self.plain_leads)

    def corrections_at(self, depth: KnowledgeState) -> list[Correction]:
        if depth >= EXPLORED:
            return list(self.corrections)
        return [Correction(each.hex, each.surface, ()) for each in self.corrections if each.surface]


@dataclass(frozen=True, kw_only=True)
class Participation:
    """A character's part in an expedition."""

    id: str
    expedition_id: str
    character_id: str
    report: Report | None = None
    # For someone who left the party on the way: when, and on which hex unless they were lost.
    left_at: int | None = None
    left_on: Hex | None = None


@dataclass(frozen=True)
class KnownExpedition:
    """What one member is told about an expedition: the `Expedition` as they know it, and their own report.

    This is what the API returns. It holds nothing from the `Timetable` that the member has not learned.
    """

    expedition: Expedition
    report: Report | None

    @classmethod
    def of(cls, expedition: Expedition, part: Participation) -> "KnownExpedition":
        """A member who left early sees the expedition as recalled at that moment, and nothing of the rest."""
        if part.left_at is not None:
            recalled = ExpeditionStatus.RECALLED
            expedition = replace(
                expedition, status=recalled, ended_at=part.left_at, ended_on=part.left_on, chart_id=None
            )
        return cls(expedition, part.report)


def new_sites(
    seen: Mapping[Hex, Record], known: Collection[int], depth: KnowledgeState
) -> tuple[SiteFind, ...]:
    """The sites in `seen` that are new to the map.

    `known` holds the marks that it already showed at `depth`.
    """
    sites: dict[int, SiteFind] = {}
    for hex, new in seen.items():
        if (site := new.site_at(depth)) and site.mark not in known:
            sites.setdefault(site.mark, SiteFind(hex, site.kind, site.name, not new.site_at(SURVEYED)))
    return tuple(sites.values())


def report(
    before: Mapping[Hex, tuple[KnowledgeState, Record]], seen: Mapping[Hex, Record], rules: Rules
) -> Report:
    """Builds a report, except for its sites and leads. `before` holds each hex's earlier state and record."""
    gains, hazards, corrections = [], [], []
    for hex, new in seen.items():
        state, old = before[hex]
        if new.state > state or (new.state is EXPLORED and state > EXPLORED):
            gains.append(HexGain(hex, state, new.state))
        if new.ground and new.ground.hazard_level is not HazardLevel.LOW:
            hazards.append(HazardNote(hex, new.ground.hazard_level, new.survey and new.survey.hazard_tags))
        if old.ground is None:
            continue  # the map had nothing to correct
        if (old.ground, old.survey, old.content) == (new.ground, new.survey, new.content):
            continue
        # A detail that the old chart's scale omitted does not count as a correction.
        compared = old, new, rules.scales.abridged(new, old.scale), rules.fields
        surface = (*_differences("ground", *compared), *_differences("survey", *compared))
        content = tuple(_differences("content", *compared))
        if surface or content:
            corrections.append(Correction(hex, surface, content))
    return Report(
        tuple(gains),
        hazards=tuple(hazards),
        corrections=tuple(corrections),
        contents=tuple(_contents(seen)),
        refreshed=tuple(hex for hex, new in seen.items() if new.content and before[hex][0] >= EXPLORED),
    )


def _contents(seen: Mapping[Hex, Record]) -> Iterator[ContentFind]:
    for hex, record in seen.items():
        if (held := record.content) and (held.resources or held.creatures or held.treasure_flags):
            resources = tuple(each.kind for each in held.resources or ())
            creatures = tuple(each.kind for each in held.creatures or ())
            yield ContentFind(hex, resources, creatures, held.treasure_flags or ())


def _differences(layer: str, held: Record, seen: Record, drawn: Record, fields: TileFields) -> Iterator[str]:
    old, new, abridged = (getattr(each, layer) for each in (held, seen, drawn))
    if old is not None and new is not None and old != new:
        if not held.imported and held.dates[layer] > seen.dates[layer]:
            return  # the map has a later look at this layer, so this one corrects nothing
        for name, value in asdict(new).items():
            if name == "extra":
                yield from (it.shown_as for it in fields.differing(layer, old, new) if it.key)
            elif getattr(old, name) not in (value, getattr(abridged, name, value)):
                yield camel_case(_SHOWN_AS.get(name, name))

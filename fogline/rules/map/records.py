"""What a map remembers of a hex: a layer for each depth of looking, and when it was seen.

These values are the stored format. Append fields, with defaults; never reorder them.
"""

from enum import IntEnum

from msgspec.structs import replace

from fogline.rules.map.drift import RecordQuality
from fogline.rules.world.land import (
    BiomeHint,
    CreaturePresence,
    DriftTier,
    ElevationBand,
    Extra,
    HazardLevel,
    MovementClass,
    ResourceNode,
    TerrainFamily,
    Value,
)


class KnowledgeState(IntEnum):
    """Ordered by how much can be read: each state shows everything that the one before it does."""

    UNKNOWN = 0
    RUMORED = 1
    TRAVERSED = 2
    SURVEYED = 3
    EXPLORED = 4
    CHARTED = 5
    STALE = 6


UNKNOWN, RUMORED, TRAVERSED, SURVEYED, EXPLORED, CHARTED, STALE = KnowledgeState


class ChartScale(IntEnum):
    """From the closest to the widest. Field work is REGIONAL, the one scale that leaves nothing out."""

    STRUCTURAL = 1
    SETTLEMENT = 2
    REGIONAL = 3
    COUNTY = 4
    DUCHY = 5
    KINGDOM = 6
    CONTINENT = 7
    WORLD = 8

    @property
    def omissions(self) -> int:
        """Ranks the scales by how much they leave out."""
        return 0 if self is ChartScale.REGIONAL else self


class SeenSite(Value, frozen=True):
    mark: int  # equal on every hex of one site, and says nothing of the site's key
    kind: str
    name: str | None


class Ground(Value, frozen=True):
    """The layer that is seen by walking through a hex."""

    terrain: TerrainFamily
    movement_class: MovementClass
    hazard_level: HazardLevel
    terrain_kind: str | None
    extra: Extra = ()


class Survey(Value, frozen=True):
    """The layer that is seen by surveying a hex, even from nearby."""

    elevation_band: ElevationBand
    water_coverage: float
    hazard_tags: tuple[str, ...] | None  # None, here and in `Content`, where a scale leaves it out
    visibility_tags: tuple[str, ...] | None
    area_id: int | None
    site: SeenSite | None
    extra: Extra = ()


class Content(Value, frozen=True):
    """The layer that is found only by exploring the hex itself."""

    resources: tuple[ResourceNode, ...] | None
    creatures: tuple[CreaturePresence, ...] | None
    treasure_flags: tuple[str, ...] | None
    drift_tier: DriftTier
    drift_score: float
    concealed_site: SeenSite | None
    extra: Extra = ()


class Dispute(Value, frozen=True):
    """When two sources of a hex were found to disagree, and on which fields of a tile."""

    arose_at: int
    fields: tuple[str, ...] = ()


class Record(Value, frozen=True):
    """What one map knows about one hex."""

    state: KnowledgeState  # never STALE, which is worked out when read
    biome_hint: BiomeHint | None = None
    first_hand: bool = False
    ground: Ground | None = None
    seen_at: int = 0
    survey: Survey | None = None
    surveyed_at: int = 0
    content: Content | None = None
    quality: RecordQuality | None = None
    disputed: bool = False
    route_hint: bool = False
    imported: bool = False
    own: "Record | None" = None  # if this record is imported: what the holder has seen in person
    source_id: str | None = None  # the id of its chart, in an archive; otherwise of a player's rumor
    scale: ChartScale = ChartScale.REGIONAL
    # Kept after the dispute has ended, so that field work older than the dispute cannot reopen it.
    dispute: Dispute | None = None

    @property
    def in_person(self) -> "Record":
        """What the holder has seen themselves, ignoring anything learned from a chart."""
        return (self.own or BLANK) if self.imported else self

    @property
    def dates(self) -> dict[str, int]:
        """When each layer was seen, by its attribute; 0 if it never was."""
        explored_at = self.quality.explored_at if self.quality else 0
        return {"ground": self.seen_at, "survey": self.surveyed_at, "content": explored_at}

    def cut_to(self, depth: KnowledgeState) -> "Record":
        """Without the layers that lie deeper than `depth`."""
        if depth >= EXPLORED:
            return self
        state = min(self.state, depth)
        if depth is SURVEYED:
            return replace(self, state=state, content=None, quality=None, disputed=False, dispute=None)
        if depth is TRAVERSED:
            return Record(state, self.biome_hint, self.first_hand, self.ground, self.seen_at)
        return Record(state, self.biome_hint, route_hint=self.route_hint) if depth is RUMORED else BLANK

    def site_at(self, depth: KnowledgeState) -> SeenSite | None:
        """The site, for a reader who may look no deeper than `depth`."""
        depth = min(depth, self.state)
        if depth >= SURVEYED and self.survey and self.survey.site:
            return self.survey.site
        return self.content.concealed_site if depth >= EXPLORED and self.content else None

    @property
    def open_dispute(self) -> Dispute | None:
        if self.disputed and self.dispute is None and self.quality:
            return Dispute(self.quality.explored_at)  # the first release kept no date
        return self.dispute if self.disputed else None

    @property
    def holds_content(self) -> bool:
        return self.state >= EXPLORED


BLANK = Record(UNKNOWN)


def remember(old: Record, seen: Record) -> Record:
    """A record after a new look. The look renews the layers that it reached, and leaves the rest."""
    if seen.state is RUMORED:
        return old if old.state > RUMORED else replace(seen, route_hint=old.route_hint)
    if old.seen_at > seen.seen_at and old.first_hand and not old.imported:
        return _with_earlier_look(old, seen)
    if seen.state >= min(old.state, EXPLORED):
        return seen
    if old.imported:
        old = replace(old, own=remember(old.in_person, seen))
    renewed = replace(
        old, biome_hint=seen.biome_hint, first_hand=True, ground=seen.ground, seen_at=seen.seen_at
    )
    if seen.state is SURVEYED:
        return replace(renewed, survey=seen.survey, surveyed_at=seen.surveyed_at)
    return renewed


def _with_earlier_look(held: Record, seen: Record) -> Record:
    """Takes each layer from the later look. An expedition reports late, and `observe` can overtake it."""
    if held.quality and seen.quality:
        deepest = seen if seen.quality.explored_at > held.quality.explored_at else held
    else:
        deepest = seen if seen.state > held.state else held
    surveyed = max(held, seen, key=lambda each: (each.survey is not None, each.surveyed_at))
    return replace(
        deepest,
        biome_hint=held.biome_hint,
        ground=held.ground,
        seen_at=held.seen_at,
        survey=surveyed.survey,
        surveyed_at=surveyed.surveyed_at,
    )

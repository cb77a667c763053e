"""Looking at a hex: the one step by which the truth becomes a record."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from fogline.rules.hexes import Hex
from fogline.rules.map.drift import RecordQuality, drift_rate
from fogline.rules.map.records import (
    RUMORED,
    SURVEYED,
    TRAVERSED,
    Content,
    Ground,
    KnowledgeState,
    Record,
    SeenSite,
    Survey,
)
from fogline.rules.ruleset import Rules, in_hundredths
from fogline.rules.world.land import Area, TrueHex, TrueSite, mark_of
from fogline.rules.world.roaming import Wild


@dataclass(frozen=True)
class Sight:
    """The circumstances of one look, such as its time, which are the same for every hex seen."""

    at: int
    last_event: int
    areas: dict[int, Area]
    salt: bytes  # the world's secret, so that a site's mark cannot be matched to a guessed key
    rules: Rules
    # What has been worked out so far. Many hexes are alike, and more still in their quality.
    _seen: dict[object, Record] = field(default_factory=dict, init=False, repr=False, compare=False)
    _qualities: dict[object, RecordQuality] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    def see(self, land: TrueHex, depth: KnowledgeState, field_quality: int = 0) -> Record:
        """Makes the record of a true hex, with only the layers that a look of this depth reveals."""
        key = land, depth, field_quality
        return self._seen.get(key) or self._seen.setdefault(key, self._record(*key))

    def wild(self, land: Mapping[Hex, TrueHex]) -> Wild:
        return Wild(land, self.rules.roaming, self.salt, self.rules.land.is_passable)

    def _record(self, land: TrueHex, depth: KnowledgeState, field_quality: int) -> Record:
        rules, fields, hint = self.rules, self.rules.fields, self.rules.land.biome_hint(land)
        if depth is RUMORED:
            return Record(RUMORED, hint)
        ground = Ground(hazard_level=land.hazard_level, **fields.seen_in(land, "ground"))
        if depth is TRAVERSED:
            return Record(depth, hint, True, ground, self.at)
        site = land.site and self._site(land.site)
        concealed = land.site is not None and land.site.concealed
        survey = Survey(
            area_id=land.published_area_id, site=None if concealed else site, **fields.seen_in(land, "survey")
        )
        if depth is SURVEYED:
            return Record(depth, hint, True, ground, self.at, survey, self.at)
        content = Content(
            drift_score=float(rules.drift.base[land.drift_tier]),
            concealed_site=site if concealed else None,
            **fields.seen_in(land, "content"),
        )
        key = land.area_id, ground.hazard_level, land.drift_tier, field_quality
        if key not in self._qualities:
            self._qualities[key] = self._quality(land, field_quality)
        return Record(depth, hint, True, ground, self.at, survey, self.at, content, self._qualities[key])

    def _quality(self, land: TrueHex, field_quality: int) -> RecordQuality:
        rules, area = self.rules, None if land.area_id is None else self.areas.get(land.area_id)
        confidence = max(0, min(100, field_quality - rules.fieldwork.hazard_penalty[land.hazard_level]))
        return RecordQuality(
            explored_at=self.at,
            last_event=self.last_event,
            confidence=confidence,
            deducted=field_quality - confidence,
            precision=rules.fieldwork.uncharted_precision,
            rate=drift_rate(
                in_hundredths(rules.drift.base[land.drift_tier]), area.change_rate if area else 100
            ),
        )

    def _site(self, site: TrueSite) -> SeenSite:
        return SeenSite(mark_of(site.key, self.salt), site.kind, site.name or None)

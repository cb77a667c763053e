"""Looking at a hex: the one step by which the truth becomes a record."""

from dataclasses import dataclass

from fogline.rules.map.drift import RecordQuality, drift_rate
from fogline.rules.map.records import EXPLORED, Content, Ground, KnowledgeState, Record, SeenSite, Survey
from fogline.rules.ruleset import Rules, in_hundredths
from fogline.rules.world.land import BIOME_HINTS, Area, TrueHex, TrueSite, mark_of


@dataclass(frozen=True)
class Sight:
    """The circumstances of one look, such as its time, which are the same for every hex seen."""

    at: int
    last_event: int
    areas: dict[int, Area]
    salt: bytes  # the world's secret, so that a site's mark cannot be matched to a guessed key
    rules: Rules

    def see(self, land: TrueHex, depth: KnowledgeState, field_quality: int = 0) -> Record:
        """Makes the record of a true hex, with only the layers that a look of this depth reveals."""
        site = land.site and self._site(land.site)
        concealed = land.site is not None and land.site.concealed
        base_drift = self.rules.drift.base[land.drift_tier]
        area = None if land.area_id is None else self.areas.get(land.area_id)
        confidence = field_quality - self.rules.fieldwork.hazard_penalty[land.hazard_level]
        kept = max(0, min(100, confidence))
        whole = Record(
            state=EXPLORED,
            biome_hint=BIOME_HINTS[land.terrain],
            first_hand=True,
            ground=Ground(
                terrain=land.terrain,
                movement_class=land.movement_class,
                hazard_level=land.hazard_level,
                terrain_kind=land.terrain_kind,
            ),
            seen_at=self.at,
            survey=Survey(
                elevation_band=land.elevation_band,
                water_coverage=land.water_coverage,
                hazard_tags=land.hazard_tags,
                visibility_tags=land.visibility_tags,
                area_id=land.published_area_id,
                site=None if concealed else site,
            ),
            surveyed_at=self.at,
            content=Content(
                resources=land.resources,
                creatures=land.creatures,
                treasure_flags=land.treasure_flags,
                drift_tier=land.drift_tier,
                drift_score=float(base_drift),
                concealed_site=site if concealed else None,
            ),
            quality=RecordQuality(
                explored_at=self.at,
                last_event=self.last_event,
                confidence=kept,
                deducted=field_quality - kept,
                precision=self.rules.fieldwork.uncharted_precision,
                rate=drift_rate(in_hundredths(base_drift), area.change_rate if area else 100),
            ),
        )
        return whole.cut_to(depth)

    def _site(self, site: TrueSite) -> SeenSite:
        return SeenSite(mark_of(site.key, self.salt), site.kind, site.name or None)

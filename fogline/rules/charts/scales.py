"""The eight scales: how much ground a chart may cover at each, and what it may show there."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from fogline.rules.map.records import SURVEYED, ChartScale, Record, SeenSite
from fogline.rules.sections import Hexes, Section
from fogline.rules.world.land import CITIES, TOWNS, Extra, MovementClass

ANY_SITE = "*"
Finding = Literal["resources", "creatures", "treasure_flags"]
FINDINGS: tuple[Finding, ...] = ("resources", "creatures", "treasure_flags")


class Scale(Section, frozen=True):
    """Terrain, height, water, roads, hazard level and area show at every scale."""

    size_factor: Annotated[int, Meta(ge=1, le=100)] = 1  # multiplies the hexes that the skill allows
    most_hexes: Hexes = 5000
    site_kinds: tuple[str, ...] = (ANY_SITE,)
    trails: bool = True
    tags: bool = False
    content: tuple[Finding, ...] = ()  # with none, a chart has terrain only
    omits: tuple[str, ...] = ()  # the game's own fields; the others show wherever their layer does

    def fits(self, hexes: int) -> int:
        """How many hexes fit at this scale, for a maker whose skill allows `hexes` at REGIONAL."""
        return min(hexes * self.size_factor, self.most_hexes)

    @property
    def shows_every_site(self) -> bool:
        return ANY_SITE in self.site_kinds

    def site(self, site: SeenSite | None) -> SeenSite | None:
        return site if site and (self.shows_every_site or site.kind in self.site_kinds) else None

    def extra(self, extra: Extra) -> Extra:
        """Without the fields that it omits, in any of their versions."""
        return tuple(each for each in extra if each[0].partition("@")[0] not in self.omits)


_EVERYTHING = Scale(tags=True, content=FINDINGS)


class Scales(Section, frozen=True):
    """Every scale except REGIONAL, which shows everything and cannot be configured."""

    structural: Scale = Scale(most_hexes=7, tags=True, content=("creatures", "treasure_flags"))
    settlement: Scale = Scale(most_hexes=19)
    county: Scale = Scale(size_factor=2, site_kinds=(*TOWNS, "village", "mine"))
    duchy: Scale = Scale(size_factor=3, site_kinds=TOWNS, trails=False)
    kingdom: Scale = Scale(size_factor=5, site_kinds=CITIES, trails=False)
    continent: Scale = Scale(size_factor=8, site_kinds=CITIES, trails=False)
    world: Scale = Scale(size_factor=12, site_kinds=CITIES, trails=False)

    def __getitem__(self, scale: ChartScale) -> Scale:
        return getattr(self, scale.name.lower(), _EVERYTHING)

    def may_omit_sites(self, scale: ChartScale) -> bool:
        """For a record's scale, which is only the widest of those that it has been drawn at."""
        return scale is not ChartScale.REGIONAL and not all(
            self[each].shows_every_site for each in ChartScale if each.omissions <= scale.omissions
        )

    def abridged(self, record: Record, scale: ChartScale) -> Record:
        """The record with only what this scale shows.

        Details that an earlier scale dropped are not restored.
        """
        ground, survey = record.ground, record.survey
        if scale is ChartScale.REGIONAL or not ground:
            return record
        shows = self[scale]
        if not shows.trails and ground.movement_class is MovementClass.TRAIL:
            ground = replace(ground, movement_class=MovementClass.WILDERNESS)
        if not survey:
            return replace(record, ground=ground)
        if not shows.tags:
            survey = replace(survey, hazard_tags=None, visibility_tags=None)
        content = record.content and replace(
            record.content,
            concealed_site=shows.site(record.content.concealed_site),
            extra=shows.extra(record.content.extra),
            **{name: None for name in FINDINGS if name not in shows.content},
        )
        record = replace(
            record,
            ground=ground,
            survey=replace(survey, site=shows.site(survey.site), extra=shows.extra(survey.extra)),
            content=content,
            scale=max(record.scale, scale, key=lambda each: each.omissions),
        )
        return record if shows.content else replace(record.cut_to(SURVEYED), quality=record.quality)

    def with_known_trail(self, offered: Record, held: Record) -> Record:
        """Keeps a trail that the map knows, if the offered record's scale cannot show trails."""
        known = held.ground and held.ground.movement_class is MovementClass.TRAIL
        if not known or self[offered.scale].trails or offered.ground is None:
            return offered
        way = min(offered.ground.movement_class, MovementClass.TRAIL)
        return replace(offered, ground=replace(offered.ground, movement_class=way))

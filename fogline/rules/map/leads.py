"""Leads: hexes marked as worth a look. A lead reveals a site's position, and nothing else about it."""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import NamedTuple

from fogline.rules.characters.characters import SkillBand
from fogline.rules.charts.scales import Scales
from fogline.rules.hexes import Hex, within
from fogline.rules.map.records import EXPLORED, SURVEYED, KnowledgeState, Record
from fogline.rules.sections import BySkill, Reach, Section
from fogline.rules.world.land import TrueHex


class LeadSort(IntEnum):
    PLAIN = 1
    CONCEALED = 2  # part of the content layer, like the site that it leads to

    def shows_at(self, depth: KnowledgeState) -> bool:
        return self is LeadSort.PLAIN or depth >= EXPLORED


class Lead(NamedTuple):
    cell: int
    sort: LeadSort
    rumor_id: str = ""  # set if the lead came from another player's rumor


class Leads(Section, frozen=True):
    """The distance, in hexes, at which each activity gives leads."""

    walking: Reach = 1
    rumor: Reach = 2
    paper_map: Reach = 2
    paper_map_reveals: Reach = 1
    recon: Reach = 6
    unmarked_kinds: tuple[str, ...] = ("cart", "altar")
    concealed: BySkill[Reach] = BySkill(untrained=0, familiar=0, practiced=0, skilled=1, expert=1, master=2)

    def noticed(
        self, land: Mapping[Hex, TrueHex], centers: Iterable[Hex], reach: int, concealed: bool = False
    ) -> set[Hex]:
        """The hexes within `reach` of the centers that hold a site worth a lead."""
        return {
            hex
            for center in centers
            for hex in within(center, reach)
            if (site := hex in land and land[hex].site)
            and site.concealed == concealed
            and site.kind not in self.unmarked_kinds
        }

    def concealed_near(
        self, land: Mapping[Hex, TrueHex], entered: Iterable[Hex], surveying: SkillBand
    ) -> set[Hex]:
        reach = self.concealed[surveying]
        return self.noticed(land, entered, reach, concealed=True) if reach else set()

    def shown_by(self, record: Record) -> bool:
        """Whether the record shows an unconcealed site of a kind that is worth a lead."""
        site = record.site_at(SURVEYED)
        return site is not None and site.kind not in self.unmarked_kinds


def takes_a_lead(known: Record, scales: Scales) -> bool:
    """Whether a hex can get a lead: only if the map cannot already say what site is there."""
    if known.state < SURVEYED:
        return True
    return not (scales[known.scale].shows_every_site or known.site_at(SURVEYED))


def after_looking(lead: Lead, seen: Record | None) -> Lead | None:
    """What becomes of a lead after a look at its hex. None means that it is removed.

    It is removed if exploring finds no site, since with no site to open it could never be cleared. If
    exploring finds only a concealed site, the lead becomes concealed too, and so is hidden from keys that
    cannot see that site.
    """
    if seen is None or seen.state < EXPLORED or seen.site_at(SURVEYED):
        return lead
    return lead._replace(sort=LeadSort.CONCEALED) if seen.site_at(EXPLORED) else None

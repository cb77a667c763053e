"""Leads: hexes marked as worth a look. A lead tells nothing of the site but where it is."""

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
    rumor_id: str = ""  # if it rests on another player's word


class Leads(Section, frozen=True):
    """How far each trigger reaches."""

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
        return {
            hex
            for center in centers
            for hex in within(center, reach)
            if (site := hex in land and land[hex].site)
            and site.concealed == concealed
            and site.kind not in self.unmarked_kinds
        }

    def concealed_near(self, land: Mapping[Hex, TrueHex], entered: Iterable[Hex], eye: SkillBand) -> set[Hex]:
        reach = self.concealed[eye]
        return self.noticed(land, entered, reach, concealed=True) if reach else set()

    def shown_by(self, record: Record) -> bool:
        site = record.site_at(SURVEYED)
        return site is not None and site.kind not in self.unmarked_kinds


def takes_a_lead(known: Record, scales: Scales) -> bool:
    """Only where the map cannot say what stands there."""
    if known.state < SURVEYED:
        return True
    return not (scales[known.scale].shows_every_site or known.site_at(SURVEYED))


def after_looking(lead: Lead, seen: Record | None) -> Lead | None:
    """A lead goes if its hex is explored and the site has gone, since opening it would never clear the lead.

    If only a concealed site is there, it goes for a key that cannot see that site.
    """
    if seen is None or seen.state < EXPLORED or seen.site_at(SURVEYED):
        return lead
    return lead._replace(sort=LeadSort.CONCEALED) if seen.site_at(EXPLORED) else None

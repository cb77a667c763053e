"""Leads: hexes marked as worth a look. A lead carries a hex and nothing more."""

from collections.abc import Iterable, Mapping

from fogline.rules.characters import SkillBand
from fogline.rules.hexes import Hex, within
from fogline.rules.land import TrueHex
from fogline.rules.records import EXPLORED, SURVEYED, Record
from fogline.rules.scales import Scales
from fogline.rules.sections import BySkill, Reach, Section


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

    def on_the_march(self, land: Mapping[Hex, TrueHex], entered: Iterable[Hex], eye: SkillBand) -> set[Hex]:
        entered, reach = set(entered), self.concealed[eye]
        hidden = self.noticed(land, entered, reach, concealed=True) if reach else set()
        return self.noticed(land, entered, self.walking) | hidden

    def shown_by(self, record: Record) -> bool:
        site = record.site_at(SURVEYED)
        return site is not None and site.kind not in self.unmarked_kinds


def takes_a_lead(known: Record, scales: Scales) -> bool:
    """Only where the map cannot say what stands there."""
    if known.state < SURVEYED:
        return True
    return not (scales[known.scale].shows_every_site or known.site_at(SURVEYED))


def comes_to_nothing(seen: Record) -> bool:
    """The site has gone, so opening it will never clear its lead."""
    return seen.state >= EXPLORED and seen.site_at(EXPLORED) is None

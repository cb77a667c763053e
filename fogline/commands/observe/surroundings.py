"""What a party notices besides the hexes that it looks at: vistas, leads, and creatures next door."""

from collections.abc import Sequence
from typing import NamedTuple

from fogline.commands.game import Act
from fogline.commands.observe.looking import land_near
from fogline.rules.characters import SkillBand
from fogline.rules.findings import Findings
from fogline.rules.hexes import Hex
from fogline.rules.land import TrueHex
from fogline.rules.records import RUMORED
from fogline.rules.sight import Sight
from fogline.rules.vistas import from_vantages, lakes_beside
from fogline.storage.truth.land import load_land


class Surroundings(NamedTuple):
    land: dict[Hex, TrueHex]
    entered: Sequence[Hex]
    standing: Hex
    in_view: list[Hex]

    @classmethod
    async def of(
        cls, act: Act, entered: Sequence[Hex], standing: Hex, also: Sequence[Hex] = ()
    ) -> "Surroundings":
        """`land` will hold the hexes of `also` too."""
        size, leads = act.world.size, act.rules.leads
        reach = max(1, leads.walking, *(leads.concealed[skill] for skill in SkillBand))
        land = await land_near(act, {standing, *entered, *also}, reach)
        lakes, lacking = lakes_beside(land, entered, size)
        while lacking:
            land |= await load_land(act.tx, lacking)
            lakes, lacking = lakes_beside(land, entered, size)
        return cls(land, entered, standing, [*from_vantages(land, entered, size), *lakes])

    def noticed(self, sight: Sight, surveying: SkillBand) -> Findings:
        return Findings(
            {hex: sight.see(self.land[hex], RUMORED) for hex in self.in_view},
            tuple(sorted(sight.rules.leads.on_the_march(self.land, self.entered, surveying))),
            {self.standing: sight.rules.senses.sensed(self.land, self.standing, sight.at)},
        )

"""What a party notices besides the hexes that it looks at: vistas, leads, and creatures on adjacent hexes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fogline.commands.game import CommandContext
from fogline.commands.observe.past import PastLand
from fogline.rules.characters.characters import SkillBand
from fogline.rules.expeditions.vistas import from_vantages, lakes_beside
from fogline.rules.hexes import Hex, chunks_of
from fogline.rules.map.findings import Findings
from fogline.rules.map.records import RUMORED
from fogline.rules.map.sight import Sight
from fogline.rules.world.land import TrueHex


class Surroundings(NamedTuple):
    """The true land around the hexes that a party entered, and the hexes in view from them."""

    land: Mapping[Hex, TrueHex]
    entered: Sequence[Hex]
    in_view: list[Hex]

    @classmethod
    async def of(
        cls,
        ctx: CommandContext,
        past: PastLand,
        entered: Sequence[Hex],
        also: Sequence[Hex] = (),
        era: int | None = None,
    ) -> "Surroundings":
        """Loads the land around `entered`, as it was in `era`.

        The hexes in `also`, and their neighbours, are loaded too.
        """
        size = ctx.world.size
        reach = ctx.rules.noticing_reach
        land = await past.chunks(size.chunks_around({*entered, *also}, reach), era)
        lakes, missing = lakes_beside(land, entered, size)
        while missing:
            land |= await past.chunks(chunks_of(missing), era)
            lakes, missing = lakes_beside(land, entered, size)
        return cls(land, entered, [*from_vantages(land, entered, size), *lakes])

    def noticed(self, sight: Sight, surveying: SkillBand) -> Findings:
        leads = sight.rules.leads
        return Findings(
            {hex: sight.see(self.land[hex], RUMORED) for hex in self.in_view},
            leads=tuple(sorted(leads.noticed(self.land, self.entered, leads.walking))),
            concealed_leads=tuple(sorted(leads.concealed_near(self.land, self.entered, surveying))),
        )

    def sensed(self, sight: Sight, standing: Hex) -> Findings:
        beside = sight.wild(self.land).beside(standing, sight.at)
        return Findings(senses={standing: sight.rules.senses.sensed(beside, standing, sight.at)})

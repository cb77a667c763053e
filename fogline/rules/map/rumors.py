"""A rumor that one player has told another."""

from dataclasses import dataclass

from fogline.rules.hexes import Hex
from fogline.rules.map.records import EXPLORED, KnowledgeState
from fogline.rules.world.land import BiomeHint


@dataclass(frozen=True, kw_only=True)
class Rumor:
    """Everything that was told, including what the hearer already knew."""

    id: str
    hearer_id: str
    teller_id: str | None
    hex: Hex
    biome_hint: BiomeHint
    told_at: int
    plain_leads: tuple[Hex, ...] = ()
    concealed_leads: tuple[Hex, ...] = ()
    dismissed: bool = False  # a dismissed rumor is kept, so that its teller cannot tell it again

    def leads_at(self, depth: KnowledgeState) -> list[Hex]:
        return sorted({*self.plain_leads, *(self.concealed_leads if depth >= EXPLORED else ())})

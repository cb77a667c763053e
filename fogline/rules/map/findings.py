"""What a character has seen or heard of, before it is written on their map."""

from msgspec import field
from msgspec.structs import replace

from fogline.rules.hexes import Hex
from fogline.rules.map.records import BLANK, SURVEYED, Record, remember
from fogline.rules.map.senses import Sensing
from fogline.rules.world.land import Value


class Findings(Value, frozen=True):
    records: dict[Hex, Record] = field(default_factory=dict)
    leads: tuple[Hex, ...] = ()
    senses: dict[Hex, Sensing] = field(default_factory=dict)
    concealed_leads: tuple[Hex, ...] = ()

    @property
    def hexes(self) -> list[Hex]:
        return [*self.records, *self.leads, *self.concealed_leads, *self.senses]

    def then(self, later: "Findings") -> "Findings":
        """These findings combined with later ones."""
        renewed = {hex: remember(self.records.get(hex, BLANK), seen) for hex, seen in later.records.items()}
        leads = tuple(sorted({*self.leads, *later.leads}))
        concealed = tuple(sorted({*self.concealed_leads, *later.concealed_leads}))
        return Findings(self.records | renewed, leads, self.senses | later.senses, concealed)

    def noting(self, later: "Findings") -> "Findings":
        """Like `then`, for a lost character's notebook: as on a map, a hex already surveyed gets no lead."""
        leads, concealed = (
            tuple(hex for hex in hexes if self.records.get(hex, BLANK).state < SURVEYED)
            for hexes in (later.leads, later.concealed_leads)
        )
        return self.then(replace(later, leads=leads, concealed_leads=concealed))

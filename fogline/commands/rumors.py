"""One player's word to another. It comes from the teller's map, so that talk cannot probe the truth."""

from fogline.commands.game import Act
from fogline.commands.observe.looking import write_up
from fogline.rules import checks
from fogline.rules.findings import Findings
from fogline.rules.hexes import Hex, within
from fogline.rules.records import RUMORED, Record
from fogline.rules.refusals import invalid, not_allowed
from fogline.views.maps import KnownMap


async def pass_rumor(act: Act, character_id: str, hex: Hex) -> None:
    teller, hearer = await act.actor(), await act.character(character_id, "characterId")
    if hearer.id == teller.id:
        raise invalid("Name another character to tell.", "characterId")
    size, rules = act.world.size, act.rules.leads
    near = size.clip(within(checks.in_world(hex, size, "hex"), rules.rumor))
    patch = await KnownMap(act, teller.id).around(near)
    if (known := patch.tile(hex)).state < RUMORED:
        raise not_allowed(f"Your map knows nothing of {hex}, so you have nothing to tell.", "hex")
    leads = [each for each in near if (tile := patch.tile(each)).has_lead or rules.shown_by(tile.record)]
    heard = Record(RUMORED, known.record.biome_hint)
    await write_up(act, hearer.id, Findings({hex: heard}, tuple(leads)))

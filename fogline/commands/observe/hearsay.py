"""What the game tells a character of places where they have not been."""

from collections.abc import Collection, Sequence

from fogline.commands.game import Act
from fogline.commands.observe.looking import land_near, sight_at, write_up
from fogline.rules import checks
from fogline.rules.characters.characters import Character
from fogline.rules.hexes import Hex, within
from fogline.rules.map.findings import Findings
from fogline.rules.map.records import RUMORED

MAX_RUMORS = 2000


async def tell_rumor(act: Act, character_id: str, hexes: Sequence[Hex]) -> Character:
    character = await act.character(character_id, "characterId")
    checks.at_most(hexes, MAX_RUMORS, "hexes")
    for index, hex in enumerate(hexes):
        checks.in_world(hex, act.world.size, "hexes", index)
    await _hear(act, character, hexes, 0, act.rules.leads.rumor)
    return character


async def read_paper_map(act: Act, character_id: str, hex: Hex) -> Character:
    character, leads = await act.character(character_id, "characterId"), act.rules.leads
    center = checks.in_world(hex, act.world.size, "hex")
    await _hear(act, character, [center], leads.paper_map_reveals, leads.paper_map)
    return character


async def _hear(act: Act, hearer: Character, centers: Collection[Hex], reveals: int, reach: int) -> None:
    land, sight = await land_near(act, centers, max(reveals, reach)), await sight_at(act, act.now, {})
    heard_of = act.world.size.clip(hex for center in centers for hex in within(center, reveals))
    leads = tuple(sorted(act.rules.leads.noticed(land, centers, reach)))
    await write_up(act, hearer.id, Findings({hex: sight.see(land[hex], RUMORED) for hex in heard_of}, leads))

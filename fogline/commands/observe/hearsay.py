"""What the game tells a character of places where they have not been."""

from collections.abc import Sequence

from fogline.commands.game import Act
from fogline.commands.observe.looking import glimpse
from fogline.rules import checks
from fogline.rules.characters import Character
from fogline.rules.hexes import Hex
from fogline.rules.records import RUMORED

MAX_RUMORS = 2000


async def tell_rumor(act: Act, character_id: str, hexes: Sequence[Hex]) -> Character:
    character = await act.character(character_id, "characterId")
    checks.at_most(hexes, MAX_RUMORS, "hexes")
    depths = {
        checks.in_world(hex, act.world.size, "hexes", index): RUMORED for index, hex in enumerate(hexes)
    }
    await glimpse(act, character.id, depths)
    return character

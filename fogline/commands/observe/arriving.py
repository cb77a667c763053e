"""Being put on a hex by the game."""

from fogline.commands.game import Act
from fogline.commands.observe.looking import glimpse
from fogline.rules.characters import Character
from fogline.rules.records import TRAVERSED


async def set_down(act: Act, character: Character) -> Character:
    await glimpse(act, character.id, {character.position: TRAVERSED})
    return character

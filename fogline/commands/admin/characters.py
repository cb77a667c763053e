"""Making characters, and telling them things."""

from collections.abc import Sequence

from fogline.auth.scopes import PLAYER_SCOPES
from fogline.auth.tokens import issue_token
from fogline.commands.game import Act
from fogline.commands.observe.looking import glimpse
from fogline.commands.trade.coins import move_coins
from fogline.rules import checks
from fogline.rules.characters import Armor, Character, SkillBand
from fogline.rules.hexes import Hex
from fogline.rules.records import RUMORED, TRAVERSED
from fogline.rules.refusals import invalid
from fogline.rules.trade import LedgerReason
from fogline.storage.characters import characters
from fogline.storage.ids import Kind, new_id
from fogline.storage.truth.land import load_land

MAX_RUMORS = 2000


async def create_character(
    act: Act,
    name: str,
    position: Hex,
    *,
    surveying: SkillBand = SkillBand.UNTRAINED,
    cartography: SkillBand = SkillBand.UNTRAINED,
    armor: Armor = Armor.NONE,
    encumbrance: float = 1,
    coins: int = 0,
) -> tuple[Character, str]:
    character = Character(
        id=new_id(Kind.CHARACTER),
        name=checks.name(name, "name"),
        position=await _footing(act, position),
        surveying=surveying,
        cartography=cartography,
        armor=armor,
        encumbrance=checks.hundredths(encumbrance, 1, float(act.rules.travel.max_encumbrance), "encumbrance"),
    )
    await characters.add(act.tx, character)
    if coins:
        character = await move_coins(act, character.id, coins, LedgerReason.ISSUED)
    await glimpse(act, character.id, {position: TRAVERSED})
    return character, await issue_token(act.tx, character.name, character.id, PLAYER_SCOPES)


async def tell_rumor(act: Act, character_id: str, hexes: Sequence[Hex]) -> Character:
    character = await act.character(character_id, "characterId")
    checks.at_most(hexes, MAX_RUMORS, "hexes")
    depths = {
        checks.in_world(hex, act.world.size, "hexes", index): RUMORED for index, hex in enumerate(hexes)
    }
    await glimpse(act, character.id, depths)
    return character


async def _footing(act: Act, position: Hex) -> Hex:
    checks.in_world(position, act.world.size, "position")
    land = (await load_land(act.tx, [position]))[position]
    if not land.passable:
        raise invalid(f"{position} is {land.terrain.name.lower()}, where no one can stand.", "position")
    return position

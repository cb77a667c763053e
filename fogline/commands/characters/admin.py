"""The game master's commands to create and edit characters."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from fogline.auth.scopes import PLAYER_SCOPES
from fogline.auth.tokens import issue_token
from fogline.commands.game import CommandContext
from fogline.commands.observe.arriving import arrive_after_move, start_map
from fogline.commands.trade.coins import check_room, move_coins
from fogline.rules import checks
from fogline.rules.characters.characters import COMMON_TONGUE, MAX_LANGUAGES, Armor, Character, SkillBand
from fogline.rules.hexes import Hex
from fogline.rules.refusals import ErrorCode, Refusal, invalid
from fogline.rules.trade.trade import LedgerReason
from fogline.storage.characters.characters import characters
from fogline.storage.ids import Kind, new_id
from fogline.storage.truth.land import load_land

MAX_EXTERNAL_ID = 255


async def create_character(
    ctx: CommandContext,
    name: str,
    position: Hex,
    *,
    surveying: SkillBand = SkillBand.UNTRAINED,
    cartography: SkillBand = SkillBand.UNTRAINED,
    navigation: SkillBand = SkillBand.UNTRAINED,
    has_compass: bool = False,
    languages: Sequence[str] = (COMMON_TONGUE,),
    xp_modifier: float = 1,
    armor: Armor = Armor.NONE,
    encumbrance: float = 1,
    coins: int = 0,
    external_id: str | None = None,
) -> tuple[Character, str]:
    character = await _checked(
        ctx,
        Character(
            id=new_id(Kind.CHARACTER),
            name=name,
            position=position,
            surveying=surveying,
            cartography=cartography,
            navigation=navigation,
            has_compass=has_compass,
            armor=armor,
        ),
        name=name,
        position=position,
        languages=languages,
        xp_modifier=xp_modifier,
        encumbrance=encumbrance,
        external_id=external_id,
    )
    await characters.add(ctx.tx, character)
    if coins:
        character = await move_coins(ctx, character.id, coins, LedgerReason.ISSUED)
    await start_map(ctx, character)
    token = await issue_token(ctx.tx, character.name, character.id, PLAYER_SCOPES, ctx.requester.key_ancestry)
    return character, token


async def edit_character(
    ctx: CommandContext,
    /,
    character_id: str,
    coins: int | None = None,
    add_coins: int = 0,
    take_coins: int = 0,
    **changes: Any,
) -> Character:
    """`changes` holds new values for fields of `Character`."""
    character = await ctx.character(character_id, "characterId")
    if "position" in changes and character.expedition_id:
        raise Refusal(
            ErrorCode.ALREADY_UNDERWAY, "They are on an expedition, so cannot be moved.", "position"
        )
    character = await characters.save(ctx.tx, await _checked(ctx, character, **changes))
    if "external_id" in changes:
        ctx.tx.notify(character.id)  # ends the streams that were opened with the old login
    if "position" in changes:
        character = await arrive_after_move(ctx, character)
    if change := (0 if coins is None else coins - character.coins) + add_coins - take_coins:
        await check_room(ctx, character, change, "coins")
        character = await move_coins(ctx, character.id, change, LedgerReason.ISSUED)
    return character


async def _checked(ctx: CommandContext, character: Character, **changes: Any) -> Character:
    if "name" in changes:
        changes["name"] = checks.name(changes["name"], "name")
    if "position" in changes:
        await _check_passable(ctx, changes["position"])
    if "encumbrance" in changes:
        most = float(ctx.rules.travel.max_encumbrance)
        changes["encumbrance"] = checks.hundredths(changes["encumbrance"], 1, most, "encumbrance")
    if "xp_modifier" in changes:
        changes["xp_modifier"] = checks.hundredths(changes["xp_modifier"], 0, 100, "xpModifier")
    if "languages" in changes:
        checks.at_most(changes["languages"], MAX_LANGUAGES, "languages")
        spoken = (checks.word(each, "languages", index) for index, each in enumerate(changes["languages"]))
        changes["languages"] = tuple(dict.fromkeys(spoken))
    if changes.get("external_id") is not None:
        changes["external_id"] = external_id = checks.text(
            changes["external_id"], MAX_EXTERNAL_ID, "externalId"
        )
        if await characters.count(
            ctx.tx, characters.c.external_id == external_id, characters.c.id != character.id
        ):
            raise invalid("Another character has that external id.", "externalId")
    return replace(character, **changes)


async def _check_passable(ctx: CommandContext, position: Hex) -> Hex:
    checks.in_world(position, ctx.world.size, "position")
    land = (await load_land(ctx.tx, [position]))[position]
    if not ctx.rules.land.is_passable(land):
        called = land.terrain_kind if land.terrain_kind in ctx.rules.terrains else land.terrain.name.lower()
        raise invalid(f"{position} is {called}, where no one can stand.", "position")
    return position

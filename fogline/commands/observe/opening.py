"""Opening a site. This may read the truth, because the character is there in person to try the entrance."""

import asyncio
from dataclasses import replace

from fogline.commands.game import CommandContext
from fogline.commands.map.memories import clear_leads
from fogline.rules.characters.characters import Character
from fogline.rules.hexes import Hex
from fogline.rules.map.records import SeenSite
from fogline.rules.places.opening import OpenedSite
from fogline.rules.places.places import Place, Token
from fogline.rules.refusals import ErrorCode, Refusal, not_allowed
from fogline.rules.world.land import TrueSite, mark_of
from fogline.storage.characters.characters import characters
from fogline.storage.ids import Kind, new_id
from fogline.storage.places.places import keep_world_place, openings, places, tokens
from fogline.storage.truth import land as truth
from fogline.storage.world.feed import FeedKind
from fogline.views.map.maps import KnownMap
from fogline.views.map.sites import site_extents
from fogline.views.places.places import openings_of, places_in_sites
from fogline.worlds.places.generating import generate, generators


async def open_site(ctx: CommandContext, expected: Hex | None = None) -> tuple[OpenedSite, int]:
    """Opens the site that the character stands on. Returns the XP too, which is 0 after the first time."""
    character = await ctx.actor()
    map, hex = KnownMap(ctx, character.id, ctx.requester.depth), character.position
    seen = await _site_underfoot(map, character, expected)
    opening, xp = (await openings_of(map, [seen.mark]))[seen.mark], 0
    # Clear leads only on hexes where the map already shows the site. A lead that vanished from any other hex
    # would reveal the site's true footprint.
    await clear_leads(ctx, character.id, (await site_extents(map, [seen.mark]))[seen.mark].seen_on)
    if opening and opening.place_id:
        return opening, xp
    site = (await truth.load_land(ctx.tx, [hex]))[hex].site
    salt = (await truth.load_secrets(ctx.tx)).salt
    if site is None or site.sealed or mark_of(site.key, salt) != seen.mark:
        if opening:
            return opening, xp
        # One message, so that the player cannot tell a sealed site from a removed or a forged one.
        raise not_allowed("You find no way in here.")
    if opening is None:
        opening = await _record_opening(ctx, character, site, seen.mark)
        xp = opening.xp
    if place := await place_in(ctx, site, hex, salt):
        opening = await openings.save(ctx.tx, replace(opening, place_id=place.id))
    return opening, xp


async def place_in(ctx: CommandContext, site: TrueSite, hex: Hex, salt: bytes) -> Place | None:
    """The place inside a site, generated on first use. None if there is none and no generator for its kind.

    If two transactions race to generate it, one fails on the duplicate id and is retried.
    """
    wanted = mark_of(site.key, salt), site.kind
    existing = (await places_in_sites(ctx, [wanted])).get(wanted)
    if existing or site.kind not in generators():
        return existing
    rows = await asyncio.to_thread(generate, site, hex, ctx.world, salt)
    made = [row for row in rows if isinstance(row, Place)]
    await keep_world_place(ctx.tx, ctx.world)
    await places.add(ctx.tx, *made)
    await tokens.add(ctx.tx, *(row for row in rows if isinstance(row, Token)))
    return made[0]


async def _site_underfoot(map: KnownMap, character: Character, expected: Hex | None) -> SeenSite:
    if character.expedition_id:
        raise Refusal(ErrorCode.ALREADY_UNDERWAY, "You are away on an expedition. Wait for it, or recall it.")
    if character.lost_on:
        raise not_allowed("You are lost. Find out where you are before you look for a way in.")
    if expected not in (None, character.position):
        raise not_allowed(f"You stand at {character.position}. Travel to {expected} first.", "hex")
    site = (await map.around([character.position])).tile(character.position).site
    if site is None:
        raise Refusal(
            ErrorCode.NOT_EXPLORED,
            f"Your map shows no site at {character.position}, where you stand. Survey it, or move on.",
        )
    return site.seen


async def _record_opening(ctx: CommandContext, character: Character, site: TrueSite, mark: int) -> OpenedSite:
    opening = OpenedSite(
        id=new_id(Kind.OPENING),
        character_id=character.id,
        mark=mark,
        kind=site.kind,
        name=site.name or None,
        hex=character.position,
        opened_at=ctx.now,
        xp=ctx.rules.opening.award(character, site.kind),
    )
    await openings.add(ctx.tx, opening)
    await characters.change(ctx.tx, characters.c.id == character.id, xp=characters.c.xp + opening.xp)
    ctx.record(
        FeedKind.SITE_OPENED,
        characterId=character.id,
        siteKey=site.key,
        siteKind=site.kind,
        hex=opening.hex._asdict(),
        xp=opening.xp,
    )
    return opening

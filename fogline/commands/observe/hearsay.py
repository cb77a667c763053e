"""Rumors and paper maps: what the game master tells a character about hexes that they have not visited."""

from collections.abc import Sequence

from fogline.commands.game import CommandContext
from fogline.commands.observe.looking import land_near, sight_at, write_up
from fogline.rules import checks
from fogline.rules.characters.activity import ActivityKind, News
from fogline.rules.characters.characters import Character
from fogline.rules.hexes import Hex, within
from fogline.rules.map.findings import Findings
from fogline.rules.map.records import RUMORED

MAX_RUMORS = 2000


async def tell_rumor(ctx: CommandContext, character_id: str, hexes: Sequence[Hex]) -> Character:
    character = await ctx.character(character_id, "characterId")
    checks.at_most(hexes, MAX_RUMORS, "hexes")
    for index, hex in enumerate(hexes):
        checks.in_world(hex, ctx.world.size, "hexes", index)
    await _hear(ctx, character, hexes, 0, ctx.rules.leads.rumor)
    return character


async def read_paper_map(ctx: CommandContext, character_id: str, hex: Hex) -> Character:
    character, leads = await ctx.character(character_id, "characterId"), ctx.rules.leads
    center = checks.in_world(hex, ctx.world.size, "hex")
    await _hear(ctx, character, [center], leads.paper_map_reveals, leads.paper_map)
    return character


async def _hear(
    ctx: CommandContext, hearer: Character, centers: Sequence[Hex], reveals: int, reach: int
) -> None:
    """Marks the hexes within `reveals` of the centers as rumored, and adds leads to sites within `reach`."""
    land, sight = await land_near(ctx, centers, max(reveals, reach)), await sight_at(ctx, ctx.now, {})
    heard_of = ctx.world.size.clip(hex for center in centers for hex in within(center, reveals))
    leads = tuple(sorted(ctx.rules.leads.noticed(land, centers, reach)))
    if centers:
        await ctx.tell((hearer.id, News(ActivityKind.RUMOR_HEARD, hex=centers[0])))
    await write_up(ctx, hearer.id, Findings({hex: sight.see(land[hex], RUMORED) for hex in heard_of}, leads))

"""Updates a character's map and position when they arrive on a hex, whether or not they are lost."""

from dataclasses import replace

from fogline.commands.game import CommandContext
from fogline.commands.observe.looking import sight_at, write_up
from fogline.commands.observe.past import PastLand
from fogline.commands.observe.surroundings import Surroundings
from fogline.rules.characters.characters import Character
from fogline.rules.expeditions.navigation import Straying
from fogline.rules.expeditions.reports import Report
from fogline.rules.hexes import Hex
from fogline.rules.map.findings import Findings
from fogline.rules.map.records import TRAVERSED
from fogline.storage.characters.characters import characters, fixes
from fogline.storage.expeditions.expeditions import participations
from fogline.storage.truth.land import land_around
from fogline.storage.truth.strayings import strayings, true_hexes


async def start_map(ctx: CommandContext, character: Character) -> None:
    """Gives a new character their first map: the hex that they start on, and nothing else."""
    hex, sight = character.position, await sight_at(ctx, ctx.now, {})
    land = await land_around(ctx.tx, [hex])
    await write_up(ctx, character.id, Findings({hex: sight.see(land[hex], TRAVERSED)}))


async def arrive_after_move(ctx: CommandContext, character: Character) -> Character:
    """After the game master has moved a character: they are no longer lost, and see what is around them."""
    hex, sight = character.position, await sight_at(ctx, ctx.now, {})
    if character.lost_on:
        await reveal_position(ctx, character)
    around = await Surroundings.of(ctx, await PastLand.since(ctx, None), [hex])
    underfoot = Findings({hex: sight.see(around.land[hex], TRAVERSED)})
    findings = underfoot.then(around.noticed(sight, character.surveying)).then(around.sensed(sight, hex))
    await write_up(ctx, character.id, findings)
    return await characters.save(ctx.tx, replace(character, lost_on=None, sensing=findings.senses[hex]))


async def reveal_position(ctx: CommandContext, lost: Character) -> None:
    """Tells a lost character where they are, on the game master's authority.

    What they saw while lost goes on their map, and in the report of the expedition that took them there.
    """
    hex = (await true_hexes(ctx.tx, [lost.id]))[lost.id]
    report = await arrive_knowing(ctx, lost, Findings())
    their_participation = (
        participations.c.expedition_id == lost.lost_by,
        participations.c.character_id == lost.id,
    )
    await participations.change(ctx.tx, *their_participation, report=report)
    await characters.change(ctx.tx, characters.c.id == lost.id, position=hex, lost_on=None)
    ctx.tx.notify(lost.id)


async def arrive_knowing(ctx: CommandContext, character: Character, findings: Findings) -> Report:
    """Writes findings on the map of a character who knows where they are.

    If they were lost until now, everything in their notebook goes on the map too.
    """
    if straying := character.lost_on and await strayings.get(ctx.tx, character.id):
        findings = straying.notebook.noting(findings)
        await strayings.remove(ctx.tx, strayings.c.id == character.id)
        await fixes.remove(ctx.tx, fixes.c.id == character.id)
    return await write_up(ctx, character.id, findings)


async def arrive_lost(
    ctx: CommandContext, character: Character, findings: Findings, hex: Hex, expedition_id: str
) -> None:
    """Stores a lost character's true hex, and keeps their findings in a notebook instead of on their map."""
    if known := await strayings.get(ctx.tx, character.id):
        await strayings.save(ctx.tx, replace(known, hex=hex, notebook=known.notebook.noting(findings)))
    else:
        await strayings.add(
            ctx.tx, Straying(id=character.id, hex=hex, since=expedition_id, notebook=findings)
        )

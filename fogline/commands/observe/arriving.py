"""Coming to stand on a hex, knowing which or not."""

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
from fogline.storage.truth.land import load_land
from fogline.storage.truth.strayings import strayings, true_hexes


async def begin_life(ctx: CommandContext, character: Character) -> None:
    """A new character knows the hex that they start on, and nothing else."""
    hex, sight = character.position, await sight_at(ctx, ctx.now, {})
    land = await load_land(ctx.tx, [hex])
    await write_up(ctx, character.id, Findings({hex: sight.see(land[hex], TRAVERSED)}))


async def set_down(ctx: CommandContext, character: Character) -> Character:
    """The game has put them on their `position`, and told them which hex it is."""
    hex, sight = character.position, await sight_at(ctx, ctx.now, {})
    if character.lost_on:
        await be_found(ctx, character)
    around = await Surroundings.of(ctx, await PastLand.since(ctx, None), [hex])
    underfoot = Findings({hex: sight.see(around.land[hex], TRAVERSED)})
    findings = underfoot.then(around.noticed(sight, character.surveying)).then(around.sensed(sight, hex))
    await write_up(ctx, character.id, findings)
    return await characters.save(ctx.tx, replace(character, lost_on=None, sensing=findings.senses[hex]))


async def be_found(ctx: CommandContext, lost: Character) -> None:
    """By the game's word. What they saw goes in the report of the expedition that took them there."""
    hex = (await true_hexes(ctx.tx, [lost.id]))[lost.id]
    report = await arrive_knowing(ctx, lost, Findings())
    that_part = participations.c.expedition_id == lost.lost_by, participations.c.character_id == lost.id
    await participations.change(ctx.tx, *that_part, report=report)
    await characters.change(ctx.tx, characters.c.id == lost.id, position=hex, lost_on=None)
    ctx.tx.notify(lost.id)


async def arrive_knowing(ctx: CommandContext, character: Character, findings: Findings) -> Report:
    """Whoever knows where they are again can place all that they saw while lost."""
    if straying := character.lost_on and await strayings.get(ctx.tx, character.id):
        findings = straying.notebook.noting(findings)
        await strayings.remove(ctx.tx, strayings.c.id == character.id)
        await fixes.remove(ctx.tx, fixes.c.id == character.id)
    return await write_up(ctx, character.id, findings)


async def arrive_lost(
    ctx: CommandContext, character: Character, findings: Findings, hex: Hex, expedition_id: str
) -> None:
    if known := await strayings.get(ctx.tx, character.id):
        await strayings.save(ctx.tx, replace(known, hex=hex, notebook=known.notebook.noting(findings)))
    else:
        await strayings.add(
            ctx.tx, Straying(id=character.id, hex=hex, since=expedition_id, notebook=findings)
        )

"""Coming to stand on a hex, knowing which or not."""

from dataclasses import replace

from fogline.commands.game import Act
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


async def begin_life(act: Act, character: Character) -> None:
    """A new character knows the hex that they start on, and nothing else."""
    hex, sight = character.position, await sight_at(act, act.now, {})
    land = await load_land(act.tx, [hex])
    await write_up(act, character.id, Findings({hex: sight.see(land[hex], TRAVERSED)}))


async def set_down(act: Act, character: Character) -> Character:
    """The game has put them on their `position`, and told them which hex it is."""
    hex, sight = character.position, await sight_at(act, act.now, {})
    if character.lost_on:
        await be_found(act, character)
    around = await Surroundings.of(act, await PastLand.since(act, None), [hex])
    underfoot = Findings({hex: sight.see(around.land[hex], TRAVERSED)})
    findings = underfoot.then(around.noticed(sight, character.surveying)).then(around.sensed(sight, hex))
    await write_up(act, character.id, findings)
    return await characters.save(act.tx, replace(character, lost_on=None, sensing=findings.senses[hex]))


async def be_found(act: Act, lost: Character) -> None:
    """By the game's word. What they saw goes in the report of the expedition that took them there."""
    hex = (await true_hexes(act.tx, [lost.id]))[lost.id]
    report = await arrive_knowing(act, lost, Findings())
    that_part = participations.c.expedition_id == lost.lost_by, participations.c.character_id == lost.id
    await participations.change(act.tx, *that_part, report=report)
    await characters.change(act.tx, characters.c.id == lost.id, position=hex, lost_on=None)
    act.tx.notify(lost.id)


async def arrive_knowing(act: Act, character: Character, findings: Findings) -> Report:
    """Whoever knows where they are again can place all that they saw while lost."""
    if straying := character.lost_on and await strayings.get(act.tx, character.id):
        findings = straying.notebook.noting(findings)
        await strayings.remove(act.tx, strayings.c.id == character.id)
        await fixes.remove(act.tx, fixes.c.id == character.id)
    return await write_up(act, character.id, findings)


async def arrive_lost(
    act: Act, character: Character, findings: Findings, hex: Hex, expedition_id: str
) -> None:
    if known := await strayings.get(act.tx, character.id):
        await strayings.save(act.tx, replace(known, hex=hex, notebook=known.notebook.noting(findings)))
    else:
        await strayings.add(
            act.tx, Straying(id=character.id, hex=hex, since=expedition_id, notebook=findings)
        )

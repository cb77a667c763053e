"""Looks that the game's own server reports. They are written as an expedition's are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from fogline import pacing
from fogline.commands.game import CommandContext
from fogline.commands.observe.arriving import arrive_lost, reveal_position
from fogline.commands.observe.looking import sight_at, write_up_each
from fogline.commands.observe.past import PastLand
from fogline.rules import checks
from fogline.rules.characters.characters import Character, SkillBand
from fogline.rules.hexes import Hex, chunks_of
from fogline.rules.map.findings import Findings
from fogline.rules.map.records import EXPLORED, SURVEYED, TRAVERSED, KnowledgeState, Record
from fogline.rules.map.sight import Sight
from fogline.rules.refusals import ErrorCode, Refusal, invalid, not_found
from fogline.rules.world.land import TrueHex
from fogline.storage.characters.characters import characters
from fogline.storage.truth.strayings import true_hexes

MAX_LOOKS, MAX_HEXES, MAX_HEXES_A_LOOK = 1000, 50_000, 20_000
CHARACTERS_AT_ONCE = 50  # bounds the chunks that are held in memory


@dataclass(frozen=True)
class Look:
    character_id: str
    hexes: Sequence[Hex]
    depth: KnowledgeState
    position: Hex | None = None


async def observe(ctx: CommandContext, looks: Sequence[Look]) -> int:
    """Writes every look, or refuses them all. Returns how many there were."""
    checks.at_most(looks, MAX_LOOKS, "looks")
    if (count := sum(len(look.hexes) for look in looks)) > MAX_HEXES:
        raise invalid(f"These looks have {count:,} hexes in all, and at most {MAX_HEXES:,} fit.", "looks")
    found = await characters.by_id(ctx.tx, [look.character_id for look in looks])
    by_character: dict[str, list[Look]] = {}
    for index, look in enumerate(looks):
        await pacing.step()
        _check(ctx, look, found.get(look.character_id), "looks", index)
        by_character.setdefault(look.character_id, []).append(look)
    # In order of place, so that a batch shares its land.
    in_order = sorted(by_character, key=lambda id: chunks_of(by_character[id][0].hexes[:1]))
    for start in range(0, len(in_order), CHARACTERS_AT_ONCE):
        await _write(
            ctx, [(found[id], by_character[id]) for id in in_order[start : start + CHARACTERS_AT_ONCE]]
        )
    return len(looks)


def _check(ctx: CommandContext, look: Look, character: Character | None, *at: checks.Step) -> None:
    if character is None:
        raise not_found("character", *at, "characterId")
    if look.depth not in (TRAVERSED, SURVEYED, EXPLORED):
        raise invalid("A look is TRAVERSED, SURVEYED or EXPLORED.", *at, "state")
    checks.at_most(look.hexes, MAX_HEXES_A_LOOK, *at, "hexes")
    for index, hex in enumerate(look.hexes):
        checks.in_world(hex, ctx.world.size, *at, "hexes", index)
    if look.position:
        checks.in_world(look.position, ctx.world.size, *at, "position")
        if character.expedition_id:
            why = "They are on an expedition, so cannot be moved."
            raise Refusal(ErrorCode.ALREADY_UNDERWAY, why, *at, "position")


async def _write(ctx: CommandContext, batch: Sequence[tuple[Character, Sequence[Look]]]) -> None:
    size = ctx.world.size
    every = [look for _, looks in batch for look in looks]
    keys = size.chunks_around((hex for look in every for hex in _entered(look)), ctx.rules.noticing_reach)
    if reach := ctx.rules.roaming.reach:
        keys |= size.chunks_around({hex for it in every if it.depth is EXPLORED for hex in it.hexes}, reach)
    seen = {hex for look in every for hex in look.hexes}
    land = await (await PastLand.since(ctx, None)).chunks(keys.union(chunks_of(seen)))
    eyes = _Eyes(await sight_at(ctx, ctx.now, {hex: land[hex] for hex in seen}), land)
    findings, moved = {}, []
    for character, looks in batch:
        found = Findings()
        for look in looks:
            await pacing.step()
            found = found.then(await eyes.findings(look, character.surveying))
        position = next((look.position for look in reversed(looks) if look.position), None)
        if character.lost_on and position is None:
            # On their map, it would tell them where they are.
            hex = (await true_hexes(ctx.tx, [character.id]))[character.id]
            await arrive_lost(ctx, character, found, hex, character.lost_by or "")
            continue
        if character.lost_on:
            await reveal_position(ctx, character)
        if position:
            moved.append(replace(character, position=position, lost_on=None, sensing=found.senses[position]))
        findings[character.id] = found
    await write_up_each(ctx, findings)
    await characters.save_fields(ctx.tx, moved, "position", "lost_on", "sensing")
    ctx.tx.notify(*(each.id for each in moved))


class _Eyes:
    """Turns looks into findings."""

    def __init__(self, sight: Sight, land: Mapping[Hex, TrueHex]) -> None:
        self._sight, self._land, self._see, self._wild = sight, land, sight.see, sight.wild(land)

    async def findings(self, look: Look, skill: SkillBand) -> Findings:
        land, rules, now, entered = self._land, self._sight.rules, self._sight.at, _entered(look)
        quality = rules.fieldwork.quality.area_sweep + rules.surveying[skill].confidence_bonus
        records: dict[Hex, Record] = {}
        senses = {}
        if look.position:
            records[look.position] = self._see(land[look.position], TRAVERSED)
            senses[look.position] = rules.senses.sensed(
                self._wild.beside(look.position, now), look.position, now
            )
        meets_roamers = rules.roaming.enabled and look.depth is EXPLORED
        async for some in pacing.in_steps(look.hexes, 200):
            seen = {hex: self._wild.at(hex, now) for hex in some} if meets_roamers else land
            records |= {hex: self._see(seen[hex], look.depth, quality) for hex in some}
        plain, concealed = set[Hex](), set[Hex]()
        async for some in pacing.in_steps(entered, 50):
            plain |= rules.leads.noticed(land, some, rules.leads.walking)
            concealed |= rules.leads.concealed_near(land, some, skill)
        return Findings(records, tuple(sorted(plain)), senses, tuple(sorted(concealed)))


def _entered(look: Look) -> list[Hex]:
    """The hexes that the character set foot on, from which they notice leads."""
    return [*(look.hexes if look.depth is TRAVERSED else ()), *filter(None, [look.position])]

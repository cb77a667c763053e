"""Rumors that one player tells another. They come from the teller's map, so they cannot probe the truth."""

from collections.abc import Sequence
from dataclasses import replace

from fogline.commands.game import CommandContext
from fogline.commands.map.memories import amend
from fogline.rules import checks
from fogline.rules.characters.activity import ActivityKind, News
from fogline.rules.characters.characters import Character
from fogline.rules.hexes import ChunkKey, Hex, cell_of, chunk_of, within
from fogline.rules.map.leads import Lead, LeadSort, takes_a_lead
from fogline.rules.map.memory import ChunkMemory
from fogline.rules.map.records import RUMORED, SURVEYED, Record
from fogline.rules.map.rumors import Rumor
from fogline.rules.refusals import invalid, not_allowed, not_found
from fogline.storage.ids import Kind, new_id
from fogline.storage.map.rumors import rumors
from fogline.views.characters.contact import are_in_touch
from fogline.views.map.maps import KnownMap


async def pass_rumor(ctx: CommandContext, character_id: str, hex: Hex) -> None:
    teller, hearer = await ctx.actor(), await ctx.character(character_id, "characterId")
    if hearer.id == teller.id:
        raise invalid("Name another character to tell.", "characterId")
    told = await _rumor_from_map(ctx, teller, hearer, checks.in_world(hex, ctx.world.size, "hex"))
    if not await are_in_touch(ctx, ctx.requester, teller, hearer):
        raise not_allowed(
            "You can tell only someone who shares your hex, your party or a guild. "
            "A party counts for a key with EXPEDITIONS_READ, and a guild for one with GUILD_READ.",
            "characterId",
        )
    between = rumors.c.hearer_id == hearer.id, rumors.c.teller_id == teller.id
    # A rumor that was dismissed, or is over the limit, is dropped silently. A refusal would reveal to the
    # teller what the hearer has dismissed.
    if old := await rumors.first(ctx.tx, *between, rumors.c.hex == hex):
        if old.dismissed:
            return
        plain, concealed = (
            {*old.plain_leads, *told.plain_leads},
            {*old.concealed_leads, *told.concealed_leads},
        )
        told = replace(old, plain_leads=tuple(sorted(plain)), concealed_leads=tuple(sorted(concealed)))
        await rumors.save(ctx.tx, told)
    elif await rumors.count(ctx.tx, *between) < ctx.rules.limits.rumors:
        await ctx.tell((hearer.id, News(ActivityKind.RUMOR_HEARD, told.id, teller.id, hex=told.hex)))
        await rumors.add(ctx.tx, told)
    else:
        return
    await _put_on_map(ctx, told)


async def dismiss_rumors(ctx: CommandContext, rumor_id: str | None, teller_id: str | None) -> int:
    """Dismisses one rumor, or all from one teller, and returns how many.

    Whatever the map knew only from those rumors is removed.
    """
    hearer = await ctx.actor()
    if (rumor_id is None) == (teller_id is None):
        raise invalid("Give either a rumor or a teller.", "rumorId")
    heard = (rumors.c.hearer_id == hearer.id) & ~rumors.c.dismissed
    chosen = rumors.c.teller_id == teller_id if rumor_id is None else rumors.c.id == rumor_id
    dismissed = await rumors.all(ctx.tx, heard, chosen)
    if rumor_id is not None and not dismissed:
        raise not_found("rumor", "rumorId")
    await rumors.change(ctx.tx, heard, chosen, dismissed=True)
    others = await rumors.all(ctx.tx, heard, rumors.c.hex.in_({each.hex for each in dismissed}))
    await _take_off_map(ctx, hearer.id, dismissed, others)
    return len(dismissed)


async def _rumor_from_map(ctx: CommandContext, teller: Character, hearer: Character, hex: Hex) -> Rumor:
    rules, depth = ctx.rules.leads, ctx.requester.depth
    near = ctx.world.size.clip(within(hex, rules.rumor))
    loaded = await KnownMap(ctx, teller.id, SURVEYED).around(near)
    if (biome_hint := loaded.tile(hex).record.biome_hint) is None:
        raise not_allowed(f"Your map knows nothing of {hex}, so you have nothing to tell.", "hex")
    plain = [it for it in near if (tile := loaded.tile(it)).has_lead or rules.shown_by(tile.record)]
    every = [it for it in near if cell_of(it) in loaded[chunk_of(it)].memory.lead_cells(depth)]
    return Rumor(
        id=new_id(Kind.RUMOR),
        hearer_id=hearer.id,
        teller_id=teller.id,
        hex=hex,
        biome_hint=biome_hint,
        told_at=ctx.now,
        plain_leads=tuple(plain),
        concealed_leads=tuple(it for it in every if it not in plain),
    )


async def _put_on_map(ctx: CommandContext, rumor: Rumor) -> None:
    """Adds a rumor's hex and leads to the hearer's map, without overwriting anything already known."""
    loaded = await KnownMap(ctx, rumor.hearer_id).around(
        [rumor.hex, *rumor.plain_leads, *rumor.concealed_leads]
    )
    told = (LeadSort.PLAIN, rumor.plain_leads), (LeadSort.CONCEALED, rumor.concealed_leads)

    def heard(key: ChunkKey, memory: ChunkMemory) -> ChunkMemory:
        if chunk_of(rumor.hex) == key and not loaded.tile(rumor.hex).state:
            memory = memory.holding({cell_of(rumor.hex): _record_of(rumor)})
        leads = [
            Lead(cell_of(hex), sort, rumor.id)
            for sort, hexes in told
            for hex in hexes
            if chunk_of(hex) == key and takes_a_lead(loaded.tile(hex).record, ctx.rules.scales)
        ]
        return memory.with_leads([*memory.leads, *leads])

    await amend(ctx, rumor.hearer_id, loaded, heard)


async def _take_off_map(
    ctx: CommandContext, hearer_id: str, dismissed: Sequence[Rumor], others: Sequence[Rumor]
) -> None:
    """Removes dismissed rumors from a map. A hex falls back on the oldest rumor about it in `others`."""
    ids, instead = {each.id for each in dismissed}, {each.hex: _record_of(each) for each in reversed(others)}
    hexes = [hex for it in dismissed for hex in (it.hex, *it.plain_leads, *it.concealed_leads)]
    loaded = await KnownMap(ctx, hearer_id).around(hexes)
    from_dismissed = [it.hex for it in dismissed if loaded.tile(it.hex).record.source_id == it.id]

    def forgotten(key: ChunkKey, memory: ChunkMemory) -> ChunkMemory:
        memory = memory.holding(
            {cell_of(hex): instead.get(hex) for hex in from_dismissed if chunk_of(hex) == key}
        )
        return memory.with_leads([lead for lead in memory.leads if lead.rumor_id not in ids])

    await amend(ctx, hearer_id, loaded, forgotten)


def _record_of(rumor: Rumor) -> Record:
    return Record(RUMORED, rumor.biome_hint, source_id=rumor.id)

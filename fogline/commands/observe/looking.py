"""Helpers for looking at the true land, and `write_up`, which puts what was seen on a character's map."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from fogline import pacing
from fogline.commands.characters.codex import award_codex_entries
from fogline.commands.game import CommandContext
from fogline.commands.map.memories import amended
from fogline.rules.expeditions.reports import Report, new_sites, report
from fogline.rules.hexes import ChunkKey, Hex, by_chunk, cell_of, chunk_of, chunks_of, hex_in
from fogline.rules.map.findings import Findings
from fogline.rules.map.leads import Lead, LeadSort, after_looking, takes_a_lead
from fogline.rules.map.memory import ChunkMemory
from fogline.rules.map.merging import Merge, predates
from fogline.rules.map.records import EXPLORED, SURVEYED, KnowledgeState, Record, remember
from fogline.rules.map.sight import Sight
from fogline.rules.world.land import TrueHex
from fogline.storage.map.maps import save_maps, save_memories
from fogline.storage.truth import land as truth
from fogline.storage.world.events import last_event_by
from fogline.views.map.maps import KnownMap, LoadedChunks, load_maps
from fogline.views.map.sites import site_extents


async def sight_at(ctx: CommandContext, moment: int, land: Mapping[Hex, TrueHex]) -> Sight:
    """Builds the `Sight` for a look taken at `moment`, with the areas that `land` belongs to."""
    area_ids = {each.area_id for each in land.values() if each.area_id is not None}
    salt, areas = await truth.salt_and_areas(ctx.tx, area_ids)
    last_event = await last_event_by(ctx.tx, moment) if ctx.last_event else 0
    return Sight(moment, last_event, areas, salt, ctx.rules)


async def land_near(ctx: CommandContext, hexes: Iterable[Hex], reach: int) -> truth.Land:
    """Loads every true chunk within `reach` of these hexes."""
    return truth.Land(await truth.packed_chunks(ctx.tx, ctx.world.size.chunks_around(hexes, reach)))


async def write_up(ctx: CommandContext, character_id: str, findings: Findings) -> Report:
    """Writes findings on a character's map, and returns a report of what was new."""
    map = KnownMap(ctx, character_id)
    loaded = await map.around(findings.hexes)
    made = _WrittenUp(ctx, loaded, findings)
    known_sites, known_plainly = await _known_sites(map, made.held, made.reportable)
    await save_memories(ctx.tx, character_id, made.changed)
    if made.areas:
        await award_codex_entries(ctx, {character_id: made.areas}, await ctx.atlas(), ctx.now)
    before = {
        hex: (loaded.tile(hex).state if old.holds_content else old.state, old)
        for hex, old in made.held.items()
    }
    return replace(
        report(before, made.reportable, ctx.rules),
        sites=new_sites(made.reportable, known_sites, EXPLORED),
        plain_sites=new_sites(made.reportable, known_plainly, SURVEYED),
        leads=_new_leads(loaded, made.leads, EXPLORED),
        plain_leads=_new_leads(loaded, made.leads, SURVEYED),
    )


async def write_up_each(ctx: CommandContext, findings: Mapping[str, Findings]) -> None:
    """As `write_up` for each of these characters, in the same few statements, and with no reports."""
    maps = await load_maps(ctx, {id: chunks_of(each.hexes) for id, each in findings.items()})
    made = {}
    for id, each in findings.items():
        await pacing.step()
        made[id] = _WrittenUp(ctx, maps[id], each)
    await save_maps(ctx.tx, {id: each.changed for id, each in made.items()})
    if areas := {id: each.areas for id, each in made.items() if each.areas}:
        await award_codex_entries(ctx, areas, await ctx.atlas(), ctx.now)


class _WrittenUp:
    """What findings do to the chunks of one map that they touch. It writes nothing."""

    def __init__(self, ctx: CommandContext, loaded: LoadedChunks, findings: Findings) -> None:
        self.held = loaded.records(findings.records)
        self.reportable = dict(findings.records)
        self.areas: set[int] = set()  # those in which a hex is newly surveyed in person
        records = {}
        for hex, new in findings.records.items():
            old = self.held[hex]
            if predates(new, old):
                records[hex] = Merge(hex, loaded.tile(hex).history, ctx.now, ctx.rules).of_late_look(old, new)
                if records[hex].imported:
                    del self.reportable[hex]
            else:
                records[hex] = remember(old, new)
            if (area := _area_of(new)) is not None and area != _area_of(old.in_person):
                self.areas.add(area)
        self.leads = _leads_after(ctx, loaded, findings)
        cells, senses = by_chunk(records), by_chunk(findings.senses)

        def written(key: ChunkKey, memory: ChunkMemory) -> ChunkMemory:
            return memory.holding(cells[key]).with_leads(self.leads[key]).with_senses(senses[key])

        self.changed = amended(ctx, loaded, written)


async def _known_sites(
    map: KnownMap, held: Mapping[Hex, Record], seen: Mapping[Hex, Record]
) -> tuple[set[int], set[int]]:
    """Returns the marks of the sites that the map already knows, and of those that it knows unconcealed.

    The sets are complete only for the sites in `seen`.
    """
    known = {site.mark for hex in seen if (site := held[hex].site_at(EXPLORED))}
    plainly = {site.mark for hex in seen if (site := held[hex].site_at(SURVEYED))}
    # Both lookups below read the whole map's summaries, so each runs only if the hexes already loaded leave a
    # site in doubt.
    if any((site := new.site_at(EXPLORED)) and site.mark not in known for new in seen.values()):
        known = {mark for summary in (await map.summaries()).values() for mark in summary.site_marks}
    in_sight = {site.mark for new in seen.values() if (site := new.site_at(SURVEYED))}
    if unsure := (in_sight & known) - plainly:
        extents = await site_extents(KnownMap(map.ctx, map.holder_id, SURVEYED), unsure)
        plainly |= {mark for mark, extent in extents.items() if extent.seen_on}
    return known, plainly


def _leads_after(ctx: CommandContext, loaded: LoadedChunks, findings: Findings) -> dict[ChunkKey, list[Lead]]:
    leads = {key: list(chunk.memory.leads) for key, chunk in loaded.items()}
    for sort, hexes in (LeadSort.PLAIN, findings.leads), (LeadSort.CONCEALED, findings.concealed_leads):
        for hex in hexes:
            if takes_a_lead(loaded.tile(hex).record, ctx.rules.scales):
                leads[chunk_of(hex)].append(Lead(cell_of(hex), sort))
    return {
        key: [kept for it in each if (kept := after_looking(it, findings.records.get(hex_in(key, it.cell))))]
        for key, each in leads.items()
    }


def _new_leads(
    loaded: LoadedChunks, leads: Mapping[ChunkKey, list[Lead]], depth: KnowledgeState
) -> tuple[Hex, ...]:
    new = (
        hex_in(key, cell)
        for key, each in leads.items()
        for cell in {it.cell for it in each if it.sort.shows_at(depth)}
        - {*loaded[key].memory.lead_cells(depth)}
    )
    return tuple(sorted(new))


def _area_of(record: Record) -> int | None:
    return record.survey.area_id if record.survey else None

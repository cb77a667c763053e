"""Submitting to an archive, curating it, and copying out of it."""

from collections.abc import Sequence

from msgspec import structs

from fogline.auth.access import membership
from fogline.auth.scopes import Scope
from fogline.commands import limits
from fogline.commands.charts.copying import copy_of, transcribe
from fogline.commands.charts.drawing import check_site, checked_design, named
from fogline.commands.charts.holding import destroy, hand_over, held_to_send
from fogline.commands.game import CommandContext, queued
from fogline.commands.guilds.orders import count_work, discount_work
from fogline.commands.guilds.standing import check_may, require_membership
from fogline.commands.map.memories import learn, rewrite
from fogline.rules.characters.activity import ActivityKind, News
from fogline.rules.characters.languages import Literacy
from fogline.rules.charts.charts import Chart, Design
from fogline.rules.charts.drafting import ChartHex, shown
from fogline.rules.charts.names import Naming
from fogline.rules.guilds.growth import growth
from fogline.rules.guilds.guilds import (
    ArchiveEntry,
    ArchiveIntake,
    ArchiveMerging,
    ArchivePermission,
    EntryStatus,
    Verdict,
)
from fogline.rules.hexes import Hex, cell_of, chunk_of
from fogline.rules.map.merging import Merge, MergeKind, repeats
from fogline.rules.map.records import BLANK, Record
from fogline.rules.refusals import ErrorCode, Refusal, not_allowed, not_found
from fogline.storage.charts.charts import charts
from fogline.storage.guilds.growth import note_growth
from fogline.storage.guilds.guilds import archive_entries, credit, verdicts
from fogline.storage.ids import Kind, new_id
from fogline.views.charts.charts import chart_hexes
from fogline.views.guilds.guilds import merged_charts
from fogline.views.map.maps import KnownMap
from fogline.views.map.merges import offering


@queued
async def archive_chart(
    ctx: CommandContext, guild_id: str, chart_id: str, intake: ArchiveIntake | None = None
) -> ArchiveEntry:
    guild, member = await require_membership(ctx, guild_id)
    check_may(member, "guildId", ArchivePermission.SUBMIT)
    if intake not in (None, guild.intake):
        raise not_allowed(f"The archive's intake is now {guild.intake.name}.", "intake")
    if guild.intake is ArchiveIntake.ORIGINAL:
        ctx.requester.require(Scope.CHARTS_WRITE, what="Submitting to an archive that keeps the chart itself")
    source = await held_to_send(ctx, chart_id, unlisted=True)
    await limits.count_entry(ctx, member.character_id, guild.id)
    copies = guild.intake is ArchiveIntake.COPY
    kept = await copy_of(ctx, await ctx.actor(), source, kept=False) if copies else source
    kept = await hand_over(ctx, kept, archive_id=guild.id)
    entry = ArchiveEntry(
        id=new_id(Kind.ARCHIVE_ENTRY),
        guild_id=guild.id,
        chart_id=kept.id,
        contributor_id=member.character_id,
        submitted_at=ctx.now,
        source_generation=source.generation,
        hex_count=len(kept.hexes),
    )
    await archive_entries.add(ctx.tx, entry)
    if guild.merging is ArchiveMerging.AT_ONCE:
        await _tell(ctx, entry, ActivityKind.ENTRY_SUBMITTED, ActivityKind.ENTRY_MERGED)
        await _merge(ctx, entry, kept)
    else:
        await _tell(ctx, entry, ActivityKind.ENTRY_SUBMITTED)
    return entry


async def curate_entry(ctx: CommandContext, entry_id: str, merge: bool) -> ArchiveEntry:
    if merge:
        ctx.requester.require(Scope.CHARTS_READ, what="Putting a chart on the merged map")
    entry, chart = await _entry(ctx, entry_id, ArchivePermission.CURATE)
    if verdict := await verdicts.get(ctx.tx, entry.id):
        raise not_allowed(f"That entry is {verdict.status.name} already.", "entryId")
    await _tell(ctx, entry, ActivityKind.ENTRY_MERGED if merge else ActivityKind.ENTRY_DECLINED)
    if merge:
        await _merge(ctx, entry, chart)
    else:
        await _decide(ctx, entry, EntryStatus.DECLINED)
    return entry


async def copy_entry(ctx: CommandContext, entry_id: str) -> Chart:
    _, chart = await _entry(ctx, entry_id, ArchivePermission.COPY_OUT)
    if chart.archive_id is None:
        raise not_allowed("That entry is WITHDRAWN.", "entryId")
    return await copy_of(ctx, await ctx.actor(), chart)


async def copy_from_archive(
    ctx: CommandContext, guild_id: str, design: Design, namings: Sequence[Naming] = ()
) -> Chart:
    """A copy of part of the merged map, descended from the entries that those hexes came from."""
    _, member = await require_membership(ctx, guild_id)
    check_may(member, "guildId", ArchivePermission.READ, ArchivePermission.COPY_OUT)
    copier = await ctx.actor()
    design, map = checked_design(ctx, copier, design), KnownMap(ctx, guild_id)
    loaded, read = await map.around(design.hexes), {}
    for index, hex in enumerate(design.hexes):
        tile = loaded.tile(hex)
        if tile.record.quality is None:
            raise Refusal(ErrorCode.NOT_EXPLORED, f"The archive has nothing of {hex}.", "hexes", index)
        read[hex] = ChartHex(tile.record, tile.record.quality, tile.history)
    records = shown(read, design, ctx.rules)
    await check_site(KnownMap(ctx, guild_id, ctx.requester.depth), design, records)
    design = named(ctx, design, namings, records, Literacy(copier.languages))
    source_ids = list(dict.fromkeys(chart_hex.record.source_id for chart_hex in read.values()))
    sources = await charts.by_id(ctx.tx, source_ids)
    return await transcribe(ctx, copier, design, read, [sources[id] for id in source_ids])


async def withdraw_entry(ctx: CommandContext, entry_id: str) -> ArchiveEntry:
    """The game master's removal of an entry.

    The record of who submitted it and when is kept, as is its chart's place in any lineage.
    """
    entry, verdict = await archive_entries.get(ctx.tx, entry_id), await verdicts.get(ctx.tx, entry_id)
    chart = await charts.get(ctx.tx, entry.chart_id) if entry else None
    if entry is None or chart is None:
        raise not_found("entry", "entryId")
    if verdict and verdict.status is EntryStatus.WITHDRAWN:
        raise not_allowed("That entry is WITHDRAWN already.", "entryId")
    await _tell(ctx, entry, ActivityKind.ENTRY_WITHDRAWN)
    await verdicts.remove(ctx.tx, verdicts.c.id == entry.id)
    await _decide(ctx, entry, EntryStatus.WITHDRAWN)
    if verdict and verdict.status is EntryStatus.MERGED:
        await _rebuild_hexes(ctx, entry.guild_id, chart.hexes)
        await discount_work(ctx, entry)
    await destroy(ctx, chart)
    return entry


async def _tell(ctx: CommandContext, entry: ArchiveEntry, *kinds: ActivityKind) -> None:
    actor_id = ctx.requester.character_id
    await ctx.tell(*((entry.guild_id, News(it, entry.id, actor_id, title_of=entry.chart_id)) for it in kinds))


async def _decide(
    ctx: CommandContext, entry: ArchiveEntry, status: EntryStatus, hexes_taken: int = 0
) -> None:
    await verdicts.add(
        ctx.tx, Verdict(id=entry.id, status=status, hexes_taken=hexes_taken, decided_at=ctx.now)
    )


async def _merge(ctx: CommandContext, entry: ArchiveEntry, chart: Chart) -> None:
    offered = {
        hex: structs.replace(chart_hex.record, source_id=chart.id)
        for hex, chart_hex in (await chart_hexes(ctx, chart)).items()
    }
    merged = await offering(KnownMap(ctx, entry.guild_id), offered)
    await learn(ctx, entry.guild_id, merged, MergeKind.ARCHIVED, chart.title)
    won = {
        hex: record.quality.explored_at
        for (hex, record), decision in zip(offered.items(), merged.decisions, strict=True)
        if decision.taken and record.quality and not repeats(record, merged.held[hex])
    }
    # A contributor is credited once for each exploration of a hex, however many copies of it they submit, in
    # any order.
    taken = (
        await credit(ctx.tx, entry.guild_id, entry.contributor_id, won) if entry.contributor_id else len(won)
    )
    await _decide(ctx, entry, EntryStatus.MERGED, taken)
    await note_growth(ctx.tx, entry.guild_id, ctx.now, growth(merged.held.values(), merged.records.values()))
    await count_work(ctx, entry, offered, merged, won)


async def _rebuild_hexes(ctx: CommandContext, guild_id: str, hexes: Sequence[Hex]) -> None:
    """Rebuilds these hexes of the merged map, by replaying each remaining entry at its original time."""
    loaded, records = await KnownMap(ctx, guild_id).around(hexes), dict[Hex, Record | None].fromkeys(hexes)
    chunk_events = await ctx.chunk_events(loaded)
    for chart_id, merged_at in await merged_charts(ctx, guild_id, loaded):
        on_paper = await KnownMap(ctx, chart_id).load(loaded)
        for hex, held_record in records.items():
            if (offered := on_paper.tile(hex).record).state:
                merge = Merge(hex, chunk_events[chunk_of(hex)].at(cell_of(hex)), merged_at, ctx.rules)
                records[hex], _ = merge.of(held_record or BLANK, structs.replace(offered, source_id=chart_id))
    await rewrite(ctx, guild_id, loaded, records)
    await note_growth(ctx.tx, guild_id, ctx.now, growth(loaded.records(hexes).values(), records.values()))


async def _entry(
    ctx: CommandContext, entry_id: str, permission: ArchivePermission
) -> tuple[ArchiveEntry, Chart]:
    actor, entry = await ctx.actor(), await archive_entries.get(ctx.tx, entry_id)
    member = await membership(ctx.tx, entry.guild_id, actor.id) if entry else None
    chart = await charts.get(ctx.tx, entry.chart_id) if entry else None
    if not (entry and chart and member and member.may_read):
        raise not_found("entry", "entryId")
    check_may(member, "entryId", permission)
    return entry, chart

"""Submitting to an archive, curating it, and copying out of it."""

from collections.abc import Sequence

from msgspec import structs

from fogline.auth.access import membership
from fogline.auth.scopes import Scope
from fogline.commands import limits
from fogline.commands.charts.copying import copy_of, transcribe
from fogline.commands.charts.drawing import check_site, checked_design, named
from fogline.commands.charts.holding import destroy, hand_over, held_to_send
from fogline.commands.game import Act
from fogline.commands.guilds.members import standing_in
from fogline.commands.map.memories import learn, rewrite
from fogline.rules.characters.languages import Literacy
from fogline.rules.charts.charts import Chart, Design
from fogline.rules.charts.drafting import Leaf, shown
from fogline.rules.charts.names import Naming
from fogline.rules.guilds.guilds import (
    ArchiveEntry,
    ArchiveIntake,
    ArchiveMerging,
    ArchivePermission,
    EntryStatus,
    Membership,
    Verdict,
)
from fogline.rules.hexes import Hex, cell_of, chunk_of
from fogline.rules.map.merging import Merge, MergeKind, repeats
from fogline.rules.map.records import BLANK, Record
from fogline.rules.refusals import ErrorCode, Refusal, not_allowed, not_found
from fogline.storage.charts.charts import charts
from fogline.storage.guilds.guilds import archive_entries, credit, verdicts
from fogline.storage.ids import Kind, new_id
from fogline.views.charts.charts import leaves
from fogline.views.guilds.guilds import merged_charts
from fogline.views.map.maps import KnownMap
from fogline.views.map.merges import offering


async def archive_chart(
    act: Act, guild_id: str, chart_id: str, intake: ArchiveIntake | None = None
) -> ArchiveEntry:
    guild, member = await standing_in(act, guild_id)
    _check_may(member, "guildId", ArchivePermission.SUBMIT)
    if intake not in (None, guild.intake):
        raise not_allowed(f"The archive's intake is now {guild.intake.name}.", "intake")
    if guild.intake is ArchiveIntake.ORIGINAL:
        act.requester.require(Scope.CHARTS_WRITE, what="Submitting to an archive that keeps the chart itself")
    source = await held_to_send(act, chart_id, unlisted=True)
    await limits.count_entry(act, member.character_id, guild.id)
    copies = guild.intake is ArchiveIntake.COPY
    kept = await copy_of(act, await act.actor(), source, kept=False) if copies else source
    kept = await hand_over(act, kept, archive_id=guild.id)
    entry = ArchiveEntry(
        id=new_id(Kind.ARCHIVE_ENTRY),
        guild_id=guild.id,
        chart_id=kept.id,
        contributor_id=member.character_id,
        submitted_at=act.now,
        source_generation=source.generation,
        hex_count=len(kept.hexes),
    )
    await archive_entries.add(act.tx, entry)
    if guild.merging is ArchiveMerging.AT_ONCE:
        await _merge(act, entry, kept)
    return entry


async def curate_entry(act: Act, entry_id: str, merge: bool) -> ArchiveEntry:
    if merge:
        act.requester.require(Scope.CHARTS_READ, what="Putting a chart on the merged map")
    entry, chart = await _entry(act, entry_id, ArchivePermission.CURATE)
    if verdict := await verdicts.get(act.tx, entry.id):
        raise not_allowed(f"That entry is {verdict.status.name} already.", "entryId")
    if merge:
        await _merge(act, entry, chart)
    else:
        await _decide(act, entry, EntryStatus.DECLINED)
    return entry


async def copy_entry(act: Act, entry_id: str) -> Chart:
    _, chart = await _entry(act, entry_id, ArchivePermission.COPY_OUT)
    if chart.archive_id is None:
        raise not_allowed("That entry is WITHDRAWN.", "entryId")
    return await copy_of(act, await act.actor(), chart)


async def copy_from_archive(act: Act, guild_id: str, design: Design, namings: Sequence[Naming] = ()) -> Chart:
    """A copy of part of the merged map, descended from the entries that those hexes came from."""
    _, member = await standing_in(act, guild_id)
    _check_may(member, "guildId", ArchivePermission.READ, ArchivePermission.COPY_OUT)
    copier = await act.actor()
    design, map = checked_design(act, copier, design), KnownMap(act, guild_id)
    patch, read = await map.around(design.hexes), {}
    for index, hex in enumerate(design.hexes):
        tile = patch.tile(hex)
        if tile.record.wear is None:
            raise Refusal(ErrorCode.NOT_EXPLORED, f"The archive has nothing of {hex}.", "hexes", index)
        read[hex] = Leaf(tile.record, tile.record.wear, tile.history)
    records = shown(read, design, act.rules)
    await check_site(KnownMap(act, guild_id, act.requester.depth), design, records)
    design = named(act, design, namings, records, Literacy(copier.languages))
    source_ids = list(dict.fromkeys(leaf.record.source_id for leaf in read.values()))
    sources = await charts.by_id(act.tx, source_ids)
    return await transcribe(act, copier, design, read, [sources[id] for id in source_ids])


async def withdraw_entry(act: Act, entry_id: str) -> ArchiveEntry:
    """The game master's. Who submitted it and when stays, and so does its chart's place in any lineage."""
    entry, verdict = await archive_entries.get(act.tx, entry_id), await verdicts.get(act.tx, entry_id)
    chart = await charts.get(act.tx, entry.chart_id) if entry else None
    if entry is None or chart is None:
        raise not_found("entry", "entryId")
    if verdict and verdict.status is EntryStatus.WITHDRAWN:
        raise not_allowed("That entry is WITHDRAWN already.", "entryId")
    await verdicts.remove(act.tx, verdicts.c.id == entry.id)
    await _decide(act, entry, EntryStatus.WITHDRAWN)
    if verdict and verdict.status is EntryStatus.MERGED:
        await _merge_again(act, entry.guild_id, chart.hexes)
    await destroy(act, chart)
    return entry


async def _decide(act: Act, entry: ArchiveEntry, status: EntryStatus, hexes_taken: int = 0) -> None:
    await verdicts.add(
        act.tx, Verdict(id=entry.id, status=status, hexes_taken=hexes_taken, decided_at=act.now)
    )


async def _merge(act: Act, entry: ArchiveEntry, chart: Chart) -> None:
    offered = {
        hex: structs.replace(leaf.record, source_id=chart.id)
        for hex, leaf in (await leaves(act, chart)).items()
    }
    lesson = await offering(KnownMap(act, entry.guild_id), offered)
    await learn(act, entry.guild_id, lesson, MergeKind.ARCHIVED, chart.title)
    won = {
        hex: record.wear.explored_at
        for (hex, record), decision in zip(offered.items(), lesson.decisions, strict=True)
        if decision.taken and record.wear and not repeats(record, lesson.patch.tile(hex).record)
    }
    # Once for each spell of field work, however often and in whatever order its copies come.
    taken = (
        await credit(act.tx, entry.guild_id, entry.contributor_id, won) if entry.contributor_id else len(won)
    )
    await _decide(act, entry, EntryStatus.MERGED, taken)


async def _merge_again(act: Act, guild_id: str, hexes: Sequence[Hex]) -> None:
    """Rebuilds these hexes of the merged map from the entries that stand, each as of its own merging."""
    patch, records = await KnownMap(act, guild_id).around(hexes), dict[Hex, Record | None].fromkeys(hexes)
    news = await act.news(patch)
    for chart_id, merged_at in await merged_charts(act, guild_id, patch):
        on_paper = await KnownMap(act, chart_id).load(patch)
        for hex, held_record in records.items():
            if (offered := on_paper.tile(hex).record).state:
                merge = Merge(hex, news[chunk_of(hex)].at(cell_of(hex)), merged_at, act.rules)
                records[hex], _ = merge.of(held_record or BLANK, structs.replace(offered, source_id=chart_id))
    await rewrite(act, guild_id, patch, records)


async def _entry(act: Act, entry_id: str, permission: ArchivePermission) -> tuple[ArchiveEntry, Chart]:
    actor, entry = await act.actor(), await archive_entries.get(act.tx, entry_id)
    member = await membership(act.tx, entry.guild_id, actor.id) if entry else None
    chart = await charts.get(act.tx, entry.chart_id) if entry else None
    if not (entry and chart and member and member.may_read):
        raise not_found("entry", "entryId")
    _check_may(member, "entryId", permission)
    return entry, chart


def _check_may(member: Membership, field: str, *needed: ArchivePermission) -> None:
    for permission in needed:
        if permission not in member.permissions:
            raise not_allowed(f"This takes the archive's {permission.name} permission.", field)

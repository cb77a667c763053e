"""Guild archives."""

from strawberry import ID, Parent

from fogline.auth.gates import ARCHIVE_READER, knows
from fogline.auth.scopes import Scope
from fogline.commands.guilds import archive as commands
from fogline.gates import INHERITED, AlsoNeeds, Weight, extends
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation
from fogline.rules.characters.characters import Character
from fogline.rules.guilds.guilds import ArchiveEntry, EntryStatus
from fogline.rules.map.records import SURVEYED
from fogline.rules.refusals import invalid, not_found
from fogline.schema.charts.mutations import as_design
from fogline.schema.charts.names import as_namings
from fogline.schema.guilds import archives as types
from fogline.schema.guilds.guilds import Guild
from fogline.schema.map.tiles import Tile
from fogline.schema.scalars import DateTime
from fogline.schema.shared import Connection
from fogline.storage.db.repository import PageRequest
from fogline.storage.ids import Kind, area_number
from fogline.views.charts.charts import KnownChart
from fogline.views.guilds import growth
from fogline.views.guilds import guilds as views
from fogline.views.guilds.guilds import Archive, Contribution, KnownGuild
from fogline.views.map.maps import KnownMap
from fogline.views.map.tiles import KnownTile

WRITE = Scope.GUILD_WRITE


@extends(Guild, ARCHIVE_READER, "What the guild knows.", scope=Scope.GUILD_READ)
def archive(guild: Parent[KnownGuild]) -> Archive | None:
    return Archive(guild.row)


@extends(types.Archive, INHERITED, "The best merged version. Its markers are the guild's pins.")
def map(archive: Parent[Archive], info: Info) -> KnownMap:
    return info.context.map_of(archive.guild.id)


@extends(types.Archive, INHERITED, "Every submission, newest first.")
async def entries(
    archive: Parent[Archive],
    info: Info,
    first: int | None = 20,
    after: str | None = None,
    status: EntryStatus | None = None,
    last: int | None = None,
    before: str | None = None,
) -> Connection[ArchiveEntry]:
    return Connection(
        page=await views.entries(
            info.context.read_context, archive.guild.id, status, PageRequest.of(first, after, last, before)
        )
    )


@extends(
    types.Archive,
    INHERITED,
    "By contributor, those with the most hexes taken first. "
    "It counts the entries submitted from `since`, and before `until`.",
)
async def contributions(
    archive: Parent[Archive],
    info: Info,
    first: int | None = 20,
    after: str | None = None,
    since: DateTime | None = None,
    until: DateTime | None = None,
) -> Connection[Contribution]:
    ctx = info.context.read_context
    return Connection(
        page=await views.contributions(ctx, archive.guild.id, since, until, PageRequest.of(first, after))
    )


@extends(
    types.Archive,
    INHERITED,
    "How much the merged map held at 2 to 400 evenly spaced times, from `since` or the guild's founding to "
    "`until` or now. With `areaId`, how much of that area of the atlas.",
    scope=Scope.MAP_READ,
    cost=Weight(points=200, length_of="points"),
)
async def coverage_history(
    archive: Parent[Archive],
    info: Info,
    since: DateTime | None = None,
    until: DateTime | None = None,
    points: int = 30,
    area_id: ID | None = None,
) -> list[growth.CoveragePoint]:
    area = None if area_id is None else await info.context.load.area.load(area_number(area_id))
    if area_id is not None and area is None:
        raise invalid("The atlas has no such area.", "areaId")
    return await growth.coverage_history(info.context.read_context, archive.guild, area, since, until, points)


# Which entry wins a tie depends on whether their contents differ, so this needs CONTENT_READ.
@extends(
    Tile,
    knows(SURVEYED),
    "On an archive's merged map, the entry that this hex came from. Null on other maps. "
    "Also needs CONTENT_READ.",
    scope=Scope.GUILD_READ,
    scope_for=lambda _: Scope.CONTENT_READ,
)
async def entry(tile: Parent[KnownTile], info: Info) -> ArchiveEntry | None:
    chart_id = Kind.GUILD.names(tile.chunk.reading.holder_id) and tile.record.source_id
    return await info.context.load.entry_of_chart.load(chart_id) if chart_id else None


@extends(types.Contribution, INHERITED, "Who gave them, whether still a member or not.", name="contributor")
async def giver(contribution: Parent[Contribution], info: Info) -> Character | None:
    return await info.context.load.character.load(contribution.contributor_id)


@extends(types.ArchiveEntry, INHERITED, "Who submitted it.")
async def contributor(entry: Parent[ArchiveEntry], info: Info) -> Character | None:
    return await info.context.load.character.load(entry.contributor_id)


@extends(types.ArchiveEntry, INHERITED, "The submitted version. It has no hexes once the entry is WITHDRAWN.")
async def chart(entry: Parent[ArchiveEntry], info: Info) -> KnownChart:
    # An entry is reached only by a reader of its archive, or by its contributor on submitting it.
    if row := await info.context.load.any_chart.load(entry.chart_id):
        return KnownChart(row, True, None, bare=True)
    raise not_found("chart")


@extends(types.ArchiveEntry, INHERITED, "Whether it has joined the merged map.")
async def status(entry: Parent[ArchiveEntry], info: Info) -> EntryStatus:
    verdict = await info.context.load.verdict.load(entry.id)
    return verdict.status if verdict else EntryStatus.PENDING


@mutation(
    WRITE,
    "Submits a chart to a guild's archive.",
    also=[Scope.CHARTS_READ, Scope.MAP_READ],
    shows=Scope.GUILD_READ,
    points=900,
)
async def archive_chart(info: Info, input: types.ArchiveChartInput) -> types.ArchiveChartPayload:
    return types.ArchiveChartPayload(
        entry=await info.context.run_command(
            commands.archive_chart, input.guild_id, input.chart_id, input.intake
        )
    )


@mutation(
    WRITE,
    "Merges or declines a pending entry.",
    checks=[AlsoNeeds(Scope.CHARTS_READ, "input.merge", "true")],
    shows=Scope.GUILD_READ,
    points=900,
)
async def curate_entry(info: Info, input: types.CurateEntryInput) -> types.CurateEntryPayload:
    return types.CurateEntryPayload(
        entry=await info.context.run_command(commands.curate_entry, input.entry_id, input.merge)
    )


@mutation(WRITE, "Copies one entry's chart out of an archive.", also=[Scope.GUILD_READ], points=700)
async def copy_entry(info: Info, input: types.CopyEntryInput) -> types.CopyEntryPayload:
    return types.CopyEntryPayload(chart=await info.context.run_for_chart(commands.copy_entry, input.entry_id))


@mutation(
    WRITE,
    "Copies part of an archive's merged map onto a new chart.",
    also=[Scope.GUILD_READ, Scope.MAP_READ],
    points=800,
)
async def copy_from_archive(info: Info, input: types.CopyFromArchiveInput) -> types.CopyFromArchivePayload:
    chart = await info.context.run_for_chart(
        commands.copy_from_archive, input.guild_id, as_design(input), as_namings(input.names)
    )
    return types.CopyFromArchivePayload(chart=chart)

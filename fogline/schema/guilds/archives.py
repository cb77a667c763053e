"""Guild archives, and what a dashboard asks of a map."""

from strawberry import ID

from fogline.gates import INHERITED, field, input, input_field, output
from fogline.rules.charts.charts import ChartKind
from fogline.rules.guilds import guilds
from fogline.rules.map.records import ChartScale, KnowledgeState
from fogline.schema.charts.drawings import DrawingInput
from fogline.schema.charts.mutations import AnnotationInput
from fogline.schema.charts.names import NameInput
from fogline.schema.scalars import DateTime
from fogline.schema.shared import HexInput, Node, Payload
from fogline.schema.world.world import Area
from fogline.views.charts.charts import KnownChart
from fogline.views.guilds import growth
from fogline.views.guilds import guilds as views
from fogline.views.map import map_stats


@output("Every submission, unchanged, beside one merged map.", of=views.Archive)
class Archive(Node):
    id: ID = field(INHERITED, "The archive's own.", at=lambda it: f"archive_{it.guild.id}")


@output("One submission to an archive.", of=guilds.ArchiveEntry)
class ArchiveEntry:
    id: ID = field(INHERITED, "Pass it to `curateEntry` or `copyEntry`.")
    submitted_at: DateTime = field(INHERITED, "When.")
    source_generation: int = field(INHERITED, "That of the chart which the contributor offered.")


@output("What one contributor has given an archive.", of=views.Contribution)
class Contribution:
    entry_count: int = field(INHERITED, "How many submissions.")
    hex_count: int = field(INHERITED, "How many hexes were on them.")
    hexes_taken: int = field(
        INHERITED, "How many of those won a place on the merged map, once for each spell of field work."
    )
    last_submitted_at: DateTime = field(INHERITED, "The latest submission.")


@output("How many hexes are at one state.", of=map_stats.StateCount)
class StateCount:
    state: KnowledgeState = field(INHERITED, "The state.")
    hex_count: int = field(INHERITED, "At least 1.")


@output("How much of an area a map holds, however it was learned.", of=map_stats.Coverage)
class Coverage:
    area: Area | None = field(
        INHERITED, "Null for the hexes that the map cannot place in any area of the atlas."
    )
    known_hexes: int = field(INHERITED, "At any state.")
    percent: int | None = field(INHERITED, "Of the area's published hex count, rounded down.")
    by_state: list[StateCount] = field(INHERITED, "The states that it has hexes at.")


@output("How much an archive's merged map held at one time.", of=growth.CoveragePoint)
class CoveragePoint:
    at: DateTime = field(INHERITED, "The time. What was merged at that very second counts.")
    known_hexes: int = field(INHERITED, "At any state, STALE too.")
    percent: int | None = field(
        INHERITED, "Of the area's published hex count today, rounded down. Null without `areaId`."
    )


@input("A submission. By the guild's policy, the archive takes a copy or the chart itself.")
class ArchiveChartInput:
    guild_id: ID = input_field("One in which the character may SUBMIT.")
    chart_id: ID = input_field("One that the character holds.")
    intake: guilds.ArchiveIntake | None = input_field(
        "Refuses if the policy is no longer this, so that no original goes unawares.", default=None
    )


@input("A curator's word on a pending entry.")
class CurateEntryInput:
    entry_id: ID = input_field("The entry.")
    merge: bool = input_field("False declines it. Either way the entry is kept.")


@input("Which entry to copy out.")
class CopyEntryInput:
    entry_id: ID = input_field("One in an archive from which the character may COPY_OUT.")


@input("A chart to copy out of an archive's merged map.")
class CopyFromArchiveInput:
    guild_id: ID = input_field("One from whose archive the character may COPY_OUT.")
    kind: ChartKind = input_field("With cartography, it sets how many hexes fit.")
    title: str = input_field("At most 120 characters.")
    hexes: list[HexInput] = input_field("Connected; for a route, in path order.")
    annotations: list[AnnotationInput] = input_field("The copier's own. At most 200.", default=[])
    scale: ChartScale = input_field("How much it may cover, and what it shows.", default=ChartScale.REGIONAL)
    names: list[NameInput] = input_field("At most 50.", default=[])
    drawings: list[DrawingInput] = input_field("At most 400.", default=[])


@output("The answer to `archiveChart`.")
class ArchiveChartPayload(Payload):
    entry: guilds.ArchiveEntry | None = field(INHERITED, "The new entry.", default=None)


@output("The answer to `curateEntry`.")
class CurateEntryPayload(Payload):
    entry: guilds.ArchiveEntry | None = field(INHERITED, "The entry.", default=None)


@output("The answer to `copyEntry`.")
class CopyEntryPayload(Payload):
    chart: KnownChart | None = field(INHERITED, "The copy.", default=None)


@output("The answer to `copyFromArchive`.")
class CopyFromArchivePayload(Payload):
    chart: KnownChart | None = field(INHERITED, "The copy.", default=None)

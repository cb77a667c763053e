"""Charts, their descent and their grants. What a chart records is a map like any other."""

from sqlalchemy import (
    BigInteger,
    CheckConstraint,
    Column,
    ForeignKey,
    Integer,
    Table,
    Text,
    UniqueConstraint,
    insert,
)

from fogline.rules.charts import (
    Altered,
    Annotation,
    Chart,
    ChartDetail,
    ChartKind,
    ChartOrigin,
    Grant,
    GrantScope,
)
from fogline.rules.drift import Quality
from fogline.rules.hexes import Hex
from fogline.rules.names import ChartName
from fogline.rules.records import ChartScale
from fogline.storage.columns import Id, Packed, identity, link, metadata, named, part_of, required
from fogline.storage.database import Transaction
from fogline.storage.repository import Repository

charts = Repository(
    Table(
        "charts",
        metadata,
        *identity(),
        link("holder_id", "characters"),
        link("archive_id", "guilds"),
        link("maker_id", "characters"),
        required("kind", named(ChartKind)),
        required("title", Text),
        required("detail", named(ChartDetail)),
        required("scale", named(ChartScale)),
        required("origin", named(ChartOrigin)),
        required("generation", Integer),
        required("made_at", BigInteger),
        required("made_quality", Packed(Quality)),
        required("hexes", Packed(tuple[Hex, ...])),
        required("annotations", Packed(tuple[Annotation, ...])),
        required("names", Packed(tuple[ChartName, ...])),
        required("alterations", Packed(tuple[Altered, ...])),
        Column("likeness", Id),
        required("area_ids", Packed(tuple[int, ...])),
        required("forebears", Packed(tuple[str, ...])),
        required("sources", Packed(tuple[str, ...])),
        CheckConstraint("holder_id IS NULL OR archive_id IS NULL", name="one_holder"),
    ),
    Chart,
)

# Two indexes of what a chart's row says, for asking the other way round.
chart_descent = Table(
    "chart_descent",
    metadata,
    Column("ancestor_id", Id, ForeignKey("charts.id", ondelete="CASCADE"), primary_key=True),
    Column("chart_id", Id, ForeignKey("charts.id", ondelete="CASCADE"), primary_key=True, index=True),
)
chart_areas = Table(
    "chart_areas",
    metadata,
    Column("chart_id", Id, ForeignKey("charts.id", ondelete="CASCADE"), primary_key=True),
    Column("area_id", Integer, primary_key=True, autoincrement=False, index=True),
)

grants = Repository(
    Table(
        "grants",
        metadata,
        *identity(),
        part_of("chart_id", "charts"),
        required("scope", named(GrantScope)),
        required("audience_id", Id, index=True),
        required("granted_at", BigInteger),
        Column("expires_at", BigInteger),
        UniqueConstraint("chart_id", "audience_id"),
    ),
    Grant,
)


async def add_chart(tx: Transaction, chart: Chart) -> None:
    await charts.add(tx, chart)
    await tx.run_each(insert(chart_areas), [{"chart_id": chart.id, "area_id": id} for id in chart.area_ids])
    # Only those that its lineage names, so that asking the other way round tells no more than that does.
    ancestors = dict.fromkeys((*chart.forebears, *chart.sources))
    await tx.run_each(insert(chart_descent), [{"chart_id": chart.id, "ancestor_id": id} for id in ancestors])

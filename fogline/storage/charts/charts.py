"""Charts, their descent and their grants. What a chart records is a map like any other."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    CompoundSelect,
    ForeignKey,
    Integer,
    Select,
    Table,
    Text,
    UniqueConstraint,
    false,
    insert,
    select,
    union,
)

from fogline.rules.charts.charts import (
    Altered,
    Annotation,
    Chart,
    ChartDetail,
    ChartKind,
    ChartOrigin,
    Grant,
    GrantScope,
)
from fogline.rules.charts.drawings import Drawing
from fogline.rules.charts.names import ChartName
from fogline.rules.charts.plans import Plan
from fogline.rules.hexes import Hex
from fogline.rules.map.drift import Quality
from fogline.rules.map.records import ChartScale
from fogline.storage.db.columns import Id, Packed, identity, link, metadata, named, part_of, required
from fogline.storage.db.database import Transaction
from fogline.storage.db.repository import Repository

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
        Column("drawings", Packed(tuple[Drawing, ...])),
        Column("plan", Packed(Plan)),
        Column("place_id", Id),
        Column("likeness", Id),
        required("area_ids", Packed(tuple[int, ...])),
        required("sources", Packed(tuple[str, ...])),
        required("depth", Integer, server_default="0"),
        required("with_maker", Boolean, server_default=false()),
        CheckConstraint("holder_id IS NULL OR archive_id IS NULL", name="one_holder"),
    ),
    Chart,
)

# Charts without their writing, which may run to megabytes and so is loaded only when asked for.
bare_charts = charts.without("annotations", "names", "alterations", "drawings", "plan")
# What is left of a destroyed chart's contents.
ERASED: dict[str, Any] = {"hexes": (), "annotations": (), "names": (), "drawings": (), "plan": None}


@dataclass(frozen=True)
class ChartId:
    id: str


chart_id_rows = Repository(charts.table, ChartId)

# A row for each of a chart's sources. A chart's lineage follows only one source: its parent.
chart_descent = Table(
    "chart_descent",
    metadata,
    Column("ancestor_id", Id, ForeignKey("charts.id", ondelete="CASCADE"), primary_key=True),
    Column("chart_id", Id, ForeignKey("charts.id", ondelete="CASCADE"), primary_key=True, index=True),
    required("is_parent", Boolean, server_default=false()),
)
# An index of `charts.area_ids`, for finding the charts that cover an area.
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


_ADD_AREA, _ADD_DESCENT = insert(chart_areas), insert(chart_descent)


async def add_chart(tx: Transaction, chart: Chart, parent_id: str | None) -> None:
    await charts.add(tx, chart)
    await tx.run_each(_ADD_AREA, [{"chart_id": chart.id, "area_id": id} for id in chart.area_ids])
    descent = [
        {"chart_id": chart.id, "ancestor_id": id, "is_parent": id == parent_id} for id in chart.sources
    ]
    await tx.run_each(_ADD_DESCENT, descent)


def ancestry_of(ids: Collection[str]) -> Select[str, str]:
    """Selects (chart, parent) for these charts and all their ancestors. An original has no row."""
    c = chart_descent.c
    parents = select(c.chart_id, c.ancestor_id).where(c.is_parent)
    line = parents.where(c.chart_id.in_(ids)).cte(recursive=True)
    line = line.union(parents.join(line, c.chart_id == line.c.ancestor_id))
    return select(line.c.chart_id, line.c.ancestor_id)


def descended_from(id: str) -> CompoundSelect[str]:
    """Selects the charts whose lineage or sources name this chart, so it reveals no more than those do."""
    c = chart_descent.c
    children = select(c.chart_id).where(c.is_parent)
    line = children.where(c.ancestor_id == id).cte(recursive=True)
    line = line.union_all(children.join(line, c.ancestor_id == line.c.chart_id))
    return union(select(line.c.chart_id), select(c.chart_id).where(c.ancestor_id == id))

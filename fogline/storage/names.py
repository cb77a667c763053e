"""Common names. Each is worked out when a chart that bears on it changes, so reading one is a look-up."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import BigInteger, Column, ForeignKey, Integer, Table, Text, delete, func, insert, select

from fogline.rules.hexes import ChunkKey, Hex, chunk_of
from fogline.rules.names import ChartName, Tally, commonest
from fogline.storage.chunks import chunk_number
from fogline.storage.columns import Id, Packed, metadata, required
from fogline.storage.database import Sql, Transaction
from fogline.storage.repository import Repository


@dataclass(frozen=True, kw_only=True)
class CommonName:
    id: str  # the feature
    text: str
    language: str
    # For a group of hexes: they, and the chunk of the first. Where a site lies is for each map to say.
    hexes: tuple[Hex, ...]
    chunk: int | None


# An index of what the charts' rows say, by feature.
chart_names = Table(
    "chart_names",
    metadata,
    Column("chart_id", Id, ForeignKey("charts.id", ondelete="CASCADE"), primary_key=True),
    Column("feature", Id, primary_key=True, index=True),
    required("holder_id", Id),  # a character's or a guild's
    required("text", Text),
    required("language", Text),
    required("coined", BigInteger),
)

common_names = Repository(
    Table(
        "common_names",
        metadata,
        Column("id", Id, primary_key=True),
        required("text", Text),
        required("language", Text),
        required("hexes", Packed(tuple[Hex, ...])),
        Column("chunk", Integer, index=True),
    ),
    CommonName,
)


async def file_names(
    tx: Transaction,
    chart_id: str,
    holder_id: str | None,
    names: Sequence[ChartName],
    before: Sequence[ChartName] = (),
) -> None:
    """After a chart is made, changed or moved. With no holder, its names count for nothing."""
    touched = {each.feature: each for each in (*before, *names)}
    if not touched:
        return
    await tx.run(delete(chart_names).where(chart_names.c.chart_id == chart_id))
    whose = {"chart_id": chart_id, "holder_id": holder_id}
    rows = [
        whose | {"feature": each.feature, "text": each.text, "language": each.language, "coined": each.coined}
        for each in names
    ]
    await tx.run_each(insert(chart_names), rows if holder_id else [])
    name = chart_names.c.feature, chart_names.c.text, chart_names.c.language
    counted = select(*name, func.count(chart_names.c.holder_id.distinct()), func.min(chart_names.c.coined))
    tallies = await tx.rows(counted.where(chart_names.c.feature.in_(touched)).group_by(*name))
    await common_names.remove(tx, common_names.c.id.in_(touched))
    winners = commonest(Tally(*row) for row in tallies).values()
    await common_names.add(tx, *(_common(each, touched[each.feature]) for each in winners))


async def named_groups(sql: Sql, keys: Collection[ChunkKey]) -> list[CommonName]:
    """Those whose first hex is in one of these chunks."""
    return await common_names.all(sql, common_names.c.chunk.in_([*map(chunk_number, keys)]))


def _common(winner: Tally, like: ChartName) -> CommonName:
    hexes = () if like.site else like.hexes
    chunk = chunk_number(chunk_of(hexes[0])) if hexes else None
    return CommonName(id=winner.feature, text=winner.text, language=winner.language, hexes=hexes, chunk=chunk)

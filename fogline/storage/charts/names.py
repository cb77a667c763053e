"""Common names. Each is recomputed when a chart that affects it changes, so reading one is a look-up."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    Select,
    Table,
    Text,
    delete,
    func,
    insert,
    select,
    true,
)

from fogline.rules.charts.names import ChartName, Tally, Voter, commonest
from fogline.rules.hexes import ChunkKey, Hex, chunk_of
from fogline.storage.db.chunks import chunk_number
from fogline.storage.db.columns import Id, Packed, metadata, required
from fogline.storage.db.database import Sql, Transaction
from fogline.storage.db.repository import MAX_BATCH, Repository, Where
from fogline.storage.ids import new_stamp


@dataclass(frozen=True, kw_only=True)
class CommonName:
    id: str  # the feature
    text: str
    language: str
    # For a group of hexes: the hexes, and the first one's chunk. A site has neither, since each map has its
    # own idea of where the site lies.
    hexes: tuple[Hex, ...]
    chunk: int | None


# An index of `charts.names`, by feature.
chart_names = Table(
    "chart_names",
    metadata,
    Column("chart_id", Id, ForeignKey("charts.id", ondelete="CASCADE"), primary_key=True),
    Column("feature", Id, primary_key=True, index=True),
    required("holder_id", Id, index=True),  # see `Voter`
    required("text", Text),
    required("language", Text),
    required("coined", BigInteger),
    required("chosen", Boolean, server_default=true()),
    # the stamp from which the holder has had this name
    required("held_since", BigInteger, server_default="0"),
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


async def index_chart_names(
    tx: Transaction,
    chart_id: str,
    voter: Voter | None,
    names: Sequence[ChartName],
    before: Sequence[ChartName] = (),
) -> None:
    """Updates the index and the common names after a chart is made, changed or moved.

    With no `voter`, the chart's names cast no votes.
    """
    touched = {each.feature: () if each.site else each.hexes for each in (*before, *names)}
    if not touched:
        return
    c, rows = chart_names.c, []
    if voter is not None and names:
        had = select(c.feature, c.text, c.language, c.held_since)
        had = had.where(c.holder_id == voter.character_id, c.feature.in_(touched)).order_by(
            c.held_since.desc()
        )
        since, now = {tuple(name): stamp for *name, stamp in await tx.rows(had)}, new_stamp()
        rows = [
            {"chart_id": chart_id, "holder_id": voter.character_id, "chosen": voter.chosen}
            | {"feature": it.feature, "text": it.text, "language": it.language, "coined": it.coined}
            | {"held_since": since.get((it.feature, it.text, it.language), now)}
            for it in names
        ]
    await tx.run(delete(chart_names).where(c.chart_id == chart_id))
    await tx.run_each(insert(chart_names), rows)
    await _count_votes(tx, touched)


async def voter_for(sql: Sql, chart_id: str) -> Voter | None:
    whose = select(chart_names.c.holder_id, chart_names.c.chosen).where(chart_names.c.chart_id == chart_id)
    rows = await sql.rows(whose.limit(1))
    return Voter(*rows[0]) if rows else None


async def end_votes_of(tx: Transaction, character_id: str) -> None:
    """Withdraws the votes of a deleted character, whose charts may remain in archives."""
    await _end_votes(tx, chart_names.c.holder_id == character_id)


async def unindex_chart_names(tx: Transaction, chart_ids: Select[str]) -> None:
    await _end_votes(tx, chart_names.c.chart_id.in_(chart_ids))


async def _end_votes(tx: Transaction, theirs: Where) -> None:
    touched = await common_names.all(tx, common_names.c.id.in_(select(chart_names.c.feature).where(theirs)))
    await tx.run(delete(chart_names).where(theirs))
    for batch in range(0, len(touched), MAX_BATCH):
        await _count_votes(tx, {each.id: each.hexes for each in touched[batch : batch + MAX_BATCH]})


async def _count_votes(tx: Transaction, features: Mapping[str, tuple[Hex, ...]]) -> None:
    """Each character has one vote on a feature: for the chosen name that they have had longest."""
    c = chart_names.c
    place = func.row_number().over(
        partition_by=(c.feature, c.holder_id), order_by=(c.chosen.desc(), c.held_since, c.coined)
    )
    held = select(c.feature, c.text, c.language, c.coined, place.label("place"))
    each = held.where(c.feature.in_(features)).subquery().c
    name = each.feature, each.text, each.language
    tallies = await tx.rows(
        select(*name, func.count().filter(each.place == 1), func.min(each.coined)).group_by(*name)
    )
    await common_names.remove(tx, common_names.c.id.in_(features))
    winners = commonest(Tally(*row) for row in tallies).values()
    await common_names.add(tx, *(_common(winner, features[winner.feature]) for winner in winners))


async def named_groups(sql: Sql, keys: Collection[ChunkKey]) -> list[CommonName]:
    """The common names of the groups whose first hex is in one of these chunks."""
    return await common_names.all(sql, common_names.c.chunk.in_([*map(chunk_number, keys)]))


def _common(winner: Tally, hexes: tuple[Hex, ...]) -> CommonName:
    chunk = chunk_number(chunk_of(hexes[0])) if hexes else None
    return CommonName(id=winner.feature, text=winner.text, language=winner.language, hexes=hexes, chunk=chunk)

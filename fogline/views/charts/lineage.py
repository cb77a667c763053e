"""Where charts came from."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import select

from fogline import pacing
from fogline.rules.charts.charts import ChartOrigin
from fogline.rules.map.drift import Quality
from fogline.storage.charts.charts import ancestry_of, charts
from fogline.storage.db.database import Sql

_READ_AT_ONCE = 1000


class LineageStep(NamedTuple):
    """One chart in a lineage. Holds only facts fixed at its making, since the chart may be
    private or gone.
    """

    id: str
    maker_id: str | None
    generation: int
    origin: ChartOrigin
    made_at: int
    made_quality: Quality


async def steps(sql: Sql, chart_ids: Collection[str]) -> dict[str, LineageStep]:
    ids, found = list(chart_ids), dict[str, LineageStep]()
    shown = select(*(charts.c[name] for name in LineageStep._fields))
    for start in range(0, len(ids), _READ_AT_ONCE):
        rows = await sql.rows(shown.where(charts.c.id.in_(ids[start : start + _READ_AT_ONCE])))
        await pacing.step(len(rows) / 4)
        found |= {row[0]: LineageStep(*row) for row in rows}
    return found


async def lineages(sql: Sql, chart_ids: Collection[str]) -> dict[str, list[LineageStep]]:
    """Each chart's lineage, from the original to the chart itself. Shared ancestors are read once."""
    parents: dict[str, str] = dict(await sql.rows(ancestry_of(chart_ids)))
    known, found = await steps(sql, {*chart_ids, *parents.values()}), {}
    for chart_id in chart_ids:
        line = [chart_id]
        while line[-1] in parents:
            line.append(parents[line[-1]])
        await pacing.step(len(line) / 100)
        found[chart_id] = [known[id] for id in reversed(line) if id in known]
    return found

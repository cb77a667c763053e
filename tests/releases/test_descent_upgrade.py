"""Lineages and tallies that revision 0003 works out from older rows."""

import asyncio
from collections import Counter
from contextlib import closing

from sqlalchemy import select

from fogline.storage.characters.tallies import tallies
from fogline.storage.charts.charts import charts, descended_from
from fogline.storage.db.columns import Packing
from fogline.views.charts.lineage import lineages
from tests.releases.kept import KEPT
from tests.releases.test_releases import fill_postgres, rows_of, unpacked
from tests.support.server import Server

IDS = Packing(tuple[str, ...])


def test_old_charts_keep_their_forebears_and_descendants_and_are_counted(backend, empty_url, tmp_path):
    (file := tmp_path / "fogline.db").write_bytes(unpacked(KEPT / "0002/database.sqlite.gz"))
    old = rows_of(file)
    if backend == "postgres":
        asyncio.run(fill_postgres(empty_url, "0002", old))
    lines = {row["id"]: [*IDS.unpack(row["forebears"]), row["id"]] for row in old["charts"]}
    assert max(map(len, lines.values())) > 2
    with closing(Server(empty_url)) as server:
        database = server.database
        found = server.run(lineages(database, lines))
        assert {id: [step.id for step in line] for id, line in found.items()} == lines
        for chart in server.run(charts.all(database)):
            assert chart.depth == len(lines[chart.id]) - 1
            assert {id for (id,) in server.run(database.rows(descended_from(chart.id)))} == {
                row["chart_id"] for row in old["chart_descent"] if row["ancestor_id"] == chart.id
            }
        counted = {(id, kind): total for id, kind, _, total in server.run(database.rows(select(tallies)))}
    assert counted == Counter(
        [
            (it["maker_id"], "charts")
            for it in old["charts"]
            if it["maker_id"] and it["holder_id"] == it["maker_id"]
        ]
        + [(it["poster_id"], "contracts") for it in old["contracts"] if it["status"] == "OPEN"]
        + [
            (it["contributor_id"], f"entries {it['guild_id']}")
            for it in old["archive_entries"]
            if it["contributor_id"]
        ]
    )

"""What the first release let players get away with is put right on upgrading."""

import asyncio
import sqlite3
from contextlib import closing

from fogline.commands.world.worlds import new_admin_token
from tests.releases.kept import KEPT, ask
from tests.releases.test_releases import fill_postgres, rows_of, unpacked
from tests.support.client import GameMaster
from tests.support.server import Server

HERO = "chr_oou355ezxp2nzjhs"
# Two of the hero's archives outvote the keeper, as a guild could then. The hero has had "Mine" the longest.
SPOILING = """
UPDATE listings SET title = 'Area sweep at (12, -3)', folded_title = 'area sweep at (12, -3)';
INSERT INTO chart_names
  SELECT entry.chart_id, name.feature, entry.guild_id, 'Spite', 'common', name.coined + 1
  FROM archive_entries entry, chart_names name
  WHERE entry.contributor_id = '{hero}' AND name.text IN ('Mine', 'Keeper''s Rest');
UPDATE common_names SET text = 'Spite' WHERE text IN ('Mine', 'Keeper''s Rest');
"""


def test_votes_covers_and_taken_contracts_follow_the_present_rules(backend, empty_url, tmp_path):
    (file := tmp_path / "fogline.db").write_bytes(unpacked(KEPT / "0001/database.sqlite.gz"))
    with closing(sqlite3.connect(file)) as database:
        database.executescript(SPOILING.format(hero=HERO))
    if backend == "postgres":
        asyncio.run(fill_postgres(empty_url, "0001", rows_of(file)))
    with closing(Server(empty_url)) as server:
        server.gm = GameMaster(server, server.run(new_admin_token(server.database)))
        named = server.gm.ask("{ admin { truth { namedFeatures { nodes { commonName { text } } } } } }")
        heard = {each["commonName"]["text"] for each in named["truth"]["namedFeatures"]["nodes"]}
        assert "Spite" not in heard and {"Mine", "Keeper's Rest"} <= heard
        seen = ask(
            server, HERO, "{ world { now } market { nodes { title } } townBoard { nodes { cancellableAt } } }"
        )
        assert seen == {
            "world": {"now": "2030-02-28T04:41:00Z"},
            "market": {"nodes": [{"title": "Area sweep"}]},
            "townBoard": {"nodes": [{"cancellableAt": "2030-03-03T04:41:00Z"}]},
        }

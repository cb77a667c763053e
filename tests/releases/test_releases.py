"""What any release stored opens whole, and is answered for as it was then."""

import asyncio
import gzip
import json
from contextlib import closing
from datetime import datetime, timedelta

import pytest
from sqlalchemy import MetaData, create_engine, func, insert, select

from fogline.commands.world.worlds import copy_world, new_admin_token
from fogline.storage import migrate
from fogline.storage.db.database import Database
from fogline.storage.tables import every_table
from fogline.worlds.formats import WRITERS, import_world
from tests.releases.kept import KEPT, ask
from tests.support.client import GameMaster, Player
from tests.support.server import Server
from tests.support.trading import in_archive


@pytest.fixture(params=sorted(KEPT.iterdir()), ids=lambda folder: folder.name)
def release(request):
    return request.param


def unpacked(path):
    return gzip.decompress(path.read_bytes())


def rows_of(file):
    tables, engine = MetaData(), create_engine(f"sqlite:///{file}")
    with engine.connect() as connection:
        tables.reflect(connection)
        rows = {each.name: connection.execute(select(each)).mappings().all() for each in tables.sorted_tables}
    engine.dispose()
    del rows["fogline_revision"]
    return rows


async def fill_postgres(url, revision, rows):
    """Makes that release's own tables, and gives them its rows."""

    def fill(connection):
        migrate.run_migrations(connection, revision)
        tables = MetaData()
        tables.reflect(connection)
        connection.execute(tables.tables["clock"].delete())
        for name in filter(rows.get, rows):
            connection.execute(insert(tables.tables[name]), rows[name])
            if (serial := tables.tables[name].autoincrement_column) is not None:
                connection.execute(
                    select(func.setval(func.pg_get_serial_sequence(name, serial.name), func.max(serial)))
                )

    database = Database(url)
    await database.backend.run_sync(fill)
    await database.close()


def holds(now, then):
    """A later release may add keys, and nothing else."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(key in now and holds(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(holds, now, then))
    return now == then


def without_versions(answer):
    """A version is opaque, and was worked out in another way before revision 0004."""
    if isinstance(answer, dict):
        return {name: without_versions(part) for name, part in answer.items() if name != "version"}
    return list(map(without_versions, answer)) if isinstance(answer, list) else answer


def check_growth(gm):
    """Each archive's history starts with its first merge, and ends at what it holds of each area."""
    held = "coverage { area { id } knownHexes } mergeLog(first: 100) { nodes { mergedAt } }"
    guilds = gm.ask(f"{{ admin {{ guilds(first: 5) {{ nodes {{ id archive {{ map {{ {held} }} }} }} }} }} }}")
    merged = {it["id"]: it["archive"]["map"] for it in guilds["guilds"]["nodes"]}
    assert any(map["mergeLog"]["nodes"] for map in merged.values())

    def known(guild, arguments):
        return in_archive(gm, guild, f"coverageHistory({arguments}) {{ knownHexes }}")[-1]["knownHexes"]

    for guild, map in merged.items():
        assert known(guild, "points: 2") == sum(it["knownHexes"] for it in map["coverage"])
        for row in map["coverage"][:-1]:
            assert known(guild, f'areaId: "{row["area"]["id"]}"') == row["knownHexes"]
        for merge in map["mergeLog"]["nodes"][-1:]:
            at = datetime.fromisoformat(merge["mergedAt"])
            before, then = (
                known(guild, f'until: "{it.isoformat()}"') for it in (at - timedelta(seconds=1), at)
            )
            assert before == 0 < then


def test_the_present_tables_have_a_release_kept():
    assert (KEPT / migrate.HEAD).is_dir(), "run: python -m tests.releases.keep"


def test_a_released_database_opens_whole_and_plays_on(release, backend, empty_url, tmp_path):
    (file := tmp_path / "fogline.db").write_bytes(unpacked(release / "database.sqlite.gz"))
    rows = rows_of(file)
    if backend == "postgres":
        asyncio.run(fill_postgres(empty_url, release.name, rows))
    with closing(Server(empty_url)) as server:
        for table in every_table():
            # Reading a row unpacks every value in it.
            count = len(server.run(server.database.rows(select(table))))
            is_rebuilt = release.name < "0003" and table.name in ("chart_descent", "tallies")
            is_rebuilt |= release.name < "0005" and table.name == "archive_growth"
            assert is_rebuilt or count == len(rows.get(table.name, ()))
        server.gm = gm = GameMaster(server, server.run(new_admin_token(server.database)))
        answers = json.loads(unpacked(release / "answers.json.gz"))
        for character_id, query, then in answers:
            now = ask(server, character_id, query)
            assert without_versions(now) == without_versions(then)
            assert now == then or release.name < "0004"
        exported = WRITERS["json"](server.run(copy_world(server.database)))
        assert holds(json.loads(exported), json.loads(unpacked(release / "world.json.gz")))

        check_growth(gm)

        gm.wait(days=1)
        gm.do("setNavigation", enabled=False)
        for id in {id for id, _, _ in answers}:
            player = Player(server, gm.do("reissueToken", "token", characterId=id), id)
            assert player.me("underway { id }") is None
            assert player.tile(*player.position) != "UNKNOWN"


def test_a_released_export_imports_whole(release, servers):
    server = servers("sqlite", "server").reset(import_world(release / "world.json.gz", None).draft)
    exported = WRITERS["json"](server.run(copy_world(server.database)))
    assert holds(json.loads(exported), json.loads(unpacked(release / "world.json.gz")))

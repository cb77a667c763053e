"""A database that is silent, full or locked, and one that is only slow."""

import asyncio
import sqlite3
import time
from contextlib import closing

import asyncpg
import pytest
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from fogline.storage.db.database import Database
from fogline.storage.db.engines import Outage, is_outage
from tests.support.hosting import Relay, connected, until
from tests.support.operating import bearer, with_plains
from tests.support.processes import PATIENCE
from tests.support.server import Server

ONE = text("SELECT 1")
READ = "{ world { name } }"
CREATE = 'mutation { createCharacter(input: {name: "Ann", position: {q: 1, r: 1}}) { errors { code } } }'


async def post(server, query, key=None):
    """The error's code, or OK, or REPLAYED."""
    headers = bearer(server.gm.token) | ({"Idempotency-Key": key} if key else {})
    async with asyncio.timeout(PATIENCE):
        response = await server.http.post("/graphql", json={"query": query}, headers=headers)
    if errors := response.json().get("errors"):
        return errors[0]["extensions"]["code"]
    return "REPLAYED" if "Idempotent-Replayed" in response.headers else "OK"


async def with_retries(server, query, key=None):
    for _ in range(5):
        if (outcome := await post(server, query, key)) != "UNAVAILABLE":
            break
    return outcome


def characters(server):
    return server.run(server.database.rows(text("SELECT count(*) FROM characters")))[0][0]


def test_a_network_that_falls_silent(postgres_url, subtests):
    with_plains(postgres_url)
    runner = asyncio.Runner()
    relay = runner.run(Relay(postgres_url).start())
    with closing(Server(relay.url, runner, database_timeout=1, database_connections=4)) as server:
        server.reset()
        for check in (
            everyone_in_the_queue_is_told_and_the_worker_recovers,
            a_write_whose_answer_is_lost_is_settled_by_its_key,
            streams_are_woken_by_a_write_whose_answer_is_lost,
            the_gate_is_taken_back_from_a_connection_that_was_dropped,
        ):
            with subtests.test(check.__name__):
                check(server, relay)
        server.run(relay.close())


def everyone_in_the_queue_is_told_and_the_worker_recovers(server, relay):
    async def write():
        try:
            await server.database.write(lambda tx: tx.rows(ONE))
        except Outage:
            return "UNAVAILABLE"

    relay.cut()
    relay.silent = True
    # Were each to wait out a time-out of its own, they would outlast PATIENCE.
    waiting = [*(post(server, READ) for _ in range(40)), *(write() for _ in range(200))]
    assert set(server.together(*(asyncio.wait_for(each, PATIENCE) for each in waiting))) == {"UNAVAILABLE"}
    relay.silent = False
    assert server.run(with_retries(server, READ)) == "OK"


def a_write_whose_answer_is_lost_is_settled_by_its_key(server, relay):
    relay.cut_after = b"COMMIT"
    assert server.run(post(server, CREATE, "once")) == "UNAVAILABLE"
    assert server.run(with_retries(server, CREATE, "once")) == "REPLAYED"
    assert characters(server) == 1


def streams_are_woken_by_a_write_whose_answer_is_lost(server, relay):
    async def notify(tx):
        tx.notify("topic:detail")
        relay.cut_after = b"COMMIT"

    listener = server.database.notices.listener("topic")
    with pytest.raises(Outage):
        server.run(server.database.write(notify))
    assert listener.details == {"topic:detail"}


def the_gate_is_taken_back_from_a_connection_that_was_dropped(server, relay):
    async def cut_off(tx):
        relay.cut()
        await tx.rows(ONE)

    with pytest.raises(Outage, match="No answer"):
        server.run(server.database.write(cut_off, exclusive=True))
    assert server.run(with_retries(server, CREATE, "after")) == "OK"


def test_a_healthy_server_is_waited_for(postgres_url):
    async def hold_the_gate(tx):
        held.set()
        await tx.rows(long)
        time.sleep(timeout * 1.05)  # as a worker that is busy packing a world
        return await tx.rows(ONE)

    async def wait_at_the_gate():
        await held.wait()
        return await server.database.write(lambda tx: tx.rows(ONE))

    timeout = 2  # time enough for a loaded machine to answer the watchdog
    held, long = asyncio.Event(), text(f"SELECT 1 FROM pg_sleep({timeout * 1.3})")
    with closing(Server(postgres_url, database_timeout=timeout, database_connections=6)) as server:
        waits = [
            server.database.write(hold_the_gate, exclusive=True),
            *(wait_at_the_gate() for _ in range(6)),
        ]
        slow_read = server.database.rows(text(f"SELECT 1 FROM pg_sleep({timeout * 1.6})"))
        assert server.together(*waits, slow_read) == [[(1,)]] * 8


def test_a_connection_that_the_server_ends_is_an_outage_only_inside_a_transaction(postgres_url):
    async def run():
        async def end_them():
            others = "datname = current_database() AND pid <> pg_backend_pid()"
            await admin.execute(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}")

        async def ended_midway(tx):
            await end_them()
            await tx.rows(text("SELECT pg_sleep(30)"))

        database = Database(postgres_url)
        async with connected(postgres_url) as admin:
            await admin.execute("CREATE TABLE write_gate ()")
            assert await database.rows(ONE) == [(1,)]
            await end_them()
            await until(lambda: admin.fetchval(f"SELECT count(*) = 1 FROM pg_stat_activity WHERE {here}"))
            assert await database.rows(ONE) == [(1,)]
            with pytest.raises(asyncpg.InterfaceError) as misuse:
                await database.rows(text("SELECT $1::int"))
            assert not is_outage(misuse.value)
            with pytest.raises(Outage):
                await database.write(lambda tx: tx.write(ended_midway))
            assert await database.write(lambda tx: tx.rows(ONE)) == [(1,)]
        await database.close()

    here = "datname = current_database() AND backend_type = 'client backend'"
    asyncio.run(run())


def test_the_drivers_confusion_at_a_restart_is_an_outage():
    confused = asyncpg.InternalClientError("cannot switch to state 12; another operation (2) is in progress")
    assert is_outage(confused) and is_outage(DBAPIError("SELECT 1", None, confused))


@pytest.mark.parametrize("state", ["disk_full", "io_error", "read_only_sql_transaction"])
def test_a_postgresql_that_cannot_write_is_an_outage(postgres_url, state):
    database = Database(postgres_url)

    async def run():
        try:
            await database.rows(text(f"DO $$ BEGIN RAISE {state}; END $$"))
        finally:
            await database.close()

    with pytest.raises(Outage):
        asyncio.run(run())


def test_a_locked_sqlite_is_unavailable_to_every_writer_and_still_read(tmp_path):
    file = tmp_path / "game.db"
    with closing(Server(f"sqlite:///{file}", database_timeout=0.05)) as server:
        server.reset()
        with closing(sqlite3.connect(file, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            outcomes = server.together(post(server, READ), *(post(server, CREATE) for _ in range(5)))
        assert outcomes == ["OK", *["UNAVAILABLE"] * 5]
        assert server.run(post(server, CREATE)) == "OK"


def test_a_full_sqlite_is_unavailable_and_keeps_no_part_of_the_write(tmp_path):
    def most_pages(count):
        server.write(lambda tx: tx.rows(text(f"PRAGMA max_page_count = {count}")))

    async def carry_on_regardless(tx):
        await tx.run(text("INSERT INTO filler VALUES ('before')"))
        with pytest.raises(Outage, match="full"):
            await tx.write(lambda tx: tx.run(text("INSERT INTO filler VALUES (zeroblob(1000000))")))
        await tx.write(lambda tx: tx.run(text("INSERT INTO filler VALUES ('after')")))

    with closing(Server(f"sqlite:///{tmp_path / 'game.db'}")) as server:
        server.reset().write(lambda tx: tx.run(text("CREATE TABLE filler (it)")))
        most_pages(1)
        with pytest.raises(Outage, match="full"):
            server.write(carry_on_regardless)
        assert server.run(server.database.rows(text("SELECT * FROM filler"))) == []
        made = 0
        while made < 500 and (outcome := server.run(post(server, CREATE, f"key {made}"))) == "OK":
            made += 1
        assert (outcome, characters(server)) == ("UNAVAILABLE", made)
        most_pages(100_000)
        assert server.run(post(server, CREATE, f"key {made}")) == "OK"

"""How many connections a worker holds, and working behind someone else's pool."""

import asyncio
import secrets
from contextlib import closing

import pytest
from sqlalchemy import text

from fogline.storage.characters.characters import characters
from fogline.storage.db.database import Database
from fogline.storage.db.engines import Options, Outage, StorageError
from fogline.storage.migrate import opened
from tests.support.hosting import Relay, changed, connected, pgbouncer, until
from tests.support.postgres import free_port
from tests.support.processes import PATIENCE
from tests.support.server import Server

ONE, BACKEND = text("SELECT 1"), text("SELECT pg_backend_pid() FROM pg_sleep(0.02)")
OTHERS = """SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()"""


async def backends_used(database, reads):
    return {rows[0][0] for rows in await asyncio.gather(*(database.rows(BACKEND) for _ in range(reads)))}


def test_a_worker_keeps_to_its_connections_and_gives_them_back(postgres_url):
    async def run():
        database = Database(postgres_url, Options(connections=3, idle_timeout=0.2))
        assert len(await backends_used(database, 40)) <= 3
        async with connected(postgres_url) as admin:
            await until(lambda: admin.fetchval(f"SELECT ({OTHERS}) = 0"))
        assert await database.rows(ONE) == [(1,)]
        await database.close()

    asyncio.run(run())


def test_workers_queue_for_a_server_that_is_full(postgres_url):
    async def run():
        role = f"fogline_test_{secrets.token_hex(6)}"
        url = changed(postgres_url, username=role, password=role)
        async with connected(postgres_url) as admin:
            await admin.execute(f"CREATE ROLE {role} LOGIN PASSWORD '{role}' CONNECTION LIMIT 2")
            workers = [Database(url, Options(idle_timeout=0.1)) for _ in range(3)]
            try:
                assert all(await asyncio.gather(*(backends_used(each, 15) for each in workers)))
                await admin.execute(f"ALTER ROLE {role} CONNECTION LIMIT 0")
                workers.append(Database(url, Options(timeout=0.2)))
                with pytest.raises(Outage):
                    await asyncio.wait_for(workers[-1].rows(ONE), PATIENCE)
            finally:
                for each in workers:
                    await each.close()
                await admin.execute(f"DROP ROLE {role}")

    asyncio.run(run())


def test_writers_at_the_gate_and_callers_who_leave_take_nothing_from_readers(postgres_url):
    async def run():
        async with opened(postgres_url, Options(connections=2)) as database, connected(postgres_url) as admin:
            await admin.execute("BEGIN; LOCK TABLE write_gate IN EXCLUSIVE MODE")
            writers = [asyncio.create_task(database.write(lambda tx: tx.rows(ONE))) for _ in range(5)]
            for pause in range(10):
                leaving = [asyncio.create_task(database.rows(BACKEND)) for _ in range(3)]
                await asyncio.sleep(pause * 0.004)
                for each in leaving:
                    each.cancel()
            assert await asyncio.wait_for(database.rows(ONE), PATIENCE) == [(1,)]
            await admin.execute("COMMIT")
            assert await asyncio.gather(*writers) == [[(1,)]] * 5

    asyncio.run(run())


def test_behind_pgbouncers_transaction_pooling(postgres_url, subtests, caplog):
    with pgbouncer(postgres_url) as url, closing(Server(url, database_direct_url=postgres_url)) as server:
        player = server.reset().gm.character()
        player.go("AREA_SWEEP")

        with subtests.test("reads"):
            query = "{ world { name } viewer { character { name coins map { chunks(at: [{x: 0, y: 0}]) { version } } } } }"
            expected = player.send(query)
            assert "errors" not in expected
            answers = server.together(*(player.post(query) for _ in range(40)))
            assert [each.json() for each in answers] == [expected] * 40

        with subtests.test("writes that race"):

            async def earn(tx):
                character = await characters.get(tx, player.id)
                await characters.change(tx, characters.c.id == player.id, coins=character.coins + 1)

            before = player.me("coins")
            server.together(*(server.database.write(lambda tx: tx.write(earn)) for _ in range(20)))
            assert player.me("coins") == before + 20

        with subtests.test("notices"):
            server.run(is_heard(Database(url, Options(direct_url=postgres_url)), server.database))
            assert "pooler" not in caplog.text

        with subtests.test("a warning without the direct URL"):
            server.run(warned(url))
            assert "set FOGLINE_DATABASE_DIRECT_URL" in caplog.text

        with subtests.test("slow is not silent"):
            server.run(slow_then_silent(url, postgres_url))


async def is_heard(listener, sender):
    async def is_listening():
        return listener.notices.listening

    async def notify(tx):
        tx.notify("topic:detail")

    listening = asyncio.create_task(listener.listen())
    await until(is_listening)
    heard = listener.notices.listener("topic")
    await sender.write(notify)
    await heard.wait(PATIENCE)
    assert heard.take()[0] == {"topic:detail"}
    # As after a commit whose connection was ended before its NOTIFY. The sender's listener sends it again.
    sender.notices.deliver_in_doubt({"topic:doubtful"})
    sending = asyncio.create_task(sender.listen())
    await heard.wait(PATIENCE)
    listening.cancel()
    sending.cancel()
    assert heard.take()[0] == {"topic:doubtful"}


async def warned(url):
    (await Database(url).backend.connect_to_listen()).terminate()


async def slow_then_silent(url, direct_url):
    relay = await Relay(url).start()
    database = Database(relay.url, Options(timeout=2, direct_url=direct_url))
    assert await database.rows(text("SELECT 1 FROM pg_sleep(2.6)")) == [(1,)]
    relay.cut()
    with pytest.raises(Outage, match="No answer"):
        await asyncio.wait_for(database.rows(ONE), PATIENCE)
    await database.close()
    await relay.close()


def test_a_direct_url_that_does_not_open_is_named_at_the_start(postgres_url):
    async def run(direct_url):
        async with opened(postgres_url, Options(direct_url=direct_url)):
            pass

    for direct_url in (changed(postgres_url, port=free_port()), "sqlite:///game.db"):
        with pytest.raises(StorageError, match="FOGLINE_DATABASE_DIRECT_URL"):
            asyncio.run(run(direct_url))

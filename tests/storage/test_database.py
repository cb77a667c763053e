import asyncio
import sqlite3
from contextlib import suppress
from pathlib import Path

import asyncpg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import delete, func, literal, select, text
from sqlalchemy.dialects import sqlite

from fogline.commands import due
from fogline.commands.game import THE_GAME
from fogline.commands.observe import expeditions
from fogline.storage import migrate
from fogline.storage.characters.characters import characters
from fogline.storage.db.columns import metadata
from fogline.storage.db.database import Database
from fogline.storage.db.engines import StorageError
from fogline.storage.db.statements import Compiler, Effort, few_rows


def test_the_migrations_make_the_tables_that_the_code_expects(server):
    def differences(connection):
        options = {"version_table": "fogline_revision", "compare_type": False}
        return compare_metadata(MigrationContext.configure(connection, opts=options), metadata)

    assert server.run(server.database.backend.run_sync(differences)) == []
    versions = Path(migrate.__file__).with_name("migrations") / "versions"
    assert max(versions.glob("*.py")).name.startswith(migrate.HEAD)


def test_a_database_from_a_newer_version_is_refused(empty_url):
    async def open_twice():
        async with migrate.opened(empty_url) as database:
            await database.write(lambda tx: tx.run(text("UPDATE fogline_revision SET version_num = '9999'")))
        async with migrate.opened(empty_url):
            pass

    with pytest.raises(StorageError, match="newer Fogline"):
        asyncio.run(open_twice())


def test_writers_that_race_lose_no_update(server, gm):
    id = gm.character().id

    async def earn(tx):
        character = await characters.get(tx, id)
        await asyncio.sleep(0)
        await characters.change(tx, characters.c.id == id, coins=character.coins + 1)

    server.together(*(server.database.write(earn) for _ in range(30)))
    assert server.run(characters.get(server.database, id)).coins == 30


def test_a_transaction_reads_a_row_once_and_never_a_stale_one(server, gm):
    id = gm.character().id

    async def undone(tx):
        await characters.update(tx, [id], coins=2)
        await characters.get(tx, id)
        raise LookupError

    async def work(tx):
        with server.statements() as sent:
            seen = [await characters.get(tx, id) for _ in range(2)]
        await characters.change(tx, coins=1)
        seen.append(await characters.get(tx, id))
        with pytest.raises(LookupError):
            await tx.write(undone)
        seen.append(await characters.get(tx, id))
        await characters.remove(tx, id=id)
        return len(sent), [each.coins for each in seen], await characters.get(tx, id)

    assert server.write(work) == (1, [0, 0, 1, 1], None)


def test_a_write_that_is_held_back_fails_and_is_undone_with_its_own_savepoint(server, gm):
    id = gm.character().id

    async def work(tx):
        await characters.update(tx, [id], xp=7)
        with pytest.raises((asyncpg.CheckViolationError, sqlite3.IntegrityError)):
            await tx.write(lambda tx: characters.update(tx, [id], coins=-1))
        with pytest.raises(LookupError):
            await tx.write(given_up)
        await characters.update(tx, [id], name="Ann")
        return await characters.count(tx, name="Ann")

    async def given_up(tx):
        await characters.update(tx, [id], coins=5)
        raise LookupError

    assert server.write(work) == 1
    found = server.run(characters.get(server.database, id))
    assert (found.xp, found.coins) == (7, 0)


def test_a_held_write_that_fails_is_neither_lost_nor_blamed_on_the_next_item(server, gm, caplog):
    id = gm.character().id

    async def overdraw_and_settle(ctx):
        await characters.update(ctx.tx, [id], coins=-1)
        await due.attempt(ctx, expeditions.settle, "exp_innocent")

    async def overdraw_and_ignore(ctx):
        await characters.update(ctx.tx, [id], coins=-1)
        with suppress(Exception):
            await characters.get(ctx.tx, id)

    for command in overdraw_and_settle, overdraw_and_ignore:
        with pytest.raises((asyncpg.CheckViolationError, sqlite3.IntegrityError)):
            server.run(server.game.run_command(THE_GAME, command))
    assert "exp_innocent" not in caplog.text


def test_a_long_write_stays_off_the_event_loop_after_a_short_one_of_the_same_shape():
    compiler, erase = Compiler(sqlite.dialect()), delete(characters.table)
    efforts = [compiler.query(each, [{}]).effort for each in (few_rows(erase), erase)]
    assert efforts == [Effort.SHORT_WRITE, Effort.UNKNOWN]


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_long_statement_leaves_the_event_loop_and_may_be_cancelled(server, gm):
    numbers = select(literal(1).label("n")).cte(recursive=True)
    numbers = numbers.union_all(select(numbers.c.n + 1).where(numbers.c.n < 300_000))
    long, id = select(func.count()).select_from(numbers), gm.character().id

    async def pay_and_count(tx):
        await characters.change(tx, coins=characters.c.coins + 1)
        counting.set()
        return await tx.rows(long)

    async def run():
        reading = asyncio.create_task(server.database.rows(long))
        for _ in range(5):
            await asyncio.sleep(0)
        assert not reading.done()
        cancelled = asyncio.create_task(server.database.write(pay_and_count))
        await counting.wait()
        cancelled.cancel()
        assert await server.database.write(pay_and_count) == await reading == [(300_000,)]
        return (await characters.get(server.database, id)).coins

    counting = asyncio.Event()
    assert server.run(run()) == 1


@pytest.mark.parametrize(
    ("url", "says"),
    [
        ("mysql://u:hunter2@localhost/db", "does not run on 'mysql'"),
        ("hunter2", "cannot be read"),
        ("sqlite://", "needs a file"),
        ("sqlite:////no/such/folder/game.db", "does not exist"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(url, says):
    with pytest.raises(StorageError, match=says) as raised:
        Database(url)
    assert "hunter2" not in str(raised.value)

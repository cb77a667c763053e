"""The feed: what it tells, that it skips nothing, and its use as the audit log."""

import asyncio
from contextlib import closing
from functools import partial

import pytest

from fogline import create_app
from fogline.extending import INHERITED, Info, Mutation, Query, Scope, extends
from fogline.resolvers.build import default_schema
from fogline.storage.world.feed import FeedKind
from tests.support.calling import call, feed, new_key, sqlite_only
from tests.support.charting import draw, explorer
from tests.support.client import at
from tests.support.hosting import connected, until
from tests.support.processes import PATIENCE
from tests.support.server import Server
from tests.support.trading import found_towns, in_days, post, sell

PAGE = "query($after: String) { admin { feed(first: 7, after: $after) { edges { cursor node { data } } } } }"


async def read_on(gm, cursor, seen):
    while edges := (await gm.post(PAGE, {"after": cursor})).json()["data"]["admin"]["feed"]["edges"]:
        seen += [edge["node"]["data"] for edge in edges]
        cursor = edges[-1]["cursor"]
    return cursor


@sqlite_only
def test_it_tells_of_settlements_sales_and_contracts_with_the_keys_that_the_schema_lists(gm):
    found_towns(gm)
    seller, buyer = explorer(gm), gm.character(coins=100)
    chart = draw(seller)
    listing = sell(seller, chart, 25)
    buyer.do("buyChart", listingId=listing)
    buyer.do("consumeChart", chartId=chart)
    deadline = in_days(gm, 5)
    post(buyer)
    gm.wait(days=9)
    entries = [entry for entry in feed(gm) if entry["kind"] != "GAME_MASTER_ACTED"]
    assert [entry["kind"] for entry in entries] == [
        *("WORLD_MADE", "EXPEDITION_ENDED", "CHART_MADE", "CHART_SOLD", "CHART_MOVED"),
        *("CHART_DESTROYED", "CONTRACT_POSTED", "CONTRACT_CLOSED"),
    ]
    kinds = default_schema().graphql_schema.type_map["FeedKind"].values
    for entry in entries:
        assert all(f"`{key}`" in kinds[entry["kind"]].description for key in entry["data"]), entry
    (sale,) = feed(gm, "CHART_SOLD")
    assert sale["data"] == {
        "chartId": chart,
        "listingId": listing,
        "sellerId": seller.id,
        "buyerId": buyer.id,
        "price": 25,
    }
    assert entries[-1]["happenedAt"] == deadline


@sqlite_only
def test_it_records_each_act_of_the_game_master_as_sent_and_no_refusal_or_token(gm):
    player, end = gm.character(externalId="a"), in_days(gm, 1)
    before, key = len(feed(gm)), new_key(gm, "ADMIN", "MAP_WRITE", expiresAt=end)
    edit = {"characterId": player.id, "externalId": None, "armor": "HEAVY", "position": at(2, 2)}
    key.do("editCharacter", **edit)
    key.refusal("editCharacter", characterId=player.id, takeCoins=1)
    marker = 'mutation { placeMarker(input: {hex: {q: 1, r: 1}, text: "x"}) { errors { code } } }'
    call(player, marker)
    call(key, marker, headers={"Fogline-Character": player.id})
    made, edited, acted = feed(gm)[before:]
    assert made["data"]["input"] == {"name": "Bot", "scopes": ["ADMIN", "MAP_WRITE"], "expiresAt": end}
    assert edited["data"] == {"mutation": "editCharacter", "input": edit}
    assert (edited["keyId"], acted["keyId"], acted["data"]["actingFor"]) == (key.id, key.id, player.id)
    assert "fog_" not in str(feed(gm))


def test_every_mutation_is_declared_so_that_it_is_audited():
    for name, field in default_schema().graphql_schema.mutation_type.fields.items():
        resolver, wrappers = field.extensions["strawberry-definition"].base_resolver.wrapped_func, []
        while resolver:
            wrappers.append(resolver.__code__.co_qualname)
            resolver = getattr(resolver, "__wrapped__", None)
        assert any(each.startswith("_audited.") for each in wrappers), name


@pytest.mark.parametrize("backend", ["postgres"])
def test_a_reader_skips_nothing_when_an_earlier_entry_commits_later(server, gm):
    """A trigger holds the first writer between numbering its entry and committing it."""
    database, seen = server.database, []
    awkward = {"text": "'); COMMIT; -- \\' \\\\ $1 \0 \N{SNOWMAN}"}

    def write(kind, data):
        async def work(tx):
            tx.record(kind, 0, None, data)

        return asyncio.create_task(database.write(work))

    async def race():
        def waiting(count):
            here = "database = (SELECT oid FROM pg_database WHERE datname = current_database())"
            return lambda: admin.fetchval(
                f"SELECT count(*) = {count} FROM pg_locks WHERE NOT granted AND {here}"
            )

        cursor = await read_on(gm, None, [])
        async with connected(server.url) as admin:
            await admin.execute("""
                CREATE FUNCTION pg_temp.hold() RETURNS trigger LANGUAGE plpgsql
                    AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END';
                CREATE TRIGGER hold AFTER INSERT ON feed FOR EACH ROW WHEN (NEW.kind = 'CHART_SOLD')
                    EXECUTE FUNCTION pg_temp.hold();
                SELECT pg_advisory_lock(1)""")
            first = write(FeedKind.CHART_SOLD, awkward)
            await until(waiting(1))
            await asyncio.wait_for(write(FeedKind.CHART_MADE, {}), PATIENCE)
            reading = asyncio.create_task(read_on(gm, cursor, seen))
            await until(waiting(2))
            await admin.execute("SELECT pg_advisory_unlock(1)")
            await asyncio.gather(first, reading)
            await admin.execute("DROP TRIGGER hold ON feed")

    server.run(race())
    assert seen == [awkward, {}]


def test_a_hosts_keyed_mutation_that_leads_to_the_feed_holds_up_no_writer(postgres_url, monkeypatch):
    async def sell(tx):
        tx.record(FeedKind.CHART_SOLD, 0, None, {})

    @extends(Mutation, INHERITED, "Lets another writer commit.", scope=Scope.ADMIN)
    async def meanwhile(info: Info) -> Query:
        await asyncio.wait_for(info.context.game.database.write(sell), PATIENCE)
        return Query()

    monkeypatch.setattr("tests.support.server.create_app", partial(create_app, resolvers=[meanwhile]))
    field = "meanwhile { admin { feed(kinds: [CHART_SOLD]) { totalCount } } }"
    with closing(Server(postgres_url)) as server:
        answer = call(
            server.reset().gm, f"mutation {{ a: {field} b: {field} }}", headers={"Idempotency-Key": "1"}
        )
    assert [it["admin"]["feed"]["totalCount"] for it in answer.json()["data"].values()] == [1, 2]


def test_a_reader_who_follows_concurrent_writers_sees_each_entry_once(server, gm):
    players, seen = [gm.character() for _ in range(4)], []

    async def race():
        cursor = await read_on(gm, None, [])
        edits = (gm.attempting("editCharacter", characterId=players[n % 4].id, addCoins=n) for n in range(16))
        writing = asyncio.gather(*edits)
        while not writing.done():
            cursor = await read_on(gm, cursor, seen)
        await writing
        await read_on(gm, cursor, seen)

    server.run(race())
    assert sorted(data["input"]["addCoins"] for data in seen) == list(range(16))

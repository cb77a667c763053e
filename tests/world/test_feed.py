"""The feed: what it tells, that it skips nothing, and its use as the audit log."""

import asyncio

import pytest
from sqlalchemy import text

from fogline.resolvers.build import default_schema
from fogline.storage.db.database import Transaction
from fogline.storage.world.feed import FeedKind
from tests.support.calling import call, feed, new_key, sqlite_only
from tests.support.charting import draw, explorer
from tests.support.client import at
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
def test_a_reader_skips_nothing_when_an_earlier_entry_commits_later(server, gm, monkeypatch):
    """The first writer is held between numbering its entry and committing it."""
    database, seen = server.database, []
    numbered, release, run_each = asyncio.Event(), asyncio.Event(), Transaction.run_each

    async def held(tx, statement, values):
        await run_each(tx, statement, values)
        if values is tx.feed and not numbered.is_set():
            numbered.set()
            await release.wait()

    def write(number):
        async def work(tx):
            tx.record(FeedKind.CHART_SOLD, 0, None, {"number": number})

        return asyncio.create_task(database.write(work))

    async def race():
        cursor = await read_on(gm, None, [])
        first = write(1)
        await numbered.wait()
        second = write(2)
        waiting = text(
            "SELECT 1 FROM pg_locks JOIN pg_database d ON d.oid = database WHERE NOT granted AND datname = current_database()"
        )
        while not second.done() and not await database.rows(waiting):
            await asyncio.sleep(0.01)
        cursor = await read_on(gm, cursor, seen)
        release.set()
        await asyncio.gather(first, second)
        await read_on(gm, cursor, seen)

    monkeypatch.setattr(Transaction, "run_each", held)
    server.run(race())
    assert seen == [{"number": 1}, {"number": 2}]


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

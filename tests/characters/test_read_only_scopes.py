"""The scopes that only read, and the older scopes that include them."""

from fogline.auth.scopes import PLAYER_SCOPES, Scope
from fogline.auth.tokens import Requester
from fogline.gates.enforcing import policy_of
from tests.promise.questions import SCHEMA
from tests.support.calling import call, error_of, feed, new_key, sqlite_only
from tests.support.trading import draw, nodes, sell, surveyor

MARKET = "{ market { nodes { price seller { name } chart { title listing { price } } } } }"
NEW = {"MARKET_READ", "FEED_READ", "METRICS_READ"}


def listed(client, **more):
    return call(client, "{ viewer { scopes } }", **more).json()["data"]["viewer"]["scopes"]


def metrics(client):
    headers = {"Authorization": f"Bearer {client.token}"}
    return client.server.run(client.server.http.get("/metrics", headers=headers)).status_code


@sqlite_only
def test_a_price_tracker_reads_the_market_and_can_neither_spend_nor_see_coins(gm):
    seller, player = surveyor(gm), gm.character(coins=50)
    buying = (
        f'mutation {{ buyChart(input: {{listingId: "{sell(seller, draw(seller), 7)}"}}) {{ __typename }} }}'
    )
    tracker = new_key(new_key(player, "TRADE", "KEYS"), "MARKET_READ")
    cover = {"title": "Sheet", "listing": {"price": 7}}
    assert nodes(tracker, MARKET) == [{"price": 7, "seller": {"name": "Mapper"}, "chart": cover}]
    for query in (
        buying,
        *(f"{{ viewer {{ character {{ {it} }} }} }}" for it in ("coins", "ledger { totalCount }")),
    ):
        assert error_of(call(tracker, query)) == {"code": "FORBIDDEN", "scopes": ["TRADE"]}
    maker = new_key(player, "MARKET_READ", "KEYS")
    assert maker.refusal("createApiKey", name="Wider", scopes=["TRADE"])["code"] == "NOT_ALLOWED"
    (lacking,) = new_key(player, "MAP_READ").send(MARKET)["errors"]
    assert (
        lacking["extensions"]["scopes"] == ["TRADE"] and "needs the scope MARKET_READ" in lacking["message"]
    )

    acting = {"headers": {"Fogline-Character": player.id}}
    for backend in (gm, new_key(gm, "ADMIN", "MARKET_READ")):
        assert call(backend, MARKET, **acting).json()["data"]["market"]["nodes"]
        assert error_of(call(backend, "{ admin { feed { totalCount } } }", **acting))["code"] == "FORBIDDEN"
    assert listed(tracker) == ["MARKET_READ"]
    assert not NEW & {*listed(player), *listed(gm), *listed(gm, **acting)}
    login = Requester("login", player.id, PLAYER_SCOPES)
    assert login.has(Scope.MARKET_READ) and login.listed_scopes == PLAYER_SCOPES


@sqlite_only
def test_the_feed_and_the_metrics_each_open_to_a_key_that_can_do_nothing_else(gm):
    player, reader, scraper = gm.character(), new_key(gm, "FEED_READ"), new_key(gm, "METRICS_READ")
    assert feed(reader) == feed(new_key(gm, "ADMIN"))[:-1] != []
    assert [metrics(each) for each in (scraper, gm, reader, player)] == [200, 200, 403, 403]
    assert "needs the scope FEED_READ" in call(scraper, "{ admin { id } }").text
    assert error_of(call(reader, "{ admin { seed } }")) == {"code": "FORBIDDEN", "scopes": ["ADMIN"]}
    assert call(reader, "{ viewer { id } }", headers={"Fogline-Character": player.id}).status_code == 401
    for scope in ("FEED_READ", "METRICS_READ"):
        assert player.refusal("createApiKey", name="Spy", scopes=[scope])["code"] == "NOT_ALLOWED"
    # `Query.admin` itself needs only FEED_READ, so each of its fields must name ADMIN.
    fields = SCHEMA.type_map["Admin"].fields
    assert {name for name, it in fields.items() if policy_of(it).scope is not Scope.ADMIN} == {"id", "feed"}

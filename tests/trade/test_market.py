from fogline.rules.characters.characters import MAX_COINS
from fogline.rules.hexes import Hex, within
from tests.support.client import at
from tests.support.trading import (
    HOME,
    QUALITY,
    can_read,
    code,
    copy,
    draw,
    found_guild,
    held_by,
    nodes,
    own,
    publish_area,
    quality,
    read,
    sell,
    surveyor,
)

MARKET = """query($filter: MarketFilter, $order: MarketOrder! = NEWEST, $first: Int! = 20, $after: String) {
    market(filter: $filter, order: $order, first: $first, after: $after) {
        totalCount pageInfo { endCursor hasNextPage } nodes { price } } }"""
LEDGER = "reason amount incoming balance memo counterparty { name }"


def prices(shopper, order="NEWEST", **filter):
    """Walks the market two listings at a time."""
    found, after = [], None
    while True:
        page = shopper.ask(MARKET, filter=filter, order=order, first=2, after=after)
        found += [listing["price"] for listing in page["nodes"]]
        if not page["pageInfo"]["hasNextPage"]:
            assert page["totalCount"] == len(found)
            return found
        after = page["pageInfo"]["endCursor"]


def lines(player):
    return [tuple(line.values()) for line in own(player, "ledger", LEDGER)]


def test_a_shopper_sees_the_cover_as_it_was_on_the_day_of_listing_and_nothing_inside(gm):
    publish_area(gm)
    seller, shopper = surveyor(gm), gm.character()
    note = {"hex": at(*HOME), "layer": "NOTE", "text": "Dig here"}
    chart = copy(seller, draw(seller, within(HOME, 1), "The Vale", annotations=[note]))
    assert read(shopper, chart) is None
    sell(seller, chart)
    gm.event(HOME, loss=70, radius=1)
    cover = f"""kind title hexCount areas {{ name }} {QUALITY} poorTradeStock
        lineage {{ generation maker {{ name }} chart {{ title }} }}
        hexes {{ q }} annotations {{ text }} map {{ id }} holder {{ id }} grants {{ totalCount }}"""
    (listing,) = nodes(shopper, f"{{ market {{ nodes {{ seller {{ name }} chart {{ {cover} }} }} }} }}")
    assert listing["seller"] == {"name": "Mapper"}
    assert listing["chart"] == {
        "kind": "MAP_SHEET",
        "title": "The Vale",
        "hexCount": 7,
        "areas": [{"name": "Vale"}],
        "quality": quality(68, 98, 97),
        "poorTradeStock": False,
        "lineage": [
            {"generation": 0, "maker": {"name": "Mapper"}, "chart": None},
            {"generation": 1, "maker": {"name": "Mapper"}, "chart": {"title": "The Vale"}},
        ],
        **dict.fromkeys(["hexes", "annotations", "map", "holder", "grants"]),
    }
    assert shopper.on_map(f"map_{chart}", "id") is None
    assert (prices(shopper, minFreshness=98), prices(shopper, minFreshness=99)) == ([10], [])
    assert read(seller, chart, QUALITY) == {"quality": quality(68, 28, 97)}


def test_a_sale_moves_chart_and_coins_and_ends_the_listing_and_the_grants(gm):
    seller, buyer, friend = surveyor(gm), gm.character(name="Buyer", coins=25), gm.character()
    chart = draw(seller)
    seller.do("shareChart", chartId=chart, scope="CHARACTER", audienceId=friend.id)
    listing = sell(seller, chart, 25)
    assert can_read(friend, chart)
    bought = buyer.do("buyChart", "chart { holder { name } listing { id } }", listingId=listing)
    assert bought == {"holder": {"name": "Buyer"}, "listing": None}
    assert (held_by(buyer), buyer.me("coins"), seller.me("coins")) == ({chart}, 0, 25)
    assert (read(seller, chart), read(friend, chart), prices(friend)) == (None, None, [])
    assert lines(seller) == [("SALE", 25, True, 25, "Sheet", {"name": "Buyer"})]
    assert lines(buyer) == [
        ("PURCHASE", 25, False, 0, "Sheet", {"name": "Mapper"}),
        ("ISSUED", 25, True, 25, None, None),
    ]
    assert code(friend, "buyChart", listingId=listing) == "NOT_FOUND"


def test_a_refused_purchase_changes_nothing(gm):
    seller, poor = surveyor(gm, coins=50), gm.character(coins=9)
    listing = sell(seller, chart := draw(seller))
    assert code(poor, "buyChart", listingId=listing) == "NOT_ENOUGH_COINS"
    assert code(seller, "buyChart", listingId=listing) == "NOT_ALLOWED"
    assert code(gm, "buyChart", listingId=listing) == "NOT_ALLOWED"
    assert (held_by(seller), seller.me("coins"), poor.me("coins"), prices(poor)) == ({chart}, 50, 9, [10])
    assert len(lines(poor)) == 1


def test_a_purse_and_a_ledger_are_private(gm):
    seller, shopper = surveyor(gm, coins=5), gm.character()
    sell(seller, draw(seller))
    (listing,) = nodes(shopper, "{ market { nodes { seller { coins ledger { totalCount } } } } }")
    assert listing["seller"] == {"coins": None, "ledger": None}


def test_only_a_holder_lists_and_only_at_a_positive_price(gm):
    seller, reader, stranger = surveyor(gm), gm.character(), gm.character()
    chart = draw(seller)
    seller.do("shareChart", chartId=chart, scope="CHARACTER", audienceId=reader.id)
    assert seller.refusal("listChart", chartId=chart, price=0)["field"][-1] == "price"
    assert code(reader, "listChart", chartId=chart, price=1) == "NOT_ALLOWED"
    assert stranger.refusal("listChart", chartId=chart, price=1) == stranger.refusal(
        "listChart", chartId="cht_none", price=1
    )


def test_a_listed_chart_stays_as_it_is_until_its_seller_delists_it(gm):
    seller, other = surveyor(gm), gm.character()
    chart, guild = draw(seller), found_guild(seller)
    listing = sell(seller, chart)
    for mutation, input in {
        "giveChart": {"characterId": other.id},
        "consumeChart": {},
        "archiveChart": {"guildId": guild},
        "editChart": {"title": "Bait"},
        "listChart": {"price": 5},
    }.items():
        assert code(seller, mutation, chartId=chart, **input) == "NOT_ALLOWED", mutation
    assert code(seller, "mergeCharts", chartIds=[chart, copy(seller, chart)], title="Both") == "NOT_ALLOWED"
    assert code(other, "delistChart", listingId=listing) == "NOT_ALLOWED"
    assert seller.do("delistChart", "chart { listing { id } }", listingId=listing) == {"listing": None}
    assert (read(other, chart), code(other, "buyChart", listingId=listing)) == (None, "NOT_FOUND")
    seller.do("consumeChart", chartId=chart)


def test_the_market_filters_and_orders_by_the_cover(gm):
    far = Hex(30, 5)
    vale = publish_area(gm)
    old, new = surveyor(gm), gm.character(far, cartography="MASTER", surveying="FAMILIAR")
    sheet = draw(old, within(HOME, 1), "Große Straße")
    gm.wait(days=10)
    new.go("AREA_SWEEP")
    sell(old, sheet, 30)
    sell(old, copy(old, sheet), 10)
    sell(new, draw(new, [far, Hex(31, 5)], "100% true", "ROUTE_CHART"), 20)
    assert prices(old) == [20, 10, 30]
    assert prices(old, "CHEAPEST") == [10, 20, 30]
    assert prices(old, "DEAREST") == [30, 20, 10]
    assert prices(old, "FRESHEST") == [20, 30, 10]
    assert prices(old, "LARGEST") == [10, 30, 20]
    for filter, expected in [
        ({"kinds": ["ROUTE_CHART", "SITE_CHART"]}, [20]),
        ({"kinds": []}, []),
        ({"title": "STRASSE"}, [10, 30]),
        ({"title": "%"}, [20]),
        ({"areaId": vale}, [10, 30]),
        ({"areaId": "nowhere"}, []),
        ({"sellerId": new.id}, [20]),
        ({"maxPrice": 20}, [20, 10]),
        ({"maxGeneration": 0}, [20, 30]),
        ({"minConfidence": 70}, [20, 30]),
        ({"minFreshness": 95}, [20]),
        ({"minHexes": 3, "maxPrice": 29}, [10]),
    ]:
        assert prices(old, **filter) == expected, filter


def test_a_barred_area_leaves_the_market_until_the_bar_is_lifted(gm):
    vale = publish_area(gm)
    seller, elsewhere = surveyor(gm), surveyor(gm, (30, 5))
    sell(seller, chart := draw(seller), 10)
    sell(elsewhere, draw(elsewhere, [(30, 5)]), 20)
    assert gm.do("barArea", "area { barredFromSale }", areaId=vale) == {"barredFromSale": True}
    assert prices(seller) == [20]
    assert "Vale" in seller.refusal("listChart", chartId=chart, price=10)["message"]
    seller.do("giveChart", chartId=chart, characterId=elsewhere.id)
    gm.do("barArea", areaId=vale, barred=False)
    sell(elsewhere, chart, 30)
    assert prices(seller) == [30, 20]
    assert code(gm, "barArea", areaId="nowhere") == "NOT_FOUND"


def test_a_seller_must_have_room_for_the_price_so_that_no_buyer_learns_of_their_purse(gm):
    seller, buyer = surveyor(gm, coins=10), gm.character(coins=MAX_COINS)
    first = draw(seller)
    second = copy(seller, first)
    listing = sell(seller, first, MAX_COINS - 10)
    assert code(seller, "listChart", chartId=second, price=1) == "NOT_ALLOWED"
    buyer.do("buyChart", listingId=listing)
    assert (seller.me("coins"), buyer.me("coins")) == (MAX_COINS, 10)


def test_a_cursor_from_another_order_is_never_an_internal_error(gm):
    seller = surveyor(gm)
    sell(seller, draw(seller), 2**40)
    after = seller.ask(MARKET, order="CHEAPEST")["pageInfo"]["endCursor"]
    assert seller.ask(MARKET, order="FRESHEST", after=after)["totalCount"] == 1


def test_the_market_needs_the_trade_scope(server, gm):
    narrow = server.key_for(gm.character(), "CHARTS_READ", "CHARTS_WRITE")
    (error,) = narrow.send(MARKET)["errors"]
    assert (error["extensions"]["code"], "TRADE" in error["message"]) == ("FORBIDDEN", True)

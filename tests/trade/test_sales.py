"""Past sales."""

from tests.support.calling import new_key
from tests.support.trading import HOME, QUALITY, draw, nodes, publish_area, sell, surveyor

COVER = f"kind scale detail generation madeAt hexCount {QUALITY} creator {{ name }} areas {{ name }} lineage {{ generation }}"


def test_a_sale_keeps_its_cover_as_listed_whatever_becomes_of_the_chart_and_its_buyer(gm):
    area = publish_area(gm)
    seller, buyer = surveyor(gm), gm.character(coins=100)
    tracker = new_key(gm.character(), "MARKET_READ")
    chart = draw(seller, title="Iron")
    cheap, dear = sell(seller, chart, 7), sell(seller, draw(seller, [HOME, (11, 5)]), 30)
    sell(seller, draw(seller), 99)
    listed = nodes(
        tracker,
        f"{{ market(order: CHEAPEST, first: 2) {{ nodes {{ title price cover: chart {{ {COVER} }} }} }} }}",
    )
    gm.wait(days=9)
    for listing in dear, cheap:
        buyer.do("buyChart", listingId=listing)

    def sales(arguments="first: 9", selection="price"):
        return nodes(tracker, f"{{ sales({arguments}) {{ nodes {{ {selection} }} }} }}")

    again = sell(buyer, chart)
    shopper = gm.character()
    steps = nodes(shopper, "{ sales { nodes { cover { lineage { chart { id } } } } } }")
    assert steps == [{"cover": {"lineage": [{"chart": None}]}}] * 2, "no way leads to the buyer's listing"
    buyer.do("delistChart", listingId=again)
    buyer.do("destroyChart", chartId=chart)
    gm.do("deleteCharacter", characterId=buyer.id)
    assert sales(selection=f"title price cover {{ {COVER} }}") == listed
    for arguments, prices in {
        "order: DEAREST": [30, 7],
        "last: 1": [30],
        'filter: {title: "IRON"}': [7],
        "filter: {minHexes: 2}": [30],
        f'filter: {{areaId: "{area}", maxPrice: 10}}': [7],
        "filter: {kinds: [ROUTE_CHART]}": [],
    }.items():
        assert [each["price"] for each in sales(arguments)] == prices, arguments
    gm.do("removeText", text="Iron")
    assert sales("first: 1", "title") == [{"title": "[removed]"}]

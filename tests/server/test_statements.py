"""A ceiling on SQL statements for each main query, the same on a small map and a large one."""

import pytest
from msgspec.structs import replace

from fogline.rules.hexes import Hex, Size
from fogline.rules.map.records import CHARTED
from fogline.rules.world.land import TrueSite
from tests.support import trading
from tests.support.planting import RICH_LAND, full_record, plant
from tests.support.server import plains

TILES = "tiles { id state terrain resources { kind } quality { freshness } warnings { kind } site { name } }"
EVERY_CHUNK = " ".join(f"{{x: {x}, y: {y}}}" for x in range(4) for y in range(3))
# Each counts the token's statement, and one for the news that a worker has not heard yet.
CEILINGS = {
    "{ world { name now } }": 1,
    "{ world { atlas { areas { name } } } }": 2,
    "{ viewer { character { name position { q } } } }": 2,
    f"{{ map {{ chunk(x: 0, y: 0) {{ version {TILES} }} }} }}": 3,
    f"{{ map {{ chunks(at: [{EVERY_CHUNK}]) {{ version {TILES} }} }} }}": 3,
    "{ map { knownChunks { x y version } } }": 3,
    "{ map { a: tile(q: 1, r: 1) { state } b: tile(q: 25, r: 1) { state } c: tile(q: 50, r: 9) { state } } }": 3,
    "{ map { knownChunks { tiles(knownOnly: true) { area { name } site { state footprint { q } } } } } }": 7,
    '{ map { search(filter: {resource: "iron"}) { totalCount nodes { q r } } } }': 3,
    "{ map { route(from: {q: 0, r: 0}, to: {q: 79, r: 20}) { estimatedMinutes safety { rating } } } }": 5,
    "{ map { sites { nodes { name state } } } }": 7,
    "{ viewer { character { areaCompletion { percent } } } }": 4,
    "{ viewer { character { expeditions { totalCount nodes { members { name } leader { name } } } } } }": 6,
}


@pytest.mark.parametrize("known", [Size(4, 3), Size(80, 60)], ids=["12 hexes", "12 chunks"])
def test_no_main_query_sends_more_statements_than_its_ceiling(server, known):
    gm = server.reset(plains(Size(80, 60))).gm
    player = gm.character()
    for _ in range(known.rows // 10 + 1):
        player.go()
    sites = {
        hex: TrueSite(str(hex), "ruin", "Ruin") for hex in known.hexes() if hex.q % 9 == hex.row % 9 == 1
    }
    plant(
        server,
        player.id,
        {
            hex: full_record(CHARTED, replace(RICH_LAND, published_area_id=1, site=sites.get(hex)))
            for hex in known.hexes()
        },
    )
    over = {}
    for query, ceiling in CEILINGS.items():
        gm.event(Hex(2, 1), loss=1, radius=known.columns)
        with server.statements() as sent:
            player.ask(query)
        assert sent
        if len(sent) > ceiling:
            over[query] = len(sent)
    assert over == {}


COVER = "title areas { name barredFromSale } creator { name } poorTradeStock quality { freshness }"
LINEAGE = "lineage { maker { name } quality { freshness } chart { title } }"
DASHBOARD = """members { nodes { rank character { name } } } archive {
    entries { totalCount nodes { status contributor { name } chart { title quality { freshness } } } }
    contributions { nodes { hexesTaken contributor { name } } }
    map { coverage { area { name } byState { state hexCount } } goingStale { nodes { q r staleAt } }
        verificationQueue { nodes { q r } } search(filter: {disputed: true}) { totalCount }
        markers { nodes { text } } } }"""
# Sibling fields share a batch only when their rows arrive together, so these allow for none being shared.
TRADE_CEILINGS = {
    f"{{ market {{ totalCount nodes {{ price seller {{ name }} chart {{ {COVER} {LINEAGE} }} }} }} }}": 14,
    f"{{ viewer {{ character {{ charts {{ nodes {{ {COVER} listing {{ price }} }} }} }} }} }}": 9,
    "{ viewer { character { ledger { nodes { amount counterparty { name } } } } } }": 4,
    "{ townBoard { nodes { title status taken poster { name } } } }": 4,
    f"{{ viewer {{ character {{ guilds {{ {DASHBOARD} }} }} }} }}": 26,
}


@pytest.mark.parametrize("rows", [2, 6])
def test_no_market_chart_list_or_dashboard_sends_more_statements_for_more_rows(server, gm, rows):
    trading.publish_area(gm)
    trading.found_towns(gm)
    player = trading.surveyor(gm, coins=100)
    sellers = [gm.character(cartography="MASTER", coins=100) for _ in range(rows)]
    guild, chart = trading.found_guild(player, *sellers), trading.draw(player)
    for seller in sellers:
        player.do("giveChart", chartId=chart, characterId=seller.id)
        player.do("buyChart", listingId=trading.sell(seller, trading.copy(seller, chart)))
        trading.submit(seller, guild, chart)
        trading.sell(seller, chart)
        trading.post(seller)
        chart = trading.copy(player, trading.own(player, "charts")[0]["id"])
    over = {}
    for query, ceiling in TRADE_CEILINGS.items():
        gm.event(trading.HOME, loss=12)
        with server.statements() as sent:
            player.ask(query)
        if len(sent) > ceiling:
            over[query] = len(sent)
    assert over == {}

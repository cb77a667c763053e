"""The list of moves, and what several of them ask of a snapshot."""

from fogline.rules.hexes import Hex, distance, within
from fogline.rules.map.drift import POINT
from fogline.rules.trade.trade import ContractStatus
from fogline.rules.world.clock import DAY, as_datetime
from tests.stateful.laws import PURSE
from tests.support.client import at
from tests.support.trading import HOME, places

GROUND = list(within(HOME, 1))
AFAR = [Hex(3, 9), Hex(4, 9), Hex(3, 10)]  # known only by rumor
CAST = [
    {"name": "Scout", "position": at(*HOME), "cartography": draws, "surveying": looks, "coins": PURSE}
    for draws, looks in [
        ("MASTER", "MASTER"),
        ("EXPERT", "PRACTICED"),
        ("PRACTICED", "UNTRAINED"),
        ("UNTRAINED", "FAMILIAR"),
    ]
]
NAMES = ["Ash", "Elm", "Oak"]
MOVES = {}


def move(name, weight=1):
    def register(ways):
        MOVES[name] = ways, weight
        return ways

    return register


def in_hand(it, holder_id=None):
    listed = {listing.chart_id for listing in it.rows("listings")}
    held = [chart for chart in it.rows("charts") if chart.holder_id and chart.id not in listed]
    return [chart for chart in held if holder_id in (None, chart.holder_id)]


def others(it, character_id):
    return [id for id in it["characters"] if id != character_id]


def copies(it, character_id):
    return it["characters"][character_id].cartography.name not in ("UNTRAINED", "FAMILIAR")


def explored_by(it, character_id):
    """What they could chart now, with when they explored it."""
    seen = {hex: record.in_person for hex, record in it.maps[character_id].items()}
    return {
        hex: own.quality.explored_at
        for hex, own in seen.items()
        if own.quality and it.freshness(hex, own) >= 40 * POINT
    }


def design(dice, available):
    """Up to three hexes in a row, which suits every kind of chart but a site's."""
    path = [dice.choice(sorted(available))]
    for _ in range(dice.randrange(3)):
        if beside := [hex for hex in sorted(available) if distance(hex, path[-1]) == 1 and hex not in path]:
            path.append(dice.choice(beside))
    return {"kind": dice.choice(["TILE_SNAPSHOT", "ROUTE_CHART"]), "title": "Sheet", "hexes": places(path)}


def soon(it, dice):
    return as_datetime(it.now + dice.randint(1, 20) * DAY).isoformat()


def open_contracts(it):
    return it.rows("contracts", status=ContractStatus.OPEN)

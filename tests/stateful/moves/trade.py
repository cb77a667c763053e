"""The market and contracts."""

from fogline.rules.charts.charts import ChartDetail
from fogline.rules.world.clock import DAY
from tests.stateful.moves.common import GROUND, in_hand, move, open_contracts, others, soon
from tests.support.client import at
from tests.support.trading import TOWN, places


def takings(it):
    return [
        (each, contract)
        for contract in open_contracts(it)
        for each in it.rows("undertakings", contract_id=contract.id)
    ]


@move("listChart", 3)
def offer(it, dice):
    return [(chart.holder_id, {"chartId": chart.id, "price": dice.randint(1, 60)}) for chart in in_hand(it)]


@move("delistChart")
def delist(it, dice):
    return [(listing.seller_id, {"listingId": listing.id}) for listing in it.rows("listings")]


@move("buyChart", 2)
def buy(it, dice):
    return [(id, {"listingId": each.id}) for each in it.rows("listings") for id in others(it, each.seller_id)]


@move("postContract", 3)
def post(it, dice):
    wanted = dice.choice([hex for chart in in_hand(it) for hex in chart.hexes] or GROUND)
    terms = {"title": "Wanted", "town": at(*TOWN), "hexes": places([wanted]), "deadline": soon(it, dice)}
    terms |= {"reward": dice.randint(1, 40), "minFreshness": dice.choice([0, 0, 50])}
    return [
        (id, terms | {"attachments": [chart.id for chart in in_hand(it, id)[:1]]}) for id in it["characters"]
    ]


@move("takeContract", 3)
def take(it, dice):
    ways = [(id, each) for each in open_contracts(it) for id in others(it, each.poster_id)]
    able = [(id, contract) for id, contract in ways if deliverable(it, id, contract)]
    return [
        (id, {"contractId": contract.id}) for id, contract in (able if able and dice.random() < 0.6 else ways)
    ]


def deliverable(it, character_id, contract):
    full = [chart for chart in in_hand(it, character_id) if chart.detail is ChartDetail.FULL]
    return [chart for chart in full if set(contract.hexes) <= set(chart.hexes)]


@move("dropContract")
def drop(it, dice):
    return [(taking.character_id, {"contractId": contract.id}) for taking, contract in takings(it)]


@move("takeContract again")
def retake(it, dice):
    noticed = [
        each for each in open_contracts(it) if each.cancellable_at and each.cancellable_at < it.now + 3 * DAY
    ]
    return [(id, {"contractId": each.id}) for each in noticed for id in others(it, each.poster_id)]


@move("cancelContract")
def cancel(it, dice):
    return [(each.poster_id, {"contractId": each.id}) for each in open_contracts(it)]


@move("advanceClock to the end of a notice")
def sit_out(it, dice):
    """To the very minute, or to the one before."""
    left = [
        (each.cancellable_at - it.now) // 60 for _, each in takings(it) if each.cancellable_at < each.deadline
    ]
    return [
        (None, {"minutes": minutes - early}) for minutes in left for early in (0, 0, 1) if minutes > early
    ]


@move("cancelContract after its notice", 1.5)
def cancel_late(it, dice):
    return [
        (each.poster_id, {"contractId": each.id})
        for _, each in takings(it)
        if each.cancellable_at <= it.now + 60
    ]


@move("fulfillContract", 4)
def fulfill(it, dice):
    return [
        (taking.character_id, {"contractId": contract.id, "chartId": chart.id})
        for taking, contract in takings(it)
        for chart in deliverable(it, taking.character_id, contract)
    ]

"""Requests in flight at once. On PostgreSQL their transactions overlap; on SQLite they queue."""

import pytest

from fogline.rules.hexes import Hex, neighbours
from tests.support.client import hexes
from tests.support.trading import (
    HOME,
    copy,
    draw,
    found_guild,
    found_towns,
    held_by,
    in_archive,
    nodes,
    on_archive_map,
    own,
    post,
    sell,
    submit,
    surveyor,
)

ROUNDS = 4


def race(server, *entrants, turn=0):
    """Each entrant's refusal, or None. `turn` says which of them is sent first."""
    order = [(index + turn) % len(entrants) for index in range(len(entrants))]
    sent = (entrants[index] for index in order)
    answers = server.together(*(client.attempting(mutation, **input) for client, mutation, input in sent))
    codes = {
        index: each["errors"] and each["errors"][0]["code"]
        for index, each in zip(order, answers, strict=True)
    }
    return [codes[index] or None for index in range(len(entrants))]


def purses(gm):
    listed = nodes(gm, "{ admin { characters(first: 100) { nodes { id coins } } } }")
    return {each["id"]: each["coins"] for each in listed}


def test_of_twenty_buyers_of_one_listing_exactly_one_pays(server, gm):
    seller, buyers = surveyor(gm), [gm.character(coins=10) for _ in range(20)]
    listing = sell(seller, chart := draw(seller))
    refusals = race(server, *((buyer, "buyChart", {"listingId": listing}) for buyer in buyers))
    assert (refusals.count(None), refusals.count("NOT_FOUND")) == (1, 19)
    winner = buyers[refusals.index(None)]
    assert purses(gm) == {seller.id: 10} | {buyer.id: 0 if buyer is winner else 10 for buyer in buyers}
    assert (held_by(winner), held_by(seller), len(own(seller, "ledger"))) == ({chart}, set(), 1)


def test_one_purse_is_not_spent_twice_and_a_seller_is_paid_for_every_sale(server, gm):
    seller, buyers = surveyor(gm), [gm.character(coins=15) for _ in range(3)]
    chart = draw(seller)
    bids = [(buyer, "buyChart", {"listingId": sell(seller, copy(seller, chart))}) for buyer in buyers * 2]
    refusals = race(server, *bids)
    assert (refusals.count(None), refusals.count("NOT_ENOUGH_COINS")) == (3, 3)
    assert purses(gm) == {seller.id: 30} | {buyer.id: 5 for buyer in buyers}
    assert [line["balance"] for line in own(seller, "ledger", "balance")] == [30, 20, 10]


def test_a_chart_is_listed_or_consumed_and_never_both(server, gm):
    seller = surveyor(gm)
    original, listed = draw(seller), set()
    for turn in range(ROUNDS):
        chart = {"chartId": copy(seller, original)}
        refusals = race(
            server, (seller, "listChart", chart | {"price": 1}), (seller, "consumeChart", chart), turn=turn
        )
        assert refusals in ([None, "NOT_ALLOWED"], ["NOT_FOUND", None])
        listed |= set() if refusals[0] else {chart["chartId"]}
    assert {each["chart"]["id"] for each in nodes(seller, "{ market { nodes { chart { id } } } }")} == listed
    assert held_by(seller) == {original, *listed}
    assert seller.map("mergeLog { totalCount }") == {"totalCount": ROUNDS - len(listed)}


def test_a_buyer_who_races_a_seller_to_delist_and_consume_pays_only_for_a_whole_chart(server, gm):
    seller, buyer = surveyor(gm), gm.character(coins=100)
    original, sales = draw(seller), 0
    for turn in range(ROUNDS):
        listing = {"listingId": sell(seller, chart := copy(seller, original))}
        unsold, kept_listed, uneaten = race(
            server,
            (buyer, "buyChart", listing),
            (seller, "delistChart", listing),
            (seller, "consumeChart", {"chartId": chart}),
            turn=turn,
        )
        assert not unsold if kept_listed else unsold
        assert unsold or uneaten
        sales += not unsold
    assert purses(gm) == {seller.id: 10 * sales, buyer.id: 100 - 10 * sales}
    whole = {"map": {"tile": {"state": "CHARTED"}}}
    assert own(buyer, "charts", "map { tile(q: 10, r: 5) { state } }") == [whole] * sales


def test_submissions_to_one_chunk_of_an_archive_all_land(server, gm):
    givers = [surveyor(gm), surveyor(gm)]
    guild, ring = found_guild(*givers), list(neighbours(HOME))
    # The first pair both create the chunk, and the later ones both change it.
    for pair in (ring[:2], ring[2:4], ring[4:]):
        offers = [
            (giver, "archiveChart", {"guildId": guild, "chartId": draw(giver, [hex])})
            for giver, hex in zip(givers, pair, strict=True)
        ]
        assert race(server, *offers) == [None, None]
    merged = on_archive_map(gm, guild, "search(filter: {states: [CHARTED]}) { nodes { q r } }")
    assert set(hexes(merged["nodes"])) == set(ring)
    assert in_archive(gm, guild, "entries(status: MERGED) { totalCount }") == {"totalCount": 6}
    assert on_archive_map(gm, guild, "mergeLog { totalCount }") == {"totalCount": 6}


def test_an_entry_gets_one_verdict(server, gm):
    curator = surveyor(gm)
    guild = found_guild(curator, merging="CURATED")
    entry = submit(curator, guild, draw(curator))
    refusals = race(
        server, *((curator, "curateEntry", {"entryId": entry, "merge": it}) for it in (True, False))
    )
    assert set(refusals) == {None, "NOT_ALLOWED"}
    state = on_archive_map(curator, guild, "tile(q: 10, r: 5) { state }")["state"]
    assert state == ("UNKNOWN" if refusals[0] else "CHARTED")


def test_of_two_deliveries_to_one_contract_one_is_paid_and_the_other_keeps_their_chart(server, gm):
    found_towns(gm)
    poster, takers = gm.character(Hex(1, 1), coins=30), [surveyor(gm), surveyor(gm)]
    contract, charts = post(poster), [draw(taker) for taker in takers]
    assert race(server, *((taker, "takeContract", {"contractId": contract}) for taker in takers)) == [
        None,
        None,
    ]
    deliveries = [
        (taker, "fulfillContract", {"contractId": contract, "chartId": chart})
        for taker, chart in zip(takers, charts, strict=True)
    ]
    refusals = race(server, *deliveries)
    won, lost = refusals.index(None), refusals.index("NOT_ALLOWED")
    assert purses(gm) == {poster.id: 0, takers[won].id: 30, takers[lost].id: 0}
    assert (held_by(poster), held_by(takers[lost])) == ({charts[won]}, {charts[lost]})


def test_a_contract_is_taken_or_cancelled_and_never_both(server, gm):
    found_towns(gm)
    poster, taker, standing = gm.character(coins=100), gm.character(), 0
    for turn in range(ROUNDS):
        contract = {"contractId": post(poster, reward=10)}
        refusals = race(
            server, (taker, "takeContract", contract), (poster, "cancelContract", contract), turn=turn
        )
        assert set(refusals) == {None, "NOT_ALLOWED"}
        standing += not refusals[0]
    assert poster.me("coins") == 100 - 10 * standing


@pytest.mark.parametrize("backend", ["postgres"])
def test_writers_who_would_conflict_take_turns_and_seldom_start_again(server, gm):
    """The tables are so small that strangers conflict. Then all archive into one chunk of one guild's map."""
    players = [surveyor(gm) for _ in range(8)]
    guild, charts = found_guild(*players), [draw(each) for each in players]

    def starts(mutation, times, **input):
        async def repeat(player, chart):
            return [await player.attempting(mutation, chartId=chart, **input) for _ in range(times)]

        server.database.backend.contention.__init__()
        with server.statements() as sent:
            assert server.together(*map(repeat, players, charts)) == [[{"errors": []}] * times] * 8
        return sum(each.startswith("BEGIN") for each in sent)

    assert 160 <= starts("copyChart", 20) < 160 * 1.1
    assert starts("archiveChart", 3, guildId=guild) == 24
    assert in_archive(players[0], guild, "entries { totalCount }") == {"totalCount": 24}

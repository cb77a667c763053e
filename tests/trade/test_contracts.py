import pytest

from fogline.rules.hexes import Hex
from fogline.server.jobs.settler import settle_due
from tests.support.client import DAY, at
from tests.support.trading import (
    HOME,
    TOWN,
    can_read,
    code,
    copy,
    draw,
    found_towns,
    held_by,
    nodes,
    own,
    places,
    post,
    publish_area,
    sell,
    surveyor,
    terms,
)

BOARD = "query($town: HexInput) { townBoard(town: $town) { nodes { title townName } } }"


@pytest.fixture
def poster(gm):
    found_towns(gm, Quay=Hex(20, 3))
    return gm.character(name="Poster", coins=100, cartography="MASTER")


def about(client, contract, selection):
    return client.ask(f"query($id: ID!) {{ contract(id: $id) {{ it: {selection} }} }}", id=contract)["it"]


def lines(player):
    return [tuple(line.values()) for line in own(player, "ledger", "reason amount balance")]


def test_a_reward_lies_in_escrow_and_is_paid_once_for_a_chart(gm, poster):
    first, second = surveyor(gm), surveyor(gm)
    contract, chart, late = post(poster), draw(first), draw(second)
    assert poster.me("coins") == 70
    assert code(first, "fulfillContract", contractId=contract, chartId=chart) == "NOT_ALLOWED"
    for taker in (first, first, second):
        assert taker.do("takeContract", "contract { taken }", contractId=contract) == {"taken": True}
    assert about(poster, contract, "takers { totalCount }") == {"totalCount": 2}
    assert about(first, contract, "takers { totalCount }") is None
    done = first.do("fulfillContract", "contract { status }", contractId=contract, chartId=chart)
    assert done == {"status": "FULFILLED"}
    assert code(second, "fulfillContract", contractId=contract, chartId=late) == "NOT_ALLOWED"
    gm.wait(days=6)
    assert (held_by(poster), held_by(first), held_by(second)) == ({chart}, set(), {late})
    assert lines(poster) == [("ESCROW", 30, 70), ("ISSUED", 100, 100)]
    assert (lines(first), lines(second)) == ([("REWARD", 30, 30)], [])
    assert own(second, "contracts", "status") == own(poster, "contracts", "status") == [done]


def test_a_board_shows_its_towns_open_contracts_newest_first(gm, poster):
    reader = gm.character()
    post(poster, title="One")
    post(poster, title="Two", town=at(20, 3))
    poster.do("cancelContract", contractId=post(poster, title="Three"))
    assert [each["title"] for each in nodes(reader, BOARD)] == ["Two", "One"]
    assert nodes(reader, BOARD, town=at(*TOWN)) == [{"title": "One", "townName": "Ford"}]
    assert nodes(reader, BOARD, town=at(0, 0)) == own(reader, "contracts") == []
    assert reader.ask('{ contract(id: "ctr_none") { id } }') is None


def test_bad_terms_are_refused_by_field_and_cost_nothing(poster):
    for field, value in [
        ("reward", 0),
        ("deadline", "2030-01-01T00:00:00Z"),
        ("town", at(*HOME)),
        ("title", " "),
        ("hexes", []),
        ("hexes", [at(-1, 0)]),
        ("hexes", [at(1, 1)] * 401),
        ("minConfidence", 101),
        ("minFreshness", -1),
        ("minPrecision", 101),
        ("attachments", ["cht_none"]),
    ]:
        assert field in poster.refusal("postContract", **terms(poster, **{field: value}))["field"]
    assert code(poster, "postContract", **terms(poster, reward=101)) == "NOT_ENOUGH_COINS"
    assert (lines(poster), nodes(poster, BOARD)) == ([("ISSUED", 100, 100)], [])


def test_a_delivery_must_meet_the_terms_on_every_hex_on_the_day(gm, poster):
    taker, beside = surveyor(gm), Hex(11, 5)
    chart = draw(taker, [HOME, beside])
    outline = draw(taker, [Hex(9, 5)], detail="TERRAIN_ONLY")
    gm.event(beside, loss=20)

    def deliver(chart, where=(HOME, beside), **least):
        contract = post(poster, reward=1, hexes=places(where), **least)
        taker.do("takeContract", contractId=contract)
        errors = taker.attempt("fulfillContract", contractId=contract, chartId=chart)["errors"]
        return errors[0]["message"] if errors else "paid"

    assert "lacks" in deliver(chart, [HOME, (10, 6)])
    assert "confidence 70" in deliver(chart, minConfidence=71)
    assert "freshness 80" in deliver(chart, minFreshness=81)
    assert "precision 97" in deliver(chart, minPrecision=98)
    assert "only the terrain" in deliver(outline, [(9, 5)])
    assert deliver(outline, [(9, 5)], detail="TERRAIN_ONLY") == "paid"
    assert deliver(chart, minConfidence=70, minFreshness=80, minPrecision=97) == "paid"


def test_a_listed_or_barred_or_borrowed_chart_cannot_be_delivered(gm, poster):
    vale = publish_area(gm)
    taker, friend = surveyor(gm), gm.character()
    contract, chart = post(poster), draw(taker)
    for each in (taker, friend):
        each.do("takeContract", contractId=contract)
    taker.do("shareChart", chartId=chart, scope="CHARACTER", audienceId=friend.id)
    assert code(friend, "fulfillContract", contractId=contract, chartId=chart) == "NOT_ALLOWED"
    sell(taker, chart)
    assert "Delist" in taker.refusal("fulfillContract", contractId=contract, chartId=chart)["message"]
    gm.do("barArea", areaId=vale)
    assert "barred" in taker.refusal("fulfillContract", contractId=contract, chartId=chart)["message"]


def test_only_its_poster_cancels_a_contract_and_only_while_no_one_has_it(gm, poster):
    taker, contract = gm.character(), post(poster)
    assert code(poster, "takeContract", contractId=contract) == "NOT_ALLOWED"
    assert code(taker, "cancelContract", contractId=contract) == "NOT_ALLOWED"
    assert code(taker, "dropContract", contractId=contract) == "NOT_ALLOWED"
    taker.do("takeContract", contractId=contract)
    assert code(poster, "cancelContract", contractId=contract) == "NOT_ALLOWED"
    taker.do("dropContract", contractId=contract)
    assert poster.do("cancelContract", "contract { status }", contractId=contract) == {"status": "CANCELLED"}
    assert code(poster, "cancelContract", contractId=contract) == "NOT_ALLOWED"
    assert lines(poster)[0] == ("REFUND", 30, 100)


def test_rewards_go_back_in_the_order_of_their_deadlines(gm, poster):
    post(poster, days=3, reward=30)
    post(poster, days=2, reward=20)
    gm.wait(days=9)
    assert own(poster, "ledger", "reason balance enteredAt")[:2] == [
        {"reason": "REFUND", "balance": 100, "enteredAt": "2030-01-04T00:00:00Z"},
        {"reason": "REFUND", "balance": 70, "enteredAt": "2030-01-03T00:00:00Z"},
    ]


def test_a_contract_closes_on_its_deadline_however_late_the_server_settles_it(server, gm, poster):
    poster.go("AREA_SWEEP")
    taker, attached = gm.character(), draw(poster)
    contract = post(poster, deadline="2030-01-03T00:00:00Z", attachments=[attached])
    taker.do("takeContract", contractId=contract)
    server.set_clock(2 * DAY - 1)
    assert (about(taker, contract, "status"), can_read(taker, attached)) == ("OPEN", True)
    server.set_clock(2 * DAY)
    assert (about(taker, contract, "status"), can_read(taker, attached)) == ("EXPIRED", False)
    assert nodes(taker, BOARD) == []
    assert "EXPIRED" in taker.refusal("fulfillContract", contractId=contract, chartId=attached)["message"]
    server.together(settle_due(server.game), settle_due(server.game))
    assert lines(poster) == [("REFUND", 30, 100), ("ESCROW", 30, 70), ("ISSUED", 100, 100)]


def test_attachments_are_read_by_takers_until_they_drop_it_or_it_closes(gm, poster):
    poster.go("AREA_SWEEP")
    taker, quitter, attached = surveyor(gm), gm.character(), draw(poster)
    contract, later = post(poster, attachments=[attached]), copy(poster, attached)
    poster.do("shareChart", chartId=later, scope="CONTRACT", audienceId=contract)

    def seen_by(client):
        listed = about(client, contract, "attachments { nodes { id } }")["nodes"]
        assert can_read(client, attached) == (bool(listed) or client is poster)
        return {chart["id"] for chart in listed}

    assert (seen_by(poster), seen_by(taker)) == ({attached, later}, set())
    for each in (taker, quitter):
        each.do("takeContract", contractId=contract)
    quitter.do("dropContract", contractId=contract)
    assert (seen_by(taker), seen_by(quitter)) == ({attached, later}, set())
    assert code(taker, "copyChart", chartId=attached) == "NOT_ALLOWED"
    assert code(taker, "fulfillContract", contractId=contract, chartId=attached) == "NOT_ALLOWED"
    taker.do("fulfillContract", contractId=contract, chartId=draw(taker))
    assert seen_by(taker) == seen_by(poster) == set()

"""Charts of places."""

import pytest

from tests.support import places, trading
from tests.support.charting import HOME, copy, draw, fault, give, read
from tests.support.client import at

TOKEN = "kind name icon tooltip x y zoom"
PLAN = f"plan {{ grid {{ rows }} tokens {{ {TOKEN} }} }}"


@pytest.fixture
def maker(gm):
    places.found(gm, "dungeon")
    return places.visitor(gm, cartography="MASTER", coins=50)


@pytest.fixture
def place(maker):
    return places.enter(maker)["id"]


def chart_of(maker, place, **more):
    return maker.do("chartPlace", "chart { id }", placeId=place, title="The deep", **more)["id"]


def names(player, chart):
    return sorted(token["name"] for token in read(player, chart, PLAN)["tokens"])


def test_a_plan_holds_what_its_maker_saw_and_outlasts_the_place(gm, maker, place):
    seen = places.read(maker, place, f"grid {{ rows }} tokens {{ {TOKEN} }}")
    chart = chart_of(maker, place)
    plan = read(maker, chart, PLAN)
    assert plan["grid"] == seen["grid"]
    assert sorted(plan["tokens"], key=str) == sorted(seen["tokens"], key=str)
    assert len(places.read(gm, place)["tokens"]) == len(plan["tokens"]) + 4  # three traps and an ambush
    assert read(maker, chart, "kind scale generation hasPlan hexes { q r }") == {
        "kind": "SITE_CHART", "scale": "STRUCTURAL", "generation": 0, "hasPlan": True, "hexes": [at(*HOME)],
    }  # fmt: skip
    places.pin(gm, place, "A new altar")
    again = chart_of(maker, place)
    assert ("A new altar" in names(maker, again), read(maker, again, "generation")) == (True, 1)
    gm.do("deletePlace", placeId=place)
    assert read(maker, chart, PLAN) == plan


def test_a_town_is_a_settlement_and_its_shop_a_structure(gm):
    places.found(gm, "town")
    maker = places.visitor(gm, cartography="PRACTICED")
    town = places.enter(maker, "id encounters { id }")
    charts = [chart_of(maker, id) for id in (town["id"], town["encounters"][0]["id"])]
    assert [read(maker, each, "scale") for each in charts] == ["SETTLEMENT", "STRUCTURAL"]


def test_a_towns_plan_takes_rooms_as_a_dungeons_does(gm):
    places.found(gm, "town")
    maker = places.visitor(gm, cartography="SKILLED")
    box = {"x": 0.25, "y": 0.5, "width": 0.125, "height": 0.125}
    room = {"shape": "RECTANGULAR_ROOM", "hexes": [at(*HOME)], "box": box, "name": "The fence"}
    chart = chart_of(maker, places.enter(maker)["id"], drawings=[room])
    assert read(maker, chart, "drawings { shape hexes { q r } box { x y width height } name }") == [room]
    stamp = {"shape": "STAMP", "symbol": "town", "hexes": [at(*HOME)]}
    assert fault(maker, "editChart", chartId=chart, drawings=[room, stamp])[1:] == ("drawings", "1", "shape")


def test_a_place_that_was_only_surveyed_can_be_charted_long_after(gm):
    places.found(gm, "dungeon")
    maker = gm.character(cartography="SKILLED")
    gm.do("observe", looks=[{"characterId": maker.id, "hexes": [at(*HOME)], "state": "SURVEYED"}])
    place = places.enter(maker)["id"]
    gm.wait(days=10)
    chart = chart_of(maker, place)
    assert read(maker, chart, "detail quality { freshness }") == {
        "detail": "TERRAIN_ONLY",
        "quality": {"freshness": 80},
    }


def test_only_someone_who_has_opened_it_and_can_draw_may_chart_it(gm, maker, place):
    stranger, novice = places.visitor(gm, cartography="MASTER"), places.visitor(gm)
    places.enter(novice)
    forbidden, missing = (stranger.refusal("chartPlace", placeId=id, title="T") for id in (place, "plc_none"))
    assert (forbidden, forbidden["code"]) == (missing, "NOT_FOUND")
    assert fault(novice, "chartPlace", placeId=place, title="T") == ("SKILL_TOO_LOW",)
    world = places.read(maker)["id"]
    assert fault(maker, "chartPlace", placeId=world, title="T") == ("INVALID_INPUT", "placeId")


def test_a_copy_loses_the_finest_tokens_first(gm):
    places.found(gm, "ruin")
    ruin = places.create(gm, "WILDERNESS", HOME)
    for name, zoom in ("Gate", "CONTINENT"), ("Troll", "STATE"), ("Chest", "CITY"), ("Coin", "CITY"):
        places.pin(gm, ruin, name, zoom=zoom)
    maker = places.visitor(gm, cartography="MASTER")
    chart = chart_of(maker, places.enter(maker)["id"])

    def generations(skill):
        copier = gm.character(cartography=skill)
        last = give(maker, copy(maker, chart), copier)
        return [names(copier, last := copy(copier, last)) for _ in range(3)]

    assert generations("MASTER")[-1] == ["Chest", "Coin", "Gate", "Troll"]
    assert generations("EXPERT") == [["Chest", "Gate", "Troll"], ["Gate", "Troll"], ["Gate", "Troll"]]
    assert generations("SKILLED") == [["Gate", "Troll"], ["Gate"], ["Gate"]]
    assert generations("PRACTICED") == [["Gate", "Troll"], ["Gate"], []]


def test_it_is_sold_and_archived_and_reading_it_opens_nothing(gm, maker, place):
    chart, buyer = chart_of(maker, place), gm.character(cartography="MASTER", coins=500)
    plan, listing = read(maker, chart, PLAN), trading.sell(maker, chart)
    assert read(buyer, chart, f"hasPlan {PLAN}") == {"hasPlan": True, "plan": None}
    buyer.do("buyChart", listingId=listing)
    assert (read(buyer, chart, PLAN), places.read(buyer, place)) == (plan, None)
    entry = buyer.do("archiveChart", "entry { id }", guildId=trading.found_guild(buyer), chartId=chart)["id"]
    assert buyer.do("copyEntry", f"chart {{ {PLAN} }}", entryId=entry)["plan"] == plan
    buyer.do("consumeChart", chartId=chart)
    assert (places.read(buyer, place), buyer.me("openings { totalCount }")["totalCount"]) == (None, 0)


def test_a_forged_plan_shows_as_one_only_to_its_maker(gm, maker, place):
    first, *rest = places.read(maker, place)["tokens"]
    lie = {"kind": "LOCATION", "name": "Hoard", "x": 0.5, "y": 0.5}
    alterations = {"omit": [first["id"]], "add": [lie], "squares": [{"x": 1, "y": 0, "symbol": "+"}]}
    chart = chart_of(maker, place, alterations=alterations)
    assert names(maker, chart) == sorted(["Hoard", *(each["name"] for each in rest)])
    assert read(maker, chart, PLAN)["grid"]["rows"][0][1] == "+"
    assert read(maker, chart, "alterations { fields }") == [{"fields": ["plan"]}]
    dupe = gm.character()
    assert read(dupe, give(maker, chart, dupe), "alterations { fields }") is None
    assert gm.do("removeText", "removed", text="Hoard") == 1
    assert "[removed]" in names(dupe, chart)


def test_a_forger_cannot_probe_for_hidden_tokens_or_claim_the_impossible(gm, maker, place):
    def refused(**alterations):
        return maker.refusal("chartPlace", placeId=place, title="T", alterations=alterations)

    assert refused(omit=[places.pin(gm, place, hidden=True)]) == refused(omit=["tok_none"])
    assert refused(squares=[{"x": 0, "y": 0, "symbol": "?"}])["field"][-1] == "symbol"
    assert refused(squares=[{"x": 57, "y": 0, "symbol": "+"}])["field"][-1] == "x"
    assert refused(add=[{"kind": "ENEMY", "name": "Far", "x": 2, "y": 0}])["field"][-1] == "x"


def test_a_plan_is_never_lost_in_a_merge_or_renewed_without_a_look(maker, place):
    chart = chart_of(maker, place)
    both = {"chartIds": [draw(maker), chart], "title": "Both", "scale": "REGIONAL"}
    assert fault(maker, "mergeCharts", **both) == ("NOT_ALLOWED", "chartIds", "1")
    maker.go("AREA_SWEEP")
    assert fault(maker, "reverifyChart", chartId=chart) == ("NOT_ALLOWED", "chartId")


def test_a_key_without_content_neither_reads_a_plan_nor_sends_it(server, gm):
    places.found(gm, "town")
    maker = places.visitor(gm, cartography="MASTER")
    chart = chart_of(maker, places.enter(maker)["id"])
    narrow = server.key_for(maker, "MAP_READ", "CHARTS_READ", "CHARTS_WRITE")
    (error,) = narrow.send(f'{{ chart(id: "{chart}") {{ {PLAN} }} }}')["errors"]
    assert error["extensions"]["code"] == "FORBIDDEN"
    assert (
        "CONTENT_READ" in narrow.refusal("giveChart", chartId=chart, characterId=gm.character().id)["message"]
    )

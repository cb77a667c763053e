import pytest

from tests.support.charting import (
    HOME,
    IRON,
    QUALITY,
    ROW,
    chart_tile,
    consume,
    copy,
    design,
    draw,
    explore,
    explorer,
    fault,
    give,
    ids,
    note,
    places,
    quality,
    read,
)
from tests.support.client import at


def test_an_original_has_its_makers_precision_and_ages_by_their_retention_from_its_making(gm):
    expected = {"PRACTICED": (60, 50), "SKILLED": (75, 54), "EXPERT": (88, 60), "MASTER": (97, 70)}
    makers = {skill: gm.character(cartography=skill) for skill in expected}
    explore(*makers.values())
    gm.wait(days=5)
    charts = {skill: draw(maker) for skill, maker in makers.items()}
    gm.wait(days=20)
    for skill, (precision, freshness) in expected.items():
        assert read(makers[skill], charts[skill], f"generation {QUALITY} lineage {{ origin {QUALITY} }}") == {
            "generation": 0,
            "quality": quality(65, freshness, precision),
            "lineage": [{"origin": "DRAWN", "quality": quality(65, 90, precision)}],
        }
        own = makers[skill].tile(*HOME, f"state firstHand {QUALITY}")
        assert own == {"state": "CHARTED", "firstHand": True, "quality": quality(65, 50, precision)}


def test_a_chart_shows_what_was_seen_on_its_own_hexes_and_no_more(gm):
    gm.paint(HOME, resources=IRON)
    area = gm.do("createArea", "area { id }", name="Fen", hexes=places(HOME))
    gm.do("publishAtlas", parts=["AREAS"])
    maker = explorer(gm, route=ROW)
    gm.paint(HOME, terrain="FOREST", resources=[])
    chart = draw(maker, ROW[1::-1], "ROUTE_CHART", title=" West ")
    assert read(maker, chart, "kind title hexCount hexes { q r } creator { id } areas { id }") == {
        "kind": "ROUTE_CHART",
        "title": "West",
        "hexCount": 2,
        "hexes": places(*ROW[1::-1]),
        "creator": {"id": maker.id},
        "areas": [area],
    }
    assert chart_tile(maker, chart, HOME, "state terrain firstHand resources { kind yieldBand }") == {
        "state": "CHARTED",
        "terrain": "PLAINS",
        "firstHand": False,
        "resources": IRON,
    }
    assert chart_tile(maker, chart, ROW[2], "state") == {"state": "UNKNOWN"}
    assert maker.tile(*ROW[2]) == "EXPLORED"


@pytest.mark.parametrize(
    ("skill", "limits"),
    [
        ("FAMILIAR", (0, 0, 0, 0)),
        ("PRACTICED", (3, 12, 0, 0)),
        ("SKILLED", (3, 30, 61, 61)),
        ("EXPERT", (3, 60, 169, 169)),
        ("MASTER", (3, 120, 400, 400)),
    ],
)
def test_skill_limits_the_size_of_each_kind(gm, skill, limits):
    maker = gm.character(cartography=skill)
    winding = [(q, (row if q % 2 == 0 else 29 - row) - q // 2) for q in range(14) for row in range(30)]
    kinds = {"TILE_SNAPSHOT": 3, "ROUTE_CHART": 120, "MAP_SHEET": 400, "SITE_CHART": 400}
    for (kind, ceiling), most in zip(kinds.items(), limits, strict=True):
        code = "INVALID_INPUT" if most == ceiling else "SKILL_TOO_LOW"
        too_many = fault(maker, "createChart", **design(winding[: most + 1], kind))
        assert too_many == (code, "hexes" if most else "kind")
        if most:
            assert fault(maker, "createChart", **design(winding[:most], kind))[0] == "NOT_EXPLORED"


def test_a_bad_design_is_refused_by_its_field_and_charts_nothing(gm):
    maker = explorer(gm, route=ROW)
    for bad, expected in [
        (design([]), ("hexes",)),
        (design([HOME, HOME]), ("hexes",)),
        (design(ROW[::2]), ("hexes",)),
        (design([ROW[1], ROW[0], ROW[2]], "ROUTE_CHART"), ("hexes", "2")),
        (design([(-1, 0)]), ("hexes", "0")),
        (design(title=" "), ("title",)),
        (design(annotations=[note("NOTE", hex=ROW[1])]), ("annotations", "0", "hex")),
        (design(annotations=[note("NOTE", "a\0b")]), ("annotations", "0", "text")),
        (design(annotations=[note("NOTE")] * 201), ("annotations",)),
    ]:
        assert fault(maker, "createChart", **bad) == ("INVALID_INPUT", *expected)
    assert fault(maker, "createChart", **design([HOME, (9, 5)])) == ("NOT_EXPLORED", "hexes", "1")
    assert maker.tile(*HOME) == "EXPLORED"
    assert ids(maker.me("charts { edges { node { id } } }")) == []


def test_only_what_was_explored_in_person_and_is_not_stale_can_be_charted(gm):
    maker, buyer = explorer(gm), gm.character(cartography="MASTER")
    assert consume(buyer, give(maker, draw(maker), buyer)) == {"charted": 1}
    assert fault(buyer, "createChart", **design()) == ("NOT_EXPLORED", "hexes", "0")
    gm.wait(days=30)
    draw(maker)
    gm.wait(1)
    assert fault(maker, "createChart", **design()) == ("NOT_EXPLORED", "hexes", "0")


def test_a_site_chart_holds_the_whole_known_footprint_of_a_site_that_it_shows(server, gm):
    gm.paint(*ROW[1:], site={"key": "den", "kind": "den", "name": "Den", "concealed": True})
    maker = explorer(gm, route=ROW)
    for player, bad in [
        (maker, design(ROW[:1], "SITE_CHART")),
        (maker, design(ROW[:2], "SITE_CHART")),
        (maker, design(ROW, "SITE_CHART", detail="TERRAIN_ONLY")),
        (server.key_for(maker, "CHARTS_WRITE", "MAP_READ"), design(ROW, "SITE_CHART")),
    ]:
        assert fault(player, "createChart", **bad) == ("INVALID_INPUT", "hexes")
    site = chart_tile(maker, draw(maker, ROW, "SITE_CHART"), ROW[1], "site { name footprint { q r } }")
    assert site == {"site": {"name": "Den", "footprint": places(*ROW[1:])}}


def test_a_chart_of_terrain_only_reads_and_teaches_as_surveyed_at_any_age(gm):
    gm.paint(HOME, resources=IRON, site={"key": "den", "kind": "den", "name": "Den", "concealed": True})
    maker, reader = explorer(gm), gm.character((2, 2))
    chart = give(maker, copy(maker, draw(maker, detail="TERRAIN_ONLY")), reader)
    gm.wait(days=100)
    fields = "state terrain resources { kind } site { kind }"
    surveyed = {"state": "SURVEYED", "terrain": "PLAINS", "resources": None, "site": None}
    assert read(reader, chart, f"detail {QUALITY}") == {
        "detail": "TERRAIN_ONLY",
        "quality": quality(55, 0, 75),
    }
    assert chart_tile(reader, chart, HOME, fields) == surveyed
    assert consume(reader, chart) == {"surveyed": 1}
    assert reader.tile(*HOME, fields) == surveyed


def test_charting_more_than_half_of_the_hexes_again_is_a_redrawing_until_they_are_explored_again(gm):
    maker = explorer(gm, route=ROW[::-1])
    fields = f"generation {QUALITY} lineage {{ origin }}"
    # The route was passed a little before the survey ended.
    original = {"generation": 0, "quality": quality(65, 99, 75), "lineage": [{"origin": "DRAWN"}]}
    draw(maker)
    assert read(maker, draw(maker, ROW[:2]), fields) == original
    redrawn = draw(maker, ROW)
    assert read(maker, redrawn, fields) == {
        "generation": 1,
        "quality": quality(55, 89, 75),
        "lineage": [{"origin": "REDRAWN"}],
    }
    gm.wait(days=25)
    assert read(maker, redrawn, QUALITY)["freshness"] == 40  # 90 - 25 x 2 x 0.9 x 1.1 = 40.5
    explore(maker)
    assert maker.tile(*HOME) == "EXPLORED"
    assert read(maker, draw(maker), fields) == original | {"quality": quality(65, 100, 75)}


def test_consuming_ones_own_chart_does_not_earn_a_second_original(gm):
    maker = explorer(gm)
    consume(maker, draw(maker))
    assert read(maker, draw(maker), "generation") == 1


def test_only_the_maker_edits_a_chart_while_holding_it_and_no_one_a_copy(gm):
    maker, other = explorer(gm), gm.character(cartography="MASTER")
    chart = draw(maker, annotations=[note("HAZARD", "Bog")])
    duplicate, fields = copy(maker, chart), "title annotations { text }"
    maker.do("editChart", chartId=chart, title="Fen")
    assert read(maker, chart, fields) == {"title": "Fen", "annotations": [{"text": "Bog"}]}
    maker.do("editChart", chartId=chart, annotations=[])
    assert read(maker, chart, fields) == {"title": "Fen", "annotations": []}
    assert read(maker, duplicate, fields) == {"title": "Home", "annotations": [{"text": "Bog"}]}
    assert fault(maker, "editChart", chartId=duplicate, title="X") == ("NOT_ALLOWED", "chartId")
    give(maker, chart, other)
    assert fault(other, "editChart", chartId=chart, title="X") == ("NOT_ALLOWED", "chartId")
    assert fault(maker, "editChart", chartId=chart, title="X") == ("NOT_FOUND", "chartId")


def test_annotating_takes_skilled_cartography(gm):
    maker, notes = explorer(gm, "PRACTICED"), [note("NOTE")]
    assert fault(maker, "createChart", **design(annotations=notes)) == ("SKILL_TOO_LOW", "annotations")
    assert fault(maker, "editChart", chartId=draw(maker), annotations=notes) == (
        "SKILL_TOO_LOW",
        "annotations",
    )


def test_a_gift_moves_the_chart_and_teaches_nothing(gm):
    maker, friend = explorer(gm), gm.character((2, 2))
    first = draw(maker)
    gm.wait(1)
    second, held = draw(maker), "charts { edges { node { id } } }"
    assert ids(maker.me(held)) == [second, first]
    assert fault(maker, "giveChart", chartId=first, characterId=maker.id) == ("INVALID_INPUT", "characterId")
    assert fault(maker, "giveChart", chartId=first, characterId="a\0") == ("NOT_FOUND", "characterId")
    give(maker, first, friend)
    assert (ids(maker.me(held)), ids(friend.me(held))) == ([second], [first])
    assert read(maker, first) is None
    assert read(friend, first, "holder { id }") == {"id": friend.id}
    assert friend.tile(*HOME) == "UNKNOWN"


def test_a_private_chart_is_like_one_that_does_not_exist(gm):
    maker, stranger = explorer(gm), gm.character(cartography="MASTER")
    chart = draw(maker)
    for mutation in ("copyChart", "consumeChart", "reverifyChart", "editChart"):
        refusals = [stranger.refusal(mutation, chartId=id) for id in (chart, "a\0")]
        assert refusals[0] == refusals[1]
    assert read(stranger, chart) is read(stranger, "a\0") is None
    assert stranger.on_map(read(maker, chart, "map { id }")["id"], "id") is None
    assert read(gm, chart, "hexes { q r }") == [at(*HOME)]

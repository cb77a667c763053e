import pytest

from tests.support.charting import (
    HOME,
    IRON,
    ROW,
    chart_tile,
    consume,
    copy,
    design,
    draw,
    explorer,
    fault,
    give,
    read,
)
from tests.support.client import at

pytestmark = pytest.mark.parametrize("backend", ["sqlite"])
DEN = {"key": "den", "kind": "den", "name": "Wolf Den"}
LIES = {"resources": IRON, "site": None, "hazardTags": []}


def altered(hex=HOME, **claims):
    return {"alterations": [{"hex": at(*hex), **claims}]}


def test_a_forgery_spreads_and_going_there_shows_only_that_the_chart_was_wrong(gm):
    gm.paint(HOME, site=DEN, hazardTags=["bog"])
    forger = explorer(gm, "MASTER")
    forgery = draw(forger, **altered(**LIES))
    assert forger.tile(*HOME, "resources { kind } site { name }") == {
        "resources": [],
        "site": {"name": "Wolf Den"},
    }
    # The same claims were true for this surveyor, and then the world moved on.
    gm.paint(HOME, **LIES)
    honest = explorer(gm, "MASTER")
    outdated = draw(honest)
    gm.paint(HOME, site=DEN, hazardTags=["bog"], resources=[])
    reports = []
    for maker, chart in ((forger, forgery), (honest, outdated)):
        clerk, victim = gm.character(cartography="MASTER"), gm.character()
        twice = copy(clerk, give(maker, copy(maker, chart), clerk))
        assert consume(victim, give(clerk, twice, victim)) == {"charted": 1}
        assert victim.tile(*HOME, "resources { kind } site { name }") == {
            "resources": [{"kind": "iron"}],
            "site": None,
        }
        reports.append(
            victim.expedition(victim.go("ROUTE_SURVEY"), "report { changes { hex { q r } fields } }")
        )
        assert victim.tile(*HOME, "resources { kind }") == []
    wrong = {"hex": at(*HOME), "fields": ["hazardTags", "site", "resources"]}
    assert reports == [{"report": {"changes": [wrong]}}] * 2


def test_only_the_forger_and_the_game_master_see_the_alterations_even_once_it_is_burned(gm):
    forger, buyer = explorer(gm), gm.character()
    forgery = draw(forger, **altered(terrainKind="desert", site=None))
    gift = give(forger, copy(forger, forgery), buyer)
    forger.do("destroyChart", chartId=forgery)
    forger_of = "lineage { alterations { fields } }"
    assert read(buyer, gift, forger_of) == [{"alterations": None}] * 2
    assert read(gm, gift, forger_of) == [
        {"alterations": [{"fields": ["terrainKind", "site"]}]},
        {"alterations": []},
    ]


def test_confidence_follows_a_claimed_hazard_even_from_beyond_100(gm):
    gm.paint(HOME, site=DEN)
    master = explorer(gm, "MASTER", surveying="MASTER")
    master.go("SITE_VERIFICATION")
    chart = draw(master, **altered(hazardTags=["bog", "fire"]))
    assert chart_tile(master, chart, HOME, "quality { confidence }") == {
        "quality": {"confidence": 70 + 24 + 15 - 15}
    }


@pytest.mark.parametrize(("found", "passed"), [([], ["bog", "fire"]), (["bog", "fire"], [])])
def test_a_later_march_through_other_hazards_does_not_move_a_forgerys_confidence(gm, found, passed):
    gm.paint(HOME, hazardTags=found)
    forger = explorer(gm, "MASTER")
    gm.paint(HOME, hazardTags=passed)
    forger.go(target=ROW[1])
    forger.go(target=HOME)
    assert forger.tile(*HOME, "hazardLevel") == ("HIGH" if passed else "LOW")
    forgery = draw(forger, **altered(hazardTags=["bog"]))
    gm.paint(HOME, hazardTags=["bog"])
    honest = explorer(gm, "MASTER")
    confidence = "quality { confidence }"
    assert chart_tile(forger, forgery, HOME, confidence) == chart_tile(honest, draw(honest), HOME, confidence)


def test_a_site_can_be_moved_grown_or_made_up(gm):
    gm.paint(HOME, site=DEN)
    forger = explorer(gm, route=ROW)
    den, fort = {"kind": "den", "name": "Wolf Den"}, {"kind": "fort", "name": "Nowhere", "concealed": True}
    claims = [{"hex": at(*ROW[1]), "site": den}, {"hex": at(*ROW[2]), "site": fort}]
    sites = read(
        forger, draw(forger, ROW, alterations=claims), "map { sites { nodes { name footprint { q } } } }"
    )
    assert sites["sites"]["nodes"] == [
        {"name": "Wolf Den", "footprint": [{"q": 10}, {"q": 11}]},
        {"name": "Nowhere", "footprint": [{"q": 12}]},
    ]
    assert draw(forger, ROW[2:], "SITE_CHART", alterations=claims[1:])
    assert fault(forger, "createChart", **design(kind="SITE_CHART"), **altered(site=None)) == (
        "INVALID_INPUT",
        "hexes",
    )


def test_a_lie_told_twice_is_one_site_as_a_true_one_would_be(gm):
    gm.paint(ROW[2], site=DEN | {"name": ""})
    forger, rival, victim = explorer(gm, "MASTER", ROW), explorer(gm, "MASTER", ROW), gm.character()
    claimed = [{"kind": "fort", "name": "Nowhere"}, {"kind": "altar"}, {"kind": "den"}]
    lies = [{"hex": at(*hex), "site": site} for hex, site in zip(ROW, claimed, strict=True)]
    names = [{"text": "Folly", "site": at(*hex)} for hex in ROW]
    draw(forger, ROW, alterations=lies, names=names)

    def common_names(maker, chart):
        sites = read(maker, chart, "map { sites { nodes { commonName { text } } } }")["sites"]["nodes"]
        return [site["commonName"] and site["commonName"]["text"] for site in sites]

    assert common_names(forger, draw(forger, ROW, alterations=lies)) == ["Folly"] * 3
    # If another's lie were the same site, forging it again would be a way to test a chart.
    assert common_names(rival, draw(rival, ROW, alterations=lies)) == [None, None, "Folly"]
    for maker in (forger, rival):
        consume(victim, give(maker, draw(maker, ROW, alterations=lies), victim))
    assert [victim.tile(*hex, "disputed") for hex in ROW] == [False] * 3


def test_a_site_moved_from_off_the_chart_is_still_itself(gm):
    gm.paint(HOME, site=DEN)
    forger = explorer(gm, route=ROW)
    draw(forger, names=[{"text": "Howling", "site": at(*HOME)}])
    moved = draw(forger, ROW[2:], "SITE_CHART", **altered(ROW[2], site={"kind": "den", "name": "Wolf Den"}))
    assert chart_tile(forger, moved, ROW[2], "site { commonName { text } }") == {
        "site": {"commonName": {"text": "Howling"}}
    }


def test_a_bad_alteration_is_named(gm):
    forger = explorer(gm)
    gm.wait(days=4)
    twice = {"alterations": altered(site=None)["alterations"] * 2}
    for more, *field in (
        (altered((11, 5), site=None), "0", "hex"),
        (altered(), "0"),
        (twice, "1", "hex"),
        (altered(waterCoverage=2), "0", "waterCoverage"),
        (altered(resources=[{"kind": " ", "yieldBand": "RICH"}]), "0", "resources", "0", "kind"),
        (altered(site={"kind": "den", "name": "\0"}), "0", "site", "name"),
    ):
        assert fault(forger, "createChart", **design(), **more) == ("INVALID_INPUT", "alterations", *field)
    unseen = design(ROW[:2], **altered(ROW[1], site=None))
    assert fault(forger, "createChart", **unseen) == ("NOT_EXPLORED", "hexes", "1")

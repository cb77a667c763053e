import pytest

from fogline.rules.hexes import Hex, within
from tests.support import trading
from tests.support.calling import sqlite_only
from tests.support.charting import (
    HOME,
    ROW,
    chart_tile,
    common,
    copy,
    design,
    draw,
    explorer,
    fault,
    give,
    note,
    places,
    read,
    site_called,
)
from tests.support.client import at

RUIN = {"key": "ruin", "kind": "ruin", "name": "Ruin"}


def heard(player):
    return [
        each["commonName"]["text"]
        for each in player.map("namedFeatures { nodes { commonName { text } } }")["nodes"]
    ]


@sqlite_only
def test_the_common_name_shifts_as_charts_are_made_traded_and_burned(gm):
    gm.paint(HOME, site=RUIN)
    elder, upstart, buyer = explorer(gm), explorer(gm, "MASTER"), gm.character(coins=10)
    assert common(elder) is None
    old, new = draw(elder, names=site_called("Greyhold")), draw(upstart, names=site_called("Newhold"))
    hoard = [copy(upstart, new) for _ in range(3)]
    assert common(elder) == "Greyhold", "one a holder, and the older on a tie"
    buyer.do("buyChart", listingId=trading.sell(upstart, hoard[0]))
    assert common(elder) == "Newhold"
    assert read(elder, old, "names { name { text } commonName { text } }") == [
        {"name": {"text": "Greyhold"}, "commonName": {"text": "Newhold"}}
    ]
    assert chart_tile(elder, old, HOME, "site { name }") == {"site": {"name": "Greyhold"}}
    trading.submit(elder, trading.found_guild(elder), old)
    assert common(elder) == "Newhold", "an archive's chart counts as its contributor's"
    give(elder, copy(elder, old), heir := gm.character())
    assert common(elder) == "Greyhold", "a copy is as old as its name"
    elder.do("editChart", chartId=old, names=site_called("Greyhold"))
    elder.do("destroyChart", chartId=old)
    assert common(elder) == "Greyhold", "the elder still has it in the archive"
    gm.do("deleteCharacter", characterId=heir.id)
    assert common(elder) == "Newhold"
    buyer.do("consumeChart", chartId=hoard[0])
    assert common(buyer) == "Greyhold"
    assert buyer.tile(*HOME, "site { name }") == {"name": "Ruin"}


@pytest.mark.parametrize("backend", ["postgres"])
def test_names_written_at_the_same_moment_are_all_counted(server, gm):
    gm.paint(HOME, site=RUIN)
    makers = {explorer(gm): text for text in ("Ash", "Elm", "Elm")}
    drawing = (
        maker.attempting("createChart", **design(names=site_called(text))) for maker, text in makers.items()
    )
    assert server.together(*drawing) == [{"errors": []}] * 3
    assert {common(maker) for maker in makers} == {"Elm"}


@pytest.mark.parametrize("backend", ["postgres"])
def test_only_those_who_know_a_feature_hear_its_name(server, gm):
    gm.paint(HOME, site=RUIN | {"concealed": True})
    maker, walker = explorer(gm, route=ROW), gm.character()
    names = [*site_called("Vault"), {"text": "Long Acre", "hexes": places(*ROW)}]
    chart = draw(maker, ROW, names=names)
    assert (heard(maker), heard(walker)) == (["Vault", "Long Acre"], [])
    walker.go(target=ROW[1])
    assert heard(walker) == []
    walker.go(target=ROW[2])
    assert heard(walker) == ["Long Acre"]
    narrow = server.key_for(maker, "MAP_READ", "CHARTS_READ", "CHARTS_WRITE")
    assert (heard(narrow), read(narrow, chart, "names { siteKind }")) == (["Long Acre"], [{"siteKind": None}])
    assert fault(narrow, "editChart", chartId=chart, names=names) == ("INVALID_INPUT", "names", "0", "site")
    narrow.do("editChart", chartId=chart, names=[])
    assert (heard(maker), heard(walker)) == (["Vault"], [])
    gm.do("deleteCharacter", characterId=maker.id)
    assert (
        gm.ask("{ admin { truth { namedFeatures { totalCount } } } }")["truth"]["namedFeatures"]["totalCount"]
        == 0
    )


@sqlite_only
def test_reading_common_names_touches_no_chart(server, gm):
    gm.paint(HOME, site=RUIN)
    maker = explorer(gm)
    draw(maker, names=[*site_called("Keep"), {"text": "Hill", "hexes": places(HOME)}])
    with server.statements() as sent:
        assert (common(maker), heard(maker)) == ("Keep", ["Keep", "Hill"])
    assert [each for each in sent if "chart" in each] == []


@sqlite_only
def test_foreign_writing_is_seen_and_copied_but_read_only_once_the_language_is_learned(gm):
    gm.paint(HOME, site=RUIN)
    elf, clerk = explorer(gm, languages=["elvish", "common"]), explorer(gm, "MASTER")
    notes = [note("NOTE", "Mellon"), note("HAZARD", "Mind the step") | {"language": "common"}]
    chart = give(elf, draw(elf, annotations=notes, names=site_called("Amon")), clerk)
    merged = clerk.do("mergeCharts", "chart { id }", chartIds=[chart, copy(clerk, chart)], title="Both")["id"]
    clerk.do("editChart", chartId=merged, annotations=[note("NOTE", "Mine")], names=[])

    def writing():
        texts = [each["text"] for each in read(clerk, merged, "annotations { text }")]
        return texts, read(clerk, merged, "names { name { text language } }"), common(clerk)

    assert writing() == ([None, None, "Mine"], [{"name": {"text": None, "language": "elvish"}}], None)
    assert chart_tile(clerk, merged, HOME, "site { name }") == {"site": {"name": None}}
    gm.do("editCharacter", characterId=clerk.id, languages=["common", "elvish"])
    assert writing() == (
        ["Mellon", "Mellon", "Mine"],
        [{"name": {"text": "Amon", "language": "elvish"}}],
        "Amon",
    )


@sqlite_only
def test_names_that_the_maker_cannot_read_count_towards_the_limit(gm):
    ground = sorted(within(Hex(*HOME), 4))
    names = [{"text": "Amon", "language": "elvish", "hexes": places(hex)} for hex in ground[:50]]
    maker = gm.character(cartography="EXPERT")
    sheet = {"characterId": maker.id, **design(ground, "MAP_SHEET")}
    both = [gm.do("issueChart", "chart { id }", **sheet, names=each)["id"] for each in (names, [])]
    merged = maker.do("mergeCharts", "chart { id }", chartIds=both, title="Both")["id"]
    one_more, instead = ([{"text": "Hill", "hexes": places(hex)}] for hex in (ground[50], ground[0]))
    assert fault(maker, "editChart", chartId=merged, names=one_more) == ("INVALID_INPUT", "names")
    maker.do("editChart", chartId=merged, names=instead)
    assert [each["name"]["text"] for each in read(maker, merged, "names { name { text } }")] == [
        "Hill",
        *[None] * 49,
    ]


@sqlite_only
def test_a_bad_name_or_an_unknown_language_is_named(gm):
    maker, here = explorer(gm, route=ROW), {"text": "Here", "hexes": places(HOME)}
    for names, *expected in (
        ([here | {"language": "elvish"}], "NOT_ALLOWED", "0", "language"),
        ([here | {"text": " "}], "INVALID_INPUT", "0", "text"),
        ([here, here], "INVALID_INPUT", "1"),
        ([here | {"site": at(*HOME)}], "INVALID_INPUT", "0"),
        ([here | {"hexes": []}], "INVALID_INPUT", "0"),
        ([here | {"hexes": places(HOME, ROW[2])}], "INVALID_INPUT", "0", "hexes"),
        ([here | {"hexes": places((1, 1))}], "INVALID_INPUT", "0", "hexes", "0"),
        (site_called("Nothing"), "INVALID_INPUT", "0", "site"),
        ([here] * 51, "INVALID_INPUT"),
    ):
        assert fault(maker, "createChart", **design(ROW), names=names) == (
            expected[0],
            "names",
            *expected[1:],
        )
    gm.do("editCharacter", characterId=maker.id, languages=[])
    mute = fault(maker, "createChart", **design(), annotations=[note("NOTE")])
    assert mute == ("NOT_ALLOWED", "annotations", "0", "language")

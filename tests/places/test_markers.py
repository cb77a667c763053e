"""A game master's marker becomes a site with its place."""

from tests.support import places
from tests.support.charting import fault
from tests.support.client import at

HERE = places.HERE
SITE = "{ admin { site(q: 10, r: 5) { kind name } truth { markers { nodes { text } } } } }"


def mark(client, kind, text="Ashford"):
    return client.do("placeMarker", "marker { id }", hex=at(*HERE), kind=kind, text=text)["id"]


def state(gm):
    found = gm.ask(SITE)
    return found["site"], [each["text"] for each in found["truth"]["markers"]["nodes"]]


def test_a_town_marker_becomes_the_town_that_players_find(gm):
    marker = mark(gm, "Town")
    place = gm.do("promoteMarker", "place { id kind }", markerId=marker)
    assert (place["kind"], state(gm)) == ("SETTLEMENT", ({"kind": "town", "name": "Ashford"}, []))
    assert places.enter(places.visitor(gm))["id"] == place["id"]
    assert fault(gm, "promoteMarker", markerId=marker) == ("NOT_FOUND", "markerId")


def test_a_note_that_is_no_name_is_kept_and_a_second_click_finds_the_same_place(gm):
    marker = mark(gm, "dungeon", note := "The cult meets here.\nKeep it quiet.")
    assert fault(gm, "promoteMarker", markerId=marker) == ("INVALID_INPUT", "name")
    first, second = (gm.do("promoteMarker", "place { id }", markerId=marker, name="Deep") for _ in range(2))
    assert (first, state(gm)) == (second, ({"kind": "dungeon", "name": "Deep"}, [note]))


def test_any_text_that_is_a_name_becomes_one(gm):
    gm.do("promoteMarker", markerId=mark(gm, "town", name := "Le\N{NO-BREAK SPACE}Puy"))
    assert state(gm) == ({"kind": "town", "name": name}, [])


def test_no_other_marker_does_and_no_site_is_overwritten(gm):
    assert fault(gm, "promoteMarker", markerId=mark(gm.character(), "town")) == ("NOT_FOUND", "markerId")
    assert fault(gm, "promoteMarker", markerId=mark(gm, "note")) == ("INVALID_INPUT", "markerId")
    places.found(gm, "ruin")
    assert fault(gm, "promoteMarker", markerId=mark(gm, "town")) == ("NOT_ALLOWED", "markerId")

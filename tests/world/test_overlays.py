import pytest

from fogline.rules.world import overlays
from tests.support.client import at

FIELDS = "name shape style color hexes { q r }"
LINE = {"name": "Ley line", "shape": "LINE", "hexes": [at(5, 5), at(1, 1), at(5, 5)]}


def draw(gm, **given):
    return gm.do("createOverlay", "overlay { id }", **LINE | given)["id"]


def seen_by(player, selection="name"):
    return player.ask(f"{{ world {{ atlas {{ overlays {{ {selection} }} }} }} }}")["atlas"]["overlays"]


def drafts(gm, selection="status"):
    return gm.ask(f"{{ admin {{ overlays {{ {selection} }} }} }}")["overlays"]


def test_players_see_an_overlay_only_as_it_was_last_published(gm):
    player = gm.character()
    id = draw(gm, color="#AA00FF", style="DOTTED")
    assert (seen_by(player), drafts(gm)) == ([], [{"status": "PRIVATE"}])

    assert gm.do("publishOverlay", "overlay { status }", overlayId=id) == {"status": "PUBLISHED"}
    first = LINE | {"color": "#aa00ff", "style": "DOTTED"}
    assert seen_by(player, FIELDS) == [first]

    edited = gm.do("editOverlay", "overlay { status }", overlayId=id, name="Realm", shape="REGION")
    gm.do("publishAtlas")
    assert (edited, seen_by(player, FIELDS)) == ({"status": "CHANGED"}, [first])

    gm.do("publishOverlay", overlayId=id)
    region = first | {"name": "Realm", "shape": "REGION", "hexes": [at(1, 1), at(5, 5)]}
    assert seen_by(player, FIELDS) == drafts(gm, FIELDS) == [region]

    gm.do("withdrawOverlay", overlayId=id)
    assert (seen_by(player), drafts(gm)) == ([], [{"status": "PRIVATE"}])

    gm.do("publishOverlay", overlayId=id)
    gm.do("deleteOverlay", overlayId=id)
    assert seen_by(player) == drafts(gm) == []
    assert gm.refusal("publishOverlay", overlayId=id)["code"] == "NOT_FOUND"


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_bad_overlay_is_refused_at_its_field_and_changes_nothing(gm):
    id = draw(gm)
    before = drafts(gm, FIELDS)
    for wrong, field in [
        ({"name": " "}, ["name"]),
        ({"color": "red"}, ["color"]),
        ({"color": "#aa00ff;background:url(x)"}, ["color"]),
        ({"hexes": [at(1, 1), at(1, 1)]}, ["hexes"]),
        ({"hexes": [], "shape": "REGION"}, ["hexes"]),
        ({"hexes": [at(1, 1), at(45, 0)]}, ["hexes", "1"]),
    ]:
        assert gm.refusal("createOverlay", **LINE | wrong)["field"] == ["input", *field]
        assert gm.refusal("editOverlay", overlayId=id, **wrong)["field"] == ["input", *field]
    assert drafts(gm, FIELDS) == before


@pytest.mark.parametrize("backend", ["sqlite"])
def test_the_drafts_and_the_atlas_are_each_bounded(gm, monkeypatch):
    monkeypatch.setattr(overlays, "MAX_OVERLAYS", 2)
    monkeypatch.setattr(overlays, "MAX_HEXES_IN_ALL", 5)
    first = draw(gm)
    gm.do("publishOverlay", overlayId=first)
    assert "6 hexes in all" in gm.refusal("createOverlay", **LINE)["message"]
    gm.do("editOverlay", overlayId=first, shape="REGION", hexes=[at(1, 1)])
    assert "6 hexes in all" in gm.refusal("publishOverlay", overlayId=draw(gm))["message"]
    third = LINE | {"shape": "REGION", "hexes": [at(1, 1)]}
    assert "at most 2 overlays" in gm.refusal("createOverlay", **third)["message"]

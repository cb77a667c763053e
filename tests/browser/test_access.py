"""Every screen by axe, by keyboard and at phone width."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from fogline.rules.hexes import within
from tests.browser.visit import PHONE
from tests.support import places
from tests.support.client import at
from tests.support.trading import draw, found_guild, post, sell, submit, surveyor

SIZES = pytest.mark.parametrize("size", [(1100, 800), PHONE], ids=["desk", "phone"])


def assert_none(barriers):
    listed = "\n".join(f"{screen}: {each}" for screen, found in barriers.items() for each in found)
    assert not listed, listed


@SIZES
def test_no_screen_of_a_players_has_a_barrier(gm, home, visit, size):
    places.found(gm, "town", home, key=f"town {home}")
    player = surveyor(gm, home, coins=90)
    guild, chart, town = found_guild(player), draw(player, [home]), places.enter(player)["id"]
    submit(player, guild, chart)
    sell(player, draw(player, [home], "On sale"))
    post(player, town=at(*home), hexes=[at(*home)])
    seen, barriers = visit(player, "/", size), {}
    seen.steer("Enter")
    seen.fill("Find", "ash")
    seen.page.keyboard.press("Enter")
    seen.sees("The nearest to")
    barriers["inspector"] = seen.barriers()
    seen.press("Close the inspector")
    for button in "Area sweep", "Legend", "Chart", "Markers", "Rumors", "Party":
        seen.press(button)
        barriers[button] = seen.barriers()
    for path, *buttons in [
        ("/charts",),
        (f"/charts?id={chart}", "Consume"),
        ("/places",),
        (f"/places/{town}",),
        ("/market",),
        ("/board", "Post a contract"),
        ("/guilds",),
        (f"/guilds/{guild}", "Submit a chart"),
        ("/codex", "Activity 1"),
        ("/keys", "New key"),
    ]:
        seen.page.goto(path)
        seen.page.get_by_role("heading", level=1).wait_for(state="attached")
        barriers[path] = seen.barriers()
        for button in buttons:
            seen.press(button)
            barriers[button] = seen.barriers()
    seen.page.goto("/graphiql")
    for editor in "Query Editor", "Result Window":
        expect(seen.page.get_by_role("textbox", name=editor)).to_be_attached()
    expect(seen.page.locator(".CodeMirror")).to_have_count(4)
    barriers["/graphiql"] = seen.barriers()
    seen.press("Sign out")
    barriers["signed out"] = seen.barriers()
    assert_none(barriers)


@SIZES
def test_no_tool_of_the_game_masters_has_a_barrier(gm, home, visit, size):
    gm.character(home)
    seen, barriers = visit(gm, "/master", size), {}
    seen.steer("Enter")
    for tool in seen.page.get_by_role("group", name="Tool").get_by_role("button").all():
        tool.click()
        barriers[tool.inner_text()] = seen.barriers()
    assert len(barriers) > 10
    assert_none(barriers)


def test_focus_is_never_dropped_and_escape_cancels_a_move(gm, home, visit):
    player = surveyor(gm, home)
    player.do("placeMarker", hex=at(*home), text="Camp")
    seen = visit(player)

    def enter(*buttons):
        for name in buttons:
            button = seen.page.get_by_role("button", name=name, exact=True).last
            expect(button).to_be_enabled()
            button.press("Enter")

    enter("Markers", "Move marker")
    expect(seen.map()).to_be_focused()
    seen.page.keyboard.press("Escape")
    expect(seen.page.get_by_text("Pick the marker's new hex.")).to_be_hidden()
    for buttons, then in [
        (["Delete marker", "Delete"], "No markers yet."),
        (["Explore", "Area sweep", "Close the report"], "Plan an expedition"),
        (["Where I stand", "Set out"], "Area sweep underway"),
    ]:
        enter(*buttons)
        seen.sees(then)
        seen.holds_focus()


def test_on_a_phone_the_zoom_buttons_stay_clear_and_the_links_fit_a_finger(gm, home, visit):
    seen = visit(surveyor(gm, home), "/", PHONE)
    seen.steer("Enter")
    inspector, zoom = seen.region("Hex inspector"), seen.page.get_by_role("button", name="Zoom in")
    assert inspector.bounding_box()["y"] + inspector.bounding_box()["height"] <= zoom.bounding_box()["y"]
    links = seen.page.get_by_role("navigation", name="Main").get_by_role("link").all()
    assert min(link.bounding_box()["height"] for link in links) >= 44
    seen.go("GraphiQL")
    expect(seen.page.locator(".graphiql-response")).to_be_in_viewport(ratio=0.95)


def test_no_two_labels_overprint_at_any_zoom(gm, home, visit):
    around = list(within(home, 1))
    for index, hex in enumerate(around):
        places.found(
            gm, "town" if index % 2 else "ruin", hex, key=f"{home} {index}", name=f"WWide Mmouth {index}"
        )
    line = gm.do(
        "createOverlay",
        "overlay { id }",
        name="The Ley",
        shape="LINE",
        hexes=[at(*around[0]), at(*around[-1])],
    )
    gm.do("publishOverlay", overlayId=line["id"])
    player = surveyor(gm, home)
    draw(player, around, names=[{"text": f"Given {hex}", "site": at(*hex)} for hex in around])
    player.do("placeMarker", hex=at(*home), text="There is iron here")
    seen = visit(player)
    expect(seen.map().locator("text.given").first).to_be_attached()
    for key in "++----":
        boxes = (
            seen.steer(key)
            .locator("text")
            .evaluate_all("(all) => all.map((it) => [it.textContent, it.getBoundingClientRect()])")
        )
        assert len(boxes) > 2
        assert [
            (one, other)
            for (one, a), (other, b) in combinations(boxes, 2)
            if min(a["right"], b["right"]) > max(a["left"], b["left"])
            and min(a["bottom"], b["bottom"]) > max(a["top"], b["top"])
        ] == []
    gm.do("deleteOverlay", overlayId=line["id"])

"""Going into a town, and the game master's editor, in Chromium."""

import re

from playwright.sync_api import expect

from tests.support.places import found, picture, read, visitor


def test_a_player_walks_into_a_town_that_the_game_master_then_furnishes(visit, gm, home):
    found(gm, "town", home, key="walled", name="<b>Ashford</b>")
    player = visitor(gm, home)
    me = visit(player)
    me.map().click()
    me.press("Go in")
    me.sees("gain 50 XP")
    expect(me.page.get_by_role("img", name="Plan of <b>Ashford</b>")).to_be_visible()
    town = me.page.url.rsplit("/", 1)[1]

    gate = me.page.get_by_role("button", name="North gate")
    expect(gate).to_be_visible()
    me.press("Continent")
    expect(gate).to_have_count(0)
    me.page.get_by_role("button", name="Town hall").focus()
    me.page.keyboard.press("Tab")
    me.page.keyboard.press("Enter")
    expect(me.page.get_by_role("button", name=re.compile("^Reeve"))).to_be_visible()

    master = visit(gm, f"/places/{town}")
    master.page.get_by_label("Picture", exact=True).set_input_files(
        {"name": "town.png", "mimeType": "image/png", "buffer": picture(size=(640, 480))}
    )
    master.press("Upload")
    master.sees("640 × 480")  # noqa: RUF001
    master.page.get_by_role("application").click(position={"x": 60, "y": 200}, modifiers=["Shift"])
    master.fill("Name", "Lurking assassin")
    master.page.get_by_label("Hidden from players").check()
    master.press("Save", "Add a token")
    master.fill("Name", "Ferry")
    master.fill("Across, 0 to 1", 0.05)
    master.fill("Offers travel to q", home.q + 1)
    master.fill("and r", home.r)
    master.press("Save")
    master.page.get_by_role("button", name="Ferry").drag_to(
        master.page.get_by_role("application"), target_position={"x": 740, "y": 200}
    )
    master.page.get_by_role("group", name="About Ferry").wait_for()
    assert next(each["x"] for each in read(gm, town)["tokens"] if each["name"] == "Ferry") > 0.9

    me.follow("Up to <b>Ashford</b>")
    expect(me.page.get_by_role("img", name="Picture of")).to_have_js_property("naturalWidth", 640)
    me.page.get_by_role("button", name="Ferry").hover()
    me.press(f"Travel to ({home.q + 1}, {home.r})")
    me.sees("It takes about")
    assert player.me("underway { kind }") is None
    me.press("Set out")
    me.sees("You set out")
    assert player.me("underway { kind }") == {"kind": "MARCH"}
    assert "Lurking assassin" not in me.heard()

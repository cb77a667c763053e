"""Drawing, charts of places, routes and pins, tile art, the sundial, and markers that become sites."""

import re
from datetime import datetime
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from fogline.rules.hexes import within
from tests.browser.visit import PHONE
from tests.support import places
from tests.support.charting import read
from tests.support.client import at
from tests.support.trading import draw, found_guild, surveyor

DRAWINGS = "drawings { shape symbol variant name hexes { q r } }"


def workshop(visit, player, chart, **more):
    seen = visit(player, f"/charts?id={chart}", **more)
    seen.press("Draw on it")
    return seen, seen.page.get_by_role("application", name="The sheet")


def test_a_maker_draws_by_pointer_with_undo_and_loses_nothing(gm, home, visit):
    player = surveyor(gm, home)
    chart = draw(player, list(within(home, 1)))
    seen, sheet = workshop(visit, player, chart)

    def stroke(*steps):
        for index, (dq, dr) in enumerate(steps):
            centre = [30 * (home.q + dq), 20 * 3**0.5 * (home.r + dr + (home.q + dq) / 2)]
            pixel = sheet.evaluate(
                "(it, at) => new DOMPoint(...at).matrixTransform(it.getScreenCTM()).toJSON()", centre
            )
            seen.page.mouse.move(pixel["x"], pixel["y"])
            if not index:
                seen.page.mouse.down()
        seen.page.mouse.up()

    stroke((0, -1))
    stroke((0, -1))
    seen.press("Water")
    stroke((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
    seen.press("Road")
    stroke((0, -1), (0, 1))
    seen.page.keyboard.press("Control+z")
    seen.press("River")
    stroke((-1, 0), (1, 0))
    seen.fill("Name of the river", "The <b>Wend</b>")
    seen.press("Undo", "Redo")
    assert seen.barriers() == []
    seen.page.reload()
    seen.press("Save the drawing")
    expect(seen.page.get_by_role("img", name="Drawing of")).to_contain_text("The <b>Wend</b>")
    peak, lake, river = read(player, chart, DRAWINGS)
    assert (peak["symbol"], peak["variant"], lake["shape"], len(lake["hexes"])) == (
        "mountain",
        1,
        "REGION",
        7,
    )
    assert river["hexes"] == [at(home.q + step, home.r) for step in (-1, 0, 1)]


def test_a_place_is_charted_forged_and_given_a_room_by_keyboard_on_a_phone(gm, home, visit):
    places.found(gm, "dungeon", home, key=f"dungeon {home}")
    player = surveyor(gm, home)
    seen = visit(player, f"/places/{places.enter(player)['id']}", PHONE)
    seen.press("Chart this place")
    seen.page.get_by_text("Leave out or make up").click()
    seen.page.get_by_label("Leave out Entrance").check()
    seen.press("Make one up")
    seen.fill("Made-up name", "Hoard")
    seen.choose("Icon", "flag")
    seen.fill("Tooltip", "It glitters.")
    seen.fill("West to east", 1)
    assert seen.barriers() == []
    seen.press("Make the chart")
    seen.sees("Plan of a place")
    expect(seen.page.get_by_role("button", name="Hoard", exact=True)).to_be_visible()
    expect(seen.page.get_by_role("button", name="Entrance")).to_have_count(0)
    seen.press("Draw on it", "Round room")
    expect(seen.page.get_by_role("button", name="Mountain")).to_have_count(0)
    for key in "Enter", "ArrowLeft", "Escape", "Enter", "Shift+ArrowRight", "ArrowDown", "Enter":
        seen.page.get_by_role("application", name="The sheet").press(key)
    assert seen.barriers() == []
    seen.press("Save the drawing")
    seen.sees("The drawing is saved.")
    (chart,) = player.me("charts { nodes { id drawings { shape box { width height } } } }")["nodes"]
    box = {"width": round(6 / 57, 4), "height": round(2 / 43, 4)}
    assert chart["drawings"] == [{"shape": "ROUND_ROOM", "box": box}]
    lie = {"name": "Hoard", "icon": "flag", "tooltip": "It glitters.", "x": round(56.5 / 57, 6), "y": 0.5}
    assert lie in read(player, chart["id"], "plan { tokens { name icon tooltip x y } }")["tokens"]


def test_a_sheet_is_enlarged_about_its_middle_and_moved_by_two_fingers(gm, home, visit):
    player = surveyor(gm, home)
    seen, sheet = workshop(visit, player, draw(player, list(within(home, 1))), size=PHONE)

    def middle():
        box = sheet.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    seen.page.get_by_role("button", name="Enlarge").scroll_into_view_if_needed()
    x, y = middle()
    seen.press("Enlarge", "Enlarge")
    assert middle() == pytest.approx((x, y), abs=3)
    session = seen.page.context.new_cdp_session(seen.page)
    for kind, way in ("touchStart", 0), ("touchMove", 40), ("touchMove", 80), ("touchEnd", None):
        fingers = [{"x": x + side - way, "y": y} for side in (-30, 30) if way is not None]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect(seen.page.get_by_role("button", name="Undo")).to_be_disabled()
    assert middle() == pytest.approx((x - 80, y), abs=3)


def test_a_towns_plan_is_drawn_on_over_its_streets(gm, home, visit):
    places.found(gm, "town", home, key=f"town {home}")
    player = surveyor(gm, home)
    chart = player.do("chartPlace", "chart { id }", placeId=places.enter(player)["id"], title="Streets")["id"]
    seen, sheet = workshop(visit, player, chart)
    expect(sheet.locator("[aria-label='Plan of the place']")).to_be_visible()
    for key in "Enter", "ArrowRight", "Enter":
        sheet.press(key)
    seen.press("Save the drawing")
    seen.sees("The drawing is saved.")
    grid = read(player, chart, "plan { grid { width } }")["grid"]
    assert read(player, chart, "drawings { shape box { width } }") == [
        {"shape": "RECTANGULAR_ROOM", "box": {"width": pytest.approx(2 / grid["width"], abs=1e-4)}}
    ]


def test_a_players_map_has_their_routes_their_guilds_pins_and_a_hatch_for_doubt(gm, home, visit):
    player, far = surveyor(gm, home), at(home.q, home.r - 7)
    guild, way = found_guild(player), [at(*home), at(home.q, home.r + 1)]
    player.do("createChart", kind="ROUTE_CHART", title="Way", hexes=way)
    seen = visit(player)
    expect(seen.map().locator("path.charted")).to_have_count(1)
    expect(seen.map().locator("[data-ink=doubt] path")).to_have_count(0)
    player.do("placeMarker", mapId=f"map_{guild}", hex=at(*home), text="Meet")
    expect(seen.map().locator("use[href$='-pin']")).to_have_count(1)

    doubtful = gm.do(
        "issueChart",
        "chart { id }",
        characterId=player.id,
        kind="MAP_SHEET",
        title="T",
        hexes=[far],
        confidence=30,
    )
    gm.event(tuple(far.values()), 90)
    player.do("consumeChart", chartId=doubtful["id"])
    for ink in "doubt", "hatch":
        expect(seen.map().locator(f"[data-ink={ink}] path")).to_have_count(1)
    seen.press("Legend")
    for switch, drawn in ("Charted routes", "path.charted"), ("Guild pins", "use[href$='-pin']"):
        seen.page.get_by_label(switch).uncheck()
        expect(seen.map().locator(drawn)).to_have_count(0)


def test_a_strangers_routes_crowd_out_none_of_a_players_own_and_can_be_hidden(gm, home, visit):
    player, stranger = surveyor(gm, home), surveyor(gm, home)
    draw_way = {"kind": "ROUTE_CHART", "title": "Way"}
    player.do("createChart", hexes=[at(*home), at(home.q, home.r + 1)], **draw_way)
    for _ in range(30):
        junk = stranger.do(
            "createChart", "chart { id }", hexes=[at(*home), at(home.q, home.r - 1)], **draw_way
        )
        stranger.do("shareChart", chartId=junk["id"], scope="CHARACTER", audienceId=player.id)
    seen = visit(player)
    lines = seen.map().locator("path.charted")
    expect(lines).to_have_attribute("d", re.compile("^(M[^M]+){2}$"))
    own = "M" + lines.get_attribute("d").split("M")[1]
    seen.press("Legend")
    seen.page.get_by_label("Routes shared with you").uncheck()
    expect(lines).to_have_attribute("d", own)


def test_uploaded_tiles_draw_the_known_ground_close_up_and_never_the_fog(gm, home, visit):
    sheet = Image.new("RGB", (128, 64), "blue")
    sheet.paste("magenta", (64, 0, 128, 64))
    desk = visit(gm, "/master")
    desk.press("Tile art")
    file = {"name": "tiles.png", "mimeType": "image/png", "buffer": places.file_of(sheet)}
    desk.page.get_by_label("A sheet of tiles").set_input_files(file)
    desk.page.get_by_role("spinbutton", name="Plains").focus()
    desk.press("Tile 1", "Save the tiles")
    desk.sees("The tiles are saved.")
    assert desk.barriers() == []
    try:
        gm.paint(*within(home, 3), terrainKind=None)
        (player := gm.character(home)).go("AREA_SWEEP")
        seen = visit(player)

        def is_art(dq, dr):
            pixel = seen.pixel(home.q + dq, home.r + dr)
            shot = Image.open(BytesIO(seen.map().screenshot())).convert("RGB")
            near = [shot.getpixel((pixel["x"] + dx, pixel["y"] + dy)) for dx in (-9, 9) for dy in (-9, 9)]
            return (255, 0, 255) in near

        assert not is_art(1, 0)
        seen.steer("+", "+")
        expect(seen.map().locator("[data-ink='art:1'] path").first).to_be_attached()
        assert (is_art(1, 0), is_art(-4, -1)) == (True, False)
    finally:
        gm.do("setTileArt", remove=True)


def test_the_sundial_needs_a_clear_sky_and_gives_way_to_the_stars(in_process, gm, home, visit):
    now = datetime.fromisoformat(gm.ask("{ world { now } }")["now"])
    gm.wait((15 * 60 - now.hour * 60 - now.minute) % 1440 or 1440)
    gm.do("setNavigation", enabled=True, clearSky=True)
    try:
        seen = visit(player := gm.character(home))
        seen.sees("About three, by the sundial")
        expect(
            visit(in_process.key_for(player, "TRADE")).page.get_by_title("The game clock")
        ).to_contain_text("15:00")
        gm.wait(9 * 60)
        seen.page.reload()
        seen.sees("About midnight, by the stars")
        gm.do("setNavigation", clearSky=False)
        seen.page.reload()
        seen.sees("Night, under cloud")
    finally:
        gm.do("setNavigation", enabled=False, clearSky=True)


def test_a_dungeon_marker_becomes_a_site_and_opens(gm, home, visit):
    seen = visit(gm, "/master")
    seen.watch(gm.character(home, "Default"))
    seen.map().click(position=seen.pixel(home.q + 2, home.r), modifiers=["Shift"])
    seen.fill("Note", "Barrow")
    seen.choose("Kind", "dungeon")
    seen.press("Save the marker")
    seen.pick((home.q + 2, home.r))
    seen.press("Make it a dungeon", "Make it and go in")
    expect(seen.page.get_by_role("img", name="Plan of Barrow")).to_be_visible()

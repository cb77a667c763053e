"""A game with its own terrains, fields and movement, through the screens."""

import pytest
from playwright.sync_api import expect

from fogline import Settings, create_app
from fogline.commands.world.worlds import install_world, new_admin_token
from fogline.rules.hexes import Size
from fogline.rules.world.land import TerrainFamily, TrueHex
from fogline.worlds.draft import WorldDraft
from tests.browser.visit import PHONE
from tests.support.client import Client, at
from tests.support.mounting import Mounted, hosted

RULES = """
expeditions.enabled = false
terrains.lava = {family = "mountain", passable = false, color = "#8c2410"}
terrains."salt flats" = {family = "plains"}

[tile_fields]
magic_level = {type = "int", known_from = "explored", description = "How <b>strong</b> the magic is."}
depth = {type = "float", known_from = "traversed"}
holy = {type = "boolean", known_from = "traversed"}
resources = {type = "text", list = true, known_from = "surveyed"}
wind = {type = "choice", choices = ["still", "very high"], known_from = "surveyed"}
moods = {type = "choice", choices = ["calm", "odd"], list = true, known_from = "surveyed"}
"""
CUSTOM = "terrain terrainKind custom { magicLevel depth holy resources wind moods }"
NO_POLLING = "Object.defineProperty(document, 'hidden', { value: true })"
HERE, SIZE = (6, 3), Size(14, 12)


@pytest.fixture(scope="module")
def site(in_process, tmp_path_factory):
    folder = tmp_path_factory.mktemp("declared")
    (rules := folder / "rules.toml").write_text(RULES)
    app = create_app(Settings(database_url=f"sqlite:///{folder}/db", rules_file=rules, clock_speed=0))
    with hosted(app) as host:
        database, land = (
            app.state.services.game.database,
            dict.fromkeys(SIZE.hexes(), TrueHex(TerrainFamily.PLAINS)),
        )
        host.run(install_world(database, WorldDraft("Ash", SIZE, land)))
        yield Mounted(host, "", host.run(new_admin_token(database)))


def choose(seen, name, option):
    seen.page.get_by_role("combobox", name=name, exact=True).last.select_option(label=option)


def click(seen, hex):
    seen.map().click(position=seen.pixel(*hex))


def facts(seen):
    (inspector := seen.region("Hex inspector")).locator("dl").wait_for()
    return "|".join(inspector.locator("dt, dd").all_inner_texts())


def test_a_games_own_world_is_painted_seen_and_forged(gm, visit):
    ada = gm.character((5, 3), "Ada", cartography="MASTER")
    gm.paint(HERE, custom={"depth": 3})
    master = visit(gm, "/master", (1400, 900))
    master.press("Paint")
    click(master, HERE)
    master.page.get_by_label("Lava").check()
    choose(master, "Depth", "Clear")
    for name in ("Magic level", "Holy", "Resources", "Wind", "Moods"):
        choose(master, name, "Set")
    master.fill("Magic level: value", 0)
    choose(master, "Holy: value", "No")
    choose(master, "Wind: value", "Very high")
    master.fill("Resources: value 1", "salt, coarse")
    master.press("Another")
    master.fill("Resources: value 2", "<i>ash</i>")
    master.page.get_by_label("Odd", exact=True).check()
    master.press("Paint 1 hex")
    master.sees("Painted 1 hex")

    seen = visit(ada, "/?verify=6,3", before=lambda page: page.add_init_script(NO_POLLING))
    seen.sees("Pick a hex to see what you know of it.")
    look = {"characterId": ada.id, "hexes": [at(*HERE)], "state": "EXPLORED", "position": at(*HERE)}
    pin = seen.map().locator("#ui use")
    before = pin.get_attribute("transform")
    gm.do("observe", looks=[look])
    expect(pin).not_to_have_attribute("transform", before)
    custom = {"magicLevel": 0, "depth": None, "holy": False, "wind": "VERY_HIGH", "moods": ["ODD"]}
    custom["resources"] = ["salt, coarse", "<i>ash</i>"]
    assert ada.tile(*HERE, CUSTOM) == {"terrain": "MOUNTAIN", "terrainKind": "lava", "custom": custom}
    expect(seen.map().locator("[data-ink='declared:lava'] path")).to_have_css("fill", "rgb(140, 36, 16)")
    seen.map().hover(position=seen.pixel(*HERE))
    expect(seen.page.get_by_role("group", name="Hex tooltip")).to_have_text("Lava")
    click(seen, HERE)
    shown = "Depth|None recorded|Holy|No|Resources|salt, coarse; <i>ash</i>|Wind|Very high|Moods|Odd"
    told = facts(seen)
    assert "Magic level|0|How <b>strong</b> the magic is." in told
    assert shown in told
    seen.press("Legend")
    expect(seen.region("Legend")).to_contain_text("Lava Salt flats")
    assert not seen.page.get_by_text("expedition").or_(seen.page.get_by_text("Plan")).count()
    assert not any("previewExpedition" in each["query"] for each in seen.operations())

    seen.press("Legend", "Chart")
    click(seen, HERE)
    seen.press("Leave out or make up")
    choose(seen, "Terrain", "Salt flats")
    choose(seen, "Magic level", "Make up")
    seen.fill("Magic level: value", 9)
    choose(seen, "Wind", "Leave out")
    seen.press("Alter it")
    seen.fill("Title", "Lure")
    seen.press("Make the chart")
    seen.follow("Lure")
    expect(seen.region("Forged")).to_contain_text("magic level, wind")
    seen.steer("Enter")
    assert "Magic level|9|" in (told := facts(seen)) and "Wind|None recorded" in told
    expect(seen.region("Hex inspector").get_by_role("heading")).to_have_text("Salt flats")

    narrow = visit(
        Client(ada.server, ada.do("createApiKey", "token", name="Map", scopes=["MAP_READ"])), size=PHONE
    )
    click(narrow, HERE)
    assert shown in (told := facts(narrow)) and "Magic level" not in told

import re
from pathlib import Path

from playwright.sync_api import expect

SHEET = Path(__file__).parents[2] / "examples/maps/hexes.csv"
NAME = "The <b>Old</b> Ley"


def test_the_game_master_draws_and_publishes_an_overlay_and_moves_the_world_as_a_file(gm, home, visit):
    player = gm.character(home)
    gm.do("createOverlay", name="Secret border", shape="REGION", hexes=[home._asdict()])
    master = visit(gm, "/master")
    # The page opens on some character, who may be another test's.
    master.page.get_by_role("searchbox").first.fill(f"column {home.column}, row {home.row}")
    master.page.keyboard.press("Enter")
    master.press(f"({home.q}, {home.r})")
    shown = f"({home.q}, {home.r}) · column {home.column}, row {home.row}"
    expect(master.page.get_by_label("Hex inspector").first).to_contain_text(shown)
    master.press("Overlays", "Draw an overlay")
    master.fill("Name", NAME)
    master.steer("ArrowDown", "Enter", "ArrowDown", "ArrowDown", "Enter")
    master.press("Save the draft")
    expect(master.map()).to_contain_text(f"{NAME} (private)")
    entry = master.page.get_by_role("listitem", name=NAME)
    entry.get_by_role("button", name="Publish").click()
    expect(entry).to_contain_text("Published")
    (overlay,) = player.ask("{ world { atlas { overlays { id hexes { q r } } } } }")["atlas"]["overlays"]
    start, end = overlay["hexes"]
    assert (end["q"] - start["q"], end["r"] - start["r"]) == (0, 2)

    playing = visit(player)
    expect(playing.map().locator(".overlay")).to_have_text([NAME])
    playing.press("Legend")
    playing.page.get_by_role("checkbox", name="Overlays").uncheck()
    expect(playing.map().locator(".overlay")).to_have_count(0)
    playing.page.get_by_role("checkbox", name="Overlays").check()
    playing.press("Legend")
    assert "Secret border" not in playing.heard()
    entry.get_by_role("button", name="Delete").click()
    master.press("Delete it")
    expect(master.map()).not_to_contain_text(NAME)

    master.press("Import and export")
    with master.page.expect_download() as saved:
        master.press("Download a spreadsheet")
    assert saved.value.path().read_text(encoding="utf-8-sig").startswith("column,row,terrain,")
    chooser = master.page.get_by_label("File", exact=True)
    chooser.set_input_files({"name": "bad.csv", "mimeType": "text/csv", "buffer": b"q,r,terrain\n0,0,ash"})
    master.press("Check the file")
    master.sees("send it with the file as its legend")
    edit = f"column,row,hazards\n{home.column},{home.row},rockfall".encode()
    chooser.set_input_files({"name": "edit.csv", "mimeType": "text/csv", "buffer": edit})
    master.press("Check the file")
    master.sees(f"which is ({home.q}, {home.r}): hazard_tags from nothing to rockfall.")
    assert master.barriers() == []
    truth = f"{{ admin {{ truth {{ tile(q: {home.q}, r: {home.r}) {{ hazardTags }} }} }} }}"
    assert gm.ask(truth)["truth"]["tile"]["hazardTags"] == []
    master.press("Update the world")
    master.sees("Updated ")
    assert gm.ask(truth)["truth"]["tile"]["hazardTags"] == ["rockfall"]

    master.page.get_by_label("Replace this world").check()
    chooser.set_input_files(SHEET)
    master.press("Check the file")
    master.sees("hexes, 4 by 3 hexes")
    # The other tests share this world, so it stays.
    master.press("Replace the world")
    expect(master.page.get_by_role("dialog")).to_contain_text(re.compile(r"\d+ characters?.*\d+ areas"))
    with master.page.expect_download() as saved:
        master.press("Download the world file first")
    assert saved.value.suggested_filename.endswith(".json")
    master.press("Cancel")
    assert player.position == home
    master.press("Publish the atlas")
    master.sees("The atlas is published.")

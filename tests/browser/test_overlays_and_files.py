from pathlib import Path

from playwright.sync_api import expect

SHEET = Path(__file__).parents[2] / "examples/maps/hexes.csv"
NAME = "The <b>Old</b> Ley"


def test_the_game_master_draws_and_publishes_an_overlay_and_moves_the_world_as_a_file(gm, home, visit):
    player = gm.character(home)
    gm.do("createOverlay", name="Secret border", shape="REGION", hexes=[home._asdict()])
    master = visit(gm, "/master")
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
    chooser.set_input_files({"name": "bad.csv", "mimeType": "text/csv", "buffer": b"q,r,terrain\n0,0,bog"})
    master.press("Check the file")
    master.sees("bad.csv, row 2, column C (terrain)")
    chooser.set_input_files(SHEET)
    master.press("Check the file")
    master.sees("hexes, 4 by 3 hexes")
    # The other tests share this world, so it stays.
    master.press("Replace the world", "Cancel")
    assert player.position == home
    master.press("Publish the atlas")
    master.sees("The atlas is published.")

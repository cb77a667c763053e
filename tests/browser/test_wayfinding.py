"""Getting lost and being found, through the screens."""

from playwright.sync_api import expect

from fogline.rules.hexes import Hex, within
from tests.support.client import at, east


def test_a_lost_player_senses_creatures_takes_a_fix_and_is_found(gm, home, visit, request):
    request.addfinalizer(lambda: gm.do("setNavigation", enabled=False))
    gm.paint(*within(home, 3), creatures=[{"kind": "wolf", "density": "TEEMING", "aggression": "HOSTILE"}])
    rover = gm.character(home, "Rover", navigation="MASTER", hasCompass=True)
    sheet = [at(*hex) for hex in within(Hex(home.q + 2, home.r), 2)]
    gm.do("issueChart", characterId=rover.id, kind="MAP_SHEET", title="Wolf country", hexes=sheet)
    gm.do("setNavigation", enabled=True)
    rover.go(path=east(home, 2))

    page = visit(rover)
    expect(page.region("Senses")).to_contain_text("Strong, to the north-east")
    page.region("Bearings").get_by_role("radio").check()
    page.press("Take a fix")
    page.sees("By the chart and your compass, you are within 1 hex of")
    expect(page.map().locator(".fix")).to_have_count(1)
    page.press("Put the chart away")
    page.sees("but you may have strayed")

    gm.do("editCharacter", characterId=rover.id, position=at(*home))
    page.sees("Show where I stand")
    expect(page.region("Bearings")).to_have_count(0)

    # It ends at once, so the page never sees it underway.
    rover.set_out(path=[])
    gm.wait(0)
    page.sees("March report")

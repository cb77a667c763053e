"""A guild's dashboard."""

from playwright.sync_api import expect

from tests.browser.visit import PHONE
from tests.support.client import at
from tests.support.trading import draw, found_guild, in_days, submit, surveyor


def test_work_is_ordered_claimed_and_done_and_the_dashboard_shows_what_came_of_it(gm, home, visit):
    officer, member = surveyor(gm, home, "Olive"), surveyor(gm, home, "Milo")
    guild = found_guild(officer, member)
    gm.wait(days=1)
    submit(officer, guild, draw(officer, [home], "First look"))

    leading = visit(officer, f"/guilds/{guild}")
    leading.steer("Enter")
    leading.sees("From First look, given by Olive")
    pin = member.do("placeMarker", "marker { id }", mapId=f"map_{guild}", hex=at(*home), text="<b>Iron</b>")
    expect(leading.region("Pins")).to_contain_text("<b>Iron</b>")
    expect(leading.region("Hex inspector")).to_contain_text("By Milo")
    member.do("deleteMarker", markerId=pin["id"])
    leading.sees("No pins yet.")
    leading.press("Order work")
    leading.steer("Enter")
    leading.press("Order them")
    leading.fill("Title", "Look again")
    leading.page.get_by_role("dialog").get_by_role("combobox").select_option("VERIFY")
    leading.press("Post the order")
    expect(leading.region("Work orders")).to_contain_text("Verify 1 hex, 1 to go")

    working = visit(member, f"/guilds/{guild}", PHONE)
    working.press("Claim Look again")
    expect(working.region("Work orders")).to_contain_text("Claimed by Milo")
    gm.wait(days=2)
    member.go("AREA_SWEEP")
    submit(member, guild, draw(member, [home, (home.q + 1, home.r)]))
    working.page.reload()
    working.press("Closed orders")
    expect(working.region("Work orders")).to_contain_text("Done by Milo")
    plot = working.region("Coverage over time").get_by_role("img")
    assert plot.get_attribute("aria-label").split(" on ")[0] == "From 0 hexes"
    expect(working.region("Coverage over time")).to_contain_text("2 hexes on")
    givers = working.region("Contributions").get_by_role("rowheader")
    expect(givers).to_have_count(2)
    working.fill("First day", in_days(gm, -1)[:10])
    expect(givers).to_have_count(1)
    expect(givers).to_contain_text("Milo")
    assert working.page.get_by_role("main").evaluate("(main) => main.scrollWidth <= main.clientWidth")

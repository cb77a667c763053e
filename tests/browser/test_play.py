"""The game, played through its screens."""

from playwright.sync_api import expect

from tests.browser.visit import PHONE
from tests.support.trading import can_read, draw, found_guild, held_by, in_archive, own, read, surveyor


def test_a_survey_becomes_a_chart_that_is_sold_and_archived(gm, home, visit):
    maker = gm.character(home, "Maker", cartography="MASTER", coins=0)
    buyer = gm.character(home, "Buyer", cartography="SKILLED", coins=100)
    guild = found_guild(buyer)

    making = visit(maker)
    making.press("Where I stand", "Set out")
    making.sees("Area sweep underway")
    gm.wait(days=1)
    making.press("Chart what was explored")
    making.fill("Title", "Home meadows")
    making.press("Make the chart")
    making.follow("Home meadows")
    making.press("Sell")
    making.fill("Price in coins", 40)
    making.press("List it")
    making.sees("It is on the market for 40 coins.")

    buying = visit(buyer, "/market")
    buying.fill("Title", "MEADOWS")
    buying.press("Search")
    buying.sees("1 chart on sale")
    buying.press("Buy Home meadows", "Buy it")
    expect(buying.page.get_by_role("table", name="Your ledger")).to_contain_text("with Maker")
    buying.go("Charts")
    buying.follow("Home meadows")
    buying.press("Archive", "Submit it")
    buying.sees("It is in the archive of Compass.")
    copied = buying.region("Lineage").get_by_role("listitem").filter(has_text="Copied by Buyer").last
    expect(copied).to_contain_text("75 \N{MINUS SIGN}22")

    assert (maker.me("coins"), buyer.me("coins")) == (40, 60)
    entries = in_archive(buyer, guild, "entries { nodes { status chart { title hexCount } } }")["nodes"]
    assert entries == [{"status": "MERGED", "chart": {"title": "Home meadows", "hexCount": 7}}]
    buying.go("Guilds")
    buying.page.get_by_role("link", name="Compass").click()
    buying.map()


def test_a_chart_is_written_on_shared_copied_and_given_at_phone_width(gm, home, visit):
    maker, friend = surveyor(gm, home), gm.character(home, "Friend")
    found_guild(maker, friend)
    chart = draw(maker, [home])
    seen = visit(maker, f"/charts?id={chart}", PHONE)

    seen.steer("Enter")
    seen.press("Annotate")
    seen.fill("Text", "Good water")
    seen.press("Write it", "Retitle")
    seen.fill("Title", "The spring")
    seen.press("Save", "Share")
    seen.page.get_by_label("Who").select_option(friend.id)
    seen.press("Share it")
    expect(seen.region("Readers")).to_contain_text("Friend")
    assert read(friend, chart, "title annotations { text }") == {
        "title": "The spring",
        "annotations": [{"text": "Good water"}],
    }
    assert seen.page.get_by_role("main").evaluate("(main) => main.scrollWidth <= main.clientWidth")
    seen.press("Revoke for Friend", "Erase Good water")
    seen.sees("Only you can read it.")
    seen.sees("Nothing is written on it.")
    assert not can_read(friend, chart)

    seen.press("Copy")
    seen.sees("Generation 1")
    seen.press("Give")
    seen.page.get_by_label("Who").select_option("stranger")
    seen.fill("Their character id", friend.id)
    seen.press("Give it")
    seen.sees("In your case")
    assert own(friend, "charts", "title generation") == [{"title": "The spring", "generation": 1}]


def test_charts_are_merged_reverified_destroyed_and_consumed(gm, home, visit):
    maker, reader = surveyor(gm, home), gm.character(home)
    draw(maker, [home], "West")
    draw(maker, [(home.q + 1, home.r)], "East")
    seen = visit(maker, "/charts")
    seen.press("Merge charts")
    for title in ["West", "East"]:
        seen.page.get_by_role("checkbox", name=title).check()
    seen.fill("Title of the sheet", "Both")
    seen.press("Merge them")
    seen.sees("Made from")
    (sheet,) = held_by(maker)

    maker.go("AREA_SWEEP")
    seen.press("Reverify")
    seen.sees("Reverified by Mapper")
    expect(seen.page).not_to_have_url(f"/charts?id={sheet}")
    seen.press("Destroy", "Destroy it")
    seen.sees("In your case")
    assert held_by(maker) == {sheet}

    maker.do("giveChart", chartId=sheet, characterId=reader.id)
    seen = visit(reader, f"/charts?id={sheet}")
    seen.press("Consume")
    expect(seen.page.get_by_role("row", name="Charted").get_by_role("cell").last).to_have_text("2")
    seen.press("Consume it")
    seen.sees("You hold no charts.")
    assert reader.tile(*home) == "CHARTED"


def test_a_contract_is_posted_taken_dropped_and_fulfilled_and_another_cancelled(gm, home, visit):
    poster, taker = surveyor(gm, home, "Poster", coins=100), surveyor(gm, home, "Taker", coins=0)
    draw(poster, [home], "Directions")
    draw(taker, [home], "The ford")

    posting = visit(poster, "/board")
    for title in ["Second thoughts", "Chart the ford"]:
        posting.press("Post a contract")
        posting.steer("Enter")
        posting.fill("Title", title)
        posting.page.get_by_text("Attach charts").click()
        posting.page.get_by_role("checkbox", name="Directions").check()
        posting.press("Post it")
        expect(posting.page.get_by_role("dialog")).to_have_count(0)
    bill(posting, "Second thoughts").get_by_role("button", name="Cancel").click()
    posting.press("Take it down")
    posting.sees("Cancelled at Ford")

    taking = visit(taker, "/board", PHONE)
    for button in ["Take", "Drop", "Take"]:
        bill(taking, "Chart the ford").get_by_role("button", name=button).click()
    taking.sees("Attached: Directions")
    taking.press("Deliver a chart")
    taking.page.get_by_role("radio", name="The ford").check()
    taking.press("Deliver it")
    taking.sees("Fulfilled at Ford")
    assert (poster.me("coins"), taker.me("coins"), len(held_by(poster))) == (75, 25, 2)


def bill(seen, title):
    return seen.page.get_by_role("list", name="Open contracts").get_by_role("listitem").filter(has_text=title)

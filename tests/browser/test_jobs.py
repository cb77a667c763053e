"""Everyday jobs, each done from start to finish as a new user would, on both databases."""

import pytest
from playwright.sync_api import expect

from tests.support.calling import works
from tests.support.client import at
from tests.support.places import create, found, pin, read
from tests.support.trading import draw, found_guild, held_by, in_archive, post, sell, submit, surveyor


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def engine(request):
    return request.param


def test_a_player_finds_the_nearest_iron_and_plans_a_trip_to_it(gm, home, visit):
    near, far, unseen = (home.q + 1, home.r), (home.q - 2, home.r), (home.q, home.r + 3)
    gm.paint(near, unseen, resources=[{"kind": "star_iron", "yieldBand": "POOR"}])
    gm.paint(far, resources=[{"kind": "star_iron", "yieldBand": "RICH"}])
    found(gm, "ruin", (home.q, home.r - 1), name="Old <b>Keep</b>")
    player = surveyor(gm, home)
    player.go("ROUTE_SURVEY", path=[at(home.q - 1, home.r), at(*far), at(home.q - 1, home.r), at(*home)])
    seen = visit(player)
    matches = seen.page.get_by_role("list", name="Matches").get_by_role("listitem")

    def find(text):
        seen.fill("Find", text)
        seen.page.keyboard.press("Enter")

    find("old <b>k")
    expect(matches).to_contain_text(["Old <b>Keep</b>, ruin"])
    find("Star Iron")
    expect(matches).to_have_count(2)
    expect(matches).to_contain_text([f"poor {near}", f"rich {far}"])
    expect(seen.page.locator("circle.found")).to_have_count(2)
    seen.page.get_by_text("Filters").click()
    seen.choose("Least yield", "RICH")
    expect(matches).to_have_count(1)
    seen.follow(f"Plan a trip to {far}")
    seen.sees(f"Target: {far}")
    expect(seen.region("Estimate")).to_contain_text("About")

    seen.press("Legend")
    seen.page.get_by_label("Resources and creatures").check()
    expect(seen.map().locator("text.wild", has_text="star iron")).to_have_count(2)


def test_news_reaches_a_player_on_another_screen(gm, home, visit):
    seller, other = surveyor(gm, home, coins=0), gm.character(home, "Buyer", coins=100)
    listing = sell(seller, draw(seller, [home], "Meadow"), 77)
    seen = visit(seller, "/codex")
    button = seen.page.get_by_role("button", name="Activity")
    expect(button).to_have_text("Activity 1")
    button.click()
    seen.press("Close")
    expect(button).to_have_text("Activity")

    other.do("buyChart", listingId=listing)
    other.do("inviteToParty", characterId=seller.id)
    seller.go("MARCH", path=[at(home.q + 1, home.r)])
    expect(button).to_have_text("Activity 3")
    expect(seen.page.get_by_role("banner")).to_contain_text("77 coins")
    button.click()
    expect(seen.dialog()).to_contain_text("“Meadow” sold for 77 coins.")
    seen.dialog().get_by_role("link", name="Buyer invited you to their party.").click()
    seen.sees("Buyer invites you.")
    seen.page.reload()
    expect(button).to_have_text("Activity")


def test_the_game_master_replaces_a_lost_link(gm, home, visit):
    player = gm.character(home, "Forgetful")
    seen = visit(gm, "/master")
    seen.watch(player)
    seen.press("Players", "Make a new sign-in link", "Replace it")
    link = seen.page.get_by_label("Sign-in link").input_value()
    assert not works(player)
    expect(seen.new_tab(link).page.get_by_role("banner")).to_contain_text("Forgetful")


def test_the_game_master_renames_the_world_and_a_town_which_keeps_its_shops(gm, home, visit):
    found(gm, "town", home, (home.q + 1, home.r), key=f"ford {home}", name="Ford")
    town = create(gm, "SETTLEMENT", home)
    pin(gm, town, "Smith")
    seen = visit(gm, "/master")
    seen.watch(gm.character(home))
    seen.press("Rename")
    seen.fill("World's name", f"Ash {home.q}")
    seen.press("Rename the world")
    expect(seen.page.get_by_role("banner")).to_contain_text(f"Ash {home.q}")
    seen.pick(home)
    seen.fill("Site's name", "Newford")
    seen.press("Rename the site")
    seen.sees("The site is renamed.")

    truth = gm.ask("{ admin { truth { id } } }")["truth"]["id"]
    site = gm.on_map(truth, f"tile(q: {home.q + 1}, r: {home.r}) {{ site {{ name place {{ id }} }} }}")[
        "site"
    ]
    assert site == {"name": "Newford", "place": {"id": town}}
    assert read(gm, town, "name tokens { name }") == {"name": "Newford", "tokens": [{"name": "Smith"}]}
    assert gm.ask("{ world { atlas { towns { name } } } }")["atlas"]["towns"] == [{"name": "Newford"}]


def test_the_game_master_moderates(gm, home, visit):
    rude, word = surveyor(gm, home), f"Vile {home}"
    guild, chart = found_guild(rude, name=f"Cabal {home}"), draw(rude, [home], word)
    submit(rude, guild, draw(rude, [home], "Lies"))
    seen = visit(gm, "/master")
    seen.press("Moderation")
    seen.fill("The whole text", word)
    seen.press("Remove it everywhere", "Remove")
    seen.sees("Removed from")
    assert rude.ask(f'{{ chart(id: "{chart}") {{ title }} }}') == {"title": "[removed]"}
    seen.follow(f"Cabal {home}")
    seen.press("Withdraw Lies", "Withdraw")
    seen.sees("The game master withdrew it.")
    seen.page.go_back()
    seen.press(f"Disband: Cabal {home}", "Disband")
    expect(seen.region("Guilds")).not_to_contain_text(f"Cabal {home}")
    assert rude.me("guilds { id }") == []


def test_of_two_who_deliver_one_is_paid_the_other_is_told_and_the_poster_opens_the_chart(gm, home, visit):
    poster, winner, loser = gm.character(home, coins=50), surveyor(gm, home), surveyor(gm, home)
    contract = post(poster, town=at(*home), hexes=[at(*home)], title=f"Wanted at {home}")
    charts = {who: draw(who, [home], "The goods") for who in (winner, loser)}
    for taker in charts:
        taker.do("takeContract", contractId=contract)
    seen = visit(loser, "/board")
    seen.press("Deliver a chart")
    seen.dialog().get_by_role("radio").check()
    winner.do("fulfillContract", contractId=contract, chartId=charts[winner])
    seen.press("Deliver it")
    expect(seen.dialog()).to_contain_text("Someone else delivered first.")
    seen.sees("Lost to another taker")
    assert held_by(loser) == {charts[loser]}

    posting = visit(poster, "/board")
    posting.follow("The goods")
    expect(posting.page.get_by_role("heading", level=1)).to_have_text("The goods")


def test_two_who_invite_each_other_form_a_party_and_a_leader_withdraws_an_invitation(gm, home, visit):
    ann, bob, cat = (gm.character(home, name) for name in ("Ann", "Bob", "Cat"))
    for host, guest in (ann, bob), (bob, ann), (ann, cat):
        host.do("inviteToParty", characterId=guest.id)
    seen = visit(ann, "/?tool=Party")
    seen.press("Withdraw the invitation to Cat")
    expect(seen.page.get_by_role("list", name="Party members")).not_to_contain_text("Cat")
    assert cat.me("partyInvitations { totalCount }") == {"totalCount": 0}
    seen.press("Join")
    seen.page.get_by_role("button", name="Leave").wait_for()
    assert bob.me("party { members { name } }") == {"members": [{"name": "Ann"}, {"name": "Bob"}]}


def test_a_curator_opens_an_entry_before_deciding_on_it(gm, home, visit):
    curator, member = gm.character(home), surveyor(gm, home)
    guild = found_guild(curator, member, merging="CURATED")
    submit(member, guild, draw(member, [home], "Offered"))
    seen = visit(curator, f"/guilds/{guild}")
    seen.follow("Open Offered")
    expect(seen.page.get_by_role("application", name="Map of Offered")).to_be_visible()
    seen.page.go_back()
    seen.press("Merge Offered")
    seen.sees("Offered is merged.")
    assert in_archive(curator, guild, "entries { nodes { status } }")["nodes"] == [{"status": "MERGED"}]

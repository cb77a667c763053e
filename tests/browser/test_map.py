"""The map itself: what it marks, how it is handled, and how it keeps up."""

import re

from playwright.sync_api import expect

from tests.browser.visit import PHONE
from tests.support.client import Client, at
from tests.support.trading import draw, found_guild, own, publish_area, sell, submit, surveyor


def inked(seen, ink):
    return seen.map().locator(f"[data-ink={ink}] path")


def icons(seen, name):
    """The faint ones are the atlas's."""
    return seen.map().locator(f"use[href$='-{name}']:not(.faint)")


def test_the_game_master_marks_grids_and_paints_the_truth(gm, home, visit):
    truth = gm.ask("{ admin { truth { id } } }")["truth"]["id"]

    def markers():
        found = gm.on_map(truth, "markers { nodes { text hex { q r } } }")["nodes"]
        return [(each["text"], each["hex"]) for each in found]

    watched = gm.character(home, "Watched")
    seen = visit(gm, "/master")
    seen.watch(watched)
    seen.map().click(position=seen.pixel(*home), modifiers=["Shift"])
    seen.fill("Note", "Ambush")
    seen.press("Save the marker")
    expect(icons(seen, "marker")).to_have_count(1)
    assert markers() == [("Ambush", at(*home))]

    before, south = seen.view(), (home.q, home.r + 3)
    seen.drag(icons(seen, "marker"), south)
    seen.press("Markers")
    expect(seen.region("Markers")).to_contain_text(f"{south} Ambush")
    assert (markers(), seen.view()) == ([("Ambush", at(*south))], before)
    assert seen.page.get_by_role("application").last.get_by_text("Ambush").count() == 0
    seen.press("Edit marker")
    seen.fill("Note", "Toll")
    seen.press("Save the marker", "Move marker")
    seen.map().click(position=seen.pixel(*home))
    expect(seen.region("Markers")).to_contain_text(f"{tuple(home)} Toll")
    seen.press("Delete marker", "Delete")
    expect(icons(seen, "marker")).to_have_count(0)
    assert markers() == []

    seen.page.get_by_label("Screen grid").select_option("square")
    grid = seen.page.get_by_role("img", name="A square grid")
    still = grid.bounding_box(), grid.inner_html()
    seen.steer("ArrowRight", "+")
    assert seen.view() != before
    assert (grid.bounding_box(), grid.inner_html()) == still

    def paint(plan, words):
        seen.map().click(position=seen.pixel(*home))
        for part in ["Site", "Resources", "Creatures"]:
            seen.page.get_by_role("combobox", name=part).first.select_option(plan)
        for label, word in words.items():
            seen.fill(label, word)
        seen.press("Paint 1 hex")
        seen.sees("Paint 0 hexes")
        held = "site { kind name } resources { kind } creatures { kind }"
        return gm.on_map(truth, f"tile(q: {home.q}, r: {home.r}) {{ {held} }}")

    seen.press("Paint")
    assert paint("SET", {"Its name": "Old keep", "Resource": "tin", "Creature": "wolf"}) == {
        "site": {"kind": "ruin", "name": "Old keep"},
        "resources": [{"kind": "tin"}],
        "creatures": [{"kind": "wolf"}],
    }
    seen.press("Inspect")
    seen.map().hover(position=seen.pixel(*home))
    expect(seen.page.get_by_role("group", name="Hex tooltip")).to_contain_text("Old keep")
    seen.press("Paint")
    asked = f"{{ admin {{ site(q: {home.q}, r: {home.r}) {{ key sealed }} }} }}"
    before = gm.ask(asked)["site"]
    seen.map().click(position=seen.pixel(*home))
    seen.page.get_by_role("combobox", name="Entrance").select_option("SEALED")
    seen.press("Paint 1 hex")
    seen.sees("Paint 0 hexes")
    assert gm.ask(asked)["site"] == {"key": before["key"], "sealed": True}
    assert paint("CLEAR", {}) == {"site": None, "resources": [], "creatures": []}


def test_a_phone_pinches_and_catches_up_with_what_its_socket_missed(gm, home, visit):
    ruin = (home.q, home.r - 2)
    gm.paint(ruin, site={"key": "tower", "kind": "ruin", "name": "Tower"})
    publish_area(gm, "Ashfen", home)
    player = gm.character(home)
    sockets, has_missed = [], []

    def relay(socket):
        sockets.append(socket)
        socket.connect_to_server().on_message(lambda message: has_missed or socket.send(message))

    seen = visit(player, size=PHONE, before=lambda page: page.route_web_socket(re.compile("graphql"), relay))
    seen.sees("Ashfen: 0% charted")
    before = seen.view()["k"]
    seen.pinch(1.5)
    assert round(seen.view()["k"] / before, 1) == 1.5

    gm.do("tellRumor", characterId=player.id, hexes=[at(home.q, home.r - 1)])
    expect(icons(seen, "lead")).to_have_count(1)
    seen.map().click(position=seen.pixel(*ruin))
    expect(seen.region("Hex inspector")).to_contain_text("Unknown ground")
    expect(seen.region("Hex inspector")).to_contain_text("worth a look")

    has_missed.append(True)
    player.go("AREA_SWEEP")
    assert (icons(seen, "lead").count(), icons(seen, "ruin").count()) == (1, 0)
    sockets[0].close(code=1001)
    has_missed.clear()
    expect(icons(seen, "ruin")).to_have_count(1)
    seen.steer("ArrowDown", "ArrowDown")
    seen.sees("Ashfen: 100% charted")
    seen.sees("Survey Master")


def test_a_guild_invites_by_name_and_its_map_shows_disputes_and_freshness(gm, home, visit):
    leader, customer = surveyor(gm, home), gm.character(home, "Customer", coins=50)
    first = draw(leader, [home])
    customer.do("buyChart", listingId=sell(leader, draw(leader, [home])))
    gm.paint(home, resources=[{"kind": "amber", "yieldBand": "RICH"}])
    rival = surveyor(gm, home, "Rival")
    guild = found_guild(leader, rival)
    submit(leader, guild, first)
    submit(rival, guild, draw(rival, [home]))

    seen = visit(leader, f"/guilds/{guild}")
    expect(inked(seen, "dispute")).to_have_count(1)
    seen.press("Freshness heat")
    expect(inked(seen, "heat5")).to_have_count(1)
    expect(seen.page.get_by_role("group", name="Freshness")).to_be_visible()
    seen.page.get_by_role("button", name="Disputed").click()
    seen.sees("Two sources disagree")

    who = seen.page.get_by_label("Who")
    expect(who.get_by_role("option")).to_have_text(["Choose…", "Customer (character)", "Someone else"])
    who.select_option(customer.id)
    seen.press("Invite")
    expect(seen.page.get_by_role("button", name="Withdraw the invitation to Customer")).to_be_visible()
    assert own(customer, "guildInvitations") == [{"id": guild}]
    customer.do("joinGuild", guildId=guild)
    seen.page.evaluate("dispatchEvent(new Event('focus'))")
    seen.sees("with 3 members")


def test_narrow_keys_are_offered_only_what_they_may_read_and_a_list_pages_on(gm, home, visit):
    player = surveyor(gm, home)
    for _ in range(4):
        player.go("AREA_SWEEP")
    token = player.do("createApiKey", "token", name="Narrow", scopes=["MAP_READ"])
    seen = visit(Client(player.server, token))
    seen.steer("Enter")
    seen.sees("takes a key with the CONTENT_READ scope")
    expect(seen.page.get_by_role("navigation").get_by_role("link")).to_have_text(["Map", "Codex", "GraphiQL"])

    guild = found_guild(player)
    token = player.do("createApiKey", "token", name="Guild", scopes=["MAP_READ", "GUILD_READ"], guildId=guild)
    seen.page.goto(f"/#token={token}")
    seen.sees("Coverage by area")
    assert "FORBIDDEN" not in seen.heard()

    seen.page.evaluate("(token) => (location.hash = `token=${token}`)", player.token)
    seen.go("Map")
    entries = seen.page.get_by_role("button", name="Area sweep")
    expect(entries).to_have_count(4)
    assert "token" not in seen.page.evaluate("location.href + JSON.stringify(history.state)")
    seen.press("Show more")
    expect(entries).to_have_count(5)

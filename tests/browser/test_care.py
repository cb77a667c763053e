"""The client keeps unsaved work, acts on what is so, and says what it will do and what was refused."""

import json

from playwright.sync_api import expect

from fogline.rules.hexes import Hex
from tests.support import places
from tests.support.calling import new_key
from tests.support.client import at
from tests.support.trading import copy, draw, found_guild, found_towns, read, surveyor


def value_of(seen, label):
    return expect(seen.page.get_by_label(label, exact=True))


def test_a_players_unsaved_work_outlasts_a_change_of_tool_or_screen_and_is_theirs_alone(gm, home, visit):
    seen = visit(surveyor(gm, home))
    seen.press("Chart")
    seen.pick(home)
    seen.fill("Title", "Half done")
    seen.press("Leave out or make up")
    seen.fill("Resources", "gold")
    seen.press("Alter it", "Markers")
    seen.go("Market")
    seen.fill("Title", "iron")
    seen.go("Map")
    seen.press("Chart")
    value_of(seen, "Title").to_have_value("Half done")
    seen.sees(f"Altered at {home}: resources")
    seen.page.go_back()
    value_of(seen, "Title").to_have_value("iron")
    seen.page.goto(f"/market#token={gm.character(home, 'Next').token}")
    seen.sees("Next")
    value_of(seen, "Title").to_have_value("")


def test_the_game_masters_unsaved_work_outlasts_a_change_of_tool_and_a_reload(gm, home, visit):
    seen = visit(gm, "/master")
    seen.watch(gm.character(home))
    seen.press("Paint")
    seen.pick(home)
    seen.choose("Site", "SET")
    seen.fill("Its name", "Half done")
    seen.press("Overlays", "Draw an overlay")
    seen.pick(home, (home.q + 2, home.r))
    seen.press("Relief")
    seen.fill("Seed", "12345")
    seen.page.reload()
    value_of(seen, "Seed").to_have_value("12345")
    seen.page.get_by_label("Sea level").fill("100")
    seen.press("Make this the world")
    seen.sees("There will be no land")
    seen.press("Cancel", "Overlays")
    seen.sees("2 corners")
    seen.press("Cancel", "Draw an overlay")
    seen.sees("0 corners")
    seen.press("Paint")
    seen.sees("Paint 1 hex")
    value_of(seen, "Its name").to_have_value("Half done")


def test_a_chart_page_erases_two_notes_at_once_and_names_its_readers(gm, home, visit):
    maker, stranger = surveyor(gm, home), gm.character(home, "Stranger")
    notes = [{"hex": at(*home), "layer": "NOTE", "text": text} for text in ("One", "Two", "Three")]
    chart = draw(maker, [home], annotations=notes)
    maker.do("shareChart", chartId=chart, scope="CHARACTER", audienceId=stranger.id)
    seen = visit(maker, f"/charts?id={chart}")
    expect(seen.region("Readers")).to_contain_text("Stranger")
    seen.page.evaluate(
        "['One', 'Two'].forEach((it) => document.querySelector(`[aria-label='Erase ${it}']`).click())"
    )
    expect(seen.region("Annotations").get_by_role("button", name="Erase")).to_have_count(1)
    assert read(maker, chart, "annotations { text }") == {"annotations": [{"text": "Three"}]}


def test_what_is_final_or_would_be_refused_is_said_first(gm, home, visit):
    leader, member = surveyor(gm, home, coins=50), gm.character(home, "Member")
    guild = found_guild(leader, member, intake="ORIGINAL")
    copy(leader, draw(leader, [home]))
    leader.take_along(member)
    seen = visit(leader, f"/guilds/{guild}")
    seen.press("Leave")
    seen.sees("Make another member the leader first")
    seen.press("OK", "Submit a chart")
    expect(seen.dialog().locator(".tag")).to_have_text(["Copy, generation 1", "Original"])
    seen.press("Close")
    seen.go("Map")
    seen.press("Party", "Disband")
    seen.sees("The party ends")
    seen.press("Cancel")
    seen.go("Keys")
    seen.press("Revoke Mapper")
    seen.sees("It is your only way in.")
    assert leader.me("party { members { name } }") == {"members": [{"name": "Mapper"}, {"name": "Member"}]}


def test_a_contract_opens_on_the_nearest_town_and_shows_its_refusal(gm, home, visit):
    found_towns(gm, Home=home)
    seen = visit(gm.character(home, coins=1), "/board", (1100, 600))
    seen.press("Post a contract")
    town = seen.dialog().get_by_role("combobox", name="Town")
    expect(town.locator(":checked")).to_have_text("Home")
    seen.steer("Enter")
    seen.sees("1 hex of at most 400")
    town.select_option(label="Ford")
    seen.sees("Pick the hexes that you want charted")
    town.select_option(label="Home")
    seen.fill("Title", "Too dear")
    seen.press("Post it")
    expect(seen.dialog().get_by_role("alert")).to_be_in_viewport(ratio=1)


def test_a_report_tells_where_the_party_stopped_what_blocked_it_and_what_it_found(gm, home, visit):
    east, sea = Hex(home.q + 1, home.r), Hex(home.q + 2, home.r)
    gm.paint(sea, terrain="OCEAN", movementClass="WILDERNESS")
    player = gm.character(home)
    player.go("MARCH", path=[at(*east), at(*sea), at(*east)])
    gm.paint(east, resources=[{"kind": "tin", "yieldBand": "FAIR"}])
    player.go("AREA_SWEEP")
    player.go("AREA_SWEEP")
    seen = visit(player)
    seen.press("March, blocked")
    report = seen.region("Expedition report")
    expect(report).to_contain_text(f"stopped at {east} and could not enter the ocean at {sea}")
    assert seen.page.locator("path.past").get_attribute("d").count("Q") == 2, "the way back was never walked"
    seen.press("Area sweep")
    expect(report).to_contain_text(f"Tin {east}")
    expect(report).to_contain_text("Made fresh 7 hexes")


def test_consuming_says_that_a_hex_will_be_disputed(gm, home, visit):
    forger, reader = surveyor(gm, home), surveyor(gm, home)
    lie = draw(forger, [home], alterations=[{"hex": at(*home), "treasureFlags": ["gold"]}])
    forger.do("giveChart", chartId=lie, characterId=reader.id)
    seen = visit(reader, f"/charts?id={lie}")
    seen.press("Consume")
    seen.sees("1 hex will be disputed")


def test_painting_minds_the_water_and_the_sites_that_are_there(gm, home, visit):
    east, sea = (home.q + 1, home.r), (home.q - 1, home.r)
    places.found(gm, "town", home, east, key=f"town {home}", concealed=True, sealed=True)
    gm.paint(sea, terrain="OCEAN", waterCoverage=1)
    town, truth = places.create(gm, "SETTLEMENT", home), gm.ask("{ admin { truth { id } } }")["truth"]["id"]
    seen = visit(gm, "/master")
    seen.watch(gm.character(home, "Default"))
    seen.pick(home)
    expect(seen.region("Hex inspector")).to_contain_text("Concealed Only exploring finds it. Sealed")

    def painted(hex, selection, *answers):
        seen.pick(hex)
        seen.press("Paint 1 hex", *answers)
        seen.sees("Paint 0 hexes")
        return gm.on_map(truth, f"tile(q: {hex[0]}, r: {hex[1]}) {{ it: {selection} }}")["it"]

    seen.press("Paint")
    seen.page.get_by_role("radio", name="Plains").check()
    assert painted(sea, "waterCoverage") == 0
    seen.choose("Site", "SET")
    seen.fill("Kind of site", "Town")
    seen.fill("Its name", "Newford")
    renamed = painted(home, "site { kind name seenOn { q } place { id } }", "Change it")
    assert (renamed["kind"], renamed["name"], renamed["place"], len(renamed["seenOn"])) == (
        "town",
        "Newford",
        {"id": town},
        2,
    )
    seen.fill("Its name", "")
    seen.page.get_by_label("Concealed").check()
    seen.pick(home)
    seen.press("Paint 1 hex")
    seen.sees("All its 2 hexes are concealed.")
    seen.press("Change it")
    seen.sees("Paint 0 hexes")
    seen.fill("Kind of site", "ruin")
    seen.pick(east)
    seen.press("Paint 1 hex")
    seen.sees("1 of the 2 hexes of Newford")


def test_a_rumor_goes_to_the_character_who_is_shown_however_many_there_are(gm, home, visit):
    crowd = [gm.character(home, f"Extra {n}") for n in range(51)]
    seen = visit(gm, "/master")
    seen.press("Wayfinding")
    seen.steer("Enter")
    expect(seen.page.get_by_role("button", name="Tell a rumor")).to_be_visible()
    seen.press("Character")
    seen.watch(crowd[0])
    seen.pick(home)
    seen.page.reload()
    seen.fill("Name", "The latest")
    seen.page.get_by_role("button", name="Make them at").click()
    seen.press("Done", "Wayfinding")
    expect(seen.page.get_by_role("application", name="The map of The latest")).to_be_visible()
    seen.press("Tell a rumor")
    seen.sees("The latest has the rumor.")
    for extra in crowd:
        gm.do("deleteCharacter", characterId=extra.id)


def test_tokens_keep_apart_and_follow_their_kind_and_each_picture_keeps_its_shape(gm, home, visit):
    places.found(gm, "town", home, key=f"market {home}")
    town = places.create(gm, "SETTLEMENT", home)
    places.pin(gm, town, "Guard")
    places.upload(gm, town, places.picture(size=(400, 200)))
    places.upload(gm, town, places.picture(size=(100, 300)), zoom="CITY")
    seen = visit(gm, f"/places/{town}")
    box = seen.page.get_by_role("img", name="Picture of").bounding_box()
    assert round(box["width"] / box["height"], 1) == 2
    seen.press("Add an encounter")
    seen.fill("Name", "Forge")
    seen.press("Add it", "Guard", "Edit token")
    seen.choose("Kind", "ENEMY")
    seen.press("Save", "Guard", "Edit token", "Delete token")
    seen.sees("Delete Guard?")
    smith, guard = places.read(gm, town, "tokens { icon x y link { id } }")["tokens"]
    assert guard["icon"] == "enemy" and abs(guard["x"] - smith["x"]) + abs(guard["y"] - smith["y"]) > 0.05
    gm.do("deletePlace", placeId=smith["link"]["id"])
    assert places.read(gm, town, "tokens { name }") == {"tokens": [{"name": "Guard"}]}


def test_graphiql_uses_the_key_in_its_headers_and_forgets_a_player_who_has_gone(gm, home, visit):
    player = gm.character(home)
    key = new_key(player, "MAP_READ")
    seen = visit(player, "/graphiql")
    result = seen.page.locator(".result-window")

    def write(editor, text):
        seen.page.locator(f"{editor} .CodeMirror:visible").evaluate(
            "(it, text) => it.CodeMirror.setValue(text)", text
        )

    def run(query):
        write(".graphiql-query-editor", query)
        # GraphiQL takes and stores what was typed after a pause, which the page's own timers measure.
        seen.page.evaluate("new Promise((done) => setTimeout(done, 700))")
        seen.page.locator(".graphiql-execute-button").click()

    seen.press("Headers")
    expect(seen.page.locator(".graphiql-editor-tool .CodeMirror:visible textarea")).to_have_attribute(
        "aria-label", "Headers"
    )
    write(".graphiql-editor-tool", json.dumps({"Authorization": f"Bearer {key.token}"}))
    run("query Mine { viewer { scopes } }")
    expect(result).to_contain_text("MAP_READ")
    expect(result).not_to_contain_text("TRADE")
    run("subscription Mine { expeditionChanged { id } }")
    expect(result).to_contain_text("EXPEDITIONS_READ")
    player.do("revokeApiKey", keyId=key.ask("{ viewer { id } }")["id"])
    seen.go("Codex")
    seen.go("GraphiQL")
    run("query Mine { viewer { scopes } }")
    expect(result).to_contain_text("UNAUTHENTICATED")
    seen.page.goto(f"/graphiql#token={gm.character(home, 'Next').token}")
    seen.sees("Next")
    expect(seen.page.locator(".graphiql-query-editor")).to_contain_text("Explored")
    expect(seen.page.get_by_role("main")).not_to_contain_text("Mine")


def test_an_idle_page_reads_nothing_but_the_clock(gm, home, visit):
    seen = visit(gm.character(home, coins=40), "/board", before=lambda page: page.clock.install())
    seen.sees("You have neither posted nor taken a contract.")
    seen.page.wait_for_load_state("networkidle")
    before = len(seen.operations())
    with seen.page.expect_request_finished():
        seen.page.clock.fast_forward(61_000)
    assert [each["operationName"] for each in seen.operations()[before:]] == ["Session"]


def test_a_link_that_plans_a_trip_acts_once_and_a_search_outlasts_a_reload(gm, home, visit):
    seen = visit(surveyor(gm, home), f"/?go={home.q + 2},{home.r}")
    seen.sees(f"({home.q + 2}, {home.r})")
    seen.pick((home.q, home.r + 2))
    seen.fill("Find", "plains")
    seen.page.keyboard.press("Enter")
    seen.sees("The nearest to")
    seen.page.reload()
    seen.sees("The nearest to")
    expect(seen.page.get_by_role("complementary", name="Field kit")).to_contain_text(
        f"({home.q}, {home.r + 2})"
    )


def test_someone_who_is_dropped_from_a_party_is_told(gm, home, visit):
    leader, member = gm.character(home, "Lead"), gm.character(home)
    party = leader.take_along(member)
    seen = visit(member)
    seen.page.get_by_role("button", name="Activity 1").wait_for()
    leader.do("removeFromParty", partyId=party, characterId=member.id)
    seen.press("Activity 2")
    seen.sees("Lead dropped you from their party.")

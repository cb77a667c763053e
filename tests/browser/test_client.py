"""What holds on every screen: secrets, text, tokens, hosts, outages, and the map's budget."""

from collections import Counter
from math import log2

from playwright.sync_api import expect

from tests.support.charting import note
from tests.support.client import Client, at
from tests.support.trading import draw, found_guild, post, sell, submit, surveyor

FULL_HD = (1920, 1080)
# The widest view at each size of block and level of detail, where the most is mounted.
WIDEST_VIEWS = [0.121, 0.182, 0.303, 0.625, 0.96, 1.26]
MARKUP = "<img src=x onerror=document.title='run'>"
SECTIONS = ["Charts", "Market", "Town board", "Guilds", "Codex", "Keys", "Map"]


def svg_elements(seen):
    return seen.page.evaluate("document.querySelectorAll('svg, svg *').length")


def chunks_fetched(seen):
    asked = [each["variables"] for each in seen.operations() if each["operationName"] == "MapChunks"]
    return Counter((each["id"], chunk["x"], chunk["y"]) for each in asked for chunk in each["at"])


def zoom_to(seen, scale):
    seen.page.mouse.move(960, 540)
    seen.page.mouse.wheel(0, -500 * log2(scale / seen.view()["k"]))
    at_scale = f"() => Math.abs(document.querySelector('[role=application]').__zoom.k / {scale} - 1) < 0.01"
    seen.page.wait_for_function(at_scale)
    return seen.map()


def test_the_whole_truth_stays_within_budget_at_every_zoom_and_fetches_no_chunk_twice(gm, visit):
    seen = visit(gm, "/master", FULL_HD)
    # The truth shares its screen with a panel, and the budget is for a map that has it all.
    seen.map().evaluate(
        "(map) => (map.parentElement.style.cssText = 'position: fixed; inset: 0; z-index: 9')"
    )
    assert seen.map().bounding_box() == {"x": 0, "y": 0, "width": 1920, "height": 1080}
    # It opens on whichever character came first, and the middle of the world has the most around it.
    zoom_to(seen, WIDEST_VIEWS[0]).click(position=seen.pixel(80, 20))
    counts = {}
    for scale in WIDEST_VIEWS:
        drawn = zoom_to(seen, scale)
        counts[scale] = svg_elements(seen)
    assert 100 < max(counts.values()) < 3000, counts
    groups = drawn.locator("svg > g > g[id]").evaluate_all("(groups) => groups.map((group) => group.id)")
    assert groups == ["terrain", "stale-overlay", "fog", "sites", "routes", "annotations", "ui"]

    # At this zoom a block is 5 hexes across, so the ground reaches 2 to 7 hexes beyond the screen.
    ground = seen.steer("Shift+ArrowRight", "Shift+ArrowLeft").locator("#terrain").bounding_box()
    assert 1920 + 2 * 2 * 30 * 1.26 < ground["width"] < 1920 + 2 * 8 * 30 * 1.26
    assert set(chunks_fetched(seen).values()) == {1}
    truth = gm.ask("{ admin { truth { id } } }")["truth"]["id"]  # beside it is some character's map
    assert sum(id == truth for id, _, _ in chunks_fetched(seen)) == 8 * 6


def test_the_tile_queries_that_the_client_sends_are_compiled_whole(gm, home, visit, in_process):
    player = surveyor(gm, home)
    draw(player, [home])
    seen = visit(player)
    seen.map()
    sent = [each for each in seen.operations() if "tiles(" in each["query"]]
    in_process.operations.fallbacks.clear()
    answers = [Client(in_process, player.token).ask(each["query"], **each["variables"]) for each in sent]
    states = {tile["state"] for each in answers for chunk in each["chunks"] for tile in chunk["tiles"]}
    assert states >= {"SURVEYED", "EXPLORED", "CHARTED"}
    assert [field for field in in_process.operations.fallbacks if not field.startswith("Chunk.")] == []


def test_no_response_or_frame_holds_a_secret_until_it_is_bought(gm, home, visit):
    vault = (home.q + 1, home.r)
    gm.paint(vault, treasureFlags=["secret_hoard"], resources=[{"kind": "secret_ore", "yieldBand": "RICH"}])
    gm.paint((home.q - 3, home.r), site={"key": "keep", "kind": "ruin", "name": "Secret keep"})
    seller = surveyor(gm, vault)
    sell(seller, draw(seller, [vault], "A vault", annotations=[note("NOTE", "Secret stair", vault)]))
    shopper = gm.character(home, coins=50)

    seen = visit(shopper)
    seen.map()
    shopper.set_out("MARCH", path=[at(*vault)])
    seen.sees("March underway")
    gm.wait(minutes=60)
    seen.sees("March report")
    seen.steer("Enter", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter")
    for section in SECTIONS:
        seen.go(section)
        expect(seen.page).to_have_title(f"{section.replace('Keys', 'API keys')} · Fogline")
        expect(seen.page.get_by_text("Loading…")).to_have_count(0)
    seen.go("Market")
    seen.follow("A vault")
    seen.sees("Drawn by Mapper")
    assert any("mapChanged" in frame for frame in seen.frames)
    secrets = ["secret_hoard", "secret_ore", "Secret stair", "Secret keep"]
    heard = seen.heard()
    assert [secret for secret in secrets if secret in heard] == []

    seen.press("Buy A vault", "Buy it")
    seen.steer("Enter")
    seen.sees("Secret ore")
    heard = seen.heard()
    assert [secret for secret in secrets if secret in heard] == secrets[:3]


def test_markup_in_a_title_or_a_name_stays_text(gm, home, visit):
    player = surveyor(gm, home, MARKUP, coins=50)
    chart = draw(player, [home], MARKUP, annotations=[note("NOTE", MARKUP, home)])
    submit(player, found_guild(player, name=MARKUP), chart)
    post(player, town=at(*home), title=MARKUP, attachments=[chart])
    sell(player, chart)

    seen = visit(player, "/charts")
    for section in ["Market", "Town board", "Guilds", "Charts", None]:
        seen.go(section) if section else seen.follow(MARKUP)
        expect(seen.page).to_have_title(f"{section or MARKUP} · Fogline")
        expect(seen.page.get_by_role("heading", name=MARKUP).first).to_be_visible()
        assert seen.page.locator("[onerror]").count() == 0
    seen.steer("Enter")
    seen.press("Destroy")
    seen.sees(f"Destroy {MARKUP}?")
    assert seen.page.locator("[onerror]").count() == 0


def test_the_token_leaves_the_address_bar_and_outlasts_a_reload(gm, home, site, visit):
    seen = visit(gm.character(home), "/codex")
    seen.sees("Honours")
    assert seen.page.url == f"{site.url}/codex"
    seen.page.reload()
    seen.sees("Honours")
    seen.page.go_back()
    assert "token" not in seen.page.url


def test_graphiql_runs_its_example_with_nothing_from_another_host(gm, home, visit):
    seen = visit(gm.character(home), "/graphiql")
    expect(seen.page.locator(".graphiql-query-editor")).to_contain_text("{")
    seen.page.locator(".graphiql-execute-button").click()
    expect(seen.page.locator(".result-window")).to_contain_text('"data"')
    assert seen.faults == []


def test_a_screen_catches_up_after_a_dropped_connection(gm, home, visit):
    seller = surveyor(gm, home)
    seen = visit(gm.character(home), "/codex")
    seen.go("Market")
    seen.sees("Your ledger")
    seen.page.context.set_offline(True)
    seen.page.get_by_label("Order").select_option("CHEAPEST")
    seen.sees("The connection is lost")
    sell(seller, draw(seller, [home], "Listed meanwhile"))
    seen.page.context.set_offline(False)
    seen.sees("Listed meanwhile")
    expect(seen.page.get_by_role("alert")).to_have_count(0)

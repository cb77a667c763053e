"""Signing in to the example finder, which uses npm's openid-client from an origin of its own."""

import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from fogline.rules.hexes import Hex
from tests.browser.visit import PHONE
from tests.support import signing
from tests.support.client import at
from tests.support.trading import found_guild, nodes, surveyor

ROOT = Path(__file__).parents[2]


@pytest.fixture
def finder(tmp_path):
    shutil.copytree(
        ROOT / "examples/finder", tmp_path, dirs_exist_ok=True, ignore=lambda *_: ["node_modules"]
    )
    (tmp_path / "node_modules").symlink_to(ROOT / "tests/interop/node_modules")
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_a_site_signs_a_player_in_searches_refreshes_and_is_disconnected(
    gm, site, home, visit, finder, tmp_path
):
    gm.paint(home, resources=[{"kind": "iron", "yieldBand": "RICH"}])
    player = surveyor(gm, home, "Pia")
    author = visit(gm.character(home), "/keys")
    author.press("Register an app")
    author.fill("Name", "<b>Finder</b>")
    author.fill("Redirect addresses", finder)
    author.press("Register")
    client_id = author.region("Registered apps").locator("code").first.inner_text()
    (tmp_path / "settings.js").write_text(f'export const SERVER = "{site.url}", CLIENT_ID = "{client_id}";')

    game = visit(player, "/keys", PHONE)
    game.sees("You have signed in to no app.")
    game.allow(finder)
    tool = game.new_tab(finder)
    tool.press("Sign in with Fogline", "Continue as Pia")
    tool.sees("Connect <b>Finder</b>?")
    tool.sees("See the resources, creatures")
    tool.press("Deny")
    tool.sees("You did not allow it.")
    tool.press("Sign in with Fogline", "Allow")
    tool.sees("Signed in as Pia.")
    tool.page.get_by_label("Resource").select_option("iron")
    tool.page.evaluate("{ const now = Date.now(); Date.now = () => now + 3_600_000; }")
    with tool.page.expect_request(lambda it: "grant_type=refresh_token" in (it.post_data or "")):
        tool.press("Find")
    expect(tool.page.get_by_role("listitem").first).to_have_text(f"{home.q}, {home.r}: plains")
    tool.press("Sign out")
    tool.sees("Signed out.")
    assert nodes(player, "{ viewer { connectedApps { nodes { name } } } }") == []

    tool.press("Sign in with Fogline", "Allow")
    tool.sees("Signed in as Pia.")
    game.page.reload()
    expect(game.region("Connected apps")).to_contain_text("See where you are")
    game.press("Disconnect <b>Finder</b>", "Disconnect")
    game.sees("You have signed in to no app.")
    tool.press("Find")
    expect(tool.page.get_by_role("button", name="Sign in with Fogline")).to_be_visible()


def test_a_player_narrows_what_is_asked_and_a_bad_link_leads_nowhere(gm, site, home, visit):
    player, back = gm.character(home), f"{site.url}/healthz"
    guild, app = found_guild(player), signing.register(gm, address=back)
    page = visit(
        player, f"/oauth/authorize?{signing.request(app, redirect_uri='https://elsewhere.example/')}"
    )
    page.sees("This redirect_uri is not registered")
    page.page.goto(
        f"/oauth/authorize?{signing.request(app, 'MAP_READ CONTENT_READ TRADE', redirect_uri=back)}"
    )
    page.page.get_by_label("See the resources").uncheck()
    page.page.get_by_label("Reach").select_option(guild)
    expect(page.page.get_by_label("See and spend your coins")).to_be_disabled()
    page.press("Allow")
    page.page.wait_for_url(f"{back}?code=*")
    (connected,) = nodes(player, "{ viewer { connectedApps { nodes { keys { scopes guildId } } } } }")
    assert connected["keys"] == [{"scopes": ["MAP_READ"], "guildId": guild}]


def test_the_first_page_for_frontends_draws_a_map_that_follows_the_fog(gm, site, visit, finder, tmp_path):
    page = re.search(r"```html\n(.*?)```", (ROOT / "docs/frontend/README.md").read_text(), re.S)[1]
    (tmp_path / "index.html").write_text(page.replace("http://127.0.0.1:8000", site.url))
    signing.register(gm, address=finder)  # in place of the setting, to let its origin in
    gm.paint(Hex.at(66, 40), terrain="PLAINS")
    player = gm.character(Hex.at(66, 40))
    (game := visit(player, "/keys")).allow(finder)
    drawn = game.new_tab(f"{finder}#{player.token}").page
    expect(drawn.locator("path")).to_have_count(240)
    unknown = drawn.locator("[fill=whitesmoke]")
    before = unknown.count()
    gm.do("tellRumor", characterId=player.id, hexes=[at(*Hex.at(80, 45))])
    expect(unknown).to_have_count(before - 1)

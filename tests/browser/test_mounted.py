"""The web client under a prefix, and on an empty database."""

import re

import pytest
from fastapi import FastAPI
from playwright.sync_api import expect

from fogline import Settings, create_app
from fogline.commands.world.worlds import new_admin_token
from tests.browser.visit import Visit
from tests.support.mounting import Mounted, behind_proxy, hosted
from tests.support.places import HERE, create, fetch, found, upload
from tests.support.processes import eventually
from tests.support.trading import draw, found_guild, surveyor

SHEET = "q,r,terrain\n" + "".join(f"{q},{r - q // 2},plains\n" for q in range(14) for r in range(14))


@pytest.fixture(scope="module")
def site(in_process, tmp_path_factory):
    """Two empty games on one origin: one is mounted, and one is behind a proxy that strips its sub-path."""
    folder = tmp_path_factory.mktemp("mounted")
    apps = {
        prefix: create_app(Settings(database_url=f"sqlite:///{folder / prefix[-3:]}.db", clock_speed=0))
        for prefix in ("/games/fog", "/far")
    }
    (service := FastAPI()).mount("/games/fog", apps["/games/fog"])
    proxy = behind_proxy(apps["/far"], "/far", strips=True, tells=True)

    async def origin(scope, receive, send):
        if scope.get("path") == "/master":  # past the proxy
            scope = {**scope, "path": "/far/master"}
        await (proxy if scope.get("path", "").startswith("/far") else service)(scope, receive, send)

    with hosted(origin) as host:
        host.games = {}
        for prefix, app in apps.items():
            assert Mounted(host, prefix).get("/healthz").is_success
            host.games[prefix] = Mounted(
                host, prefix, host.run(new_admin_token(app.state.services.game.database))
            )
        yield host


def test_two_games_on_one_origin_are_made_in_the_browser_and_played(browser, site):
    seen, failed = Visit(browser, site.url, (1100, 800)), []
    page, (fog, far) = seen.page, site.games.values()
    page.on("response", lambda it: it.status == 404 and failed.append(it.url))

    page.goto("/games/fog#token=fog_aplayerselsewhere")
    seen.sees("There is no world here yet")
    seen.sees("The token was not accepted")
    seen.fill("Token or link", fog.gm.token)
    seen.press("Sign in")
    page.get_by_label("Size").select_option("40x30")
    expect(page.get_by_role("button", name="Make this the world")).to_be_enabled()
    seen.press("Import")
    page.get_by_label("File", exact=True).set_input_files(
        {"name": "Vale.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
    )
    seen.press("Check the file")
    seen.sees("14 by 14")
    seen.press("Make this the world")
    expect(page).to_have_url(f"{fog.url}/master")
    seen.press("Character")
    seen.map().click(position=seen.pixel(7, 3))
    seen.fill("Name", "Ada")
    page.get_by_role("button", name=re.compile("^Make them at")).click()
    ada = page.get_by_label("Sign-in link").input_value()
    assert ada.startswith(f"{fog.url}/#token=fog_")

    # The same tab is not signed in to the other game, and signing in there leaves this one alone.
    page.goto("/master")
    seen.fill("Token or link", far.gm.token)
    seen.press("Sign in")
    page.get_by_label("Size").select_option("40x30")
    seen.fill("Seed", 3)
    # Someone else's request gets there first.
    page.route(
        "**/world/generate?*",
        lambda route: fetch(far.gm, "/world/generate?seed=4&size=40x30", "POST") and route.continue_(),
    )
    seen.press("Make this the world")
    seen.sees("Someone has just made a world")
    expect(page).to_have_url(f"{far.url}/master")
    seen.map()
    assert far.gm.ask("{ admin { seed } }") == {"seed": "4"}
    page.goto("/games/fog/")
    expect(page.get_by_role("banner")).to_contain_text("Vale")

    found(fog.gm, "ruin")
    upload(fog.gm, ruin := create(fog.gm, "WILDERNESS", HERE))
    page.goto(f"{fog.url}/places/{ruin}")
    expect(page.locator("main img[src^='blob:']").first).to_be_visible()

    player = surveyor(fog.gm, HERE)
    draw(player, [HERE], "Sheet"), found_guild(player)
    page.goto(f"{fog.url}/#token={player.token}")
    seen.map()
    expect(page).to_have_url(f"{fog.url}/")
    heard = len(seen.frames)
    player.go("AREA_SWEEP")
    eventually(lambda: page.title() and any("COMPLETED" in frame for frame in seen.frames[heard:]))
    page.evaluate("window.isSameLoad = true")
    for section in ("Places", "Market", "Town board", "Codex", "Keys", "Guilds", "Charts"):
        seen.go(section)
        expect(page.get_by_role("link", name=section, exact=True)).to_have_attribute("aria-current", "page")
        links = page.locator("a[href]").evaluate_all("(links) => links.map((link) => link.href)")
        assert [each for each in links if not each.startswith(f"{fog.url}/")] == []
    seen.follow("Sheet")
    seen.map()
    assert page.evaluate("window.isSameLoad")
    page.reload()
    seen.sees("All charts")
    seen.go("GraphiQL")
    expect(page.locator(".graphiql-query-editor")).to_contain_text("{")
    page.locator(".graphiql-execute-button").click()
    expect(page.locator(".result-window")).to_contain_text('"data"')
    page.context.close()
    assert (seen.faults, failed) == ([], [])

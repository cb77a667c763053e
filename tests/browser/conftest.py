"""One real server with the built client, and the system's Chromium."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from fogline.rules.hexes import Hex, Size, within
from fogline.worlds.generator import generate
from tests.browser.visit import PATIENCE_MS, Visit
from tests.conftest import new_database
from tests.support.chromium import CHROMIUM
from tests.support.processes import Fogline
from tests.support.server import Server
from tests.support.trading import found_towns

ROOT = Path(__file__).parents[2]


@contextmanager
def off_thread(server):
    """Playwright keeps an event loop running on the main thread, where no second one can run."""
    run = server.run
    with ThreadPoolExecutor(1) as thread:
        server.run = lambda work: thread.submit(run, work).result()
        try:
            yield server
        finally:
            server.run = run


@pytest.fixture(scope="session")
def hosts(tmp_path_factory):
    """For each database, made when first asked for: a generated world of full size, and two servers on it."""
    if os.environ.get("FOGLINE_SKIP_WEB", "") not in ("", "0"):
        pytest.skip("FOGLINE_SKIP_WEB is set.")
    if not CHROMIUM:
        pytest.fail("Chromium is not on the PATH. Install it, or set FOGLINE_SKIP_WEB=1.", pytrace=False)
    subprocess.run([sys.executable, ROOT / "web" / "bundle.py"], check=True)
    world = cache(lambda: generate(7, Size(160, 120), lambda *_: None))
    with ExitStack() as stack:

        @cache
        def in_process(engine):
            url = stack.enter_context(new_database(engine, tmp_path_factory.mktemp("browser")))
            server = stack.enter_context(closing(Server(url)))
            server.reset(world())
            return stack.enter_context(off_thread(server))

        @cache
        def site(engine):
            fogline = Fogline(
                tmp_path_factory.mktemp("site"), database_url=in_process(engine).url, clock_speed=0
            )
            # This checkout and its client, even if another is the one installed.
            fogline.environment["PYTHONPATH"] = str(ROOT)
            live = stack.enter_context(off_thread(stack.enter_context(fogline.running("serve"))))
            live.log_in(in_process(engine).gm.token)
            return live

        yield SimpleNamespace(in_process=in_process, site=site)


@pytest.fixture(scope="module")
def engine():
    """A module that is to run on both databases overrides this."""
    return "sqlite"


@pytest.fixture(scope="module")
def in_process(hosts, engine):
    """The application in this process, on the database of the real one."""
    return hosts.in_process(engine)


@pytest.fixture(scope="module")
def site(hosts, engine):
    return hosts.site(engine)


@pytest.fixture
def gm(site):
    return site.gm


@pytest.fixture(scope="session")
def plots():
    return (Hex(10 + 8 * (n % 16), 30 + 8 * (n // 16) - 4 * (n % 16)) for n in count())


@pytest.fixture
def home(gm, plots):
    """The middle of some open ground that no other test uses, and the atlas's one town."""
    center = next(plots)
    gm.paint(
        *within(center, 3), terrain="PLAINS", movementClass="TRAIL", hazardTags=[], creatures=[], site=None
    )
    found_towns(gm, Ford=center)
    return center


@pytest.fixture(scope="module")
def browser(site):
    """Ends with its module, since other tests need the main thread for their own event loops."""
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, closing(playwright.chromium.launch(executable_path=CHROMIUM)) as it:
        yield it


@pytest.fixture
def visit(browser, site):
    """Opens a page as someone. Whatever the test, no page may throw, or ask anything of another host."""
    visits = []

    def open_page(client, path="/", size=(1100, 800), before=lambda page: None):
        visits.append(Visit(browser, site.url, size))
        before(visits[-1].page)
        assert visits[-1].page.goto(f"{path}#token={client.token}").ok
        return visits[-1]

    yield open_page
    for each in visits:
        each.page.context.close()
    assert [fault for each in visits for fault in each.faults] == []

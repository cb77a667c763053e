"""One person's page, with a record of all that crossed the wire."""

import os
import re
from copy import copy
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

PATIENCE_MS = 30_000
PHONE = (390, 800)
# The map is at rest once it awaits no chunk, and has not moved for some frames.
AT_REST = """async (map) => {
  const look = () => map.firstElementChild?.getAttribute('style') + map.querySelectorAll('*').length;
  for (let still = 0, last, frame = 0; still < 3; frame++) {
    if (frame > 3000) throw new Error('The map never came to rest.');
    await new Promise(requestAnimationFrame);
    still = map.ariaBusy === 'false' && look() === last ? still + 1 : 0;
    last = look();
  }
}"""

# A slow network fails every time a test that does not wait for its page, where a fast one seldom does.
LAG_MS = int(os.environ.get("FOGLINE_TEST_LAG_MS", 0))
WATCH_REQUESTS = f"""{{
  const send = fetch, pause = () => {LAG_MS} && new Promise((done) => setTimeout(done, {LAG_MS}));
  window.awaited = 0;
  window.fetch = async (...request) => {{
    window.awaited++;
    await pause();
    return send(...request).finally(pause).finally(() => window.awaited--);
  }};
}}"""

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
BARRIERS = """async () => {
  // A screen that is half loaded would pass for what it does not yet show.
  for (let quiet = 0, frame = 0; quiet < 3; frame++) {
    if (frame > 3000) throw new Error('The page never finished loading.');
    await new Promise(requestAnimationFrame);
    quiet = window.awaited ? 0 : quiet + 1;
  }
  // GraphiQL's own markup nests buttons in its tabs.
  const page = { exclude: ['.graphiql-tabs'] };
  const { violations } = await axe.run(page, { runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'] });
  const found = violations
    .flatMap(({ id, nodes }) => nodes.map((it) => `${id}: ${it.html.slice(0, 160)}`))
    // The arrow keys scroll an editor, from a text box that lies beside what scrolls.
    .filter((it) => !it.startsWith('scrollable-region-focusable: <div class="CodeMirror-scroll"'));
  const wide = [document.documentElement, ...document.querySelectorAll('main, dialog')];
  return [...found, ...wide.filter((it) => it.scrollWidth > it.clientWidth).map((it) => `too wide: ${it.tagName}`)];
}"""


class Visit:
    def __init__(self, browser, url, size):
        viewport = {"width": size[0], "height": size[1]}
        context = browser.new_context(
            base_url=url, viewport=viewport, reduced_motion="reduce", has_touch=size == PHONE
        )
        context.add_init_script(WATCH_REQUESTS)
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.faults, self.frames, self._finished = [], [], []
        self._hosts = {urlsplit(url).netloc}
        self.page.context.on("request", lambda request: self._check_host(request.url))
        self.page.on("requestfinished", lambda request: self._finished.append(request))
        self.page.on("websocket", self._listen)
        self.page.on("pageerror", lambda error: self.faults.append(error.message))
        self.page.on("console", self._check_policy)

    def _check_host(self, url):
        parts = urlsplit(url)
        if parts.scheme not in ("data", "blob") and parts.netloc not in self._hosts:
            self.faults.append(f"asked for {url}")

    def _check_policy(self, message):
        """A load that the page's policy stops may never become a request."""
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _listen(self, socket):
        self._check_host(socket.url)
        socket.on("framereceived", lambda frame: self.frames.append(str(frame)))

    def allow(self, url):
        """Lets this person's pages go to another site."""
        self._hosts.add(urlsplit(url).netloc)

    def new_tab(self, url):
        tab = copy(self)
        tab.page = self.page.context.new_page()
        tab.page.on("pageerror", lambda error: self.faults.append(error.message))
        tab.page.goto(url)
        return tab

    def heard(self):
        """Every frame and response so far, but for the bundle's files. A reload would lose the responses."""
        asked = [request for request in self._finished if "/_app/immutable/" not in request.url]
        bodies = [request.response().body().decode(errors="replace") for request in asked]
        return "\n".join([*bodies, *self.frames])

    def operations(self):
        return [request.post_data_json for request in self._finished if request.method == "POST"]

    def go(self, section):
        self.page.get_by_role("navigation", name="Main").get_by_role("link", name=section, exact=True).click()

    def follow(self, link):
        self.page.get_by_role("main").get_by_role("link", name=link, exact=True).first.click()

    def press(self, *buttons):
        for name in buttons:
            self.page.get_by_role("button", name=name, exact=True).first.click()

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(str(text))

    def sees(self, text):
        """Minds letter case, as Playwright does not, so that the screen before is not taken for the next."""
        words = re.compile(r"\s+".join(map(re.escape, text.split())))
        expect(self.page.get_by_text(words).first).to_be_visible()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label, exact=True).select_option(option)

    def pick(self, *hexes):
        for hex in hexes:
            self.map().click(position=self.pixel(*hex))

    def choose_character(self, label, character):
        """The tests share a world, so the character may be on a later page of the game master's list."""
        whose = self.page.get_by_role("combobox", name=label, exact=True)
        expect(whose).to_be_visible()
        while not whose.locator(f"[value='{character.id}']").count():
            shown = whose.locator("option").count()
            self.press("Show more")
            expect(whose.locator("option")).not_to_have_count(shown)
        whose.select_option(character.id)

    def watch(self, character):
        self.choose_character("Whose map", character)
        expect(
            self.page.get_by_role("application", name=f"The map of {character.me('name')}")
        ).to_be_visible()
        self.page.wait_for_timeout(300)

    def dialog(self):
        return self.page.get_by_role("dialog").last

    def holds_focus(self):
        expect(self.page.locator("body :focus")).to_have_count(1)

    def barriers(self):
        """What axe finds against WCAG 2.2 AA, and whether the page scrolls sideways."""
        expect(self.page.get_by_text("Loading…")).to_have_count(0)
        self.page.evaluate(f"() => {{ if (!window.axe) {{ {AXE.read_text()} }} }}")
        return self.page.evaluate(BARRIERS)

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def map(self):
        """The first map on the page, once it is at rest."""
        found = self.page.get_by_role("application").first
        found.evaluate(AT_REST)
        return found

    def steer(self, *keys):
        for key in keys:
            self.map().press(key)
        return self.map()

    def view(self):
        """The map's scale, and the pixel of it at which hex (0, 0) lies."""
        return self.map().evaluate("(map) => ({ ...map.__zoom })")

    def pixel(self, q, r):
        view = self.view()
        return {"x": view["x"] + view["k"] * 30 * q, "y": view["y"] + view["k"] * 20 * 3**0.5 * (r + q / 2)}

    def drag(self, icon, hex):
        """The drawing takes no pointer events, so Playwright's own drag would wait for ever."""
        start, frame, end = icon.bounding_box(), self.map().bounding_box(), self.pixel(*hex)
        self.page.mouse.move(start["x"] + start["width"] / 2, start["y"] + start["height"] / 2)
        self.page.mouse.down()
        self.page.mouse.move(frame["x"] + end["x"], frame["y"] + end["y"], steps=3)
        self.page.mouse.up()

    def pinch(self, factor):
        frame, session = self.map().bounding_box(), self.page.context.new_cdp_session(self.page)
        x, y = frame["x"] + frame["width"] / 2, frame["y"] + frame["height"] / 2
        for kind, reach in [("touchStart", 80), ("touchMove", 80 * factor), ("touchEnd", 0)]:
            fingers = [{"x": x + side * reach, "y": y} for side in (-1, 1) if reach]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

"""Frame times while a browser pans a fully known world: `python -m benchmarks.panning`."""

import argparse
import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import pairwise
from statistics import median, quantiles
from urllib.request import urlopen

from playwright.sync_api import Error as BrowserError
from playwright.sync_api import Page, sync_playwright

from benchmarks.load import BenchmarkError
from benchmarks.report import note, table, verdict
from tests.support.chromium import CHROMIUM
from tests.support.postgres import free_port

SIZE, SEED = "160x120", "7"
WIDTH, HEIGHT = 1920, 1080
ZOOMS = {"Near": 1.7, "Middle": 0.65, "Far": 0.35}  # the middle one is the widest view that still has detail
PIXELS_A_SECOND = 600
ELEMENT_BUDGET = 3000
# Frames come at whole multiples of 16.7 ms, give or take the rounding of the browser's clock.
LATE_MS = 1000 / 60 + 1

# The truth alone, as large as the window. The page's other map would otherwise be drawn too.
ALONE = """
.pane ~ *, .pane > header { display: none !important }
.pane > div { position: fixed; inset: 0; z-index: 50 }
"""
ZOOM = """(map, wanted) => {
  const scale = map.querySelector('svg > g').transform.baseVal[0].matrix.a;
  map.dispatchEvent(new WheelEvent('wheel', {
    bubbles: true, cancelable: true, view: window, clientX: innerWidth / 2, clientY: innerHeight / 2,
    deltaY: -500 * Math.log2(wanted / scale),
  }));
}"""
# One drag, once a frame, round a circle, so that new ground keeps coming in from every side.
DRAG = """async (map, {seconds, radius, speed}) => {
  const mouse = (type, angle) => map.dispatchEvent(new MouseEvent(type, {
    bubbles: true, cancelable: true, view: window,
    clientX: innerWidth / 2 + radius * Math.sin(angle),
    clientY: innerHeight / 2 + radius * (Math.cos(angle) - 1),
  }));
  const frame = () => new Promise(requestAnimationFrame);
  const [svg, times, elements, places] = [map.querySelector('svg'), [await frame()], [], new Set()];
  mouse('mousedown', 0);
  while (times.at(-1) - times[0] < 1000 * seconds) {
    mouse('mousemove', ((times.at(-1) - times[0]) / 1000) * speed / radius);
    times.push(await frame());
    elements.push(svg.getElementsByTagName('*').length);
    places.add(svg.parentElement.style.transform);
  }
  mouse('mousemove', 0);
  mouse('mouseup', 0);
  return {times, elements, moved: places.size > 1};
}"""


@contextmanager
def served() -> Iterator[str]:
    """The game master's link to a new world."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("a+") as log:
        environment = {name: value for name, value in os.environ.items() if not name.startswith("FOGLINE_")}
        environment |= {"FOGLINE_DATABASE_URL": f"sqlite:///{folder}/world.db", "FOGLINE_CLOCK_SPEED": "0"}
        fogline = [sys.executable, "-m", "fogline"]

        def run(*arguments: str) -> str:
            done = subprocess.run([*fogline, *arguments], env=environment, capture_output=True, text=True)
            if done.returncode:
                raise BenchmarkError(f"`fogline {' '.join(arguments)}` failed:\n{done.stderr}")
            return done.stdout.strip()

        run("world", "generate", "--seed", SEED, "--size", SIZE)
        token, port = run("admin-token"), free_port()
        server = subprocess.Popen(
            [*fogline, "serve", "--port", str(port)], env=environment, stdout=log, stderr=log
        )
        try:
            if not _comes_up(server, f"http://127.0.0.1:{port}/healthz"):
                log.seek(0)
                raise BenchmarkError(f"The server did not start:\n{log.read()}")
            yield f"http://127.0.0.1:{port}/master#token={token}"
        finally:
            server.terminate()
            with suppress(subprocess.TimeoutExpired):
                server.wait(5)
            server.kill()
            server.wait()


def _comes_up(server: subprocess.Popen, url: str) -> bool:
    deadline = time.monotonic() + 20
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), urlopen(url, timeout=1):
            return True
        time.sleep(0.1)
    return False


def measure(page: Page, link: str, seconds: float) -> tuple[list[list[str]], int]:
    """A row for each zoom, and the most elements that were ever mounted."""
    answer = page.goto(link)
    if not (answer and answer.ok):
        raise BenchmarkError("The web client is not built. Run `make web`.")
    page.add_style_tag(content=ALONE)
    truth = page.get_by_role("application", name="The truth")
    settled = truth.and_(page.locator("[aria-busy=false]"))
    rows, most = [], 0
    for name, scale in ZOOMS.items():
        settled.wait_for()
        page.wait_for_timeout(300)
        truth.evaluate(ZOOM, scale)
        page.wait_for_timeout(300)
        settled.wait_for()
        drag = truth.evaluate(DRAG, {"seconds": seconds, "radius": 300, "speed": PIXELS_A_SECOND})
        frames = [later - earlier for earlier, later in pairwise(drag["times"])]
        if not drag["moved"]:
            raise BenchmarkError(f"The map did not move in {len(frames)} frames, at {name.lower()} zoom.")
        most = max(most, *drag["elements"])
        rows.append(
            [
                f"{name}, {scale}x",
                str(len(frames)),
                f"{median(frames):.1f}",
                f"{quantiles(frames, n=20, method='inclusive')[-1]:.1f}",
                f"{sum(each > LATE_MS for each in frames) / len(frames):.0%}",
                f"{min(drag['elements']):,} to {max(drag['elements']):,}",
            ]
        )
    return rows, most


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.panning", description=__doc__)
    parser.add_argument("--seconds", type=float, default=3, help="of panning at each zoom (default: 3)")
    parser.add_argument("--chromium", default=CHROMIUM)
    options = parser.parse_args()
    if not 0.5 <= options.seconds < math.inf:
        parser.error("--seconds must be at least 0.5")
    if not options.chromium:
        parser.error("Chromium is not on the PATH. Install it, or name it with --chromium.")
    load = os.getloadavg()[0]
    note(f"Generating and serving a {SIZE} world")
    with served() as link, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=options.chromium, args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        rows, most = measure(page, link, options.seconds)
        table(
            f"Panning a fully known {SIZE} world at {WIDTH}x{HEIGHT}",
            ["Zoom", "Frames", "Median ms", "95th percentile ms", "Over 16.7 ms", "SVG elements"],
            rows,
            f"{PIXELS_A_SECOND} pixels a second, in headless Chromium {browser.version} on {os.cpu_count()} "
            f"cores, with load {load:.2f} at the start. "
            f"{verdict(f'Under {ELEMENT_BUDGET:,} elements', most < ELEMENT_BUDGET)}.",
        )


if __name__ == "__main__":
    try:
        main()
    except (BenchmarkError, BrowserError) as error:
        sys.exit(str(error))

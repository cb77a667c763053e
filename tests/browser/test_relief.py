"""The game master's preview of a seed."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import ROOT, off_thread
from tests.support.processes import Fogline
from tests.support.server import Server

BLUENESS = """async (image) => {
  await image.decode();
  const pen = new OffscreenCanvas(40, 40).getContext('2d');
  pen.drawImage(image, 0, 0, 40, 40);
  const { data } = pen.getImageData(0, 0, 40, 40);
  return data.filter((blue, at) => at % 4 === 2 && blue > data[at - 2] + 35).length / 1600;
}"""


@pytest.fixture(scope="module")
def site(in_process, tmp_path_factory):
    """A server of its own, since the test replaces the world."""
    folder = tmp_path_factory.mktemp("relief")
    with closing(Server(f"sqlite:///{folder / 'fogline.db'}")) as server:
        token = server.reset().gm.token
    fogline = Fogline(folder, database_url=server.url, clock_speed=0)
    fogline.environment["PYTHONPATH"] = str(ROOT)
    with fogline.running("serve") as live, off_thread(live):
        live.log_in(token)
        yield live


def test_a_seed_is_previewed_under_sliders_and_made_the_world(visit, gm):
    seen = visit(gm, "/master")
    page, picture = seen.page, seen.page.get_by_role("figure").get_by_role("img")

    def redrawn(label, value):
        before = picture.get_attribute("src")
        page.get_by_label(label).fill(value)
        expect(picture).not_to_have_attribute("src", before)
        expect(page.get_by_role("figure")).to_have_attribute("aria-busy", "false")
        return picture.evaluate(BLUENESS)

    seen.press("Relief")
    page.get_by_label("Size").select_option("40x30")
    assert redrawn("Seed", "3") == pytest.approx(0.48, abs=0.08)
    assert redrawn("Sea level", "80") == pytest.approx(0.8, abs=0.08)
    with page.expect_request(lambda request: "sun_direction=90" in request.url):
        redrawn("direction", "90")
    seen.sees("90°, east")

    page.get_by_label("Seed").fill("three")
    seen.sees("A seed must be a whole number")
    expect(page.get_by_role("button", name="Make this the world")).to_be_disabled()
    page.get_by_label("Seed").fill("3")
    seen.press("Make this the world", "Cancel")
    assert gm.ask("{ admin { seed } }") == {"seed": None}
    with page.expect_event("load"):
        seen.press("Make this the world", "Delete it and make this one")
    assert gm.ask("{ admin { seed } }") == {"seed": "3"}
    seen.press("Relief", "This world")
    seen.sees("The truth, which no player sees.")
    assert picture.evaluate(BLUENESS) == pytest.approx(0.8, abs=0.08)

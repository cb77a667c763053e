"""`fogline world render`, run in this process, since starting another takes longer than drawing."""

from pathlib import Path

import pytest
from PIL import Image
from typer.testing import CliRunner

from fogline.cli.main import app
from fogline.cli.terminal import KNOWN_FAULTS


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(url, *words):
        result = CliRunner().invoke(app, ["world", *words], env={"FOGLINE_DATABASE_URL": url})
        assert result.exception is None or isinstance(result.exception, KNOWN_FAULTS), result.exception
        return str(result.exception or result.stdout)

    return run


def test_a_drowned_world_and_a_dry_one_are_generated_and_drawn(run):
    url = "sqlite:///game.db"
    assert "no world yet" in run(url, "render", "out.png")
    assert not list(Path().iterdir())
    for sea_level, bluest in (("100%", True), ("0", False)):
        assert "Generated" in run(url, "generate", "--size", "20x20", "--sea-level", sea_level, "--replace")
        assert run(url, "render", "out.png", "--pixels", "100", "--sun-height", "20") == "Wrote out.png.\n"
        with Image.open("out.png") as picture:
            _, green, blue = picture.resize((1, 1)).getpixel((0, 0))
        assert (blue > green) is bluest
    assert "percentage" in run(url, "generate", "--sea-level", "high", "--replace")


def test_a_character_is_found_by_name_or_id_and_a_mistake_is_named(run, servers, tmp_path):
    server = servers("sqlite", "server")
    ada, twin, _ = (server.gm.character(name=name) for name in ("Ada", "Twin", "Twin"))
    ada.go("AREA_SWEEP")

    def drawn(*words):
        return run(server.url, "render", "--pixels", "200", *words)

    for file, who in (("a.png", "ada"), ("b.png", ada.id), ("c.png", twin.id)):
        drawn(file, "--as", who)
    a, b, c = (path.read_bytes() for path in sorted(tmp_path.glob("*.png")))
    assert a == b != c
    assert twin.id in drawn("x.png", "--as", "Twin")
    assert "No character" in drawn("x.png", "--as", "")
    assert "no hillshading" in drawn("x.png", "--as", "Ada", "--sun-height", "5")
    assert "from 0 to 90" in drawn("x.png", "--sun-height", "91")
    assert "end in .png" in drawn("x.jpg")
    assert "Cannot write" in drawn("nowhere/x.png")
    assert not list(tmp_path.glob("x.*"))

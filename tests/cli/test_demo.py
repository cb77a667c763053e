"""The demo and the README, as someone who installed the wheel meets them."""

import json
import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support.client import Player, minutes_between
from tests.support.processes import Fogline

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """`fogline` from a built wheel, in a venv of its own that borrows only the dependencies."""
    folder = tmp_path_factory.mktemp("installed")
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    venv.create(folder / "venv")
    (wheel,) = folder.glob("*.whl")
    install = [
        sys.executable,
        "-m",
        "pip",
        "--python",
        folder / "venv/bin/python",
        "install",
        "--no-deps",
        "--no-index",
        wheel,
    ]
    subprocess.run(install, check=True, capture_output=True)
    (packages,) = folder.glob("venv/lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return [folder / "venv/bin/fogline"]


def cast_of(live):
    return {
        name: Player(live, token)
        for name, token in re.findall(r"^  (\w[\w ]*): .*\n +(fog_\w+)", live.output, re.M)
    }


def test_the_demo_runs_from_a_wheel_and_picks_up_where_it_was(installed, tmp_path):
    fogline = Fogline(tmp_path, installed)
    with fogline.running("demo") as live:
        cast = cast_of(live)
        known = [len(cast[name].states()) for name in ("Newcomer", "Trader", "Surveyor")]
        assert 1 == known[0] < known[1] < known[2]
        curl = re.search(r"^curl .*\n.*", live.output, re.M)[0].replace("curl", "curl --noproxy '*'")
        answer = json.loads(subprocess.run(curl, shell=True, check=True, capture_output=True).stdout)
        assert len(answer["data"]["map"]["search"]["nodes"]) == 3

        examples = re.findall(r"```graphql\n# As the (.*?)\n(.*?)```", (ROOT / "README.md").read_text(), re.S)
        assert len(examples) == (ROOT / "README.md").read_text().count("```graphql") > 0
        for name, query in examples:
            shown = json.dumps(cast[name].ask(query))
            assert not re.search(r'"errors": \[\{|"nodes": \[\]|^null', shown), shown

        cast["Newcomer"].do("placeMarker", hex={"q": 1, "r": 1}, text="Back soon")
        left_at = cast["Newcomer"].ask("{ world { now } }")["now"]
    fogline.environment["FOGLINE_CLOCK_SPEED"] = "0"
    with fogline.running("demo") as live:
        again = cast_of(live)
        assert again["Newcomer"].token == cast["Newcomer"].token
        assert again["Newcomer"].map("markers { nodes { text } }")["nodes"] == [{"text": "Back soon"}]
        assert minutes_between(left_at, again["Newcomer"].ask("{ world { now } }")["now"]) >= 0

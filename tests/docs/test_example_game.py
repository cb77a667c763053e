"""The game in examples/cinder, started by its one command and played to the end."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx

from fogline.client import Client, Hex, TileFilter
from tests.support.postgres import free_port
from tests.support.processes import PATIENCE, eventually

ROOT = Path(__file__).parents[2]


def test_a_walker_goes_round_the_lava_to_the_heart(tmp_path):
    port = free_port()
    url, command = (
        f"http://127.0.0.1:{port}",
        [sys.executable, ROOT / "examples/cinder/game.py", "--port", str(port)],
    )
    process = subprocess.Popen(command, cwd=tmp_path, env=os.environ | {"TMPDIR": str(tmp_path)})

    def is_up():
        assert process.poll() is None
        with suppress(httpx.TransportError):
            return "Follow the glow" in http.get("/").text

    def walk(*directions):
        signed = {"Authorization": f"Bearer {token}"}
        return [http.post(f"/step/{each}", headers=signed).json() for each in directions][-1]

    try:
        with httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE) as http:
            eventually(is_up)
            assert (http.post("/step/N").status_code, http.post("/join", json={"name": ""}).status_code) == (
                401,
                422,
            )
            token = http.post("/join", json={"name": "Ada"}).json()["token"]
            with Client(f"{url}/fog/graphql", token, transport=httpx.AsyncHTTPTransport()) as ada:
                assert not ada.world().expeditions_enabled
                assert walk("NE", "SE", "SE") == {"detail": "You cannot walk on lava."}
                assert ada.position() == Hex(3, 1)
                lava, heart = ada.tile(4, 1), ada.tile(6, 0)
                assert (lava.terrain_kind, lava.custom) == ("lava", {"glow": "BRIGHT", "magicLevel": None})
                assert (heart.state, heart.custom) == ("UNKNOWN", {"glow": None, "magicLevel": None})
                assert walk("N", "NE", "N", "N") == {"detail": "The land ends."}
                assert walk("SE", "SE", "S", "S") == {"message": "You have found the Heart!"}
                strong = TileFilter(custom={"magicLevel": {"atLeast": 9}})
                assert [tile.hex for tile in ada.search(strong)] == [Hex(6, 0)]
    finally:
        process.terminate()
        process.wait(PATIENCE)
    assert list(tmp_path.iterdir()) == []

"""The rate limit, for a key and for a character."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from fogline.rules.hexes import Hex, Size
from fogline.rules.map.records import CHARTED
from fogline.rules.world.land import TrueSite
from fogline.server.operations import rates
from tests.support import charting
from tests.support.calling import call, error_of, new_key, server_with
from tests.support.planting import RICH_LAND, full_record, plant

NAME = "{ world { name } }"


@pytest.fixture
def backend():
    return "sqlite"


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    with server_with(tmp_path_factory.mktemp("public"), rate_limit=600) as server:
        yield server


@pytest.fixture
def public(limited):
    """With a game master whose rate is unspent."""
    return limited.reset()


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(seconds=0, monotonic=lambda: clock.seconds)
    monkeypatch.setattr(rates, "time", clock)
    return clock


def test_each_key_has_a_rate_and_is_told_how_long_to_wait(public, clock):
    player = new_key(public.gm, "MAP_READ")
    first = call(player, NAME).headers
    assert [first[f"ratelimit-{name}"] for name in ("limit", "remaining", "reset")] == ["600", "590", "1"]
    assert first["x-ratelimit-remaining"] == "590"
    assert call(player, "{ __schema { description } }").status_code == 200
    refused = call(player, NAME)
    wait = int(refused.headers["retry-after"])
    assert (refused.status_code, error_of(refused)) == (429, {"code": "RATE_LIMITED", "retryAfter": wait})
    assert call(public.gm, NAME).status_code == 200
    clock.seconds += wait - 1
    assert call(player, NAME).status_code == 429
    clock.seconds += 1
    assert call(player, NAME).status_code == 200


def test_a_characters_keys_share_a_rate_that_never_shuts_the_player_out(public, clock):
    other = new_key(public.gm, "MAP_READ")
    clock.seconds += 60
    player = public.gm.character()
    keys = []
    for _ in range(4):
        clock.seconds += 60
        keys.append(new_key(player, "MAP_READ"))
    clock.seconds += 600
    spend = "{ " + " ".join(f'a{n}: mapView(id: "") {{ id }}' for n in range(10)) + " }"
    assert [call(key, spend).status_code for key in keys] == [200, 200, 200, 429]
    refused = call(keys[-1], NAME)
    assert "This character's keys are together over" in refused.json()["errors"][0]["message"]
    assert refused.headers["ratelimit-remaining"] == "0"
    assert call(player, NAME).status_code == call(other, NAME).status_code == 200
    clock.seconds += int(refused.headers["retry-after"]) + 1
    assert call(keys[-1], NAME).status_code == 200


def test_work_beyond_the_estimate_is_charged_and_depends_only_on_what_can_be_read(tmp_path, clock):
    def spent(client, query):
        clock.seconds += 600
        response = call(client, query)
        return 10**6 - int(response.headers["ratelimit-remaining"]), response.json()["extensions"]["cost"]

    with server_with(tmp_path, rate_limit=10**6) as server:
        player = server.gm.character(cartography="MASTER")
        plant(server, player.id, dict.fromkeys(Size(45, 30).hexes(), full_record(CHARTED)))
        wide = charting.draw(player, Size(40, 30).hexes(), "MAP_SHEET", scale="WORLD")
        small = charting.draw(player)
        preview = '{{ chart(id: "{}") {{ consumePreview {{ charted }} }} }}'.format
        paid, cost = spent(player, preview(wide))
        assert spent(player, preview(small)) == (cost, cost)
        assert paid > 2 * cost

        # A concealed site, alone in its chunk, costs nothing to a key that cannot see it.
        newcomer = server.gm.character()
        narrow, sites = server.key_for(newcomer, "MAP_READ"), "{ map { sites { nodes { state } } } }"
        seen = full_record(CHARTED, replace(RICH_LAND, site=TrueSite("cave", "cave", "Cave", concealed=True)))
        plant(server, newcomer.id, {Hex(1, 1): full_record(CHARTED)})
        before = [charged(server, each, sites) for each in (narrow, newcomer)]
        plant(server, newcomer.id, {Hex(41, 1): seen})
        assert charged(server, narrow, sites) == before[0]
        assert charged(server, newcomer, sites) > before[1]


def charged(server, client, query):
    """What the meter came to, even where that is less than the estimate."""
    meters, make = [], server.operations.executor
    server.operations.executor = lambda *given: meters.append(run := make(*given)) or run
    try:
        client.ask(query)
    finally:
        del server.operations.executor
    return meters[0].meter.charged


def test_unreadable_and_bulky_requests_count_against_the_rate(public, clock):
    key = new_key(public.gm, "MAP_READ")
    assert call(key, None, body="{").headers["ratelimit-remaining"] == "590"
    assert call(key, NAME, {"unused": "x" * 200_000}).headers["ratelimit-remaining"] == "0"
    assert call(key, None, body="{").status_code == 429


def test_a_rate_of_nought_is_no_limit(gm):
    assert "ratelimit-limit" not in call(gm, NAME).headers

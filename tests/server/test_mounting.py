"""Fogline inside a host's own service, and under a prefix."""

import asyncio
import json
import logging
import os
import re
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import httpx
import pytest
import strawberry
from fastapi import FastAPI
from starlette.applications import Starlette
from starlette.routing import Mount
from strawberry.extensions import SchemaExtension
from websockets import ConnectionClosed
from websockets.sync.client import connect

from fogline import Settings, create_app
from fogline.client import Client
from fogline.commands.world.worlds import install_world, new_admin_token
from fogline.extending import INHERITED, SELF, Character, Query, SchemaError, extends
from fogline.storage.db.engines import StorageError
from tests.support.client import east
from tests.support.hosting import connected
from tests.support.mounting import Mounted, behind_proxy, hosted
from tests.support.operating import bearer, map_changes, metric, until_ready, with_plains
from tests.support.places import HERE, create, found, read, upload
from tests.support.processes import eventually
from tests.support.server import Server, plains

ROOT = Path(__file__).parents[2]
NEEDS_WEB = pytest.mark.skipif(
    not (ROOT / "web/build/index.html").exists(), reason="The web client is not built."
)


def mounting(host=None, **apps):
    host = host or FastAPI()
    for name, app in apps.items():
        host.mount(f"/{name}", app)
    return host


def furnish(host, prefix, app):
    database = app.state.services.game.database
    host.run(install_world(database, plains()))
    return Mounted(host, prefix, host.run(new_admin_token(database)))


def socket_to(live):
    return connect(f"ws{live.url[4:]}/graphql", subprotocols=["graphql-transport-ws"], proxy=None)


def test_two_plain_mounts_start_together_settle_and_share_nothing(empty_url, tmp_path, caplog):
    caplog.set_level(logging.INFO, "fogline")
    (rules := tmp_path / "rules.toml").write_text("[limits]\nmarkers = 1\n")
    apps = {
        "north": create_app(Settings(database_url=empty_url, clock_speed=100_000, log_label="north")),
        "south": create_app(
            Settings(database_url=f"sqlite:///{tmp_path}/south.db", rules_file=rules, log_label="south")
        ),
    }
    with hosted(mounting(**apps)) as host:
        # Both databases are empty, so both migrate at once.
        first = host.together(*(Mounted(host, "").http.get(f"/{name}/readyz") for name in [*apps] * 3))
        assert [each.json() for each in first] == [{"status": "there is no world yet"}] * 6
        north, south = (furnish(host, f"/{name}", app) for name, app in apps.items())
        until_ready(north)
        walker, sitter = north.gm.character(), south.gm.character()
        with httpx.Client(trust_env=False) as http, map_changes(north, walker, http) as changes:
            walker.set_out(path=east((10, 5), 2))
            assert next(changes)["chunks"]
            assert [metric(each, "fogline_open_streams") for each in (north, south)] == [1, 0]
        eventually(lambda: walker.position == (12, 5))
        for player, refused in ((walker, False), (sitter, True)):
            tries = [player.attempt("placeMarker", hex={"q": q, "r": 1}, text="Camp") for q in (1, 2)]
            assert [bool(each["errors"]) for each in tries] == [False, refused]
        walker.map("knownChunks { tiles { area { name } } }")
        for name in ("fogline_settlements_total", "fogline_executor_fallbacks_total"):
            assert [bool(metric(each, name)) for each in (north, south)] == [True, False]
        assert south.get("/metrics", headers=bearer(north.gm.token)).status_code == 401
    for message in ("started", "stopped"):
        assert sorted(each.facts["game"] for each in caplog.records if each.message == message) == [*apps]
    asked = {
        (each.facts["game"], each.facts["character"]) for each in caplog.records if each.message == "request"
    }
    assert asked == {("north", None), ("south", None), ("north", walker.id), ("south", sitter.id)}


def test_a_failed_start_is_loud_and_is_tried_again(empty_url, tmp_path, caplog):
    (file := tmp_path / "broken.db").write_text("Not a database. " * 100)
    is_sqlite = empty_url.startswith("sqlite")
    missing = f"{empty_url}_later"
    app = create_app(Settings(database_url=f"sqlite:///{file}" if is_sqlite else missing))

    async def start():
        async with app.running():
            pass

    async def on_postgres(statement):
        async with connected(empty_url) as connection:
            await connection.execute(statement % missing.rpartition("/")[2])

    with hosted(mounting(fog=app)) as host:
        fog = Mounted(host, "/fog")
        with pytest.raises(StorageError, match="Cannot open the database"):
            host.run(start())
        answer = host.run(fog.http.post("/graphql", json={"query": "{ __typename }"}))
        assert (answer.status_code, answer.json()["errors"][0]["extensions"]) == (
            503,
            {"code": "UNAVAILABLE"},
        )
        assert "could not start: Cannot open the database" in caplog.text
        with socket_to(fog) as socket:
            assert (list_until_closed(socket), socket.close_code) == ([], 1013)
        file.unlink() if is_sqlite else host.run(on_postgres("CREATE DATABASE %s"))
        assert fog.get("/readyz").json() == {"status": "there is no world yet"}
    if not is_sqlite:
        asyncio.run(on_postgres("DROP DATABASE %s"))


def list_until_closed(socket):
    with suppress(ConnectionClosed):
        return list(socket)
    return []


def test_a_host_starts_and_stops_it_and_a_direct_call_starts_nothing(tmp_path):
    url = f"sqlite:///{tmp_path}/fogline.db"
    with_plains(url)
    app = create_app(Settings(database_url=url))

    async def status(of, path):
        async with httpx.AsyncClient(
            transport=httpx.ASGITransport(of), base_url="http://fogline.test"
        ) as http:
            return (await http.get(path)).json()

    async def session():
        async with app.running():
            assert len(asyncio.all_tasks()) > 3
            while await status(mounting(fog=app), "/fog/readyz") != {"status": "ok"}:
                await asyncio.sleep(0.01)
        assert (await status(mounting(fog=app), "/fog/healthz"))["errors"][0][
            "message"
        ] == "Fogline has been stopped."
        assert len(asyncio.all_tasks()) == 1

    async def direct():
        assert await status(app, "/healthz") == {"status": "ok"}
        assert len(asyncio.all_tasks()) == 1

    for work in (direct, session, session):  # each on a new loop, as in a host's own tests
        asyncio.run(work())
    with hosted(create_app(Settings(database_url=url)), lifespan="off") as host:
        until_ready(Mounted(host, ""))


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    with closing(Server(f"sqlite:///{tmp_path_factory.mktemp('town')}/fogline.db")) as server:
        found(server.reset().gm, "ruin")
        return server.url, server.gm.token, create(server.gm, "WILDERNESS", HERE)


def proxied(prefix, strips, tells):
    return lambda app: behind_proxy(app, prefix, strips=strips, tells=tells)


@pytest.mark.parametrize(
    ("prefix", "setting", "wrap"),
    [
        ("/a/b", "", lambda app: Starlette(routes=[Mount("/a", routes=[Mount("/{tenant}", app)])])),
        ("/fog", "", proxied("/fog", strips=True, tells=True)),
        ("/fog", "", proxied("/fog", strips=False, tells=True)),
        ("/world", "world/", proxied("/world", strips=True, tells=False)),
        ("/world", "/world", proxied("/world", strips=False, tells=True)),
        ("/p/fog", "", lambda app: proxied("/p", True, True)(mounting(fog=app))),
        ("/p/fog", "", lambda app: proxied("/p", True, False)(mounting(FastAPI(root_path="/p"), fog=app))),
    ],
    ids=[
        "mounts",
        "header, stripped",
        "header, kept",
        "setting, stripped",
        "setting, kept",
        "both",
        "root_path",
    ],
)
@pytest.mark.filterwarnings("ignore:The `root_path` parameter")
def test_every_route_works_under_a_prefix(town, prefix, setting, wrap):
    url, token, place = town
    with hosted(wrap(create_app(Settings(database_url=url, root_path=setting)))) as host:
        live, image = Mounted(host, prefix, token), f'{{ place(id: "{place}") {{ image {{ url }} }} }}'
        until_ready(live)
        urls = upload(live.gm, place)
        assert urls == [each["url"] for each in read(live.gm, place)["images"]]
        webp = Mounted(host, "").get(urls[0], headers=bearer(token))
        assert webp.headers["content-type"] == "image/webp"
        assert live.get(urls[0], headers=bearer(token)).content == webp.content  # as older programs ask
        with Client(f"{live.url}/graphql", token) as client:
            assert client.image(client.place(place).images[0]) == webp.content
            edited = client.mutate("editPlace", {"placeId": place}, "place { image { url } }")
            assert edited["place"]["image"]["url"] in urls
        with socket_to(live) as socket:
            socket.send(json.dumps({"type": "connection_init", "payload": {"token": token}}))
            socket.recv()
            socket.send(json.dumps({"type": "subscribe", "id": "1", "payload": {"query": image}}))
            assert json.loads(socket.recv())["payload"]["data"]["place"]["image"]["url"] in urls
        for path in ("/healthz/", "/metrics", "/world/export.csv", "/world/relief.png?pixels=200"):
            assert live.get(path, headers=bearer(token)).status_code == 200, path


@NEEDS_WEB
def test_a_prefix_never_becomes_markup(town):
    app = create_app(Settings(database_url=town[0]))
    with hosted(Starlette(routes=[Mount("/{tenant}", app)])) as host:
        site = Mounted(host, "")
        for bad in (
            '/"><script>',
            "//elsewhere.test",
            "/a/../b",
            "/%2e%2e",
            "/a\\b",
            "https://a.test",
            "/a" * 101,
        ):
            answer = site.get("/t/", headers={"X-Forwarded-Prefix": bad})
            assert (answer.status_code, bad in answer.text) == (400, False)
        for path, header, prefix in [
            ("/t/", "/a/, b", "/a/b/t"),
            ("/t/", "/%22%3Cx%3E", "/%22%3Cx%3E/t"),
            ("/t/", "/%2Fx", "/x/t"),
            ("/%22%3E%3Cb%3E%5C&/", "", "/%22%3E%3Cb%3E%5C%26"),
        ]:
            page = site.get(path, headers={"X-Forwarded-Prefix": header}).text
            assert f'base: "{prefix}"' in page
            assert set(re.findall(r'"([^"]*)/(?:_app/|favicon)', page)) == {prefix}


def test_the_documented_fields_are_gated_scoped_and_in_one_app_alone(tmp_path, monkeypatch):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/game-team/mounting.md").read_text(), re.S)
    monkeypatch.setenv("FOGLINE_DATABASE_URL", url := f"sqlite:///{tmp_path}/fogline.db")
    token, example = with_plains(url), {"__name__": __name__}
    exec(blocks[-1], example)

    class Stamp(SchemaExtension):
        def get_results(self):
            return {"stamp": True}

    other = create_app(resolvers=[example["season"]], extensions=[Stamp])
    with hosted(mounting(fog=example["fog"], other=other)) as host:
        gm, other = Mounted(host, "/fog", token).gm, Mounted(host, "/other", token).gm
        player, stranger = gm.character(), gm.character()
        assert [each.ask("{ season { twist } }")["twist"] for each in (gm, player)] == ["Floods", None]
        assert [player.tile(q, 5, "waypoint") for q in (10, 11)] == ["W10/5", None]
        assert player.refusal("setMotto", text="x" * 81)["field"] == ["input", "text"]
        with Client(f"{gm.server.url}/graphql", player.token) as client:
            assert client.mutate("setMotto", {"text": "Onward"}, "text") == {"text": "Onward"}
        assert player.me("motto") == "Onward"
        player.take_along(stranger)
        assert [each["motto"] for each in stranger.me("party { members { motto } }")["members"]] == [
            None,
            None,
        ]
        player.token = player.do("createApiKey", "token", name="Narrow", scopes=["TRADE"])
        assert player.send("{ season { name } }")["errors"][0]["extensions"]["code"] == "FORBIDDEN"
        assert ["stamp" in each.send("{ season { name } }")["extensions"] for each in (gm, other)] == [
            False,
            True,
        ]
        assert (
            "Cannot query field 'motto'"
            in other.send("{ viewer { character { motto } } }")["errors"][0]["message"]
        )


@strawberry.type
class Bare:
    secret: str


@extends(Query, INHERITED, "Leads to a field with no gate.")
def bare() -> Bare: ...


@extends(Character, SELF, "Its name is taken.")
def coins() -> int | None: ...


def unmarked() -> int: ...


@pytest.mark.parametrize(
    ("resolver", "why"),
    [
        (bare, "Bare.secret has no gate"),
        (coins, "Character.coins is declared twice"),
        (unmarked, "unmarked.* is neither"),
    ],
)
def test_a_wrong_field_fails_the_build(resolver, why):
    with pytest.raises(SchemaError, match=why):
        create_app(resolvers=[resolver])


SHARED_FOLDER = """
import sys, fogline.client, fogline.gates
assert not {"fastapi", "sqlalchemy", "fogline.server"} & sys.modules.keys()
from prometheus_client import Counter, generate_latest
from fogline.server.observability.metrics import Metrics
Counter("the_hosts_own", "").inc()
north, south = Metrics("sqlite:///north.db"), Metrics("sqlite:///south.db")
north.settlements("COMPLETED").inc(2), south.settlements("COMPLETED").inc(5)
print(generate_latest(north).decode())
"""


def test_light_imports_stay_light_and_workers_shared_metrics_keep_games_apart(tmp_path):
    environment = os.environ | {"PROMETHEUS_MULTIPROC_DIR": str(tmp_path)}
    text = subprocess.check_output(
        [sys.executable, "-c", SHARED_FOLDER], env=environment, cwd=ROOT, text=True
    )
    assert re.findall(r"^(?:fogline_settlements|the_hosts).*", text, re.M) == [
        'fogline_settlements_total{status="COMPLETED"} 2.0'
    ]

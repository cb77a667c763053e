"""The game master's pictures over HTTP, and a character's fogged map."""

import asyncio
from contextlib import closing
from dataclasses import replace
from functools import cache
from io import BytesIO

import pytest
from PIL import Image

from fogline.commands.world.worlds import new_admin_token
from fogline.rules.hexes import Hex, Size, within
from fogline.server.routes import previews
from fogline.views.map.maps import KnownMap
from fogline.views.map.pictures import fogged_png
from fogline.worlds.generator import generate
from tests.support.client import GameMaster, east
from tests.support.server import Server

SIZE = Size(24, 20)
SMALL = "seed=3&size=24x20"
ROUTES = [
    ("GET", f"/world/preview.png?{SMALL}"),
    ("GET", "/world/relief.png"),
    ("POST", f"/world/generate?{SMALL}&replace=true"),
]

made = cache(generate)


def sending(client, path, method="GET", **headers):
    return client.server.http.request(
        method, path, headers={"authorization": f"Bearer {client.token}"} | headers
    )


def send(client, path, method="GET", **headers):
    return client.server.run(sending(client, path, method, **headers))


def fogged(player):
    server = player.server
    return server.run(fogged_png(KnownMap(server.run(server.game.read_context()), player.id), 300))


def world_name(gm):
    return gm.ask("{ world { name } }")["name"]


def test_a_preview_follows_each_parameter_and_changes_nothing(gm):
    changes = ["", "&sea_level=70", "&sun_direction=90", "&sun_height=5", "&sun_intensity=30"]
    paths = [f"/world/preview.png?{SMALL}&pixels=120{change}" for change in changes]
    answers = [send(gm, path) for path in [*paths, "/world/preview.png?seed=4&size=24x20&pixels=120"]]
    assert len({answer.content for answer in answers}) == 6
    assert Image.open(BytesIO(answers[0].content)).size == (120, 115)
    assert (answers[0].headers["content-type"], answers[0].headers["cache-control"]) == (
        "image/png",
        "no-store",
    )
    assert send(gm, paths[0]).content == answers[0].content
    assert world_name(gm) == "Plains"


def test_the_relief_shows_an_edit_at_once(gm):
    def middle():
        return Image.open(BytesIO(send(gm, "/world/relief.png?pixels=130").content)).getpixel((65, 50))

    _, green, blue = middle()
    assert green > blue
    gm.paint(*within(Hex.at(22, 15), 2), terrain="LAKE")
    _, green, blue = middle()
    assert blue > green


def test_the_previewed_world_replaces_the_present_one_only_on_request(gm):
    player = gm.character()
    for wish in ("", "&replace=false"):
        refused = send(gm, f"/world/generate?{SMALL}{wish}", "POST")
        assert refused.status_code == 409
        assert "replace=true" in refused.json()["detail"]
    assert player.me("name") == "Scout"

    answer = send(gm, f"/world/generate?{SMALL}&sea_level=30&replace=true", "POST")
    draft = made(3, SIZE, sea_level=30)
    assert (answer.status_code, answer.json()["world"]["name"], world_name(gm)) == (
        200,
        draft.name,
        draft.name,
    )
    assert gm.ask("{ admin { seed } }") == {"seed": "3"}
    assert "errors" in player.send("{ world { name } }")
    drawn = send(gm, "/world/relief.png?pixels=120").content
    assert drawn == send(gm.server.reset(draft).gm, "/world/relief.png?pixels=120").content


def test_of_two_first_worlds_made_at_once_one_is_kept(empty_url):
    with closing(Server(empty_url)) as server:
        gm = GameMaster(server, server.run(new_admin_token(server.database)))
        assert send(gm, "/world/relief.png").status_code == 503
        answers = server.together(
            *(sending(gm, f"/world/generate?seed={n}&size=20x20", "POST") for n in (1, 2))
        )
        kept, refused = sorted(answers, key=lambda answer: answer.status_code)
        assert (kept.status_code, refused.status_code) == (200, 409)
        assert world_name(gm) == kept.json()["world"]["name"]


def test_no_player_gets_a_picture_of_the_heightmap_or_makes_a_world(server):
    gm = server.reset(made(3, SIZE)).gm
    player = gm.character(made(3, SIZE).atlas.towns[0].hex)
    with server.statements() as sent:
        for method, path in ROUTES:
            refused = send(player, path, method)
            assert (refused.status_code, refused.json()) == (403, {"detail": "This needs the scope ADMIN."})
            assert send(gm, path, method, **{"fogline-character": player.id}).status_code == 403
            assert send(gm, path, method, authorization="").status_code == 401
    assert sent
    assert not [statement for statement in sent if "truth_" in statement]


def test_a_bad_parameter_is_refused_by_name(gm):
    for query, cause in {
        "size=24x20": "seed",
        "seed=-1": "seed",
        f"seed={2**128 + 1}": "seed",
        f"seed={'9' * 5000}": "seed",
        "seed=1&seed=2": "once",
        "seed=1&size=big": "columns by rows",
        "seed=1&size=19x20": "too small",
        "seed=1&size=400x300": "100,000 hexes",
        "seed=1&sea_level=101": "sea level",
        "seed=1&sea_level=nan": "sea level",
        "seed=1&sun_height=nan": "sun's height",
        "seed=1&sun_direction=west": "sun_direction",
        "seed=1&sun_intensity=201": "sun's intensity",
        "seed=1&pixels=2049": "2048 pixels",
        "seed=1&sealevel=3": "sea_level",
    }.items():
        answer = send(gm, f"/world/preview.png?{query}")
        assert (answer.status_code, cause in answer.json()["detail"]) == (400, True), query
    assert send(gm, f"/world/generate?{SMALL}&replace=yes", "POST").status_code == 400


def test_the_easel_leaves_the_loop_free_and_turns_away_a_long_queue():
    async def crowd():
        render_queue, loop, release = previews.RenderQueue(), asyncio.get_running_loop(), asyncio.Event()

        def job():
            return asyncio.run_coroutine_threadsafe(release.wait(), loop).result(10)

        jobs = [asyncio.create_task(render_queue.run(job)) for _ in range(previews.MOST_WAITING + 1)]
        await asyncio.wait(jobs[-1:])
        release.set()
        return await asyncio.gather(*jobs, return_exceptions=True), await render_queue.run(job)

    (*drawn, refused), later = asyncio.run(crowd())
    assert (drawn, refused.status_code, later) == ([True] * previews.MOST_WAITING, 429, True)


@pytest.fixture
def twins(server, twin):
    """A scout in each of two worlds that share an atlas and the ground near one town, and nothing else."""
    ours, other = made(3, SIZE), made(4, SIZE)
    home = ours.atlas.towns[0].hex
    near = {hex: ours.hexes[hex] for hex in SIZE.clip(within(home, 8))}
    theirs = replace(ours, hexes=other.hexes | near, seed=other.seed, heights=other.heights)
    assert theirs.hexes != ours.hexes
    scouts = []
    for each, draft in ((server, ours), (twin, theirs)):
        gm = each.reset(draft).gm
        gm.paint(*within(home, 1), terrain="PLAINS", movementClass="ROAD")
        scouts.append(gm.character(home, surveying="MASTER"))
    return scouts, home


def test_a_fogged_map_is_drawn_from_what_its_character_knows_and_nothing_else(twins):
    (ours, theirs), home = twins
    seen = [fogged(ours)]
    for scout in (ours, theirs):
        scout.go("ROUTE_SURVEY", path=east(home, 1))
    # The truth moves on beneath one of the two memories.
    theirs.server.gm.paint(*SIZE.clip(within(home, 2)), terrain="MOUNTAIN")
    with theirs.server.statements() as sent:
        seen.append(fogged(theirs))
    assert seen[0] != seen[1] == fogged(ours)
    assert not [statement for statement in sent if "truth_" in statement]

    ours.server.gm.wait(days=400)
    assert "STALE" in ours.states().values()
    assert fogged(ours) not in seen


def test_a_players_answers_do_not_depend_on_the_heightmap_or_the_seed(twins):
    scouts, home = twins
    for scout in scouts:
        scout.go("ROUTE_SURVEY", path=east(home, 1))
    tiles = (
        "knownChunks { tiles { q r state terrain elevationBand waterCoverage visibilityTags travelMinutes } }"
    )
    assert scouts[0].map(tiles) == scouts[1].map(tiles)
    assert [error["extensions"]["code"] for error in scouts[0].send("{ admin { seed } }")["errors"]] == [
        "FORBIDDEN"
    ]

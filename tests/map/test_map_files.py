"""A map as a picture and as GeoJSON."""

from io import BytesIO
from itertools import pairwise

import pytest
from PIL import Image

from fogline.client import AsyncClient, NotFound
from fogline.server.routes import maps
from tests.support.calling import server_with, sqlite_only
from tests.support.charting import HOME, IRON, ROW, draw, explorer
from tests.support.client import at
from tests.support.places import as_heard, fetch, found

FIELDS = "q r state terrain seenAt resources { kind yieldBand } site { id kind name } quality { confidence freshness precision }"


def features(client, map_id, query=""):
    response = fetch(client, f"/maps/{map_id}.geojson{query}")
    assert response.headers["content-type"] == "application/geo+json", response.text
    return {(it["properties"]["q"], it["properties"]["r"]): it for it in response.json()["features"]}


def picture(client, map_id, query=""):
    response = fetch(client, f"/maps/{map_id}.png?pixels=200{query}")
    assert response.headers["content-type"] == "image/png", response.text
    return response.content


def test_a_file_shows_what_the_fields_show_and_only_to_those_who_may_read_them(server, gm):
    gm.paint(HOME, resources=IRON)
    found(gm, "den", HOME, concealed=True)
    player, stranger = explorer(gm, route=ROW), gm.character()
    own, chart = f"map_{player.id}", f"map_{draw(player)}"
    narrow = server.key_for(player, "MAP_READ")

    hexes = features(player, own)
    tiles = [
        it
        for chunk in player.map(f"knownChunks {{ tiles(knownOnly: true) {{ {FIELDS} }} }}")
        for it in chunk["tiles"]
    ]
    assert [{name: it["properties"][name] for name in tiles[0]} for it in hexes.values()] == tiles
    assert hexes[HOME]["properties"]["resources"] == IRON and hexes[HOME]["properties"]["site"]
    shallow = features(narrow, own)[HOME]["properties"]
    assert shallow["site"] is None and not {"resources", "quality"} & set(shallow)
    assert picture(narrow, own) != picture(player, own) != picture(player, chart)
    assert list(features(player, chart)) == [HOME]

    for form in ("png", "geojson"):
        missing = as_heard(fetch(stranger, f"/maps/map_chr_nobody.{form}"))
        assert missing[0] == 404
        for id in (own, chart, f"map_{server.world.id}", player.id, "map_chr_%00"):
            assert as_heard(fetch(stranger, f"/maps/{id}.{form}")) == missing
        for key, id, scope in (
            (narrow, chart, "CHARTS_READ"),
            (server.key_for(player, "TRADE"), own, "MAP_READ"),
        ):
            refused = fetch(key, f"/maps/{id}.{form}")
            assert refused.status_code == 404 and scope in refused.text
        assert fetch(player, f"/maps/{own}.{form}", headers={"Authorization": ""}).status_code == 401


@sqlite_only
def test_a_part_is_a_rectangle_of_hexes_that_fit_together(server, gm, monkeypatch):
    truth, part = f"map_{server.world.id}", "column=19&row=-1&columns=2&rows=3"
    hexes = features(gm, truth, f"?{part}")
    places = {(it["properties"]["column"], it["properties"]["row"]): it for it in hexes.values()}
    assert set(places) == {(19, 0), (19, 1), (20, 0), (20, 1)}
    rings = {place: [tuple(xy) for xy in it["geometry"]["coordinates"][0]] for place, it in places.items()}
    assert len({*rings[19, 0]} & {*rings[20, 1]}) == 2 and not {*rings[19, 1]} & {*rings[20, 0]}
    ring = rings[20, 1]
    area = sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise(ring)) / 2
    assert ring[0] == ring[-1] and area == pytest.approx(3**0.5 / 2 * 1e-6, rel=1e-3)  # so, counter-clockwise
    assert ring[0][1] == -0.001

    before = picture(gm, truth, f"&{part}")
    gm.paint((21, -10), terrain="LAKE")
    assert picture(gm, truth, f"&{part}") == before
    gm.paint((20, -10), terrain="LAKE")
    assert picture(gm, truth, f"&{part}") != before

    monkeypatch.setattr(maps, "MOST_HEXES", {"png": 4, "geojson": 4})
    assert len(features(gm, truth, f"?{part}")) == 4
    for rest, why in {
        "png": "at most 4 known hexes",
        "geojson": "Ask for a part",
        "png?pixels=5000": "from 100 to 2048",
        "geojson?pixels=200": "no parameter 'pixels'",
        "png?column=1&row=1": "lacks columns, rows",
        "png?column=x&row=1&columns=1&rows=1": "column takes a number",
        "png?column=1&row=1&columns=0&rows=1": "at least 1",
        f"png?column={10**30}&row=1&columns=1&rows=1": "outside the world",
    }.items():
        refused = fetch(gm, f"/maps/{truth}.{rest}")
        assert refused.status_code == 400 and why in refused.json()["detail"]


def test_files_count_against_the_rate_and_no_one_can_fill_the_line(tmp_path):
    with server_with(tmp_path, rate_limit=3000) as server:
        player, other = server.gm.character(), server.gm.character()

        def asking(who, rest):
            return server.http.get(
                f"/maps/map_{who.id}.{rest}", headers={"Authorization": f"Bearer {who.token}"}
            )

        *own, others = server.together(*(asking(who, "png?pixels=100") for who in [*[player] * 6, other]))
        assert sorted(it.status_code for it in own) == [200] * 4 + [429] * 2
        assert others.status_code == 200 and int(others.headers["ratelimit-remaining"]) < 2900
        assert server.run(asking(other, "png?pixels=1500")).status_code == 200
        refused = server.run(asking(other, "geojson"))
        assert refused.status_code == 429 and int(refused.headers["retry-after"]) > 1


@sqlite_only
def test_the_client_downloads_both(server, gm):
    player = gm.character()
    gm.do("tellRumor", characterId=player.id, hexes=[at(30, 5)])
    client = AsyncClient("http://fogline.test/graphql", player.token, transport=server.http._transport)
    assert max(Image.open(BytesIO(server.run(client.map_picture(pixels=120)))).size) == 120
    (rumor,) = server.run(client.map_geojson(f"map_{player.id}", part=(20, 0, 20, 30)))["features"]
    assert (rumor["properties"]["state"], rumor["properties"]["terrain"]) == ("RUMORED", None)
    for id in (f"map_{server.world.id}", "../world/relief"):
        with pytest.raises(NotFound):
            server.run(client.map_picture(id))

"""Uploading images, and who can fetch them."""

from contextlib import closing
from io import BytesIO

import pytest
from PIL import Image

from fogline.worlds.places.images import MAX_BYTES
from tests.support.client import Client
from tests.support.places import (
    HERE,
    as_heard,
    create,
    enter,
    fetch,
    found,
    picture,
    pin,
    put,
    read,
    upload,
    visitor,
)
from tests.support.server import Server


@pytest.fixture
def ruin(gm):
    found(gm, "ruin")
    return create(gm, "WILDERNESS", HERE)


def widths(client, place_id):
    return {image["zoom"]: image["width"] for image in read(client, place_id)["images"]}


@pytest.mark.parametrize("backend", ["sqlite"])
def test_one_large_image_makes_every_level_and_one_level_can_be_replaced(gm, ruin):
    old = upload(gm, ruin, picture(size=(2400, 60)))
    assert widths(gm, ruin) == {"CONTINENT": 512, "COUNTRY": 1024, "STATE": 2048, "CITY": 2400}
    upload(gm, ruin, picture("blue"), zoom="continent")
    gm.do("deletePlaceImages", placeId=ruin, zoom="STATE")
    assert widths(gm, ruin) == {"CONTINENT": 40, "COUNTRY": 1024, "CITY": 2400}
    assert read(gm, ruin, "image(zoom: STATE) { zoom }") == {"image": {"zoom": "COUNTRY"}}
    assert [fetch(gm, url).status_code for url in old] == [404, 200, 404, 200]
    fight = create(gm, "COMBAT", name="Fight", parentId=ruin)
    assert (len(upload(gm, fight)), put(gm, fight, picture(), zoom="STATE").status_code) == (1, 400)


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_url_is_useless_to_anyone_who_has_not_opened_the_place(server, gm, ruin):
    url, player, other = upload(gm, ruin)[0], visitor(gm), visitor(gm)
    missing = as_heard(fetch(other, "/images/img_none"))
    enter(player)
    served = fetch(player, url)
    assert (served.headers["content-type"], served.headers["cache-control"]) == (
        "image/webp",
        "private, no-cache",
    )
    assert Image.open(BytesIO(served.content)).size == (40, 30)
    kept = {"If-None-Match": served.headers["etag"]}
    assert fetch(player, url, headers=kept).status_code == 304
    assert missing[0] == 404
    assert as_heard(fetch(other, url)) == as_heard(fetch(other, url, headers=kept)) == missing
    assert as_heard(fetch(server.key_for(player, "MAP_READ"), url)) == missing
    assert as_heard(fetch(gm, url, headers={"Fogline-Character": other.id})) == missing
    assert as_heard(fetch(player, "/images/%00")) == missing
    assert server.run(server.http.get(url)).status_code == 401
    assert put(player, ruin, picture()).status_code == 403


def test_another_worker_serves_an_upload_and_stops_when_it_is_replaced_or_withdrawn(server, gm):
    world, token = read(gm, None, "id")["id"], gm.character().token
    with closing(Server(server.url)) as second:
        player = Client(second, token)

        def listed():
            return [
                it["url"] for it in player.ask("{ world { atlas { images { url } } } }")["atlas"]["images"]
            ]

        old = upload(gm, world)
        assert (listed(), fetch(player, old[0]).status_code) == ([], 404)
        gm.do("editPlace", placeId=world, published=True)
        assert (listed(), fetch(player, old[0]).content) == (old, fetch(gm, old[0]).content)
        new = upload(Client(second, gm.token), world, picture(size=(8, 8)))
        served = fetch(gm, new[0])
        assert (listed(), Image.open(BytesIO(served.content)).size) == (new, (8, 8))
        assert fetch(player, old[0]).status_code == 404
        kept = {"If-None-Match": served.headers["etag"]}
        assert fetch(player, new[0], headers=kept).status_code == 304
        gm.do("editPlace", placeId=world, published=False)
        assert (listed(), fetch(player, new[0], headers=kept).status_code) == ([], 404)


@pytest.mark.parametrize("backend", ["sqlite"])
def test_the_picture_of_the_world_is_in_the_atlas_or_the_game_masters_alone(gm):
    player, world = gm.character(), read(gm, None, "id")["id"]
    urls = upload(gm, world)
    pin(gm, world)

    def seen():
        public = player.ask("{ world { atlasEdition atlas { images { url } } } }")
        listed = [image["url"] for image in public["atlas"]["images"]]
        return (
            public["atlasEdition"],
            listed,
            fetch(player, urls[0]).status_code,
            len(read(player)["tokens"] or ()),
        )

    assert (seen(), fetch(gm, urls[0]).status_code) == ((1, [], 404, 0), 200)
    gm.do("editPlace", placeId=world, published=True)
    assert seen() == (2, urls, 200, 1)
    gm.do("editPlace", placeId=world, published=False)
    assert seen() == (3, [], 404, 0)


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_bad_upload_is_refused_with_its_cause_and_changes_nothing(gm, ruin):
    upload(gm, ruin)
    before = read(gm, ruin)
    for response, status, words in [
        (put(gm, ruin, b"<svg onload='alert(1)'/>"), 400, "not a PNG"),
        (put(gm, ruin, b""), 400, "not a PNG"),
        (put(gm, ruin, picture()[:60]), 400, "cut short"),
        (put(gm, ruin, bytes(MAX_BYTES + 1)), 413, "at most"),
        (put(gm, ruin, picture(), zoom="street"), 400, "one of CONTINENT"),
        (put(gm, "plc_none", picture()), 404, "No such place"),
    ]:
        assert (response.status_code, words in response.json()["detail"]) == (status, True)
    assert read(gm, ruin) == before

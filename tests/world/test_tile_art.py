"""A game's own tile art."""

from io import BytesIO

import pytest
from PIL import Image

from fogline.commands.world.worlds import install_world
from fogline.rules.world.land import TerrainFamily
from fogline.rules.world.tile_art import SQUARES
from tests.support.places import fetch, file_of, picture
from tests.support.server import plains

ART = "tileArt { url columns rows terrains { name tile } squares { name tile } }"


def put(client, data):
    return fetch(client, "/world/tiles", "PUT", content=data)


def art_for(client):
    return client.ask(f"{{ world {{ {ART} }} }}")["tileArt"]


def choices(**tiles):
    return [{"name": name, "tile": tile} for name, tile in tiles.items()]


def test_a_sheet_reaches_every_player_pixel_for_pixel(server, gm):
    player, noise = gm.character(), Image.effect_noise((192, 128), 80).convert("RGB")
    assert (art_for(player), gm.refusal("setTileArt")["code"]) == (None, "NOT_ALLOWED")
    assert (put(player, file_of(noise)).status_code, put(gm, file_of(noise)).status_code) == (403, 200)
    gm.do("setTileArt", terrains=choices(forest=4, lava=5), squares=choices(Wall=2))
    art = art_for(player)
    assert Image.open(BytesIO(fetch(player, art["url"]).content)).tobytes() == noise.tobytes()
    assert (art["columns"], art["rows"], art["terrains"], art["squares"]) == (
        3, 2, choices(FOREST=4, lava=5), choices(wall=2),
    )  # fmt: skip

    put(gm, picture(size=(128, 192)))
    assert (art_for(player)["terrains"], art_for(player)["squares"]) == (choices(FOREST=3), [])
    assert fetch(player, art["url"]).status_code == 404
    server.run(install_world(server.database, plains(), replace=True))
    assert art_for(gm)["rows"] == 3
    gm.do("setTileArt", remove=True)
    assert art_for(gm) is None


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_bad_sheet_or_choice_is_refused_with_its_cause(gm):
    put(gm, picture(size=(128, 64)))
    for data, cause in (
        (picture(size=(130, 64)), "130 by 64"),
        (picture(size=(4160, 64)), "32 tiles"),
        (b"a", "not a PNG"),
    ):
        assert (put(gm, data).status_code, cause in put(gm, data).text) == (400, True)
    for input, field in [
        ({"terrains": choices(FOREST=2)}, "tile"),
        ({"terrains": choices(FOREST=0, forest=1)}, "name"),
        ({"squares": choices(unknown=0)}, "name"),
        ({"remove": True, "sample": True}, "remove"),
    ]:
        assert gm.refusal("setTileArt", **input)["field"][-1] == field
    assert art_for(gm)["columns"] == 2


@pytest.mark.parametrize("backend", ["sqlite"])
def test_the_sample_draws_every_family_and_square(gm):
    art = gm.do("setTileArt", ART, sample=True)
    assert {each["name"] for each in art["terrains"]} >= set(TerrainFamily.__members__)
    assert sorted(each["name"] for each in art["squares"]) == sorted(SQUARES)

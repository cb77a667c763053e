"""Each way that a place could leak is planted, and must break the promise."""

import pytest
from sqlalchemy import true

from fogline.gates import Gate
from fogline.server.routes import images
from fogline.storage import ids
from fogline.storage.places.places import openings
from fogline.views.places import places as views
from fogline.views.truth import TrueMap
from fogline.worlds.places import generating
from tests.promise.steps import places
from tests.promise.story import Scripted
from tests.promise.twins import BrokenPromise, Twins


def hidden_tokens_show(monkeypatch):
    monkeypatch.setattr(views, "_in_sight", true)


def a_link_shows_any_place(monkeypatch):
    async def leaky(ctx, character_id, place_ids):
        own = await openings.first(ctx.sql, openings.c.character_id == character_id)
        return dict.fromkeys(place_ids, own)

    monkeypatch.setattr(views, "_opened", leaky)


def a_url_is_enough(monkeypatch):
    async def leaky(*args):
        return True

    monkeypatch.setattr(images, "may_see_image", leaky)


def the_outskirts_show_the_truth(monkeypatch):
    grids_on = views.grids_on
    monkeypatch.setattr(views, "grids_on", lambda map, wanted: grids_on(TrueMap(map.ctx, ""), wanted))


def ids_depend_on_who_came_first(monkeypatch):
    rows_of = generating.rows_of
    monkeypatch.setattr(generating, "rows_of", lambda *args: rows_of(*args[:-1], ids.new_id))


def the_world_is_always_published(monkeypatch):
    opens = Gate.opens
    monkeypatch.setattr(Gate, "opens", lambda gate, *args: gate.rule == "furnished" or opens(gate, *args))


@pytest.mark.parametrize("backend", ["sqlite"])
@pytest.mark.parametrize(
    ("plant", "step"),
    [
        (hidden_tokens_show, places.the_game_master_keeps_things_hidden),
        (a_link_shows_any_place, places.the_game_master_keeps_things_hidden),
        (a_url_is_enough, places.a_picture_of_the_world_is_published_and_withdrawn),
        (the_outskirts_show_the_truth, places.someone_else_got_there_first),
        (ids_depend_on_who_came_first, places.someone_else_got_there_first),
        (the_world_is_always_published, places.a_picture_of_the_world_is_published_and_withdrawn),
    ],
)
def test_a_planted_leak_in_places_breaks_the_promise(server, twin, monkeypatch, plant, step):
    monkeypatch.setattr(ids, "source", Scripted())
    plant(monkeypatch)
    with pytest.raises(BrokenPromise):
        Twins(server, twin, 1, [(step, 0)])

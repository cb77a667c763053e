import asyncio
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from fastapi import HTTPException, Request
from msgspec import structs

from fogline.commands.world.worlds import copy_world
from fogline.rules.hexes import Size
from fogline.server.routes import world_files
from fogline.server.routes.route_auth import body_of
from fogline.storage.tables import clear_world
from fogline.worlds.generator import generate
from fogline.worlds.subprocesses import in_subprocess
from tests.support.calling import sqlite_only
from tests.support.client import at
from tests.support.places import upload

MAPS = Path(__file__).parents[2] / "examples/maps"
SHEET = (MAPS / "hexes.csv").read_bytes()


@cache
def generated():
    return generate(3, Size(24, 20))


def call(client, method, path, **options):
    headers = {"Authorization": f"Bearer {client.token}", **options.pop("headers", {})}
    return client.server.run(client.server.http.request(method, path, headers=headers, **options))


def export(client, form="json"):
    return call(client, "GET", f"/world/export.{form}")


def send(client, query="replace=true", **options):
    return call(client, "POST", f"/world/import?{query}", **options)


def held(server):
    return server.run(copy_world(server.database))


def test_an_exported_world_imports_back_equal(server):
    draft = generated()
    gm = server.reset(draft).gm
    assert held(server) == replace(draft, areas=tuple(sorted(draft.areas, key=lambda area: area.id)))

    town = draft.atlas.towns[0].hex
    line = {"shape": "LINE", "hexes": [at(0, 0), at(*town)]}
    border, _ = (
        gm.do("createOverlay", "overlay { id }", name=name, **line)["id"] for name in ("Border", "Ley")
    )
    gm.do("publishOverlay", overlayId=border)
    gm.do("editOverlay", overlayId=border, name="New border")
    gm.do("createArea", name="Unpublished", hexes=[at(*town)], changeRate=0.35)
    gm.do("setNavigation", enabled=True)
    gm.do("placeMarker", hex=at(*town), text="Two\nlines")
    gm.character(town).do("placeMarker", hex=at(*town), text="A player's own")
    place = gm.do("generatePlace", "place { id }", hex=at(*town))["id"]
    upload(gm, place)
    before, file = held(server), export(gm)
    assert (len(before.atlas_areas), len(before.markers), len(before.overlays)) == (1, 1, 2)
    assert any(each.images and each.tokens and each.grid for each in before.places)
    assert "player's own" not in file.text

    gm = server.reset().gm
    assert send(gm, content=file.content).json()["world"]["name"] == draft.name
    assert held(server) == before
    assert export(gm).content == file.content
    assert gm.ask("{ world { navigation } }") == {"navigation": True}
    statuses = gm.ask("{ admin { overlays { status } } }")["overlays"]
    assert statuses == [{"status": "CHANGED"}, {"status": "PRIVATE"}]


@sqlite_only
def test_an_exported_sheet_brings_back_the_hexes_and_their_areas(server):
    def hexes(draft):
        areas = {area.id: structs.replace(area, id=0) for area in draft.areas}
        return {
            hex: (structs.replace(it, area_id=None), areas.get(it.area_id)) for hex, it in draft.hexes.items()
        }

    gm = server.reset(generated()).gm
    sheet = export(gm, "csv")
    assert sheet.headers["content-type"] == "text/csv; charset=utf-8"
    assert send(gm, content=sheet.content).json()["passedOver"] == []
    assert hexes(held(server)) == hexes(generated())


@sqlite_only
def test_only_the_game_master_moves_worlds(server, gm):
    player = gm.character()
    assert [export(player).status_code, export(player, "csv").status_code] == [403, 403]
    assert send(player, content=SHEET).status_code == 403
    assert send(gm, content=SHEET, headers={"Fogline-Character": player.id}).status_code == 403
    player.token = "wrong"
    assert [export(player).status_code, send(player, content=SHEET).status_code] == [401, 401]
    assert gm.ask("{ world { id } }")["id"] == server.world.id


@sqlite_only
def test_nothing_changes_until_a_good_file_is_sent_to_replace_the_world(server, gm, monkeypatch):
    assert "replace=true" in send(gm, "", content=SHEET).json()["detail"]
    assert send(gm, "replace=true&prevew=true", content=SHEET).status_code == 400
    assert send(gm, files={"map": ("a.csv", SHEET)}).status_code == 400
    assert send(gm, content=b"x", headers={"Content-Type": "multipart/form-data"}).status_code == 400
    wrong = send(gm, "replace=true&name=isle.csv", content=SHEET.replace(b"marsh", b"ash"))
    assert wrong.status_code == 422
    assert wrong.json()["detail"].startswith("isle.csv, row 9, column C (terrain)")
    previewed = send(gm, "preview=true&name=isle.csv", content=SHEET).json()
    assert previewed["world"] == {"id": None, "name": "isle", "columns": 4, "rows": 3}
    monkeypatch.setattr(world_files, "MAX_WORLD_BYTES", len(SHEET) - 1)
    assert send(gm, content=SHEET).status_code == 413
    assert gm.ask("{ world { id } }")["id"] == server.world.id


def test_an_upload_that_is_abandoned_is_the_senders_fault_and_no_error_of_ours():
    messages = iter([{"type": "http.request", "body": SHEET, "more_body": True}, {"type": "http.disconnect"}])

    async def receive():
        return next(messages)

    with pytest.raises(HTTPException, match="400: The body was cut short"):
        asyncio.run(body_of(Request({"type": "http", "headers": []}, receive), 10_000))


@sqlite_only
def test_the_first_world_can_be_uploaded(server, gm):
    server.write(clear_world)
    assert export(gm).status_code == 503
    files = {
        "file": ("island.tmx", (MAPS / "island.tmx").read_bytes()),
        "legend": (MAPS / "legend.toml").read_bytes(),
    }
    made = send(gm, "", files=files).json()["world"]
    assert gm.ask("{ world { id name columns rows } }") == made
    assert made["name"] == "island"


@sqlite_only
def test_an_uploaded_map_can_name_only_tilesets_that_were_sent_with_it(gm, tmp_path, monkeypatch):
    tileset = tmp_path / "land.tsx"
    tileset.write_text('<tileset><tile id="0" type="hills"/></tileset>')
    monkeypatch.chdir(tmp_path)
    for source in (tileset, tileset.name):
        map = (
            f'<map orientation="hexagonal" width="1" height="1"><tileset firstgid="1" source="{source}"/>'
            '<layer><data encoding="csv">1</data></layer></map>'
        )
        file = {"file": (str(tmp_path / "map.tmx"), map)}
        assert "land.tsx: it was not sent" in send(gm, files=file).json()["detail"]
        sent = {"tileset": ("land.tsx", tileset.read_text().replace("hills", "marsh"))}
        assert "Terrain: 1 marsh." in send(gm, files=file | sent).json()["read"]
    den = '<objectgroup><object template="den.tx" x="9" y="9"/></objectgroup></map>'
    map = map.replace("</map>", den).replace("<map", '<map tilewidth="32" tileheight="32"')
    sent |= {"file": ("map.tmx", map), "template": ("den.tx", '<template><object type="den"/></template>')}
    assert "1 site." in send(gm, files=sent).json()["read"]
    namesakes = [*sent.items(), ("template", ("wild/den.tx", "<template/>"))]
    assert "Two different files are named den.tx" in send(gm, files=namesakes).json()["detail"]


@sqlite_only
def test_a_long_file_is_read_in_a_subprocess_with_the_same_result(server, monkeypatch):
    gm = server.reset(generated()).gm
    before, exported = held(server), export(gm).content
    refusal = send(gm, content=exported[:-9]).json()
    started = []
    monkeypatch.setattr(world_files, "LONGEST_IN_PROCESS", 0)
    monkeypatch.setattr(
        world_files, "in_subprocess", lambda *args, **more: started.append(1) or in_subprocess(*args, **more)
    )
    assert send(gm, content=exported[:-9]).json() == refusal
    assert send(gm, f"replace=true&name={before.name}", content=exported).status_code == 200
    assert (held(server), len(started)) == (before, 2)

"""Coverage over time, contributions by date, where a hex came from, and pins."""

from contextlib import closing

from fogline.rules.hexes import Hex
from tests.support.calling import sqlite_only
from tests.support.client import Client, at
from tests.support.trading import (
    HOME,
    draw,
    found_guild,
    in_archive,
    in_days,
    on_archive_map,
    permit,
    publish_area,
    read,
    submit,
    surveyor,
)
from tests.support.wires import Socket

EAST, WEST = Hex(11, 5), Hex(9, 5)
PIN = "id text author { name } editor { name }"


def history(client, guild, arguments, field="knownHexes"):
    return [it[field] for it in in_archive(client, guild, f"coverageHistory({arguments}) {{ {field} }}")]


def test_an_archive_tells_how_it_grew_who_gave_what_when_and_where_each_hex_came_from(gm):
    area = publish_area(gm, center=EAST, radius=0)
    ann, bob = surveyor(gm, name="Ann"), surveyor(gm, name="Bob")
    guild, days = found_guild(ann, bob), [in_days(gm, day) for day in range(5)]
    assert history(ann, guild, "points: 5") == [0]
    gm.wait(days=1)
    first = submit(ann, guild, draw(ann, [HOME, WEST]))
    gm.wait(days=1)
    bob.go("AREA_SWEEP")
    second = submit(bob, guild, chart := draw(bob, [HOME, EAST]))
    gm.wait(days=2)

    def source(hex):
        return on_archive_map(bob, guild, f"tile(q: {hex.q}, r: {hex.r}) {{ entry {{ id }} }}")["entry"]

    def given(**period):
        arguments = ", ".join(f'{name}: "{it}"' for name, it in period.items())
        found = in_archive(bob, guild, f"contributions({arguments}) {{ nodes {{ contributor {{ name }} }} }}")
        return [it["contributor"]["name"] for it in found["nodes"]]

    daily = f'points: 5, until: "{days[4]}"'
    assert history(bob, guild, daily, "at") == days
    assert history(bob, guild, daily) == [0, 2, 2, 3, 3]
    assert history(bob, guild, f'{daily}, areaId: "{area}"', "percent") == [0, 0, 0, 100, 100]
    assert history(bob, guild, f'points: 2, since: "{days[2]}", until: "8000-01-01T00:00:00Z"') == [2, 3]
    assert history(bob, guild, 'since: "8000-01-01T00:00:00Z"') == []
    assert (given(since=days[1], until=days[2]), given(since=days[2]), given(until=days[1])) == (
        ["Ann"],
        ["Bob"],
        [],
    )
    assert [*map(source, (WEST, HOME, Hex(0, 0)))] == [{"id": first}, {"id": second}, None]
    assert bob.tile(*HOME, "entry { id }") is None
    assert read(bob, chart, "map { tile(q: 10, r: 5) { entry { id } } }")["map"]["tile"] == {"entry": None}

    gm.do("withdrawEntry", entryId=second)
    assert history(bob, guild, f'points: 2, since: "{days[4]}"') == [3, 2]
    assert [*map(source, (HOME, EAST))] == [{"id": first}, None]
    backwards = f'since: "{days[2]}", until: "{days[1]}"'
    for field in (
        *(f"coverageHistory({it})" for it in ("points: 1", "points: 401", 'areaId: "x"', backwards)),
        f"contributions({backwards})",
    ):
        answer = bob.send(f'{{ guild(id: "{guild}") {{ archive {{ {field} {{ __typename }} }} }} }}')
        assert answer["errors"][0]["extensions"]["code"] == "INVALID_INPUT", field


@sqlite_only
def test_a_key_limited_to_the_guild_reads_a_hexs_entry_only_with_its_content(gm):
    guild = found_guild(ann := surveyor(gm))
    entry = submit(ann, guild, draw(ann))
    query = f'{{ mapView(id: "map_{guild}") {{ tile(q: 10, r: 5) {{ entry {{ id }} }} }} }}'
    narrow, wide = (
        Client(gm.server, ann.do("createApiKey", "token", name="Bot", scopes=it, guildId=guild))
        for it in (["GUILD_READ", "MAP_READ"], ["GUILD_READ", "MAP_READ", "CONTENT_READ"])
    )
    assert wide.ask(query) == {"tile": {"entry": {"id": entry}}}
    assert narrow.send(query)["errors"][0]["extensions"]["code"] == "FORBIDDEN"
    assert history(narrow, guild, "points: 2") == [1]


def test_every_change_to_a_pin_is_pushed_with_its_author_until_the_reader_is_shut_out(server, gm):
    ann, bob, reader = (gm.character(name=it) for it in ("Ann", "Bob", "Reader"))
    guild = found_guild(ann, bob, reader)
    on_map = {"mapId": f"map_{guild}", "hex": at(*HOME)}
    change = f"{{ resync deletedIds markers {{ {PIN} }} }}"
    watching = f'markerChanged(mapId: "map_{guild}", resyncFirst: true) {change}'

    def pushed(*markers, deleted=(), resync=False):
        return {"resync": resync, "deletedIds": list(deleted), "markers": list(markers)}

    with closing(Socket(server).greet(token=reader.token)) as wire:
        assert wire.subscribe(watching).event() == pushed(resync=True)
        ann.do("placeMarker", hex=at(*HOME), text="On her own map")
        pin = ann.do("placeMarker", f"marker {{ {PIN} }}", **on_map, text="Iron")
        assert (pin["author"], pin["editor"], wire.event()) == ({"name": "Ann"}, None, pushed(pin))
        bob.do("editMarker", markerId=pin["id"], text="Iron")  # no change
        bob.do("editMarker", markerId=pin["id"], text="Rude")
        assert wire.event() == pushed(pin | {"text": "Rude", "editor": {"name": "Bob"}})
        gm.do("deleteCharacter", characterId=bob.id)
        for which in ({"text": "Rude"}, {"id": pin["id"]}):
            gm.do("removeText", **which)
            assert wire.event() == pushed(pin | {"text": "[removed]", "editor": None})
        ann.do("deleteMarker", markerId=pin["id"])
        assert wire.event() == pushed(deleted=[pin["id"]])
        permit(ann, guild, reader, "SUBMIT")
        assert wire.ending() == "complete"
        assert wire.subscribe(watching, "2").ending() == "NOT_FOUND"
        wire.subscribe(f"markerChanged {change}", "3")
        own = reader.do("placeMarker", f"marker {{ {PIN} }}", hex=at(*HOME), text="Mine")
        assert wire.event() == pushed(own)

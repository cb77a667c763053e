"""The tree of places, and the tokens on them."""

import pytest

from fogline.commands.places import files
from fogline.worlds.places.saved import checked_places
from tests.support.client import at
from tests.support.places import HERE, create, enter, fetch, found, pin, read, upload, visitor


def names(client, place_id, zoom="CITY"):
    return [token["name"] for token in read(client, place_id, f"tokens(zoom: {zoom}) {{ name }}")["tokens"]]


def test_a_generated_town_is_a_tree_that_only_its_visitors_can_walk(server, gm):
    found(gm, "town")
    player, bystander = visitor(gm), visitor(gm)
    assert player.tile(*HERE, "site { place { id } }") == {"place": None}
    with server.statements() as sent:
        town = read(player, enter(player)["id"])
        sent.clear()
        read(
            player,
            town["id"],
            "encounters { parent { id } grid { rows } images { id } tokens { link { id } } }",
        )
    assert len(sent) <= 12
    assert (town["kind"], town["name"], town["parent"]["kind"]) == ("SETTLEMENT", "Ashford", "WORLD")
    assert {each["kind"] for each in town["encounters"]} == {"SHOP", "QUEST", "COMBAT"}
    assert {it["link"]["id"] for it in town["tokens"] if it["link"]} == {
        it["id"] for it in town["encounters"]
    }
    assert player.tile(*HERE, "site { place { id } }") == {"place": {"id": town["id"]}}
    counts = [len(names(player, town["id"], zoom)) for zoom in ("CONTINENT", "COUNTRY", "STATE", "CITY")]
    assert counts == sorted(set(counts))
    shop = next(each["id"] for each in town["encounters"] if each["kind"] == "SHOP")
    assert read(player, shop, "parent { id } tokens { kind }") == {
        "parent": {"id": town["id"]},
        "tokens": [{"kind": "SHOPKEEPER"}],
    }
    assert read(bystander, town["id"]) is read(bystander, shop) is None
    on_truth = gm.ask("{ admin { truth { tile(q: 10, r: 5) { site { place { id grid { width } } } } } } }")
    assert on_truth["truth"]["tile"]["site"]["place"] == {"id": town["id"], "grid": {"width": 64}}


@pytest.mark.parametrize("backend", ["sqlite"])
def test_the_outskirts_show_the_ground_that_the_reader_knows(server, gm):
    found(gm, "town", HERE, (11, 5))
    gm.paint((10, 4), terrain="OCEAN")
    gm.paint((10, 6), movementClass="ROAD")
    player, distant = visitor(gm), visitor(gm, (13, 5))
    distant.go(target=(11, 5))
    rows, partial = (enter(who, "grid { rows }")["grid"]["rows"] for who in (player, distant))
    assert (rows[0][24:40].replace("=", "~"), ":" in rows[-1][30:34], rows[-1][:20].count(":")) == (
        "~" * 16,
        True,
        0,
    )
    assert " " not in "".join(rows)
    assert partial[5][:5] == " " * 5
    assert [row[20:44] for row in partial[15:33]] == [row[20:44] for row in rows[15:33]]
    # They are the reader's map in another form, so they need its scope.
    asked = "{ viewer { character { openings { nodes { place { grid { rows } } } } } } }"
    (error,) = server.key_for(player, "CONTENT_READ").send(asked)["errors"]
    assert (error["extensions"]["code"], "MAP_READ" in error["message"]) == ("FORBIDDEN", True)


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_hidden_token_hides_the_encounter_that_it_leads_to(gm):
    found(gm, "ruin")
    player = visitor(gm)
    assert enter(player) is None
    ruin = create(gm, "WILDERNESS", HERE)
    ambush = create(gm, "COMBAT", name="Ambush", parentId=ruin)
    token = pin(gm, ruin, "Bandits", "ENEMY", hidden=True, linkId=ambush, hex=at(3, 3))
    pin(gm, ruin, "Rubble", zoom="STATE")
    assert (names(player, ruin), names(player, ruin, "COUNTRY")) == (["Rubble"], [])
    assert (read(player, ruin)["encounters"], read(player, ambush)) == ([], None)
    assert names(gm, ruin) == ["Bandits", "Rubble"]
    gm.do("editPlaceToken", tokenId=token, hidden=False, x=0)
    shown = read(player, ruin)["tokens"][0]
    assert (shown["x"], shown["icon"], shown["hex"], shown["link"]["id"]) == (0, "enemy", at(3, 3), ambush)
    gm.do("editPlaceToken", tokenId=token, linkId=None, hex=None)
    assert (read(player, ruin)["tokens"][0]["hex"], read(player, ambush)) == (None, None)
    gm.do("deletePlaceToken", tokenId=token)
    gm.do("editPlace", placeId=ruin, name="The Old Keep")
    assert (names(player, ruin), read(player, ruin)["name"]) == (["Rubble"], "The Old Keep")


def test_a_deleted_place_does_not_come_back_because_someone_else_went_in(gm):
    found(gm, "dungeon")
    player, other = visitor(gm), visitor(gm)
    dungeon = enter(player, "id encounters { id }")
    gm.do("deletePlace", placeId=dungeon["id"])
    assert read(gm, dungeon["encounters"][0]["id"]) is None
    enter(other)
    assert read(player, dungeon["id"]) is None
    assert (enter(player, "id encounters { id }"), player.me("xp")) == (dungeon, 50)


@pytest.mark.parametrize("backend", ["sqlite"])
def test_bad_edits_are_refused_with_their_cause(gm):
    found(gm, "ruin")
    ruin, world = create(gm, "WILDERNESS", HERE), read(gm, None, "id")["id"]
    token = {"placeId": ruin, "kind": "ENEMY", "name": "Wolf", "x": 0, "y": 0}
    for mutation, input, field, words in [
        ("createPlace", {"kind": "SHOP", "name": "Inn", "parentId": ruin}, "kind", "leads to COMBAT"),
        ("createPlace", {"kind": "SHOP", "name": "Inn"}, "parentId", "needs the settlement"),
        ("createPlace", {"kind": "COMBAT", "parentId": ruin}, "name", "cannot be empty"),
        ("createPlace", {"kind": "WORLD"}, "kind", "cannot hold"),
        ("createPlace", {"kind": "SETTLEMENT"}, "hex", "needs a hex"),
        ("createPlace", {"kind": "SETTLEMENT", "hex": at(*HERE)}, "hex", "already holds"),
        ("generatePlace", {"hex": at(1, 1)}, "hex", "no site"),
        ("generatePlace", {"hex": at(-1, 1)}, "hex", "outside the world"),
        ("editPlace", {"placeId": ruin, "published": True}, "published", "Only the world"),
        ("deletePlace", {"placeId": world}, "placeId", "cannot be deleted"),
        ("createPlaceToken", token | {"x": 1.5}, "x", "outside the range"),
        ("createPlaceToken", token | {"tooltip": "a\0"}, "tooltip", "control character"),
        ("createPlaceToken", token | {"linkId": ruin}, "linkId", "that it is on"),
        ("createPlaceToken", token | {"linkId": "plc_\0"}, "linkId", "No such place"),
        ("editPlaceToken", {"tokenId": "tok_none"}, "tokenId", "No such token"),
    ]:
        error = gm.refusal(mutation, **input)
        assert (error["field"], words in error["message"]) == (["input", field], True), error


def test_places_come_back_from_an_export_as_they_were(server, gm):
    found(gm, "town")
    town, world = gm.do("generatePlace", "place { id }", hex=at(*HERE))["id"], read(gm, None, "id")["id"]
    webp = fetch(gm, upload(gm, town)[-1]).content
    pin(gm, world, "Ashford", linkId=town, hex=at(*HERE))
    gm.do("editPlace", placeId=world, published=True)
    saved = server.run(files.dump(server.database))

    gm = server.reset().gm
    assert server.run(files.dump(server.database)) == []
    found(gm, "town")
    server.write(lambda tx: files.restore(tx, server.world, checked_places(saved, server.world.size)))
    assert server.run(files.dump(server.database)) == saved
    player = visitor(gm)
    inside = enter(player, "id image { url }")
    assert fetch(player, inside["image"]["url"]).content == webp
    assert read(player)["tokens"][0]["link"]["id"] == inside["id"]


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_place_in_a_site_that_has_become_something_else_takes_another_visit(gm):
    found(gm, "cart", key="site")
    player = visitor(gm)
    assert enter(player) is None
    found(gm, "dungeon", key="site")
    dungeon = gm.do("generatePlace", "place { id }", hex=at(*HERE))["id"]
    assert read(player, dungeon, "id") is None
    found(gm, "vault", key="site")
    vault = create(gm, "WILDERNESS", HERE)
    assert read(player, vault, "id") is None
    assert (enter(player), player.me("xp")) == ({"id": vault}, 0)

"""`node` and `nodes`, and paging backwards."""

from fogline.resolvers.build import default_schema
from tests.scopes.walls import READING, all_but
from tests.support.calling import call, error_of, new_key, sqlite_only
from tests.support.client import at
from tests.support.places import enter, found
from tests.support.trading import HOME, draw, found_guild, found_towns, post, sell, submit, surveyor

SCHEMA = default_schema().graphql_schema
NODE = "query($id: ID!) { node(id: $id) { id } }"


def furnish(gm):
    """A player with one of each kind of node, and the ordinary query that leads to each."""
    found_towns(gm)
    found(gm, "dungeon")
    player = surveyor(gm, coins=100)
    guild, chart = found_guild(player), draw(player)
    submit(player, guild, draw(player))
    sell(player, draw(player))
    maps = [f"map_{id}" for id in (player.id, chart, guild)]
    for map in maps[::2]:
        player.do("placeMarker", mapId=map, hex=at(*HOME), text="Here")
    on_maps = ["", "tile(q: 10, r: 5)", "chunk(x: 0, y: 0)"]
    expedition = player.me("expeditions { nodes { id } }")["nodes"][0]["id"]
    paths = [
        *([f'mapView(id: "{map}")', part] for map in maps for part in on_maps),
        *([f'mapView(id: "{map}")', "markers", "nodes"] for map in maps[::2]),
        [f'chart(id: "{chart}")'],
        [f'guild(id: "{guild}")'],
        [f'guild(id: "{guild}")', "archive"],
        [f'contract(id: "{post(player)}")'],
        [f'place(id: "{enter(player)["id"]}")'],
        [f'expedition(id: "{expedition}")'],
        ["market", "nodes"],
        ["viewer", "character"],
    ]
    steps = ([*filter(None, path), "id"] for path in paths)
    return player, guild, ["{ " + " { ".join(path) + " }" * len(path) for path in steps]


def id_in(answer):
    found = answer.get("data")
    while isinstance(found, dict | list) and found:
        found = next(iter(found.values() if isinstance(found, dict) else found))
    return found or None


def test_a_node_opens_to_exactly_those_whom_its_ordinary_path_opens_to(gm):
    player, guild, queries = furnish(gm)
    ids = {query: id_in(player.send(query)) for query in queries}
    listed = player.ask("query($ids: [ID!]!) { nodes(ids: $ids) { __typename id } }", ids=[*ids.values()])
    assert [each["id"] for each in listed] == [*ids.values()]
    every_kind = {kind.name for kind in SCHEMA.get_possible_types(SCHEMA.type_map["Node"])}
    assert {each["__typename"] for each in listed} == every_kind

    readers = [
        gm.character(),
        new_key(player, "MAP_READ", "GUILD_READ", guildId=guild),
        *(new_key(player, *all_but(scope)) for scope in READING),
    ]
    for reader in readers:
        for query, id in ids.items():
            answer = reader.send(NODE, id=id)
            assert (id_in(answer) == id) == (id_in(reader.send(query)) == id), query
            if not id_in(answer):
                missing = id.replace(
                    max(id.replace(":", "_").replace("/", "_").split("_"), key=len), "a" * 16
                )
                assert answer == reader.send(NODE, id=missing)


@sqlite_only
def test_an_id_of_nothing_is_null_and_too_many_are_refused(gm):
    player = gm.character()
    own = f"map_{player.id}"
    ids = [
        "",
        "x",
        "map_",
        f"{own}:-1,0",
        f"{own}/9,9",
        f"{own}:01,1",
        f"{own}:{'9' * 50},1",
        "chr_\0",
        "archive_",
    ]
    query = "query($ids: [ID!]!) { nodes(ids: $ids) { id } }"
    assert player.ask(query, ids=ids) == [None] * len(ids)
    assert error_of(call(player, query, {"ids": [own] * 101}))["code"] == "INVALID_INPUT"


def test_a_list_reads_the_same_from_its_end(gm):
    for q in range(5):
        found(gm, "ruin", (9 + q % 3, 5 - q // 3), key=f"ruin {q}")
    player = surveyor(gm, surveying="MASTER")
    for price in 3, 1, 2, 1, 5:
        sell(player, draw(player), price)
        player.do("placeMarker", hex=at(*HOME), text="Here")
    page = "{ nodes { id } pageInfo { hasNextPage hasPreviousPage startCursor } }"
    for read in (
        lambda it: player.ask(f"{{ market(order: CHEAPEST, {it}) {page} }}"),
        lambda it: player.me(f"charts({it}) {page}"),
        lambda it: player.map(f"markers({it}) {page}"),
        lambda it: player.map(f"sites({it}) {page}"),
    ):
        pages = [read("last: 2")]
        while pages[0]["pageInfo"]["hasPreviousPage"]:
            pages.insert(0, read(f'last: 2, before: "{pages[0]["pageInfo"]["startCursor"]}"'))
        assert [node for each in pages for node in each["nodes"]] == read("first: 9")["nodes"]
        assert [each["pageInfo"]["hasNextPage"] for each in pages] == [True, True, False]

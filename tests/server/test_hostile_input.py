"""No input gives a 500. Each argument of the live schema takes each bad value, with all else about it good."""

import base64
import json

from graphql import (
    Undefined,
    get_named_type,
    get_nullable_type,
    is_enum_type,
    is_input_object_type,
    is_leaf_type,
    is_list_type,
    is_non_null_type,
    is_object_type,
)

from fogline.auth.scopes import Scope
from fogline.gates.enforcing import policy_of
from fogline.resolvers.build import default_schema
from tests.support.calling import call, calling, new_key, sqlite_only
from tests.support.charting import draw, explorer
from tests.support.client import at
from tests.support.places import enter, found
from tests.support.trading import TOWN, found_guild, found_towns, in_days, post, publish_area, sell, submit

SCHEMA = default_schema().graphql_schema
CURSORS = [[2**63], [2**63 - 1], [2**62, "a"], [1, "\0"], [2**62, 2**62], [2**62, 2**62, "a"], [-(2**62)] * 3]
BAD = {
    "String": ["a\0b", "x" * 9000],
    "ID": ["\0", "map_cht_\0"],
    "Int": [2**31 - 1, -(2**31)],
    "Float": [1e308, -5e-324],
    "Amount": [2**53 - 1],
    "DateTime": ["8999-12-31T23:59:59Z", "0001-01-01T00:00:00+23:00"],
    "after": ["\0é", *(base64.urlsafe_b64encode(json.dumps(each).encode()).decode() for each in CURSORS)],
}
BAD["before"] = BAD["after"]


# Optional in the schema, but without them the rest is refused before it is read.
NEEDED = {
    "StartExpeditionInput": {"target": at(11, 5)},
    "TileFilter": {"near": at(10, 5), "within": 3},
}


def furnish(gm):
    """A player with one of everything, and a good value for each name of an argument."""
    found_towns(gm)
    area, player, other = publish_area(gm), explorer(gm, "MASTER", coins=500), gm.character()
    guild, chart, for_sale = found_guild(player, other), draw(player), draw(player)
    sell(player, for_sale)
    submit(player, guild, draw(player))
    found(gm, "dungeon")
    player.go("AREA_SWEEP")
    player.take_along(other)
    player.do("shareChart", chartId=chart, scope="GUILD", audienceId=guild)
    return player, {
        "characterId": other.id,
        "guildId": guild,
        "audienceId": guild,
        "chartId": chart,
        "chartIds": chart,
        "areaId": area,
        "contractId": post(player),
        "markerId": player.do("placeMarker", "marker { id }", hex=at(10, 5), text="Here")["id"],
        "placeId": enter(player)["id"],
        "town": at(*TOWN),
        "deadline": in_days(gm, 2),
        "q": 10,
        "r": 5,
    }


def good(kind, name, known):
    kind = get_nullable_type(kind)
    if is_list_type(kind):
        return [good(kind.of_type, name, known)]
    if name in known:
        return known[name]
    if is_input_object_type(kind):
        return required(kind.fields, known) | NEEDED.get(kind.name, {})
    if is_enum_type(kind):
        return next(iter(kind.values))
    return {"String": "a", "ID": "a", "Boolean": True, "DateTime": known["deadline"]}.get(kind.name, 1)


def required(fields, known):
    needed = {name: each for name, each in fields.items() if each.default_value is Undefined}
    return {
        name: good(each.type, name, known) for name, each in needed.items() if is_non_null_type(each.type)
    }


def spoiled(kind, name, known):
    kind = get_nullable_type(kind)
    if is_list_type(kind):
        return [[], *([value] for value in spoiled(kind.of_type, name, known))]
    if kind.name == "HexInput":
        return [at(2**31 - 1, -(2**31)), at(1, 2**31 - 1)]
    if is_input_object_type(kind):
        return list(each_spoiled(kind.fields, good(kind, name, known), known))
    return BAD.get(name) or BAD.get(kind.name, [])


def each_spoiled(fields, usual, known):
    for name, field in fields.items():
        # Null is a hazard only where a resolver may count on a default.
        null = [] if is_non_null_type(field.type) or field.default_value in (None, Undefined) else [None]
        for value in [*spoiled(field.type, name, known), *null]:
            yield usual | {name: value}


def operation(root, way, name, field):
    # A variable may be left out where its argument has a default.
    declared = ", ".join(
        f"${each}: {given.type if given.default_value is Undefined else get_nullable_type(given.type)}"
        for each, given in field.args.items()
    )
    passed = ", ".join(f"{each}: ${each}" for each in field.args)
    inner = "" if is_leaf_type(get_named_type(field.type)) else "{ __typename }"
    if name in SCHEMA.mutation_type.fields or name == "previewExpedition":
        inner = "{ errors { message } }"
    return f"{root}({declared}) {{ {way.replace('@', f'{name}({passed}) {inner}')} }}"


def ways(known):
    """To each type that has a field with arguments."""
    me, guild = "viewer { character { @ } }", f'guild(id: "{known["guildId"]}") {{ @ }}'
    return {
        "Query": "@",
        "Viewer": "viewer { @ }",
        "Admin": "admin { @ }",
        "Character": me,
        "Party": me.replace("@", "party { @ }"),
        "MapView": "map { @ }",
        "Chunk": "map { chunk(x: 0, y: 0) { @ } }",
        "Viewport": "map { viewport(column: 0, row: 0, columns: 3, rows: 3) { @ } }",
        "Chart": f'chart(id: "{known["chartId"]}") {{ @ }}',
        "Contract": f'contract(id: "{known["contractId"]}") {{ @ }}',
        "Place": f'place(id: "{known["placeId"]}") {{ @ }}',
        "Guild": guild,
        "Archive": guild.replace("@", "archive { @ }"),
    }


def assert_no_fault(response, *sent):
    assert response.status_code < 500 and "INTERNAL_SERVER_ERROR" not in response.text, sent


def sweep(client, query, field, known):
    async def requests():
        for variables in each_spoiled(field.args, required(field.args, known), known):
            response = await calling(client, query, variables)
            assert_no_fault(response, query, variables)
            assert response.status_code == 200 and "GRAPHQL_" not in response.text, (query, response.text)

    client.server.run(requests())


def test_no_argument_of_a_query_gives_a_fault(gm):
    player, known = furnish(gm)
    for parent in filter(is_object_type, SCHEMA.type_map.values()):
        for name, field in parent.fields.items():
            if field.args and not parent.name.startswith(("__", "Mutation", "Subscription")):
                query = operation("query", ways(known)[parent.name], name, field)
                sweep(gm if parent.name == "Admin" else player, query, field, known)


def test_no_input_of_a_mutation_gives_a_fault(gm):
    player, known = furnish(gm)
    for name, field in SCHEMA.mutation_type.fields.items():
        query = operation("mutation", "@", name, field)
        sweep(gm if policy_of(field).scope is Scope.ADMIN else player, query, field, known)


@sqlite_only
def test_no_subscription_and_no_token_without_a_character_gives_a_fault(gm):
    player, known = furnish(gm)
    bot = new_key(player, "MAP_READ", "CONTENT_READ", "CHARTS_READ", "GUILD_READ", guildId=known["guildId"])
    for id in BAD["ID"]:
        query = "subscription($id: ID) { mapChanged(mapId: $id) { resync } }"
        assert "NOT_FOUND" in call(player, query, {"id": id}, {"Accept": "text/event-stream"}).text
    preview = f'{{ guild(id: "{known["guildId"]}") {{ archive {{ entries {{ nodes {{ chart {{ consumePreview {{ stale }} }} }} }} }} }} }}'
    for client in (bot, gm):
        assert "errors" not in client.send(preview)
    for name, field in SCHEMA.mutation_type.fields.items():
        query, variables = operation("mutation", "@", name, field), required(field.args, known)
        assert_no_fault(call(gm, query, variables), query)


MARK = 'mutation($t: String! = "a") { placeMarker(input: {hex: {q: 1, r: 1}, text: $t}) { errors { code } } }'
BODIES = [
    *(
        json.dumps({"query": MARK, "variables": {name: "?"}}).replace('"?"', value)
        for name in ("t", "unused")
        for value in ('"\\ud800"', "9" * 5000, "1e999", "NaN", "[" * 1000 + "]" * 1000, "[" * 100_000)
    ),
    *(
        json.dumps({"query": template.replace("@", value)})
        for template in (
            "{ market(first: @) { totalCount } }",
            "{ market(filter: {title: @, sellerId: @}) { totalCount } }",
            "{ market(filter: {maxPrice: @}) { totalCount } }",
            'mutation { createCharacter(input: {name: "A", position: {q: 1, r: 1}, encumbrance: @}) { token } }',
        )
        for value in ('"\\ud800"', '"\\u0000"', '"\0"', "9" * 400, "9" * 5000, "1e999", "[" * 150 + "]" * 150)
    ),
    *(
        json.dumps({"query": "{ world { id } }", **fields})
        for fields in (
            {"query": ""},
            {"query": "type A { a: Int }"},
            {"query": "{ ...A } fragment A on Query { ...A }"},
            {"query": "query($a: Boolean = true) { world @skip(if: $a) { id } }", "variables": {"a": None}},
            {"query": "subscription { __typename }"},
            {"operationName": "\0"},
            {"extensions": {"persistedQuery": []}},
            {"extensions": {"persistedQuery": {"version": 1, "sha256Hash": {}}}},
        )
    ),
    b"",
    b"\xff\xfe",
]


def test_no_body_gives_a_fault(gm):
    for number, body in enumerate(BODIES):
        assert_no_fault(call(gm, None, body=body, headers={"Idempotency-Key": str(number)}), body[:200])


def test_no_header_and_no_url_gives_a_fault(server, gm):
    for name in (
        "Authorization",
        "Fogline-Character",
        "Idempotency-Key",
        "Accept",
        "Accept-Encoding",
        "Content-Type",
    ):
        for value in (b"", b"\0", b"\xff;q=;,", b"Bearer \0", b"x" * 9000):
            assert_no_fault(call(gm, MARK, headers={name: value}), name, value)
    for ending in (
        "",
        "query=%ff%00",
        "query=%7Ba%7D&variables=%ED%A0%80",
        "&&=&extensions=3",
        "variables=" + "[" * 2000,
    ):
        request = server.http.get(f"/graphql?{ending}", headers={"Authorization": f"Bearer {gm.token}"})
        assert_no_fault(server.run(request), ending)

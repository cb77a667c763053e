"""Large requests: refused before they are coerced, and gone from memory afterwards."""

import gc
import json
import tracemalloc

import pytest
from graphql import GraphQLInputObjectType, GraphQLList, get_nullable_type, is_non_null_type
from graphql.execution import values
from strawberry.types.arguments import convert_argument

from fogline.commands.world.areas import MAX_AREA_HEXES
from fogline.commands.world.tiles import MAX_EDITS
from fogline.resolvers.build import default_schema
from fogline.server import limits
from fogline.server.operations import documents
from fogline.server.transport import reading
from tests.support.calling import call, calling, error_of

HEX, CHUNK = {"q": 1, "r": 1}, {"x": 0, "y": 0}
CHUNKS = "query($at: [ChunkInput!]!) { map { chunks(at: $at) { x } } }"
NAME = "{ world { name } }"


@pytest.fixture
def backend():
    return "sqlite"


@pytest.fixture
def coerced(monkeypatch):
    def spy(value, kind, coerce=values.coerce_input_value):
        seen.append(str(kind))
        return coerce(value, kind)

    seen = []
    monkeypatch.setattr(values, "coerce_input_value", spy)
    return seen


def mutation(name, times=1):
    fields = " ".join(f"a{n}: {name}(input: $input) {{ errors {{ message }} }}" for n in range(times))
    return f"mutation($input: {name[0].upper()}{name[1:]}Input!) {{ {fields} }}"


@pytest.mark.parametrize(
    ("query", "variables", "limit", "most"),
    [
        (CHUNKS, {"at": [CHUNK] * 290_000}, "objects", limits.OBJECTS.most),
        (CHUNKS, {"at": [CHUNK] * 1001}, "list", 1000),
        (CHUNKS, {"at": dict.fromkeys(map(str, range(1001)))}, "list", 1000),
        ("{ map { chunks(at: [" + "{x: 0, y: 0}" * 1001 + "]) { x } } }", None, "list", 1000),
        (mutation("editTiles"), {"input": {"tiles": [{"hex": HEX}] * 4001}}, "list", 4000),
        (mutation("editTiles"), {"input": {"tiles": {"hazardTags": ["fire"] * 1001}}}, "list", 1000),
        (mutation("createChart"), {"input": {"hexes": [HEX] * 40_001}}, "list", 40_000),
        (mutation("createChart", 499), {"input": {"hexes": [HEX] * 1000}}, "objects", limits.OBJECTS.most),
    ],
    ids=["body", "variable", "fields", "literal", "edits", "tags", "hexes", "reused"],
)
def test_oversized_input_is_refused_before_it_is_coerced(gm, coerced, query, variables, limit, most):
    body = json.dumps({"query": query, "variables": variables}, separators=(",", ":"))
    assert error_of(call(gm, None, body=body)) == {"code": "LIMIT_EXCEEDED", "limit": limit, "most": most}
    assert coerced == []


def test_the_largest_real_inputs_reach_their_commands_and_are_coerced_once(gm, coerced):
    line = [HEX, {"q": 2, "r": 1}] * (MAX_AREA_HEXES + 1)
    sent = {"editTiles": {"tiles": [{"hex": HEX}] * (MAX_EDITS + 1)}, "editAtlas": {"coastlines": [line]}}
    edits, atlas = (
        call(gm, mutation(name), {"input": input}, {"Idempotency-Key": name}).json()["data"]["a0"]["errors"]
        for name, input in sent.items()
    )
    assert (str(MAX_EDITS) in edits[0]["message"].replace(",", ""), atlas) == (True, [])
    assert coerced == ["EditTilesInput!", "EditAtlasInput!"]


def test_a_variable_is_counted_in_the_operation_that_runs_only(gm):
    query = " ".join(CHUNKS.replace("query", f"query Q{n}") for n in range(300))
    (error,) = call(gm.character(), query, {"at": [CHUNK] * 1000}, operationName="Q0").json()["errors"]
    assert "64" in error["message"]


def test_every_input_is_converted_as_strawberry_would(monkeypatch):
    def sample(kind, how):
        kind = get_nullable_type(kind)
        if isinstance(kind, GraphQLList):
            return [sample(kind.of_type, how)]
        if not isinstance(kind, GraphQLInputObjectType):
            return kind.name
        return {
            name: sample(field.type, how) if how == "full" or is_non_null_type(field.type) else None
            for name, field in kind.fields.items()
            if how != "absent" or is_non_null_type(field.type)
        }

    def converted():
        return [
            repr(convert_argument(sample(kind, how), declared.origin, scalars, schema.config))
            for kind, declared in inputs
            for how in ("full", "null", "absent")
        ]

    schema = default_schema()
    scalars = schema.schema_converter.scalar_registry
    kinds = [each for each in schema._schema.type_map.values() if isinstance(each, GraphQLInputObjectType)]
    inputs = [(kind, schema.get_type_by_name(kind.name)) for kind in kinds]
    ours = converted()
    for _, declared in inputs:
        monkeypatch.setattr(declared, "from_input", None)
    assert len(inputs) > 50 and ours == converted()


PADDING = "x" * 2**19
REFUSED = {
    "not JSON": '{"query": "' + PADDING,
    "syntax": json.dumps({"query": "?" + PADDING}),
    "a wrong variable": json.dumps({"query": CHUNKS, "variables": {"at": PADDING}}),
    # This one is executed, so it lies in a reference cycle until the sweep.
    "a cursor": json.dumps(
        {"query": "query($at: String) { market(after: $at) { totalCount } }", "variables": {"at": PADDING}}
    ),
    "a scope": json.dumps({"query": "{ admin { __typename } }", "variables": {"unused": PADDING}}),
}


@pytest.mark.parametrize("body", REFUSED.values(), ids=REFUSED)
def test_refused_bodies_do_not_pile_up(server, gm, monkeypatch, body):
    async def parts():
        for start in range(0, len(body), 2**16):
            yield body[start : start + 2**16].encode()

    monkeypatch.setattr(reading, "SWEEP_AFTER_BYTES", 2 * len(PADDING))
    player = gm.character()
    gc.freeze()  # or each sweep spends seconds on what earlier tests have left
    gc.disable()
    tracemalloc.start()
    try:
        answers = server.together(*(calling(player, None, body=parts()) for _ in range(12)))
        assert all("errors" in each.json() for each in answers)
        assert tracemalloc.get_traced_memory()[0] < 6 * len(PADDING)
    finally:
        tracemalloc.stop()
        gc.enable()


def test_kept_documents_are_weighed_by_their_tokens(server, monkeypatch):
    monkeypatch.setattr(documents, "TOKENS_KEPT", 3000)
    kept = documents.Documents(server.operations.schema.graphql_schema)
    queries = [f"{{ map {{ chunks(at: [{f'{{x: {n}, y: 0}}' * 150}]) {{ x }} }} }}" for n in range(3)]
    for query in queries:
        kept(query)
    assert [query in kept for query in queries] == [False, True, True]

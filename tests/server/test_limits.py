"""Cost, each stated limit, and what the transport adds: CORS, compression and persisted queries."""

import re
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace

import pytest
from graphql import FragmentDefinitionNode, OperationDefinitionNode, get_introspection_query, parse

from fogline.gates import cost
from fogline.resolvers.build import default_schema
from fogline.rules.hexes import Size
from fogline.server import limits
from fogline.server.operations.documents import read_document
from tests.support.calling import call, error_of, server_with

ROOT = Path(__file__).parents[2]
NAME = "{ world { name } }"
ORIGIN = "https://maps.example"


@pytest.fixture
def backend():
    return "sqlite"


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    with server_with(tmp_path_factory.mktemp("public"), rate_limit=600, cors_origins=f"{ORIGIN}/") as server:
        yield server


def points(client, query, **variables):
    return client.send(query, **variables)["extensions"]["cost"]


def costs(query, size):
    """Of each operation, with its variables at their defaults."""
    schema, nodes = default_schema().graphql_schema, parse(query).definitions
    fragments = {each.name.value: each for each in nodes if isinstance(each, FragmentDefinitionNode)}
    known = {"schema": schema, "fragment_definitions": fragments, "variables": {}}
    return [
        cost.estimate(SimpleNamespace(operation=each, **known), size.chunk_count)
        for each in nodes
        if isinstance(each, OperationDefinitionNode)
    ]


def test_the_documented_queries_and_introspection_are_far_below_the_limits():
    pages = "".join(path.read_text() for path in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")])
    queries = re.findall(r"```graphql\n(.*?)```", pages, re.S)
    assert len(queries) > 15
    for query in [*queries, get_introspection_query()]:
        read_document(default_schema().graphql_schema, query)
        assert len(re.findall(r"\w+", query)) < limits.FIELDS.most / 5
        for each in costs(query, Size(160, 120)):
            assert each.points < limits.COST.most / 10, query
            assert each.depth <= limits.DEPTH.most * (2 / 3 if "__schema" in query else 1 / 2), query


def test_the_largest_world_can_still_be_searched_and_routed():
    query = "{ map { route(from: {q: 0, r: 0}, to: {q: 1, r: 0}) { hexes { q } } search(filter: {}) { totalCount } } }"
    assert costs(query, Size(1000, 1000))[0].points < limits.COST.most / 4


def test_the_page_for_tool_authors_states_every_limit():
    page = (ROOT / "docs/tools/requests.md").read_text()
    for limit in vars(limits).values():
        if isinstance(limit, limits.Limit):
            assert f"| `{limit.name}` | {limit.most:,} " in page


def test_cost_grows_with_list_sizes_however_they_are_given(gm):
    player, page = gm.character(), "{ nodes { id seller { name } } }"
    by_variable = f"query($n: Int! = 20) {{ market(first: $n) {page} }}"
    assert points(player, f"{{ market {page} }}") == points(player, by_variable)
    assert points(player, by_variable, n=100) == points(player, f"{{ market(first: 100) {page} }}")
    assert points(player, by_variable, n=100) > points(player, by_variable) > points(player, by_variable, n=1)
    chunks = "query($at: [ChunkInput!]!) { map { chunks(at: $at) { tiles { q r state } } } }"
    one, ten = (points(player, chunks, at=[{"x": 0, "y": 0}] * count) for count in (1, 10))
    assert 9 * one <= ten <= 10 * one


def test_a_mutation_costs_by_its_kind_and_by_the_lists_in_its_input(gm):
    player = gm.character()
    by_variable = 'mutation($hexes: [HexInput!]!) { createChart(input: {kind: MAP_SHEET, title: "", hexes: $hexes}) { __typename } }'
    one, many = (points(player, by_variable, hexes=[{"q": 1, "r": 1}] * count) for count in (1, 301))
    written = by_variable.replace("($hexes: [HexInput!]!)", "").replace(
        "$hexes", "[" + "{q: 1, r: 1}" * 301 + "]"
    )
    assert many == one + 300 == points(player, written)
    assert one > 2 * points(player, 'mutation { deleteMarker(input: {markerId: ""}) { __typename } }')


def test_what_the_first_release_let_through_at_its_cost_limit_still_passes():
    route = "route(from: {q: 0, r: 0}, to: {q: 1, r: 0}) { estimatedMinutes }"
    for size, root, field, count in [
        (Size(160, 120), "{{ map {{ {} }} }}", route, 69),
        (Size(160, 120), "{{ map {{ {} }} }}", "goingStale { totalCount }", 103),
        (Size(160, 120), "{{ map {{ {} }} }}", "search(filter: {}) { totalCount }", 204),
        (Size(480, 400), "{{ map {{ {} }} }}", route, 8),
        (Size(480, 400), "mutation {{ {} }}", 'archiveChart(input: {chartId: ""}) { errors { code } }', 500),
    ]:
        (each,) = costs(root.format(" ".join(f"a{n}: {field}" for n in range(count))), size)
        assert each.points <= limits.COST.most, field


def test_opening_a_map_is_no_dearer_for_the_size_of_the_world():
    versions = "{ map { knownChunks { x y version } } }"
    (large,), (small,) = (costs(versions, size) for size in (Size(480, 400), Size(200, 160)))
    assert large.points == small.points < 7000


def test_cost_is_the_same_whatever_the_requester_knows(gm):
    newcomer, walker = gm.character(), gm.character()
    walker.go(target=(20, 5))
    query = "{ map { knownChunks { tiles(knownOnly: true) { q } } } }"
    assert points(newcomer, query) == points(walker, query)


def test_a_variable_may_size_a_list_in_one_operation_and_be_an_object_in_another(gm):
    query = "query A($n: Int!) { market(first: $n) { totalCount } } query B($n: HexInput) { townBoard(town: $n) { totalCount } }"
    assert "errors" not in call(gm, query, {"n": {"q": 1, "r": 1}}, operationName="B").json()


def spreads(count, each):
    chain = " ".join(f"fragment F{n} on Query {{ {f'...F{n + 1} ' * each} }}" for n in range(count))
    return f"{{ ...F0 }} {chain} fragment F{count} on Query {NAME}"


def aliases(count):
    return "{ " + " ".join(f"a{n}: __typename" for n in range(count)) + " }"


def nested(depth):
    steps = (["party", "leader"] * depth)[: depth - 3]
    return "{ viewer { character { " + " { ".join([*steps, "id"]) + " }" * depth


PAST = [
    ("body", " " * limits.BODY.most),
    ("tokens", "{ a(b: [" + "1 " * limits.TOKENS.most + "]) }"),
    ("fields", "{ " + "a " * limits.FIELDS.most + "}"),
    ("aliases", aliases(limits.ALIASES.most + 1)),
    ("depth", nested(limits.DEPTH.most + 1)),
    ("depth", "{ a(b: " + "[" * 5000),
    ("nesting", spreads(200, 1)),
    ("repeats", "{ world { " + "name " * 999 + "} }"),
    (
        "spreads",
        spreads(150, 1).replace(
            "{ ...F0 }", " ".join(f"query Q{n} {{ ...F{n % 20} ...F{n // 20} }}" for n in range(400))
        ),
    ),
    ("cost", spreads(40, 2)),
    (
        "cost",
        "{ market(first: 100) { nodes { chart { copies(first: 100) { nodes { copies { totalCount } } } } } } }",
    ),
]


@pytest.mark.parametrize(("name", "query"), PAST, ids=[name for name, _ in PAST])
def test_past_a_limit_comes_a_refusal_that_names_it(server, gm, name, query):
    with server.statements() as sent:
        response = call(gm, query, headers={"Accept": "application/graphql-response+json"})
    most = getattr(limits, name.upper()).most
    assert error_of(response) == {"code": "LIMIT_EXCEEDED", "limit": name, "most": most}
    assert (response.status_code, len(sent)) == (413 if name == "body" else 400, 1)


def test_a_query_at_a_limit_runs(gm):
    for query in (aliases(limits.ALIASES.most), nested(limits.DEPTH.most), spreads(50, 1)):
        assert "errors" not in gm.character().send(query)


@pytest.mark.parametrize("word", ["tokens", "deep"])
def test_a_syntax_error_is_not_taken_for_a_limit(gm, word):
    assert error_of(call(gm, f"{NAME} {word}")) == {"code": "GRAPHQL_PARSE_FAILED"}


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"], ids=["LF", "CRLF", "CR"])
def test_an_error_is_placed_by_line_and_column(gm, ending):
    errors = gm.send(ending.join(["{ first", "", "  world { third }", "}"]))["errors"]
    assert [it["locations"] for it in errors] == [[{"line": 1, "column": 3}], [{"line": 3, "column": 11}]]


@pytest.mark.parametrize(
    ("field", "most"),
    [
        ("markers(first: 101) { totalCount }", 100),
        ("search(filter: {}, first: 2147483647) { nodes { q } }", 500),
        ("chunks(at: [" + "{x: 0, y: 0}" * 65 + "]) { x }", 64),
    ],
    ids=["page", "tiles", "chunks"],
)
def test_too_long_a_page_is_told_the_longest(gm, field, most):
    (error,) = gm.character().send(f"{{ map {{ {field} }} }}")["errors"]
    assert (error["extensions"]["code"], str(most) in error["message"]) == ("INVALID_INPUT", True)


def test_cors_opens_to_the_origins_set_and_no_others(public, server):
    def preflight(server, origin):
        asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
        answer = server.run(server.http.options("/graphql", headers={"Origin": origin, **asked}))
        return answer.headers.get("access-control-allow-origin")

    assert preflight(public, ORIGIN) == ORIGIN
    assert preflight(public, "https://other.example") is preflight(server, ORIGIN) is None
    refused = call(public.gm, NAME, headers={"Origin": ORIGIN, "Authorization": ""})
    assert (refused.status_code, refused.headers["access-control-allow-origin"]) == (401, ORIGIN)
    assert "Retry-After" in refused.headers["access-control-expose-headers"]


@pytest.mark.parametrize(
    ("accepted", "used"),
    [
        ("gzip, br", "gzip"),
        ("gzip, zstd", "zstd"),
        ("zstd;q=0.0, GZIP;q=0.5", "gzip"),
        ("identity", None),
        ("zstd;q=0.5, gzip", "gzip"),
        ("gzip;q=0.5, identity", None),
    ],
)
def test_a_long_answer_is_compressed_as_the_client_accepts(gm, accepted, used):
    headers = {"Accept-Encoding": accepted}
    response = call(gm, aliases(100), headers=headers)
    assert (response.headers.get("content-encoding"), len(response.json()["data"])) == (used, 100)
    assert "content-encoding" not in call(gm, NAME, headers=headers).headers


def test_a_persisted_query_is_sent_once_and_known_to_that_key_alone(server, gm):
    digest = sha256(NAME.encode()).hexdigest()
    extensions = {"persistedQuery": {"version": 1, "sha256Hash": digest}}
    assert call(gm, None, extensions=extensions).json()["errors"][0]["message"] == "PersistedQueryNotFound"
    assert call(gm, "{ viewer { id } }", extensions=extensions).status_code == 400
    answer = call(gm, NAME, extensions=extensions).json()
    assert call(gm, None, extensions=extensions).json() == answer
    params = {"extensions": f'{{"persistedQuery":{{"version":1,"sha256Hash":"{digest}"}}}}'}
    by_get = server.http.get("/graphql", params=params, headers={"Authorization": f"Bearer {gm.token}"})
    assert server.run(by_get).json() == answer
    assert error_of(call(gm.character(), None, extensions=extensions))["code"] == "PERSISTED_QUERY_NOT_FOUND"

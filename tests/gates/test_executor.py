"""The compiled executor against the stock one, in data and in errors."""

import dataclasses
import logging

import pytest
from graphql import get_named_type, is_leaf_type
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from fogline import pacing
from fogline.auth.scopes import PLAYER_SCOPES_IN_EFFECT
from fogline.gates.enforcing import policy_of
from fogline.gates.executor import codegen, paced
from fogline.resolvers.build import default_schema
from fogline.rules.hexes import Hex
from fogline.rules.map.records import CHARTED, KnowledgeState
from fogline.server import limits
from tests.support.planting import full_record, plant

TYPES = default_schema().graphql_schema.type_map
GOOD = full_record(CHARTED)
# Each spoils one field, nullable or not, shallow or deep.
BAD = [
    replace(GOOD, ground=None),
    replace(GOOD, content=None),
    replace(GOOD, biome_hint=None),
    replace(GOOD, seen_at=2**60),
    replace(GOOD, survey=replace(GOOD.survey, water_coverage=float("nan"))),
    replace(GOOD, quality=replace(GOOD.quality, confidence=2**40)),
]
PLACES = [
    "chunk(x: 2, y: 1) {{ tiles(knownOnly: true) {} }}",
    "chunks(at: [{{x: 2, y: 1}}, {{x: 9, y: 9}}]) {{ id tiles {} }}",
    "viewport(column: 38, row: 18, columns: 5, rows: 4) {{ tiles {} }}",
    "tiles(at: [{{q: 41, r: 0}}, {{q: -1, r: 0}}, {{q: 40, r: 0}}]) {}",
    "search(filter: {{}}) {{ totalCount edges {{ cursor node {} }} }}",
]
DIRECTIVES = [
    "",
    "",
    "",
    "@skip(if: $a)",
    "@include(if: $b)",
    "@skip(if: true)",
    "@skip(if: $b) @include(if: $a)",
]


@pytest.fixture(params=["sqlite"])
def backend(request):
    return request.param


@pytest.fixture
def fallbacks(server):
    server.operations.fallbacks.clear()
    return server.operations.fallbacks


def reader(server, records):
    player = server.gm.character((44, 7))
    plant(
        server,
        player.id,
        {Hex.at(40 + index % 5, 20 + index // 5): each for index, each in enumerate(records)},
    )
    server.gm.event(Hex.at(41, 20), loss=1, radius=1)
    return player


def under_both(player, query, **variables):
    answers = []
    for player.server.operations.compiled in (False, True):
        player.send(query, **variables)
        answers.append(player.heard[-1][2])
    return answers


def selection(rng, kind, fragments, depth=0):
    parts = []
    for _ in range(rng.randint(1, 8 - 2 * min(depth, 3))):
        directive, roll = rng.choice(DIRECTIVES), rng.random()
        if roll < 0.2 and depth < 3:
            inner = selection(rng, kind, fragments, depth + 1)
            if roll < 0.1:
                parts.append(f"... {rng.choice(['', f'on {kind.name}'])} {directive} {inner}")
            else:
                fragments.append(f"fragment F{len(fragments)} on {kind.name} {inner}")
                parts.append(f"...F{len(fragments) - 1} {directive}")
            continue
        allowed = [
            name
            for name, field in kind.fields.items()
            if policy_of(field).scope in (None, *PLAYER_SCOPES_IN_EFFECT)
            and name != "entry"  # which leads far afield
        ]
        name = rng.choice([*allowed, "__typename"])
        named = get_named_type(kind.fields[name].type) if name in kind.fields else None
        inner = "" if named is None or is_leaf_type(named) else selection(rng, named, fragments, depth + 1)
        parts.append(f"{rng.choice(['', '', f'a_{name}:', f'__class__{name}:'])} {name} {directive} {inner}")
    return f"{{ {' '.join(parts)} }}"


@pytest.mark.parametrize("spoiled", [[], BAD], ids=["good values", "bad values"])
def test_the_compiled_executor_equals_the_stock_one(server, spoiled, caplog, fallbacks, monkeypatch):
    # A drawn selection can be costed far above what these few tiles take.
    monkeypatch.setattr(limits, "COST", dataclasses.replace(limits.COST, most=10**12))
    caplog.set_level(logging.CRITICAL, "fogline")
    if spoiled:  # pausing often, and at other places in each, must not change which errors arise
        monkeypatch.setattr(paced, "LONG_POINTS", 0)
        monkeypatch.setattr(pacing, "SLICE_SECONDS", 0.0002)
    player = reader(server, [*map(full_record, KnowledgeState), *spoiled, GOOD])
    answers = []

    @settings(max_examples=80)
    @given(st.randoms(use_true_random=True), st.sampled_from(PLACES))
    def check(rng, place):
        fragments = []
        asked = place.format(selection(rng, TYPES["Tile"], fragments))
        query = f"query($a: Boolean!, $b: Boolean! = true) {{ map {{ {asked} id @skip(if: $a) @include(if: $b) }} }}"
        query += " ".join(fragments)
        # The same document again, so that a plan kept for other variables would show.
        for variables in ({"a": False}, {"a": True}, {"a": True, "b": False}):
            stock, planned = under_both(player, query, **variables)
            assert planned == stock
            answers.append(stock)

    check()
    assert [answer for answer in answers if not answer.startswith('{"data":')] == []
    assert any('"errors"' in answer for answer in answers) is bool(spoiled)
    assert bool(fallbacks["Tile.*"]) is bool(spoiled)


def test_every_tile_field_that_needs_no_loading_is_compiled(server, fallbacks):
    player = reader(server, map(full_record, KnowledgeState))
    nested = {
        "site": "{ id kind name }",
        "resources": "{ kind yieldBand }",
        "creatures": "{ kind density aggression }",
        "quality": "{ confidence freshness precision }",
        "warnings": "{ id kind freshnessLoss driftMultiplier raisedAt endsAt }",
    }
    fields = " ".join(
        f"{name} {nested.get(name, '')}" for name in TYPES["Tile"].fields if name not in ("area", "entry")
    )
    assert len(player.map(f"chunk(x: 2, y: 1) {{ version tiles {{ __typename {fields} }} }}")["tiles"]) == 50
    assert fallbacks == {}


def test_a_field_with_a_resolver_falls_back_alone(server, fallbacks):
    player = reader(server, [GOOD])
    player.map("chunk(x: 2, y: 1) { tiles { terrain area { name } site { footprint { q } } state } }")
    assert fallbacks == {"[Tile]": 1, "Tile.area": 1, "Tile.site": 1}


def test_fields_past_the_hundredth_fall_back(server, fallbacks):
    query = f"{{ map {{ chunk(x: 2, y: 1) {{ tiles {{ {' '.join(f'a{n}: terrain' for n in range(103))} }} }} }} }}"
    stock, planned = under_both(reader(server, [GOOD]), query)
    assert (planned, fallbacks) == (stock, {"[Tile]": 1, "Tile.terrain": 3})


def test_aliases_never_reach_generated_code(server):
    player = reader(server, [GOOD])
    player.map("chunk(x: 2, y: 1) { tiles { first: terrain q } }")
    compilations = codegen.compile_shape.cache_info().misses
    assert player.map("chunk(x: 2, y: 1) { tiles { raise: terrain exec: q } }")["tiles"][0] == {
        "raise": "HILLS",
        "exec": 40,
    }
    assert codegen.compile_shape.cache_info().misses == compilations


def test_the_setting_turns_it_off(servers):
    player = reader(servers("sqlite, stock executor", "server"), [GOOD])
    assert (
        player.map("chunk(x: 2, y: 1) { tiles { terrain area { name } } }")["tiles"][0]["terrain"] == "HILLS"
    )
    assert player.server.operations.fallbacks == {}


def test_a_null_switch_inside_a_list_gives_the_stock_errors(server):
    query = "query($v: Boolean = true) { map { chunk(x: 2, y: 1) { tiles { q quality { freshness @include(if: $v) } } } } }"
    stock, planned = under_both(reader(server, [GOOD]), query, v=None)
    assert planned == stock
    assert '"errors"' in stock


def test_a_document_does_not_keep_a_selection_that_fragments_have_multiplied(server):
    player, kind = server.gm.character(), get_named_type(TYPES["Query"].fields["map"].type)
    for copies, kept in (2, 1), (25, 0):
        maps, ids = (" ".join(f"a{n}: {it}" for n in range(copies)) for it in ("map { ...F }", "__typename"))
        query = f"{{ {maps} }} fragment F on {kind} {{ {ids} }}"
        assert [len(it) for it in player.send(query)["data"].values()] == [copies] * copies
        assert len(server.operations._kept(query).plans.selections) == kept

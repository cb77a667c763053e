"""A chunk's tiles answered by parts, against the stock executor and against each tile worked out alone."""

import dataclasses
from random import Random

import pytest
from graphql import get_named_type, is_leaf_type
from msgspec.structs import replace

from fogline.gates.enforcing import policy_of
from fogline.rules.hexes import CHUNK_CELLS, ChunkKey, Size, hex_in
from fogline.rules.map.records import CHARTED, EXPLORED, ChartScale, Dispute, KnowledgeState
from fogline.rules.map.sight import Sight
from fogline.rules.world.clock import DAY
from fogline.rules.world.tile_fields import with_values
from fogline.server import limits
from fogline.views.world.cache import WorldCache
from tests.promise.lands import random_land
from tests.support.declaring import random_rules, serving
from tests.support.planting import plant
from tests.support.server import START, plains

# In a world of 65 by 30: for each chunk, how many distinct records it has. One byte indexes at most 255.
DISTINCT = {(0, 0): CHUNK_CELLS, (1, 0): 255, (2, 0): 256, (3, 0): 3, (1, 1): 1, (3, 1): 40}
LOADED = {"area", "entry", "center", "radius"}  # a selection with one of these is not answered by parts
ODD = {str: ['"\\/', "é😀\u2028", "},{"], float: [1e16, -1e-7, 1e300, 5e-324], int: [-(2**31), 2**31 - 1]}


def random_record(rng, rules, number, events):
    odd = {it: rng.choice(ODD[it.type]) for it in rules.fields.custom if it.type in ODD and not it.choices}
    odd = {it: (value,) if it.is_list else value for it, value in odd.items() if rng.random() < 0.3}
    land = replace(with_values(random_land(rng, rules), odd), water_coverage=number / 512, area_id=None)
    sight = Sight(START - rng.choice([0, 9, 40, 900]) * DAY - number, rng.randint(0, events), {}, b"", rules)
    seen = sight.see(replace(land, terrain_kind=land.terrain_kind or f"kind {number}"), EXPLORED, 70)
    if rng.random() < 0.2:
        seen = replace(seen, disputed=True, dispute=rng.choice([None, Dispute(START - number, ("site",))]))
    if rng.random() < 0.1:  # as if seen before the fields were declared
        seen = replace(seen, content=replace(seen.content, extra=()))
    if rng.random() < 0.1:
        seen = rules.scales.abridged(seen, ChartScale.STRUCTURAL)
    # It keeps its deeper layers, so only the gates stand in the way. Those at the edge of a byte always show.
    return replace(
        seen, state=CHARTED if 254 <= number <= 256 else min(rng.choice([*KnowledgeState]), CHARTED)
    )


def selection(rng, kind, deep, whole=False):
    names = [
        name for name, it in kind.fields.items() if name not in LOADED and (deep or not policy_of(it).scope)
    ]
    parts = []
    for name in names if whole else rng.choices([*names, "__typename", *{"custom"} & {*names}], k=6):
        named = get_named_type(kind.fields[name].type) if name in kind.fields else None
        if named and named.name == "Site":
            parts.append("site { id kind name }")
        else:
            inner = selection(rng, named, deep, whole) if named and not is_leaf_type(named) else ""
            parts.append(f"{rng.choice(['', f'a_{name}:'])} {name} {inner}")
    return f"{{ {' '.join(parts)} }}"


@pytest.mark.parametrize("seed", range(2))
def test_tiles_by_parts_are_the_same_bytes(seed, monkeypatch):
    monkeypatch.setattr(limits, "COST", dataclasses.replace(limits.COST, most=10**12))
    rng = Random(seed)
    with serving(rules := random_rules(rng)) as server:
        gm, operations = server.reset(plains(Size(65, 30))).gm, server.operations
        player, tile = gm.character(), operations.schema.graphql_schema.type_map["Tile"]
        narrow, records = server.key_for(player, "MAP_READ"), {}

        def raise_events(count):
            for _ in range(count):
                lasting = rng.choice([{}, {"driftMultiplier": 2.5, "durationMinutes": 3000}])
                gm.event(rng.choice([*server.world.size.hexes()]), rng.randint(1, 30), 12, **lasting)
                gm.wait(rng.choice([0, 700]))

        def answer(reader, asked, compiled=True):
            operations.compiled = compiled
            return reader.map(asked), reader.heard[-1][2]

        raise_events(5)
        for key, count in DISTINCT.items():
            some = [random_record(rng, rules, number, 5) for number in range(count)]
            records |= {hex_in(ChunkKey(*key), cell): some[cell % count] for cell in range(CHUNK_CELLS)}
        plant(server, player.id, {hex: it for hex, it in records.items() if server.world.size.holds(hex)})

        for x, y in DISTINCT:
            for reader, whole in (player, True), (player, False), (narrow, False):
                fields = selection(rng, tile, reader is player, whole)
                known_only = rng.choice(["true", "false"])
                asked = f"chunk(x: {x}, y: {y}) {{ version tiles(knownOnly: {known_only}) {fields} }}"
                assert answer(reader, asked)[1] == answer(reader, asked, compiled=False)[1]
            raise_events(1)  # which the worker adds to the histories that it has kept
        for column, row, columns, rows in (15, 12, 30, 13), (59, 19, 9, 2), (0, 0, 1, 1):
            place = f"column: {column}, row: {row}, columns: {columns}, rows: {rows}"
            for reader, known_only in (player, "true"), (narrow, "false"):
                fields = selection(rng, tile, reader is player)
                asked = f"viewport({place}) {{ tiles(knownOnly: {known_only}) {fields} }}"
                assert answer(reader, asked)[1] == answer(reader, asked, compiled=False)[1]
        assert operations.fallbacks == {}

        # Both executors age a chunk by column. A search ages each tile that it finds alone.
        aged = "{ q r state quality { freshness } staleAt }"
        by_column = {
            (it["q"], it["r"]): it
            for chunk in answer(player, f"knownChunks {{ tiles {aged} }}")[0]
            for it in chunk["tiles"]
        }
        server.game._world_cache = WorldCache()
        alone = player.map(
            f"search(filter: {{states: [EXPLORED, CHARTED, STALE]}}, first: 500) {{ nodes {aged} }}"
        )
        assert {it["state"] for it in alone["nodes"]} == {"EXPLORED", "CHARTED", "STALE"}
        assert alone["nodes"] == [by_column[it["q"], it["r"]] for it in alone["nodes"]]

"""A chunk's version digests all that can be read, and nothing else."""

from enum import Enum
from itertools import combinations

import pytest
from msgspec.structs import replace
from sqlalchemy import LargeBinary, type_coerce, update

from fogline.rules.hexes import Hex
from fogline.rules.map.memory import FirstChunkMemory
from fogline.rules.map.records import CHARTED, EXPLORED, RUMORED, SURVEYED, TRAVERSED, Dispute, SeenSite
from fogline.rules.world.land import Value
from fogline.storage.db.columns import Packing
from fogline.storage.map.maps import load_memories, map_chunks
from tests.promise.steps.looks import whole
from tests.support.calling import sqlite_only
from tests.support.charting import HOME, explorer, places
from tests.support.planting import full_record, plant

pytestmark = sqlite_only
SHALLOW = "state biomeHint routeHint terrain terrainKind movementClass hazardLevel firstHand seenAt scale"
SHALLOW += " elevationBand waterCoverage hazardTags visibilityTags site { id kind name } area { id }"
# Values for the stored fields that `other` cannot vary by itself.
INSTEAD = {
    "concealed_site": SeenSite(7, "den", None),
    "dispute": Dispute(7, ("site",)),
    "own": full_record(TRAVERSED),
    "source_id": "cht_other",
    "stale_since": None,
    "area_id": None,
    "state": None,
}


def variations(value):
    """The value with one stored field changed, for every field however deep."""
    for name in value.__struct_fields__:
        old = getattr(value, name)
        if name in INSTEAD:
            others = [INSTEAD[name]] if INSTEAD[name] else []
        else:
            others = variations(old) if isinstance(old, Value) else [] if old is None else [other(old)]
        yield from (replace(value, **{name: new}) for new in others)


def other(old):
    if isinstance(old, bool | tuple):
        return not old if isinstance(old, bool) else ()
    if isinstance(old, Enum):
        return next(each for each in type(old) if each is not old)
    return old + "s" if isinstance(old, str) else old - 1 if 0 < old <= 100 else old + 1 + old // 10**6


@pytest.mark.parametrize("state", [RUMORED, TRAVERSED, SURVEYED, EXPLORED, CHARTED], ids=lambda it: it.name)
def test_two_records_have_one_version_just_when_they_read_alike(server, gm, state):
    player = gm.character((30, 5))
    readers = {player: whole("Tile"), server.key_for(player, "MAP_READ"): SHALLOW}
    seen = {reader: set() for reader in readers}
    for record in (first := full_record(state).cut_to(state)), *variations(first):
        plant(server, player.id, {Hex(*HOME): record})
        for reader, fields in readers.items():
            chunk = reader.map(f"chunk(x: 0, y: 0) {{ version tiles(knownOnly: true) {{ {fields} }} }}")
            seen[reader].add((chunk["version"], repr(chunk["tiles"])))
    for pairs in seen.values():
        assert len(pairs) > 2
        assert [(a, b) for a, b in combinations(pairs, 2) if a[0] == b[0] or a[1] == b[1]] == []


def test_an_unpublished_areas_change_rate_is_not_in_a_version(server, twin):
    versions = []
    for gm, rate in (server.gm, 1), (twin.gm, 3):
        gm.do("createArea", name="Fen", hexes=places(HOME), changeRate=rate)
        versions.append(explorer(gm).map("chunk(x: 0, y: 0) { version }"))
    assert versions[0] == versions[1]


def test_a_chunk_from_the_first_release_has_the_version_of_one_written_today(server, gm):
    scout = explorer(gm)
    before = scout.map("chunk(x: 0, y: 0) { version }")
    (new,) = server.run(load_memories(server.database, scout.id, None)).values()
    records = tuple(each if each.state else None for each in new.records)
    old = Packing(FirstChunkMemory).pack(FirstChunkMemory(records, b"its own", b"digests", senses=new.senses))
    server.write(lambda tx: tx.run(update(map_chunks).values(memory=type_coerce(old, LargeBinary))))
    assert scout.map("chunk(x: 0, y: 0) { version }") == before

"""A search stops once its page is certain. It must still answer as sorting the whole map would."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fogline.rules.hexes import CHUNK_CELLS, ChunkKey, Hex, Size, distance, gap_to, hex_in
from fogline.rules.map.records import CHARTED
from fogline.storage.map.maps import PackedMemories
from tests.support.planting import full_record, plant
from tests.support.server import plains

SIZE = Size(80, 60)
QUERY = """query($near: HexInput, $first: Int!, $after: String) { map {
  search(filter: {resource: "iron", near: $near}, first: $first, after: $after) {
    nodes { q r } pageInfo { hasNextPage hasPreviousPage endCursor } %s } } }"""


@pytest.fixture
def prospector(server):
    player = server.reset(plains(SIZE)).gm.character()
    known = Random(7).sample(list(SIZE.hexes()), 300)
    plant(server, player.id, dict.fromkeys(known, full_record(CHARTED)))
    return player, known


@pytest.mark.parametrize("backend", ["sqlite"])
@pytest.mark.parametrize("near", [None, Hex.at(0, 0), Hex.at(39, 20), Hex.at(61, 59), Hex.at(-30, 90)])
def test_pages_across_chunks_are_those_of_the_whole_list(prospector, near):
    player, known = prospector
    expected = sorted(known, key=lambda hex: (distance(near, hex) if near else 0, hex))
    after, size = None, 13
    for start in range(0, len(known), size):
        asked = {"near": near and near._asdict(), "first": size, "after": after}
        page = player.ask(QUERY % "totalCount again: totalCount", **asked)["search"]
        assert [Hex(**node) for node in page["nodes"]] == expected[start : start + size]
        assert page["totalCount"] == page["again"] == len(known)
        after = page["pageInfo"].pop("endCursor")
        assert page["pageInfo"] == {"hasNextPage": start + size < len(known), "hasPreviousPage": start > 0}


@pytest.mark.parametrize("backend", ["sqlite"])
def test_the_nearest_is_found_without_unpacking_the_far_chunks(prospector, monkeypatch):
    player, _ = prospector
    unpacked, unpack = [], PackedMemories.__getitem__
    monkeypatch.setattr(PackedMemories, "__getitem__", lambda *given: unpacked.append(1) or unpack(*given))
    assert player.ask(QUERY % "", near=Hex.at(5, 5)._asdict(), first=1)["search"]["nodes"]
    assert len(unpacked) == 2  # its own chunk, and the next, which is too far


@given(st.integers(0, 3), st.integers(0, 3), st.integers(-30, 110), st.integers(-30, 110))
def test_no_hex_of_a_chunk_is_nearer_than_its_gap(x, y, column, row):
    key, hex = ChunkKey(x, y), Hex.at(column, row)
    assert gap_to(key, hex) <= min(distance(hex, hex_in(key, cell)) for cell in range(CHUNK_CELLS))

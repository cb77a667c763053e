"""Long inputs and the whole world's truth are dealt with off the event loop, or in parts."""

import asyncio
import json
import threading

import pytest

from fogline import pacing
from fogline.schema.shared import HexInput
from fogline.server.operations.documents import LONGEST_KEPT
from fogline.server.transport.requests import FEW_OBJECTS
from fogline.storage.truth.land import each_chunk
from tests.support.calling import call, error_of

LINE = [{"q": 1 + n % 2, "r": 1} for n in range(400)]
WRITTEN = " ".join(f"{{q: {hex['q']}, r: $r}}" for hex in LINE)
EDIT = "editAtlas(input: %s) { atlas { roads { q r } } }"
LONG = " " * LONGEST_KEPT


@pytest.fixture
def backend():
    return "sqlite"


@pytest.mark.parametrize(
    ("query", "variables"),
    [
        (f"mutation($in: EditAtlasInput!) {{ {EDIT % '$in'} }}", {"in": {"roads": [LINE]}}),
        (f"mutation($line: [HexInput!]!) {{ {EDIT % '{roads: [$line]}'} }}", {"line": LINE}),
        (f"mutation($r: Int!) {{ {EDIT % f'{{roads: [[{WRITTEN}]]}}'} }}{LONG}", {"r": 1}),
    ],
    ids=["a variable", "a variable in a literal", "a literal"],
)
def test_a_long_list_is_converted_once_and_not_on_the_loop(gm, monkeypatch, query, variables):
    def noted(self, init=HexInput.__init__, **given):
        threads.append(threading.current_thread())
        init(self, **given)

    threads = []
    monkeypatch.setattr(HexInput, "__init__", noted)
    assert call(gm, query, variables).json()["data"]["editAtlas"]["atlas"]["roads"] == [LINE]
    assert len(threads) == len(LINE) and threading.current_thread() not in threads


def test_a_null_within_a_long_literal_is_named_unless_its_field_is_skipped(gm):
    field = "chunks(at: [{x: $x, y: 0}]) @skip(if: $skip) { x }"
    query, player = f"query($x: Int = 0, $skip: Boolean!) {{ map {{ {field} }} }}{LONG}", gm.character()
    assert call(player, query, {"x": None, "skip": True}).json()["data"] == {"map": {}}
    (error,) = call(player, query, {"x": None, "skip": False}).json()["errors"]
    assert error["extensions"]["code"] == "INVALID_INPUT" and "$x" in error["message"]


@pytest.mark.parametrize(
    "fault", [b"NaN", rb'"\ud800"', b'"\xff"', b"[" * 2000 + b"]" * 2000, b"1 1"], ids=range(5)
)
def test_json_of_many_objects_is_read_as_strictly_as_any(gm, fault):
    body = json.dumps({"query": "{ __typename }", "variables": {"a": [{}] * FEW_OBJECTS, "b": 0}}).encode()
    assert call(gm, None, body=body).json()["data"] == {"__typename": "Query"}
    assert error_of(call(gm, None, body=body.replace(b"0", fault))) == {"code": "BAD_REQUEST"}


def test_the_loop_turns_between_chunks_of_the_truth(server, monkeypatch):
    async def read():
        turned = []
        async for key, _ in each_chunk(server.database, None):
            assert len(turned) == len(keys)
            keys.append(key)
            asyncio.get_running_loop().call_soon(turned.append, key)

    keys = []
    monkeypatch.setattr(pacing, "SLICE_SECONDS", -1)
    server.run(read())
    assert len(keys) > 1

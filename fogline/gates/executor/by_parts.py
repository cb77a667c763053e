"""Answers a `Table` as JSON, by writing each distinct value once and laying the pieces side by side.

A selection is cut into runs: neighbouring fields that read one part and have one gate. The gate is asked for
each distinct value of what it depends on. Only a value that some item's gate opens is read at all.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import groupby, islice
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from orjson import dumps

from fogline.gates.enforcing import facts_of, policy_of
from fogline.gates.executor.codegen import Answer, Unexpected, compile_shape
from fogline.gates.executor.shapes import Shape
from fogline.gates.executor.size import LARGE_BYTES
from fogline.gates.gate import INHERITED, Gate, Requester
from fogline.gates.tables import NO_PART, SAME_ITEM, Part, Table

_CLOSED = 255  # the index of an item whose gate is closed; where indexes are not bytes, it is -1
_OPEN = bytes(range(_CLOSED))
_FIXED_KEPT, _MOST_FIXED_BYTES = 1000, 16_000

Laid = tuple[Sequence[bytes], int]  # a run's piece of JSON for each item, and a bound on their size in all
_FIXED: dict[tuple[Answer, Hashable], Laid] = {}


class _Field(NamedTuple):
    part: str
    gate: Gate
    shape: tuple[str, Shape | None]
    keys: list[str]  # its response key, and those within it


class _Run(NamedTuple):
    part: str
    gate: Gate
    views: tuple[Callable[[Any], Any], ...]  # from an item to the object that these fields are of
    answer: Answer
    is_flat: bool  # none of its fields is an object, within which there could be a gate
    nulls: bytes  # its answer where the gate is closed
    before: bytes = b""
    after: bytes = b""


class ByParts:
    def __init__(self, runs: list[_Run]) -> None:
        self._runs = runs

    @classmethod
    def of(cls, shape: Shape, keys: list[str]) -> "ByParts | None":
        """None unless every field of the selection can be answered in this way."""
        runs = _runs_of(shape, iter(keys), ())
        if not runs:
            return None
        return cls([*runs[:-1], runs[-1]._replace(after=runs[-1].after + b",")])

    def written(self, table: Table[Any], requester: Requester) -> bytes:
        """The list, in JSON. It raises on anything unusual, and on an answer too large to write at once."""
        pieces = self.pieces(table, requester)
        pieces[0] = b"[" + pieces[0]
        pieces[-1] = pieces[-1][:-1] + b"]"
        return b"".join(pieces)

    def across(self, tables: Sequence[list[bytes]], lines: Sequence[Sequence[int]]) -> bytes:
        """A `Band`'s items in JSON, without brackets, given the `pieces` of each of its tables."""
        unread, width = [iter(each) for each in tables], len(self._runs)
        pieces: list[bytes] = []
        for line in lines:
            for rest, count in zip(unread, line, strict=True):
                pieces += islice(rest, count * width)
        pieces[-1] = pieces[-1][:-1]
        return b"".join(pieces)

    def pieces(self, table: Table[Any], requester: Requester) -> list[bytes]:
        """For each item, a piece for each run. An item's last piece ends in a comma."""
        count, width, most = len(table), len(self._runs), 0
        parts, gates = _Parts(table), _Gates(requester)
        pieces: list[bytes] = [b""] * (count * width)
        for place, run in enumerate(self._runs):
            part = parts[run.part]
            if part.key is not None and run.gate is INHERITED:
                laid, size = _fixed(run, part, requester)
            else:
                closing = run.gate.depends_on and gates.closing(run.gate, parts[run.gate.depends_on])
                laid, size = _laid(
                    run, part, _closed(part.indexes, closing) if closing else part.indexes, requester
                )
            if (most := most + size) > LARGE_BYTES:
                raise Unexpected
            pieces[place::width] = laid
        return pieces


class _Parts(dict[str, Part[Any]]):
    def __init__(self, table: Table[Any]) -> None:
        self._table = table

    def __missing__(self, name: str) -> Part[Any]:
        return self.setdefault(name, self._table.part(name))


class _Gates:
    """What the gates say of one table's items, to one requester."""

    def __init__(self, requester: Requester) -> None:
        self._requester = requester
        self._items: dict[int, list[tuple[int, Any]]] = {}
        self._closings: dict[int, bytes] = {}

    def closing(self, gate: Gate, part: Part[Any]) -> bytes:
        """For each item, `_CLOSED` if the gate is, and otherwise 0. `part` is what the gate depends on."""
        if id(gate) not in self._closings:
            if id(part) not in self._items:
                distinct = _distinct(part.indexes)
                self._items[id(part)] = list(zip(distinct, part.items(distinct), strict=True))
            shut = [index for index, item in self._items[id(part)] if not gate.opens(item, self._requester)]
            if type(part.indexes) is bytes:
                table = bytearray(256)
                for index in shut:
                    table[index] = _CLOSED
                self._closings[id(gate)] = part.indexes.translate(table)
            else:
                self._closings[id(gate)] = bytes(_CLOSED * (index in shut) for index in part.indexes)
        return self._closings[id(gate)]


def _closed(indexes: Sequence[int], closing: bytes) -> Sequence[int]:
    if type(indexes) is bytes:
        return (int.from_bytes(indexes) | int.from_bytes(closing)).to_bytes(len(closing))
    return [-1 if closed else index for index, closed in zip(indexes, closing, strict=True)]


def _fixed(run: _Run, part: Part[Any], requester: Requester) -> Laid:
    """For a part that has a key, and fields that have no gate."""
    if (laid := _FIXED.get(key := (run.answer, part.key))) is None:
        laid = _laid(run, part, part.indexes, requester)
        if laid[1] <= _MOST_FIXED_BYTES and run.is_flat:
            if len(_FIXED) >= _FIXED_KEPT:
                del _FIXED[next(iter(_FIXED))]
            _FIXED[key] = laid
    return laid


def _laid(run: _Run, part: Part[Any], indexes: Sequence[int], requester: Requester) -> Laid:
    wanted = _distinct(indexes)
    items = part.items(wanted)
    for view in run.views:
        items = list(map(view, items))
    rows, _ = run.answer(items, requester)
    around = b"%b%%b%b" % (run.before, run.after)  # a response key has no percent sign
    own, nulls = [around % dumps(row)[1:-1] for row in rows], around % run.nulls
    written = [nulls] * (256 if type(indexes) is bytes else max(wanted, default=0) + 2)
    for index, piece in zip(wanted, own, strict=True):
        written[index] = piece
    laid = itemgetter(*indexes)(written) if len(indexes) > 1 else [written[indexes[0]]]
    return laid, len(indexes) * max(map(len, [nulls, *own]))


def _distinct(indexes: Sequence[int]) -> Sequence[int]:
    """In order, and without the one for a closed gate."""
    if type(indexes) is bytes:
        return _OPEN.translate(None, _OPEN.translate(None, indexes))
    return sorted(set(indexes) - {-1})


def _runs_of(shape: Shape, keys: Iterator[str], views: tuple[Callable[[Any], Any], ...]) -> list[_Run] | None:
    """The runs of one object, with its braces."""
    fields: list[_Field] = []
    for each in shape.fields:
        if each is None:
            return None
        name, inner = each
        own_keys = list(islice(keys, 1 + (inner.size if inner else 0)))
        if name == "__typename":
            fields.append(_Field(NO_PART, INHERITED, each, own_keys))
            continue
        policy = policy_of(shape.type.fields[name])
        if policy.part is None or not (policy.gate is INHERITED or policy.gate.depends_on):
            return None
        fields.append(_Field(policy.part, policy.gate, each, own_keys))
    runs: list[_Run] = []
    for (part, gate), group in groupby(fields, attrgetter("part", "gate")):
        alike = list(group)
        if part != SAME_ITEM:
            own = Shape(shape.type, tuple(it.shape for it in alike))
            answer = compile_shape(own, gates_decided=True)([key for it in alike for key in it.keys])
            nulls = dumps(dict.fromkeys(it.keys[0] for it in alike))[1:-1]
            runs.append(
                _Run(part, gate, views, answer, not any(it.shape[1] for it in alike), nulls, before=b",")
            )
            continue
        for _, _, (name, inner), (key, *inner_keys) in alike:
            at = facts_of(shape.type.fields[name]).reads
            assert at and inner
            view = attrgetter(at) if isinstance(at, str) else at
            if gate is not INHERITED or not (within := _runs_of(inner, iter(inner_keys), (*views, view))):
                return None
            runs += [within[0]._replace(before=b",%b:%b" % (dumps(key), within[0].before)), *within[1:]]
    if runs:
        runs[0] = runs[0]._replace(before=b"{" + runs[0].before[1:])
        runs[-1] = runs[-1]._replace(after=runs[-1].after + b"}")
    return runs

"""Turns a shape into one Python function that answers for many items of a list.

The function knows only the common case. On any value that it does not expect it raises, having changed
nothing, and the stock executor does that object again and words the error. Aliases reach it as arguments.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import count
from typing import Any

from graphql import (
    GraphQLEnumType,
    GraphQLList,
    GraphQLNonNull,
    GraphQLObjectType,
    GraphQLScalarType,
    get_nullable_type,
)

from fogline.gates.enforcing import facts_of, policy_of, type_facts
from fogline.gates.executor.shapes import Shape
from fogline.gates.executor.size import VALUE_BYTES
from fogline.gates.gate import INHERITED, Gate, Requester
from fogline.gates.strawberry_internals import enum_names

# The rows for the first of the items, as many as make a batch, and roughly their size as JSON.
Answer = Callable[[Sequence[Any], Requester], tuple[list[dict[str, Any]], int]]

BATCH_BYTES = 200_000  # hundreds of wide rows, which take a few milliseconds at worst
# An object whose own lists take it past this is left to the stock executor, which can pause within it.
_MOST_BYTES = 2 * BATCH_BYTES

# Values that each built-in scalar passes through unchanged. Python compares small integers fastest.
_AS_IS = {
    "Int": "type({0}) is int and -999_999_999 < {0} < 999_999_999",
    "Float": "type({0}) is float and {0} - {0} == 0",
    "String": "type({0}) is str",
    "ID": "type({0}) is str",
    "Boolean": "type({0}) is bool",
}


class Unexpected(Exception):
    pass


@lru_cache(maxsize=512)
def compile_shape(shape: Shape, gates_decided: bool = False) -> Callable[[list[str]], Answer]:
    """Returns a function from a selection's response keys to its `Answer`.

    With `gates_decided`, the caller has found the gates of the outermost fields open for every item.
    """
    writer = _Writer()
    writer.answer(shape, gates_decided)
    namespace = {"Unexpected": Unexpected, **writer.constants}
    exec(compile(writer.source(), f"<plan for {shape.type.name}>", "exec"), namespace)
    bind: Callable[[list[str]], Answer] = namespace["bind"]
    return bind


def _coercing(scalar: GraphQLScalarType) -> Callable[[Any], Any]:
    def coerce(value: Any) -> Any:
        coerced = scalar.coerce_output_value(value) if type(value) in (int, float, str, bool) else None
        if coerced is None:
            raise Unexpected
        return coerced

    return coerce


class _Writer:
    def __init__(self) -> None:
        self.constants: dict[str, Any] = {}
        self._once: list[str] = []  # run when keys are bound
        self._each_call: list[str] = []
        self._body: list[str] = []
        self._depth, self._numbers, self._keys = 2, count(), count()

    def source(self) -> str:
        once = [f"    {line}" for line in self._once]
        each_call = [f"        {line}" for line in self._each_call]
        return "\n".join(
            [
                "def bind(keys):",
                *once,
                "    def answer(items, requester):",
                *each_call,
                *self._body,
                "    return answer",
            ]
        )

    def answer(self, shape: Shape, gates_decided: bool) -> None:
        self._line("rows, size = [], 0")
        with self._block("for item in items:"):
            self._line(f"rows.append({self._object('item', shape, gates_decided)})")
            self._line(f"if size > {BATCH_BYTES}: break")
        self._line("return rows, size")

    def _object(self, source: str, shape: Shape, gates_decided: bool = False) -> str:
        row, blank = self._name("row"), self._name("blank")
        facts = type_facts(shape.type)
        self._line(f"if type({source}) is not {self._constant(facts and facts.cls)}: raise Unexpected")
        # Copying a row of nulls is quicker than building one, and leaves nothing to do for a closed gate.
        self._line(f"{row} = {blank}.copy()")
        gates = [
            self._gate(shape.type, each[0]) if each and not gates_decided else INHERITED
            for each in shape.fields
        ]
        opened = self._decide(source, gates)
        keys, compiled = [], []
        read: dict[str, str] = {}
        for each, gate in zip(shape.fields, gates, strict=True):
            keys.append(key := self._name("key"))
            self._once.append(f"{key} = keys[{next(self._keys)}]")
            if each:
                compiled.append(f"len({key}), ")
                with self._block(f"if {opened[gate]}:" if gate in opened else None):
                    self._field(source, shape.type, *each, into=f"{row}[{key}]", read=read)
        row_size = self._name("row_size")
        self._once.append(f"{row_size} = sum([{''.join(compiled)}]) + {VALUE_BYTES * len(compiled)}")
        self._line(f"size += {row_size}")
        self._once.append(f"{blank} = dict.fromkeys([{', '.join(keys)}])")
        return row

    def _decide(self, source: str, gates: list[Gate]) -> dict[Gate, str]:
        """Asks each gate once an object; or, if it depends on one attribute alone, once a value of that."""
        opened = {gate: self._name("opened") for gate in dict.fromkeys(gates) if gate is not INHERITED}
        for attribute in dict.fromkeys(gate.depends_on for gate in opened):
            asked = [gate for gate in opened if gate.depends_on == attribute]
            names = "".join(f"{opened[gate]}, " for gate in asked)
            answers = "".join(f"{self._constant(gate)}.opens({source}, requester), " for gate in asked)
            if attribute is None:
                self._line(f"{names}= {answers}")
                continue
            decided = self._name("decided")
            self._each_call.append(f"{decided} = {{}}")
            self._line(f"try: {names}= {decided}[{source}.{attribute}]")
            self._line(f"except KeyError: {names}= {decided}[{source}.{attribute}] = {answers}")
        return opened

    def _field(
        self,
        source: str,
        kind: GraphQLObjectType,
        name: str,
        shape: Shape | None,
        into: str,
        read: dict[str, str],
    ) -> None:
        """`read` names the variables that hold the fields read so far, for their aliases to share."""
        if name == "__typename":
            self._line(f"{into} = {self._constant(kind.name)}")
            return
        field = kind.fields[name]
        if name not in read:
            read[name], at = self._name("value"), facts_of(field).reads
            reading = f"{source}.{at}" if isinstance(at, str) else f"{self._constant(at)}({source})"
            self._line(f"{read[name]} = {reading}")
        value = read[name]
        with self._block(None if isinstance(field.type, GraphQLNonNull) else f"if {value} is not None:"):
            self._line(f"{into} = {self._value(value, get_nullable_type(field.type), shape)}")

    def _value(self, value: str, kind: Any, shape: Shape | None) -> str:
        """Writes what it takes, and returns the expression for a value that is not null."""
        if isinstance(kind, GraphQLList):
            items, item = self._name("items"), self._name("item")
            self._line(f"{items} = ()")
            with self._block(f"if {value} is not {items}:"):  # most lists on a tile are empty
                self._line(f"if type({value}) is not tuple and type({value}) is not list: raise Unexpected")
                self._line(f"{items} = []")
                with self._block(f"for {item} in {value}:"):
                    self._line(f"{items}.append({self._value(item, get_nullable_type(kind.of_type), shape)})")
                    self._line(f"if (size := size + 1) > {_MOST_BYTES}: raise Unexpected")
            return items
        if shape is not None:
            return self._object(value, shape)
        if isinstance(kind, GraphQLEnumType):
            names = enum_names(kind)
            return f"{self._constant(names)}[{value}]"
        if kind.name in ("String", "ID"):
            self._line(f"if type({value}) is str: size += len({value})")
        coerced = f"{self._constant(_coercing(kind))}({value})"
        return (
            f"{value} if {_AS_IS[kind.name].format(value)} else {coerced}" if kind.name in _AS_IS else coerced
        )

    def _gate(self, kind: GraphQLObjectType, name: str) -> Gate:
        return INHERITED if name == "__typename" else policy_of(kind.fields[name]).gate

    def _constant(self, value: Any) -> str:
        self.constants[name := self._name("constant")] = value
        return name

    def _name(self, stem: str) -> str:
        return f"{stem}_{next(self._numbers)}"

    def _line(self, text: str) -> None:
        self._body.append("    " * self._depth + text)

    @contextmanager
    def _block(self, opening: str | None) -> Iterator[None]:
        if opening:
            self._line(opening)
        self._depth += bool(opening)
        yield
        self._depth -= bool(opening)

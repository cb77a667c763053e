"""Turns SQLAlchemy's statements into SQL and arguments for the driver, compiling each shape only once.

Executing through SQLAlchemy would cost several times as much as the database's own work. Building a statement
does too, so those that run often are built once, with a `bindparam` for each value.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Dialect, Executable, Float, Insert

from fogline.storage.db import sqlalchemy_internals as internals

E = TypeVar("E", bound=Executable)
Values = Mapping[str, Any]
Converter = Callable[[Any], Any]

SHAPES_KEPT = 1000
# A list in `IN (...)` makes other SQL for each length. That SQL is kept only for short lists.
SHORT_LIST, LENGTHS_KEPT = 100, 16


def few_rows(statement: E) -> E:
    """Marks a write that touches only a few rows, which it finds by an index. See `Effort`."""
    return statement.execution_options(few_rows=True)


class Effort(Enum):
    """SQLite runs a statement on the event loop if it can, since a trip to a thread costs more."""

    READ = auto()  # it can be stopped and run again if it proves long
    SHORT_WRITE = auto()
    UNKNOWN = auto()


class Query(NamedTuple):
    """A statement that is ready for the driver."""

    sql: str
    arguments: Sequence[Sequence[Any]] = ((),)  # for each time that it is to run
    effort: Effort = Effort.UNKNOWN
    conversions: Sequence[tuple[int, Converter]] = ()

    def converted(self, rows: Sequence[Any]) -> Sequence[Any]:
        if not (rows and self.conversions):
            return rows
        lists = [list(row) for row in rows]
        for index, convert in self.conversions:
            for row in lists:
                row[index] = convert(row[index])
        return list(map(tuple, lists))


class Compiler:
    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._shapes: dict[Hashable, _Shape] = {}

    def query(self, statement: Executable, each: Sequence[Values]) -> Query:
        """The query that runs `statement` once with each set of values. All must have the same names."""
        key = internals.cache_key(statement)
        names = tuple(each[0])
        shape = self._shapes.get((key.key, names)) if key else None
        if shape is None:
            shape = _Shape(statement, names, self._dialect)
            if len(self._shapes) >= SHAPES_KEPT:
                del self._shapes[next(iter(self._shapes))]
            if key:
                self._shapes[key.key, names] = shape
        # The effort is no part of a shape, since SQLAlchemy's key leaves out the mark of `few_rows`.
        return shape.query(each, key.bindparams if key else None, _effort(statement))


class _Shape:
    """What is common to the statements that differ only in their values."""

    def __init__(self, statement: Executable, names: Sequence[str], dialect: Dialect) -> None:
        self._compiled = compiled = internals.compiled(statement, names, dialect)
        self._defaults = [(column.key, column.default.arg) for column in compiled.insert_prefetch]
        self._lists = [name for bind, name in compiled.bind_names.items() if bind.expanding]
        self._converters = [
            (name, _for_each(convert) if bind.expanding else convert)
            for name, bind in {name: bind for bind, name in compiled.bind_names.items()}.items()
            if (convert := bind.type.dialect_impl(dialect).bind_processor(dialect))
        ]
        self._conversions = [
            (index, convert)
            for index, kind in enumerate(internals.result_types(compiled))
            # Both drivers return floats as they are.
            if not isinstance(kind, Float)
            and (convert := kind.dialect_impl(dialect).result_processor(dialect, None))
        ]
        self._kept_expansion = lru_cache(LENGTHS_KEPT)(self._expansion)

    def query(self, each: Sequence[Values], own: Sequence[Any] | None, effort: Effort) -> Query:
        """`own` holds the values that are written in the statement itself."""
        named = [self._named(values, own) for values in each]
        if self._lists:
            (values,) = named
            lengths = tuple(len(values[name]) for name in self._lists)
            sql, places = (self._kept_expansion if sum(lengths) <= SHORT_LIST else self._expansion)(lengths)
            arguments = [[values[name] if at is None else values[name][at] for name, at in places]]
        else:
            sql, order = self._compiled.string, self._compiled.positiontup
            arguments = [[values[name] for name in order] for values in named]
        return Query(sql, arguments, effort, self._conversions)

    def _named(self, values: Values, own: Sequence[Any] | None) -> dict[str, Any]:
        named: dict[str, Any] = self._compiled.construct_params(values, own, escape_names=False)
        for name, default in self._defaults:
            named[name] = default(None) if callable(default) else default
        for name in self._lists:
            named[name] = list(named[name])
        for name, convert in self._converters:
            named[name] = convert(named[name])
        return named

    def _expansion(self, lengths: tuple[int, ...]) -> tuple[str, list[tuple[str, int | None]]]:
        """The SQL for lists of these lengths, and for each argument its name and its index in a list."""
        blanks: dict[str, Any] = dict.fromkeys(self._compiled.bind_names.values())
        blanks |= {name: [None] * length for name, length in zip(self._lists, lengths, strict=True)}
        state = self._compiled.construct_expanded_state(blanks, escape_names=False)
        items = {
            item: (name, at)
            for name, each in state.parameter_expansion.items()
            for at, item in enumerate(each)
        }
        return state.statement, [items.get(name, (name, None)) for name in state.positiontup]


def _for_each(convert: Converter) -> Converter:
    return lambda values: list(map(convert, values))


def _effort(statement: Executable) -> Effort:
    if statement.is_select:
        return Effort.READ
    is_plain_insert = isinstance(statement, Insert) and statement.select is None
    is_short = is_plain_insert or statement.get_execution_options().get("few_rows")
    return Effort.SHORT_WRITE if is_short else Effort.UNKNOWN

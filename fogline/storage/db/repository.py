"""Maps table rows to and from the frozen dataclasses that the rules work on, and pages through them."""

import base64
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar, get_type_hints

import msgspec
from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Delete,
    Select,
    Table,
    bindparam,
    delete,
    func,
    insert,
    select,
    tuple_,
    update,
)

from fogline.rules.checks import between
from fogline.rules.refusals import invalid
from fogline.storage.db.columns import Id
from fogline.storage.db.database import Sql, Transaction
from fogline.storage.db.statements import few_rows

MAX_PAGE, USUAL_PAGE = 100, 20
# Well under asyncpg's 32,767 parameters.
MAX_BATCH = 5000


class Stored(Protocol):
    @property
    def id(self) -> Any: ...


T = TypeVar("T", bound=Stored)
U = TypeVar("U")
V = TypeVar("V")
S = TypeVar("S", Select[*tuple[Any, ...]], Delete)
Where = ColumnElement[bool]


@dataclass(frozen=True)
class PageRequest:
    first: int  # how many items, from whichever end
    after: str | None = None
    before: str | None = None
    from_end: bool = False  # of what lies between the cursors. The page keeps the list's order.

    @classmethod
    def of(
        cls, first: int | None, after: str | None, last: int | None = None, before: str | None = None
    ) -> "PageRequest":
        """From a field's arguments. `last` overrides `first`, which has a default. Relay may null both."""
        length = first if last is None else last
        return cls(USUAL_PAGE if length is None else length, after, before, last is not None)

    def checked(self, limit: int = MAX_PAGE) -> "PageRequest":
        between(self.first, 0, limit, "last" if self.from_end else "first")
        return self

    def position(self, shape: Sequence[type]) -> tuple[Any, ...] | None:
        """The sort key that `after` holds."""
        return _sort_key(self.after, shape, "after")

    def end(self, shape: Sequence[type]) -> tuple[Any, ...] | None:
        """The sort key that `before` holds."""
        return _sort_key(self.before, shape, "before")


def _sort_key(cursor: str | None, shape: Sequence[type], argument: str) -> tuple[Any, ...] | None:
    if cursor is None:
        return None
    try:
        key = msgspec.json.decode(base64.urlsafe_b64decode(cursor + "=="), type=tuple[int | str, ...])
    except (ValueError, msgspec.DecodeError, RecursionError):
        key = ()
    storable = all(abs(part) < 2**63 if isinstance(part, int) else part.isprintable() for part in key)
    if not storable or [type(part) for part in key] != list(shape):
        raise invalid("This cursor did not come from this list.", argument)
    return key


def cursor(key: Sequence[int | str]) -> str:
    return base64.urlsafe_b64encode(msgspec.json.encode(key)).decode().rstrip("=")


@dataclass(frozen=True)
class Page(Generic[U]):
    items: list[U]
    keys: list[Sequence[int | str]]
    has_next: bool
    has_previous: bool
    count: Callable[[], Awaitable[int]]  # a function, since most readers do not ask for the total

    def showing(self, items: Sequence[V | None]) -> "Page[V]":
        """The same page with its items replaced. None drops an item that was deleted after
        the page was read.
        """
        kept = [(item, key) for item, key in zip(items, self.keys, strict=True) if item is not None]
        return Page(
            [item for item, _ in kept], [key for _, key in kept], self.has_next, self.has_previous, self.count
        )


class Repository(Generic[T]):
    """Reads and writes one table as values of one class, whose fields have the columns' names.

    Rows are chosen by conditions, and by keywords for columns that must equal a value. Keywords are quicker,
    since their statement is built only once. As in SQL, None equals nothing.
    """

    def __init__(self, table: Table, kind: type[T], unread: Collection[str] = ()) -> None:
        self.table, self.c = table, table.c
        self._kind = kind
        self._names = [name for name in get_type_hints(kind) if name not in unread]
        self.columns = [table.c[name] for name in self._names]
        self._select = select(*self.columns)
        self._order = [table.c[name] for name in ("stamp", "id") if name in table.c]
        # Built once, since building a statement takes longer than running it.
        self._get = self._select.where(table.c.id == bindparam("id"))
        self._all = self._select.order_by(*self._order)
        self._first = self._all.limit(1)
        self._get_many = self._all.where(table.c.id.in_(bindparam("ids")))
        self._count = select(func.count()).select_from(table)
        self._delete = delete(table)
        self._narrowed: dict[tuple[object, ...], Any] = {}
        self._insert = insert(table)
        self._update = few_rows(update(table).where(table.c.id == bindparam("_id")))

    def without(self, *names: str) -> "Repository[T]":
        """A repository that skips these columns. Use it only to read: its values hold these
        fields' defaults.
        """
        return Repository(self.table, self._kind, names)

    async def get(self, sql: Sql, id: Any) -> T | None:
        """A transaction reads a row only once, until it writes to the table."""
        known = sql.known[self.table] if isinstance(sql, Transaction) else {}
        if (self, id) not in known:
            rows = () if id is None else await sql.rows(self._get, {"id": id})
            known[self, id] = self._value(rows[0]) if rows else None
        found: T | None = known[self, id]
        return found

    def note(self, tx: Transaction, row: Sequence[Any]) -> None:
        """Keeps for `get` a row that another statement has read, as `columns`."""
        value = self._value(row)
        tx.known[self.table][self, value.id] = value

    async def by_id(self, sql: Sql, ids: Collection[Any]) -> dict[Any, T]:
        wanted = list(set(ids))
        found: list[Any] = []
        for start in range(0, len(wanted), MAX_BATCH):
            found += await sql.rows(self._get_many, {"ids": wanted[start : start + MAX_BATCH]})
        return {value.id: value for value in map(self._value, found)}

    async def first(self, sql: Sql, *where: Where, **equal: Any) -> T | None:
        rows = await sql.rows(self._where(self._first, where, equal), equal)
        return self._value(rows[0]) if rows else None

    async def all(self, sql: Sql, *where: Where, **equal: Any) -> list[T]:
        return [self._value(row) for row in await sql.rows(self._where(self._all, where, equal), equal)]

    async def count(self, sql: Sql, *where: Where, **equal: Any) -> int:
        return int((await sql.rows(self._where(self._count, where, equal), equal))[0][0])

    async def page(
        self,
        sql: Sql,
        page_request: PageRequest,
        *where: Where,
        by: str | None = None,
        descending: bool = False,
    ) -> Page[T]:
        """One page, in order of creation, or by the column `by` and then by creation."""
        order = [self.c[by], *self._order] if by else self._order
        statement = self._select.add_columns(*(column.label(None) for column in order)).where(*where)
        shape, from_end = [column.type.python_type for column in order], page_request.checked().from_end
        start, end = page_request.position(shape), page_request.end(shape)
        for key, is_below in (start, descending), (end, not descending):
            if key:
                mark = tuple_(*key, types=[BigInteger() if type(part) is int else Id() for part in key])
                statement = statement.where(tuple_(*order) < mark if is_below else tuple_(*order) > mark)
        ordered = statement.order_by(
            *(column.desc() if descending != from_end else column for column in order)
        )
        rows = await sql.rows(ordered.limit(page_request.first + 1))
        shown, has_more = rows[: page_request.first][:: -1 if from_end else 1], len(rows) > page_request.first
        return Page(
            items=[self._value(row) for row in shown],
            keys=[tuple(row[-len(order) :]) for row in shown],
            has_next=end is not None or (has_more and not from_end),
            has_previous=start is not None or (has_more and from_end),
            count=lambda: self.count(sql, *where),
        )

    async def add(self, tx: Transaction, *values: T) -> None:
        await tx.run_each(self._insert, [self._row(value) for value in values])

    async def save(self, tx: Transaction, value: T) -> T:
        await self.save_fields(tx, [value], *(name for name in self._names if name != "id"))
        return value

    async def save_fields(self, tx: Transaction, values: Sequence[T], *names: str) -> None:
        """Writes these fields of each value, in one call."""
        rows = [{"_id": value.id, **{name: getattr(value, name) for name in names}} for value in values]
        await tx.run_each(self._update, rows)

    async def update(self, tx: Transaction, ids: Collection[Any], **values: Any) -> None:
        """Sets these columns in the rows with these ids."""
        await tx.run_each(self._update, [{"_id": id, **values} for id in ids])

    async def change(self, tx: Transaction, *where: Where, **values: Any) -> int:
        return await tx.run(update(self.table).where(*where).values(**values))

    async def remove(self, tx: Transaction, *where: Where, **equal: Any) -> int:
        """Use keywords only for a few rows, on which little else depends."""
        return await tx.run(self._where(self._delete, where, equal), equal)

    async def discard(self, tx: Transaction, **equal: Any) -> None:
        """As `remove`, with no count, so that it can share a round trip. No row may refer to these."""
        await tx.run_each(self._where(self._delete, (), equal), [equal])

    def _where(self, statement: S, where: Sequence[Where], equal: Collection[str]) -> S:
        if equal:
            if (key := (statement, *equal)) not in self._narrowed:
                narrowed = statement.where(*(self.c[name] == bindparam(name) for name in equal))
                self._narrowed[key] = few_rows(narrowed)
            statement = self._narrowed[key]
        return statement.where(*where) if where else statement

    def _value(self, row: Sequence[Any]) -> T:
        return self._kind(**dict(zip(self._names, row, strict=False)))

    def _row(self, value: T) -> dict[str, Any]:
        return {name: getattr(value, name) for name in self._names}

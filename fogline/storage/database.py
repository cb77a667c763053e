"""Connections and transactions, the same to their callers on SQLite and on PostgreSQL."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from sqlalchemy import Executable, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from fogline.storage.engines import open_engines
from fogline.storage.hot import Hot, render

T = TypeVar("T")
Values = Mapping[str, Any]

# PostgreSQL's serialization failure, deadlock, and the unique violation that a lost race can end in.
_LOST_A_RACE = {"40001", "40P01", "23505"}
_TRIES_IN_COMPANY = 3
_LOCKS = {
    False: text("LOCK TABLE write_gate IN ROW SHARE MODE"),
    True: text("LOCK TABLE write_gate IN EXCLUSIVE MODE"),
}


class Sql(Protocol):
    """Somewhere to read: the pool, or an open transaction."""

    @property
    def is_postgres(self) -> bool: ...

    async def rows(self, statement: Executable | Hot, values: Values | None = None) -> Sequence[Any]: ...


class Transaction:
    def __init__(self, connection: AsyncConnection) -> None:
        self._connection = connection
        self.is_postgres = connection.dialect.name == "postgresql"

    async def rows(self, statement: Executable | Hot, values: Values | None = None) -> Sequence[Any]:
        plain = statement.statement if isinstance(statement, Hot) else statement
        return (await self._connection.execute(plain, values)).all()

    async def run(self, statement: Executable) -> int:
        """Returns how many rows changed."""
        return (await self._connection.execute(statement)).rowcount

    async def run_each(self, statement: Executable, values: Sequence[Values]) -> None:
        if values:
            await self._connection.execute(statement, values)


class Database:
    def __init__(self, url: str) -> None:
        self.reader, self.writer, self.line = open_engines(url)
        self.is_postgres = self.writer.dialect.name == "postgresql"

    async def rows(self, statement: Executable | Hot, values: Values | None = None) -> Sequence[Any]:
        if isinstance(statement, Hot):
            rendered = render(statement, self.reader.dialect)
            return rendered.converted(await self.line.fetch(rendered.sql, rendered.arguments(values or {})))
        try:
            return await self._read(statement, values)
        except DBAPIError as error:
            if not error.connection_invalidated:
                raise
        # The server has been restarted since the pool last used that connection.
        return await self._read(statement, values)

    async def _read(self, statement: Executable, values: Values | None) -> Sequence[Any]:
        # A connection a statement, so that sibling resolvers never share one.
        async with self.reader.connect() as connection:
            return (await connection.execute(statement, values)).all()

    async def write(self, work: Callable[[Transaction], Awaitable[T]], *, alone: bool = False) -> T:
        """Runs `work` as if no one else were writing, and commits unless it raises. It may run again.

        SQLite has one writer anyway. On PostgreSQL transactions are serializable and run side by side;
        one that keeps losing races runs `alone`, with every other writer held at the gate, so it must win.
        """
        for attempt in range(0 if alone else _TRIES_IN_COMPANY):
            try:
                return await self._attempt(work, alone=False)
            except DBAPIError as error:
                if getattr(error.orig, "sqlstate", None) not in _LOST_A_RACE:
                    raise
            await asyncio.sleep(random.uniform(0, 0.01 * 2**attempt))
        return await self._attempt(work, alone=True)

    async def _attempt(self, work: Callable[[Transaction], Awaitable[T]], *, alone: bool) -> T:
        async with self.writer.begin() as connection:
            if self.is_postgres:
                # Unlike an advisory lock, this is granted before the snapshot is taken.
                await connection.execute(_LOCKS[alone])
            return await work(Transaction(connection))

    async def close(self) -> None:
        await self.line.close()
        await self.reader.dispose()
        await self.writer.dispose()

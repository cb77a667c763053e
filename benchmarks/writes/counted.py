"""A script that runs any build's `fogline`, and counts its calls to SQLite in the file that COUNTER names."""

import mmap
import os
import runpy
import sqlite3
from collections.abc import Callable
from functools import partial
from typing import Any


def counting(method: Callable[..., Any]) -> Callable[..., Any]:
    def counted(self: Any, *arguments: Any) -> Any:
        # With no transaction open, a commit or a rollback sends nothing.
        counter[0] += bool(arguments or self.in_transaction)
        return method(self, *arguments)

    return counted


class Cursor(sqlite3.Cursor):
    execute, executemany = counting(sqlite3.Cursor.execute), counting(sqlite3.Cursor.executemany)


class Connection(sqlite3.Connection):
    execute, executemany = counting(sqlite3.Connection.execute), counting(sqlite3.Connection.executemany)
    commit, rollback = counting(sqlite3.Connection.commit), counting(sqlite3.Connection.rollback)

    def cursor(self, factory: type[sqlite3.Cursor] = Cursor) -> sqlite3.Cursor:
        return super().cursor(factory)


if __name__ == "__main__":
    counter = memoryview(mmap.mmap(os.open(os.environ["COUNTER"], os.O_RDWR), 8)).cast("Q")
    sqlite3.connect = sqlite3.dbapi2.connect = partial(sqlite3.connect, factory=Connection)
    sqlite3.Cursor = Cursor  # for code that calls its methods unbound
    runpy.run_module("fogline", run_name="__main__")

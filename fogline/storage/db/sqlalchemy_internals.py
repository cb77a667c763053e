"""Every use of SQLAlchemy's non-public API. Check this module whenever SQLAlchemy is upgraded."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from sqlalchemy import Dialect, Executable
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine
from sqlalchemy.types import TypeEngine


def cache_key(statement: Executable) -> Any:
    """The statement's shape as `key`, and its own values as `bindparams`. None if it may not be cached."""
    return statement._generate_cache_key()  # type: ignore[attr-defined]


def compiled(statement: Executable, names: Sequence[str], dialect: Dialect) -> Any:
    """Compiled for values of these names, and so that it can take the `bindparams` of any like statement."""
    key = cache_key(statement)
    return statement.compile(dialect=dialect, column_keys=list(names), cache_key=key)  # type: ignore[attr-defined]


def result_types(compiled: Any) -> list[TypeEngine[Any]]:
    return [column.type for column in compiled._result_columns]


def adapted(engine: AsyncEngine, connect: Callable[..., Awaitable[Any]], **options: Any) -> Any:
    """The driver connection that `connect` gives, wrapped as an engine's `creator` must return it."""
    dbapi: Any = engine.dialect.loaded_dbapi
    return dbapi.connect(async_creator_fn=connect, **options)


def driver_error(error: BaseException) -> BaseException:
    """The driver's own error inside SQLAlchemy's, which wraps asyncpg's twice. Any other, as it is."""
    if not isinstance(error, DBAPIError) or error.orig is None:
        return error
    return getattr(error.orig, "orig", None) or error.orig

"""Every use of SQLAlchemy's non-public API. Check this module whenever SQLAlchemy is upgraded."""

from collections.abc import Awaitable, Callable
from typing import Any

from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine


def connecting_with(connect: Callable[..., Awaitable[Any]]) -> dict[str, Any]:
    """The connection argument that makes an async dialect call `connect` in place of its driver's own."""
    return {"async_creator_fn": connect}


def adapted(engine: AsyncEngine, connect: Callable[..., Awaitable[Any]], **options: Any) -> Any:
    """The driver connection that `connect` gives, wrapped as an engine's `creator` must return it."""
    dbapi: Any = engine.dialect.loaded_dbapi
    return dbapi.connect(**connecting_with(connect), **options)


def driver_error(error: BaseException) -> BaseException:
    """The driver's own error inside SQLAlchemy's, which wraps asyncpg's twice. Any other, as it is."""
    if not isinstance(error, DBAPIError) or error.orig is None:
        return error
    return getattr(error.orig, "orig", None) or error.orig

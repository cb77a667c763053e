"""Errors as clients see them: each with a stable code, and none with the server's insides."""

import logging
from collections.abc import Iterable
from typing import Any

from graphql import GraphQLError

from fogline.rules.refusals import Refusal

log = logging.getLogger("fogline")

INTERNAL = "Something went wrong in the server. It has been logged."


class Rejected(Exception):
    """A request that is turned away before anything runs."""

    def __init__(
        self, code: str, why: str | Iterable[GraphQLError], status: int = 400, **details: Any
    ) -> None:
        errors = [GraphQLError(why)] if isinstance(why, str) else why
        self.errors = [{**error.formatted, "extensions": {"code": code, **details}} for error in errors]
        self.code, self.status = code, status


def shown(error: GraphQLError) -> dict[str, Any]:
    """An error that arose while the operation ran."""
    cause, formatted = error.original_error, dict(error.formatted)
    if isinstance(cause, Refusal):
        return formatted | {"extensions": {"code": cause.code.name, "field": cause.field}}
    if cause is None or isinstance(cause, GraphQLError):
        return formatted | {"extensions": {"code": "INVALID_INPUT"}}
    log.error("A resolver failed", exc_info=cause)
    return formatted | {"message": INTERNAL, "extensions": {"code": "INTERNAL_SERVER_ERROR"}}

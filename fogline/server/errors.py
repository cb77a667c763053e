"""Errors as clients see them: each has a stable code, and none reveals the server's internals."""

import logging
from collections.abc import Iterable
from typing import Any

from graphql import GraphQLError

from fogline.auth.logins import NoKeySet, Unauthenticated
from fogline.auth.scopes import INCLUDED_IN, Scope, fewest, in_order
from fogline.commands.game import NoWorld, Superseded
from fogline.rules.refusals import Refusal
from fogline.storage.db.engines import cause_of, is_outage

log = logging.getLogger("fogline")

Headers = list[tuple[bytes, bytes]]


class Rejected(Exception):
    """An error that fails the whole request, with its code and HTTP status."""

    def __init__(
        self, code: str, why: str | Iterable[GraphQLError], status: int = 400, **details: Any
    ) -> None:
        errors = [GraphQLError(why)] if isinstance(why, str) else why
        self.errors = [{**_formatted(error), "extensions": {"code": code, **details}} for error in errors]
        self.code, self.status = code, status
        self.headers: Headers = []


def forbidden(what: str, lacking: Iterable[Scope]) -> Rejected:
    """The error for a token that lacks these scopes."""
    least = in_order(fewest(lacking))
    why = f"{what} needs the scope {' and '.join(scope.name for scope in least)}, which this token lacks."
    # Released programs know what the read-only scopes open by the wider scopes' names.
    wider: dict[Scope, Scope] = {
        it: INCLUDED_IN[it] for it in least if it in INCLUDED_IN and it is not Scope.OBSERVE
    }
    why += "".join(f" {wide.name} includes {narrow.name}." for narrow, wide in wider.items())
    released = [scope.name for scope in in_order(frozenset(wider.get(it, it) for it in least))]
    return Rejected("FORBIDDEN", why, 403, scopes=released)


def rejection(error: BaseException) -> Rejected:
    """Converts any exception to the error that the client is sent, and logs unexpected ones."""
    if isinstance(error, Rejected):
        return error
    if isinstance(error, Refusal):
        return Rejected(error.code.name, error.message, field=error.field)
    if isinstance(error, Unauthenticated):
        return Rejected("UNAUTHENTICATED", str(error), 401)
    if isinstance(error, NoWorld):
        return Rejected("NO_WORLD", str(error), 503)
    if isinstance(error, NoKeySet | Superseded):
        return Rejected("UNAVAILABLE", str(error), 503)
    if is_outage(error):
        log.warning("The database does not answer: %s", cause_of(error))
        return Rejected("UNAVAILABLE", "The database does not answer. Try again shortly.", 503)
    log.error("A request failed", exc_info=error)
    return Rejected("INTERNAL_SERVER_ERROR", "Something went wrong in the server. It has been logged.", 500)


def drop_tracebacks(error: BaseException | None) -> None:
    """Drops a handled error's tracebacks, which keep the request in memory, often in a reference cycle."""
    while error and error.__traceback__:
        error.__traceback__ = None
        error = error.__cause__ or error.__context__


def shown(error: GraphQLError) -> dict[str, Any]:
    """Formats an error raised during execution, for the response's `errors`."""
    cause = error.original_error
    if cause is None or isinstance(cause, GraphQLError):
        return _formatted(error) | {"extensions": {"code": "INVALID_INPUT"}}
    return _formatted(error) | rejection(cause).errors[0]


def is_a_fault(error: GraphQLError) -> bool:
    """Whether the error is a failure of the server, and not a refusal or bad input."""
    return not isinstance(error.original_error, Refusal | GraphQLError | None)


def _formatted(error: GraphQLError) -> dict[str, Any]:
    # A message may quote the request, and JSON cannot carry a lone surrogate.
    return {**error.formatted, "message": error.message.encode(errors="replace").decode()}

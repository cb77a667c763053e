"""What the client raises."""

from typing import Any


class FoglineError(Exception):
    """The base class of the client's own errors."""


class RequestFailed(FoglineError):
    """The response held GraphQL errors, or was not a GraphQL response at all.

    It has the `errors`, the first error's `code`, the HTTP `status` and any partial `data`.
    """

    def __init__(self, errors: list[dict[str, Any]], status: int = 200, data: Any = None) -> None:
        super().__init__(errors, status, data)
        self.errors, self.status, self.data = errors, status, data
        self.code: str | None = (errors[0].get("extensions") or {}).get("code")

    def __str__(self) -> str:
        return " ".join(str(error.get("message")) for error in self.errors)


class Refused(FoglineError):
    """The game's rules refused a mutation, and nothing was changed. It has `code`, `message` and `field`."""

    def __init__(self, code: str, message: str, field: list[str] | None) -> None:
        super().__init__(code, message, field)
        self.code, self.message, self.field = code, message, field

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


class NotFound(FoglineError):
    """There is no such thing, or this token may not read it. The server does not say which."""


class Unavailable(FoglineError):
    """The retries ran out, or TLS failed.

    A mutation may or may not have happened. To find out safely, repeat the call with
    `idempotency_key=error.idempotency_key`.
    """

    def __init__(self, message: str, idempotency_key: str | None = None) -> None:
        super().__init__(message)
        self.idempotency_key = idempotency_key

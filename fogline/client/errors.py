"""What the client raises."""

from typing import Any


class FoglineError(Exception):
    pass


class RequestFailed(FoglineError):
    """The answer held GraphQL errors, or was no GraphQL answer at all."""

    def __init__(self, errors: list[dict[str, Any]], status: int = 200, data: Any = None) -> None:
        super().__init__(errors, status, data)
        self.errors, self.status, self.data = errors, status, data
        self.code: str | None = (errors[0].get("extensions") or {}).get("code")

    def __str__(self) -> str:
        return " ".join(str(error.get("message")) for error in self.errors)


class Refused(FoglineError):
    """The game's rules refused a mutation, and nothing was changed."""

    def __init__(self, code: str, message: str, field: list[str] | None) -> None:
        super().__init__(code, message, field)
        self.code, self.message, self.field = code, message, field

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


class NotFound(FoglineError):
    """There is no such thing, or this token may not read it. The server does not say which."""


class Unavailable(FoglineError):
    """The retries ran out. A mutation may have happened: send it again with `idempotency_key` to learn."""

    def __init__(self, message: str, idempotency_key: str | None = None) -> None:
        super().__init__(message)
        self.idempotency_key = idempotency_key

"""The errors with which the game refuses a request."""

from enum import Enum, auto


class ErrorCode(Enum):
    INVALID_INPUT = auto()
    NOT_FOUND = auto()
    NOT_ALLOWED = auto()
    SKILL_TOO_LOW = auto()
    NOT_EXPLORED = auto()
    NO_KNOWN_ROUTE = auto()
    ALREADY_UNDERWAY = auto()
    NOT_ENOUGH_COINS = auto()


class Refusal(Exception):
    """Rejects a request, which then changes nothing. The message may use only what the requester knows."""

    def __init__(self, code: ErrorCode, message: str, *field: str | int) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = [str(step) for step in field] or None

    def __reduce__(self) -> tuple[type["Refusal"], tuple[object, ...]]:
        """So that it can come back from a subprocess."""
        return Refusal, (self.code, self.message, *(self.field or ()))


def invalid(message: str, *field: str | int) -> Refusal:
    return Refusal(ErrorCode.INVALID_INPUT, message, *field)


def not_allowed(message: str, *field: str | int) -> Refusal:
    return Refusal(ErrorCode.NOT_ALLOWED, message, *field)


def not_found(what: str, *field: str | int) -> Refusal:
    """Used both for what does not exist and for what the requester may not see, so the two look alike."""
    return Refusal(ErrorCode.NOT_FOUND, f"No such {what} was found.", *field)

"""What a field can declare: who may read it, which scope it needs, and what it costs."""

from collections.abc import Callable, Set
from dataclasses import dataclass
from enum import Enum
from typing import Any, Protocol


class Requester(Protocol):
    """Whoever sent the operation. Gates may read anything else that your own class has."""

    @property
    def scopes(self) -> Set[Enum]: ...


@dataclass(frozen=True)
class Gate:
    """A pure, synchronous check of an object and the requester. Where it fails, the field is null."""

    rule: str  # its name, as `@gate(rule:)` shows it in the SDL
    sentence: str  # added to the description of each field behind it
    check: Callable[[Any, Any], object]
    # If the check reads one attribute of the object and no other, that attribute's name.
    # In a list, the gate is then asked once for each distinct value, and not once for each object.
    depends_on: str | None = None

    def opens(self, source: Any, requester: Any) -> bool:
        """True only if the check returns `True` itself: a coroutine that nobody awaited is truthy too."""
        return self.check(source, requester) is True


INHERITED = Gate("reached", "", lambda source, requester: True)
"""No check of its own: whoever can reach the object can read the field. Only such a field can be non-null.

The SDL and `fogline schema --gates` call this rule `reached`, a name that released programs rely on.
"""

# A number, or a function of the size of the data that is served (for Fogline, the chunks in the world).
Amount = float | Callable[[int], float]


@dataclass(frozen=True, kw_only=True)
class Weight:
    """What a field costs, in points. One point is the work of answering about 100 plain values."""

    # For the field itself. If it is a function, the code that does the work must charge for it as it goes.
    points: Amount = 0
    each: float = 0  # more for each item of its list
    length: Amount | None = None  # how long its list usually is, where no argument says
    length_of: str | None = None  # the argument that is a list of the same length
    page_of: tuple[str, ...] = ()  # for an object: the arguments whose product is the length of its page
    is_page: bool = False  # for the list in such an object that has that length
    batched: bool = False  # many of it share one load, so they need not take turns
    free_with: str | None = None  # a field of the same type that already does this one's work


# Given a field's arguments, the further scopes that it needs.
ScopeFor = Callable[[dict[str, Any]], Enum | Set[Enum] | None]


@dataclass(frozen=True)
class AlsoNeeds:
    """A further scope that a field needs, as `@alsoNeeds` shows it in the SDL. It enforces nothing."""

    scope: Enum
    argument: str | None = None  # only when this is given a value; a dotted path leads into an input
    matching: str | None = None  # only when that value is spelt like this, where `*` stands for anything


@dataclass(frozen=True)
class Policy:
    """Everything that one field declares."""

    gate: Gate = INHERITED
    scope: Enum | None = None
    # Where its value lies: a dotted path into the object, or a function of it. By default, its own name.
    at: str | Callable[[Any], Any] | None = None
    scope_for: ScopeFor | None = None
    weight: Weight | None = None
    part: str | None = None  # all that its value depends on, for an item of a `Table`
    also: tuple[AlsoNeeds, ...] = ()  # the scopes that its resolver checks by itself

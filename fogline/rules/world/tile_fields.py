"""A tile field: one fact about a hex, and how closely a character must look to learn it.

Fogline's own are listed in `own_fields`, and a game declares more in its rules file. Everything that handles
a hex's facts is driven by these, so that a new field is remembered, gated, copied and forged like the rest.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any, TypeVar

from msgspec.structs import replace

from fogline.rules import checks
from fogline.rules.map.records import EXPLORED, SURVEYED, TRAVERSED, KnowledgeState
from fogline.rules.refusals import invalid
from fogline.rules.world.land import TrueHex, Value

V = TypeVar("V", bound=Value)

MAX_TEXT = 200
MAX_INT = 2**31 - 1  # GraphQL's
# The attribute of a `Record` that holds what each depth of looking reveals.
LAYERS = {TRAVERSED: "ground", SURVEYED: "survey", EXPLORED: "content"}
_CALLED = {int: "a whole number", float: "a number", bool: "true or false", str: "text"}


def camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)


@dataclass(frozen=True)
class TileField:
    """One fact about a hex. `get` and `with_values` work alike on a `TrueHex` and on a record's layer."""

    name: str
    type: type  # int, float, bool or str; for Fogline's own, also an enum, or a `Value` that has a `kind`
    known_from: KnowledgeState
    description: str
    is_list: bool = False
    choices: tuple[str, ...] = ()  # if any: the words that a text may be
    between: tuple[float, float] | None = None
    longest: int = checks.MAX_WORD
    is_custom: bool = False  # declared by the game, and so found under `custom`
    version: int = 1  # a new version starts with no values, and leaves the old ones stored

    @cached_property
    def key(self) -> str | None:
        """What its values are stored under in `extra`. None if the stored values have an attribute for it."""
        if self.is_custom:
            return self.name if self.version == 1 else f"{self.name}@{self.version}"
        return None if self.name in TrueHex.__struct_fields__ else f"fogline:{self.name}"

    @cached_property
    def graphql_name(self) -> str:
        return camel_case(self.name)

    @property
    def path(self) -> tuple[str, ...]:
        """Where it lies in a tile, and in an edit to one."""
        return ("custom", self.graphql_name) if self.is_custom else (self.graphql_name,)

    @property
    def shown_as(self) -> str:
        """Its name in reports, disputes and lists of alterations, such as `custom.magicLevel`."""
        return ".".join(self.path)

    @property
    def layer(self) -> str:
        return LAYERS[self.known_from]

    @property
    def unset(self) -> tuple[()] | None:
        """What a look finds on a hex that has no value for it."""
        return () if self.is_list else None

    @property
    def can_be_cleared(self) -> bool:
        """Whether null means something in an edit."""
        return self.key is not None or (self.type is str and not self.is_list)

    def get(self, holder: Any) -> Any:
        if self.key is None:
            return getattr(holder, self.name)
        for key, value in holder.extra:
            if key == self.key:
                # "None here" may have been stored when the field was a list, or before it became one.
                return self.unset if value is None or value == () else value
        return None

    def is_in(self, layer: Any) -> bool:
        """False for a look from before it was declared, and where a chart's scale has dropped its entry."""
        return self.key is None or any(key == self.key for key, _ in layer.extra)

    def checked(self, value: Any, *at: checks.Step) -> Any:
        """The value as it is stored. Refuses one that the field cannot hold, blaming the input `at`."""
        if value is None:
            return self.unset
        if not self.is_list:
            return self._item(value, *at)
        if not isinstance(value, list | tuple):
            raise invalid("Give a list here.", *at)
        items = tuple(self._item(each, *at, index) for index, each in enumerate(value))
        if self.type is str:  # a list of words is a set of tags
            items = tuple(dict.fromkeys(items))
        checks.at_most(items, checks.MAX_TAGS, *at)
        return items

    def _item(self, value: Any, *at: checks.Step) -> Any:
        if issubclass(self.type, Enum):
            return value
        if issubclass(self.type, Value):
            return replace(value, kind=checks.word(value.kind, *at, "kind"))
        if self.choices:
            if value not in self.choices:
                raise invalid(f"Use one of: {', '.join(self.choices)}.", *at)
            return str(value)
        if type(value) is not self.type and (type(value), self.type) != (int, float):
            raise invalid(f"Give {_CALLED[self.type]} here.", *at)
        if self.type is str:
            return checks.text(value, self.longest, *at)
        if self.between:
            checks.between(value, *self.between, *at)
        if self.type is int:
            checks.between(value, -MAX_INT - 1, MAX_INT, *at)
        if self.type is float:
            if not -math.inf < value < math.inf or abs(value) > 1e300:
                raise invalid("This number is too large, or is not a number.", *at)
            return value + 0.0  # which also makes -0.0 the same stored value as 0.0
        return value


def with_values(holder: V, values: Mapping[TileField, Any]) -> V:
    """A copy of a true hex, or of a layer, with these values."""
    changes = {field.name: value for field, value in values.items() if field.key is None}
    if len(changes) < len(values):
        extra = dict(holder.extra) | {field.key: value for field, value in values.items() if field.key}  # type: ignore[attr-defined]
        if isinstance(holder, TrueHex):  # only a memory needs to tell "none here" from "never looked"
            extra = {key: value for key, value in extra.items() if value not in (None, ())}
        changes["extra"] = tuple(sorted(extra.items()))
    return replace(holder, **changes)


def checked_values(values: Mapping[TileField, Any], *at: checks.Step) -> dict[TileField, Any]:
    return {field: field.checked(value, *at, *field.path) for field, value in values.items()}


class TileFields(tuple[TileField, ...]):
    """Every field in force: Fogline's own, then the game's."""

    @cached_property
    def custom(self) -> tuple[TileField, ...]:
        return tuple(field for field in self if field.is_custom)

    @cached_property
    def extra(self) -> tuple[TileField, ...]:
        """Those that are stored in `extra`."""
        return tuple(field for field in self if field.key)

    def own(self, **values: Any) -> dict[TileField, Any]:
        """Values for Fogline's own fields, given by name."""
        named = {field.name: field for field in self if not field.is_custom}
        return {named[name]: value for name, value in values.items()}

    @cached_property
    def by_layer(self) -> dict[str, tuple[TileField, ...]]:
        return {name: tuple(field for field in self if field.layer == name) for name in LAYERS.values()}

    @cached_property
    def keys(self) -> dict[str, frozenset[str]]:
        """For each layer, the keys that may be read in its `extra`."""
        return {name: frozenset(it.key for it in fields if it.key) for name, fields in self.by_layer.items()}

    def seen_in(self, land: TrueHex, layer: str) -> dict[str, Any]:
        """The arguments for one layer of a record, as a look at `land` fills them in."""
        fields = self.by_layer[layer]
        seen = {field.name: getattr(land, field.name) for field in fields if field.key is None}
        if len(seen) < len(fields):
            true = dict(land.extra)
            seen["extra"] = tuple(sorted((it.key, true.get(it.key, it.unset)) for it in fields if it.key))
        return seen

    def differing(self, layer: str, a: Any, b: Any) -> Iterable[TileField]:
        """The fields of a layer that both `a` and `b` know, and on which they differ."""
        both = (field for field in self.by_layer[layer] if field.is_in(a) and field.is_in(b))
        return (field for field in both if field.get(a) != field.get(b))

"""Each tile field as GraphQL has it: a gated field of a tile, an input for edits, and a filter.

Fogline's own join their types as those are declared. A game's own are `parts` of one schema, under `custom`.
"""

import re
from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import cache
from types import GenericAlias
from typing import Any, TypeVar

import strawberry
from strawberry import Maybe, Some

from fogline.auth.gates import knows
from fogline.auth.scopes import Scope
from fogline.gates import field, input, input_field, open_input, output
from fogline.rules.map.records import EXPLORED
from fogline.rules.world import land
from fogline.rules.world.own_fields import OWN_FIELDS
from fogline.rules.world.tile_fields import TileField, TileFields
from fogline.schema.weights import usual_length
from fogline.views.map.tiles import CustomValues

T = TypeVar("T", bound=type)
Declared = tuple[Any, Any]  # a field's annotation, and the field


@input("Something to gather.")
class ResourceNodeInput:
    kind: str = input_field("The game's own word.")
    yield_band: land.YieldBand = input_field("How much it gives.")


@input("Creatures that live on a hex.")
class CreaturePresenceInput:
    kind: str = input_field("The game's own word.")
    density: land.Density = input_field("How many there are.")
    aggression: land.Aggression = input_field("How they meet a traveller.")


_INPUTS: dict[type, type] = {
    land.ResourceNode: ResourceNodeInput,
    land.CreaturePresence: CreaturePresenceInput,
}


@output(
    "The game's own fields. Each is null where the look was from before it had the field.", of=CustomValues
)
class TileCustom:
    pass


TileCustomInput: Any = open_input("TileCustomInput", "A field left out stays as it is. Null clears one.")
TileCustomFilter: Any = open_input("TileCustomFilter", "A list matches if any of its items does.")


def with_own_fields(declare: Callable[[TileField], Declared]) -> Callable[[T], T]:
    """Gives a class each of Fogline's own tile fields, before it is declared as a type or an input."""

    def add(cls: T) -> T:
        for each in OWN_FIELDS:
            cls.__annotations__[each.name], made = declare(each)
            setattr(cls, each.name, made)
        return cls

    return add


def parts_for(custom: tuple[TileField, ...]) -> dict[type, type]:
    """What `custom` holds in a game with these fields. Without any, the schema has no `custom`."""
    parts = (
        (TileCustom, output, as_output),
        (TileCustomInput, input, as_input),
        (TileCustomFilter, input, _as_filter),
    )
    return {
        owner: kind("")(_class("Part", {f"custom_{each.name}": declare(each) for each in custom}))
        for owner, kind, declare in parts
        if custom
    }


def as_output(it: TileField) -> Declared:
    def read(tile: Any) -> Any:
        return it.get(getattr(tile.record, it.layer))

    return _listed(it, _item_type(it)) | None, field(
        knows(it.known_from),
        it.description,
        name=it.graphql_name,
        scope=_scope(it),
        at=read if it.key else f"record.{it.layer}.{it.name}",
        part=f"{it.layer}.extra" if it.key else it.layer,
        cost=usual_length(1) if it.type in _INPUTS else None,
    )


def as_input(it: TileField) -> Declared:
    kind = _listed(it, _INPUTS.get(it.type) or _item_type(it)) | None
    # `custom` is read as a dict, which tells null from a field left out by itself.
    maybe = Maybe[kind] if it.can_be_cleared and not it.is_custom else kind  # type: ignore[valid-type, misc]
    return maybe, input_field(it.description, name=it.graphql_name, default=None)


def values_in(given: Any, fields: TileFields) -> dict[TileField, Any]:
    """The tile fields that an edit or an alteration gives, with their values."""
    values = {}
    for each in fields:
        if each.is_custom:
            if each.graphql_name in (given.custom or ()):
                values[each] = given.custom[each.graphql_name]
        elif isinstance(value := getattr(given, each.name), Some):
            values[each] = value.value
        elif value is not None:
            values[each] = [each.type(**vars(item)) for item in value] if each.type in _INPUTS else value
    return values


def _as_filter(it: TileField) -> Declared:
    kind = _filter_type(_item_type(it))
    return kind | None, input_field(it.description, name=it.graphql_name, default=None, scope=_scope(it))


@cache
def _filter_type(item: Any) -> Any:
    tests = {"equals": (item, "Is this.")}
    if item is not bool:
        tests["any_of"] = GenericAlias(list, item), "Is one of these."
    if item in (int, float):
        tests |= {"at_least": (item, "Is this or more."), "at_most": (item, "Is this or less.")}
    if item is str:
        tests["contains"] = item, "Has this in it, in any letter case."
    name = {int: "CustomInt", float: "CustomFloat", bool: "CustomBoolean", str: "CustomText"}.get(item)
    fields = {test: (kind | None, input_field(why, default=None)) for test, (kind, why) in tests.items()}
    about = "A value must pass every test given. With none, any value matches."
    return input(about)(_class(f"{name or item.__name__}Filter", fields))


def _item_type(it: TileField) -> Any:
    return _choice_type(it.graphql_name, it.choices) if it.choices else it.type


@cache
def _choice_type(name: str, choices: tuple[str, ...]) -> Any:
    """Its members equal the stored words, so neither direction needs a conversion."""
    members = {choice_name(word): word for word in choices}
    made = StrEnum(f"Custom{name[0].upper()}{name[1:]}Choice", members)  # type: ignore[misc]
    return strawberry.enum(made, description=f"What `custom.{name}` can be.")


def choice_name(word: str) -> str:
    return re.sub("[ -]", "_", word).upper()


def _listed(it: TileField, item: Any) -> Any:
    return GenericAlias(list, item) if it.is_list else item


def _scope(it: TileField) -> Scope | None:
    return Scope.CONTENT_READ if it.known_from is EXPLORED else None


def _class(name: str, fields: Mapping[str, Declared]) -> type:
    annotations = {each: kind for each, (kind, _) in fields.items()}
    body = {each: made for each, (_, made) in fields.items()}
    return type(name, (), {"__annotations__": annotations, "__module__": __name__, **body})

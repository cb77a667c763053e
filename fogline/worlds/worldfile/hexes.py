"""A world file's hexes, and the declarations of the values that they hold, checked."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Any

import msgspec
from msgspec.structs import asdict, astuple

from fogline.rules import checks
from fogline.rules.hexes import Hex, Size
from fogline.rules.refusals import invalid
from fogline.rules.world import land
from fogline.rules.world.declarations import DeclaredField, check_names
from fogline.rules.world.tile_fields import TileField, with_values
from fogline.worlds.declared import OWN, name_in
from fogline.worlds.fields import Vocabulary
from fogline.worlds.files import printable
from fogline.worlds.spelling import choice, plain, word_among
from fogline.worlds.values import qualifiers
from fogline.worlds.worldfile import shapes
from fogline.worlds.worldfile.lists import each


def declarations_in(saved: Sequence[shapes.SavedField]) -> dict[str, DeclaredField]:
    found: dict[str, DeclaredField] = {}

    def enter(it: shapes.SavedField) -> None:
        given = asdict(it) | {"type": plain(it.type), "known_from": plain(it.known_from)}
        try:
            check_names({}, {given.pop("name"): (declared := msgspec.convert(given, DeclaredField))})
        except (ValueError, msgspec.ValidationError) as error:
            raise invalid(f"{printable(str(error).replace('`$.', '`'), 300)}.") from error
        if found.setdefault(str(declared.as_field(it.name).key), declared) is not declared:
            raise invalid(f"An earlier entry declares version {it.version} of {it.name} too.")

    each(saved, enter, "tile_fields")
    return found


def hexes_of(
    saved: Sequence[shapes.SavedHex],
    size: Size,
    area_ids: set[int],
    declared: Mapping[str, DeclaredField],
    words: Vocabulary,
) -> dict[Hex, land.TrueHex]:
    hexes: dict[Hex, land.TrueHex] = {}
    interned: dict[tuple[Any, ...], land.TrueHex] = {}
    # The file's own declarations say what its values are, whatever the rules now say.
    keyed = {str(it.key): it for it in words.rules.fields.extra if not it.is_custom}
    keyed |= {key: it.as_field(name_in(key)) for key, it in declared.items()}

    def place(it: shapes.SavedHex) -> None:
        hex, details = checks.in_world(Hex(it.q, it.r), size), details_of(it)
        if hex in hexes:
            raise invalid(f"{hex} is listed twice.")
        if it.area is not None and it.area not in area_ids:
            raise invalid(f"No entry of areas has the id {it.area}.", "area")
        hexes[hex] = interned.get(details) or interned.setdefault(details, _land(it, keyed, words))

    each(saved, place, "hexes")
    if len(hexes) < size.columns * size.rows:
        missing = next(hex for hex in size.hexes() if hex not in hexes)
        raise invalid(f"{missing} is missing. A world of {size} lists every one of its hexes.", "hexes")
    return hexes


def details_of(it: shapes.SavedHex) -> tuple[Any, ...]:
    """All but its position, in a form that can be hashed."""
    return *astuple(it)[2:-1], repr(it.fields) if it.fields else None


def _land(it: shapes.SavedHex, keyed: Mapping[str, TileField], words: Vocabulary) -> land.TrueHex:
    given = {"terrain": words.terrain(it.terrain), "terrain_kind": it.terrain_kind or None}
    given = words.with_family(given)
    values = {}
    for name, field in words.fields.items():
        if name in given:
            values[field] = field.checked(given[name], name)
        elif field.key is None:
            values[field] = _value(field, getattr(it, name), name)
    for key, value in (it.fields or {}).items():
        if key not in keyed:
            newer = "This field is from a newer Fogline. Upgrade Fogline to import it."
            why = newer if key.startswith(OWN) else "No entry of tile_fields declares this field."
            raise invalid(why, "fields", printable(key))
        values[keyed[key]] = _value(keyed[key], value, "fields", key)
    site = None if it.site is None else _site(it.site)
    return with_values(land.TrueHex(land.TerrainFamily.OCEAN, site=site, area_id=it.area), values)


def _value(field: TileField, value: Any, *at: str) -> Any:
    if field.is_list and isinstance(value, list | tuple):
        value = each(value, lambda item: _item(field, item), *at)
    elif not field.is_list and value is not None:
        value = _item(field, value, *at)
    return field.checked(value, *at)


def _item(field: TileField, item: Any, *at: str) -> Any:
    if issubclass(field.type, Enum):
        return choice(field.type, str(item), *at)
    if issubclass(field.type, land.Value):
        scales = qualifiers(field.type).items()
        return field.type(item.kind, *(choice(type(it), getattr(item, name), name) for name, it in scales))
    try:
        item = msgspec.convert(item, field.type, strict=False)
    except msgspec.ValidationError as error:
        raise invalid(f"{error}.", *at) from error
    return word_among(field.choices, item, *at) if field.choices else item


def _site(it: shapes.SavedSite) -> land.TrueSite:
    key, kind = checks.word(it.key, "site", "key"), checks.word(it.kind, "site", "kind")
    return land.TrueSite(key, kind, it.name and checks.name(it.name, "site", "name"), it.concealed, it.sealed)

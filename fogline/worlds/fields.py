"""Parses a hex's fields from plain text: a spreadsheet's columns, or a Tiled map's properties."""

import unicodedata
from collections.abc import Callable, Mapping
from enum import Enum
from functools import partial
from typing import Any

from msgspec.structs import replace

from fogline.rules import checks
from fogline.rules.refusals import Refusal, invalid
from fogline.rules.world import land
from fogline.rules.world.land import TrueHex, TrueSite
from fogline.worlds import spelling
from fogline.worlds.files import printable
from fogline.worlds.legend_entries import bare_hex
from fogline.worlds.spelling import choice, folded

# Parsed and validated values, by field name. A field that was left blank is absent.
FieldValues = dict[str, Any]


def _word(text: str) -> str:
    return checks.word(spelling.unescaped(text))


def _entries(text: str) -> list[str]:
    if text.startswith("["):
        raise invalid("Write a list with no square brackets or quotes, as in: one | two.")
    entries = spelling.entries(text)
    checks.at_most(entries, checks.MAX_TAGS)
    return entries


def _tags(text: str) -> tuple[str, ...]:
    return checks.tags(map(spelling.unescaped, _entries(text)))


def _qualified_list(make: Callable[..., Any], *usual: Enum) -> Callable[[str], tuple[Any, ...]]:
    """Makes a parser for lists such as "wolf (sparse, hostile)".

    The words after a kind may come in any order, and override the defaults in `usual`.
    """
    scales = [type(each) for each in usual]

    def thing(entry: str) -> Any:
        kind, words = spelling.qualified(entry)
        given: dict[type, Enum] = {}
        for word in words:
            found = next(filter(None, (spelling.named(scale, word) for scale in scales)), None)
            if found is None or given.setdefault(type(found), found) is not found:
                choices = ", and one of: ".join(map(spelling.names_of, scales))
                raise invalid(
                    f'"{printable(word)}" cannot describe {printable(kind)}. Use one of: {choices}.'
                )
        # Catches "iron, rich", which would otherwise be read as two kinds.
        if not words and any(spelling.named(scale, kind) for scale in scales):
            raise invalid(f'"{kind}" describes a kind. Put it in brackets after one, as in: kind ({kind}).')
        return make(checks.word(kind), *(given.get(type(each), each) for each in usual))

    return lambda text: tuple(map(thing, _entries(text)))


FIELDS: dict[str, Callable[[str], Any]] = {
    "terrain": partial(choice, land.TerrainFamily),
    "terrain_kind": _word,
    "movement_class": partial(choice, land.MovementClass),
    "elevation_band": partial(choice, land.ElevationBand),
    "water_coverage": lambda text: spelling.number(text, 1),
    "drift_tier": partial(choice, land.DriftTier),
    "hazard_tags": _tags,
    "visibility_tags": _tags,
    "resources": _qualified_list(land.ResourceNode, land.YieldBand.FAIR),
    "creatures": _qualified_list(land.CreaturePresence, land.Density.COMMON, land.Aggression.WARY),
    "treasure_flags": _tags,
    "site_kind": _word,
    "site_name": checks.name,
    "site_concealed": spelling.flag,
    "site_sealed": spelling.flag,
    "site_key": checks.word,
    "area": checks.name,
    "region": checks.name,
    "area_change_rate": lambda text: checks.hundredths(spelling.number(text, 10), 0, 10),
    "area_key": checks.word,
}
_SHORT_NAMES = {"site": "site_kind", "concealed": "site_concealed", "sealed": "site_sealed"}
_BY_NAME = {folded(name): field for name, field in ({each: each for each in FIELDS} | _SHORT_NAMES).items()}


def field_named(name: str) -> str | None:
    return _BY_NAME.get(folded(name))


def read_fields(texts: Mapping[str, str]) -> FieldValues:
    """Parses each field's text. A refusal names the field at fault."""
    values = {}
    for field, text in texts.items():
        try:
            if text := unicodedata.normalize("NFC", text).strip():
                values[field] = FIELDS[field](text)
        except Refusal as refusal:
            raise invalid(refusal.message, field) from refusal
    return values


def land_of(values: FieldValues, beneath: TrueHex | None = None) -> TrueHex:
    """Builds the hex that `values` describes, on top of `beneath` if given. Lists are appended to.

    Area fields are left to `AreaBook`. A site's key stays blank unless it was given.
    """
    if beneath is None and "terrain" not in values:
        raise invalid(f"A hex needs a terrain: {spelling.names_of(land.TerrainFamily)}.", "terrain")
    hex = beneath or bare_hex(values["terrain"])
    if values.get("terrain", hex.terrain) is not hex.terrain:
        bare = bare_hex(values["terrain"])
        hex = replace(
            hex, terrain_kind=None, elevation_band=bare.elevation_band, water_coverage=bare.water_coverage
        )
    changes = {field: value for field, value in values.items() if field in TrueHex.__struct_fields__}
    for field, value in changes.items():
        if isinstance(value, tuple) and (had := getattr(hex, field)):
            changes[field] = tuple(dict.fromkeys(had + value))
            checks.at_most(changes[field], checks.MAX_TAGS, field)
    settled = values.get("movement_class") is land.MovementClass.ROAD or values.get("site_kind") in land.TOWNS
    if settled and hex.drift_tier is land.DriftTier.MEDIUM:
        changes.setdefault("drift_tier", land.DriftTier.SLOW)
    return replace(hex, **changes, site=_site(values, hex.site))


def _site(values: FieldValues, beneath: TrueSite | None) -> TrueSite | None:
    given = {
        field.removeprefix("site_"): value for field, value in values.items() if field.startswith("site_")
    }
    site = TrueSite(key="", kind="", name="") if "kind" in given else beneath
    # A spreadsheet may fill a site's yes-or-no column with "no" on hexes that have no site, so allow that.
    if site is None and (stray := next((part for part, value in given.items() if value), None)):
        raise invalid(
            "This is for a site, and none is here. Give a site_kind, such as ruin.", f"site_{stray}"
        )
    return site and replace(site, **given)

"""What can be said of a hex in plain text: a spreadsheet's columns, and a Tiled map's properties."""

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

# Clean values by the name of their field. One that was left blank is absent.
Said = dict[str, Any]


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


def _things(make: Callable[..., Any], *usual: Enum) -> Callable[[str], tuple[Any, ...]]:
    """Reads a list of kinds, each with words that overrule the usual ones, in any order."""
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
        # As in "iron, rich".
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
    "resources": _things(land.ResourceNode, land.YieldBand.FAIR),
    "creatures": _things(land.CreaturePresence, land.Density.COMMON, land.Aggression.WARY),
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


def read_fields(texts: Mapping[str, str]) -> Said:
    """A refusal names the field."""
    said = {}
    for field, text in texts.items():
        try:
            if text := unicodedata.normalize("NFC", text).strip():
                said[field] = FIELDS[field](text)
        except Refusal as refusal:
            raise invalid(refusal.message, field) from refusal
    return said


def land_of(said: Said, beneath: TrueHex | None = None) -> TrueHex:
    """The hex that this describes, or what it makes of one already there. Lists add up.

    Areas are for `AreaBook`, and a site's key is blank unless it was given.
    """
    if beneath is None and "terrain" not in said:
        raise invalid(f"A hex needs a terrain: {spelling.names_of(land.TerrainFamily)}.", "terrain")
    hex = beneath or bare_hex(said["terrain"])
    if said.get("terrain", hex.terrain) is not hex.terrain:
        bare = bare_hex(said["terrain"])
        hex = replace(
            hex, terrain_kind=None, elevation_band=bare.elevation_band, water_coverage=bare.water_coverage
        )
    changes = {field: value for field, value in said.items() if field in TrueHex.__struct_fields__}
    for field, value in changes.items():
        if isinstance(value, tuple) and (had := getattr(hex, field)):
            changes[field] = tuple(dict.fromkeys(had + value))
            checks.at_most(changes[field], checks.MAX_TAGS, field)
    settled = said.get("movement_class") is land.MovementClass.ROAD or said.get("site_kind") in land.TOWNS
    if settled and hex.drift_tier is land.DriftTier.MEDIUM:
        changes.setdefault("drift_tier", land.DriftTier.SLOW)
    return replace(hex, **changes, site=_site(said, hex.site))


def _site(said: Said, beneath: TrueSite | None) -> TrueSite | None:
    given = {field.removeprefix("site_"): value for field, value in said.items() if field.startswith("site_")}
    site = TrueSite(key="", kind="", name="") if "kind" in given else beneath
    # A column of "no" says nothing of the hexes that have no site.
    if site is None and (stray := next((part for part, value in given.items() if value), None)):
        raise invalid(
            "This is for a site, and none is here. Give a site_kind, such as ruin.", f"site_{stray}"
        )
    return site and replace(site, **given)

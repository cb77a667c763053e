"""Parses a hex's fields from plain text: a spreadsheet's columns, or a Tiled map's properties."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from fogline.rules import checks
from fogline.rules.refusals import ErrorCode, Refusal, invalid
from fogline.rules.ruleset import Rules
from fogline.rules.world import land
from fogline.rules.world.land import ElevationBand, TerrainFamily, TrueHex, TrueSite
from fogline.rules.world.tile_fields import TileField, with_values
from fogline.worlds import spelling
from fogline.worlds.files import printable
from fogline.worlds.spelling import folded
from fogline.worlds.synonyms import SYNONYMS
from fogline.worlds.values import is_free_text, parsed, written

# Parsed and validated values, by the names in `Vocabulary.parsers`. A field that was left blank is absent.
FieldValues = dict[str, Any]
# One of Fogline's terrains, or the name of a declared one.
Terrain = TerrainFamily | str

CUSTOM = "custom."
BLANK = "blank"  # a legend's word for no word


def _name(text: str) -> str:
    """A cell may wrap a long name over several lines."""
    return checks.name(re.sub(r" *[\t\n\r\v]\s*", " ", text))


_SITE_AND_AREA: dict[str, Callable[[str], Any]] = {
    "site_kind": lambda text: checks.word(spelling.unescaped(text)),
    "site_name": _name,
    "site_concealed": spelling.flag,
    "site_sealed": spelling.flag,
    "site_key": checks.word,
    "area": _name,
    "region": _name,
    "area_change_rate": lambda text: checks.hundredths(spelling.number(text, 10), 0, 10),
    "area_key": checks.word,
}
_SHORT_NAMES = {"site": "site_kind", "concealed": "site_concealed", "sealed": "site_sealed"}
_RESERVED = {"q", "r", "column", "row", "site"}
_ELEVATION = {TerrainFamily.HILLS: ElevationBand.UPLAND, TerrainFamily.MOUNTAIN: ElevationBand.HIGHLAND}
_WATER = {
    TerrainFamily.OCEAN: 1.0,
    TerrainFamily.LAKE: 1.0,
    TerrainFamily.RIVER: 0.5,
    TerrainFamily.MARSH: 0.4,
}


def bare_hex(terrain: TerrainFamily) -> TrueHex:
    """A hex with this terrain, and that terrain's defaults for everything else."""
    return TrueHex(
        terrain,
        elevation_band=_ELEVATION.get(terrain, ElevationBand.LOWLAND),
        water_coverage=_WATER.get(terrain, 0.0),
    )


def word_key(text: str) -> str:
    """The form in which a word for a terrain is looked up, and printed in a legend."""
    return printable(" ".join(re.split(r"[ _-]+", spelling.plain(text[:200])))).strip() or BLANK


class UnknownWord(Refusal):
    """A terrain that a legend could explain."""

    def __init__(self, word: str, known: str) -> None:
        message = f'"{printable(word)}" is unknown. Use one of: {known}.'
        super().__init__(ErrorCode.INVALID_INPUT, message, "terrain")
        self.word = word_key(word)


class Vocabulary:
    """The fields and terrains that a file may name under one game's rules."""

    def __init__(self, rules: Rules | None = None) -> None:
        self.rules = rules = rules or Rules()
        self.decimal_comma = False
        # In the order of an exported sheet's columns, where each new field comes after all the older ones.
        first = {it.name: it for it in sorted(rules.fields, key=lambda it: it.is_list) if it.key is None}
        self.fields = first | {CUSTOM * it.is_custom + it.name: it for it in rules.fields.extra}
        parsers = {name: partial(self._parsed, it) for name, it in self.fields.items()}
        self.parsers: dict[str, Callable[[str], Any]] = dict.fromkeys(first, str) | _SITE_AND_AREA | parsers
        self.parsers["terrain_kind"] = self._kind
        self.legend: dict[str, FieldValues] = {}  # its [words], by `word_key`
        self.used: dict[str, FieldValues] = {}  # the synonyms and the legend's words that have been read
        self.terrain_names = ", ".join([spelling.names_of(TerrainFamily), *rules.terrains])

        self._custom = {folded(it.name): CUSTOM + it.name for it in rules.fields.custom}
        own = {folded(name): name for name in self.parsers if not name.startswith(CUSTOM)}
        self._plain = {name: it for name, it in self._custom.items() if name not in {*own, *_RESERVED}}
        self._by_name = _SHORT_NAMES | {folded(it): it for it in self._custom.values()} | self._plain | own

    def field_named(self, name: str) -> str | None:
        """A declared field goes by `custom.NAME`, and by its plain name unless that is one of Fogline's."""
        if prefixed := re.match(r"custom ?\.(.*)", spelling.plain(name)):
            return self._custom.get(folded(prefixed[1]))
        return self._by_name.get(folded(name))

    def shortest(self, name: str) -> str:
        plain = name.removeprefix(CUSTOM)
        return plain if self.field_named(plain) == name else name

    def terrain_named(self, text: str) -> Terrain | None:
        """In any letter case, singular or plural."""
        word, declared = spelling.plain(text), self.rules.land.name_of
        ours = spelling.named(TerrainFamily, word)
        return (
            declared(word)
            or ours
            or (word and (declared(f"{word}s") or declared(word.removesuffix("s"))))
            or None
        )

    def terrain(self, text: str) -> Terrain:
        found: Terrain | None = self.terrain_named(text) or self.use(text).get("terrain")
        if found is None:
            raise UnknownWord(text, self.terrain_names)
        return found

    def meaning(self, text: str) -> FieldValues | None:
        """What a word stands for: by the legend, or as a terrain, a synonym of one, or a kind of way."""
        if (key := word_key(text)) in self.legend:
            return self.legend[key]
        if terrain := self.terrain_named(text) or SYNONYMS.get(key):
            return {"terrain": terrain}
        return {"movement_class": land.MovementClass[key.upper()]} if key in ("road", "trail") else None

    def is_sure(self, text: str) -> bool:
        """Whether a word that may be about something else has a meaning. "Pond" may be a kind of site."""
        return bool(self.terrain_named(text)) or word_key(text) in self.legend

    def use(self, text: str) -> FieldValues:
        """As `meaning`, and notes the word for the report."""
        if (meant := self.meaning(text)) is None:
            raise UnknownWord(text, self.terrain_names)
        if (key := word_key(text)) in self.legend or (key in SYNONYMS and not self.terrain_named(text)):
            self.used[key] = meant
        return meant

    def _parsed(self, field: TileField, text: str) -> Any:
        return parsed(field, text, self.decimal_comma)

    def _kind(self, text: str) -> Any:
        return self.rules.land.name_of(text) or parsed(self.fields["terrain_kind"], text)

    def read(self, texts: Mapping[str, str]) -> FieldValues:
        """Parses each field's text. A refusal names the field at fault."""
        values = {}
        for name, text in texts.items():
            if not (name in self.fields and is_free_text(self.fields[name])):
                text = unicodedata.normalize("NFC", text)
            try:
                if (text := text.strip()) and name != "terrain":
                    values[name] = self.parsers[name](text)
            except Refusal as refusal:
                raise invalid(refusal.message, name) from refusal
        word = texts.get("terrain", "").strip()
        return self.layered(self.use(word), values) if word else values

    def layered(self, under: FieldValues, over: FieldValues) -> FieldValues:
        """Lists are added together, and any other field is taken from `over`."""
        lists = [name for name in under if name in over and name in self.fields and self.fields[name].is_list]
        return under | over | {it: _joined(self.fields[it], under[it], over[it], it) for it in lists}

    def texts_of(self, hex: TrueHex) -> dict[str, str]:
        """The inverse of `read`, but for the area."""
        texts = {name: written(field, field.get(hex)) for name, field in self.fields.items()}
        if self.rules.land.name_of(texts["terrain_kind"]) not in (None, hex.terrain_kind):
            texts["terrain_kind"] = f"\\{hex.terrain_kind}"  # or it would be read as the declared terrain
        if site := hex.site:
            texts |= {"site_kind": spelling.escaped(site.kind), "site_name": site.name, "site_key": site.key}
            texts |= {"site_concealed": "yes" * site.concealed, "site_sealed": "yes" * site.sealed}
        return texts

    def is_ground(self, values: FieldValues) -> bool:
        return "terrain" in values or values.get("terrain_kind") in self.rules.terrains

    def with_family(self, values: FieldValues) -> FieldValues:
        """Turns a declared terrain into its family and its kind."""
        terrain, kind = values.get("terrain"), values.get("terrain_kind")
        if isinstance(terrain, str):
            if kind not in (None, terrain):
                why = f"{terrain} is a kind already. Leave this out, or give a family as the terrain."
                raise invalid(why, "terrain_kind")
            terrain, kind = None, terrain
        if terrain is None and kind in self.rules.terrains:
            return values | {"terrain": self.rules.terrains[kind].terrain, "terrain_kind": kind}
        return values

    def land_of(self, values: FieldValues, beneath: TrueHex | None = None) -> TrueHex:
        """Builds the hex that `values` describes, on top of `beneath` if given. Lists are appended to.

        Area fields are left to `AreaBook`. A site's key stays blank unless it was given.
        """
        values = self.with_family(values)
        if beneath is None and "terrain" not in values:
            raise invalid(f"A hex needs a terrain: {self.terrain_names}.", "terrain")
        hex = beneath or bare_hex(values["terrain"])
        if values.get("terrain", hex.terrain) is not hex.terrain:
            bare = bare_hex(values["terrain"])
            hex = replace(
                hex, terrain_kind=None, elevation_band=bare.elevation_band, water_coverage=bare.water_coverage
            )
        elif "terrain" in values and hex.terrain_kind in self.rules.terrains:  # such as mountain over lava
            hex = replace(hex, terrain_kind=None)
        settled = (
            values.get("movement_class") is land.MovementClass.ROAD or values.get("site_kind") in land.TOWNS
        )
        if settled and hex.drift_tier is land.DriftTier.MEDIUM:
            hex = replace(hex, drift_tier=land.DriftTier.SLOW)
        changes = {
            it: _joined(it, it.get(hex), values[name], name)
            for name, it in self.fields.items()
            if name in values
        }
        return replace(
            with_values(hex, changes), site=site_of(values, None if "site_kind" in values else hex.site)
        )


def _joined(field: TileField, had: Any, value: Any, name: str) -> Any:
    if field.is_list and had:
        # A number or a yes may well come twice in a list, but a tag or a creature would be a repeat.
        value = had + value if field.type in (int, float, bool) else tuple(dict.fromkeys(had + value))
        checks.at_most(value, checks.MAX_TAGS, name)
    return value


def site_of(values: FieldValues, beneath: TrueSite | None) -> TrueSite | None:
    given = {
        part: values[name]
        for name in values
        if (part := name.removeprefix("site_")) != name and name in _SITE_AND_AREA
    }
    site = beneath or (TrueSite(key="", kind="", name="") if "kind" in given else None)
    # A spreadsheet may fill a site's yes-or-no column with "no" on hexes that have no site, so allow that.
    if site is None and (stray := next((part for part, value in given.items() if value), None)):
        raise invalid(
            "This is for a site, and none is here. Give a site_kind, such as ruin.", f"site_{stray}"
        )
    return site and replace(site, **given)

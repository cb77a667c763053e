"""What a game declares in its rules file: terrains and tile fields of its own."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from fogline.rules import checks
from fogline.rules.map.records import KnowledgeState
from fogline.rules.sections import Minutes, Section
from fogline.rules.world.land import BIOME_HINTS, OPEN_WATER, BiomeHint, TerrainFamily
from fogline.rules.world.tile_fields import MAX_TEXT, TileField

MAX_FIELDS, MAX_TERRAINS, MAX_CHOICES = 32, 200, 200
_TYPES: dict[str, type] = {"int": int, "float": float, "boolean": bool, "text": str, "choice": str}
_FIELD_NAME = r"[a-z][a-z0-9]*(_[a-z0-9]+)*"
_WORD = r"[a-z][a-z0-9]*([_ -][a-z0-9]+)*"


class DeclaredTerrain(Section, frozen=True):
    """A terrain of the game's own. A hex has it if its `terrain_kind` is the terrain's name."""

    family: Literal["plains", "forest", "marsh", "hills", "mountain", "ocean", "lake", "river"]
    # Each of these is by default the family's.
    passable: bool | None = None
    minutes: Minutes | None = None
    biome_hint: Literal["open", "wooded", "wet", "rugged", "water"] | None = None
    color: str | None = None

    def __post_init__(self) -> None:
        if self.color is not None and not re.fullmatch("#[0-9a-fA-F]{6}", self.color):
            raise ValueError('Write color as "#" and six hexadecimal digits, such as "#c8401e"')

    @property
    def terrain(self) -> TerrainFamily:
        return TerrainFamily[self.family.upper()]

    @property
    def hint(self) -> BiomeHint:
        return BiomeHint[self.biome_hint.upper()] if self.biome_hint else BIOME_HINTS[self.terrain]

    @property
    def is_passable(self) -> bool:
        """Without a road or a trail, which make any hex passable."""
        return self.terrain not in OPEN_WATER if self.passable is None else self.passable


class DeclaredField(Section, frozen=True):
    """A tile field of the game's own, as the rules file gives it."""

    type: Literal["int", "float", "boolean", "text", "choice"]
    known_from: Literal["traversed", "surveyed", "explored"]
    description: Annotated[str, Meta(max_length=checks.MAX_NOTE)] = ""
    choices: tuple[str, ...] = ()
    list: bool = False
    version: Annotated[int, Meta(ge=1, le=1_000_000)] = 1

    def __post_init__(self) -> None:
        if (self.type == "choice") != bool(self.choices):
            raise ValueError('Give type = "choice" and its words together, as in choices = ["low", "high"]')
        _check_words(self.choices, _WORD, MAX_CHOICES, "choice")

    def as_field(self, name: str) -> TileField:
        return TileField(
            name,
            _TYPES[self.type],
            KnowledgeState[self.known_from.upper()],
            self.description.strip() or f"The game's own field `{name}`.",
            is_list=self.list,
            choices=self.choices,
            longest=checks.MAX_WORD if self.list else MAX_TEXT,
            is_custom=True,
            version=self.version,
        )

    @classmethod
    def of(cls, field: TileField) -> "DeclaredField":
        """The inverse of `as_field`, less the description."""
        kind = "choice" if field.choices else next(name for name, it in _TYPES.items() if it is field.type)
        depth = field.known_from.name.lower()
        return cls(kind, depth, "", field.choices, field.is_list, field.version)  # type: ignore[arg-type]

    @property
    def spelt(self) -> str:
        """What its stored values depend on, in words."""
        return f"{'a list of ' if self.list else ''}{self.type}, known from {self.known_from}"


def check_names(terrains: Mapping[str, DeclaredTerrain], fields: Mapping[str, DeclaredField]) -> None:
    _check_words(tuple(terrains), _WORD, MAX_TERRAINS, "terrain")
    _check_words(tuple(fields), _FIELD_NAME, MAX_FIELDS, "tile field")
    for name in terrains:
        if squeezed(name).upper() in TerrainFamily.__members__:
            raise ValueError(f"The terrain {name} is one of Fogline's own. Its time is in [travel.minutes]")


def squeezed(name: str) -> str:
    """A name without its case and its separators, which people type in many ways."""
    return re.sub("[-_ ]", "", name.casefold())


def _check_words(words: tuple[str, ...], pattern: str, most: int, what: str) -> None:
    if len(words) > most:
        raise ValueError(f"There are {len(words):,} {what}s, and at most {most} fit")
    seen: dict[str, str] = {}
    for word in words:
        if len(word) > checks.MAX_WORD or not re.fullmatch(pattern, word):
            raise ValueError(
                f"{word[: checks.MAX_WORD]!r} cannot name a {what}. Use at most {checks.MAX_WORD} of a to z "
                "and 0 to 9, starting with a letter, with an underscore between words"
            )
        if (same := seen.get(squeezed(word))) is not None:
            raise ValueError(f"The {what}s {same} and {word} are too alike to tell apart")
        seen[squeezed(word)] = word

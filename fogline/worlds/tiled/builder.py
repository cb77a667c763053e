"""Builds the world's hexes by applying tiles and objects to them, one after another."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

from fogline.rules.hexes import Hex, Size
from fogline.rules.refusals import Refusal
from fogline.rules.world.land import TerrainFamily, TrueHex
from fogline.worlds.draft import MAX_HEXES
from fogline.worlds.fields import FieldValues, Vocabulary, bare_hex
from fogline.worlds.gathering import AreaBook
from fogline.worlds.tiled.shapes import TiledMapError

# A few bytes can describe an object as large as the world, so the file's size does not limit the work.
MAX_LAID = 4 * MAX_HEXES


@dataclass(frozen=True)
class Description:
    """The fields that one tile or object sets. `owner` names it in error messages."""

    values: FieldValues
    owner: str
    areas: AreaBook
    words: Vocabulary

    def over(self, beneath: TrueHex | None) -> TrueHex:
        with _blamed_on(self.owner):
            return self.areas.enter(self.words.land_of(self.values, beneath), self.values, self.owner)


class HexBuilder:
    """The hexes of an import in progress. They all start as ocean."""

    def __init__(self, size: Size, words: Vocabulary) -> None:
        self.size, self.words = size, words
        self.hexes = dict.fromkeys(size.hexes(), bare_hex(TerrainFamily.OCEAN))
        self.areas = AreaBook()
        self.site_makers: dict[Hex, Hashable] = {}  # the tile or object that put each site there
        self.unknown_properties: set[str] = set()
        self.covered_sites = 0
        self.given: dict[Hex, frozenset[str]] = {}  # the fields that tiles and objects have set on each hex
        self._laid = 0

    def read(self, texts: dict[str, str], unknown: set[str], owner: str) -> Description:
        self.unknown_properties |= unknown
        with _blamed_on(owner):
            return self.describe(self.words.read(texts), owner)

    def describe(self, values: FieldValues, owner: str) -> Description:
        return Description(values, owner, self.areas, self.words)

    def count(self, hexes: int) -> None:
        """Counts work that is about to be done, and refuses the map once the total passes `MAX_LAID`."""
        self._laid += hexes
        if self._laid > MAX_LAID:
            raise TiledMapError(
                f"Its objects and added tiles span over {MAX_LAID:,} hexes in all. Use fewer or smaller."
            )

    def lay_ground(self, grounds: Mapping[int, Description], tiles: Mapping[Hex, int]) -> None:
        lands = {id: it.over(None) for id, it in grounds.items()}
        fields = {id: frozenset(it.values) for id, it in grounds.items()}
        self.hexes.update((hex, lands[id]) for hex, id in tiles.items())
        self.given.update((hex, fields[id]) for hex, id in tiles.items())
        self.site_makers.update(tiles)

    def lay(self, description: Description, hexes: Iterable[Hex], origin: Hashable) -> None:
        over, with_own = cache(description.over), cache(frozenset(description.values).union)
        for hex in hexes:
            if "site_kind" in description.values:
                self.covered_sites += self.hexes[hex].site is not None
                self.site_makers[hex] = origin
            self.hexes[hex] = over(self.hexes[hex])
            self.given[hex] = with_own(self.given.get(hex, ()))


@contextmanager
def _blamed_on(owner: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise TiledMapError(
            f"{owner}, at {(refusal.field or ['its properties'])[0]}: {refusal.message}"
        ) from refusal

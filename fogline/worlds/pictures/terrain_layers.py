"""The facts about each hex that a relief picture needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from fogline.rules.hexes import ChunkKey, Hex, Size, hex_in
from fogline.rules.ruleset import Rules
from fogline.rules.world.land import TOWNS, MovementClass, TerrainFamily, TrueHex
from fogline.worlds.generator.land.terrain import Country
from fogline.worlds.pictures.signs import declared_colours

# By terrain family, or by one of the kinds that the generator makes.
COLOURS = {
    "plains": "#b4bd78",
    "forest": "#658f55",
    "marsh": "#7a9c7c",
    "hills": "#b3a875",
    "mountain": "#a39683",
    "ocean": "#cfc697",  # its beaches
    "lake": "#93ab72",
    "river": "#93b26c",
    "desert": "#e0ca90",
    "badlands": "#c79b6c",
    "tundra": "#bcc2a6",
    "taiga": "#5e876b",
    "jungle": "#4b8a4d",
    "glacier": "#c5c4bf",
}
COVERS = list(COLOURS)


@cache
def _family_cover(family: int) -> int:
    return COVERS.index(TerrainFamily(family).name.lower())


def cover_of(family: int, kind: str | None) -> int:
    """A hex's index into `COVERS`: by its terrain kind if that has a colour, or else by its family."""
    return COVERS.index(kind) if kind in COLOURS and kind else _family_cover(family)


def _tints(rules: Rules) -> tuple[dict[str | None, int], tuple[str, ...]]:
    colours = declared_colours(rules)
    return {name: number for number, name in enumerate(colours, 1)}, tuple(colours.values())


@dataclass(frozen=True)
class TerrainLayers:
    """Each layer has a byte for each hex, row by row. It is hashable, so that pictures can be cached."""

    size: Size
    family: bytes
    cover: bytes
    band: bytes
    ways: tuple[tuple[Hex, MovementClass], ...] = ()
    towns: tuple[tuple[Hex, str], ...] = ()
    tint: bytes = b""  # 0, or the number in `colours` of a declared terrain's colour, counting from 1
    colours: tuple[str, ...] = ()

    @classmethod
    def of_country(cls, country: Country, rules: Rules) -> "TerrainLayers":
        families: dict[str | None, int] = {name: it.terrain for name, it in rules.terrains.items()}
        family = bytes(map(families.get, country.kind, country.family.tolist()))
        cover, (tints, colours) = bytes(map(cover_of, family, country.kind)), _tints(rules)
        tint = bytes(tints.get(kind, 0) for kind in country.kind)
        return cls(country.grid.size, family, cover, bytes(country.band.tolist()), tint=tint, colours=colours)

    @classmethod
    def of_chunks(
        cls, size: Size, chunks: Mapping[ChunkKey, Sequence[TrueHex | None]], rules: Rules
    ) -> "TerrainLayers":
        family, cover, band, tint = (bytearray(size.columns * size.rows) for _ in range(4))
        tints, colours = _tints(rules)
        ways, towns = [], dict[str, tuple[Hex, str]]()
        for key, lands in chunks.items():
            for place, land in enumerate(lands):
                if land is None:
                    continue
                hex = hex_in(key, place)
                cell = hex.row * size.columns + hex.column
                family[cell], band[cell] = land.terrain, land.elevation_band
                cover[cell] = cover_of(land.terrain, land.terrain_kind)
                tint[cell] = tints.get(land.terrain_kind, 0)
                if on_way := land.movement_class is not MovementClass.WILDERNESS:
                    ways.append((hex, land.movement_class))
                site = land.site
                if site and site.kind in TOWNS and not site.concealed and (on_way or site.key not in towns):
                    towns[site.key] = hex, site.name
        marks = tuple(ways), tuple(towns.values())
        return cls(size, bytes(family), bytes(cover), bytes(band), *marks, bytes(tint), colours)

    def hexes_of(self, *families: TerrainFamily) -> list[Hex]:
        cells = np.flatnonzero(np.isin(array(self.family), families)).tolist()
        return [Hex.at(cell % self.size.columns, cell // self.size.columns) for cell in cells]


def array(layer: bytes) -> NDArray[np.uint8]:
    return np.frombuffer(layer, np.uint8)

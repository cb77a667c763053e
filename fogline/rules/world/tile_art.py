"""A game's own pictures for terrains and squares. All of it is public."""

from collections.abc import Sequence
from dataclasses import dataclass

from fogline.rules import checks
from fogline.rules.places.squares import Square
from fogline.rules.refusals import invalid
from fogline.rules.world.land import TerrainFamily, Value

TILE_SIDE = 64  # pixels
MOST_TILES_A_SIDE = 32
MAX_CHOICES = 256

# Unknown ground is fog, and the other two never reach a reader.
SQUARES = [it.name.lower() for it in Square if it not in (Square.OUTSIDE, Square.HOLLOW, Square.UNKNOWN)]


class TileChoice(Value, frozen=True):
    name: str
    tile: int


@dataclass(frozen=True, kw_only=True)
class TileArt:
    id: str  # the sheet's, as an image
    columns: int
    rows: int
    terrains: tuple[TileChoice, ...] = ()
    squares: tuple[TileChoice, ...] = ()

    def checked_terrains(self, choices: Sequence[TileChoice]) -> tuple[TileChoice, ...]:
        """A family is written in capitals, as the API has it. Any other name is a terrain kind."""
        families = TerrainFamily.__members__
        named = [
            TileChoice(it.name.upper(), it.tile) if it.name.upper() in families else it for it in choices
        ]
        return self._checked(named, "terrains")

    def checked_squares(self, choices: Sequence[TileChoice]) -> tuple[TileChoice, ...]:
        for index, each in enumerate(choices):
            if each.name.lower() not in SQUARES:
                raise invalid(f"The squares are: {', '.join(SQUARES)}.", "squares", index, "name")
        return self._checked([TileChoice(it.name.lower(), it.tile) for it in choices], "squares")

    def _checked(self, choices: Sequence[TileChoice], field: str) -> tuple[TileChoice, ...]:
        checks.at_most(choices, MAX_CHOICES, field)
        tiles: dict[str, int] = {}
        for index, each in enumerate(choices):
            checks.between(each.tile, 0, self.columns * self.rows - 1, field, index, "tile")
            if (name := checks.word(each.name, field, index, "name")) in tiles:
                raise invalid(f"{name} is given twice.", field, index, "name")
            tiles[name] = each.tile
        return tuple(TileChoice(*each) for each in tiles.items())

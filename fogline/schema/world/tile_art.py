"""A game's own pictures for terrains and squares."""

from fogline.gates import INHERITED, field, input, input_field, output
from fogline.rules.world import tile_art as art
from fogline.schema.shared import Payload
from fogline.schema.weights import usual_length


@output("Which tile draws one terrain or one square.", of=art.TileChoice)
class TileChoice:
    name: str = field(INHERITED, "A `TerrainFamily`, a `terrainKind`, or a square's name in a grid's legend.")
    tile: int = field(INHERITED, "Counts from 0, along each row of the sheet from the top.")


@output("A sheet of 64x64 tiles, and what they draw. It is the same for everyone.", of=art.TileArt)
class TileArt:
    columns: int = field(INHERITED, "In tiles.")
    rows: int = field(INHERITED, "In tiles.")
    terrains: list[TileChoice] = field(
        INHERITED, "A hex takes its kind's tile, or else its family's.", cost=usual_length(20)
    )
    squares: list[TileChoice] = field(INHERITED, "For the grids of places.", cost=usual_length(30))


@input("Which tile is to draw one terrain or one square.")
class TileChoiceInput:
    name: str = input_field("A `TerrainFamily`, a `terrainKind`, or a square's name in a grid's legend.")
    tile: int = input_field("Counts from 0, along each row of the sheet from the top.")


def as_choices(inputs: list[TileChoiceInput] | None) -> list[art.TileChoice] | None:
    return None if inputs is None else [art.TileChoice(each.name, each.tile) for each in inputs]


@input("A list left out stays as it is. Every player can read the names.")
class SetTileArtInput:
    sample: bool = input_field("First replaces the sheet and both lists with Fogline's own.", default=False)
    remove: bool = input_field("Deletes the sheet and both lists. Give nothing else with it.", default=False)
    terrains: list[TileChoiceInput] | None = input_field(
        "All that there are to be. At most 256.", default=None
    )
    squares: list[TileChoiceInput] | None = input_field("All that there are to be.", default=None)


@output("The answer to `setTileArt`.")
class SetTileArtPayload(Payload):
    tile_art: art.TileArt | None = field(INHERITED, "The art as it is now, if there is any.", default=None)

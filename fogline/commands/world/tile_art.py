"""The game master's commands on the game's tile art."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from fogline.commands.game import CommandContext, exclusive
from fogline.rules.refusals import not_allowed
from fogline.rules.world.tile_art import TILE_SIDE, TileArt, TileChoice
from fogline.storage.ids import Kind, new_id
from fogline.storage.world.tile_art import replace_tile_art, tile_art
from fogline.worlds.pictures import sample_tiles
from fogline.worlds.places.images import Picture


@exclusive
async def put_sheet(ctx: CommandContext, sheet: Picture) -> TileArt:
    """A choice stays with the tile in the same row and column, if the new sheet has one there."""
    art = TileArt(id=new_id(Kind.IMAGE), columns=sheet.width // TILE_SIDE, rows=sheet.height // TILE_SIDE)
    if old := await tile_art.first(ctx.tx):

        def moved(choices: Sequence[TileChoice]) -> tuple[TileChoice, ...]:
            places = ((it.name, *divmod(it.tile, old.columns)) for it in choices)
            return tuple(
                TileChoice(name, row * art.columns + column)
                for name, row, column in places
                if row < art.rows and column < art.columns
            )

        art = replace(art, terrains=moved(old.terrains), squares=moved(old.squares))
    await replace_tile_art(ctx.tx, art, sheet.webp)
    return art


@exclusive
async def set_tile_art(
    ctx: CommandContext,
    sample: bool,
    terrains: Sequence[TileChoice] | None,
    squares: Sequence[TileChoice] | None,
) -> TileArt:
    if sample:
        art = await put_sheet(ctx, await asyncio.to_thread(sample_tiles.sheet))
        art = replace(art, terrains=sample_tiles.TERRAINS, squares=sample_tiles.SQUARES)
    elif stored := await tile_art.first(ctx.tx):
        art = stored
    else:
        raise not_allowed(
            "There is no sheet yet. Upload one with `PUT /world/tiles`, or ask for the `sample`."
        )
    if terrains is not None:
        art = replace(art, terrains=art.checked_terrains(terrains))
    if squares is not None:
        art = replace(art, squares=art.checked_squares(squares))
    return await tile_art.save(ctx.tx, art)


@exclusive
async def remove_tile_art(ctx: CommandContext) -> None:
    await tile_art.remove(ctx.tx)

"""`fogline world render`."""

from pathlib import Path
from typing import Annotated

import typer

from fogline.cli.terminal import CommandError, with_existing_database
from fogline.commands.game import Game, NoWorld
from fogline.rules.characters.characters import Character
from fogline.server.settings import read_settings
from fogline.storage.characters.characters import characters
from fogline.storage.db.database import Database
from fogline.views.context import ReadContext
from fogline.views.map.maps import KnownMap
from fogline.views.truth import true_relief
from fogline.worlds.pictures.options import Sun, check_pixels

app = typer.Typer()


@app.command()
def render(
    out: Annotated[Path, typer.Argument(help="The PNG file to write.")],
    character: Annotated[
        str | None,
        typer.Option("--as", metavar="NAME", help="Draw this character's map instead. Takes an id too."),
    ] = None,
    sun_direction: Annotated[float, typer.Option(help="In degrees clockwise from north.")] = Sun.direction,
    sun_height: Annotated[float, typer.Option(help="In degrees above the horizon.")] = Sun.height,
    sun_intensity: Annotated[float, typer.Option(help="From 0 (no shading) to 200.")] = Sun.intensity,
    pixels: Annotated[int, typer.Option(help="The length of the picture's longer side.")] = 1600,
) -> None:
    """Draw the world in hillshaded relief, or one character's fogged map."""
    sun = Sun(sun_direction, sun_height, sun_intensity)
    check_pixels(pixels)
    if out.suffix.lower() != ".png":
        raise CommandError(f"The picture is a PNG, so its name must end in .png: {out}")
    if character is not None and sun != Sun():
        raise CommandError("A character's map has no hillshading, so --as takes none of the sun's options.")

    async def draw(database: Database) -> bytes:
        try:
            ctx = await Game(database, read_settings().rules()).read_context()
        except NoWorld as error:
            raise CommandError(str(error)) from error
        return await (_relief(ctx, sun, pixels) if character is None else _fogged(ctx, character, pixels))

    png = with_existing_database(draw)
    try:
        out.write_bytes(png)
    except OSError as error:
        raise CommandError(f"Cannot write {out}: {error.strerror}.") from error
    typer.echo(f"Wrote {out}.")


async def _relief(ctx: ReadContext, sun: Sun, pixels: int) -> bytes:
    from fogline.worlds.pictures.frame import as_png
    from fogline.worlds.pictures.scenery import paint_scenery
    from fogline.worlds.pictures.sunlight import light
    from fogline.worlds.pictures.terrain_layers import TerrainLayers

    chunks, heights = await true_relief(ctx)
    layers = TerrainLayers.of_chunks(ctx.world.size, chunks, ctx.rules)
    return as_png(light(paint_scenery(layers, heights, pixels), sun))


async def _fogged(ctx: ReadContext, name: str, pixels: int) -> bytes:
    from fogline.views.map.pictures import fogged_png

    return await fogged_png(KnownMap(ctx, _named(await characters.all(ctx.sql), name).id), pixels)


def _named(cast: list[Character], name: str) -> Character:
    found = (
        [each for each in cast if each.id == name]
        or [each for each in cast if each.name == name]
        or [each for each in cast if each.name.casefold() == name.strip().casefold()]
    )
    if not found:
        raise CommandError(f"No character has the name or id {name!r}.")
    if len(found) > 1:
        ids = ", ".join(each.id for each in found[:10])
        raise CommandError(f"{len(found)} characters are named {name!r}. Give --as an id instead: {ids}.")
    return found[0]

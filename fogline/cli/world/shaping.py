"""`fogline world generate`."""

import re
import secrets
from typing import Annotated

import typer

from fogline.cli.terminal import CommandError
from fogline.cli.world.making import Replace, make_world
from fogline.rules.heights import SEA_LEVEL
from fogline.rules.hexes import Size

app = typer.Typer()


@app.command()
def generate(
    seed: Annotated[int | None, typer.Option(min=0, max=2**128, help="Drawn at random if left out.")] = None,
    size: Annotated[str, typer.Option(metavar="COLUMNSxROWS", help="From 20x20.")] = "160x120",
    sea_level: Annotated[
        str,
        typer.Option(metavar="PERCENT", help="How much is under the sea: from 0% (dry) to 100% (drowned)."),
    ] = f"{SEA_LEVEL}%",
    replace: Replace = False,
) -> None:
    """Generate a world. A seed always gives the same one."""
    from fogline.worlds import generator

    sides = re.fullmatch(r"\s*(\d{1,9})\s*[xX\u00d7]\s*(\d{1,9})\s*", size)
    if sides is None:
        raise CommandError(f"--size takes columns by rows, such as 160x120, not {size!r}.")
    percent = re.fullmatch(r"\s*(-?\d{1,9}(?:\.\d+)?)\s*%?\s*", sea_level)
    if percent is None:
        raise CommandError(f"--sea-level takes a percentage, such as 35%, not {sea_level!r}.")
    drawn = secrets.randbits(128) if seed is None else seed
    bounds, sea = Size(int(sides[1]), int(sides[2])), float(percent[1])
    draft = make_world(lambda tell: generator.generate(drawn, bounds, tell, sea_level=sea), replace)
    typer.echo(
        f"Generated {draft.name}: {draft.size} hexes, {sea:g}% sea, {len(draft.areas)} areas, "
        f"from the seed {drawn}."
    )
    for town in draft.atlas.towns[:3]:
        typer.echo(f"A character could start in {town.name}, at q {town.hex.q}, r {town.hex.r}.")

"""`fogline world generate`."""

import secrets
from typing import Annotated

import typer

from fogline.cli.world.making import Replace, make_world
from fogline.rules.world.heights import SEA_LEVEL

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
    from fogline.worlds.generator.recipe import read_sea_level, read_size

    drawn = secrets.randbits(128) if seed is None else seed
    bounds, sea = read_size(size), read_sea_level(sea_level)
    draft = make_world(
        lambda tell, rules: generator.generate(drawn, bounds, tell, sea_level=sea, rules=rules), replace
    )
    typer.echo(
        f"Generated {draft.name}: {draft.size} hexes, {sea:g}% sea, {len(draft.areas)} areas, "
        f"from the seed {drawn}."
    )
    for town in draft.atlas.towns[:3]:
        typer.echo(f"A character could start in {town.name}, at q {town.hex.q}, r {town.hex.r}.")

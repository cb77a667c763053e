"""`fogline world`: making a world, drawing it and writing it out."""

import typer

from fogline.cli.world import files, rendering, shaping

app = typer.Typer(help="Make the world, draw it, or write it out.", no_args_is_help=True)
app.add_typer(shaping.app)
app.add_typer(rendering.app)
app.add_typer(files.app)

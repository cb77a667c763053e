"""`fogline world import` and `export`."""

from pathlib import Path
from typing import Annotated

import typer

from fogline.cli.world.making import Replace, make_world
from fogline.worlds.draft import Progress, WorldDraft

app = typer.Typer()


@app.command("import")
def import_map(
    map: Annotated[Path, typer.Argument(help="A hexagonal Tiled map, TMX or JSON.")],
    legend: Annotated[
        Path | None, typer.Option(help="A TOML file that gives each tile id a terrain.")
    ] = None,
    replace: Replace = False,
) -> None:
    """Import a map made in Tiled."""
    from fogline.worlds.tiled import import_tiled

    lines: list[str] = []

    def read(tell: Progress) -> WorldDraft:
        imported = import_tiled(map, legend, tell)
        lines.extend(["Read:", *(f"  {line}" for line in imported.read)])
        lines.extend(["Passed over:", *(f"  {line}" for line in imported.passed_over or ["nothing"])])
        return imported.draft

    draft = make_world(read, replace)
    typer.echo("\n".join([*lines, f"Imported {draft.name}: {draft.size} hexes."]))

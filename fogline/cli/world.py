"""`fogline world`: making a world."""

import re
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from fogline.cli.terminal import CommandError, progress, with_database
from fogline.commands.admin.worlds import check_room, install_world
from fogline.rules.hexes import Size
from fogline.storage.database import Database
from fogline.worlds.draft import Progress, WorldDraft

app = typer.Typer(help="Make the world.", no_args_is_help=True)

Replace = Annotated[bool, typer.Option("--replace", help="Delete the present world and its characters.")]


@app.command()
def generate(
    seed: Annotated[int | None, typer.Option(min=0, max=2**128, help="Drawn at random if left out.")] = None,
    size: Annotated[str, typer.Option(metavar="COLUMNSxROWS", help="From 20x20.")] = "160x120",
    replace: Replace = False,
) -> None:
    """Generate a world. A seed always gives the same one."""
    from fogline.worlds import generator

    sides = re.fullmatch(r"\s*(\d{1,9})\s*[xX\u00d7]\s*(\d{1,9})\s*", size)
    if sides is None:
        raise CommandError(f"--size takes columns by rows, such as 160x120, not {size!r}.")
    drawn = secrets.randbits(128) if seed is None else seed
    draft = _make(lambda tell: generator.generate(drawn, Size(int(sides[1]), int(sides[2])), tell), replace)
    typer.echo(
        f"Generated {draft.name}: {draft.size} hexes, {len(draft.areas)} areas, from the seed {drawn}."
    )
    for town in draft.atlas.towns[:3]:
        typer.echo(f"A character could start in {town.name}, at q {town.hex.q}, r {town.hex.r}.")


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

    draft = _make(read, replace)
    typer.echo("\n".join([*lines, f"Imported {draft.name}: {draft.size} hexes."]))


def _make(make: Callable[[Progress], WorldDraft], replace: bool) -> WorldDraft:
    async def work(database: Database) -> WorldDraft:
        # Before the long work, and again in the transaction that counts.
        await check_room(database, replace)
        with progress() as tell:
            draft = make(tell)
            tell("Saving the world")
            await install_world(database, draft, replace=replace)
        return draft

    return with_database(work)

"""`fogline world import` and `export`."""

import gzip
import os
from contextlib import suppress
from pathlib import Path
from secrets import token_hex
from typing import Annotated

import typer

from fogline.cli.terminal import CommandError, note, progress, with_existing_database
from fogline.cli.world.making import Replace, make_world
from fogline.commands.world.worlds import copy_world
from fogline.rules.ruleset import Rules
from fogline.server.settings import read_settings
from fogline.worlds.declared import hidden_fields
from fogline.worlds.draft import Progress, WorldDraft
from fogline.worlds.files import MAX_WORLD_BYTES, MIB
from fogline.worlds.formats import WRITERS, import_world

app = typer.Typer()


@app.command("import")
def import_file(
    file: Annotated[
        Path, typer.Argument(help="A spreadsheet as CSV, a world file, or a hexagonal Tiled map.")
    ],
    legend: Annotated[
        Path | None, typer.Option(help="For a Tiled map: a TOML file that gives each tile id a terrain.")
    ] = None,
    shift: Annotated[
        bool, typer.Option("--shift", help="For a spreadsheet: move its hexes to start at column 0, row 0.")
    ] = False,
    replace: Replace = False,
) -> None:
    """Make the world from a file."""
    lines: list[str] = []

    def read(tell: Progress, rules: Rules) -> WorldDraft:
        imported = import_world(file, legend, shift=shift, progress=tell, rules=rules)
        lines.extend(["Read:", *(f"  {line}" for line in imported.read)])
        lines.extend(["Passed over:", *(f"  {line}" for line in imported.passed_over or ["nothing"])])
        return imported.draft

    draft = make_world(read, replace)
    typer.echo("\n".join([*lines, f"Imported {draft.name}: {draft.size} hexes."]))


@app.command()
def export(
    file: Annotated[Path, typer.Argument(help="Ends in .json for the whole world, or .csv for its hexes.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file if it exists.")] = False,
) -> None:
    """Write the world to a file, without its players. Add .gz to the name to compress it."""
    name = file.name.lower()
    write = WRITERS.get(Path(name.removesuffix(".gz")).suffix.lstrip("."))
    if write is None:
        raise CommandError(f"End the name in .json or .csv, to say which form {file} is to take.")
    if os.path.lexists(file) and not replace:
        raise CommandError(f"{file} exists already. Pass --replace to overwrite it.")
    rules = read_settings().rules()
    with progress() as tell:
        tell("Reading the world")
        draft = with_existing_database(copy_world)
        tell("Writing the file")
        data = write(draft, rules)
        _save(file, gzip.compress(data, 6, mtime=0) if name.endswith(".gz") else data)
    typer.echo(f"Exported {draft.name}: {draft.size} hexes, to {file} ({file.stat().st_size:,} bytes).")
    if write is WRITERS["csv"] and (hidden := ", ".join(hidden_fields(draft, rules))):
        note(f"The sheet leaves out {hidden}, which the rules do not declare. A .json export has them.")
    if len(data) > MAX_WORLD_BYTES:
        note(f"That is over the {MAX_WORLD_BYTES // MIB} MiB that can be imported. Use `fogline backup` too.")


def _save(file: Path, data: bytes) -> None:
    """Writes the file atomically, so that a full disk does not destroy the previous export."""
    unfinished = file.with_name(f".fogline-{token_hex(4)}")
    try:
        unfinished.write_bytes(data)
        unfinished.replace(file)
    except OSError as error:
        raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            unfinished.unlink()

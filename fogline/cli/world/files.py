"""`fogline world import` and `export`."""

import gzip
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from secrets import token_hex
from typing import Annotated, TypeVar

import typer

from fogline.cli.terminal import CommandError, database_exists, note, progress, with_existing_database
from fogline.cli.world.making import Replace, make_world
from fogline.commands.game import THE_GAME, Game, NoWorld
from fogline.commands.world.updates import preview_update, update_world
from fogline.commands.world.worlds import contents_of_world, copy_world
from fogline.rules.ruleset import Rules
from fogline.server.settings import read_settings
from fogline.storage.db.database import Database
from fogline.worlds.declared import hidden_fields
from fogline.worlds.draft import Imported, Progress, Update
from fogline.worlds.files import MAX_WORLD_BYTES, MIB
from fogline.worlds.formats import WRITERS, import_world, read_update
from fogline.worlds.layouts import Layout

app = typer.Typer()
Found = TypeVar("Found", Imported, Update)
_UNCHANGED = "Nothing was changed."


@app.command("import")
def import_file(
    file: Annotated[
        Path,
        typer.Argument(
            help="A spreadsheet (CSV, .xlsx or .ods), Text Mapper's text, a Tiled map or a world file."
        ),
    ],
    legend: Annotated[
        Path | None,
        typer.Option(help="A TOML file that gives a terrain to each of the map's words or tiles."),
    ] = None,
    layout: Annotated[
        Layout | None,
        typer.Option(case_sensitive=False, help="How the numbers of a spreadsheet or of Text Mapper lie."),
    ] = None,
    shift: Annotated[
        bool, typer.Option("--shift", help="For a spreadsheet: move its hexes to start at column 0, row 0.")
    ] = False,
    update: Annotated[
        bool, typer.Option("--update", help="Change only the file's hexes and columns, in the present world.")
    ] = False,
    replace: Replace = False,
    preview: Annotated[
        bool, typer.Option("--preview", help="Say what would happen, and change nothing.")
    ] = False,
) -> None:
    """Make the world from a file, or update it."""
    if update and replace:
        raise CommandError("Pass --update, which keeps the world, or --replace, which deletes it.")
    lines: list[str] = []

    def read(reader: Callable[..., Found], tell: Progress, rules: Rules) -> Found:
        it: Found = reader(file, legend, shift=shift, layout=layout, progress=tell, rules=rules)
        lines.extend([*_listed("Read", it.read), *_listed("Passed over", it.passed_over)])
        return it

    async def update_it(database: Database) -> str:
        game = Game(database, read_settings().rules())
        try:
            world = (await game.read_context()).world
        except NoWorld as error:
            raise CommandError("There is no world to update. Leave out --update to make one.") from error
        with progress() as tell:
            found = read(read_update, tell, game.rules)
            tell("Comparing it with the world")
            if preview:
                changes = await preview_update(await game.read_context(), found)
            else:
                changes = await game.run_command(THE_GAME, update_world, found)
        lines.extend(_listed("Would change" if preview else "Changed", changes))
        return f"Updated {world.name}." if changes and not preview else _UNCHANGED

    if update:
        ending = with_existing_database(update_it)
    elif preview:
        with progress() as tell:
            read(import_world, tell, read_settings().rules())
        if contents := with_existing_database(contents_of_world) if database_exists() else []:
            lines.extend(_listed("Replacing the world would delete", contents))
        ending = _UNCHANGED
    else:
        draft = make_world(lambda tell, rules: read(import_world, tell, rules).draft, replace)
        ending = f"Imported {draft.name}: {draft.size} hexes."
    typer.echo("\n".join([*lines, ending]))


def _listed(title: str, lines: Sequence[str]) -> list[str]:
    return [f"{title}:", *(f"  {line}" for line in lines or ["nothing"])]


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

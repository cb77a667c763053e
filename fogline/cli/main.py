"""The `fogline` command."""

import io
import sys
from importlib import metadata
from typing import Annotated

import typer

from fogline.cli import world
from fogline.cli.backup import backup
from fogline.cli.demo import demo
from fogline.cli.schema import schema
from fogline.cli.serve import serve
from fogline.cli.terminal import KNOWN_FAULTS, note, with_database
from fogline.commands.world.worlds import new_admin_token
from fogline.rules.ruleset import as_toml
from fogline.server.settings import read_settings

app = typer.Typer(
    help="A GraphQL server for hex worlds, with fog of war enforced field by field.",
    epilog="Start with `fogline demo`. The other commands open FOGLINE_DATABASE_URL, or else ./fogline.db.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(demo)
app.command()(serve)
app.command()(schema)
app.command()(backup)
app.add_typer(world.app, name="world")


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"fogline {metadata.version('fogline')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


@app.command()
def admin_token() -> None:
    """Print a new game master's token."""
    typer.echo(with_database(new_admin_token))


@app.command()
def rules() -> None:
    """Print the rules in force, as TOML."""
    typer.echo(as_toml(read_settings().rules()))


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name from a map file must not crash a terminal that cannot show it.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="fogline")
    except KNOWN_FAULTS as fault:
        note(str(fault))
        sys.exit(1)

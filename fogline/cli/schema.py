"""`fogline schema`."""

import json
from importlib import metadata
from pathlib import Path
from typing import Annotated

import typer

from fogline.cli.contract.documents import read_operations
from fogline.cli.contract.schemas import Sdl, from_file, from_server, is_url
from fogline.cli.contract.verdict import judge
from fogline.cli.terminal import KNOWN_FAULTS, CommandError, note
from fogline.gates.sdl import gate_table
from fogline.server.settings import read_settings


def schema(
    check: Annotated[
        str | None,
        typer.Option(
            metavar="OLD.graphql",
            help="Fail on a breaking change since this schema, and on any change to a gate or a scope. "
            "It may be a server's URL.",
        ),
    ] = None,
    gates: Annotated[
        bool, typer.Option("--gates", help="Print each field's gate and scope as JSON.")
    ] = False,
    operations: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="DIR",
            readable=False,
            help="Fail only on what the .graphql and .gql files in this folder use. It may be repeated.",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the check's result as JSON.")] = False,
    server: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Use this running server's schema, with the token FOGLINE_TOKEN."),
    ] = None,
) -> None:
    """Print the GraphQL schema, or check it against an older one. It needs no database.

    It has the tile fields that FOGLINE_RULES_FILE declares.
    """
    if check is not None and gates:
        raise CommandError("Give --check or --gates, not both.")
    if check is not None:
        try:
            _check(check, server, operations or [], as_json)
        except KNOWN_FAULTS as fault:
            if as_json:
                typer.echo(json.dumps({"ok": False, "error": str(fault)}, indent=2))
            raise
    elif operations or (as_json and not gates):
        raise CommandError("--operations and --json go with --check OLD.graphql.")
    elif gates:
        typer.echo(json.dumps(gate_table(_present(server).built()), indent=2))
    else:
        typer.echo(_present(server).text, nl=False)


def _present(server: str | None) -> Sdl:
    if server is not None:
        return from_server(server)
    from fogline.resolvers.build import sdl

    return Sdl(sdl(read_settings().rules()), version=metadata.version("fogline"))


def _check(check: str, server: str | None, folders: list[Path], as_json: bool) -> None:
    if server is not None and is_url(check):
        raise CommandError("One token cannot be for two servers. Save the old one's schema in a file first.")
    old = from_server(check) if is_url(check) else from_file(Path(check))
    before, after = old.built(), (new := _present(server)).built()
    operations = read_operations(folders, {each.name for each in (*before.directives, *after.directives)})
    breaches, warnings = judge(before, after, operations)
    if as_json:
        result = {
            "ok": not breaches,
            "old": {"source": old.source, "version": old.version},
            "new": {"source": new.source, "version": new.version},
            "operations": len(operations) if folders else None,
            "breaches": [each.data() for each in breaches],
            "warnings": [each.data() for each in warnings],
        }
        typer.echo(json.dumps(result, indent=2))
    else:
        if served := next((each for each in (old, new) if is_url(each.source or "")), None):
            note(f"{served.source} is from Fogline {served.version}.")
        for each in warnings:
            note(f"warning: {each.text()}")
        for each in breaches:
            typer.echo(f"{each.change.kind}: {each.text()}")
        if breaches:
            note(f"The schema breaks its contract with {old.source}. Breaches: {len(breaches)}.")
        else:
            counted = f" Operations checked: {len(operations)}." if folders else ""
            typer.echo(f"The schema keeps its contract.{counted}")
    if breaches:
        raise typer.Exit(1)

"""`fogline schema`."""

import json
from pathlib import Path
from typing import Annotated

import typer
from graphql import GraphQLError, GraphQLSchema, build_schema

from fogline.cli.terminal import CommandError, note
from fogline.gates.sdl import access_by_field, gate_table
from fogline.schema.compatibility import breaches, changed_defaults
from fogline.server.settings import read_settings
from fogline.worlds.draft import WorldError
from fogline.worlds.files import decode

ADVICE = "Give it a file that `fogline schema` printed."


def schema(
    check: Annotated[
        Path | None,
        typer.Option(
            metavar="OLD.graphql",
            readable=False,
            help="Fail on a breaking change since this schema, and on any change to a gate or a scope.",
        ),
    ] = None,
    gates: Annotated[
        bool, typer.Option("--gates", help="Print each field's gate and scope as JSON.")
    ] = False,
) -> None:
    """Print the GraphQL schema, or check it against an older one. It needs no database.

    It has the tile fields that FOGLINE_RULES_FILE declares.
    """
    from fogline.resolvers.build import sdl

    if check and gates:
        raise CommandError("Give --check or --gates, not both.")
    printed = sdl(read_settings().rules())
    if check:
        _check(check, _read(check), build_schema(printed))
    elif gates:
        typer.echo(json.dumps(gate_table(build_schema(printed)), indent=2))
    else:
        typer.echo(printed, nl=False)


def _check(path: Path, old: GraphQLSchema, new: GraphQLSchema) -> None:
    for change in changed_defaults(old, new):
        note(f"warning: {change}")
    if found := breaches(old, new):
        typer.echo("\n".join(found))
        raise CommandError(f"The schema breaks its contract with {path}. Breaches: {len(found)}.")
    typer.echo("The schema keeps its contract.")


def _read(path: Path) -> GraphQLSchema:
    try:
        old = build_schema(decode(path, path.read_bytes()))  # Windows PowerShell redirects output as UTF-16
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from error
    except WorldError as error:
        raise CommandError(f"{error} {ADVICE}") from error
    except GraphQLError as error:
        where = f", line {error.locations[0].line}," if error.locations else ""
        raise CommandError(f"{path}{where} is not a GraphQL schema. {error.message} {ADVICE}") from error
    except (TypeError, RecursionError) as error:
        first = str(error).partition("\n")[0]
        raise CommandError(f"{path} is not a whole GraphQL schema. {first} {ADVICE}") from error
    if not any(access.rule for access in access_by_field(old).values() if not access.is_input):
        raise CommandError(f"{path} has no @gate to compare: introspection leaves them out. {ADVICE}")
    return old

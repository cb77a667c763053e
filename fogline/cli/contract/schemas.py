"""Reading a schema with its gates, from a file or from a running server."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from graphql import GraphQLError, GraphQLSchema, build_schema

from fogline.cli.terminal import CommandError
from fogline.gates.sdl import access_by_field
from fogline.worlds.draft import WorldError
from fogline.worlds.files import decode

ADVICE = "Give it a file that `fogline schema` printed."
PATIENCE_SECONDS = 30


class Sdl(NamedTuple):
    text: str
    source: str | None = None  # a path or a URL; none for the installed Fogline
    version: str | None = None  # of Fogline, where it is known

    def built(self) -> GraphQLSchema:
        source = self.source
        try:
            schema = build_schema(self.text)
        except GraphQLError as error:
            where = f", line {error.locations[0].line}," if error.locations else ""
            raise CommandError(
                f"{source}{where} is not a GraphQL schema. {error.message} {ADVICE}"
            ) from error
        except (TypeError, RecursionError) as error:
            first = str(error).partition("\n")[0]
            raise CommandError(f"{source} is not a whole GraphQL schema. {first} {ADVICE}") from error
        if not any(access.rule for access in access_by_field(schema).values() if not access.is_input):
            raise CommandError(f"{source} has no @gate to compare: introspection leaves them out. {ADVICE}")
        return schema


def is_url(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def from_file(path: Path) -> Sdl:
    try:
        return Sdl(decode(path, path.read_bytes()), str(path))  # PowerShell redirects output as UTF-16
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from error
    except WorldError as error:
        raise CommandError(f"{error} {ADVICE}") from error


def from_server(address: str) -> Sdl:
    """`address` is the server's root, its GraphQL endpoint, or the schema's own URL."""
    import httpx

    if not is_url(address):
        raise CommandError(f"A server's address begins with http:// or https://, and {address} does not.")
    url = re.sub(r"(?<!/)/(schema\.)?graphql$", "", address.rstrip("/")) + "/schema.graphql"
    token = os.environ.get("FOGLINE_TOKEN", "").strip()
    # Checked here, because the HTTP library's own error message would include the token.
    if not (token and token.isascii() and token.isprintable()):
        raise CommandError("Set FOGLINE_TOKEN to a token for that server. It needs no particular scope.")
    try:
        response = httpx.get(url, headers={"Authorization": f"Bearer {token}"}, timeout=PATIENCE_SECONDS)
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        raise CommandError(f"Cannot fetch {url}: {str(error) or type(error).__name__}") from error
    if response.status_code == 200 and (version := response.headers.get("fogline-version")):
        return Sdl(response.text, url, version)
    if response.status_code == 401:
        why = "It does not accept the token in FOGLINE_TOKEN."
    elif response.is_redirect:
        why = f"It redirects to {response.headers.get('location')}. Give that address, if you trust it."
    elif response.status_code in (200, 404):
        why = "It is not a Fogline server's address, or the server is of the first release."
    else:
        why = "Try again later."
    raise CommandError(f"{url} gave no schema (HTTP {response.status_code}). {why}")

"""The program that answers."""

from functools import cache
from importlib import metadata

from fogline.gates import INHERITED, extends, field, output
from fogline.schema.shared import Query


@output("The program that answers.")
class Server:
    version: str = field(INHERITED, "Fogline's. `GET /schema.graphql` gives this schema, with its gates.")


@cache
def this_server() -> Server:
    return Server(version=metadata.version("fogline"))


@extends(Query, INHERITED, "The program that answers.")
def server() -> Server:
    return this_server()

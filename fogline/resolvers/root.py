"""The whole schema."""

from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import strawberry
from graphql import Undefined
from strawberry.schema.config import StrawberryConfig

from fogline.schema.enforcing import enforce_gates, object_fields
from fogline.schema.scalars import SCALARS
from fogline.schema.shared import Mutation, Query
from fogline.schema.streams import Subscription

# Importing a module attaches its resolvers, so this is also the order of the fields in the SDL.
FEATURES = (
    "characters",
    "maps",
    "expeditions",
    "parties",
    "markers",
    "charts",
    "charting",
    "upkeep",
    "market",
    "contracts",
    "guilds",
    "archives",
    "keys",
    "streams",
    "admin",
    "editing",
    "backend",
)


@cache
def build_schema() -> strawberry.Schema:
    import_module("fogline.schema.enums")
    found = sorted(each.name for each in iter_modules([str(Path(__file__).parent)]))
    for feature in (*FEATURES, *found):
        import_module(f"fogline.resolvers.{feature}")
    schema = strawberry.Schema(Query, Mutation, Subscription, config=StrawberryConfig(scalar_map=SCALARS))
    enforce_gates(schema._schema)
    for _, field in object_fields(schema._schema):
        for argument in field.args.values():
            if argument.default_value is None:
                argument.default_value = Undefined  # optional, without "= null" in the SDL
    return schema


def sdl() -> str:
    return f"{build_schema().as_str()}\n"

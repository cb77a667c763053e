"""The whole schema."""

from functools import cache
from importlib import import_module

import strawberry
from graphql import Undefined
from strawberry.schema.config import StrawberryConfig

import fogline.schema.enums  # noqa: F401  (first, since a type takes an enum as it finds it)
from fogline.schema.bulk import convert_bulk_early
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
    "leads",
    "navigation",
    "markers",
    "charts",
    "charting",
    "names",
    "upkeep",
    "market",
    "contracts",
    "guilds",
    "archives",
    "places",
    "keys",
    "streams",
    "admin",
    "truth",
    "moderation",
    "editing",
    "overlays",
    "place_editing",
    "backend",
)


@cache
def build_schema() -> strawberry.Schema:
    for feature in FEATURES:
        import_module(f"fogline.resolvers.{feature}")
    schema = strawberry.Schema(Query, Mutation, Subscription, config=StrawberryConfig(scalar_map=SCALARS))
    enforce_gates(schema._schema)
    convert_bulk_early(schema._schema)
    for _, field in object_fields(schema._schema):
        for argument in field.args.values():
            if argument.default_value is None:
                argument.default_value = Undefined  # optional, without "= null" in the SDL
    return schema


def sdl() -> str:
    return f"{build_schema().as_str()}\n"

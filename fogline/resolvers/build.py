"""The one place where the schema is built."""

from collections.abc import Callable, Iterable
from functools import cache
from types import ModuleType
from typing import Any

from graphql import Undefined
from strawberry.schema.config import StrawberryConfig

from fogline.auth.access import map_id_of
from fogline.auth.scopes import Scope
from fogline.gates import GatedSchema
from fogline.gates.enforcing import object_fields
from fogline.gates.long_inputs import convert_listed_inputs_early
from fogline.resolvers import nodes, truth
from fogline.resolvers.characters import activity, apps, characters, keys, parties
from fogline.resolvers.charts import charts, mutations, names
from fogline.resolvers.expeditions import expeditions, navigation
from fogline.resolvers.guilds import archives, guilds, orders
from fogline.resolvers.map import leads, map_stats, maps, markers, streams, viewports
from fogline.resolvers.places import editing as places_editing
from fogline.resolvers.places import places
from fogline.resolvers.trade import contracts, market, sales
from fogline.resolvers.world import admin, backend, editing, moderation, observing, overlays, tile_art
from fogline.rules.ruleset import Rules
from fogline.schema import server, shared
from fogline.schema.enums import ENUMS
from fogline.schema.map.streams import Subscription
from fogline.schema.map.tile_fields import parts_for
from fogline.schema.scalars import SCALARS
from fogline.storage.ids import Kind

_HOLDERS = (Kind.WORLD, Kind.CHARACTER, Kind.CHART, Kind.GUILD)
ID_FORMS = [*(f"{kind}_*" for kind in Kind), *(map_id_of(f"{kind}_*") for kind in _HOLDERS), "archive_*"]

# The modules whose resolvers are fields of the schema, in the order that the SDL lists those fields.
RESOLVERS = (
    shared,
    server,
    nodes,
    characters,
    maps,
    viewports,
    expeditions,
    parties,
    leads,
    navigation,
    markers,
    charts,
    mutations,
    names,
    map_stats,
    market,
    sales,
    contracts,
    guilds,
    archives,
    orders,
    places,
    keys,
    apps,
    streams,
    activity,
    editing,
    admin,
    truth,
    moderation,
    overlays,
    places_editing,
    tile_art,
    backend,
    observing,
)


def build_schema(
    resolvers: Iterable[ModuleType | Callable[..., Any]] = RESOLVERS,
    extensions: Iterable[Any] = (),
    rules: Rules | None = None,
) -> GatedSchema:
    """Builds a new schema, which shares no mutable state with any other.

    It has the tile fields that `rules` declare.
    `extensions` are Strawberry's schema extensions, as classes or as functions that make one.
    """
    schema = GatedSchema(
        shared.Query,
        shared.Mutation,
        Subscription,
        resolvers=resolvers,
        parts=parts_for(rules.fields.custom if rules else ()),
        scopes=Scope,
        id_forms=ID_FORMS,
        enums=ENUMS,
        require_gates=True,
        requester_of=lambda context: context.requester,
        extensions=list(extensions),
        config=StrawberryConfig(scalar_map=SCALARS),
    )
    convert_listed_inputs_early(schema.graphql_schema)
    for _, field in object_fields(schema.graphql_schema):
        for argument in field.args.values():
            if argument.default_value is None:
                argument.default_value = Undefined  # optional, without "= null" in the SDL
    return schema


@cache
def default_schema() -> GatedSchema:
    return build_schema()


def schema_for(rules: Rules) -> GatedSchema:
    return build_schema(rules=rules) if rules.tile_fields else default_schema()


def sdl(rules: Rules | None = None) -> str:
    return f"{schema_for(rules or Rules()).as_str()}\n"

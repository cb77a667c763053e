import subprocess
import sys
from pathlib import Path
from pkgutil import walk_packages

import pytest
import strawberry
from graphql import build_client_schema, get_introspection_query, lexicographic_sort_schema, print_schema
from graphql import build_schema as read_sdl

from fogline import resolvers, schema
from fogline.auth.gates import knows
from fogline.gates import INHERITED, SchemaError, extends
from fogline.resolvers.build import RESOLVERS, build_schema, sdl
from fogline.rules.map.records import EXPLORED
from fogline.views.map.tiles import KnownTile

COMMITTED = (Path(__file__).parents[2] / "schema.graphql").read_text()


def test_the_committed_schema_is_the_one_that_is_built():
    assert sdl() == COMMITTED, "Run `make schema`."


def test_the_schema_is_the_same_whichever_module_is_imported_first():
    names = [
        each.name
        for package in (resolvers, schema)
        for each in walk_packages(package.__path__, f"{package.__name__}.")
    ]
    backwards = names[::-1]
    program = f"from importlib import import_module as load; [*map(load, {backwards})]; print(load('{sdl.__module__}').sdl(), end='')"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == COMMITTED


def test_a_second_schema_can_differ_from_the_first():
    @extends(KnownTile, knows(EXPLORED), "A game's own.")
    def omen() -> str | None:
        return "good"

    committed = set(COMMITTED.splitlines())
    extended = build_schema([*RESOLVERS, omen]).as_str().splitlines()
    assert [line for line in extended if line not in committed] == [
        '  """A game\'s own. Needs EXPLORED."""',
        '  omen: String @gate(rule: "knows(EXPLORED)")',
    ]
    assert f"{build_schema().as_str()}\n" == COMMITTED


def test_a_field_with_no_gate_stops_the_schema_from_building():
    @strawberry.type
    class Careless:
        secret: str | None

    @extends(KnownTile, INHERITED, "A game's own.")
    def careless() -> Careless | None:
        return None

    with pytest.raises(SchemaError, match=r"Careless\.secret has no gate"):
        build_schema([*RESOLVERS, careless])


def test_introspection_shows_the_committed_schema(gm):
    served = build_client_schema(
        gm.send(get_introspection_query(specified_by_url=True, directive_is_repeatable=True))["data"]
    )
    assert print_schema(lexicographic_sort_schema(served)) == print_schema(
        lexicographic_sort_schema(read_sdl(COMMITTED))
    )


def test_every_type_and_field_has_a_description_and_every_output_field_shows_its_gate():
    lacking = []
    for name, kind in read_sdl(COMMITTED).type_map.items():
        fields = {} if name.startswith("__") else getattr(kind, "fields", {})
        lacking += [name] * (not kind.description)
        for field_name, field in fields.items():
            gated = not hasattr(field, "args") or "gate" in [
                each.name.value for each in field.ast_node.directives
            ]
            lacking += [f"{name}.{field_name}"] * (not field.description or not gated)
    assert lacking == []


def test_a_gate_shows_in_the_description_since_introspection_omits_directives():
    description = read_sdl(COMMITTED).type_map["Tile"].fields["resources"].description
    assert description.endswith("Needs EXPLORED. Scope: CONTENT_READ.")

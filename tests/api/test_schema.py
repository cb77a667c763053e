from pathlib import Path

from graphql import build_client_schema, get_introspection_query, lexicographic_sort_schema, print_schema
from graphql import build_schema as read_sdl

from fogline.resolvers.root import sdl

COMMITTED = (Path(__file__).parents[2] / "schema.graphql").read_text()


def test_the_committed_schema_is_the_one_that_is_built():
    assert sdl() == COMMITTED, "Run `make schema`."


def test_introspection_shows_the_committed_schema(gm):
    served = build_client_schema(gm.send(get_introspection_query(specified_by_url=True))["data"])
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

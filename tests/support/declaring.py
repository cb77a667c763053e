"""Games with terrains and tile fields of their own."""

import tempfile
from contextlib import closing, contextmanager
from itertools import product
from pathlib import Path
from unittest.mock import patch

from fogline.commands.world import declarations
from fogline.rules.ruleset import as_toml, rules_with
from fogline.rules.world.land import BiomeHint, TerrainFamily
from tests.support.server import Server

TYPES = ["int", "float", "boolean", "text", "choice"]
DEPTHS = ["traversed", "surveyed", "explored"]
# Among them are names that Fogline's own fields have, and ones that Python or GraphQL reserve.
NAMES = ["magic_level", "resources", "class", "state", "record", "soil", "ley_2", "on", "hex", "custom", "id"]


def random_rules(rng):
    """At least one field for each depth, and some terrains."""
    shapes = rng.sample(list(product(TYPES, [False, True])), rng.randint(3, 7))
    fields = {
        name: {"type": type, "list": is_list, "known_from": DEPTHS[index % 3], "version": rng.choice([1, 2])}
        | ({"choices": ["low", "very high", "true"]} if type == "choice" else {})
        for index, (name, (type, is_list)) in enumerate(
            zip(rng.sample(NAMES, len(shapes)), shapes, strict=True)
        )
    }
    optional = {
        "passable": [True, False],
        "minutes": [5, 90],
        "biome_hint": [each.name.lower() for each in BiomeHint],
    }
    terrains = {
        name: {"family": rng.choice(list(TerrainFamily)).name.lower()}
        | {key: rng.choice(values) for key, values in optional.items() if rng.random() < 0.5}
        for name in rng.sample(["lava", "salt flats", "moor", "shallows"], rng.randint(1, 3))
    }
    omitted = [name for name, it in fields.items() if it["known_from"] != "traversed" and rng.random() < 0.3]
    return rules_with({"tile_fields": fields, "terrains": terrains, "scales": {"county": {"omits": omitted}}})


@contextmanager
def serving(rules, url=None, **settings):
    """A server that has started with these rules, given as `Rules` or as the text of a file."""
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "rules.toml")).write_text(rules if isinstance(rules, str) else as_toml(rules))
        with closing(Server(url or f"sqlite:///{folder}/fogline.db", rules_file=file, **settings)) as server:
            with patch.object(declarations, "ROLL_CALL_SECONDS", 0):  # no other worker is there to answer
                server.run(declarations.adopt_declarations(server.game))
            yield server


def selection(rules):
    return f"custom {{ __typename {' '.join(each.graphql_name for each in rules.fields.custom)} }}"


def as_input(values):
    """Stored values, by field, as a client would send them in `custom`."""

    def sent(field, value):
        if isinstance(value, tuple):
            return [sent(field, each) for each in value]
        return value and value.upper().replace(" ", "_").replace("-", "_") if field.choices else value

    return {field.graphql_name: sent(field, value) for field, value in values.items()}

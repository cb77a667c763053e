"""What the game has declared, so that a client can draw and edit it without knowing it beforehand."""

from enum import Enum

from fogline.gates import INHERITED, field, output
from fogline.rules.map.records import KnowledgeState
from fogline.rules.ruleset import Rules
from fogline.rules.world import land
from fogline.schema.map.tile_fields import choice_name


class CustomFieldType(Enum):
    INT, FLOAT, BOOLEAN, TEXT, CHOICE = "int", "float", "boolean", "text", "choice"


@output("A terrain of the game's own. A hex has it if its `terrainKind` is this name.")
class CustomTerrain:
    name: str = field(INHERITED, "What `terrainKind` answers, and takes.")
    family: land.TerrainFamily = field(INHERITED, "What `terrain` answers.")
    passable: bool = field(INHERITED, "Without a road or a trail.")
    travel_minutes: int | None = field(INHERITED, "To enter, unladen. Null if it is impassable.")
    biome_hint: land.BiomeHint = field(INHERITED, "What hearsay tells of it.")
    color: str | None = field(INHERITED, "As `#rrggbb`. Null if it is drawn as its family is.")


@output("A tile field of the game's own.")
class CustomField:
    name: str = field(INHERITED, "Its name under `Tile.custom`.")
    description: str = field(INHERITED, "What it means.")
    type: CustomFieldType = field(INHERITED, "Of its value, or of each item of its list.")
    is_list: bool = field(INHERITED, "Whether it holds a list, of at most 16.")
    choices: list[str] = field(INHERITED, "The values of its enum. Empty unless it is a CHOICE.")
    known_from: KnowledgeState = field(
        INHERITED, "The state that it needs. EXPLORED also needs CONTENT_READ."
    )


def custom_terrains(rules: Rules) -> list[CustomTerrain]:
    return [
        CustomTerrain(
            name=name,
            family=it.terrain,
            passable=it.is_passable,
            travel_minutes=rules.land.minutes_to_enter(land.TrueHex(it.terrain, terrain_kind=name)),
            biome_hint=it.hint,
            color=it.color,
        )
        for name, it in rules.terrains.items()
    ]


def custom_fields(rules: Rules) -> list[CustomField]:
    return [
        CustomField(
            name=it.graphql_name,
            description=it.description,
            type=CustomFieldType(rules.tile_fields[it.name].type),
            is_list=it.is_list,
            choices=[choice_name(word) for word in it.choices],
            known_from=it.known_from,
        )
        for it in rules.fields.custom
    ]

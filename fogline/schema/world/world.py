"""What the game has published to everyone."""

from strawberry import ID

from fogline.gates import INHERITED, field, output
from fogline.rules.hexes import CHUNK_SIZE
from fogline.rules.world import atlas
from fogline.schema.scalars import DateTime
from fogline.schema.shared import Hex
from fogline.schema.weights import usual_length
from fogline.schema.world import declarations
from fogline.schema.world.overlays import Overlay
from fogline.storage.ids import area_id
from fogline.views.context import ReadContext


@output("The world's public facts.", of=ReadContext)
class World:
    id: ID = field(INHERITED, "Changes when the world is replaced.", at="world.id")
    name: str = field(INHERITED, "What it is called.", at="world.name")
    columns: int = field(INHERITED, "Its width, in hexes.", at="world.size.columns")
    rows: int = field(INHERITED, "Its height, in hexes.", at="world.size.rows")
    chunk_size: int = field(INHERITED, "A chunk's width and height, in hexes.", at=lambda _: CHUNK_SIZE)
    now: DateTime = field(INHERITED, "The game clock.")
    clock_speed: float = field(INHERITED, "Game seconds to a real second.")
    atlas_edition: int = field(
        INHERITED, "Goes up each time the atlas is published.", at="world.atlas_edition"
    )
    navigation: bool = field(
        INHERITED, "Whether characters get lost on unfamiliar ground.", at="world.navigation"
    )
    clear_sky: bool = field(INHERITED, "Whether the sun or the stars can help a fix.", at="world.clear_sky")
    sunrise: int = field(INHERITED, "The hour of the game clock, in UTC.", at="rules.navigation.sunrise")
    sunset: int = field(INHERITED, "The hour of the game clock, in UTC.", at="rules.navigation.sunset")
    roaming: bool = field(INHERITED, "Whether creatures roam from their dens.", at="rules.roaming.enabled")
    uncertain_below: int = field(
        INHERITED,
        "A hex with less confidence is uncertain, as a disputed one is.",
        at="rules.charts.uncertain_below",
    )
    expeditions_enabled: bool = field(
        INHERITED, "False in a game that moves its characters itself.", at="rules.expeditions.enabled"
    )
    custom_terrains: list[declarations.CustomTerrain] = field(
        INHERITED,
        "The game's own terrains.",
        at=lambda it: declarations.custom_terrains(it.rules),
        cost=usual_length(20),
    )
    custom_fields: list[declarations.CustomField] = field(
        INHERITED,
        "The game's own tile fields. Without any, a tile has no `custom`.",
        at=lambda it: declarations.custom_fields(it.rules),
        cost=usual_length(10),
    )


@output("A named area, as published.", of=atlas.AtlasArea)
class Area:
    id: ID = field(INHERITED, "The same for everyone.", at=lambda it: area_id(it.id))
    name: str = field(INHERITED, "What it is called.")
    region: str | None = field(INHERITED, "The name of the region that it lies in, if any.")
    hex_count: int = field(INHERITED, "How many hexes complete it.")
    center: Hex = field(INHERITED, "A place for its label.")
    outline: list[list[Hex]] = field(INHERITED, "Coarse closed rings.", cost=usual_length(100))


@output("A group of areas, as published.", of=atlas.AtlasRegion)
class Region:
    name: str = field(INHERITED, "What it is called.")
    center: Hex = field(INHERITED, "A place for its label.")
    outline: list[list[Hex]] = field(INHERITED, "Coarse closed rings.", cost=usual_length(100))


@output("A town or landmark that everyone has heard of.", of=atlas.AtlasPlace)
class AtlasPlace:
    name: str = field(INHERITED, "What it is called.")
    kind: str = field(INHERITED, "The game's own word: town, peak, lake...")
    hex: Hex = field(INHERITED, "Where it is said to be.")


@output(
    "What the game master has published. It does not follow the truth until published again.", of=atlas.Atlas
)
class Atlas:
    regions: list[Region] = field(INHERITED, "Groups of areas.")
    areas: list[Area] = field(INHERITED, "Named areas.", cost=usual_length(50))
    towns: list[AtlasPlace] = field(INHERITED, "Towns.", cost=usual_length(50))
    landmarks: list[AtlasPlace] = field(
        INHERITED, "Peaks, lakes and other famous places.", cost=usual_length(50)
    )
    roads: list[list[Hex]] = field(INHERITED, "Main roads, as coarse lines.", cost=usual_length(2000))
    coastlines: list[list[Hex]] = field(INHERITED, "Coasts, as coarse lines.", cost=usual_length(2000))
    overlays: list[Overlay] = field(
        INHERITED, "Borders, ley lines and the like, in order of publication.", cost=usual_length(50)
    )

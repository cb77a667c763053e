"""What the game has published to everyone."""

from strawberry import ID

from fogline.auth.gates import REACHED
from fogline.rules import atlas
from fogline.rules.hexes import CHUNK_SIZE
from fogline.schema.declaring import field, output
from fogline.schema.overlays import Overlay
from fogline.schema.scalars import DateTime
from fogline.schema.shared import Hex
from fogline.schema.weights import long
from fogline.storage.ids import area_id
from fogline.views.scene import Scene


@output("The world's public facts.", of=Scene)
class World:
    id: ID = field(REACHED, "Changes when the world is replaced.", at="world.id")
    name: str = field(REACHED, "What it is called.", at="world.name")
    columns: int = field(REACHED, "Its width, in hexes.", at="world.size.columns")
    rows: int = field(REACHED, "Its height, in hexes.", at="world.size.rows")
    chunk_size: int = field(REACHED, "A chunk's width and height, in hexes.", at=lambda _: CHUNK_SIZE)
    now: DateTime = field(REACHED, "The game clock.")
    clock_speed: float = field(REACHED, "Game seconds to a real second.")
    atlas_edition: int = field(REACHED, "Goes up each time the atlas is published.", at="world.atlas_edition")
    navigation: bool = field(
        REACHED, "Whether characters get lost on unfamiliar ground.", at="world.navigation"
    )
    clear_sky: bool = field(REACHED, "Whether the sun or the stars can help a fix.", at="world.clear_sky")


@output("A named area, as published.", of=atlas.AtlasArea)
class Area:
    id: ID = field(REACHED, "The same for everyone.", at=lambda it: area_id(it.id))
    name: str = field(REACHED, "What it is called.")
    region: str | None = field(REACHED, "The name of the region that it lies in, if any.")
    hex_count: int = field(REACHED, "How many hexes complete it.")
    center: Hex = field(REACHED, "A place for its label.")
    outline: list[list[Hex]] = field(REACHED, "Coarse closed rings.", cost=long(100))


@output("A group of areas, as published.", of=atlas.AtlasRegion)
class Region:
    name: str = field(REACHED, "What it is called.")
    center: Hex = field(REACHED, "A place for its label.")
    outline: list[list[Hex]] = field(REACHED, "Coarse closed rings.", cost=long(100))


@output("A town or landmark that everyone has heard of.", of=atlas.AtlasPlace)
class AtlasPlace:
    name: str = field(REACHED, "What it is called.")
    kind: str = field(REACHED, "The game's own word: town, peak, lake...")
    hex: Hex = field(REACHED, "Where it is said to be.")


@output(
    "What the game master has published. It does not follow the truth until published again.", of=atlas.Atlas
)
class Atlas:
    regions: list[Region] = field(REACHED, "Groups of areas.")
    areas: list[Area] = field(REACHED, "Named areas.", cost=long(50))
    towns: list[AtlasPlace] = field(REACHED, "Towns.", cost=long(50))
    landmarks: list[AtlasPlace] = field(REACHED, "Peaks, lakes and other famous places.", cost=long(50))
    roads: list[list[Hex]] = field(REACHED, "Main roads, as coarse lines.", cost=long(2000))
    coastlines: list[list[Hex]] = field(REACHED, "Coasts, as coarse lines.", cost=long(2000))
    overlays: list[Overlay] = field(
        REACHED, "Borders, ley lines and the like, in order of publication.", cost=long(50)
    )

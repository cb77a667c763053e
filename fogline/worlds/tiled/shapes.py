"""The parts of Tiled's JSON format that a world needs, under Tiled's names. TMX is read into them too."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

Coordinate = Annotated[int, Meta(ge=-(2**31), lt=2**31)]
Count = Annotated[int, Meta(ge=0, lt=2**31)]
Cell = Annotated[int, Meta(ge=0, lt=2**32)]
Pixels = Annotated[float, Meta(ge=-(2**31), lt=2**31)]

RESAVE = "Open it in Tiled and save it again."


class TiledMapError(Exception):
    """What is wrong with a map, and how to fix it. `import_tiled` puts the file's name before the message."""


class EnumNumber(str):
    """An enum's value that was saved as a number. Only Tiled's project file has the names."""


class Property(Struct):
    name: str = ""
    value: Any = None
    propertytype: str = ""


# An object until Tiled 1.2, and a list since.
Properties = list[Property] | dict[str, Any]


class Tile(Struct):
    id: Count = 0
    # Only Tiled 1.9 writes a tile's class as `class`. Other versions write `type`.
    type: str = ""
    class_: str = field(default="", name="class")
    image: str = ""
    properties: Properties = []
    terrain: Any = None  # until Tiled 1.5, the index of the terrain at each corner


class Named(Struct):
    name: str = ""


class WangTile(Struct):
    tileid: Count = 0
    wangid: Any = None  # the number of the colour at each edge and corner, from 1


class WangSet(Struct):
    colors: list[Named] = []
    wangtiles: list[WangTile] = []


class Tileset(Struct):
    firstgid: Count = 1
    source: str = ""
    name: str = ""
    image: str = ""
    objectalignment: str = ""
    # Until Tiled 1.2 tiles were keyed by id, and their properties were kept apart.
    tiles: list[Tile] | dict[int, Tile] = []
    tileproperties: dict[int, Properties] = {}
    wangsets: list[WangSet] = []
    terrains: list[Named] = []


class Chunk(Struct):
    x: Coordinate
    y: Coordinate
    width: Count
    height: Count
    data: list[Cell] | str


class Point(Struct):
    x: Pixels
    y: Pixels


class MapObject(Struct):
    id: Count = 0
    name: str = ""
    type: str = ""
    class_: str = field(default="", name="class")
    visible: bool = True
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0  # degrees clockwise, about (x, y)
    gid: Cell = 0
    opacity: float = 1
    ellipse: bool = False
    capsule: bool = False
    point: bool = False
    polygon: list[Point] = []
    polyline: list[Point] = []
    text: Any = None
    template: str = ""
    properties: Properties = []
    # Fogline's own field: the keys that the file sets on this object, which override its template's.
    given: Any = ()


class Template(Struct):
    object: MapObject
    tileset: Tileset | None = None


class Layer(Struct):
    type: Literal["tilelayer", "group", "objectgroup", "imagelayer"]
    name: str = ""
    visible: bool = True
    opacity: float = 1
    offsetx: Pixels = 0
    offsety: Pixels = 0
    # Old versions could leave fractions here on an image layer, where they are pixels.
    x: Pixels = 0
    y: Pixels = 0
    width: Count | None = None
    height: Count | None = None
    encoding: str | None = None
    compression: str | None = None
    data: list[Cell] | str | None = None
    chunks: list[Chunk] | None = None
    objects: list[MapObject] = []
    properties: Properties = []
    layers: list["Layer"] = []


class TiledMap(Struct):
    width: Count
    height: Count
    layers: list[Layer]
    tilesets: list[Tileset] = []
    infinite: bool = False
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    tiledversion: str = ""
    tilewidth: Count = 0
    tileheight: Count = 0
    hexsidelength: Count = 0

    @property
    def flat_top(self) -> bool:
        return self.staggeraxis == "x"

    @property
    def even(self) -> bool:
        return self.staggerindex == "even"

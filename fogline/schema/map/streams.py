"""Live updates."""

from strawberry import ID

from fogline.gates import INHERITED, field, output
from fogline.rules.map.markers import Marker
from fogline.views.map import markers, watching


@output("Over graphql-transport-ws or SSE. A stream ends with its key, or with the right to read its map.")
class Subscription:
    pass


@output(
    "Has no id, so that a normalized cache does not stamp the new version on its old tiles.",
    of=watching.ChunkRef,
)
class ChunkRef:
    x: int = field(INHERITED, "The chunk's.", at="key.x")
    y: int = field(INHERITED, "The chunk's.", at="key.y")
    version: str = field(INHERITED, "What `Chunk.version` now gives.")


@output("Word that a map has changed.", of=watching.MapChange)
class MapChange:
    chunks: list[ChunkRef] = field(INHERITED, "Those with a new version.")
    resync: bool = field(INHERITED, "Changes may have been missed: compare versions again.")


@output("Word that a map's markers have changed.", of=markers.MarkerChange)
class MarkerChange:
    markers: list[Marker] = field(INHERITED, "Those placed or changed, as they now are. At most 100.")
    deleted_ids: list[ID] = field(INHERITED, "Those that are gone.")
    resync: bool = field(INHERITED, "Changes may have been missed: read the map's `markers` again.")

"""Live updates."""

from fogline.gates import INHERITED, field, output
from fogline.views.map import watching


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

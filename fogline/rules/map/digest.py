"""A digest of the stored values that a reader can see in a chunk, for its version."""

from collections.abc import Callable, Sequence
from hashlib import sha256
from itertools import compress
from typing import Any

import msgspec

from fogline.rules.map.columns import Column
from fogline.rules.map.memory import ChunkMemory
from fogline.rules.map.records import EXPLORED, RUMORED, SURVEYED, TRAVERSED, Content, KnowledgeState

_encode = msgspec.msgpack.Encoder().encode


def digest(memory: ChunkMemory, depth: KnowledgeState) -> bytes:
    """Lists the readable columns one by one, so that a hidden one added later does not enter it.

    It goes by each cell's value, since the order of a palette tells of past writes. Quality is left to
    `KnownChunk.version`: time and events decide whether it shows.
    """
    columns, hashed = memory.columns, sha256()
    hashed.update(columns.state.as_bytes(columns.state.palette))

    def add(
        cells: Sequence[object], column: Column[Any], shown: Callable[[Any], object] | None = None
    ) -> None:
        encoded = [_encode(shown(it) if shown and it else it) for it in column.palette]
        hashed.update(b"".join(compress(column.spread(encoded), cells)))

    rumored, traversed, surveyed, explored = map(memory.at_least, (RUMORED, TRAVERSED, SURVEYED, EXPLORED))
    add(rumored, columns.biome_hint)
    add(rumored, columns.route_hint)
    add(traversed, columns.ground)
    add(traversed, columns.first_hand)
    add(traversed, columns.seen_at)
    add(surveyed, columns.scale)
    add(surveyed, columns.survey)
    if depth >= EXPLORED:
        add(explored, columns.content, _without_site)
        add(explored, columns.quality, lambda it: it.explored_at)
        disputed = (cell for cell in columns.disputed.cells_where(bool) if explored[cell])
        disputes = [(cell, memory.record(cell).open_dispute) for cell in disputed]
        hashed.update(_encode((memory.sites(depth), disputes)))
    return hashed.digest()


def _without_site(content: Content) -> Content:
    """A concealed site does not show where there is also a plain one."""
    return msgspec.structs.replace(content, concealed_site=None) if content.concealed_site else content

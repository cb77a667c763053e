"""The known hexes of a map, or of a rectangle of it, for a file that holds them all."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from fogline import pacing
from fogline.rules.hexes import CHUNK_SIZE, ChunkKey, Hex, Size
from fogline.views.costs import SCAN_POINTS
from fogline.views.map.maps import KnownMap
from fogline.views.map.tiles import KnownTile

_CHUNKS_AT_ONCE = 16


class TooManyHexes(Exception):
    pass


class MapPart(NamedTuple):
    columns: range
    rows: range

    @classmethod
    def within(cls, size: Size, column: int, row: int, columns: int, rows: int) -> "MapPart":
        """As much of that rectangle as lies in the world."""
        return cls(
            range(max(0, column), min(size.columns, column + columns)),
            range(max(0, row), min(size.rows, row + rows)),
        )

    @property
    def corners(self) -> list[Hex]:
        columns, rows = self
        return [Hex.at(column, row) for column in (columns[0], columns[-1]) for row in (rows[0], rows[-1])]

    def holds(self, hex: Hex) -> bool:
        return hex.column in self.columns and hex.row in self.rows

    def meets(self, key: ChunkKey) -> bool:
        return all(
            span[0] // CHUNK_SIZE <= at <= span[-1] // CHUNK_SIZE for at, span in zip(key, self, strict=True)
        )


async def known_in(
    map: KnownMap, part: MapPart | None = None, most: int | None = None
) -> AsyncIterator[list[KnownTile]]:
    """Yields each chunk's known tiles, in an order that depends only on where the chunks are.

    Raises `TooManyHexes` as soon as there are more than `most`.
    """
    keys = sorted(key for key in await map.chunk_keys() if part is None or part.meets(key))
    count = 0
    async for some in pacing.in_steps(keys, _CHUNKS_AT_ONCE):
        for chunk in await map.scan(some):
            await pacing.step()
            if tiles := [it for it in chunk.tiles(known_only=True) if part is None or part.holds(it.hex)]:
                pacing.current().charge(SCAN_POINTS)
                count += len(tiles)
                if most is not None and count > most:
                    raise TooManyHexes
                yield tiles

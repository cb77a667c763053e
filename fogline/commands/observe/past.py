"""The truth as it was at some moment of an expedition."""

from bisect import bisect_left
from collections.abc import Iterable
from operator import attrgetter

from fogline.commands.game import CommandContext
from fogline.rules.hexes import ChunkKey
from fogline.rules.world.land import Area
from fogline.storage.truth import past
from fogline.storage.truth.land import Land, packed_chunks


class PastLand:
    """Reads the true land as it was before later edits.

    An era is the time between two changes to the truth. It is identified by the id of the change that ended
    it, and the present era by None.
    """

    def __init__(
        self, ctx: CommandContext, changes: list[past.Change], by_chunk: dict[ChunkKey, list[int]]
    ) -> None:
        self._ctx, self._changes, self._by_chunk = ctx, changes, by_chunk
        self._loaded: dict[tuple[int | None, ChunkKey], bytes] = {}

    @classmethod
    async def since(cls, ctx: CommandContext, first_change: int | None) -> "PastLand":
        """Covers the changes from `first_change` on. With None, only the present can be read."""
        if first_change is None:
            return cls(ctx, [], {})
        changes = await past.changes.all(ctx.tx, past.changes.c.id >= first_change)
        return cls(ctx, changes, await past.changes_by_chunk(ctx.tx, first_change))

    def era_at(self, moment: int) -> int | None:
        """The era of a moment, or None for the present. The very second of a change counts as before it."""
        index = bisect_left(self._changes, moment, key=attrgetter("made_at"))
        return self._changes[index].id if index < len(self._changes) else None

    async def chunks(self, keys: Iterable[ChunkKey], era: int | None = None) -> Land:
        """Every hex of these chunks, as it was in `era`."""
        wanted = [(self._next_change(key, era), key) for key in set(keys)]
        missing = [each for each in wanted if each not in self._loaded]
        unchanged = [key for change_id, key in missing if change_id is None]
        self._loaded |= {
            (None, key): it for key, it in (await packed_chunks(self._ctx.tx, unchanged)).items()
        }
        for change_id, key in missing:
            if change_id is not None:
                self._loaded[change_id, key] = await past.chunk_before(self._ctx.tx, change_id, key)
        return Land({key: self._loaded[change_id, key] for change_id, key in wanted})

    def areas(self, era: int | None) -> dict[int, Area]:
        """The areas that have changed since `era`, as they were in that era."""
        later = [change for change in self._changes if era is not None and change.id >= era]
        return {area.id: area for change in reversed(later) for area in change.areas}

    def _next_change(self, key: ChunkKey, era: int | None) -> int | None:
        return None if era is None else next((id for id in self._by_chunk.get(key, ()) if id >= era), None)

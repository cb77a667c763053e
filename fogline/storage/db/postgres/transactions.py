"""What a write sends to PostgreSQL. Its beginning and its end are one round trip each.

No lock that writers share is held while the server waits for the disk, so their commits are flushed together.
"""

import re
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache

from fogline.storage.db.notifications import CHANNEL
from fogline.storage.db.statements import Query, Values
from fogline.storage.world.feed import FEED_LOCK

# Each number of rows makes another statement to prepare, so a write of more than these is sent alone.
_FEW_ROWS = 4
_PARAMETER = re.compile(r"\$(\d+)")


class Gate(Enum):
    """How a writer locks `write_gate`. Unlike an advisory lock, it is granted before the snapshot."""

    SIDE_BY_SIDE = "ROW SHARE"
    IN_TURN = "SHARE ROW EXCLUSIVE"  # waits only for the others that are taking turns
    ALONE = "EXCLUSIVE"


class Contention:
    """Has a worker's writes take turns while too many of them are losing races.

    PostgreSQL tracks what a transaction has read by index page. In a small game, strangers share every page,
    and so conflict as surely as the members of one archive do. Waiting is then cheaper than starting again.
    """

    WINS_FOR_A_LOSS, LOSSES_FORGIVEN = 50, 3

    def __init__(self) -> None:
        self._credit = 0

    @property
    def gate(self) -> Gate:
        return Gate.IN_TURN if self._credit < 0 else Gate.SIDE_BY_SIDE

    def won(self) -> None:
        self._credit = min(self._credit + 1, self.WINS_FOR_A_LOSS * self.LOSSES_FORGIVEN)

    def lost(self) -> None:
        self._credit = max(self._credit - self.WINS_FOR_A_LOSS, -10 * self.WINS_FOR_A_LOSS)


def beginning(gate: Gate) -> str:
    begin = f"BEGIN ISOLATION LEVEL SERIALIZABLE; LOCK TABLE write_gate IN {gate.value} MODE"
    # A sequential scan, which the planner likes for a small table, conflicts with every write to that table.
    # One that cannot be avoided is then priced so high that it would be compiled, unless `jit` is off.
    return begin if gate is Gate.ALONE else f"{begin}; SET LOCAL enable_seqscan = off; SET LOCAL jit = off"


def in_fewest_trips(writes: Sequence[Query]) -> Sequence[Query]:
    """Independent writes, as one statement if they are small. Its foreign keys are checked at its end."""
    if len(writes) == 1 or any(len(each.arguments) > _FEW_ROWS for each in writes):
        return writes
    rows = [(each.sql, row) for each in writes for row in each.arguments]
    sql = _as_one(tuple((sql, len(row)) for sql, row in rows))
    return [Query(sql, [[value for _, row in rows for value in row]])]


@lru_cache(maxsize=500)
def _as_one(writes: tuple[tuple[str, int], ...]) -> str:
    """Each write comes with its number of parameters."""
    parts, before = [], 0
    for index, (sql, count) in enumerate(writes):
        pieces = _PARAMETER.split(sql)
        pieces[1::2] = [f"${before + int(number)}" for number in pieces[1::2]]
        parts.append(f"write_{index} AS ({''.join(pieces)})")
        before += count
    return f"WITH {', '.join(parts)} SELECT"


def ending(feed: Sequence[Values], messages: Sequence[str]) -> str:
    """Statements that are sent together can have no parameters, so their values are quoted."""
    statements = []
    if feed:
        rows = ", ".join(map(_row, feed))
        statements = [
            f"SELECT pg_advisory_xact_lock_shared({FEED_LOCK})",
            f"INSERT INTO feed (kind, happened_at, key_id, data) VALUES {rows}",
        ]
    # NOTIFY takes a lock on the whole server until its transaction has been flushed. After the commit it has
    # a transaction of its own, with nothing to flush. The server runs it even if this worker has died.
    return "; ".join([*statements, "COMMIT", *(f"NOTIFY {CHANNEL}, {_quoted(each)}" for each in messages)])


def _row(entry: Values) -> str:
    kind, key_id, data = map(_quoted, (entry["kind"].name, entry["key_id"], entry["data"]))
    return f"({kind}, {entry['happened_at']:d}, {key_id}, {data})"


def _quoted(text: str | None) -> str:
    """An escape string, which means the same whatever `standard_conforming_strings` is."""
    return "NULL" if text is None else "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'"

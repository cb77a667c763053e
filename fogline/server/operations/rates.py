"""The rate limit: buckets of points that refill evenly, and that a request may overdraw."""

import time
from math import ceil
from typing import NamedTuple

from cachetools import LRUCache

from fogline.auth.tokens import Requester
from fogline.server.errors import Headers, Rejected

# The minimum charge for a request, even a refused one.
LEAST_POINTS = 10
# The charge for reading a request, by the length of its query and the size of its body.
CHARACTERS_PER_POINT, BYTES_A_POINT = 20, 200
KEYS_PER_CHARACTER = 2  # all of a character's keys together get this many times one key's rate


def reading_points(query: str, size: int) -> int:
    """The points charged for reading a request, which is work whether or not the request then runs."""
    return max(LEAST_POINTS, len(query) // CHARACTERS_PER_POINT, size // BYTES_A_POINT)


class _Bucket(NamedTuple):
    id: str
    size: int  # in points; an empty bucket refills in a minute
    whose: str


class RateLimiter:
    def __init__(self, points_a_minute: int) -> None:
        self._size = points_a_minute
        self._levels: LRUCache[str, tuple[float, float]] = LRUCache(100_000)

    def admit(self, requester: Requester) -> None:
        waits = [(self._seconds_to(1, bucket), bucket) for bucket in self._limiting(requester)]
        if waits and max(waits)[0] > 0:
            seconds, bucket = max(waits)
            why = f"{bucket.whose} rate limit of {bucket.size:,} points a minute. Wait {seconds} s."
            rejected = Rejected("RATE_LIMITED", why, 429, retryAfter=seconds)
            rejected.headers = [(b"retry-after", b"%d" % seconds)]
            raise rejected

    def charge(self, requester: Requester, points: float) -> None:
        for bucket in self._buckets(requester):
            self._levels[bucket.id] = self._left(bucket) - points, time.monotonic()

    def headers(self, requester: Requester) -> Headers:
        if not self._size:
            return []
        bucket = min(self._limiting(requester), key=self._left)
        values = {
            b"limit": self._size,
            b"remaining": max(0, self._left(bucket)),
            b"reset": self._seconds_to(self._size, bucket),
        }
        return [
            (prefix + name, b"%d" % value)
            for prefix in (b"ratelimit-", b"x-ratelimit-")
            for name, value in values.items()
        ]

    def _buckets(self, requester: Requester) -> list[_Bucket]:
        if not self._size:
            return []
        own = _Bucket(requester.identity, self._size, "This key is over its")
        if requester.acting or not requester.owner_id:
            return [own]
        whose = "This character's keys are together over their"
        return [own, _Bucket(requester.owner_id, KEYS_PER_CHARACTER * self._size, whose)]

    def _limiting(self, requester: Requester) -> list[_Bucket]:
        """The buckets that can refuse this requester.

        Only named keys are limited by the character's shared bucket. So tools can never lock out the player,
        who may need to revoke their keys.
        """
        is_named = requester.key and requester.key.makers
        return self._buckets(requester)[: None if is_named else 1]

    def _seconds_to(self, level: int, bucket: _Bucket) -> int:
        return ceil((level - self._left(bucket)) * 60 / bucket.size)

    def _left(self, bucket: _Bucket) -> float:
        now = time.monotonic()
        left, at = self._levels.get(bucket.id, (bucket.size, now))
        return min(bucket.size, left + (now - at) * bucket.size / 60)

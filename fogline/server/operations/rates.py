"""The rate limit: buckets of points that refill evenly, and that a request may overdraw."""

import time
from functools import lru_cache
from math import ceil
from operator import attrgetter

from fogline.auth.tokens import Requester
from fogline.server.errors import Headers, Rejected

# The minimum charge for a request, even a refused one.
LEAST_POINTS = 10
# The charge for reading a request, by the length of its query and the size of its body.
CHARACTERS_PER_POINT, BYTES_A_POINT = 20, 200
KEYS_PER_CHARACTER = 2  # all of a character's keys together get this many times one key's rate
_HEADERS = [
    prefix + name
    for prefix in (b"ratelimit-", b"x-ratelimit-")
    for name in (b"limit", b"remaining", b"reset")
]


def reading_points(query: str, size: int) -> int:
    """The points charged for reading a request, which is work whether or not the request then runs."""
    return max(LEAST_POINTS, len(query) // CHARACTERS_PER_POINT, size // BYTES_A_POINT)


class _Bucket:
    """Refills evenly, and from empty in a minute."""

    __slots__ = ("_at", "_level", "size", "whose")

    def __init__(self, size: int, whose: str) -> None:
        self.size, self.whose = size, whose
        self._level, self._at = float(size), time.monotonic()

    @property
    def left(self) -> float:
        return min(self.size, self._level + (time.monotonic() - self._at) * self.size / 60)

    def take(self, points: float) -> None:
        self._level, self._at = self.left - points, time.monotonic()

    def seconds_to(self, level: int) -> int:
        return ceil((level - self.left) * 60 / self.size)


class RateLimiter:
    def __init__(self, points_a_minute: int) -> None:
        self._size = points_a_minute
        # Called with a bucket's id, size and wording.
        self._bucket = lru_cache(100_000)(lambda _, size, whose: _Bucket(size, whose))

    def admit(self, requester: Requester) -> None:
        if empty := self._size and [each for each in self._limiting(requester) if each.left < 1]:
            bucket = max(empty, key=lambda each: each.seconds_to(1))
            seconds = max(1, bucket.seconds_to(1))
            why = f"{bucket.whose} rate limit of {bucket.size:,} points a minute. Wait {seconds} s."
            rejected = Rejected("RATE_LIMITED", why, 429, retryAfter=seconds)
            rejected.headers = [(b"retry-after", b"%d" % seconds)]
            raise rejected

    def charge(self, requester: Requester, points: float) -> None:
        for bucket in self._buckets(requester) if self._size else ():
            bucket.take(points)

    def headers(self, requester: Requester) -> Headers:
        if not self._size:
            return []
        bucket = min(self._limiting(requester), key=attrgetter("left"))
        values = b"%d" % self._size, b"%d" % max(0, bucket.left), b"%d" % bucket.seconds_to(self._size)
        return list(zip(_HEADERS, values * 2, strict=True))

    def _buckets(self, requester: Requester) -> list[_Bucket]:
        own = self._bucket(requester.identity, self._size, "This key is over its")
        if requester.acting or not requester.owner_id:
            return [own]
        whose = "This character's keys are together over their"
        return [own, self._bucket(requester.owner_id, KEYS_PER_CHARACTER * self._size, whose)]

    def _limiting(self, requester: Requester) -> list[_Bucket]:
        """The buckets that can refuse this requester.

        Only named keys are limited by the character's shared bucket. So tools can never lock out the player,
        who may need to revoke their keys.
        """
        is_named = requester.key and requester.key.makers
        return self._buckets(requester)[: None if is_named else 1]

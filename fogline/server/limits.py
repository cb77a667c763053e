"""The limits on one request and on one key. All lie well above real use, and a refusal names its limit."""

import time
from dataclasses import dataclass
from math import ceil

from cachetools import LRUCache

from fogline.server.errors import Headers, Rejected


@dataclass(frozen=True)
class Limit:
    name: str
    most: int
    of: str
    status: int = 400

    def check(self, count: int) -> None:
        if count > self.most:
            raise self.exceeded()

    def exceeded(self) -> Rejected:
        why = f"This is over the {self.name} limit of {self.most:,} {self.of}."
        return Rejected("LIMIT_EXCEEDED", why, self.status, limit=self.name, most=self.most)


HEADERS = Limit("headers", 128 * 2**10, "bytes of URL and headers", status=431)
BODY = Limit("body", 4 * 2**20, "bytes", status=413)
TOKENS = Limit("tokens", 100_000, "tokens in a query; send data as variables")
FIELDS = Limit("fields", 2000, "fields and fragments in a query")
ALIASES = Limit("aliases", 500, "aliases in a query")
DEPTH = Limit("depth", 24, "levels in a query")
# These three are where graphql-core gives up validating.
NESTING = Limit("nesting", 200, "fragments and fields within one another")
REPEATS = Limit("repeats", 250_000, "comparisons between repeated fields; select each field once")
SPREADS = Limit("spreads", 50_000, "uses of fragments and of their variables, over all operations in a query")
# More hexes than fit in a body, as an atlas's lines may fill one.
OBJECTS = Limit("objects", 250_000, "objects and lists in a request, with a variable counted for each use")
LIST = Limit("list", 1000, "items in a list")
COST = Limit("cost", 100_000, "points in an operation; ask for shorter pages or fewer chunks")
ANSWER = Limit("answer", 64 * 2**20, "bytes in an answer")
SUBSCRIPTIONS = Limit("subscriptions", 32, "subscriptions at once for a key", status=429)
OPERATIONS = Limit("operations", 100, "operations at once on a socket", status=429)
_STORED = "kept for an `Idempotency-Key`; each goes after 24 hours, and this request did nothing"
RECEIPTS = Limit("receipts", 200_000, f"answers {_STORED}", status=429)
RECEIPT_BYTES = Limit("receiptBytes", 128 * 2**20, f"bytes of answers {_STORED}", status=429)

# What even the smallest request, or one that is refused, counts as.
LEAST_POINTS = 10
# And what reading one counts as, by its query and by its body.
CHARACTERS_A_POINT, BYTES_A_POINT = 20, 200


def reading_points(query: str, size: int) -> int:
    """Reading a long request is work too, whether or not it then runs."""
    return max(LEAST_POINTS, len(query) // CHARACTERS_A_POINT, size // BYTES_A_POINT)


class RateLimiter:
    """A bucket of points for each key, which refills evenly. A request may overdraw it."""

    def __init__(self, points_a_minute: int) -> None:
        self._size, self._a_second = points_a_minute, points_a_minute / 60
        self._buckets: LRUCache[str, tuple[float, float]] = LRUCache(50_000)

    def admit(self, identity: str) -> None:
        if self._size and (left := self._left(identity)) < 1:
            seconds = ceil((1 - left) / self._a_second)
            why = f"This key is over its rate limit of {self._size:,} points a minute. Wait {seconds} s."
            rejected = Rejected("RATE_LIMITED", why, 429, retryAfter=seconds)
            rejected.headers = [(b"retry-after", b"%d" % seconds)]
            raise rejected

    def charge(self, identity: str, points: int) -> None:
        if self._size:
            self._buckets[identity] = self._left(identity) - points, time.monotonic()

    def headers(self, identity: str) -> Headers:
        if not self._size:
            return []
        left = self._left(identity)
        values = {
            b"limit": self._size,
            b"remaining": max(0, left),
            b"reset": ceil((self._size - left) / self._a_second),
        }
        return [
            (prefix + name, b"%d" % value)
            for prefix in (b"ratelimit-", b"x-ratelimit-")
            for name, value in values.items()
        ]

    def _left(self, identity: str) -> float:
        now = time.monotonic()
        left, at = self._buckets.get(identity, (self._size, now))
        return min(self._size, left + (now - at) * self._a_second)

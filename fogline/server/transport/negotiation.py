"""What a client prefers, by the weights in `Accept` and `Accept-Encoding`."""

import re
from functools import lru_cache
from typing import NamedTuple

JSON = b"application/json"
GRAPHQL_JSON = b"application/graphql-response+json"
EVENT_STREAM = b"text/event-stream"
_WEIGHT = re.compile(rb";q=([01](?:\.\d*)?|\.\d+)(?:;|$)")


class Accepted(NamedTuple):
    json: bytes  # the kind of JSON to answer in
    takes_json: bool
    takes_stream: bool
    prefers_stream: bool


def weights(header: bytes) -> dict[bytes, float]:
    """Each value in the header, with its `q` weight. A missing or unreadable weight is 1."""
    found = {}
    for option in header.lower().translate(None, b" \t").split(b","):
        weight = _WEIGHT.search(option)
        found[option.partition(b";")[0]] = min(1.0, float(weight[1])) if weight else 1.0
    return found


@lru_cache(maxsize=64)
def accepted(header: bytes) -> Accepted:
    given = weights(header or b"*/*")
    anything = given.get(b"application/*", given.get(b"*/*", 0))
    plain, graphql = given.get(JSON, anything), given.get(GRAPHQL_JSON, anything)
    # On a tie, use the newer media type only if the client names it: otherwise it may not expect its
    # statuses.
    newer = graphql > plain or (graphql == plain > 0 and GRAPHQL_JSON in given)
    best, stream = max(plain, graphql), given.get(EVENT_STREAM, 0)
    return Accepted(GRAPHQL_JSON if newer else JSON, best > 0, stream > 0, stream > best)


@lru_cache(maxsize=64)
def encoding(header: bytes, *offered: bytes) -> bytes | None:
    """The offered encoding with the highest weight (the first, on a tie), or None for no compression."""
    given = weights(header)
    best = max(offered, key=lambda each: given.get(each, 0))
    weight = given.get(best, 0)
    return best if weight > 0 and weight >= given.get(b"identity", 0) else None

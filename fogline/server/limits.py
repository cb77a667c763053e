"""The limits on one request and on one key. All lie well above real use, and a refusal names its limit."""

from dataclasses import dataclass

from fogline.gates.executor.paced import MOST_POINTS
from fogline.gates.executor.size import MOST_BYTES
from fogline.server.errors import Rejected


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
BATCH = Limit("batch", 100, "operations in a batch", status=413)
TOKENS = Limit("tokens", 100_000, "tokens in a query; send data as variables")
FIELDS = Limit("fields", 2000, "fields and fragments in a query")
ALIASES = Limit("aliases", 500, "aliases in a query")
DEPTH = Limit("depth", 24, "levels in a query")
# NESTING, REPEATS and SPREADS are the bounds at which graphql-core gives up validating.
NESTING = Limit("nesting", 200, "fragments and fields within one another")
REPEATS = Limit("repeats", 250_000, "comparisons between repeated fields; select each field once")
SPREADS = Limit("spreads", 50_000, "uses of fragments and of their variables, over all operations in a query")
# Higher than the number of hexes that fit in a body, since an atlas's lines may fill a whole body.
OBJECTS = Limit("objects", 250_000, "objects and lists in a request, with a variable counted for each use")
LIST = Limit("list", 1000, "items in a list")
COST = Limit("cost", 500_000, "points in an operation; ask for shorter pages or fewer chunks")
# WORK and ANSWER depend on the data, so they are checked while the operation runs.
_STOPPED = "; ask for less at once. It was stopped there, and any mutation that it had begun has run"
WORK = Limit("work", MOST_POINTS, f"points of work in an operation{_STOPPED}")
ANSWER = Limit("answer", MOST_BYTES, f"bytes in an answer{_STOPPED}")
# A socket's message cannot be sent in pieces, and is copied several times.
MESSAGE = Limit("message", 16 * 2**20, "bytes in an answer on a socket; send the operation by HTTP")
SUBSCRIPTIONS = Limit("subscriptions", 32, "subscriptions at once for a key", status=429)
OPERATIONS = Limit("operations", 100, "operations at once on a socket", status=429)
_STORED = "kept for an `Idempotency-Key`; each goes after 24 hours, and this request did nothing"
RECEIPTS = Limit("receipts", 200_000, f"answers {_STORED}", status=429)
RECEIPT_BYTES = Limit("receiptBytes", 128 * 2**20, f"bytes of answers {_STORED}", status=429)

"""One operation, from its arrival to its end, as the metrics and the log see it."""

import logging
from time import perf_counter
from typing import Any

from graphql import FieldNode

from fogline.resolvers.context import Context
from fogline.server.observability.metrics import Metrics
from fogline.server.operations.operations import Answer, Operation

log = logging.getLogger("fogline.requests")

LONGEST_NAME = 100
MOST_FIELDS = 20
_FAULTS = ("INTERNAL_SERVER_ERROR", "UNAVAILABLE")


class RequestTrace:
    """Collects one operation's kind, outcome and duration, and reports them when it ends."""

    __slots__ = ("_began", "_kind", "_metrics", "_operation", "_transport", "outcome")

    def __init__(self, metrics: Metrics, transport: str) -> None:
        self._metrics, self._transport, self._began = metrics, transport, perf_counter()
        self._operation: Operation | None = None
        self._kind = "unknown"
        self.outcome = "OK"  # or REFUSED, REPLAYED, or an error's code

    def runs(self, operation: Operation) -> Operation:
        """Records which operation is running, and returns it."""
        self._operation, self._kind = operation, operation.kind.value
        return operation

    def answers(self, answer: Answer) -> Answer:
        """Records the outcome of an answer, and returns the answer."""
        if "errors" in answer:
            codes = [error["extensions"]["code"] for error in answer["errors"]]
            self.outcome = next((code for code in codes if code in _FAULTS), codes[0])
        elif self._kind == "mutation" and any(map(_is_refusal, answer["data"].values())):
            self.outcome = "REFUSED"
        return answer

    def end(self, context: Context | None) -> None:
        seconds, kind = perf_counter() - self._began, self._kind
        self._metrics.requests(self._transport, kind, self.outcome).inc()
        if kind != "subscription":
            self._metrics.latency(kind).observe(seconds)
        level = logging.INFO if kind == "mutation" or self.outcome in _FAULTS else logging.DEBUG
        if log.isEnabledFor(level):
            log.log(level, "request", extra={"facts": self._facts(context, seconds)})

    def _facts(self, context: Context | None, seconds: float) -> dict[str, Any]:
        """The fields to log. Never the query's text or its variables, which may hold anything."""
        facts: dict[str, Any] = {"transport": self._transport, "kind": self._kind, "outcome": self.outcome}
        if context:
            facts |= {"key": context.requester.key_id, "character": context.requester.owner_id}
        if self._operation:
            node = self._operation.run.operation
            roots = [each.name.value for each in node.selection_set.selections if isinstance(each, FieldNode)]
            facts |= {
                "operation": node.name and node.name.value[:LONGEST_NAME],
                "fields": roots[:MOST_FIELDS],
                "cost": self._operation.points,
            }
        return facts | {"ms": round(seconds * 1000, 1)}


def _is_refusal(payload: Any) -> bool:
    return isinstance(payload, dict) and bool(payload.get("errors"))

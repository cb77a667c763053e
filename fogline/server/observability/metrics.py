"""Prometheus metrics. Label values always come from the server, never from a client.

With `PROMETHEUS_MULTIPROC_DIR` set, each worker writes its own files there, and any worker can report the
totals of all.
"""

import asyncio
import collections
import os
from functools import cache
from pathlib import Path

import orjson
from fastapi import APIRouter, Request, Response
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest, multiprocess

from fogline.auth.credentials import Credentials
from fogline.gates.executor import compiled
from fogline.server.errors import Rejected, rejection
from fogline.server.services import AppServices
from fogline.storage.db.database import Database, T, Transaction, Work
from fogline.storage.world.feed import FeedKind

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
SAMPLE_SECONDS = 1
_FORMAT = "text/plain; version=0.0.4; charset=utf-8"

_registry = CollectorRegistry()
_requests = Counter(
    "fogline_requests", "Operations that have ended.", ["transport", "kind", "outcome"], registry=_registry
)
_latency = Histogram(
    "fogline_request_duration_seconds",
    "From the arrival of a query or mutation to its answer.",
    ["kind"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
    registry=_registry,
)
_streams = Gauge(
    "fogline_open_streams", "Subscriptions open.", multiprocess_mode="livesum", registry=_registry
)
_settlements = Counter("fogline_settlements", "Expeditions that have ended.", ["status"], registry=_registry)
_fallbacks = Counter(
    "fogline_executor_fallbacks",
    "Lists that left a field to the stock executor.",
    ["field"],
    registry=_registry,
)
settler_faults = Counter("fogline_settler_faults", "Failed tries to settle what is due.", registry=_registry)
set_aside = Gauge(
    "fogline_set_aside",
    "Due, and set aside after failing.",
    multiprocess_mode="livemostrecent",
    registry=_registry,
)
_fallbacks_counted: collections.Counter[str] = collections.Counter()


# Looking a series up by its labels costs more than adding to it.
@cache
def requests(transport: str, kind: str, outcome: str) -> Counter:
    return _requests.labels(transport, kind, outcome)


@cache
def latency(kind: str) -> Histogram:
    return _latency.labels(kind)


class MeteredDatabase(Database):
    """Counts settlements only once they commit, so that lost races and retries are not counted."""

    async def _attempt(self, work: Work[T], *, exclusive: bool) -> T:
        async def noted(tx: Transaction) -> tuple[T, Transaction]:
            return await work(tx), tx

        result, committed = await super()._attempt(noted, exclusive=exclusive)
        for entry in committed.feed:
            if entry["kind"] is FeedKind.EXPEDITION_ENDED:
                _settlements.labels(orjson.loads(entry["data"])["status"]).inc()
        return result


async def keep_sampling(services: AppServices) -> None:
    """Publishes what the hot paths count in plain dicts, until it is cancelled."""
    try:
        while True:
            _sample(services)
            await asyncio.sleep(SAMPLE_SECONDS)
    finally:
        _sample(services)


def metrics_routes(services: AppServices) -> APIRouter:
    router = APIRouter()

    @router.get("/metrics")
    async def metrics(request: Request) -> Response:
        headers = {"Cache-Control": "no-store"}
        try:
            credentials = Credentials.of(request.headers.get("authorization", ""), None, services.logins)
            requester, _ = await credentials.check(services.game.database)
            if not requester.is_game_master:
                raise Rejected("FORBIDDEN", "Metrics need the scope ADMIN.", 403, scopes=["ADMIN"])
        except Exception as error:
            rejected = rejection(error)
            headers |= {"WWW-Authenticate": "Bearer"} if rejected.status == 401 else {}
            return Response(
                orjson.dumps({"errors": rejected.errors}), rejected.status, headers, "application/json"
            )
        _sample(services)
        return Response(generate_latest(_all_workers_registry()), 200, headers, _FORMAT)

    return router


def _sample(services: AppServices) -> None:
    _streams.set(services.operations.streams.total())
    for field, count in (compiled.fallbacks - _fallbacks_counted).items():
        _fallbacks.labels(field).inc(count)
        _fallbacks_counted[field] += count


def _all_workers_registry() -> CollectorRegistry:
    folder = os.environ.get(SHARED_FOLDER)
    if not folder:
        return _registry
    # A killed worker's counters still count, but its gauges, such as open streams, must be dropped.
    for file in Path(folder).glob("gauge_live*.db"):
        if not _is_alive(int(file.stem.rpartition("_")[2])):
            file.unlink(missing_ok=True)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry, folder)  # type: ignore[no-untyped-call]
    return registry


def _is_alive(pid: int) -> bool:
    if os.name != "posix":
        return True  # elsewhere, signal 0 does not just test for the process
    try:
        os.kill(pid, 0)
    except OSError:
        return False
    return True

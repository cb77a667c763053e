"""Prometheus metrics. Label values always come from the server, never from a client.

With `PROMETHEUS_MULTIPROC_DIR` set, each worker writes its own files there, and any worker can report the
totals of all.
"""

import asyncio
import collections
import os
import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import TypeVar, cast

import orjson
from fastapi import APIRouter, Request, Response
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    Metric,
    generate_latest,
    multiprocess,
)

from fogline.auth.credentials import Credentials
from fogline.auth.scopes import Scope
from fogline.commands.game import Game
from fogline.server.errors import forbidden, rejection
from fogline.server.operations.operations import Operations
from fogline.server.services import AppServices
from fogline.storage.db.database import Database, T, Transaction, Work
from fogline.storage.db.engines import Options
from fogline.storage.world.feed import FeedKind

M = TypeVar("M", Counter, Gauge, Histogram)

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
SAMPLE_SECONDS = 1
_FORMAT = "text/plain; version=0.0.4; charset=utf-8"

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
# The shared folder may hold the series of other applications, and of the host. This label picks out ours.
_OWNER = "fogline_database"
_PASSWORD = re.compile(r":[^/:]*(?=@)|password=[^&]*")  # which not even a hash should give away


class Metrics:
    """One application's metrics."""

    def __init__(self, database_url: str) -> None:
        self._registry, self._counted = CollectorRegistry(), collections.Counter[str]()
        self._owner = sha256(_PASSWORD.sub("", database_url).encode()).hexdigest()[:12]
        self.requests = self._family(
            Counter, "requests", "Operations that have ended.", "transport", "kind", "outcome"
        )
        self.latency = self._family(
            partial(Histogram, buckets=_BUCKETS),
            "request_duration_seconds",
            "From the arrival of a query or mutation to its answer.",
            "kind",
        )
        self.settlements = self._family(Counter, "settlements", "Expeditions that have ended.", "status")
        self.settler_faults = self._family(Counter, "settler_faults", "Failed tries to settle what is due.")()
        self.set_aside = self._family(
            partial(Gauge, multiprocess_mode="livemostrecent"),
            "set_aside",
            "Due, and set aside after failing.",
        )()
        self._streams = self._family(
            partial(Gauge, multiprocess_mode="livesum"), "open_streams", "Subscriptions open."
        )()
        self._fallbacks = self._family(
            Counter, "executor_fallbacks", "Lists that left a field to the stock executor.", "field"
        )

    def _family(self, kind: Callable[..., M], name: str, about: str, *labels: str) -> Callable[..., M]:
        """A function from the values of `labels` to their series."""
        family = kind(f"fogline_{name}", about, [_OWNER, *labels], registry=self._registry)
        # Looking a series up by its labels costs more than adding to it.
        return cache(partial(family.labels, self._owner))

    def sample(self, operations: Operations) -> None:
        self._streams.set(operations.streams.total())
        for field, count in (operations.fallbacks - self._counted).items():
            self._fallbacks(field).inc(count)
            self._counted[field] += count

    def collect(self) -> Iterator[Metric]:
        """This application's series, from all its workers."""
        for family in (_all_workers_registry() or self._registry).collect():
            if family.name.startswith("fogline_"):
                family.samples = [
                    each._replace(labels={name: it for name, it in each.labels.items() if name != _OWNER})
                    for each in family.samples
                    if each.labels.get(_OWNER) == self._owner
                ]
                yield family


class MeteredDatabase(Database):
    """Counts settlements only once they commit, so that lost races and retries are not counted."""

    def __init__(self, url: str, options: Options | None = None) -> None:
        super().__init__(url, options)
        self.metrics = Metrics(url)

    async def _attempt(self, work: Work[T], *, exclusive: bool) -> T:
        async def noted(tx: Transaction) -> tuple[T, Transaction]:
            return await work(tx), tx

        result, committed = await super()._attempt(noted, exclusive=exclusive)
        for entry in committed.feed:
            if entry["kind"] is FeedKind.EXPEDITION_ENDED:
                self.metrics.settlements(orjson.loads(entry["data"])["status"]).inc()
        return result


def metrics_of(game: Game) -> Metrics:
    return cast(MeteredDatabase, game.database).metrics


async def keep_sampling(services: AppServices) -> None:
    """Publishes what the hot paths count in plain dicts, until it is cancelled."""
    try:
        while True:
            metrics_of(services.game).sample(services.operations)
            await asyncio.sleep(SAMPLE_SECONDS)
    finally:
        metrics_of(services.game).sample(services.operations)


def metrics_routes(services: AppServices) -> APIRouter:
    router = APIRouter()

    @router.get("/metrics")
    async def metrics(request: Request) -> Response:
        headers = {"Cache-Control": "no-store"}
        try:
            credentials = Credentials.of(request.headers.get("authorization", ""), None, services.logins)
            requester, _ = await credentials.check(services.game.database)
            if not requester.has(Scope.METRICS_READ):
                raise forbidden("Reading metrics", [Scope.METRICS_READ])
        except Exception as error:
            rejected = rejection(error)
            headers |= {"WWW-Authenticate": "Bearer"} if rejected.status == 401 else {}
            return Response(
                orjson.dumps({"errors": rejected.errors}), rejected.status, headers, "application/json"
            )
        metrics_of(services.game).sample(services.operations)
        return Response(generate_latest(metrics_of(services.game)), 200, headers, _FORMAT)

    return router


def _all_workers_registry() -> CollectorRegistry | None:
    folder = os.environ.get(SHARED_FOLDER)
    if not folder:
        return None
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

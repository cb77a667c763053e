"""Taking in large requests without stalling the worker or filling its memory."""

import asyncio
import gc
from weakref import WeakValueDictionary

from fogline.auth.tokens import Requester
from fogline.resolvers.context import Context
from fogline.server.operations.operations import Operation, Operations
from fogline.server.operations.rates import reading_points
from fogline.server.transport.requests import Request

# Up to these sizes, parsing takes a few milliseconds at worst.
SHORT_QUERY, SHORT_VARIABLES = 400, 4096
# A body up to this size fits in the ASGI server's own buffer, so it is in memory anyway.
SHORT_BODY = 2**16
SWEEP_AFTER_BYTES = 8 * 2**20


class Turns:
    """One lock for each character, however many keys they have."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def of(self, requester: Requester) -> asyncio.Lock:
        return self._locks.setdefault(requester.owner_id or requester.identity, asyncio.Lock())


class RequestReader:
    def __init__(self) -> None:
        # Separate locks for uploading and parsing, so that a slow upload does not block its sender's other
        # requests.
        self.uploads, self._readings = Turns(), Turns()
        self._uncollected = 0

    async def prepare(self, operations: Operations, request: Request, context: Context) -> Operation:
        """Parsing, validating and coercing cannot yield, so whatever may take long is done in a thread."""
        is_known = len(request.query) <= SHORT_QUERY or operations.knows(request.query)
        if is_known and request.size - len(request.query) <= SHORT_VARIABLES:
            return operations.prepare(request, context)
        async with self._readings.of(context.requester):
            operations.rates.admit(context.requester)
            try:
                request = await asyncio.to_thread(operations.read_ahead, request, context)
            except BaseException:
                operations.rates.charge(context.requester, reading_points(request.query, request.size))
                raise
            return operations.prepare(request, context)

    def done_with(self, size: int) -> None:
        """Notes a finished request's size, and collects garbage after enough large requests.

        graphql-core's tokens and executors form reference cycles, and Python's collector is triggered by the
        number of objects, not by their size.
        """
        if size > SHORT_BODY:
            self._uncollected += size
            if self._uncollected >= SWEEP_AFTER_BYTES:
                self._uncollected = 0
                asyncio.get_running_loop().call_soon(gc.collect)

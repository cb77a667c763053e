"""Requests and server-sent events over HTTP, retried whenever the failure may be temporary."""

import asyncio
import random
import secrets
import ssl
import time
from collections.abc import AsyncGenerator, AsyncIterator, Mapping
from dataclasses import dataclass
from datetime import UTC
from email.utils import parsedate_to_datetime
from itertools import count
from typing import Any, NamedTuple

import httpx
import msgspec

from fogline.client.errors import NotFound, RequestFailed, Unavailable
from fogline.client.forks import PerProcess

Data = dict[str, Any]
Variables = Mapping[str, Any]

# The server sends a comment every 15 seconds, so a stream that is silent for this long has been cut.
SILENCE_SECONDS = 45
_DROPPED = (httpx.NetworkError, httpx.TimeoutException, httpx.RemoteProtocolError, httpx.ProxyError)
_BUSY = (429, 502, 503, 504)
_TLS_MISMATCHES = ("WRONG_VERSION_NUMBER", "UNSUPPORTED_PROTOCOL", "TLSV1_ALERT_PROTOCOL_VERSION")


@dataclass(frozen=True)
class Retries:
    """How a client retries temporary failures. Times are in seconds.

    A request is retried at most `most` times. The pause doubles from `first_pause` up to `longest_pause`,
    with jitter, and is never shorter than the server's `Retry-After`.

        Client(url, token, retries=Retries(most=2))
    """

    most: int = 8
    first_pause: float = 0.25
    longest_pause: float = 10
    longest_retry_after: float = 120  # if `Retry-After` is longer, the client gives up at once

    def pause(self, failures: int, retry_after: float) -> float:
        """Returns how many seconds to wait before the next try, given the number of earlier failures."""
        backoff = min(self.longest_pause, self.first_pause * 2.0 ** min(failures, 32))
        return max(retry_after, backoff * random.uniform(0.5, 1))


class Push(NamedTuple):
    """One item of a subscription: an event's `data`, or a `resync`.

    A `resync` comes each time the stream connects. Events may have been missed, so read the state again.
    """

    data: Data
    resync: bool = False


class _TransientError(Exception):
    """A failure that may be over by the next try."""

    def __init__(self, why: str, retry_after: float = 0) -> None:
        super().__init__(why)
        self.retry_after = retry_after


class Transport:
    def __init__(self, http: PerProcess[httpx.AsyncClient], url: str, retries: Retries) -> None:
        self._http, self._url, self._retries = http, url, retries
        self._closed = False

    @property
    def http(self) -> httpx.AsyncClient:
        if self._closed:
            raise RuntimeError("This client has been closed.")
        return self._http.get()

    async def close(self) -> None:
        self._closed = True
        if http := self._http.peek():
            await http.aclose()

    async def send(self, query: str, variables: Variables | None, key: str | None = None) -> Data:
        # The server ignores an idempotency key on a query, so one is always sent, and the document need not
        # be parsed to see whether it is a mutation.
        key = key or secrets.token_urlsafe(18)
        headers = {"Accept": "application/graphql-response+json", "Idempotency-Key": key}
        body, failures = _body(query, variables), count()
        while True:
            try:
                return _response_data(await self.http.post(self._url, content=body, headers=headers))
            except (_TransientError, *_DROPPED) as error:
                await self._pause(error, next(failures), key)

    async def fetch(self, path: str, parameters: Mapping[str, int] | None = None) -> bytes:
        """Downloads a file from the endpoint's server.

        Only the path is used, so the token goes nowhere else.
        """
        return await self._transfer("GET", path, params=parameters)

    async def put(self, path: str, content: bytes) -> None:
        """Uploads a file to the endpoint's server."""
        await self._transfer("PUT", path, content=content)

    async def _transfer(self, method: str, path: str, **request: Any) -> bytes:
        endpoint = httpx.URL(self._url.rstrip("/"))
        url, failures = endpoint.join(f"./{httpx.URL(path).path.lstrip('/')}"), count()
        while True:
            try:
                return _file(await self.http.request(method, url, **request))
            except (_TransientError, *_DROPPED) as error:
                await self._pause(error, next(failures))

    async def stream(self, query: str, variables: Variables | None) -> AsyncGenerator[Push, None]:
        """Streams a subscription. Once it has connected, it retries reconnecting without limit."""
        body, failures, opened = _body(query, variables), count(), False
        timeout = httpx.Timeout(self.http.timeout.connect, read=SILENCE_SECONDS)
        while True:
            try:
                async with self.http.stream(
                    "POST", self._url, content=body, headers={"Accept": "text/event-stream"}, timeout=timeout
                ) as response:
                    if not response.headers.get("content-type", "").startswith("text/event-stream"):
                        await response.aread()
                        _response_data(response)
                        raise RequestFailed(
                            [{"message": "The answer is not a stream."}], response.status_code
                        )
                    failures, opened = count(), True
                    yield Push({}, resync=True)
                    async for name, data in _events(response.aiter_bytes()):
                        if name == b"complete":
                            return
                        if name == b"next":
                            yield Push(_data(msgspec.json.decode(data), 200))
                raise _TransientError("The server closed the stream.")
            except (_TransientError, *_DROPPED) as error:
                await self._pause(error, next(failures), endless=opened)

    async def _pause(
        self, error: Exception, failures: int, key: str | None = None, endless: bool = False
    ) -> None:
        retries, retry_after = self._retries, error.retry_after if isinstance(error, _TransientError) else 0
        if fault := _tls_fault(error):
            raise Unavailable(f"TLS failed, and would fail again: {fault}", key) from error
        if not endless and (failures >= retries.most or retry_after > retries.longest_retry_after):
            why = str(error) or type(error).__name__
            raise Unavailable(f"Gave up on try {failures + 1}: {why}", key) from error
        await asyncio.sleep(retries.pause(failures, min(retry_after, retries.longest_retry_after)))


def _body(query: str, variables: Variables | None) -> bytes:
    return msgspec.json.encode({"query": query, "variables": dict(variables or {})})


def _response_data(response: httpx.Response) -> Data:
    status = response.status_code
    try:
        answer = msgspec.json.decode(response.content, type=Data)
    except msgspec.DecodeError:
        answer = {}
    if not answer.get("errors") and not isinstance(answer.get("data"), dict):
        answer = {"errors": [{"message": f"HTTP {status}, with no GraphQL answer. Is the URL right?"}]}
    if status in _BUSY and answer.get("errors"):
        failed = RequestFailed(answer["errors"], status)
        raise failed if _is_lasting_limit(failed) else _TransientError(str(failed), _retry_after(response))
    return _data(answer, status)


def _is_lasting_limit(failed: RequestFailed) -> bool:
    """Whether the request hit a limit that is not worth retrying.

    Space for stored idempotent responses frees up only over hours, but a subscription's slot is free as soon
    as an old stream closes.
    """
    return failed.code == "LIMIT_EXCEEDED" and failed.errors[0]["extensions"].get("limit") != "subscriptions"


def _file(response: httpx.Response) -> bytes:
    status, why = response.status_code, f"HTTP {response.status_code}"
    if status == 404:
        raise NotFound("There is no such file, or this token may not read it.")
    if status in _BUSY:
        raise _TransientError(why, _retry_after(response))
    if status != 200:
        raise RequestFailed([{"message": f"{why}: {response.text[:200]}"}], status)
    return response.content


def _retry_after(response: httpx.Response) -> float:
    header = response.headers.get("retry-after", "")
    if header.isdecimal():
        return float(header)
    # Measured against the server's `Date` header if there is one, since this machine's clock may be wrong.
    until, now = _parse_http_date(header), _parse_http_date(response.headers.get("date", "")) or time.time()
    return max(0, until - now) if until else 0


def _parse_http_date(date: str) -> float | None:
    try:
        moment = parsedate_to_datetime(date)
    except (ValueError, OverflowError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _tls_fault(error: BaseException | None) -> ssl.SSLError | None:
    """Finds a permanent TLS error: an untrusted certificate, or a peer that does not speak our TLS.

    An interrupted handshake does not count, since a retry may succeed.
    """
    for _ in range(10):  # a chain of causes may loop
        if isinstance(error, ssl.SSLCertVerificationError) or (
            isinstance(error, ssl.SSLError) and getattr(error, "reason", None) in _TLS_MISMATCHES
        ):
            return error
        error = error and (error.__cause__ or error.__context__)
    return None


def _data(answer: Data, status: int) -> Data:
    if answer.get("errors"):
        failed = RequestFailed(answer["errors"], status, answer.get("data"))
        raise _TransientError(str(failed)) if failed.code == "UNAVAILABLE" else failed
    data: Data = answer["data"]
    return data


async def _events(chunks: AsyncIterator[bytes]) -> AsyncIterator[tuple[bytes, bytes]]:
    """Parses server-sent events. It splits bytes, since a text reader takes U+2028 for a line break."""
    rest, name, data = b"", b"", b""
    async for chunk in chunks:
        *lines, rest = (rest + chunk).split(b"\n")
        for line in lines:
            field, _, value = line.partition(b":")
            if field == b"event":
                name = value.strip()
            elif field == b"data":
                data += value
            elif not line.strip():
                yield name, data
                name = data = b""

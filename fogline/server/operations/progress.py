"""What a receipt holds: its operation's progress, encrypted so that only the same request can read it."""

import asyncio
import json
import secrets
from hashlib import sha256
from typing import Any

import msgspec
import orjson
import zstandard
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from fogline.auth.scopes import PLAYER_SCOPES_IN_EFFECT, in_order
from fogline.resolvers.context import Context
from fogline.server import limits
from fogline.server.errors import Rejected
from fogline.server.operations.operations import Answer, Operation

_NONCE = 12
_COMPRESS_FROM = 512
_THREAD_FROM_BYTES = 2**20


class FieldAnswer(msgspec.Struct, frozen=True, array_like=True):
    """One top-level field's answer. Compressed, since each later part of the operation stores it again."""

    value: bytes  # JSON
    size: int  # before any compression
    errors: bytes  # a JSON list
    is_fatal: bool  # an error has made all of `data` null, and no later field runs

    @classmethod
    async def of(cls, name: str, answer: Answer) -> "FieldAnswer":
        value = orjson.dumps((answer["data"] or {}).get(name))
        size = len(value)
        if size >= _THREAD_FROM_BYTES:
            value = await asyncio.to_thread(zstandard.compress, value)
        elif size >= _COMPRESS_FROM:
            value = zstandard.compress(value)
        return cls(value, size, orjson.dumps(answer.get("errors", [])), answer["data"] is None)

    def json(self) -> orjson.Fragment:
        return orjson.Fragment(self.value if self.size < _COMPRESS_FROM else zstandard.decompress(self.value))


class Progress(msgspec.Struct, frozen=True, array_like=True):
    fields: tuple[FieldAnswer, ...] = ()
    # What the next field's command returned, if it has committed and its payload is still to be read.
    outcome: bytes | None = None
    extensions: bytes | None = None  # the answer's `extensions`, set once the operation is complete

    @property
    def is_complete(self) -> bool:
        return self.extensions is not None

    def plus(self, field: FieldAnswer) -> "Progress":
        fields = (*self.fields, field)
        limits.ANSWER.check(sum(each.size + len(each.errors) for each in fields))
        return Progress(fields)

    def completed(self, extensions: dict[str, Any]) -> "Progress":
        return Progress(self.fields, None, orjson.dumps(extensions))

    async def answer(self, names: list[str]) -> bytes:
        is_long = sum(each.size for each in self.fields) >= _THREAD_FROM_BYTES
        return await asyncio.to_thread(self._answer, names) if is_long else self._answer(names)

    def _answer(self, names: list[str]) -> bytes:
        data = None
        if not any(each.is_fatal for each in self.fields):
            data = {name: each.json() for name, each in zip(names, self.fields, strict=True)}
        errors = [error for each in self.fields for error in orjson.loads(each.errors)]
        extensions = orjson.Fragment(self.extensions or b"{}")
        return orjson.dumps(
            {"data": data, **({"errors": errors} if errors else {}), "extensions": extensions}
        )


class ReceiptCipher:
    """Encrypts receipts, which may hold a new token, with a key that only the same request can derive."""

    def __init__(self, named: bytes, operation: Operation, context: Context) -> None:
        request = operation.request
        # Use only the declared variables: the others have no effect, and nothing bounds their depth.
        declared = {each.variable.name.value for each in operation.run.operation.variable_definitions or ()}
        variables = {name: value for name, value in (request.variables or {}).items() if name in declared}
        asked = json.dumps([request.query, variables, request.operation_name], sort_keys=True)
        # A login or an access token may be renewed between two tries, so it is left out of the key. Its
        # scopes stand in for it, so that a narrower one cannot read a wider one's answer.
        token, scopes = context.credentials.token, context.requester.scopes
        if context.credentials.is_renewable:
            token = (
                "" if scopes == PLAYER_SCOPES_IN_EFFECT else " ".join(each.name for each in in_order(scopes))
            )
        self._cipher = AESGCM(
            sha256(b"\n".join([b"receipt", named, token.encode(), asked.encode()])).digest()
        )

    def close(self, progress: Progress) -> bytes:
        nonce = secrets.token_bytes(_NONCE)
        return nonce + self._cipher.encrypt(nonce, msgspec.msgpack.encode(progress), None)

    def open(self, sealed: bytes) -> Progress | bytes:
        """Decrypts a receipt. Returns bytes for a receipt of the first release, which stored the answer."""
        try:
            held = self._cipher.decrypt(sealed[:_NONCE], sealed[_NONCE:], None)
        except InvalidTag as error:
            why = "This `Idempotency-Key` has been used for a different request."
            raise Rejected("IDEMPOTENCY_KEY_REUSED", why, 422) from error
        return held if held.startswith(b"{") else msgspec.msgpack.decode(held, type=Progress)

"""The answers to requests that carried an `Idempotency-Key`."""

from dataclasses import dataclass

from sqlalchemy import BigInteger, Column, LargeBinary, Table

from fogline.storage.columns import Id, metadata, required
from fogline.storage.repository import Repository


@dataclass(frozen=True, kw_only=True)
class Receipt:
    id: str  # a hash of whose key it was, and the key
    sealed_answer: bytes
    made_real_ms: int
    owner_id: str | None = None  # None for one that the first release stored


receipts = Repository(
    Table(
        "receipts",
        metadata,
        Column("id", Id, primary_key=True),
        required("sealed_answer", LargeBinary),
        required("made_real_ms", BigInteger, index=True),
        Column("owner_id", Id, index=True),
    ),
    Receipt,
)

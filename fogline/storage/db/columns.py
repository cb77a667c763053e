"""The metadata, column types and column helpers that the tables are built from."""

from enum import Enum as PythonEnum
from typing import Any, Generic, TypeVar

import msgspec
import zstandard
from sqlalchemy import (
    BigInteger,
    Column,
    Dialect,
    Enum,
    ForeignKey,
    LargeBinary,
    MetaData,
    Text,
    TypeDecorator,
)

from fogline.rules.hexes import Hex
from fogline.storage.ids import new_stamp

T = TypeVar("T")

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)

# A packed value's first byte gives its format. An odd one is plain msgpack, and the next is the same in a
# zstd frame. Only a map's chunk has a second format.
FIRST_FORMAT, SECOND_FORMAT = 1, 3
# A chunk shrinks about tenfold, which also lets PostgreSQL store it inline in its row.
COMPRESS_FROM = 512
_COMPRESSOR, _DECOMPRESSOR = zstandard.ZstdCompressor(), zstandard.ZstdDecompressor()


class Id(TypeDecorator[str]):
    # Ids sort alike on both databases, whatever the cluster's locale.
    impl = Text().with_variant(Text(collation="C"), "postgresql")
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        # PostgreSQL raises on NUL. An id that holds one should simply match nothing.
        return value and value.replace("\0", "\x01")

    @property
    def python_type(self) -> type:
        return str


class Packing(Generic[T]):
    """Converts values of one type to and from stored bytes: msgpack, compressed if it is long."""

    def __init__(self, kind: type[T], format: int = FIRST_FORMAT) -> None:
        self._decode, self._format = msgspec.msgpack.Decoder(kind).decode, format

    def pack(self, value: T) -> bytes:
        data = msgspec.msgpack.encode(value)
        return (
            bytes([self._format]) + data
            if len(data) < COMPRESS_FROM
            else bytes([self._format + 1]) + _COMPRESSOR.compress(data)
        )

    def unpack(self, data: bytes) -> T:
        return self._decode(as_msgpack(data))


def as_msgpack(data: bytes) -> bytes:
    if not FIRST_FORMAT <= data[0] <= SECOND_FORMAT + 1:
        raise ValueError(f"A stored value has format {data[0]}, which this Fogline cannot read.")
    return data[1:] if data[0] % 2 else _DECOMPRESSOR.decompress(data[1:])


class Packed(TypeDecorator[Any]):
    """A column that stores a value of the given type as packed bytes."""

    impl = LargeBinary
    cache_ok = True

    def __init__(self, kind: Any, packing: Packing[Any] | None = None) -> None:
        super().__init__()
        self.kind = kind
        self.packing = packing or Packing(kind)

    def process_bind_param(self, value: Any, dialect: Dialect) -> bytes | None:
        return None if value is None else self.packing.pack(value)

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> Any:
        return None if value is None else self.packing.unpack(value)


class HexText(TypeDecorator[Hex]):
    """A hex as `q,r`, which an operator can read."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Hex | None, dialect: Dialect) -> str | None:
        return None if value is None else f"{value.q},{value.r}"

    def process_result_value(self, value: str | None, dialect: Dialect) -> Hex | None:
        return None if value is None else Hex(*map(int, value.split(",")))


def identity() -> tuple[Column[str], Column[int]]:
    """The `id` and `stamp` columns. Every table that is listed in order of creation starts with them."""
    return Column("id", Id, primary_key=True), Column("stamp", BigInteger, nullable=False, default=new_stamp)


def required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def named(kind: type[PythonEnum]) -> Enum:
    """A column type that stores an enum by name. It has no constraint, so a new member needs no migration."""
    return Enum(kind, native_enum=False, length=32)


def part_of(name: str, table: str) -> Column[str]:
    """A required foreign key. The row is deleted with the row that it refers to."""
    return Column(name, Id, ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False, index=True)


def link(name: str, table: str) -> Column[str]:
    """An optional foreign key. It becomes null when the row that it refers to is deleted."""
    return Column(name, Id, ForeignKey(f"{table}.id", ondelete="SET NULL"), index=True)

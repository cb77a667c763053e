"""The market, the town boards and the ledger."""

from dataclasses import dataclass

from sqlalchemy import (
    BigInteger,
    CheckConstraint,
    Column,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    UniqueConstraint,
)
from sqlalchemy.schema import SchemaItem

from fogline.rules.charts.charts import ChartDetail
from fogline.rules.hexes import Hex
from fogline.rules.trade.trade import (
    Contract,
    ContractStatus,
    LedgerEntry,
    LedgerReason,
    Listing,
    Sale,
    Undertaking,
)
from fogline.storage.db.columns import HexText, Id, Packed, identity, link, metadata, named, part_of, required
from fogline.storage.db.repository import Repository


def _cover() -> list[SchemaItem]:
    """What the market filters and sorts by."""
    return [
        required("price", BigInteger),
        required("listed_at", BigInteger),
        required("title", Text),
        required("folded_title", Text),
        # As wide as the price, so that a cursor from one order of the market fits any other.
        required("hex_count", BigInteger),
        required("freshness", BigInteger),
        required("confidence", Integer),
        required("precision", Integer),
        # One for each order of the market, so that a page costs the same however much is for sale.
        Index(None, "stamp", "id"),
        Index(None, "price", "stamp", "id"),
        Index(None, "freshness", "stamp", "id"),
        Index(None, "hex_count", "stamp", "id"),
    ]


listings = Repository(
    Table(
        "listings",
        metadata,
        *identity(),
        Column("chart_id", Id, ForeignKey("charts.id", ondelete="CASCADE"), nullable=False, unique=True),
        part_of("seller_id", "characters"),
        *_cover(),
        CheckConstraint("price > 0", name="price"),
    ),
    Listing,
)

sales = Repository(
    Table(
        "sales",
        metadata,
        *identity(),
        required("listing_id", Id),
        part_of("chart_id", "charts"),
        link("seller_id", "characters"),
        required("sold_at", BigInteger),
        *_cover(),
    ),
    Sale,
)


@dataclass(frozen=True)
class BarredArea:
    id: int


barred_areas = Repository(
    Table("barred_areas", metadata, Column("id", Integer, primary_key=True, autoincrement=False)), BarredArea
)

contracts = Repository(
    Table(
        "contracts",
        metadata,
        *identity(),
        part_of("poster_id", "characters"),
        required("title", Text),
        required("town", HexText),
        required("town_name", Text),
        required("hexes", Packed(tuple[Hex, ...])),
        required("detail", named(ChartDetail)),
        required("min_confidence", Integer),
        required("min_freshness", Integer),
        required("min_precision", Integer),
        required("reward", BigInteger),
        required("deadline", BigInteger),
        required("status", named(ContractStatus)),
        required("posted_at", BigInteger),
        Column("cancellable_at", BigInteger),
        Column("winner_id", Id),
        Column("chart_id", Id),
        CheckConstraint("reward > 0", name="reward"),
        Index(None, "status", "deadline"),
    ),
    Contract,
)

undertakings = Repository(
    Table(
        "undertakings",
        metadata,
        *identity(),
        part_of("contract_id", "contracts"),
        part_of("character_id", "characters"),
        UniqueConstraint("contract_id", "character_id"),
    ),
    Undertaking,
)

ledger = Repository(
    Table(
        "ledger",
        metadata,
        *identity(),
        part_of("character_id", "characters"),
        required("reason", named(LedgerReason)),
        required("change", BigInteger),
        required("balance", BigInteger),
        link("counterparty_id", "characters"),
        Column("memo", Text),
        required("entered_at", BigInteger),
    ),
    LedgerEntry,
)

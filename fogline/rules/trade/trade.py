"""Listings, contracts, and the ledger that accounts for every coin."""

from dataclasses import dataclass
from enum import IntEnum

from fogline.rules.charts.charts import ChartDetail
from fogline.rules.hexes import Hex
from fogline.rules.map.drift import Quality


class LedgerReason(IntEnum):
    ISSUED = 1
    PURCHASE = 2
    SALE = 3
    ESCROW = 4
    REWARD = 5
    REFUND = 6


class ContractStatus(IntEnum):
    OPEN = 1
    FULFILLED = 2
    EXPIRED = 3
    CANCELLED = 4


@dataclass(frozen=True, kw_only=True)
class LedgerEntry:
    id: str
    character_id: str
    reason: LedgerReason
    change: int
    balance: int
    counterparty_id: str | None
    memo: str | None
    entered_at: int


@dataclass(frozen=True, kw_only=True)
class Listing:
    """A chart for sale, with a copy of its cover as it was when listed. The market reads only this copy."""

    id: str
    chart_id: str
    seller_id: str
    price: int
    listed_at: int
    title: str
    folded_title: str  # for searching in any letter case
    hex_count: int
    confidence: int
    freshness: int
    precision: int

    @property
    def quality(self) -> Quality:
        return Quality(self.confidence, self.freshness, self.precision)


@dataclass(frozen=True, kw_only=True)
class Sale:
    """A listing that was bought. It is public, so it does not name the buyer."""

    id: str
    listing_id: str
    chart_id: str
    seller_id: str | None
    price: int
    listed_at: int
    sold_at: int
    title: str
    folded_title: str
    hex_count: int
    confidence: int
    freshness: int
    precision: int

    @classmethod
    def of(cls, listing: Listing, id: str, now: int) -> "Sale":
        cover = {name: value for name, value in vars(listing).items() if name != "id"}
        return cls(id=id, listing_id=listing.id, sold_at=now, **cover)

    @property
    def quality(self) -> Quality:
        return Quality(self.confidence, self.freshness, self.precision)


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What a contract asks for and offers."""

    title: str
    town: Hex
    hexes: tuple[Hex, ...]
    detail: ChartDetail
    min_confidence: int
    min_freshness: int
    min_precision: int
    reward: int
    deadline: int

    def shortfall(self, quality: Quality) -> str | None:
        """Describes the first way in which `quality` is too low, or returns None if it is good enough."""
        least = Quality(self.min_confidence, self.min_freshness, self.min_precision)
        for name, has, needs in zip(Quality._fields, quality, least, strict=True):
            if has < needs:
                return f"{name} {has}, and the contract asks for {needs}"
        return None


@dataclass(frozen=True, kw_only=True)
class Contract(Terms):
    id: str
    poster_id: str
    town_name: str
    status: ContractStatus  # OPEN for as long as the reward is in escrow
    posted_at: int
    cancellable_at: int | None = None  # when the notice period ends; set once, when first taken
    winner_id: str | None = None  # who delivered, and which chart; the first release kept neither
    chart_id: str | None = None

    def status_at(self, now: int) -> ContractStatus:
        """A contract expires at its deadline, even if the server has not yet refunded the reward."""
        lapsed = self.status is ContractStatus.OPEN and self.deadline <= now
        return ContractStatus.EXPIRED if lapsed else self.status


@dataclass(frozen=True, kw_only=True)
class Undertaking:
    """Records that a character has taken a contract.

    Several may take it, and the first to deliver is paid.
    """

    id: str
    contract_id: str
    character_id: str

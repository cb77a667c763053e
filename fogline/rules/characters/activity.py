"""Activity: what has happened to a character or in a guild, as they are told of it."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from fogline.rules.expeditions.expeditions import ExpeditionStatus
from fogline.rules.hexes import Hex

# How many entries of one topic are kept. Each sender has room of their own, so that no one can push out
# anyone else's entries.
KEPT, KEPT_FROM_ONE_SENDER = 1000, 200


class Topic(IntEnum):
    """A part of a feed that a reader sees either all of or none of. A cursor lists them in this order."""

    TRADE = 0
    EXPEDITIONS = 1
    CHARTS = 2
    MAP = 3
    GUILD = 4
    ARCHIVE = 5


class ActivityKind(Enum):
    CHART_SOLD = auto()
    CHART_BOUGHT = auto()
    CONTRACT_TAKEN = auto()
    CONTRACT_DROPPED = auto()
    CONTRACT_FULFILLED = auto()
    CONTRACT_LOST = auto()
    CONTRACT_CANCELLED = auto()
    CONTRACT_EXPIRED = auto()
    EXPEDITION_ENDED = auto()
    PARTY_INVITED = auto()
    PARTY_JOINED = auto()
    PARTY_LEFT = auto()
    CHART_SHARED = auto()
    CHART_RECEIVED = auto()
    RUMOR_HEARD = auto()
    GUILD_INVITED = auto()
    MEMBER_JOINED = auto()
    MEMBER_CHANGED = auto()
    MEMBER_LEFT = auto()
    ENTRY_SUBMITTED = auto()
    ENTRY_MERGED = auto()
    ENTRY_DECLINED = auto()
    ENTRY_WITHDRAWN = auto()
    ORDER_POSTED = auto()
    ORDER_CLAIMED = auto()
    ORDER_RELEASED = auto()
    ORDER_DONE = auto()
    ORDER_CANCELLED = auto()


_K = ActivityKind
_KINDS = {
    Topic.TRADE: (
        _K.CHART_SOLD,
        _K.CHART_BOUGHT,
        _K.CONTRACT_TAKEN,
        _K.CONTRACT_DROPPED,
        _K.CONTRACT_FULFILLED,
        _K.CONTRACT_LOST,
        _K.CONTRACT_CANCELLED,
        _K.CONTRACT_EXPIRED,
    ),
    Topic.EXPEDITIONS: (_K.EXPEDITION_ENDED, _K.PARTY_INVITED, _K.PARTY_JOINED, _K.PARTY_LEFT),
    Topic.CHARTS: (_K.CHART_SHARED, _K.CHART_RECEIVED),
    Topic.MAP: (_K.RUMOR_HEARD,),
    Topic.GUILD: (_K.GUILD_INVITED, _K.MEMBER_JOINED, _K.MEMBER_CHANGED, _K.MEMBER_LEFT),
    Topic.ARCHIVE: (
        _K.ENTRY_SUBMITTED,
        _K.ENTRY_MERGED,
        _K.ENTRY_DECLINED,
        _K.ENTRY_WITHDRAWN,
        _K.ORDER_POSTED,
        _K.ORDER_CLAIMED,
        _K.ORDER_RELEASED,
        _K.ORDER_DONE,
        _K.ORDER_CANCELLED,
    ),
}
_TOPICS = {kind: topic for topic, kinds in _KINDS.items() for kind in kinds}
# Each of these answers an offer that the feed's owner made, so no one else can repeat it at will.
_ASKED_FOR = {_K.CHART_SOLD, _K.CONTRACT_FULFILLED}


@dataclass(frozen=True)
class News:
    """What an entry says. It holds no player's words, so that it never outlives the right to read them."""

    kind: ActivityKind
    subject_id: str | None = None
    actor_id: str | None = None
    member_id: str | None = None
    title_of: str | None = None  # the id of a sale, contract, chart, work order or guild
    coins: int | None = None
    hex: Hex | None = None
    outcome: ExpeditionStatus | None = None

    @property
    def topic(self) -> Topic:
        return _TOPICS[self.kind]

    def sender_to(self, owner_id: str) -> str | None:
        """Whose room it takes in this owner's feed. None is the owner's own."""
        return None if self.kind in _ASKED_FOR or self.actor_id == owner_id else self.actor_id

"""A character's or a guild's activity."""

from strawberry import ID

from fogline.gates import INHERITED, enum, field, output
from fogline.rules.characters.activity import ActivityKind
from fogline.rules.expeditions.expeditions import ExpeditionStatus
from fogline.schema.scalars import Amount, DateTime
from fogline.schema.shared import Hex
from fogline.views.characters import activity

KINDS = enum(
    ActivityKind,
    "What an entry of activity tells of, and the scope that shows it. It gains values over time.",
    CHART_SOLD="TRADE. The actor bought the character's chart.",
    CHART_BOUGHT="TRADE. The character bought a chart.",
    CONTRACT_TAKEN="TRADE. The actor took the character's contract.",
    CONTRACT_DROPPED="TRADE. The actor gave up the character's contract.",
    CONTRACT_FULFILLED="TRADE. The actor delivered, and was paid. For the poster and the actor.",
    CONTRACT_LOST="TRADE. Someone else delivered on a contract that the character had taken.",
    CONTRACT_CANCELLED="TRADE. For the poster and the takers.",
    CONTRACT_EXPIRED="TRADE. For the poster and the takers.",
    EXPEDITION_ENDED="EXPEDITIONS_READ. The actor led it.",
    PARTY_INVITED="EXPEDITIONS_READ. The actor invited the character.",
    PARTY_JOINED="EXPEDITIONS_READ. The actor joined the character's party.",
    PARTY_LEFT="EXPEDITIONS_READ. The actor ended the member's place or invitation, or else the party.",
    CHART_SHARED="CHARTS_READ. The actor granted a chart to the character, their party, or the guild.",
    CHART_RECEIVED="CHARTS_READ. The actor gave the character a chart.",
    RUMOR_HEARD="MAP_READ. From the actor, or with none from the game.",
    GUILD_INVITED="GUILD_READ. The actor invited the member.",
    MEMBER_JOINED="GUILD_READ. The member accepted an invitation.",
    MEMBER_CHANGED="GUILD_READ. The actor changed the member's rank or permissions.",
    MEMBER_LEFT="GUILD_READ. The member left, or the actor removed them.",
    ENTRY_SUBMITTED="GUILD_READ, and the archive's READ. The actor submitted a chart.",
    ENTRY_MERGED="GUILD_READ, and the archive's READ. It joined the merged map.",
    ENTRY_DECLINED="GUILD_READ, and the archive's READ. The actor declined it.",
    ENTRY_WITHDRAWN="GUILD_READ, and the archive's READ. The game master withdrew it.",
    ORDER_POSTED="GUILD_READ, and the archive's READ. The actor posted a work order.",
    ORDER_CLAIMED="GUILD_READ, and the archive's READ. The actor claimed it.",
    ORDER_RELEASED="GUILD_READ, and the archive's READ. The actor ended the claim on it.",
    ORDER_DONE="GUILD_READ, and the archive's READ. The actor's entry finished it.",
    ORDER_CANCELLED="GUILD_READ, and the archive's READ. The actor cancelled it.",
)


@output(
    "Something that happened to a character or in a guild. It shows only under its kind's scope.",
    of=activity.Activity,
    points=1,
)
class Activity:
    id: ID = field(INHERITED, "The entry's own.")
    cursor: str = field(INHERITED, "Pass it as `after`, to the list or the subscription, to go on from here.")
    kind: ActivityKind = field(INHERITED, "What happened.", at="news.kind")
    happened_at: DateTime = field(INHERITED, "On the game clock. A late settlement is dated when it was due.")
    subject_id: ID | None = field(
        INHERITED,
        "Its chart, contract, expedition, party, player's rumor, guild, entry or work order.",
        at="news.subject_id",
    )
    coins: Amount | None = field(INHERITED, "A sale's price, or a contract's reward.", at="news.coins")
    hex: Hex | None = field(INHERITED, "What a rumor is of. The first hex, if of several.", at="news.hex")
    outcome: ExpeditionStatus | None = field(INHERITED, "How an expedition ended.", at="news.outcome")

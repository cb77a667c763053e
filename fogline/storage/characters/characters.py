"""Characters, their parties and their codex."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    ForeignKey,
    Integer,
    Table,
    Text,
    UniqueConstraint,
    bindparam,
    true,
)

from fogline.rules.characters.characters import MAX_COINS, Armor, Character, Party, PartyInvitation, SkillBand
from fogline.rules.characters.codex import CodexEntry, CodexKind
from fogline.rules.expeditions.navigation import Fix, NavigationAid
from fogline.rules.map.senses import Sensing
from fogline.storage.db.columns import HexText, Id, Packed, identity, link, metadata, named, part_of, required
from fogline.storage.db.database import Transaction
from fogline.storage.db.repository import Repository
from fogline.storage.world.world import WORLD_STATE, WorldState

parties = Repository(Table("parties", metadata, *identity(), required("leader_id", Id, unique=True)), Party)

characters = Repository(
    Table(
        "characters",
        metadata,
        *identity(),
        required("name", Text),
        required("position", HexText),
        required("surveying", named(SkillBand)),
        required("cartography", named(SkillBand)),
        required("navigation", named(SkillBand)),
        required("has_compass", Boolean),
        required("languages", Packed(tuple[str, ...])),
        required("xp", BigInteger),
        required("xp_modifier", Integer),
        required("armor", named(Armor)),
        required("encumbrance", Integer),
        required("coins", BigInteger),
        Column("external_id", Id, unique=True),
        link("party_id", "parties"),
        required("party_grants_after", BigInteger, server_default="0"),
        Column("expedition_id", Id, index=True),
        Column("lost_on", Id),
        Column("sensing", Packed(Sensing)),
        CheckConstraint(f"coins BETWEEN 0 AND {MAX_COINS}", name="coins"),
    ),
    Character,
)

fixes = Repository(
    Table(
        "fixes",
        metadata,
        Column("id", Id, ForeignKey("characters.id", ondelete="CASCADE"), primary_key=True),
        required("chart_id", Id, index=True),
        required("hex", HexText),
        required("error", Integer),
        required("aid", named(NavigationAid)),
        required("taken_at", BigInteger),
    ),
    Fix,
)

party_invitations = Repository(
    Table(
        "party_invitations",
        metadata,
        *identity(),
        part_of("party_id", "parties"),
        part_of("character_id", "characters"),
        required("opens_charts", Boolean, server_default=true()),
        UniqueConstraint("party_id", "character_id"),
    ),
    PartyInvitation,
)

codex = Repository(
    Table(
        "codex",
        metadata,
        *identity(),
        part_of("character_id", "characters"),
        required("kind", named(CodexKind)),
        required("area_id", Integer),
        required("area_name", Text),
        required("earned_at", BigInteger),
        UniqueConstraint("character_id", "kind", "area_id"),
    ),
    CodexEntry,
)

_WORLD_STATE_AND_ACTOR = WORLD_STATE.add_columns(*characters.columns).outerjoin(
    characters.table, characters.c.id == bindparam("id")
)


async def world_state_for(tx: Transaction, character_id: str) -> WorldState:
    """Reads the character in the same statement, since nearly every command of theirs will ask for them."""
    (row,) = await tx.rows(_WORLD_STATE_AND_ACTOR, {"id": character_id})
    if (actor := row[-len(characters.columns) :])[0] is not None:
        characters.note(tx, actor)
    return WorldState.of(row)

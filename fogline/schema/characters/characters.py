"""Characters, their codex, and the token that speaks for one."""

from strawberry import ID

from fogline.auth.gates import SELF
from fogline.auth.scopes import Scope, in_order
from fogline.auth.tokens import Requester
from fogline.gates import INHERITED, field, output
from fogline.rules.characters import characters, codex
from fogline.schema.scalars import Amount, DateTime
from fogline.schema.shared import Hex, Node
from fogline.schema.world.world import Area
from fogline.storage.ids import area_id


@output("Who a token is.", of=Requester)
class Viewer:
    id: ID = field(INHERITED, "The id of the token's key.", at="key_id")
    scopes: list[Scope] = field(
        INHERITED, "What it may be used for.", at=lambda it: in_order(it.listed_scopes)
    )


@output(
    "Every field but `id` and `name` is null for anyone but the character and the game master.",
    of=characters.Character,
)
class Character(Node):
    id: ID = field(INHERITED, "The same for everyone.")
    name: str = field(INHERITED, "Not unique.")
    position: Hex | None = field(
        SELF,
        "Where they stand, or set out from while underway. Null while they are lost.",
        scope=Scope.MAP_READ,
        at=lambda it: None if it.lost_on else it.position,
    )
    surveying: characters.SkillBand | None = field(
        SELF, "Sets the reach, speed and confidence of field work."
    )
    cartography: characters.SkillBand | None = field(SELF, "Sets what they can chart and copy.")
    navigation: characters.SkillBand | None = field(
        SELF, "Sets how seldom they stray, and how near a fix is."
    )
    has_compass: bool | None = field(SELF, "A compass steadies both a march and a fix.")
    languages: list[str] | None = field(SELF, "Those that they read and write.")
    xp: Amount | None = field(SELF, "What opening sites has earned them.")
    xp_modifier: float | None = field(
        SELF, "What each award of XP is multiplied by.", at=lambda it: it.xp_modifier / 100
    )
    armor: characters.Armor | None = field(SELF, "What they wear.")
    encumbrance: float | None = field(
        SELF, "What their load multiplies a march's time by.", at=lambda it: it.encumbrance / 100
    )
    external_id: str | None = field(SELF, "What the game's own login calls them, if anything.")
    coins: Amount | None = field(SELF, "Their purse.", scope=Scope.TRADE)


@output("How much of an area a character has surveyed or explored in person.", of=codex.AreaCompletion)
class AreaCompletion:
    area: Area = field(INHERITED, "The area.")
    surveyed_hexes: int = field(INHERITED, "What was bought or copied never counts.")
    percent: int = field(INHERITED, "Of the area's published hex count, rounded down.")


@output("A lasting honour.", of=codex.CodexEntry)
class CodexEntry:
    id: ID = field(INHERITED, "The entry's own.")
    kind: codex.CodexKind = field(INHERITED, "What it is for.")
    area_id: ID = field(
        INHERITED, "The area, which may have left the atlas.", at=lambda it: area_id(it.area_id)
    )
    area_name: str = field(INHERITED, "What the area was called then.")
    earned_at: DateTime = field(INHERITED, "When the expedition that earned it ended.")

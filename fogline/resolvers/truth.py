"""The fields that read the truth. Each needs ADMIN, and no other resolver may import what they call."""

from strawberry import Parent
from strawberry.dataloader import DataLoader

from fogline.auth.gates import GAME_MASTER
from fogline.auth.scopes import Scope
from fogline.gates import INHERITED, Weight, extends
from fogline.resolvers.context import Info
from fogline.resolvers.loaders import once, or_none
from fogline.rules.characters.characters import Character
from fogline.rules.hexes import Hex
from fogline.rules.world.land import CreaturePresence, TrueSite
from fogline.schema.characters import characters
from fogline.schema.weights import STATEMENT, usual_length, whole_map
from fogline.schema.world import editing
from fogline.schema.world.admin import Admin
from fogline.views import truth
from fogline.views.context import ReadContext
from fogline.views.costs import SCAN_POINTS
from fogline.views.world.drafts import OverlayDraft, TrueArea

ADMIN = Scope.ADMIN


class _TruthLoaders:
    def __init__(self, ctx: ReadContext) -> None:
        self.strayed_to: DataLoader[str, Hex | None] = or_none(lambda ids: truth.where_lost(ctx, ids))
        self.hexes_by_area = once(lambda: truth.area_hexes(ctx))


@extends(Admin, INHERITED, "The generator's seed. Null for an imported world.", scope=ADMIN, cost=STATEMENT)
async def seed(info: Info) -> str | None:
    return await truth.seed(info.context.read_context)


@extends(
    Admin, INHERITED, "The areas as they are, by name.", scope=ADMIN, cost=whole_map(SCAN_POINTS, length=50)
)
async def areas(info: Info) -> list[TrueArea]:
    return await truth.true_areas(info.context.read_context)


@extends(Admin, INHERITED, "The site on a hex, if any.", scope=ADMIN, cost=STATEMENT)
async def site(info: Info, q: int, r: int) -> TrueSite | None:
    land = await truth.true_hex(info.context.read_context, Hex(q, r))
    return land and land.site


@extends(
    Admin,
    INHERITED,
    "Those on a hex at this moment. The true map shows roaming creatures at their dens.",
    scope=ADMIN,
    cost=Weight(points=150),
)
async def creatures(info: Info, q: int, r: int) -> list[CreaturePresence]:
    return list(await truth.creatures_on(info.context.read_context, Hex(q, r)))


@extends(
    Admin,
    INHERITED,
    "Every overlay, published or not, oldest first.",
    scope=ADMIN,
    cost=Weight(points=100, length=50),
)
async def overlays(info: Info) -> list[OverlayDraft]:
    return await truth.overlay_drafts(info.context.read_context)


@extends(editing.TrueArea, INHERITED, "The hexes that it holds.", scope=ADMIN, cost=usual_length(100))
async def hexes(area: Parent[TrueArea], info: Info) -> list[Hex]:
    return (await info.context.load.own(_TruthLoaders).hexes_by_area()).get(area.area.id, [])


@extends(characters.Character, GAME_MASTER, "As `position`, whether they know it or not.", scope=ADMIN)
async def true_position(character: Parent[Character], info: Info) -> Hex | None:
    strayed_to = info.context.load.own(_TruthLoaders).strayed_to
    return (await strayed_to.load(character.id) if character.lost_on else None) or character.position

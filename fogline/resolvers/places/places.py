"""Opening sites, and reading the places in them."""

from strawberry import ID, Parent

from fogline.auth.gates import FURNISHED, SELF
from fogline.auth.scopes import Scope
from fogline.commands.observe import opening as commands
from fogline.gates import INHERITED, Weight, extends
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation
from fogline.rules.characters.characters import Character
from fogline.rules.places.opening import OpenedSite
from fogline.rules.places.places import PlaceImage, Token, Zoom
from fogline.rules.world.atlas import Atlas
from fogline.schema.places import places as types
from fogline.schema.scalars import Amount
from fogline.schema.shared import Connection, Query
from fogline.schema.weights import usual_length
from fogline.storage.db.repository import PageRequest
from fogline.storage.ids import Kind
from fogline.storage.places.places import world_place
from fogline.views.map.tiles import KnownSite
from fogline.views.places.places import KnownGrid, KnownPlace, openings_by

CONTENT = Scope.CONTENT_READ


@extends(
    Query,
    INHERITED,
    "Null unless the requester may enter it. Without an id, the world.",
    scope=CONTENT,
    cost=Weight(points=50, batched=True),
)
async def place(info: Info, id: ID | None = None) -> KnownPlace | None:
    return await info.context.load.place.load(
        world_place(info.context.read_context.world).id if id is None else id
    )


@extends(
    Atlas,
    INHERITED,
    "The picture of the whole world, if one is published, from the farthest level.",
    name="images",
)
async def atlas_images(info: Info) -> list[PlaceImage]:
    world = await info.context.load.place.load(world_place(info.context.read_context.world).id)
    return await info.context.load.place_images.load(world.row.id) if world and world.row.published else []


@extends(
    types.PlaceImage,
    INHERITED,
    "A path on this server. It needs the `Authorization` header, and is useless to anyone else.",
)
def url(image: Parent[PlaceImage], info: Info) -> str:
    return info.context.prefix + image.url


@extends(types.Place, INHERITED, "The way back up. Null for the world.")
async def parent(place: Parent[KnownPlace], info: Info) -> KnownPlace | None:
    return await _enterable(info, place.row.parent_id)


@extends(
    types.Place,
    INHERITED,
    "Those in it that a token in plain sight leads to. At most 100.",
    cost=usual_length(10),
)
async def encounters(place: Parent[KnownPlace], info: Info) -> list[KnownPlace]:
    return await info.context.load.encounters.load(place.row.id)


@extends(types.Place, FURNISHED, "One for each level that has its own, from the farthest.")
async def images(place: Parent[KnownPlace], info: Info) -> list[PlaceImage] | None:
    return await info.context.load.place_images.load(place.row.id)


@extends(
    types.Place, FURNISHED, "The image for a level: its own, else the next farther, else the next nearer."
)
async def image(place: Parent[KnownPlace], info: Info, zoom: Zoom = Zoom.CITY) -> PlaceImage | None:
    every = await info.context.load.place_images.load(place.row.id)
    return min(every, key=lambda each: (each.zoom > zoom, abs(each.zoom - zoom)), default=None)


@extends(
    types.Place,
    FURNISHED,
    "Null unless it was generated.",
    scope=Scope.MAP_READ,
    cost=Weight(points=300, batched=True),
)
async def grid(place: Parent[KnownPlace], info: Info) -> KnownGrid | None:
    context = info.context
    map = context.map_of(context.requester.character_id or context.read_context.world.id)
    return await context.load.grid.load((map, place)) if place.row.grid else None


@extends(
    types.Place,
    FURNISHED,
    "Those that show at this level. At most 500. Players get no hidden one.",
    cost=usual_length(30),
)
async def tokens(place: Parent[KnownPlace], info: Info, zoom: Zoom = Zoom.CITY) -> list[Token] | None:
    return [token for token in await info.context.load.tokens.load(place.row.id) if token.zoom <= zoom]


@extends(
    types.PlaceToken, INHERITED, "Where it leads. Null if nowhere, or nowhere that the requester may enter."
)
async def link(token: Parent[Token], info: Info) -> KnownPlace | None:
    return await _enterable(info, token.link_id)


@extends(types.Opening, INHERITED, "What is inside. Null for a site that holds no place.", name="place")
async def place_opened(opening: Parent[OpenedSite], info: Info) -> KnownPlace | None:
    return await _enterable(info, opening.place_id)


@extends(Character, SELF, "The sites that they have opened, newest first.", scope=CONTENT)
async def openings(
    character: Parent[Character],
    info: Info,
    first: int | None = 20,
    after: str | None = None,
    last: int | None = None,
    before: str | None = None,
) -> Connection[OpenedSite] | None:
    return Connection(
        page=await openings_by(
            info.context.read_context, character.id, PageRequest.of(first, after, last, before)
        )
    )


@extends(
    KnownSite,
    INHERITED,
    "On a character's map, once they have opened it. No chunk's version covers it.",
    scope=CONTENT,
)
async def opening(site: Parent[KnownSite], info: Info) -> OpenedSite | None:
    if not Kind.CHARACTER.names(site.reading.holder_id):
        return None
    return await info.context.load.opening.load((info.context.map_of(site.reading.holder_id), site.seen.mark))


@extends(
    KnownSite,
    INHERITED,
    "What is inside: on a character's map once they have opened it, and on the truth. "
    "No chunk's version covers it.",
    scope=CONTENT,
    name="place",
)
async def place_in_site(site: Parent[KnownSite], info: Info) -> KnownPlace | None:
    if site.reading.holder_id == info.context.read_context.world.id:
        kept = await info.context.load.place_in_site.load((site.seen.mark, site.seen.kind))
        return await _enterable(info, kept.id if kept else None)
    opened = await opening(site, info)
    return await _enterable(info, opened.place_id if opened else None)


@mutation(
    Scope.EXPEDITIONS_WRITE,
    "Goes into the site that the character stands on and knows. The first time clears its lead and gives XP.",
    also=[Scope.MAP_READ],
    points=900,
)
async def open_site(info: Info, input: types.OpenSiteInput) -> types.OpenSitePayload:
    opened, xp = await info.context.run_command(commands.open_site, input.hex.hex if input.hex else None)
    return types.OpenSitePayload(opening=opened, xp_gained=Amount(xp))


async def _enterable(info: Info, place_id: str | None) -> KnownPlace | None:
    return None if place_id is None else await info.context.load.place.load(place_id)

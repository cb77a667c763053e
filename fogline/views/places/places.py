"""Places as one requester may know them. Every read of a place, a token or an image starts here."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from fogline.auth.scopes import Scope
from fogline.auth.tokens import Requester
from fogline.rules.hexes import Hex, neighbours
from fogline.rules.places.opening import OpenedSite
from fogline.rules.places.outskirts import set_in_ground
from fogline.rules.places.places import Place, PlaceImage, PlaceKind, Token, unnamed
from fogline.rules.places.squares import Grid, Square
from fogline.storage.db.repository import Page, PageRequest, Where
from fogline.storage.places.places import images, openings, places, tokens, world_place
from fogline.views.context import ReadContext
from fogline.views.map.maps import KnownMap


@dataclass(frozen=True)
class KnownPlace:
    row: Place
    name: str
    hex: Hex | None  # where this reader went in
    furnished: bool = True  # false for a world that is not published: it shows nothing but its name


@dataclass(frozen=True)
class KnownGrid:
    rows: Grid

    @property
    def legend(self) -> list[Square]:
        used = set("".join(self.rows))
        return [square for square in Square if square in used]


async def known_places(ctx: ReadContext, requester: Requester, ids: Collection[str]) -> dict[str, KnownPlace]:
    """Leaves out what does not exist, and what the requester may not enter."""
    rows = await places.by_id(ctx.sql, ids)
    known = {}
    if (root := world_place(ctx.world)).id in ids:
        root = rows.pop(root.id, root)
        known[root.id] = KnownPlace(root, ctx.world.name, None, root.published or requester.is_game_master)
    if requester.is_game_master:
        return known | {id: KnownPlace(row, row.name, row.hex) for id, row in rows.items()}
    if not rows or requester.character_id is None or Scope.CONTENT_READ not in requester.scopes:
        return known
    opened = await _opened(ctx, requester.character_id, {_site_place(row) for row in rows.values()})
    shown = await _shown(ctx, [row for row in rows.values() if row.kind.is_encounter])
    for id, row in rows.items():
        if (opening := opened.get(_site_place(row))) and (id in shown or not row.kind.is_encounter):
            name = (opening.name or unnamed(opening.kind)) if row.named_after_site else row.name
            known[id] = KnownPlace(row, name, None if row.kind.is_encounter else opening.hex)
    return known


def _site_place(place: Place) -> str:
    return str(place.parent_id) if place.kind.is_encounter else place.id


async def _opened(
    ctx: ReadContext, character_id: str, place_ids: Collection[str]
) -> dict[str | None, OpenedSite]:
    own = openings.c.character_id == character_id, openings.c.place_id.in_(place_ids)
    return {opening.place_id: opening for opening in await openings.all(ctx.sql, *own)}


async def _shown(ctx: ReadContext, encounters: Collection[Place]) -> set[str | None]:
    """The ids of the encounters that a visible token in their parent place links to.

    So hiding that token is enough to hide an ambush.
    """
    parents: dict[str | None, str | None] = {each.id: each.parent_id for each in encounters}
    doors = await tokens.all(ctx.sql, tokens.c.link_id.in_(parents), _in_sight()) if parents else []
    return {token.link_id for token in doors if token.place_id == parents[token.link_id]}


def _in_sight() -> Where:
    return ~tokens.c.hidden


async def tokens_on(
    ctx: ReadContext, requester: Requester, place_ids: Collection[str]
) -> dict[str, list[Token]]:
    """Checks no access to the places: the caller must have checked that the requester knows them."""
    found: dict[str, list[Token]] = {id: [] for id in place_ids}
    seen = () if requester.is_game_master else (_in_sight(),)
    rows = await tokens.all(ctx.sql, tokens.c.place_id.in_(place_ids), *seen)
    for token in sorted(rows, key=lambda it: (it.zoom, it.name, it.id)):
        found[token.place_id].append(token)
    return found


async def images_of(ctx: ReadContext, place_ids: Collection[str]) -> dict[str, list[PlaceImage]]:
    """Checks no access to the places: the caller must have checked that the requester knows them."""
    found: dict[str, list[PlaceImage]] = {id: [] for id in place_ids}
    for image in sorted(await images.all(ctx.sql, images.c.place_id.in_(place_ids)), key=lambda it: it.zoom):
        found[image.place_id].append(image)
    return found


async def encounters_in(
    ctx: ReadContext, requester: Requester, place_ids: Collection[str]
) -> dict[str, list[KnownPlace]]:
    found: dict[str, list[KnownPlace]] = {id: [] for id in place_ids}
    kinds = [kind for kind in PlaceKind if kind.is_encounter]
    rows = await places.all(ctx.sql, places.c.parent_id.in_(place_ids), places.c.kind.in_(kinds))
    known = await known_places(ctx, requester, [row.id for row in rows])
    for row in sorted(rows, key=lambda it: (it.name, it.id)):
        if row.id in known:
            found[str(row.parent_id)].append(known[row.id])
    return found


async def may_see_image(ctx: ReadContext, requester: Requester, image_id: str) -> bool:
    image = await images.get(ctx.sql, image_id)
    known = await known_places(ctx, requester, [image.place_id]) if image else {}
    return any(place.furnished for place in known.values())


async def grids_on(map: KnownMap, wanted: Collection[KnownPlace]) -> dict[KnownPlace, KnownGrid]:
    """Each place's grid, with the terrain that this map knows around the place filled in."""
    size = map.ctx.world.size
    near = {place: [place.hex, *neighbours(place.hex)] for place in wanted if place.hex}
    hexes = size.clip({hex for each in near.values() for hex in each})
    loaded = await map.around(hexes)
    grounds = {hex: loaded.tile(hex).record.ground for hex in hexes}
    grids = {}
    for place in wanted:
        here, *around = [grounds.get(hex) for hex in near[place]] if place.hex else [None] * 7
        grids[place] = KnownGrid(set_in_ground(place.row.grid or (), here, tuple(around)))
    return grids


async def openings_by(ctx: ReadContext, character_id: str, page_request: PageRequest) -> Page[OpenedSite]:
    return await openings.page(
        ctx.sql, page_request, openings.c.character_id == character_id, descending=True
    )


async def openings_of(map: KnownMap, marks: Collection[int]) -> Mapping[int, OpenedSite | None]:
    own = openings.c.character_id == map.holder_id, openings.c.mark.in_(marks)
    return dict.fromkeys(marks) | {each.mark: each for each in await openings.all(map.ctx.sql, *own)}


async def places_in_sites(
    ctx: ReadContext, sites: Collection[tuple[int, str]]
) -> dict[tuple[int, str], Place]:
    """The place inside each site, by the site's mark and kind. Checks no access.

    A place that was generated when the site was of another kind is ignored. Its existence would reveal
    whether anyone went in before the site was changed.
    """
    rows = await places.all(ctx.sql, places.c.site_mark.in_({mark for mark, _ in sites}))
    kept = {(row.site_mark, row.generated_for): row for row in rows}
    return {site: place for site in sites if (place := kept.get((site[0], None)) or kept.get(site))}


async def every_site_place(ctx: ReadContext, page_request: PageRequest) -> Page[KnownPlace]:
    page = await places.page(ctx.sql, page_request, places.c.site_mark.is_not(None))
    return page.showing([KnownPlace(row, row.name, row.hex) for row in page.items])

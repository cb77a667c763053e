"""The game master's commands to create and edit places, and to set their images."""

from collections.abc import Mapping
from dataclasses import replace

from fogline.commands.game import CommandContext, exclusive
from fogline.commands.observe.opening import place_in
from fogline.rules import checks
from fogline.rules.hexes import Hex
from fogline.rules.places.places import (
    MAX_ENCOUNTERS,
    Place,
    PlaceImage,
    PlaceKind,
    Zoom,
    check_leads_to,
    checked_place,
    unnamed,
)
from fogline.rules.refusals import invalid, not_allowed, not_found
from fogline.rules.world.land import TrueSite, mark_of
from fogline.storage.ids import Kind, new_id
from fogline.storage.places.places import (
    add_image,
    images,
    keep_world_place,
    openings,
    places,
    tokens,
    world_place,
)
from fogline.storage.truth import land as truth
from fogline.storage.world.world import publish
from fogline.views.places.places import places_in_sites
from fogline.worlds.places.generating import generators
from fogline.worlds.places.images import Picture


async def load_place(ctx: CommandContext, place_id: str, field: str = "placeId") -> Place:
    """Loads a place, or refuses. The world's own place gets its row the first time that it is asked for."""
    if place_id == world_place(ctx.world).id:
        return await keep_world_place(ctx.tx, ctx.world)
    place = await places.get(ctx.tx, place_id)
    if place is None:
        raise not_found("place", field)
    return place


async def create_place(
    ctx: CommandContext,
    kind: PlaceKind,
    *,
    name: str | None = None,
    description: str | None = None,
    hex: Hex | None = None,
    parent_id: str | None = None,
) -> Place:
    parent = await load_place(ctx, parent_id or world_place(ctx.world).id, "parentId")
    if kind.is_encounter and parent_id is None:
        raise invalid("An encounter needs the settlement or wilderness that it is in.", "parentId")
    check_leads_to(parent.kind, kind, "kind")
    place = Place(
        id=new_id(Kind.PLACE), kind=kind, name=name or "", description=description, parent_id=parent.id
    )
    if not kind.is_encounter:
        return await _add_in_site(ctx, place, hex)
    if hex is not None:
        raise invalid("An encounter lies in its parent, and has no hex of its own.", "hex")
    if await places.count(ctx.tx, places.c.parent_id == parent.id) >= MAX_ENCOUNTERS:
        raise not_allowed(f"A place holds at most {MAX_ENCOUNTERS} encounters. Delete one first.", "parentId")
    await places.add(ctx.tx, place := checked_place(place))
    return place


async def generate_place(ctx: CommandContext, hex: Hex) -> Place:
    site, salt = await _site_at(ctx, hex)
    place = await place_in(ctx, site, hex, salt)
    if place is None:
        kinds = ", ".join(sorted(generators()))
        raise invalid(f"There is no generator for a site of the kind {site.kind}, only for: {kinds}.", "hex")
    await _link_earlier_openings(ctx, place, site)
    return place


@exclusive
async def edit_place(
    ctx: CommandContext,
    place_id: str,
    name: str | None = None,
    description: str | None = None,
    published: bool | None = None,
) -> Place:
    old = place = await load_place(ctx, place_id)
    if name is not None:
        if place.kind is PlaceKind.WORLD:
            raise invalid("The world's place has the world's name. Change that with `editAtlas`.", "name")
        place = replace(place, name=name, named_after_site=False)
    if description is not None:
        place = replace(place, description=description)
    if published is not None:
        place = replace(place, published=published)
    place = await places.save(ctx.tx, checked_place(place))
    if place.published != old.published:
        await _new_edition(ctx)
    return place


async def delete_place(ctx: CommandContext, place_id: str) -> None:
    place = await load_place(ctx, place_id)
    if place.kind is PlaceKind.WORLD:
        raise not_allowed("The world's place cannot be deleted. Delete its images and tokens.", "placeId")
    if place.parent_id and place.site_key is None:
        # An encounter's token stands for it, as a shopkeeper does for their shop.
        await tokens.remove(ctx.tx, place_id=place.parent_id, link_id=place.id)
    await places.remove(ctx.tx, places.c.id == place.id)


@exclusive
async def put_images(
    ctx: CommandContext, place_id: str, pictures: Mapping[Zoom, Picture]
) -> list[PlaceImage]:
    """Stores each picture under a new id, replacing any image at the same zoom level."""
    place, made = await load_place(ctx, place_id), []
    await images.remove(ctx.tx, images.c.place_id == place.id, images.c.zoom.in_(pictures))
    for zoom, (width, height, webp) in sorted(pictures.items()):
        made.append(
            PlaceImage(id=new_id(Kind.IMAGE), place_id=place.id, zoom=zoom, width=width, height=height)
        )
        await add_image(ctx.tx, made[-1], webp)
    if place.published:
        await _new_edition(ctx)
    return made


@exclusive
async def delete_images(ctx: CommandContext, place_id: str, zoom: Zoom | None = None) -> Place:
    place = await load_place(ctx, place_id)
    levels = images.c.zoom.in_([zoom] if zoom else list(Zoom))
    if await images.remove(ctx.tx, images.c.place_id == place.id, levels) and place.published:
        await _new_edition(ctx)
    return place


async def _new_edition(ctx: CommandContext) -> None:
    await publish(ctx.tx, await ctx.atlas(), ctx.world.name)


async def _site_at(ctx: CommandContext, hex: Hex) -> tuple[TrueSite, bytes]:
    checks.in_world(hex, ctx.world.size, "hex")
    site = (await truth.load_land(ctx.tx, [hex]))[hex].site
    if site is None:
        raise invalid(f"There is no site at {hex}. Put one there with `editTiles`.", "hex")
    return site, (await truth.load_secrets(ctx.tx)).salt


async def _add_in_site(ctx: CommandContext, place: Place, hex: Hex | None) -> Place:
    if hex is None:
        raise invalid("A settlement or a wilderness needs a hex of the site that it is in.", "hex")
    site, salt = await _site_at(ctx, hex)
    mark = mark_of(site.key, salt)
    for taken in (await places_in_sites(ctx, [(mark, site.kind)])).values():
        raise not_allowed(f"This site already holds the place {taken.name}. Edit that, or delete it.", "hex")
    name = place.name or site.name or unnamed(site.kind)
    place = replace(
        place, name=name, named_after_site=not place.name, site_key=site.key, site_mark=mark, hex=hex
    )
    await places.add(ctx.tx, place := checked_place(place))
    await _link_earlier_openings(ctx, place, site)
    return place


async def _link_earlier_openings(ctx: CommandContext, place: Place, site: TrueSite) -> None:
    """Gives access to a new place to the characters who opened its site while it was empty.

    If the site's kind has changed since, they get no access: they must come back to learn of the change.
    """
    waiting = openings.c.mark == place.site_mark, openings.c.kind == site.kind, openings.c.place_id.is_(None)
    await openings.change(ctx.tx, *waiting, place_id=place.id)

"""Exports and imports places, with their tokens and images. Who has opened which site is not included."""

from collections import defaultdict
from collections.abc import Sequence
from enum import Enum
from typing import Any

from fogline.rules.places.places import PlaceImage, PlaceKind, Zoom
from fogline.rules.world.land import mark_of
from fogline.rules.world.world import World
from fogline.storage.db.database import Sql, Transaction
from fogline.storage.ids import Kind, new_id
from fogline.storage.places.places import add_image, images, load_webp, places, tokens, world_place
from fogline.storage.truth.land import load_secrets
from fogline.worlds.places.saved import SavedImage, SavedPlace, SavedToken


async def dump(sql: Sql) -> list[SavedPlace]:
    # Sort by kind, so that a parent precedes its children even if the workers that made them had different
    # clocks.
    rows = sorted(
        await places.all(sql), key=lambda it: (it.kind.is_encounter, it.kind is not PlaceKind.WORLD)
    )
    numbers: dict[str | None, int] = {row.id: number for number, row in enumerate(rows)}
    tokens_on, images_of = defaultdict(list), defaultdict(list)
    for token in await tokens.all(sql):
        tokens_on[token.place_id].append(
            SavedToken(**_common_fields(token, SavedToken), link=numbers.get(token.link_id))
        )
    for image in sorted(await images.all(sql), key=lambda it: it.zoom):
        if data := await load_webp(sql, image.id):
            images_of[image.place_id].append(SavedImage(**_common_fields(image, SavedImage), data=data))
    return [
        SavedPlace(
            **_common_fields(row, SavedPlace),
            parent=numbers[row.parent_id] if row.kind.is_encounter else None,
            tokens=tuple(tokens_on[row.id]),
            images=tuple(images_of[row.id]),
        )
        for row in rows
    ]


async def restore(tx: Transaction, world: World, saved: Sequence[SavedPlace]) -> None:
    """Imports places into a world that has its secrets and no places yet.

    `saved` must have passed `checked_places`.
    """
    if not saved:
        return
    root, salt = world_place(world), (await load_secrets(tx)).salt
    ids = [root.id if place.kind == "world" else new_id(Kind.PLACE) for place in saved]
    rows = [next((place.row(root.id) for place in saved if place.kind == "world"), root)]
    for id, place in zip(ids, saved, strict=True):
        if id != root.id:
            mark = None if place.site_key is None else mark_of(place.site_key, salt)
            rows.append(place.row(id, root.id if place.parent is None else ids[place.parent], mark))
    await places.add(tx, *rows)
    await tokens.add(
        tx,
        *(
            token.row(new_id(Kind.PLACE_TOKEN), id, None if token.link is None else ids[token.link])
            for id, place in zip(ids, saved, strict=True)
            for token in place.tokens
        ),
    )
    for id, place in zip(ids, saved, strict=True):
        for each in place.images:
            zoom = Zoom[each.zoom.upper()]
            image = PlaceImage(
                id=new_id(Kind.IMAGE), place_id=id, zoom=zoom, width=each.width, height=each.height
            )
            await add_image(tx, image, each.data)


def _common_fields(row: object, form: type[SavedPlace | SavedToken | SavedImage]) -> dict[str, Any]:
    """The fields that a row and its saved form both have."""
    shared = {name: value for name, value in vars(row).items() if name in form.__struct_fields__}
    return {name: value.name.lower() if isinstance(value, Enum) else value for name, value in shared.items()}

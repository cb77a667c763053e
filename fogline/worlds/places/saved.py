"""Places as a world file stores them. A place refers to another by its index in the list."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from fogline.rules import checks
from fogline.rules.hexes import Hex, Size
from fogline.rules.places.places import (
    MAX_ENCOUNTERS,
    MAX_TOKENS,
    Place,
    PlaceKind,
    PlaceTokenKind,
    Token,
    Zoom,
    check_leads_to,
    checked_place,
    checked_token,
)
from fogline.rules.refusals import Refusal, invalid
from fogline.worlds.places.images import as_exported

ZoomWord = Literal["continent", "country", "state", "city"]


class _PlaceStruct(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class SavedImage(_PlaceStruct, frozen=True):
    zoom: ZoomWord
    data: bytes
    width: int = 0  # read from the image again on import
    height: int = 0


class SavedToken(_PlaceStruct, frozen=True):
    kind: Literal["location", "shopkeeper", "enemy"]
    name: str
    icon: str
    x: float
    y: float
    tooltip: str | None = None
    zoom: ZoomWord = "continent"
    hidden: bool = False
    link: int | None = None
    hex: tuple[int, int] | None = None

    def row(self, id: str = "", place_id: str = "", link_id: str | None = None) -> Token:
        return Token(
            id=id,
            place_id=place_id,
            kind=PlaceTokenKind[self.kind.upper()],
            name=self.name,
            icon=self.icon,
            tooltip=self.tooltip,
            x=self.x,
            y=self.y,
            zoom=Zoom[self.zoom.upper()],
            hidden=self.hidden,
            link_id=link_id,
            hex=self.hex and Hex(*self.hex),
        )


class SavedPlace(_PlaceStruct, frozen=True):
    kind: Literal["world", "settlement", "wilderness", "shop", "quest", "combat"]
    name: str
    description: str | None = None
    parent: int | None = None  # of an encounter
    published: bool = False
    site_key: str | None = None
    hex: tuple[int, int] | None = None
    generated_for: str | None = None
    named_after_site: bool = False
    grid: tuple[str, ...] | None = None
    tokens: tuple[SavedToken, ...] = ()
    images: tuple[SavedImage, ...] = ()

    def row(self, id: str = "", parent_id: str | None = None, site_mark: int | None = None) -> Place:
        return Place(
            id=id,
            kind=PlaceKind[self.kind.upper()],
            name=self.name,
            description=self.description,
            parent_id=parent_id,
            grid=self.grid,
            published=self.published,
            site_key=self.site_key,
            site_mark=site_mark,
            hex=self.hex and Hex(*self.hex),
            generated_for=self.generated_for,
            named_after_site=self.named_after_site,
        )


def checked_places(saved: Sequence[SavedPlace], size: Size) -> list[SavedPlace]:
    """Validates places from a file. It decodes every image, so do not call it on the event loop."""
    sites: set[tuple[str | None, str | None]] = set()
    children = Counter(place.parent for place in saved)
    clean = []
    for index, place in enumerate(saved):
        row = checked_place(place.row(), index)
        _check_position(saved, index, size)
        if children[index] > MAX_ENCOUNTERS:
            raise invalid(f"A place holds at most {MAX_ENCOUNTERS} encounters.", index)
        if not row.kind.is_encounter:
            if (site := (place.site_key, place.generated_for)) in sites:
                raise invalid("An earlier place is in the same site, or is the world too.", index)
            sites.add(site)
        clean.append(
            replace(
                place,
                name=row.name,
                description=row.description,
                tokens=_tokens(place.tokens, index, len(saved), size),
                images=_images(place.images, index, row.kind),
            )
        )
    return clean


def _check_position(saved: Sequence[SavedPlace], index: int, size: Size) -> None:
    place = saved[index].row()
    if place.kind.is_encounter:
        parent = saved[index].parent
        if parent is None or not 0 <= parent < index:
            raise invalid("An encounter needs the number of an earlier place.", index, "parent")
        check_leads_to(saved[parent].row().kind, place.kind, index, "kind")
    elif saved[index].parent is not None:
        raise invalid("Only an encounter has a parent.", index, "parent")
    if place.kind in (PlaceKind.SETTLEMENT, PlaceKind.WILDERNESS):
        if place.site_key is None or place.hex is None:
            raise invalid("A settlement or a wilderness needs a `site_key` and a `hex`.", index)
        checks.in_world(place.hex, size, index, "hex")
        checks.text(place.site_key, checks.MAX_NOTE, index, "site_key")
        if place.generated_for is not None:
            checks.word(place.generated_for, index, "generated_for")
    elif (place.site_key, place.hex, place.generated_for, place.named_after_site) != (
        None,
        None,
        None,
        False,
    ):
        raise invalid("Only a settlement or a wilderness lies in a site.", index)


def _tokens(tokens: Sequence[SavedToken], index: int, count: int, size: Size) -> tuple[SavedToken, ...]:
    checks.at_most(tokens, MAX_TOKENS, index, "tokens")
    clean = []
    for number, token in enumerate(tokens):
        row = checked_token(token.row(), size, index, "tokens", number)
        if token.link is not None and (token.link == index or not 0 <= token.link < count):
            raise invalid("A link is the number of another place.", index, "tokens", number, "link")
        clean.append(replace(token, name=row.name, icon=row.icon, tooltip=row.tooltip))
    return tuple(clean)


def _images(images: Sequence[SavedImage], index: int, kind: PlaceKind) -> tuple[SavedImage, ...]:
    levels = {image.zoom for image in images}
    if len(levels) < len(images) or (kind.is_encounter and levels - {"city"}):
        raise invalid(
            "A place has one image for each zoom, and an encounter for `city` alone.", index, "images"
        )
    clean = []
    for number, image in enumerate(images):
        try:
            width, height, webp = as_exported(image.data)
        except Refusal as refusal:
            raise invalid(refusal.message, index, "images", number, "data") from refusal
        clean.append(SavedImage(image.zoom, webp, width, height))
    return tuple(clean)

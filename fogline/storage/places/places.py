"""Places with their tokens and images, and who has opened what."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    Table,
    Text,
    UniqueConstraint,
    insert,
    select,
)

from fogline.rules.places.opening import OpenedSite
from fogline.rules.places.places import Place, PlaceImage, PlaceKind, PlaceTokenKind, Token, Zoom
from fogline.rules.places.squares import Grid
from fogline.rules.world.world import World
from fogline.storage.db.columns import HexText, Id, Packed, identity, link, metadata, named, part_of, required
from fogline.storage.db.database import Sql, Transaction
from fogline.storage.db.repository import Repository
from fogline.storage.ids import Kind

places = Repository(
    Table(
        "places",
        metadata,
        *identity(),
        required("kind", named(PlaceKind)),
        required("name", Text),
        Column("description", Text),
        Column("parent_id", Id, ForeignKey("places.id", ondelete="CASCADE"), index=True),
        Column("grid", Packed(Grid)),
        required("published", Boolean),
        Column("site_key", Text),
        Column("site_mark", BigInteger, index=True),
        Column("hex", HexText),
        Column("generated_for", Text),
        required("named_after_site", Boolean),
    ),
    Place,
)

tokens = Repository(
    Table(
        "place_tokens",
        metadata,
        *identity(),
        part_of("place_id", "places"),
        required("kind", named(PlaceTokenKind)),
        required("name", Text),
        required("icon", Text),
        Column("tooltip", Text),
        required("x", Double),
        required("y", Double),
        required("zoom", named(Zoom)),
        required("hidden", Boolean),
        link("link_id", "places"),
        Column("hex", HexText),
    ),
    Token,
)

images = Repository(
    Table(
        "place_images",
        metadata,
        *identity(),
        part_of("place_id", "places"),
        required("zoom", named(Zoom)),
        required("width", Integer),
        required("height", Integer),
        required("webp", LargeBinary),  # not in `PlaceImage`, so that listing images does not load it
        UniqueConstraint("place_id", "zoom"),
    ),
    PlaceImage,
)

openings = Repository(
    Table(
        "openings",
        metadata,
        *identity(),
        part_of("character_id", "characters"),
        required("mark", BigInteger, index=True),
        required("kind", Text),
        Column("name", Text),
        required("hex", HexText),
        required("opened_at", BigInteger),
        required("xp", BigInteger),
        link("place_id", "places"),
        UniqueConstraint("character_id", "mark"),
    ),
    OpenedSite,
)


def world_place(world: World) -> Place:
    """The root place in its default state. It has no row until something needs one."""
    id = world.id.replace(Kind.WORLD, Kind.PLACE, 1)
    return Place(id=id, kind=PlaceKind.WORLD, name=world.name)


async def keep_world_place(tx: Transaction, world: World) -> Place:
    """Returns the root place, first storing its row if it has none."""
    root = world_place(world)
    if kept := await places.get(tx, root.id):
        return kept
    await places.add(tx, root)
    return root


async def add_image(tx: Transaction, image: PlaceImage, webp: bytes) -> None:
    await tx.run(insert(images.table).values(**vars(image), webp=webp))


async def load_webp(sql: Sql, image_id: str) -> bytes | None:
    rows = await sql.rows(select(images.c.webp).where(images.c.id == image_id))
    return rows[0][0] if rows else None

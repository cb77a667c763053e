"""The game master's edits to tiles, areas and the atlas."""

from strawberry import ID, Maybe

from fogline.commands.world.atlas import AtlasPart
from fogline.gates import INHERITED, field, input, input_field, output
from fogline.rules.world import land
from fogline.rules.world.atlas import Atlas
from fogline.schema.map.tile_fields import TileCustomInput, as_input, with_own_fields
from fogline.schema.shared import HexInput, Payload
from fogline.storage.ids import area_id
from fogline.views.world import drafts


@output("An area as it is, which may differ from the atlas.", of=drafts.TrueArea)
class TrueArea:
    id: ID = field(INHERITED, "The same as in the atlas.", at=lambda it: area_id(it.area.id))
    name: str = field(INHERITED, "What it is called.", at="area.name")
    region: str | None = field(INHERITED, "The region that it lies in, if any.", at="area.region")
    change_rate: float = field(
        INHERITED, "What it multiplies drift by.", at=lambda it: it.area.change_rate / 100
    )
    hex_count: int = field(INHERITED, "How many hexes it holds.")


@output("A site as it is, with what players are never shown.", of=land.TrueSite)
class TrueSite:
    key: str = field(INHERITED, "Give it in `SiteInput` to add a hex to this site.")
    kind: str = field(INHERITED, "The game's own word: ruin, den, town...")
    name: str = field(INHERITED, "Empty where it is unnamed.")
    concealed: bool = field(INHERITED, "Whether it takes exploring to find.")
    sealed: bool = field(INHERITED, "Whether this hex lacks an open entrance.")


@input("Hexes given the same `key` are one site's footprint. The key is never shown to players.")
class SiteInput:
    key: str = input_field("Any word.")
    kind: str = input_field("The game's own word. The atlas lists a `town`, `city` or `capital`.")
    name: str = input_field("Empty for an unnamed site.")
    concealed: bool = input_field("Whether it takes exploring to find.", default=False)
    sealed: bool = input_field(
        "Whether this hex lacks an open entrance, so that no one opens it here.", default=False
    )


@input(
    "A field left out stays as it is. Null clears `site` and `terrainKind`. A new `terrain` clears the "
    "kind, and a kind that the game has declared brings its family. A list holds at most 16."
)
@with_own_fields(as_input)
class TileEdit:
    hex: HexInput = input_field("Which hex.")
    custom: TileCustomInput | None = input_field("The game's own fields.", default=None)
    site: Maybe[SiteInput | None] = input_field("The site on it.", default=None)
    site_sealed: bool | None = input_field(
        "Shuts or opens the entrance here, and leaves the site as it is. Ignored where there is none.",
        default=None,
    )


@input("Changes to the truth.")
class EditTilesInput:
    tiles: list[TileEdit] = input_field("At most 2,000.")


@input("Changes to every hex of one site. A field left out stays as it is.")
class EditSiteInput:
    hex: HexInput = input_field("Any of its hexes.")
    name: str | None = input_field("Empty for none.", default=None)
    kind: str | None = input_field(
        "The game's own word. A generated place stays with the old kind.", default=None
    )
    concealed: bool | None = input_field("Whether it takes exploring to find.", default=None)
    in_atlas: bool = input_field(
        "Whether the atlas, if it lists the site, takes the name too.", default=False
    )


@input("A new area. It takes its hexes from any other that holds them.")
class CreateAreaInput:
    name: str = input_field("At most 120 characters.")
    hexes: list[HexInput] = input_field("At most 20,000, each passable or beside a hex that is.")
    region: str | None = input_field("The region that it lies in.", default=None)
    change_rate: float = input_field("From 0 to 10, in hundredths: what it multiplies drift by.", default=1)


@input("A field left out stays as it is.")
class EditAreaInput:
    area_id: ID = input_field("The area.")
    name: str | None = input_field("Its new name.", default=None)
    hexes: list[HexInput] | None = input_field("All the hexes that it is to hold.", default=None)
    region: str | None = input_field("Its region. Empty for none.", default=None)
    change_rate: float | None = input_field(
        "From 0 to 10. Records already made keep their rate.", default=None
    )


@input("Which area to delete.")
class DeleteAreaInput:
    area_id: ID = input_field("The area.")


@input("What to draw afresh from the truth.")
class PublishAtlasInput:
    parts: list[AtlasPart] = input_field("The others stay as they are.", default=list(AtlasPart))


@input("A town or landmark.")
class AtlasPlaceInput:
    name: str = input_field("What it is called.")
    kind: str = input_field("The game's own word.")
    hex: HexInput = input_field("Where it is said to be.")


@input("Each list given replaces the atlas's own, true or not. A field left out stays as it is.")
class EditAtlasInput:
    world_name: str | None = input_field("The world's new name.", default=None)
    towns: list[AtlasPlaceInput] | None = input_field("Towns.", default=None)
    landmarks: list[AtlasPlaceInput] | None = input_field("Landmarks.", default=None)
    roads: list[list[HexInput]] | None = input_field("Main roads, as lines.", default=None)
    coastlines: list[list[HexInput]] | None = input_field("Coasts, as lines.", default=None)


@output("The answer to `editTiles`.")
class EditTilesPayload(Payload):
    edited: int | None = field(INHERITED, "How many hexes were named.", default=None)


@output("The answer to `createArea`.")
class CreateAreaPayload(Payload):
    area: drafts.TrueArea | None = field(INHERITED, "The new area.", default=None)


@output("The answer to `editArea`.")
class EditAreaPayload(Payload):
    area: drafts.TrueArea | None = field(INHERITED, "The area as it is now.", default=None)


@output("The answer to `deleteArea`.")
class DeleteAreaPayload(Payload):
    area_id: ID | None = field(INHERITED, "The id that it had.", default=None)


@output("The answer to `publishAtlas`.")
class PublishAtlasPayload(Payload):
    atlas: Atlas | None = field(INHERITED, "The new edition.", default=None)


@output("The answer to `editAtlas`.")
class EditAtlasPayload(Payload):
    atlas: Atlas | None = field(INHERITED, "The new edition.", default=None)


@output("The answer to `editSite`.")
class EditSitePayload(Payload):
    edited: int | None = field(INHERITED, "How many hexes the site has.", default=None)

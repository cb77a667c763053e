"""The game master's commands on places, their images and their tokens."""

from strawberry import ID, Maybe

from fogline.gates import INHERITED, field, input, input_field, output
from fogline.rules.places.places import PlaceKind, PlaceTokenKind, Token, Zoom
from fogline.schema.shared import HexInput, Payload
from fogline.views.places.places import KnownPlace


@input("A new place: a settlement or a wilderness with a `hex`, or an encounter with a `parentId`.")
class CreatePlaceInput:
    kind: PlaceKind = input_field("Any but WORLD, of which there is always one.")
    name: str | None = input_field(
        "At most 120 characters. In a site, the site's own by default.", default=None
    )
    description: str | None = input_field("At most 2,000 characters.", default=None)
    hex: HexInput | None = input_field("Any hex of the site that it lies in.", default=None)
    parent_id: ID | None = input_field(
        "Players see an encounter once a token there leads to it.", default=None
    )


@input("Which site to generate a place for.")
class GeneratePlaceInput:
    hex: HexInput = input_field("Any hex of the site.")


@input("Which marker is to become a site.")
class PromoteMarkerInput:
    marker_id: ID = input_field(
        "On the true map, and of a kind that has a generator, such as town or dungeon."
    )
    name: str | None = input_field(
        "The site's, which players will see. By default, the marker's text.", default=None
    )


@input("A field left out stays as it is.")
class EditPlaceInput:
    place_id: ID = input_field("The place.")
    name: str | None = input_field("Its new name.", default=None)
    description: str | None = input_field("Empty for none.", default=None)
    published: bool | None = input_field(
        "For the world: whether players see its images and tokens.", default=None
    )


@input("Which place to delete.")
class DeletePlaceInput:
    place_id: ID = input_field("The place.")


@input("Which images to delete.")
class DeletePlaceImagesInput:
    place_id: ID = input_field("The place.")
    zoom: Zoom | None = input_field("By default, every level.", default=None)


@input("A new token.")
class CreatePlaceTokenInput:
    place_id: ID = input_field("The place that it goes on.")
    kind: PlaceTokenKind = input_field("What it stands for.")
    name: str = input_field("At most 120 characters.")
    x: float = input_field("From 0 at the left edge to 1 at the right.")
    y: float = input_field("From 0 at the top to 1 at the bottom.")
    icon: str | None = input_field("The client's own word. By default, its kind in lower case.", default=None)
    tooltip: str | None = input_field("At most 2,000 characters.", default=None)
    zoom: Zoom = input_field("The farthest level that shows it.", default=Zoom.CONTINENT)
    hidden: bool = input_field("Keeps it from players.", default=False)
    link_id: ID | None = input_field("A place that it leads to, for those who may enter.", default=None)
    hex: HexInput | None = input_field(
        "A hex to offer travel to. All who see the token see this.", default=None
    )


@input("A field left out stays as it is. Null clears `linkId` and `hex`.")
class EditPlaceTokenInput:
    token_id: ID = input_field("The token.")
    kind: PlaceTokenKind | None = input_field("What it stands for.", default=None)
    name: str | None = input_field("Its label.", default=None)
    x: float | None = input_field("From 0 to 1.", default=None)
    y: float | None = input_field("From 0 to 1.", default=None)
    icon: str | None = input_field("The client's own word.", default=None)
    tooltip: str | None = input_field("Empty for none.", default=None)
    zoom: Zoom | None = input_field("The farthest level that shows it.", default=None)
    hidden: bool | None = input_field("Keeps it from players.", default=None)
    link_id: Maybe[ID | None] = input_field("The place that it leads to.", default=None)
    hex: Maybe[HexInput | None] = input_field("The hex that it offers travel to.", default=None)


@input("Which token to delete.")
class DeletePlaceTokenInput:
    token_id: ID = input_field("The token.")


@output("The answer to `createPlace`.")
class CreatePlacePayload(Payload):
    place: KnownPlace | None = field(INHERITED, "The new place.", default=None)


@output("The answer to `generatePlace`.")
class GeneratePlacePayload(Payload):
    place: KnownPlace | None = field(INHERITED, "The place in the site, new or kept.", default=None)


@output("The answer to `promoteMarker`.")
class PromoteMarkerPayload(Payload):
    place: KnownPlace | None = field(INHERITED, "The place in the site.", default=None)


@output("The answer to `editPlace`.")
class EditPlacePayload(Payload):
    place: KnownPlace | None = field(INHERITED, "The place as it is now.", default=None)


@output("The answer to `deletePlace`.")
class DeletePlacePayload(Payload):
    place_id: ID | None = field(INHERITED, "The id that it had.", default=None)


@output("The answer to `deletePlaceImages`.")
class DeletePlaceImagesPayload(Payload):
    place: KnownPlace | None = field(INHERITED, "The place as it is now.", default=None)


@output("The answer to `createPlaceToken`.")
class CreatePlaceTokenPayload(Payload):
    token: Token | None = field(INHERITED, "The new token.", default=None)


@output("The answer to `editPlaceToken`.")
class EditPlaceTokenPayload(Payload):
    token: Token | None = field(INHERITED, "The token as it is now.", default=None)


@output("The answer to `deletePlaceToken`.")
class DeletePlaceTokenPayload(Payload):
    token_id: ID | None = field(INHERITED, "The id that it had.", default=None)

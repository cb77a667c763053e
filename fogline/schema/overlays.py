"""Overlays: as the atlas shows them, and as the game master drafts them."""

from strawberry import ID

from fogline.auth.gates import REACHED
from fogline.rules import overlays
from fogline.rules.overlays import OverlayShape, OverlayStyle
from fogline.schema.declaring import enum, field, given, input, output
from fogline.schema.shared import Hex, HexInput, Payload
from fogline.schema.weights import long
from fogline.views import drafts

enum(
    OverlayShape,
    "What an overlay's hexes stand for.",
    LINE="Straight strokes from hex to hex, in order.",
    REGION="The ground that it covers, which need not be connected.",
)
enum(OverlayStyle, "How a line, or the edge of a region, is drawn.")
enum(
    drafts.OverlayStatus,
    "What players see of a draft.",
    PRIVATE="Nothing.",
    PUBLISHED="The draft as it is.",
    CHANGED="The draft as it was when last published.",
)


@output("A named line or region, such as a border or a ley line, as published.", of=overlays.Overlay)
class Overlay:
    id: ID = field(REACHED, "The same for everyone.")
    name: str = field(REACHED, "What it is called.")
    shape: OverlayShape = field(REACHED, "A line or a region.")
    style: OverlayStyle = field(REACHED, "Its stroke.")
    color: str = field(REACHED, "As `#rrggbb`.")
    hexes: list[Hex] = field(REACHED, "A line's corners in order, or every hex of a region.", cost=long(200))


@output("The game master's own copy of an overlay, which may differ from the atlas.", of=drafts.OverlayDraft)
class OverlayDraft:
    id: ID = field(REACHED, "The same as in the atlas.", at="overlay.id")
    name: str = field(REACHED, "What it is called.", at="overlay.name")
    shape: OverlayShape = field(REACHED, "A line or a region.", at="overlay.shape")
    style: OverlayStyle = field(REACHED, "Its stroke.", at="overlay.style")
    color: str = field(REACHED, "As `#rrggbb`.", at="overlay.color")
    hexes: list[Hex] = field(
        REACHED, "A line's corners in order, or every hex of a region.", at="overlay.hexes", cost=long(200)
    )
    status: drafts.OverlayStatus = field(REACHED, "What players see of it.")


@input("A new overlay. There can be 200, with 50,000 hexes in all.")
class CreateOverlayInput:
    name: str = given("At most 120 characters.")
    shape: OverlayShape = given("A line or a region.")
    hexes: list[HexInput] = given("A line's corners in order, or every hex of a region. At most 5,000.")
    style: OverlayStyle = given("Its stroke.", default=OverlayStyle.SOLID)
    color: str = given("As `#rrggbb`.", default="#b3261e")


@input("A field left out stays as it is.")
class EditOverlayInput:
    overlay_id: ID = given("The overlay.")
    name: str | None = given("Its new name.", default=None)
    shape: OverlayShape | None = given("A line or a region.", default=None)
    hexes: list[HexInput] | None = given("All the hexes that it is to have.", default=None)
    style: OverlayStyle | None = given("Its stroke.", default=None)
    color: str | None = given("As `#rrggbb`.", default=None)


@input("Which overlay to publish.")
class PublishOverlayInput:
    overlay_id: ID = given("The overlay.")


@input("Which overlay to take out of the atlas.")
class WithdrawOverlayInput:
    overlay_id: ID = given("The overlay.")


@input("Which overlay to delete.")
class DeleteOverlayInput:
    overlay_id: ID = given("The overlay.")


@output("The answer to `createOverlay`.")
class CreateOverlayPayload(Payload):
    overlay: drafts.OverlayDraft | None = field(REACHED, "The new draft.", default=None)


@output("The answer to `editOverlay`.")
class EditOverlayPayload(Payload):
    overlay: drafts.OverlayDraft | None = field(REACHED, "The draft as it is now.", default=None)


@output("The answer to `publishOverlay`.")
class PublishOverlayPayload(Payload):
    overlay: drafts.OverlayDraft | None = field(REACHED, "The draft, now published.", default=None)


@output("The answer to `withdrawOverlay`.")
class WithdrawOverlayPayload(Payload):
    overlay: drafts.OverlayDraft | None = field(REACHED, "The draft, now private.", default=None)


@output("The answer to `deleteOverlay`.")
class DeleteOverlayPayload(Payload):
    overlay_id: ID | None = field(REACHED, "The id that it had.", default=None)

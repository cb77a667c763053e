"""Overlays: as the atlas shows them, and as the game master drafts them."""

from strawberry import ID

from fogline.gates import INHERITED, field, input, input_field, output
from fogline.rules.world import overlays
from fogline.rules.world.overlays import OverlayShape, OverlayStyle
from fogline.schema.shared import Hex, HexInput, Payload
from fogline.schema.weights import usual_length
from fogline.views.world import drafts


@output("A named line or region, such as a border or a ley line, as published.", of=overlays.Overlay)
class Overlay:
    id: ID = field(INHERITED, "The same for everyone.")
    name: str = field(INHERITED, "What it is called.")
    shape: OverlayShape = field(INHERITED, "A line or a region.")
    style: OverlayStyle = field(INHERITED, "Its stroke.")
    color: str = field(INHERITED, "As `#rrggbb`.")
    hexes: list[Hex] = field(
        INHERITED, "A line's corners in order, or every hex of a region.", cost=usual_length(200)
    )


@output("The game master's own copy of an overlay, which may differ from the atlas.", of=drafts.OverlayDraft)
class OverlayDraft:
    id: ID = field(INHERITED, "The same as in the atlas.", at="overlay.id")
    name: str = field(INHERITED, "What it is called.", at="overlay.name")
    shape: OverlayShape = field(INHERITED, "A line or a region.", at="overlay.shape")
    style: OverlayStyle = field(INHERITED, "Its stroke.", at="overlay.style")
    color: str = field(INHERITED, "As `#rrggbb`.", at="overlay.color")
    hexes: list[Hex] = field(
        INHERITED,
        "A line's corners in order, or every hex of a region.",
        at="overlay.hexes",
        cost=usual_length(200),
    )
    status: drafts.OverlayStatus = field(INHERITED, "What players see of it.")


@input("A new overlay. There can be 200, with 50,000 hexes in all.")
class CreateOverlayInput:
    name: str = input_field("At most 120 characters.")
    shape: OverlayShape = input_field("A line or a region.")
    hexes: list[HexInput] = input_field("A line's corners in order, or every hex of a region. At most 5,000.")
    style: OverlayStyle = input_field("Its stroke.", default=OverlayStyle.SOLID)
    color: str = input_field("As `#rrggbb`.", default="#b3261e")


@input("A field left out stays as it is.")
class EditOverlayInput:
    overlay_id: ID = input_field("The overlay.")
    name: str | None = input_field("Its new name.", default=None)
    shape: OverlayShape | None = input_field("A line or a region.", default=None)
    hexes: list[HexInput] | None = input_field("All the hexes that it is to have.", default=None)
    style: OverlayStyle | None = input_field("Its stroke.", default=None)
    color: str | None = input_field("As `#rrggbb`.", default=None)


@input("Which overlay to publish.")
class PublishOverlayInput:
    overlay_id: ID = input_field("The overlay.")


@input("Which overlay to take out of the atlas.")
class WithdrawOverlayInput:
    overlay_id: ID = input_field("The overlay.")


@input("Which overlay to delete.")
class DeleteOverlayInput:
    overlay_id: ID = input_field("The overlay.")


@output("The answer to `createOverlay`.")
class CreateOverlayPayload(Payload):
    overlay: drafts.OverlayDraft | None = field(INHERITED, "The new draft.", default=None)


@output("The answer to `editOverlay`.")
class EditOverlayPayload(Payload):
    overlay: drafts.OverlayDraft | None = field(INHERITED, "The draft as it is now.", default=None)


@output("The answer to `publishOverlay`.")
class PublishOverlayPayload(Payload):
    overlay: drafts.OverlayDraft | None = field(INHERITED, "The draft, now published.", default=None)


@output("The answer to `withdrawOverlay`.")
class WithdrawOverlayPayload(Payload):
    overlay: drafts.OverlayDraft | None = field(INHERITED, "The draft, now private.", default=None)


@output("The answer to `deleteOverlay`.")
class DeleteOverlayPayload(Payload):
    overlay_id: ID | None = field(INHERITED, "The id that it had.", default=None)

"""The game master's moderation of what players have written and founded."""

from strawberry import ID

from fogline.gates import INHERITED, field, input, input_field, output
from fogline.rules.guilds.guilds import ArchiveEntry
from fogline.schema.shared import HexInput, Payload


@input("A name to take off every chart. The next most held becomes the common name.")
class StrikeNameInput:
    text: str = input_field("Exactly as written, in whichever language.")
    hex: HexInput | None = input_field("Strikes it only where it names something on this hex.", default=None)


@input("Which entry to withdraw.")
class WithdrawEntryInput:
    entry_id: ID = input_field("Any archive's.")


@input("Which guild to end.")
class DisbandGuildInput:
    guild_id: ID = input_field("Any guild.")


@input("Give either `id` or `text`. A name on a chart goes; any other text becomes `[removed]`.")
class RemoveTextInput:
    id: ID | None = input_field(
        "A chart, annotation, listing, sale, contract, guild, work order, marker, key or app.",
        default=None,
    )
    text: str | None = input_field(
        "A whole text, exactly as written. It goes wherever it stands: copies, logs and forged words too.",
        default=None,
    )


@output("The answer to `strikeName`.")
class StrikeNamePayload(Payload):
    struck: int | None = field(INHERITED, "How many charts had it.", default=None)


@output("The answer to `withdrawEntry`.")
class WithdrawEntryPayload(Payload):
    entry: ArchiveEntry | None = field(INHERITED, "The entry, WITHDRAWN.", default=None)


@output("The answer to `disbandGuild`.")
class DisbandGuildPayload(Payload):
    guild_id: ID | None = field(INHERITED, "The id that it had.", default=None)


@output("The answer to `removeText`.")
class RemoveTextPayload(Payload):
    removed: int | None = field(INHERITED, "In how many places something stood.", default=None)

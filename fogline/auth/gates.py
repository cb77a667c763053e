"""The game's own gates: who may read which field. `fogline.gates` enforces them."""

from functools import cache

from fogline.gates import Gate
from fogline.rules.map.records import KnowledgeState

SELF = Gate(
    "self",
    "Only for the character and the game master.",
    lambda character, requester: requester.speaks_for(character.id),
)

GAME_MASTER = Gate("gameMaster", "Only for the game master.", lambda _, requester: requester.is_game_master)


@cache
def knows(state: KnowledgeState) -> Gate:
    """The gate for a tile's field that shows only once the tile has reached this state."""
    return Gate(f"knows({state.name})", f"Needs {state.name}.", lambda tile, _: tile.state >= state, "state")


# The loader of each chart and guild attaches the requester's rights to it, so these gates need no I/O.
CHART_READER = Gate("chartReader", "Needs the right to read the chart.", lambda chart, _: chart.readable)

CHART_HOLDER = Gate(
    "chartHolder",
    "Only for the chart's holder and the game master.",
    lambda chart, requester: requester.speaks_for(chart.row.holder_id),
)

GUILD_MEMBER = Gate(
    "guildMember",
    "Only for members and the game master.",
    lambda guild, requester: guild.membership is not None or requester.is_game_master,
)

ARCHIVE_READER = Gate(
    "archiveReader",
    "Null without the archive's read permission.",
    lambda guild, requester: (
        (guild.membership is not None and guild.membership.may_read) or requester.is_game_master
    ),
)

POSTER = Gate(
    "poster",
    "Only for the contract's poster and the game master.",
    lambda contract, requester: requester.speaks_for(contract.poster_id),
)

CHART_MAKER = Gate(
    "chartMaker",
    "Only for whoever made that very chart, and the game master.",
    lambda chart, requester: requester.speaks_for(chart.maker_id),
)

LEGIBLE = Gate("legible", "Null in a language that the reader lacks.", lambda writing, _: writing.legible)

# Whether the requester may see a place at all is decided when it is loaded, in `views/places/places`.
FURNISHED = Gate(
    "furnished",
    "Null on the world's place until the game master publishes it.",
    lambda place, _: place.furnished,
)

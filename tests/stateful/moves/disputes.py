"""Starting a dispute in an archive, and ending it. Each takes a chart drawn for the purpose."""

from tests.stateful.moves.common import copies, explored_by, move
from tests.stateful.moves.guilds import rivals, submit
from tests.support.client import at


def within_reach(it):
    """Each hex of an archive that a member could chart, with when they explored it."""
    return [
        (member.character_id, hex, held, explored_at)
        for member in it.rows("members", may_submit=True)
        if copies(it, member.character_id)
        for hex, explored_at in explored_by(it, member.character_id).items()
        if (held := it.maps[member.guild_id].get(hex)) and held.content
    ]


def snapshot_of(hex, **more):
    return {"kind": "TILE_SNAPSHOT", "title": "Sheet", "hexes": [at(*hex)], **more}


@move("createChart against an archive")
def contradict(it, dice):
    return [
        (
            id,
            snapshot_of(
                hex, alterations=[{"hex": at(*hex), "treasureFlags": [f"hoard {dice.randrange(99)}"]}]
            ),
        )
        for id, hex, held, explored_at in within_reach(it)
        if explored_at == held.quality.explored_at
    ]


@move("archiveChart that disagrees", 2)
def dispute(it, dice):
    return [
        (id, input)
        for id, input in submit(it, dice)
        for offered, held in rivals(it, input)
        if offered.content != held.content and not held.disputed
        if offered.quality.explored_at == held.quality.explored_at
    ]


@move("startExpedition to verify", 2)
def verify(it, dice):
    return [
        (member.character_id, {"kind": "SITE_VERIFICATION", "target": at(*hex)})
        for member in it.rows("members", may_read=True)
        if copies(it, member.character_id) and not it["characters"][member.character_id].expedition_id
        for hex, held in it.maps[member.guild_id].items()
        if held.disputed and explored_by(it, member.character_id).get(hex, 0) <= held.dispute.arose_at
    ]


@move("createChart of a disputed hex")
def chart_anew(it, dice):
    return [
        (id, snapshot_of(hex))
        for id, hex, held, explored_at in within_reach(it)
        if held.disputed and explored_at > held.dispute.arose_at
    ]


@move("archiveChart to end a dispute", 2)
def settle(it, dice):
    return [
        (id, input)
        for id, input in submit(it, dice)
        for offered, held in rivals(it, input)
        if held.disputed and offered.quality.explored_at > held.dispute.arose_at
    ]

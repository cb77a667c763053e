"""Guilds and their archives."""

from fogline.rules.guilds.guilds import ArchiveIntake, GuildRank
from tests.stateful.moves.common import copies, design, in_hand, move
from tests.support.trading import EVERY_PERMISSION


@move("createGuild", 2)
def found(it, dice):
    return [(id, {"name": "Compass"}) for id in it["characters"] if len(it["guilds"]) < 3]


@move("editGuild", 2)
def set_policy(it, dice):
    policy = {
        "intake": dice.choice(["COPY", "ORIGINAL"]),
        "merging": dice.choice(["AT_ONCE", "CURATED", "CURATED"]),
    }
    return [
        (each.character_id, {"guildId": each.guild_id} | policy)
        for each in it.rows("members", rank=GuildRank.LEADER)
    ]


@move("inviteToGuild", 2)
def invite(it, dice):
    return [
        (leader.character_id, {"guildId": leader.guild_id, "characterId": id})
        for leader in it.rows("members", rank=GuildRank.LEADER)
        for id in it["characters"]
        if not it.rows("members", guild_id=leader.guild_id, character_id=id)
    ]


@move("joinGuild", 2)
def join(it, dice):
    return [(each.character_id, {"guildId": each.guild_id}) for each in it.rows("invitations")]


@move("removeFromGuild")
def remove(it, dice):
    return [
        (
            dice.choice([leader, member]).character_id,
            {"guildId": leader.guild_id, "characterId": member.character_id},
        )
        for leader, member in followers(it)
    ]


@move("removeFromGuild its last member", 0.7)
def empty(it, dice):
    alone = [each for each in it.rows("members") if len(it.rows("members", guild_id=each.guild_id)) == 1]
    with_archives = [each for each in alone if it.rows("entries", guild_id=each.guild_id)]
    return [
        (each.character_id, {"guildId": each.guild_id, "characterId": each.character_id})
        for each in with_archives
    ]


@move("editGuildMember")
def set_standing(it, dice):
    standing = {
        "rank": dice.choice([None, "OFFICER", "LEADER"]),
        "permissions": dice.sample(EVERY_PERMISSION, 3),
    }
    return [
        (leader.character_id, {"guildId": leader.guild_id, "characterId": member.character_id} | standing)
        for leader, member in followers(it)
    ]


def followers(it):
    leaders = it.rows("members", rank=GuildRank.LEADER)
    return [(a, b) for a in leaders for b in it.rows("members", guild_id=a.guild_id) if b is not a]


@move("archiveChart", 3)
def submit(it, dice):
    return [
        (member.character_id, {"guildId": member.guild_id, "chartId": chart.id})
        for member in it.rows("members", may_submit=True)
        if copies(it, member.character_id) or it["guilds"][member.guild_id].intake is ArchiveIntake.ORIGINAL
        for chart in in_hand(it, member.character_id)
    ]


@move("archiveChart again")
def resubmit(it, dice):
    return [(id, input) for id, input in submit(it, dice) if rivals(it, input)]


def rivals(it, submission):
    """The chart's record and the archive's, for each hex that both have in full."""
    archive = it.maps[submission["guildId"]]
    pairs = ((offered, archive.get(hex)) for hex, offered in it.maps[submission["chartId"]].items())
    return [(offered, held) for offered, held in pairs if held and held.content and offered.content]


@move("curateEntry", 3)
def curate(it, dice):
    return [
        (member.character_id, {"entryId": entry.id, "merge": dice.random() < 0.7})
        for member in it.rows("members", may_read=True, may_curate=True)
        for entry in it.rows("entries", guild_id=member.guild_id)
        if entry.id not in it["verdicts"]
    ]


def copyists(it):
    return [
        each for each in it.rows("members", may_read=True, may_copy_out=True) if copies(it, each.character_id)
    ]


@move("copyEntry")
def copy_entry(it, dice):
    return [
        (member.character_id, {"entryId": entry.id})
        for member in copyists(it)
        for entry in it.rows("entries", guild_id=member.guild_id)
    ]


@move("copyFromArchive")
def copy_out(it, dice):
    return [
        (member.character_id, {"guildId": member.guild_id} | design(dice, it.maps[member.guild_id]))
        for member in copyists(it)
        if it.maps[member.guild_id]
    ]

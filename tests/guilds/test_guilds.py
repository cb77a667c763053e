import pytest

from fogline.rules.ruleset import Rules
from tests.support.trading import (
    EVERY_PERMISSION,
    can_read,
    code,
    draw,
    found_guild,
    in_archive,
    in_guild,
    nodes,
    own,
    permit,
    submit,
    surveyor,
)


@pytest.fixture
def three(gm):
    """A guild with its LEADER, an OFFICER and a MEMBER."""
    leader, officer, member = (gm.character(name=name) for name in ("Lea", "Otto", "Mem"))
    guild = found_guild(leader, officer, member)
    leader.do("editGuildMember", guildId=guild, characterId=officer.id, rank="OFFICER")
    return guild, leader, officer, member


def roll(client, guild, field="rank"):
    listed = in_guild(client, guild, f"members {{ nodes {{ character {{ name }} {field} }} }}")["nodes"]
    return {each["character"]["name"]: each[field] for each in listed}


def test_a_founder_has_every_permission_and_a_new_member_read_and_submit_whatever_their_rank(three):
    guild, _, _, member = three
    assert roll(member, guild) == {"Lea": "LEADER", "Otto": "OFFICER", "Mem": "MEMBER"}
    usual = ["READ", "SUBMIT"]
    assert roll(member, guild, "permissions") == {"Lea": EVERY_PERMISSION, "Otto": usual, "Mem": usual}
    assert member.me("guilds { name intake merging membership { rank } }") == [
        {"name": "Compass", "intake": "COPY", "merging": "AT_ONCE", "membership": {"rank": "MEMBER"}}
    ]


def test_to_a_stranger_a_guild_is_as_one_that_does_not_exist(gm, three):
    guild, _, _, member = three
    stranger = gm.character()
    assert (in_guild(stranger, guild, "name"), stranger.on_map(f"map_{guild}", "id")) == (None, None)
    for mutation, input in {
        "joinGuild": {},
        "editGuild": {"name": "Mine"},
        "inviteToGuild": {"characterId": stranger.id},
        "removeFromGuild": {"characterId": member.id},
        "editGuildMember": {"characterId": member.id, "rank": "OFFICER"},
        "archiveChart": {"chartId": "cht_none"},
    }.items():
        real = stranger.refusal(mutation, guildId=guild, **input)
        assert (real, real["code"]) == (stranger.refusal(mutation, guildId="gld_none", **input), "NOT_FOUND")
    assert nodes(gm, "{ admin { guilds { nodes { members { totalCount } } } } }") == [
        {"members": {"totalCount": 3}}
    ]


def test_a_guest_sees_only_the_name_until_they_decline_or_the_invitation_is_withdrawn(gm, three):
    guild, _, officer, member = three
    guest = gm.character(name="Guest")
    assert code(member, "inviteToGuild", guildId=guild, characterId=guest.id) == "NOT_ALLOWED"
    assert code(officer, "inviteToGuild", guildId=guild, characterId=member.id) == "INVALID_INPUT"
    assert code(officer, "inviteToGuild", guildId=guild, characterId="chr_none") == "NOT_FOUND"
    inside = "intake membership { id } members { totalCount } invited { totalCount } archive { id }"
    for ender in (guest, officer):
        for _ in range(2):
            officer.do("inviteToGuild", guildId=guild, characterId=guest.id)
        (seen,) = own(guest, "guildInvitations", f"name {inside}")
        assert (seen.pop("name"), set(seen.values())) == ("Compass", {None})
        assert in_guild(guest, guild, "name") == "Compass"
        assert in_guild(member, guild, "invited { nodes { name } }") == {"nodes": [{"name": "Guest"}]}
        ender.do("removeFromGuild", guildId=guild, characterId=guest.id)
        assert (in_guild(guest, guild, "name"), code(guest, "joinGuild", guildId=guild)) == (
            None,
            "NOT_FOUND",
        )


def test_rank_reaches_only_downward(three):
    guild, leader, officer, member = three
    for actor, mutation, input in [
        (officer, "editGuild", {"intake": "ORIGINAL"}),
        (officer, "editGuildMember", {"characterId": member.id, "rank": "OFFICER"}),
        (officer, "editGuildMember", {"characterId": officer.id, "permissions": EVERY_PERMISSION}),
        (officer, "editGuildMember", {"characterId": leader.id, "permissions": []}),
        (officer, "removeFromGuild", {"characterId": leader.id}),
        (member, "editGuildMember", {"characterId": member.id, "permissions": EVERY_PERMISSION}),
        (member, "removeFromGuild", {"characterId": officer.id}),
        (leader, "editGuildMember", {"characterId": leader.id, "rank": "MEMBER"}),
    ]:
        assert code(actor, mutation, guildId=guild, **input) == "NOT_ALLOWED", (mutation, input)
    permit(officer, guild, member, "CURATE")
    assert roll(leader, guild, "permissions")["Mem"] == ["CURATE"]
    officer.do("removeFromGuild", guildId=guild, characterId=member.id)
    assert list(roll(leader, guild)) == ["Lea", "Otto"]


def test_rank_does_not_open_the_archive(three):
    guild, leader, _, member = three
    permit(leader, guild, leader)
    assert (in_archive(leader, guild, "id"), leader.on_map(f"map_{guild}", "id")) == (None, None)
    assert in_archive(member, guild, "map { id }") == {"id": f"map_{guild}"}


def test_a_leader_names_the_next_before_leaving_and_the_last_member_ends_the_guild(gm, three):
    guild, leader, officer, member = three
    guest = gm.character()
    assert code(leader, "removeFromGuild", guildId=guild, characterId=leader.id) == "NOT_ALLOWED"
    leader.do("editGuildMember", guildId=guild, characterId=member.id, rank="LEADER")
    assert roll(leader, guild) == {"Lea": "OFFICER", "Otto": "OFFICER", "Mem": "LEADER"}
    member.do("inviteToGuild", guildId=guild, characterId=guest.id)
    for each in (leader, officer, member):
        each.do("removeFromGuild", guildId=guild, characterId=each.id)
    assert code(guest, "joinGuild", guildId=guild) == "NOT_FOUND"
    assert gm.ask("{ admin { guilds { totalCount } } }") == {"guilds": {"totalCount": 0}}


def test_a_former_member_reads_nothing_from_the_next_request_on(gm):
    leader, member = surveyor(gm), gm.character()
    guild, chart = found_guild(leader, member), draw(leader)
    leader.do("shareChart", chartId=chart, scope="GUILD", audienceId=guild)
    entry = submit(leader, guild, chart)
    kept = in_archive(member, guild, "entries { nodes { chart { id } } }")["nodes"][0]["chart"]["id"]

    def reach():
        return [can_read(member, chart), can_read(member, kept), bool(member.on_map(f"map_{guild}", "id"))]

    assert reach() == [True] * 3
    leader.do("removeFromGuild", guildId=guild, characterId=member.id)
    assert reach() == [False] * 3
    assert (member.me("guilds { id }"), code(member, "copyEntry", entryId=entry)) == ([], "NOT_FOUND")


def test_a_leader_edits_only_the_fields_given(three):
    guild, leader, _, _ = three
    leader.do("editGuild", guildId=guild, merging="CURATED")
    edited = leader.do("editGuild", "guild { name intake merging }", guildId=guild, name=" Rose ")
    assert edited == {"name": "Rose", "intake": "COPY", "merging": "CURATED"}
    assert code(leader, "editGuild", guildId=guild, name="") == "INVALID_INPUT"


def test_a_character_is_in_only_so_many_guilds_and_keeps_the_invitation_that_did_not_fit(gm):
    joiner, host = gm.character(), gm.character()
    founded = [found_guild(joiner) for _ in range(Rules().limits.guilds)]
    guild = found_guild(host)
    host.do("inviteToGuild", guildId=guild, characterId=joiner.id)
    assert (
        code(joiner, "createGuild", name="More") == code(joiner, "joinGuild", guildId=guild) == "NOT_ALLOWED"
    )
    joiner.do("removeFromGuild", guildId=founded[0], characterId=joiner.id)
    joiner.do("joinGuild", guildId=guild)

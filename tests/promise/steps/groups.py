"""The hero stands in each relation to a party, a guild and a contract, which changes in secret.

Each step has a cast of its own, so it assumes nothing of the steps before it. It leaves the hero no way in
that a drawn question could take, since someone who joins a group rightly learns what has become of it.
"""

from typing import NamedTuple

from tests.promise.steps import looks
from tests.promise.steps.dealings import design, does, heros_chart, keepers_charts, post
from tests.promise.story import KEEP, hero_leaves_the_party
from tests.support.client import DAY, Player, at

PARTY = f"__typename id invited {{ totalCount nodes {{ name }} }} leader {{ {looks.PERSON} party {{ id }} }} members {{ id {looks.PERSON} underway {{ id }} }}"
TIES = f"""
  __typename party {{ {PARTY} }} partyInvitations {{ totalCount nodes {{ {PARTY} }} }}
  guilds {{ {looks.whole("Guild")} }} guildInvitations {{ {looks.whole("GuildConnection")} }}
  expeditions {{ totalCount }} contracts {{ totalCount }} sharedCharts {{ totalCount nodes {{ title }} }}
  charts {{ nodes {{ copies {{ totalCount }} grants {{ totalCount nodes {{ {looks.whole("Grant")} }} }} }} }}
"""
INVITED, MEMBER, FORMER, STRANGER = "is_invited_to", "is_in", "has_left", "is_a_stranger_to"


class Cast(NamedTuple):
    leader: Player
    fellow: Player  # in the group from the start
    newcomer: Player  # in the second telling, asked in
    chart: str  # the leader's


def _cast(story):
    (chart,) = keepers_charts(story)
    people = [
        story.enter(name, KEEP, cartography="MASTER", coins=50) for name in ("Leader", "Fellow", "Newcomer")
    ]
    story.keeper.do("giveChart", chartId=chart, characterId=people[0].id)
    return Cast(*people, chart)


def _look_at_ties(story):
    keys = "apiKeys { totalCount nodes { name guildId } }"
    story.hero.ask(f"{{ viewer {{ {keys} character {{ {TIES} }} }} }}")


def _try_to_tell(story, cast):
    """A rumor is refused unless the two share a group."""
    for hearer in (cast.fellow, cast.newcomer):
        story.hero.attempt("passRumor", characterId=hearer.id, hex=at(*story.hero.position))


def a_party(story, relation):
    hero_leaves_the_party(story, None)
    hero, own, cast = story.hero, heros_chart(story), _cast(story)
    leader, fellow, newcomer, chart = cast
    party = leader.take_along(fellow)
    to_the_party = {"scope": "PARTY", "audienceId": party}
    if relation != STRANGER:
        leader.do("inviteToParty", characterId=hero.id)
    if relation in (MEMBER, FORMER):
        hero.do("joinParty", partyId=party)
        hero.do("shareChart", chartId=own, **to_the_party)
    if relation == FORMER:
        hero.do("removeFromParty", partyId=party, characterId=hero.id)

    def look():
        _look_at_ties(story)
        _try_to_tell(story, cast)
        hero.attempt("removeFromParty", partyId=party, characterId=newcomer.id)
        if relation != MEMBER:
            hero.attempt("shareChart", chartId=own, **to_the_party)
        if relation != INVITED:
            hero.attempt("joinParty", partyId=party)

    for _ in story.secretly(leader):
        leader.do("inviteToParty", characterId=newcomer.id)
        if relation != MEMBER:
            newcomer.do("joinParty", partyId=party)
            fellow.do("removeFromParty", partyId=party, characterId=fellow.id)
            leader.do("shareChart", chartId=chart, **to_the_party)
        leader.do("startExpedition", kind="AREA_SWEEP", path=[], autoShare=relation != MEMBER)
    look()
    story.gm.wait(DAY // 2)
    for _ in story.secretly(leader):
        if relation in (FORMER, STRANGER):
            leader.do("removeFromParty", partyId=party, characterId=leader.id)
    look()
    if relation == INVITED:
        hero.do("removeFromParty", partyId=party, characterId=hero.id)


def a_guild(story, relation):
    """As a member the hero lacks READ, or nothing of the archive would be secret."""
    hero, own, cast = story.hero, heros_chart(story), _cast(story)
    leader, fellow, newcomer, chart = cast
    guild = does(leader, "createGuild", name="Wardens")
    of_it, to_the_guild = {"guildId": guild}, {"scope": "GUILD", "audienceId": guild}
    for guest in (fellow, hero)[: 1 + (relation != STRANGER)]:
        leader.do("inviteToGuild", **of_it, characterId=guest.id)
    fellow.do("joinGuild", **of_it)
    entry = does(leader, "archiveChart", **of_it, chartId=chart)
    if relation in (MEMBER, FORMER):
        hero.do("joinGuild", **of_it)
        leader.do("editGuildMember", **of_it, characterId=hero.id, permissions=["READ", "SUBMIT", "COPY_OUT"])
        hero.do("shareChart", chartId=own, **to_the_guild)
        hero.do("archiveChart", **of_it, chartId=own)
        hero.do("createApiKey", name="Clerk", scopes=["GUILD_READ"], **of_it)
        own = does(hero, "copyEntry", entryId=entry)
    story.watch(guild)
    if relation == MEMBER:
        leader.do("editGuildMember", **of_it, characterId=hero.id, permissions=["SUBMIT", "CURATE"])
    if relation == FORMER:
        hero.do("removeFromGuild", **of_it, characterId=hero.id)

    def look():
        _look_at_ties(story)
        _try_to_tell(story, cast)
        looks.at_guild(hero, guild)
        looks.at_chart(hero, own)
        hero.attempt("curateEntry", entryId=entry, merge=True)
        hero.attempt("copyFromArchive", **of_it, **design(KEEP))
        hero.attempt("placeMarker", mapId=f"map_{guild}", hex=at(*KEEP), text="Let me in")
        for mutation in ("inviteToGuild", "removeFromGuild", "editGuildMember"):
            hero.attempt(mutation, **of_it, characterId=newcomer.id)
        if relation != MEMBER:
            hero.attempt("shareChart", chartId=own, **to_the_guild)
            hero.attempt("createApiKey", name="Spy", scopes=["GUILD_READ"], **of_it)
        if relation != INVITED:
            hero.attempt("joinGuild", **of_it)

    for _ in story.secretly(leader):
        leader.do("archiveChart", **of_it, chartId=chart)
        leader.do("copyEntry", entryId=entry)
        leader.do("placeMarker", mapId=f"map_{guild}", hex=at(*KEEP), text="Meet here")
        fellow.do("createApiKey", name="Bot", scopes=["GUILD_READ"], **of_it)
        fellow.do("createGuild", name="Splinter")
        if relation != MEMBER:
            # A guest sees the guild's present name, since they must know what they are joining.
            name = {} if relation == INVITED else {"name": "New Wardens"}
            leader.do("editGuild", **of_it, **name, intake="ORIGINAL", merging="CURATED")
            leader.do("shareChart", chartId=chart, **to_the_guild)
            for guest in (newcomer, story.stranger):
                leader.do("inviteToGuild", **of_it, characterId=guest.id)
            newcomer.do("joinGuild", **of_it)
            fellow.do("removeFromGuild", **of_it, characterId=fellow.id)
            leader.do("editGuildMember", **of_it, characterId=newcomer.id, rank="LEADER")
            leader.do("removeFromGuild", **of_it, characterId=leader.id)
    look()
    if relation in (FORMER, STRANGER):
        for _ in story.secretly(newcomer):
            newcomer.do("removeFromGuild", **of_it, characterId=newcomer.id)
        look()
    if relation == INVITED:
        hero.do("removeFromGuild", **of_it, characterId=hero.id)


def a_contracts_takers(story, relation):
    hero, (poster, fellow, newcomer, chart) = story.hero, _cast(story)
    contract = post(story, poster, KEEP, days=5)
    of_it = {"contractId": contract}
    # The first taking starts the notice period, so it comes sooner in the second telling.
    for _ in story.secretly(fellow):
        fellow.do("takeContract", **of_it)
    story.gm.wait(days=2)
    if relation != STRANGER:
        does(hero, "takeContract", **of_it)
    if relation == FORMER:
        does(hero, "dropContract", **of_it)
    for _ in story.secretly(newcomer):
        newcomer.do("takeContract", **of_it)
        fellow.do("dropContract", **of_it)
        if relation != MEMBER:
            poster.do("shareChart", chartId=chart, scope="CONTRACT", audienceId=contract)
    for days in (2, 1):
        _look_at_ties(story)
        looks.at_contract(hero, contract)
        hero.attempt("cancelContract", **of_it)
        hero.attempt("fulfillContract", **of_it, chartId=chart)
        story.gm.wait(days=days)
        story.begin_step()
    looks.at_contract(hero, contract)


def step_in(group, relation):
    def step(story, rng):
        group(story, relation)

    step.__name__ = f"hero_{relation}_{group.__name__}"
    return step


STEPS = [
    *(step_in(group, each) for group in (a_party, a_guild) for each in (INVITED, MEMBER, FORMER, STRANGER)),
    *(step_in(a_contracts_takers, each) for each in (MEMBER, FORMER, STRANGER)),
]

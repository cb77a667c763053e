"""Steps of the set-up with trade and guilds."""

from tests.promise.lands import HOME
from tests.scopes.lands import AFAR, ISLE, KEEP
from tests.scopes.steps import EVERY_PERMISSION, any_detail, claiming, design, enrol, issue, private
from tests.support.client import at

TERMS = {
    "title": "Wanted",
    "town": at(*HOME),
    "hexes": [at(*HOME)],
    "detail": "TERRAIN_ONLY",
    "reward": 2,
    "deadline": "2040-01-01T00:00:00Z",
}


def same_cover(telling, *hexes, **more):
    """Without CHARTS_READ a key still sees the cover of a chart in an archive, or for sale."""
    return private(telling, *hexes, **{"title": "A chart"} | more)


def other_contents(telling, hex):
    return claiming(hex, waterCoverage=telling.either("CHARTS_READ", 0.111, 0.222))


def post(telling, poster, hex=HOME, **more):
    return poster.do("postContract", "contract { id }", **TERMS | {"hexes": [at(*hex)]} | more)["id"]


def sell(telling, seller, design, price):
    chart = issue(telling, seller, design)
    return seller.do("listChart", "listing { id }", chartId=chart, price=price)["id"]


def submit(telling, member, guild, design):
    return member.do("archiveChart", "entry { id }", guildId=guild, chartId=issue(telling, member, design))[
        "id"
    ]


def order(officer, guild, hex, title="Wanted"):
    terms = {"guildId": guild, "kind": "SURVEY", "title": title, "hexes": [at(*hex)]}
    return officer.do("postWorkOrder", "workOrder { id }", **terms)["id"]


def found(telling, founder, **rules):
    guild = founder.do("createGuild", "guild { id }", name=telling.either("GUILD_READ", "Lodge", "Cabal"))[
        "id"
    ]
    if rules:
        founder.do("editGuild", guildId=guild, **rules)
    return guild


def charts_are_for_sale(telling, rng):
    """The same charts in both, since CHARTS_READ shows which are for sale."""
    for seller in (telling.hero, telling.keeper):
        wares = same_cover(telling, AFAR[6], detail=any_detail(rng), **other_contents(telling, AFAR[6]))
        sell(telling, seller, wares, telling.either("MARKET_READ", 5, 8))
    copy = telling.keeper.do(
        "copyChart", "chart { id }", chartId=issue(telling, telling.keeper, same_cover(telling, KEEP))
    )
    price = telling.either("MARKET_READ", 3, 4)
    bought = telling.keeper.do("listChart", "listing { id }", chartId=copy["id"], price=price)["id"]
    telling.hero.do("buyChart", listingId=bought)
    for _ in telling.secretly("MARKET_READ", "CHARTS_READ"):
        sell(telling, telling.hero, design(KEEP), 7)


def contracts_are_posted(telling, rng):
    hero, keeper = telling.hero, telling.keeper
    terms = telling.either("TRADE", {}, {"title": "Needed", "reward": 9, "minConfidence": 10})
    own = post(telling, hero, attachments=[issue(telling, hero, private(telling, KEEP))], **terms)
    taken = post(telling, keeper, attachments=[issue(telling, keeper, private(telling, KEEP))], **terms)
    hero.do("takeContract", contractId=taken)
    keeper.do("takeContract", contractId=own)
    telling.accomplice.do("takeContract", contractId=post(telling, hero, ISLE))
    for poster, taker in (hero, keeper), (keeper, hero):
        taker.do("takeContract", contractId=(done := post(telling, poster)))
        taker.do("fulfillContract", contractId=done, chartId=issue(telling, taker, same_cover(telling, HOME)))
    for _ in telling.secretly("TRADE"):
        telling.friend.do("takeContract", contractId=own)
        post(telling, hero)
        hero.do("takeContract", contractId=post(telling, keeper))


def fill_an_archive(telling, guild):
    """With a member, entries, pins and a dispute that only a reader of the archive can know of."""
    hero, friend, map = telling.hero, telling.friend, f"map_{guild}"
    for _ in telling.secretly("GUILD_READ"):
        enrol(hero, guild, friend, rank="OFFICER")
        submit(telling, friend, guild, design(AFAR[4]))
        submit(telling, friend, guild, design(AFAR[4], **claiming(AFAR[4], treasureFlags=["lie"])))
        friend.do("placeMarker", mapId=map, hex=at(*KEEP), text="Members only")
    text = "Moved" if telling.differs("GUILD_READ") or telling.differs("MAP_READ") else "Meet here"
    pin = hero.do("placeMarker", "marker { id }", mapId=map, hex=at(*KEEP), text="Soon")["id"]
    hero.do("editMarker", markerId=pin, text=text)


def hero_runs_a_guild(telling, rng):
    hero = telling.hero
    guild = found(telling, hero, intake=rng.choice(["COPY", "ORIGINAL"]))
    hero.do("claimWorkOrder", workOrderId=order(hero, guild, AFAR[2]))
    order(hero, guild, telling.either("MAP_READ", ISLE, HOME), telling.either("GUILD_READ", "Iron", "Gold"))
    submit(telling, hero, guild, same_cover(telling, *AFAR[2:4]))
    fill_an_archive(telling, guild)
    hero.do(
        "shareChart", chartId=issue(telling, hero, private(telling, KEEP)), scope="GUILD", audienceId=guild
    )
    # There is another member in both, since a leader who tries to leave is told so.
    enrol(hero, guild, telling.keeper)
    # It may be merged later, so it lies on a hex that nothing else in the archive has.
    hero.do("editGuild", guildId=guild, merging="CURATED")
    submit(telling, hero, guild, same_cover(telling, AFAR[6], **other_contents(telling, AFAR[6])))
    for _ in telling.secretly("GUILD_READ", "GUILD_WRITE"):
        hero.do("editGuild", guildId=guild, merging="AT_ONCE")


def the_accomplice_may_not_read_the_heros_archive(telling, rng):
    hero = telling.hero
    guild = hero.do("createGuild", "guild { id }", name="Open house")["id"]
    hero.do("editGuild", guildId=guild, intake="ORIGINAL")
    enrol(hero, guild, telling.accomplice, permissions=["SUBMIT"], rank=rng.choice(["MEMBER", "OFFICER"]))
    title = telling.either("GUILD_READ", "A chart", "Another chart")
    submit(telling, hero, guild, same_cover(telling, *AFAR[2:4], title=title))


def hero_copies_from_the_keepers_archive(telling, rng):
    hero, keeper = telling.hero, telling.keeper
    guild = found(telling, keeper)
    enrol(keeper, guild, hero, permissions=EVERY_PERMISSION)
    # The copy's sources lead back to an entry that holds more than was copied.
    more = telling.either("GUILD_READ", {}, {"title": "Another chart", "note": "Members only"})
    submit(telling, keeper, guild, same_cover(telling, *AFAR[5:], **more))
    hero.do("copyFromArchive", guildId=guild, **private(telling, AFAR[5]))
    own = issue(telling, hero, same_cover(telling, KEEP))
    for _ in telling.secretly("GUILD_READ"):
        hero.do("archiveChart", guildId=guild, chartId=own)
    for _ in telling.secretly("MAP_READ"):
        keeper.do("passRumor", characterId=hero.id, hex=at(*KEEP))


def hero_has_other_ties(telling, rng):
    """To one guild as its guest or a former member, and in secret to two more."""
    hero, keeper = telling.hero, telling.keeper
    guild = found(telling, keeper)
    enrol(keeper, guild, hero)
    hero.do("removeFromGuild", guildId=guild, characterId=hero.id)
    keeper.do("inviteToGuild", guildId=found(telling, keeper), characterId=hero.id)
    hero.do("createApiKey", name="Bot", scopes=["GUILD_READ"], guildId=found(telling, hero))
    for _ in telling.secretly("GUILD_READ"):
        enrol(telling.friend, found(telling, telling.friend), hero)
        telling.friend.do("inviteToGuild", guildId=found(telling, telling.friend), characterId=hero.id)


DEALINGS = [
    charts_are_for_sale,
    contracts_are_posted,
    hero_runs_a_guild,
    the_accomplice_may_not_read_the_heros_archive,
    hero_copies_from_the_keepers_archive,
    hero_has_other_ties,
]

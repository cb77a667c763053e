"""Steps with charts, trade and guilds. In each, something changes in secret just beyond the hero's reach.

The keeper lends, sells and runs guilds, and does alike in both tellings whatever the hero can see.
The hermit's charts are never opened to the hero, and record different things in each telling.
"""

from datetime import datetime, timedelta

from fogline.rules.hexes import neighbours
from tests.promise.lands import HOME, SIZE
from tests.promise.steps import looks
from tests.promise.story import HERMITAGE, KEEP
from tests.support.client import DAY, at

BEYOND_THE_HEROS_MEANS = 10**7


def does(who, mutation, **input):
    """Selects the whole payload, and returns the id of what it holds."""
    payload = who.do(mutation, looks.whole(f"{mutation[0].upper()}{mutation[1:]}Payload"), **input)
    return payload.get("id") if isinstance(payload, dict) else payload


def design(hex, title="Notes"):
    hexes = [at(*hex), at(*SIZE.clip(neighbours(hex))[0])]
    notes = [{"hex": at(*hex), "layer": "HAZARD", "text": title}]
    return {"kind": "ROUTE_CHART", "title": title, "hexes": hexes, "annotations": notes}


def sweep(story, who, **more):
    id = who.do("startExpedition", "expedition { id }", kind="AREA_SWEEP", path=[], **more)["id"]
    story.gm.wait(DAY // 2)
    return id


def keepers_charts(story, count=1):
    sweep(story, story.keeper)
    return [does(story.keeper, "createChart", **design(KEEP)) for _ in range(count)]


def heros_chart(story):
    sweep(story, story.hero)
    return does(story.hero, "createChart", **design(story.hero.position))


def in_days(story, days):
    now = datetime.fromisoformat(story.gm.ask("{ world { now } }")["now"])
    return (now + timedelta(days=days)).isoformat()


def lend(story, chart, scope="CHARACTER", audience=None, **more):
    audience = audience or story.hero.id
    grant = does(story.keeper, "shareChart", chartId=chart, scope=scope, audienceId=audience, **more)
    story.watch(chart)
    return grant


def rewrite(story, chart):
    """In secret the keeper changes a chart, and spreads copies of it. Then the hero looks for it."""
    for keeper in story.secretly(story.keeper):
        keeper.do("editChart", chartId=chart, title="Second thoughts", annotations=[])
        keeper.do(
            "giveChart", chartId=does(keeper, "copyChart", chartId=chart), characterId=story.stranger.id
        )
    looks.at_chart(story.hero, chart)


def keepers_guild(story, joined=True):
    guild = does(story.keeper, "createGuild", name="Keepers")
    story.keeper.do("inviteToGuild", guildId=guild, characterId=story.hero.id)
    if joined:
        does(story.hero, "joinGuild", guildId=guild)
    story.watch(guild)
    return guild


def grow(story, guild, chart):
    """In secret the archive gains an entry and a pin. Then the hero looks for them."""
    for keeper in story.secretly(story.keeper):
        keeper.do("archiveChart", guildId=guild, chartId=chart)
        keeper.do("placeMarker", mapId=f"map_{guild}", hex=at(*KEEP), text="Since the hero's day")
    looks.at_guild(story.hero, guild)


def post(story, who, hex, days=3000, **more):
    terms = {"title": "Wanted", "town": at(*HOME), "hexes": [at(*hex)], "reward": 2}
    return does(who, "postContract", **terms, deadline=in_days(story, days), **more)


def others_chart_in_private(story, rng):
    for stranger in story.secretly(story.stranger):
        stranger.attempt("startExpedition", kind="AREA_SWEEP", path=[], withParty=False)
    story.gm.wait(DAY // 2)
    for stranger in story.secretly(story.stranger):
        chart = does(stranger, "createChart", **design(stranger.position))
        stranger.do("shareChart", chartId=chart, scope="CHARACTER", audienceId=story.ally.id)
        stranger.do("archiveChart", guildId=does(stranger, "createGuild", name="Cabal"), chartId=chart)


def hero_works_at_the_desk(story, rng):
    hero, first = story.hero, heros_chart(story)
    does(hero, "editChart", chartId=first, title="Fair copy")
    copies = [does(hero, "copyChart", chartId=first) for _ in range(2)]
    does(hero, "consumeChart", chartId=does(hero, "mergeCharts", chartIds=copies, title="Sheet"))
    story.gm.paint(hero.position, treasureFlags=[f"hoard {story.steps}"])
    hero.expedition(sweep(story, hero, autoShare=True), looks.EXPEDITION)
    does(hero, "reverifyChart", chartId=first)
    grant = {"chartId": first, "scope": "CHARACTER", "audienceId": story.ally.id}
    does(hero, "revokeGrant", grantId=does(hero, "shareChart", **grant))
    does(hero, "shareChart", **grant, expiresAt=in_days(story, 3000))
    looks.at_chart(hero, first)


def the_heros_copy_is_copied_on(story, rng):
    original = heros_chart(story)
    gift = does(story.hero, "copyChart", chartId=original)
    does(story.hero, "giveChart", chartId=gift, characterId=story.keeper.id)
    for keeper in story.secretly(story.keeper):
        keeper.do("copyChart", chartId=gift)
    looks.at_chart(story.hero, original)
    story.hero.attempt("copyChart", chartId=gift)


def a_grant_is_revoked(story, rng):
    chart, kept = keepers_charts(story, 2)
    lend(story, kept)
    grant = lend(story, chart)
    for keeper in story.secretly(story.keeper):
        keeper.do("copyChart", chartId=chart)
        keeper.do("shareChart", chartId=chart, scope="CHARACTER", audienceId=story.stranger.id)
    assert looks.at_chart(story.hero, chart)["map"]
    story.keeper.do("revokeGrant", grantId=grant)
    rewrite(story, chart)
    own = heros_chart(story)
    story.hero.attempt(
        "shareChart",
        "grant { __typename character { name } }",
        chartId=own,
        scope="CHARACTER",
        audienceId=story.keeper.id,
    )


def a_grant_expires(story, rng):
    (chart,) = keepers_charts(story)
    lend(story, chart, expiresAt=in_days(story, 1))
    story.gm.wait(days=1)
    rewrite(story, chart)


def a_lent_chart_changes_hands(story, rng):
    (chart,) = keepers_charts(story)
    lend(story, chart)
    story.keeper.do("giveChart", chartId=chart, characterId=story.ally.id)
    story.ally.do("giveChart", chartId=chart, characterId=story.keeper.id)
    rewrite(story, chart)


def hero_leaves_a_party_that_shares(story, rng):
    (chart,) = keepers_charts(story)
    party = story.keeper.do("inviteToParty", "party { id }", characterId=story.hero.id)["id"]
    lend(story, chart, "PARTY", party)
    story.hero.attempt("joinParty", partyId=party)
    story.hero.me("sharedCharts { totalCount }")
    story.hero.do("removeFromParty", partyId=party, characterId=story.hero.id)
    rewrite(story, chart)


def a_contract_closes(story, rng):
    (chart,) = keepers_charts(story)
    delivery = heros_chart(story)
    contract = post(story, story.keeper, story.hero.position, attachments=[chart])
    for stranger in story.secretly(story.stranger):
        stranger.do("takeContract", contractId=contract)
    for mutation in ("takeContract", "dropContract", "takeContract"):
        does(story.hero, mutation, contractId=contract)
    does(story.hero, "fulfillContract", contractId=contract, chartId=delivery)
    rewrite(story, chart)
    looks.at_contract(story.hero, contract)


def the_heros_contract_is_met(story, rng):
    (chart,) = keepers_charts(story)
    story.gm.do("editCharacter", characterId=story.hero.id, addCoins=2)
    contract = post(story, story.hero, KEEP)
    does(story.keeper, "takeContract", contractId=contract)
    does(story.keeper, "fulfillContract", contractId=contract, chartId=chart)
    looks.at_contract(story.hero, contract)
    does(story.hero, "giveChart", chartId=chart, characterId=story.keeper.id)
    rewrite(story, chart)
    looks.at_contract(story.hero, contract)


def a_contract_lapses(story, rng):
    (chart,) = keepers_charts(story)
    taken, untaken = (post(story, story.keeper, KEEP, days=1) for _ in range(2))
    lend(story, chart, "CONTRACT", taken)
    story.hero.do("takeContract", contractId=taken)
    for _ in story.secretly(story.keeper):
        lend(story, chart, "CONTRACT", untaken)
    looks.at_contract(story.hero, untaken)
    story.gm.wait(days=1)
    rewrite(story, chart)


def hero_trades(story, rng):
    hero, (wares,), own = story.hero, keepers_charts(story), heros_chart(story)
    does(hero, "buyChart", listingId=does(story.keeper, "listChart", chartId=wares, price=2))
    does(hero, "delistChart", listingId=does(hero, "listChart", chartId=own, price=9))
    story.keeper.do("buyChart", listingId=does(hero, "listChart", chartId=own, price=3))
    does(hero, "cancelContract", contractId=post(story, hero, KEEP))
    contract = post(story, hero, HERMITAGE, attachments=[wares])
    story.keeper.do("takeContract", contractId=contract)
    looks.at_contract(hero, contract)
    hero.me(f"ledger {{ {looks.whole('LedgerEntryConnection')} }}")


def hero_shops(story, rng):
    hermit, gm = story.hermit, story.gm
    gm.paint(HERMITAGE, treasureFlags=["gold" if story.secretive else "dross"])
    sweep(story, hermit)
    gm.paint(HERMITAGE, treasureFlags=[])
    drawn = design(HERMITAGE, "Dig here" if story.secretive else "Keep out") | {"title": "For sale"}
    original = does(hermit, "createChart", **drawn)
    wares = does(hermit, "copyChart", chartId=original)
    listing = does(hermit, "listChart", chartId=wares, price=BEYOND_THE_HEROS_MEANS)
    for _ in story.secretly(hermit):
        hermit.do("copyChart", chartId=wares)
        hermit.do("giveChart", chartId=original, characterId=story.stranger.id)
        if story.never_seen.issuperset([HERMITAGE, *SIZE.clip(neighbours(HERMITAGE))]):
            gm.event(HERMITAGE, 70, radius=1)
    assert looks.at_chart(story.hero, wares)["listing"]
    looks.at_market(story.hero, "area_00000002")
    story.hero.attempt("buyChart", listingId=listing)
    story.hero.attempt("consumeChart", chartId=wares)


def hero_tracks_prices(story, rng):
    """Who bought, and what they did with the chart, is the secret."""
    (wares,) = keepers_charts(story)
    buyer, other = (story.enter(name, KEEP, coins=9) for name in ("Buyer", "Other"))
    listing = does(story.keeper, "listChart", chartId=wares, price=2)
    story.begin_step()
    (other if story.secretive else buyer).do("buyChart", listingId=listing)
    for _ in story.secretly(other):
        other.attempt("copyChart", chartId=wares)
        other.do("destroyChart", chartId=wares)
    sales = story.hero.send(f"{{ __typename sales {{ {looks.whole('SaleConnection', 2)} }} }}")
    assert sales["data"]["sales"]["nodes"]


def hero_runs_a_guild(story, rng):
    hero, chart = story.hero, heros_chart(story)
    guild = does(hero, "createGuild", name="Heroes")
    does(hero, "editGuild", guildId=guild, merging="CURATED")
    for guest in (story.ally, story.stranger):
        does(hero, "inviteToGuild", guildId=guild, characterId=guest.id)
    story.ally.do("joinGuild", guildId=guild)
    does(hero, "editGuildMember", guildId=guild, characterId=story.ally.id, rank="OFFICER")
    entry = does(hero, "archiveChart", guildId=guild, chartId=chart)
    does(hero, "curateEntry", entryId=entry, merge=True)
    does(hero, "copyEntry", entryId=entry)
    does(hero, "copyFromArchive", guildId=guild, **design(hero.position))
    looks.at_guild(hero, guild)


def hero_leaves_a_guild(story, rng):
    (chart,), guild = keepers_charts(story), keepers_guild(story)
    entry = story.keeper.do("archiveChart", "entry { id chart { id } }", guildId=guild, chartId=chart)
    lend(story, chart, "GUILD", guild)
    assert looks.at_guild(story.hero, guild)["archive"]
    does(story.hero, "removeFromGuild", guildId=guild, characterId=story.hero.id)
    grow(story, guild, chart)
    rewrite(story, chart)
    looks.at_chart(story.hero, entry["chart"]["id"])
    story.hero.attempt("copyEntry", entryId=entry["id"])


def hero_may_no_longer_read(story, rng):
    (chart,), guild = keepers_charts(story), keepers_guild(story)
    blind = ["SUBMIT", "COPY_OUT", "CURATE"]
    story.keeper.do("editGuildMember", guildId=guild, characterId=story.hero.id, permissions=blind)
    grow(story, guild, chart)
    story.hero.attempt("copyFromArchive", guildId=guild, **design(KEEP))
    own = does(story.keeper, "copyChart", chartId=chart)
    story.keeper.do("giveChart", chartId=own, characterId=story.hero.id)
    story.hero.do("archiveChart", f"entry {{ status chart {{ {looks.CHART} }} }}", guildId=guild, chartId=own)


def hero_edits_a_pin_that_they_may_no_longer_read(story, rng):
    guild = keepers_guild(story)
    pin = does(story.keeper, "placeMarker", mapId=f"map_{guild}", hex=at(*KEEP), text="Meet here")
    story.keeper.do("editGuildMember", guildId=guild, characterId=story.hero.id, permissions=["SUBMIT"])
    for keeper in story.secretly(story.keeper):
        keeper.do("editMarker", markerId=pin, hex=at(*HERMITAGE), text="Moved")
    story.hero.attempt("editMarker", "marker { text hex { q r } }", markerId=pin)


def hero_is_only_invited(story, rng):
    (chart,), guild = keepers_charts(story), keepers_guild(story, joined=False)
    for keeper in story.secretly(story.keeper):
        keeper.do("editGuild", guildId=guild, intake="COPY", merging="CURATED")
        keeper.do("inviteToGuild", guildId=guild, characterId=story.stranger.id)
    grow(story, guild, chart)
    story.hero.do("removeFromGuild", guildId=guild, characterId=story.hero.id)
    keepers_guild(story, joined=False)  # this one has no secrets, since a drawn question may accept


def hero_hears_a_guildmate_and_thinks_better_of_it(story, rng):
    hero, keeper, _ = story.hero, story.keeper, keepers_guild(story)
    for _ in story.secretly(keeper):
        keeper.take_along(guest := story.gm.character(KEEP, "Unheard of"))
        keeper.do("passRumor", characterId=guest.id, hex=at(*KEEP))
        keeper.do("removeFromParty", partyId=keeper.me("party { id }")["id"], characterId=keeper.id)
    does(keeper, "passRumor", characterId=hero.id, hex=at(*KEEP))
    does(hero, "passRumor", characterId=keeper.id, hex=at(*hero.position))
    query = f"{{ viewer {{ character {{ __typename rumors {{ {looks.whole('RumorConnection')} }} }} }} }}"
    for rumor in hero.ask(query)["character"]["rumors"]["nodes"][:1]:
        does(hero, "dismissRumor", rumorId=rumor["id"])
    does(keeper, "passRumor", characterId=hero.id, hex=at(*KEEP))


def hero_finds_that_sources_disagree(story, rng):
    hero, guild = story.hero, keepers_guild(story)
    (honest,) = keepers_charts(story)
    lie = [{"hex": at(*KEEP), "treasureFlags": [f"lure {story.steps}"]}]
    for chart in honest, does(story.keeper, "createChart", **design(KEEP), alterations=lie):
        story.keeper.do("archiveChart", guildId=guild, chartId=chart)
    hero.on_map(f"map_{guild}", f"verificationQueue {{ nodes {{ {looks.whole('Tile')} }} }}")
    verify = f"{{ previewExpedition(input: {{kind: SITE_VERIFICATION, target: {{q: {KEEP.q}, r: {KEEP.r}}}}})"
    hero.ask(f"{verify} {{ errors {{ code }} }} }}")


DEALINGS = [
    others_chart_in_private,
    hero_works_at_the_desk,
    the_heros_copy_is_copied_on,
    a_grant_is_revoked,
    a_grant_expires,
    a_lent_chart_changes_hands,
    hero_leaves_a_party_that_shares,
    a_contract_closes,
    the_heros_contract_is_met,
    a_contract_lapses,
    hero_trades,
    hero_shops,
    hero_tracks_prices,
    hero_runs_a_guild,
    hero_leaves_a_guild,
    hero_may_no_longer_read,
    hero_edits_a_pin_that_they_may_no_longer_read,
    hero_is_only_invited,
    hero_hears_a_guildmate_and_thinks_better_of_it,
    hero_finds_that_sources_disagree,
]

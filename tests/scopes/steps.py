"""How the hero's life is set up, with their own full token. Wherever it can, the second telling differs.

A step draws from `rng` alike in both tellings, so it draws nothing inside `secretly`.
"""

from fogline.rules.hexes import Hex, neighbours, within
from tests.promise.lands import HOME, SIZE
from tests.scopes.lands import AFAR, ISLE, KEEP, ROADS, WILDS
from tests.support import signing
from tests.support.client import DAY, at
from tests.support.places import create, found, picture, pin, read, upload

EVERY_PERMISSION = ["READ", "SUBMIT", "COPY_OUT", "CURATE"]
BESIDE_HOME = list(neighbours(HOME))
# Two hexes for the hero to end on. What is sensed from them is made alike.
HERE, THERE = Hex.at(22, 1), Hex.at(23, 5)


def design(*hexes, title="Notes", note="Look here", **more):
    notes = [{"hex": at(*hexes[0]), "layer": "HAZARD", "text": note}]
    return {
        "kind": "MAP_SHEET",
        "title": title,
        "hexes": [at(*hex) for hex in hexes],
        "annotations": notes,
    } | more


def private(telling, *hexes, **more):
    """A design whose title and note are for readers of charts alone."""
    words = telling.either("CHARTS_READ", "Notes", "Other notes")
    return design(*hexes, **{"title": words, "note": words} | more)


def claiming(hex, **claims):
    return {"alterations": [{"hex": at(*hex), **claims}]}


def issue(telling, holder, design):
    return telling.gm.do("issueChart", "chart { id }", characterId=holder.id, **design)["id"]


def draw(telling, design):
    return telling.hero.do("createChart", "chart { id }", **design)["id"]


def any_detail(rng):
    return rng.choice(["FULL", "TERRAIN_ONLY"])


def explore(telling, kind="AREA_SWEEP", path=(), **more):
    telling.hero.do("startExpedition", kind=kind, path=[at(*hex) for hex in path], **more)
    telling.gm.wait(DAY)


def move(telling, hex):
    telling.gm.do("editCharacter", characterId=telling.hero.id, position=at(*hex))


def enrol(leader, guild, guest, **standing):
    leader.do("inviteToGuild", guildId=guild, characterId=guest.id)
    guest.do("joinGuild", guildId=guild)
    if standing:
        leader.do("editGuildMember", guildId=guild, characterId=guest.id, **standing)


def the_cast_enters(telling, rng):
    hero = {
        "surveying": rng.choice(["PRACTICED", "SKILLED", "SKILLED", "MASTER"]),
        "cartography": rng.choice(["EXPERT", "MASTER"]),
        "coins": telling.either("TRADE", 500, 321),
        "externalId": "hero",
    }
    others = {"cartography": "MASTER", "coins": 1000}
    cast = [
        ("hero", HOME, hero),
        ("accomplice", ISLE, others),
        ("keeper", KEEP, others),
        ("friend", KEEP, others),
    ]
    for name, hex, traits in cast:
        made = telling.gm.character(hex, name.capitalize(), **traits)
        telling.enter(name, made.token, made.id)
    explore(telling)
    for detail in ("FULL", "TERRAIN_ONLY"):
        draw(telling, private(telling, HOME, rng.choice(BESIDE_HOME), detail=detail))


def the_accomplice_runs_a_guild(telling, rng):
    accomplice = telling.accomplice
    guild = accomplice.do("createGuild", "guild { id }", name="Tool makers")["id"]
    accomplice.do("inviteToGuild", guildId=guild, characterId=telling.keeper.id)
    accomplice.do("editGuild", guildId=guild, intake=rng.choice(["COPY", "ORIGINAL"]))
    enrol(
        accomplice, guild, telling.hero, permissions=EVERY_PERMISSION, rank=rng.choice(["MEMBER", "OFFICER"])
    )


def hero_walks_about(telling, rng):
    gm, out = telling.gm, rng.choice(BESIDE_HOME)
    gm.paint(out, hazardTags=["fire"], visibilityTags=["smoke"])
    for _ in telling.secretly("CONTENT_READ"):
        gm.paint(*ROADS, treasureFlags=["relic"])
    for _ in telling.secretly("MAP_READ"):
        gm.paint(*ROADS, elevationBand="PEAK")
    explore(telling, rng.choice(["ROUTE_SURVEY", "AREA_SWEEP"]), [out, HOME], autoShare=True)


def hero_turns_back(telling, rng):
    """In no time at all, so that the map shows nothing of it."""

    def turn_back(kind, hex):
        started = telling.hero.do("startExpedition", "expedition { id }", kind=kind, path=[at(*hex)])
        telling.hero.do("recallExpedition", expeditionId=started["id"])

    one, other = rng.sample(BESIDE_HOME, 2)
    turn_back(*telling.either("EXPEDITIONS_READ", ("MARCH", one), ("EMERGENCY_RECON", other)))
    for _ in telling.secretly("EXPEDITIONS_READ"):
        turn_back("AREA_SWEEP", one)


def hero_hears_and_marks(telling, rng):
    hero, gm = telling.hero, telling.gm
    one, other = rng.sample([hex for hex in SIZE.clip(sorted(within(HOME, 6))) if hex not in ROADS], 2)
    hex = telling.either("MAP_READ", one, other)
    gm.do("tellRumor", characterId=hero.id, hexes=[at(*hex)])
    gm.do("readPaperMap", characterId=hero.id, hex=at(*hex))
    telling.accomplice.do("passRumor", characterId=hero.id, hex=at(*ISLE))
    hero.do("placeMarker", hex=at(*hex), text=telling.either("MAP_READ", "Iron", "Wolves"))
    for _ in telling.secretly("MAP_READ"):
        hero.do("placeMarker", hex=at(*one), text="Gold", kind="doubt")


def hero_learns_from_charts(telling, rng):
    def learn(design):
        telling.hero.do("consumeChart", chartId=issue(telling, telling.hero, design))

    learn(private(telling, AFAR[0], confidence=telling.either("CONTENT_READ", 90, 75)))
    learn(private(telling, *AFAR[1:3]))
    # Where this one differs from the last, it starts a dispute.
    disputed = telling.either("CONTENT_READ", AFAR[1], AFAR[2])
    learn(private(telling, *AFAR[1:3], **claiming(disputed, treasureFlags=["lie"])))
    for _ in telling.secretly("MAP_READ"):
        learn(design(*AFAR[3:]))


def hero_forges(telling, rng):
    hex = rng.choice(BESIDE_HOME)
    claims = {"waterCoverage": telling.either("MAP_READ", 0.123, 0.321)}
    claims |= telling.either("CONTENT_READ", {}, {"treasureFlags": ["fool's gold"], "driftTier": "EXTREME"})
    names = [{"text": "Hearthstead", "site": at(*HOME)}, {"text": "The Green", "hexes": [at(*hex)]}]
    draw(telling, private(telling, HOME, hex, names=names, **claiming(hex, **claims)))


def hero_keeps_a_library(telling, rng):
    hero = telling.hero
    hexes = telling.either("CHARTS_READ", AFAR[3:5], AFAR[4:])
    chart = issue(telling, hero, private(telling, *hexes, detail=any_detail(rng)))
    for _ in range(2):
        hero.do("copyChart", chartId=chart)
    hero.do(
        "shareChart",
        chartId=chart,
        scope="CHARACTER",
        audienceId=telling.keeper.id,
        expiresAt=telling.in_days(900),
    )
    for _ in telling.secretly("CHARTS_READ"):
        hero.do("shareChart", chartId=chart, scope="CHARACTER", audienceId=telling.friend.id)
        copies = [hero.do("copyChart", "chart { id }", chartId=chart)["id"] for _ in range(2)]
        hero.do("mergeCharts", chartIds=copies, title="Both")


def the_keeper_lends(telling, rng):
    def lend(design):
        chart = issue(telling, telling.keeper, design)
        telling.keeper.do("shareChart", chartId=chart, scope="CHARACTER", audienceId=telling.hero.id)

    lend(private(telling, telling.either("CHARTS_READ", KEEP, AFAR[6]), detail=any_detail(rng)))
    for _ in telling.secretly("CHARTS_READ"):
        lend(design(KEEP))


def hero_leads_a_party(telling, rng):
    hero = telling.hero
    party = hero.do("inviteToParty", "party { id }", characterId=telling.keeper.id)["id"]
    chart = issue(telling, hero, private(telling, *AFAR[5:]))
    hero.do("shareChart", chartId=chart, scope="PARTY", audienceId=party)
    for _ in telling.secretly("EXPEDITIONS_READ"):
        # The friend stays far away, since it is public who stands beside the hero. No one has the other's id.
        made = telling.gm.character(HOME, "Follower")
        hero.take_along(telling.friend, telling.enter("follower", made.token, made.id))


def the_keeper_leads_a_party(telling, rng):
    keeper = telling.keeper
    party = keeper.do("inviteToParty", "party { id }", characterId=telling.hero.id)["id"]
    keeper.do(
        "shareChart", chartId=issue(telling, keeper, private(telling, KEEP)), scope="PARTY", audienceId=party
    )
    for _ in telling.secretly("EXPEDITIONS_READ"):
        made = telling.gm.character(KEEP, "Rival")
        rival = telling.enter("rival", made.token, made.id)
        rival.do("inviteToParty", characterId=telling.hero.id)


def hero_makes_keys(telling, rng):
    """A key manages only itself and those made from it, so these are secret even from one with KEYS."""
    telling.hero.do("createApiKey", name="Ledger" if telling.second else "Atlas", scopes=["MAP_READ"])
    for _ in telling.secretly():
        telling.hero.do("createApiKey", name="Another tool", scopes=["TRADE", "KEYS"])
        signing.consent(telling.hero, signing.register(telling.hero))


def hero_opens_sites(telling, rng):
    """The sites are as many and of the same kinds in both, since XP shows that."""
    gm, hex = telling.gm, rng.choice(BESIDE_HOME)
    word = telling.either("CONTENT_READ", "Crypt", "Vault")
    found(gm, "ruin", hex, key=word, name=word, concealed=True)
    ruin = create(gm, "WILDERNESS", hex, description=word)
    telling.begin_step()
    upload(gm, ruin, picture(telling.either("CONTENT_READ", "red", "blue")))
    pin(gm, ruin, word, tooltip=word, hex=at(*hex), linkId=create(gm, "COMBAT", name=word, parentId=ruin))
    for _ in telling.secretly("CONTENT_READ"):
        telling.begin_step()
        upload(gm, create(gm, "COMBAT", name="Ambush", parentId=ruin))
    explore(telling, "ROUTE_SURVEY", [hex])
    telling.hero.do("openSite")
    move(telling, HOME)
    room = {
        "shape": "ROUND_ROOM",
        "hexes": [at(*hex)],
        "symbol": "hall",
        "name": telling.either("CHARTS_READ", "Hall", "Cell"),
    }
    telling.hero.do("chartPlace", placeId=ruin, title="Plan", drawings=[room])


def hero_enters_the_town(telling, rng):
    town = telling.hero.do("openSite", "opening { place { id } }")["place"]
    if town:
        telling.hero.do("chartPlace", placeId=town["id"], title="Streets")


def the_atlas_is_adorned(telling, rng):
    gm = telling.gm
    border = gm.do(
        "createOverlay", "overlay { id }", name="Border", shape="LINE", hexes=[at(*hex) for hex in AFAR[:2]]
    )
    gm.do("publishOverlay", overlayId=border["id"])
    gm.do("setTileArt", sample=True)
    world = read(gm, None, "id")["id"]
    telling.begin_step()
    upload(gm, world, picture("green"))
    gm.do("editPlace", placeId=world, published=True)


def there_is_news(telling, rng):
    """Of a raid that leaves hexes stale, though not the ones that later steps chart."""
    center = rng.choice([hex for hex in sorted(within(HOME, 2)) if hex not in ROADS])
    telling.gm.event(center, 70, driftMultiplier=2, durationMinutes=30 * DAY)


def hero_gets_lost(telling, rng):
    gm, hex = telling.gm, rng.choice(WILDS)
    around = [hex, *neighbours(hex)]
    gm.paint(*around, terrain="PLAINS", movementClass="WILDERNESS", visibilityTags=[], site=None)
    chart = issue(telling, telling.hero, design(*around))
    move(telling, Hex(hex.q + 1, hex.r))
    gm.do("setNavigation", enabled=True)
    telling.hero.attempt("startExpedition", kind="MARCH", path=[at(*hex)])
    gm.wait(120)
    telling.hero.attempt("takeFix", chartId=chart)


def hero_moves_away(telling, rng):
    around = SIZE.clip([*neighbours(HERE), *neighbours(THERE)])
    bears = [{"kind": "bear", "density": "SPARSE", "aggression": "WARY"}]
    telling.gm.paint(*around, creatures=telling.either("CONTENT_READ", bears, []))
    telling.gm.paint(HERE, THERE, movementClass="ROAD")
    move(telling, telling.either("MAP_READ", HERE, THERE))


def hero_sets_out(telling, rng):
    path = [at(*rng.choice(BESIDE_HOME)), at(*HOME)]
    telling.hero.do("startExpedition", kind=rng.choice(["MARCH", "AREA_SWEEP"]), path=path)


def hero_stays_at_home(telling, rng):
    pass


OPENING = [the_cast_enters, the_accomplice_runs_a_guild]
STEPS = [
    hero_walks_about,
    hero_turns_back,
    hero_hears_and_marks,
    hero_learns_from_charts,
    hero_forges,
    hero_keeps_a_library,
    the_keeper_lends,
    hero_leads_a_party,
    the_keeper_leads_a_party,
    hero_makes_keys,
    hero_opens_sites,
    hero_enters_the_town,
    the_atlas_is_adorned,
    there_is_news,
]
# Each of the other steps finds the hero at home and idle, so only one of these is played, and last.
ENDINGS = [hero_gets_lost, hero_moves_away, hero_sets_out, hero_stays_at_home]

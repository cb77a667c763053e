"""Steps with keys, and with things ended for good."""

from tests.promise.listening import Listener
from tests.promise.steps import looks
from tests.promise.steps.dealings import (
    design,
    does,
    heros_chart,
    in_days,
    keepers_charts,
    keepers_guild,
    lend,
)
from tests.support import signing
from tests.support.client import DAY, Client, at

ARCHIVE_SCOPES = ["MAP_READ", "CONTENT_READ", "CHARTS_READ", "GUILD_READ", "KEYS"]
OWNER = f"name externalId position {{ q r }} map {{ {looks.MAP} }} charts {{ totalCount }} guilds {{ name }}"


def hero_keeps_keys(story, rng):
    hero = story.hero
    for stranger in story.secretly(story.stranger):
        stranger.do("createApiKey", name="Unheard of", scopes=["MAP_READ"])
    guild = does(hero, "createGuild", name="Tinkers")
    limits = {"scopes": ARCHIVE_SCOPES, "guildId": guild, "expiresAt": in_days(story, 3000)}
    made = [hero.do("createApiKey", looks.whole("CreateApiKeyPayload"), name=name, **limits) for name in "AB"]
    does(hero, "revokeApiKey", keyId=made[0]["key"]["id"])
    hero.ask(f"{{ viewer {{ __typename apiKeys {{ {looks.whole('ApiKeyConnection')} }} }} }}")


def hero_writes_an_app_and_signs_in_to_another(story, rng):
    hero, theirs = story.hero, signing.register(story.keeper)
    own, dropped = (
        hero.do(
            "registerApp",
            looks.whole("RegisterAppPayload"),
            name=name,
            redirectUris=[signing.BACK],
            withSecret=True,
        )["app"]["id"]
        for name in "AB"
    )
    for stranger in story.secretly(story.stranger):
        signing.register(stranger)
        for app in own, theirs:
            signing.sign_in(stranger, app)
    hero.do("editApp", looks.whole("EditAppPayload"), appId=own, newSecret=True)
    for app in theirs, dropped:
        hero.do("connectApp", looks.whole("ConnectAppPayload", 2), request=signing.request(app))
    signing.sign_in(hero, theirs)
    does(hero, "disconnectApp", appId=dropped)
    does(hero, "deleteApp", appId=dropped)
    lists = f"apps {{ {looks.whole('AppConnection')} }} connectedApps {{ {looks.whole('ConnectedAppConnection')} }}"
    hero.ask(f"{{ viewer {{ __typename {lists} }} }}")


def hero_burns_a_chart(story, rng):
    original = heros_chart(story)
    copy = does(story.hero, "copyChart", chartId=original)
    does(story.hero, "destroyChart", chartId=original)
    looks.at_chart(story.hero, copy)


def a_guild_bot_takes_over(story, rng):
    """From here on the asker is a key limited to one guild, and its owner's own life is the secret."""
    hero, chart = story.hero, heros_chart(story)
    guild, other = does(hero, "createGuild", name="Heroes"), keepers_guild(story)
    hero.do("archiveChart", guildId=guild, chartId=does(hero, "copyChart", chartId=chart))
    (lent,) = keepers_charts(story)
    token = hero.do("createApiKey", "token", name="Bot", scopes=ARCHIVE_SCOPES, guildId=guild)
    story.asker = bot = Client(story.server, token)
    story.listener = Listener(bot)
    for holder in (guild, other, hero.id, chart):
        story.watch(holder)
    for _ in story.secretly(hero):
        hero.do("placeMarker", hex=at(*hero.position), text="Not for the bot")
        hero.do("editChart", chartId=chart, title="Private")
        hero.do("createChart", **design(hero.position, "Private"))
        hero.do("createApiKey", name="Another tool", scopes=["MAP_READ"])
        story.keeper.do("archiveChart", guildId=other, chartId=does(story.keeper, "copyChart", chartId=lent))
        story.gm.do("tellRumor", characterId=hero.id, hexes=[at(*story.near(hero, rng, 9)) for _ in range(6)])
        hero.do("startExpedition", kind="AREA_SWEEP", path=[])
    story.gm.wait(DAY)
    lend(story, lent)
    hero.do("placeMarker", mapId=f"map_{guild}", hex=at(*hero.position), text="For the guild")
    for holder in (guild, other, hero.id, chart, lent):
        bot.ask(f'{{ mapView(id: "map_{holder}") {{ {looks.MAP} }} }}')
    bot.ask(f"{{ viewer {{ character {{ {OWNER} }} apiKeys {{ totalCount nodes {{ name }} }} }} }}")
    entries = f"entries {{ nodes {{ chart {{ copies {{ totalCount }} creator {{ {OWNER} }} }} }} }}"
    assert bot.ask(f'{{ guild(id: "{guild}") {{ archive {{ {entries} }} }} }}')["archive"]["entries"]["nodes"]

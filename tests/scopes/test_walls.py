"""A key learns nothing outside its scopes, sends no one what it could not read, and takes nothing without leave."""

import pytest

from tests.promise.lands import HOME
from tests.promise.questions import ONLY_DECLARED
from tests.scopes import dealings, soak, steps
from tests.scopes.history import EVERY_STEP, history
from tests.scopes.thorough import do_everything, reach, tour
from tests.scopes.walls import READING, all_but
from tests.support.client import DAY, at

# The first two are never shown to a player, and the last is null for a key that speaks for a character.
ALWAYS_NULL = {"WorldEvent.center", "WorldEvent.radius", "ApiKey.guildId", *ONLY_DECLARED}
# The fields, and whole types, that are narrowed or refused without a scope.
NULL_WITHOUT = {
    "MAP_READ": ("Sensing.hex", "PreviewExpeditionPayload.preview", "ExpeditionPreview.", "Activity.hex"),
    "CONTENT_READ": ("ContentFind.",),
    "EXPEDITIONS_READ": ("Activity.outcome",),
    "GUILD_READ": ("Activity.member", "Marker.edit"),
    "TRADE": ("Activity.coins",),
    "CHARTS_READ": ("Chart.holder", "Chart.consumePreview", "ConsumePreview."),
}
# The set-up leaves the hero lost or idle, and these are null until that changes.
AT_HOME_OR_AWAY = {"Character.position", "Character.underway"}
# Tiles have an entry only on this way, which is longer than any that the tour takes to them.
ARCHIVES_TILES = "{ viewer { character { guilds { archive { map { search(filter: {}) { nodes { __typename entry { id } } } } } } } } }"

ARCHIVES_PINS = "{ viewer { character { guilds { archive { map { markers { nodes { __typename editor { id } } } } } } } } }"

# A drawn route is seldom wholly over charted hexes, which alone have a quality.
STAYING_HOME = (
    "query($hex: HexInput!) { map { route(from: $hex, to: $hex) { __typename quality { confidence } } } }"
)

FORGERIES = "{ viewer { character { charts(first: 40) { nodes { lineage { __typename alterations { fields } } } } } } }"


# KEYS needs no turn, since the hero's other keys differ in every one of these.
@pytest.mark.parametrize("withheld", [scope for scope in READING if scope != "KEYS"])
def test_every_field_and_mutation_is_alike_without_the_scope(server, twin, withheld):
    ending = steps.hero_moves_away if withheld == "MAP_READ" else steps.hero_gets_lost
    null = NULL_WITHOUT.get(withheld, ())
    with history(server, twin, 1, all_but(withheld), [*EVERY_STEP, ending]) as played:
        fields = {name for name in played.questions.readable if not name.startswith(null)} - ALWAYS_NULL
        for needing_an_app in "editApp", "disconnectApp":
            played.aims.input_for(needing_an_app)  # which leaves the key with one to list
        tour(played, fields)
        if "Tile.entry" in fields:
            played.send(ARCHIVES_TILES)
        if "Marker.editor" in fields:
            played.send(ARCHIVES_PINS)
        reach(played, fields - AT_HOME_OR_AWAY, tries=25)
        played.fetch_an_image()
        for stream in played.streams:
            played.subscribe(stream)
        never_done = do_everything(played, tries=25)
        played.aims.input_for("recallExpedition")  # which has the hero set out from home
        tour(played, fields)
        played.wait(10 * DAY)
        tour(played, fields)
        if "LineageStep.alterations" in fields:
            played.send(FORGERIES)
        if "Route.quality" in fields:
            played.aims.go_home()
            played.first.hero.do("consumeChart", chartId=played.aims.new_chart("FULL"))
            played.send(STAYING_HOME, {"hex": at(*HOME)})
    assert never_done == set()
    assert fields - played.reached == set()


@pytest.mark.parametrize(
    "withheld", [("CHARTS_WRITE", "MAP_WRITE", "KEYS"), ("EXPEDITIONS_WRITE", "GUILD_WRITE")], ids=" ".join
)
def test_a_key_takes_nothing_that_it_has_no_scope_to_write(server, twin, withheld):
    life = [
        steps.hero_makes_keys,
        steps.hero_leads_a_party,
        dealings.the_accomplice_may_not_read_the_heros_archive,
    ]
    with history(server, twin, 2, all_but(*withheld), life) as played:
        assert do_everything(played, tries=25) == set()


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_price_tracker_learns_nothing_but_the_market(server, twin):
    life = [dealings.charts_are_for_sale, dealings.contracts_are_posted]
    with history(server, twin, 3, ["MARKET_READ"], life) as played:
        tour(played, set(played.questions.readable))
        assert played.mutations == []
    assert {"Listing.price", "Chart.listing"} <= played.reached


@pytest.mark.parametrize("backend", ["postgres"])
def test_a_history_drawn_wholly_from_its_seed_is_alike(server, twin):
    assert soak.play(server, twin, 1, 60) == 60

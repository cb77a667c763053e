"""Steps in which the land, an area or a party differs in secret while field work is going on.

They are played on a lane that is painted alike in both tellings, before and after, since whoever walks it
later rightly sees what is there.
"""

from contextlib import contextmanager

from fogline.rules.hexes import Hex, rim
from fogline.storage.truth.timetables import timetables
from tests.promise.lands import SIZE
from tests.promise.steps import looks
from tests.promise.steps.dealings import BEYOND_THE_HEROS_MEANS, does, sweep
from tests.promise.story import hero_leaves_the_party
from tests.support.client import DAY, at

START = Hex.at(10, 1)
LANE = [Hex(START.q + step, START.r) for step in range(8)]
MEADOW = {
    "terrain": "PLAINS",
    "terrainKind": None,
    "movementClass": "WILDERNESS",
    "elevationBand": "LOWLAND",
    "waterCoverage": 0,
    "hazardTags": [],
    "visibilityTags": [],
    "resources": [],
    "creatures": [],
    "treasureFlags": [],
    "driftTier": "SLOW",
    "site": None,
}
CHANGES = [
    {"terrain": "LAKE", "waterCoverage": 1},
    {"terrain": "HILLS", "visibilityTags": ["vantage"], "hazardTags": ["rockfall"]},
    {
        "site": {"key": "new", "kind": "ruin", "name": "Newcome"},
        "treasureFlags": ["hoard"],
        "driftTier": "FAST",
    },
]
TILES = f"knownChunks {{ version leads {{ q r }} tiles(knownOnly: true) {{ {looks.whole('Tile')} }} }}"


@contextmanager
def on_the_lane(story):
    hero, home = story.hero, story.hero.position
    ground = SIZE.clip(sorted({*LANE, *rim(LANE)}))
    story.gm.paint(*ground, **MEADOW)
    # Takes the ground out of whichever areas it was in.
    area = story.gm.do("createArea", "area { id }", name="Lane", hexes=[at(*hex) for hex in ground])
    story.gm.do("deleteArea", areaId=area["id"])
    # A path is refused where the map remembers water, so the hero is shown that it has gone.
    for hex in [*(hex for hex in LANE if hero.tile(*hex, "passable") is False), START]:
        story.gm.do("editCharacter", characterId=hero.id, position=at(*hex))
    yield
    story.gm.paint(*ground, **MEADOW)
    story.gm.do("editCharacter", characterId=hero.id, position=at(*home))


def _down_the_lane(leader, kind, **more):
    return leader.set_out(kind, path=[at(*hex) for hex in LANE[1:]], **more)


def _wait_until_reached(story, expedition, index):
    """By the real timetable, which no request shows."""
    timetable = story.server.run(timetables.get(story.server.database, expedition["id"]))
    story.gm.wait((timetable.arrivals[index - 1] - timetable.started_at) // 60 + 1)


def _look_back(story, expedition):
    story.hero.expedition(expedition["id"], looks.EXPEDITION)
    story.hero.map(TILES)
    looks.around(story.hero)


def the_land_changes_behind_the_party(story, rng):
    hero, gm, kind = story.hero, story.gm, rng.choice(["MARCH", "ROUTE_SURVEY"])
    with on_the_lane(story):
        expedition = _down_the_lane(hero, kind, withParty=False)
        # A hex ahead that is put right before the party comes is as good as untouched.
        for _ in story.secretly(gm):
            gm.paint(LANE[-1], terrain="OCEAN")
            gm.paint(LANE[-1], terrain="PLAINS")
        _wait_until_reached(story, expedition, 5)
        for _ in story.secretly(gm):
            beside = sorted(set(rim(LANE[1:3])) - set(LANE) - set(rim(LANE[4:])))
            for index, change in enumerate(CHANGES):
                gm.paint(LANE[1 + index], *SIZE.clip(beside[index::3]), **change)
        gm.wait(DAY)
        _look_back(story, expedition)


def hero_turns_back_before_reaching_water(story, rng):
    hero = story.hero
    with on_the_lane(story):
        for gm in story.secretly(story.gm):
            gm.paint(LANE[1], terrain="OCEAN")
        for minutes in (0, rng.randint(1, 5)):
            expedition = hero.set_out(path=[at(*LANE[1])], withParty=False)
            if minutes:
                story.gm.wait(minutes)
            hero.me("underway { status endedAt }")
            hero.attempt("recallExpedition", expeditionId=expedition["id"])
            _look_back(story, expedition)


def an_unpublished_area_changes_faster(story, rng):
    hero, gm = story.hero, story.gm
    with on_the_lane(story):
        rate = 3 if story.secretive else 1
        area = gm.do("createArea", "area { id }", name="Shifting", hexes=[at(*START)], changeRate=rate)["id"]
        sweep(story, hero, withParty=False)
        # Not for so long that the hex goes stale, which its state rightly shows.
        for days in (1, rng.randint(1, 4)):
            hero.map(TILES)
            gm.wait(days=days)
            story.begin_step()
        hero.map(TILES)
        # A chart of that field work would rightly show how it has aged, so the hero does it over.
        gm.do("deleteArea", areaId=area)
        sweep(story, hero, withParty=False)


def _parted_mid_march(how):
    def step(story, rng):
        hero_leaves_the_party(story, rng)
        hero, gm = story.hero, story.gm
        with on_the_lane(story):
            leader, fellow = (story.enter(name, START, cartography="MASTER") for name in ("Guide", "Porter"))
            party = leader.take_along(hero, fellow)
            expedition = _down_the_lane(leader, "ROUTE_SURVEY", autoShare=True)
            _wait_until_reached(story, expedition, 2)
            who, whom = {"leaves": (hero, hero), "is_removed": (leader, hero), "is_let_go": (leader, leader)}[
                how
            ]
            who.do("removeFromParty", partyId=party, characterId=whom.id)
            recalled = rng.random() < 0.5
            for _ in story.secretly(gm):
                fellow.attempt("removeFromParty", partyId=party, characterId=fellow.id)
                gm.paint(LANE[6], terrain="OCEAN")
                if recalled:
                    leader.do("recallExpedition", expeditionId=expedition["id"])
            for minutes in (1, DAY):
                gm.wait(minutes)
                story.begin_step()
                hero.attempt("recallExpedition", expeditionId=expedition["id"])
                hero.me("sharedCharts { totalCount }")
                _look_back(story, expedition)

    step.__name__ = f"hero_{how}_mid_march"
    return step


PARTINGS = [_parted_mid_march(how) for how in ("leaves", "is_removed", "is_let_go")]


def an_auto_shared_chart_is_for_sale(story, rng):
    with on_the_lane(story):
        story.walked.update(LANE)  # a cover shows the news that had reached its hexes by the day of listing
        seller = story.enter("Seller", LANE[5 if story.secretive else 3], cartography="MASTER")
        expedition = sweep(story, seller, autoShare=True)
        chart = seller.expedition(expedition, "chart { id }")["chart"]["id"]
        copy = does(seller, "copyChart", chartId=chart)
        listings = [
            does(seller, "listChart", chartId=it, price=BEYOND_THE_HEROS_MEANS) for it in (chart, copy)
        ]
        # All of a cover but its areas, which rightly tell where the seller was. So the listings do not stay.
        covers = f"nodes {{ {looks.whole('Listing', 0)} chart {{ {looks.whole('Chart', 0)} }} }}"
        assert story.hero.ask(f'{{ market(filter: {{title: "sweep"}}) {{ {covers} }} }}')["nodes"]
        for listing in listings:
            seller.do("delistChart", listingId=listing)


STEPS = [
    the_land_changes_behind_the_party,
    hero_turns_back_before_reaching_water,
    an_unpublished_area_changes_faster,
    *PARTINGS,
    an_auto_shared_chart_is_for_sale,
]

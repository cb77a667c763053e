"""A history, played twice: once plainly, and once with secrets that the hero never learns.

The hero is the requester. The ally does the same in both tellings. The stranger acts only in the second.
"""

import random
from functools import cached_property

from fogline.rules.hexes import Hex, distance, neighbours, within
from fogline.rules.map.records import KnowledgeState
from fogline.storage import ids
from tests.promise.lands import HOME, SIZE
from tests.promise.listening import Listener
from tests.promise.steps import looks
from tests.support.client import DAY, at

KINDS = ["MARCH", "ROUTE_SURVEY", "AREA_SWEEP", "AREA_SWEEP", "SITE_VERIFICATION", "EMERGENCY_RECON"]
SKILLS = {"surveying": "PRACTICED", "cartography": "EXPERT", "coins": 100}
# Far enough from the hero, and from each other, that news of one place does not reach the next.
KEEP, HERMITAGE = Hex.at(7, 3), Hex.at(1, 3)
WILDS = Hex.at(12, 3)


class Scripted(ids.Source):
    """Ids and stamps that depend on the step alone, so that equal steps give equal bytes."""

    def begin(self, step):
        self.rng, self.stamps = random.Random(step), iter(range(step * 10**6, (step + 1) * 10**6))

    def bytes(self, count):
        return self.rng.randbytes(count)

    def stamp(self):
        return next(self.stamps)


class Story:
    def __init__(self, server, draft, never_seen=None):
        """`never_seen` is given for the second telling: the hexes that the first one left unknown."""
        self.never_seen, self.secretive = never_seen, never_seen is not None
        self.steps, self.walked, self.hazards_known, self.issued = 0, set(), set(), set()
        self.listener, self.in_secret = None, False
        self.begin_step()
        self.server, self.gm = server.reset(draft), server.gm
        if self.secretive:
            self.begin_step(counts=False)
            self.gm.event(HOME, 30, radius=30, driftMultiplier=3, durationMinutes=DAY)
        self.gm.wait(days=8)
        self.asker = self.hero = self.enter("Hero", HOME, **SKILLS, externalId="hero")
        self.ally = self.enter("Ally", HOME, **SKILLS | {"armor": "LIGHT"})
        self.stranger = self.enter(
            "Stranger", HOME, **SKILLS | ({"coins": 7, "armor": "HEAVY"} if self.secretive else {})
        )

    def enter(self, name, position, **traits):
        self.begin_step()
        return self.gm.character(position, name, **traits)

    @cached_property
    def keeper(self):
        return self._settle("Keeper", KEEP)

    @cached_property
    def hermit(self):
        return self._settle("Hermit", HERMITAGE)

    def _settle(self, name, position):
        self.gm.paint(position, terrain="PLAINS")
        return self.enter(name, position, cartography="MASTER", coins=1000)

    def secretly(self, who):
        """Yields `who` in the second telling alone. What they do there moves no later id or stamp."""
        if self.secretive:
            self.begin_step(counts=False)
            yield who
        self.begin_step()

    def begin_step(self, counts=True):
        if self.listener:
            self.listener.catch_up()
        self.steps, self.in_secret = self.steps + counts, not counts
        ids.source.begin(self.steps if counts else 10**6 + self.steps)

    def play(self, history):
        try:
            for step, seed in history:
                self.begin_step()
                step(self, random.Random(seed))
            self.begin_step()
        finally:
            if self.listener:
                self.listener.close()
                self.listener = None
        return self

    def watch(self, holder_id):
        """In a story where the hero listens, they try to watch every map that they hear of."""
        if self.listener and not self.in_secret:
            self.listener.watch(holder_id)

    def learned(self, *also):
        """How deeply the hero may have learned each hex, in person or from those who deal with them."""
        depths = dict.fromkeys(self.walked, KnowledgeState.TRAVERSED)
        depths |= dict.fromkeys(self.issued, KnowledgeState.EXPLORED)
        for who in filter(None, map(vars(self).get, ("hero", "ally", "keeper", *also))):
            for hex, state in who.states().items():
                depths[hex] = max(KnowledgeState[state], depths.get(hex, KnowledgeState.UNKNOWN))
        return depths

    def near(self, who, rng, reach=4):
        return rng.choice(SIZE.clip(within(who.position, reach)))

    def set_out(self, who, rng, kind=None, reach=4):
        kind, target = kind or rng.choice(KINDS), self.near(who, rng, reach)
        made = who.attempt(
            "startExpedition", "expedition { id estimatedEnd path { q r } }", kind=kind, target=at(*target)
        )
        if made["expedition"] and who is not self.stranger:
            # How far a party has got by now tells of the ground that it set out over.
            self.walked |= {Hex(**hex) for hex in made["expedition"]["path"]}
            self.hazards_known |= set(within(target, 6)) if kind == "EMERGENCY_RECON" else set()
        return made["expedition"]


def hero_listens(story, rng):
    story.listener = Listener(story.asker)
    story.watch(story.hero.id)
    story.watch(story.stranger.id)
    story.listener.subscribe(f"expeditionChanged {{ {looks.EXPEDITION} }}")
    story.listener.subscribe(f"activity {{ {looks.ACTIVITY} }}")


def hero_sweeps_here(story, rng):
    story.set_out(story.hero, rng, "AREA_SWEEP", reach=0)
    story.gm.wait(days=1)


def hero_explores(story, rng):
    story.set_out(story.hero, rng)
    story.gm.wait(days=2)


def hero_turns_back(story, rng):
    expedition = story.set_out(story.hero, rng)
    story.gm.wait(rng.randrange(40))
    story.hero.ask("{ viewer { character { __typename position { q r } underway { status endedAt } } } }")
    if expedition:
        story.hero.attempt(
            "recallExpedition", "expedition { endedOn { q r } }", expeditionId=expedition["id"]
        )
    story.gm.wait(days=2)


def hero_leaves_the_party(story, rng):
    if party := story.hero.me("party { id }"):
        story.hero.do("removeFromParty", "partyId", partyId=party["id"], characterId=story.hero.id)


def hero_awaits_an_answer(story, rng):
    hero_leaves_the_party(story, rng)
    story.hero.do("inviteToParty", characterId=story.ally.id)


def ally_explores(story, rng):
    story.set_out(story.ally, rng)
    story.gm.wait(days=2)


def they_form_a_party(story, rng):
    _form_a_party(story.hero, story.ally)


def hero_follows_the_ally(story, rng):
    _form_a_party(story.ally, story.hero)


def invitations_go_unanswered(story, rng):
    story.ally.attempt("inviteToParty", characterId=story.hero.id)
    story.hero.attempt("inviteToParty", "party { members { name } }", characterId=story.stranger.id)


def _form_a_party(leader, guest):
    if party := leader.attempt("inviteToParty", "party { id }", characterId=guest.id)["party"]:
        guest.attempt("joinParty", "party { members { name } }", partyId=party["id"])


def hero_marks(story, rng):
    for text in ("Look here", "Never mind"):
        id = story.hero.do("placeMarker", "marker { id }", hex=at(*story.near(story.hero, rng)), text=text)[
            "id"
        ]
    story.hero.do("editMarker", "marker { kind }", markerId=id, kind="doubt")
    story.hero.do("deleteMarker", "markerId", markerId=id)


def hero_hears_a_rumor(story, rng):
    story.gm.do(
        "tellRumor", characterId=story.hero.id, hexes=[at(*story.near(story.hero, rng, 8)) for _ in range(4)]
    )


def the_game_reports_looks(story, rng):
    hero = story.hero
    looks = [
        {"characterId": who.id, "state": state, "hexes": [at(*story.near(hero, rng)) for _ in range(3)]}
        for state in ("TRAVERSED", "SURVEYED", "EXPLORED")
        for who in (hero, story.ally)
    ]
    story.gm.do("observe", looks=looks)
    for who in story.secretly(story.stranger):
        story.gm.do("observe", looks=[{"characterId": who.id, "state": "EXPLORED", "hexes": [at(*WILDS)]}])


def hero_reads_a_paper_map(story, rng):
    story.gm.do("readPaperMap", characterId=story.hero.id, hex=at(*story.near(story.hero, rng, 8)))


def they_swap_rumors(story, rng):
    # Who shares the hero's hex is public, and the stranger may have wandered off in secret.
    story.gm.do("editCharacter", characterId=story.stranger.id, position=at(*story.hero.position))
    for teller, hearer in [(story.ally, story.hero), (story.hero, story.stranger)]:
        teller.attempt("passRumor", "characterId", characterId=hearer.id, hex=at(*story.near(teller, rng, 1)))


def hero_gets_lost(story, rng):
    hero, gm, home = story.hero, story.gm, story.hero.position
    gm.paint(*within(WILDS, 2), terrain="PLAINS", movementClass="WILDERNESS", site=None)
    gm.paint(*within(WILDS, 2), creatures=[{"kind": "bear", "density": "SPARSE", "aggression": "WARY"}])
    design = {"kind": "TILE_SNAPSHOT", "title": "The wilds", "hexes": [at(*WILDS)]}
    chart = gm.do("issueChart", "chart { id }", characterId=hero.id, **design)["id"]
    story.issued.add(WILDS)
    gm.do("editCharacter", characterId=hero.id, position=at(WILDS.q + 1, WILDS.r))
    gm.do("setNavigation", enabled=True)
    hero.go(path=[at(*WILDS)])
    hero.attempt("takeFix", f"fix {{ {looks.whole('Fix')} }}", chartId=chart)
    looks.around(hero)
    hero.attempt("putChartAway", "chartId", chartId=chart)
    gm.do("setNavigation", enabled=False)
    gm.do("editCharacter", characterId=hero.id, position=at(*home))


def hero_takes_stock(story, rng):
    looks.at_themselves(story.hero)


def time_passes(story, rng):
    story.gm.wait(days=rng.choice([1, 5, 20]))


def an_event_is_news(story, rng):
    lasting = {"driftMultiplier": rng.choice([1, 2.5]), "durationMinutes": 3 * DAY}
    story.gm.event(story.near(story.hero, rng, 2), rng.randrange(70), radius=rng.randrange(2, 5), **lasting)


def the_land_changes(story, rng):
    here = SIZE.clip(within(story.hero.position, 1))
    story.gm.paint(*here, treasureFlags=["relic"], visibilityTags=["smoke"], hazardTags=["fire"])


def the_stranger_is_busy(story, rng):
    if story.secretive:
        story.stranger.do("placeMarker", hex=at(*HOME), text="Mine")
        story.gm.do("placeMarker", hex=at(*HOME), text="The game master's")
        story.ally.do("placeMarker", hex=at(*HOME), text="Not for the hero")
        story.stranger.attempt("inviteToParty", characterId=story.gm.character(HOME, "Unheard of").id)
        story.set_out(story.stranger, rng)
        story.gm.attempt("editArea", areaId="area_00000001", name="Unpublished", hexes=[at(*HOME)])
    story.gm.wait(days=2)


def an_event_goes_unheard(story, rng):
    far = [
        hex
        for hex in sorted(story.never_seen or ())
        if story.never_seen.issuperset(SIZE.clip(neighbours(hex)))
    ]
    for hex in sorted(far, key=lambda hex: distance(hex, HOME))[: rng.randint(1, 2)]:
        story.gm.event(hex, 50, radius=1, driftMultiplier=2, durationMinutes=DAY)


STEPS = [
    the_stranger_is_busy,
    an_event_goes_unheard,
    hero_sweeps_here,
    the_land_changes,
    hero_sweeps_here,
    hero_explores,
    they_form_a_party,
    hero_leaves_the_party,
    hero_follows_the_ally,
    hero_marks,
    ally_explores,
    hero_leaves_the_party,
    invitations_go_unanswered,
    hero_turns_back,
    hero_explores,
    hero_hears_a_rumor,
    hero_reads_a_paper_map,
    they_swap_rumors,
    hero_gets_lost,
    time_passes,
    an_event_is_news,
]

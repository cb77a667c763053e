"""Steps of the story with scales, forgeries, names and languages."""

from tests.promise.steps import looks
from tests.promise.steps.dealings import design, does, heros_chart, keepers_charts, lend, sweep
from tests.promise.story import KEEP
from tests.support.client import at

CLAIMS = {
    "terrain": "HILLS",
    "terrainKind": "downs",
    "movementClass": "TRAIL",
    "elevationBand": "UPLAND",
    "waterCoverage": 0.25,
    "hazardTags": [],
    "visibilityTags": ["mist"],
    "resources": [{"kind": "gold", "yieldBand": "RICH"}],
    "creatures": [],
    "treasureFlags": ["hoard"],
    "driftTier": "SLOW",
    "site": None,
}
BENEATH = {
    "terrain": "MARSH",
    "terrainKind": "fen",
    "movementClass": "WILDERNESS",
    "elevationBand": "LOWLAND",
    "waterCoverage": 0.75,
    "hazardTags": ["bog", "fever"],
    "visibilityTags": [],
    "resources": [],
    "creatures": [{"kind": "troll", "density": "TEEMING", "aggression": "HOSTILE"}],
    "treasureFlags": [],
    "driftTier": "SLOW",  # the one claim that a reader could catch, since a chart ages at the true rate
    "site": {"key": "lair", "kind": "den", "name": "Trollhame"},
}
TOWER = {"key": "tower", "kind": "ruin", "name": "Tower"}
NAME = looks.whole("Name")
STACKS = f"chartStacks {{ {looks.whole('ChartStackConnection')} }}"
MAP = f"""
  knownChunks {{ version tiles(knownOnly: true) {{ {looks.whole("Tile")} site {{ commonName {{ {NAME} }} }} }} }}
  namedFeatures {{ {looks.whole("NamedFeatureConnection")} }} sites {{ nodes {{ id name }} }}
  mergeLog {{ nodes {{ {looks.whole("Merge")} }} }} search(filter: {{siteKind: "ruin"}}) {{ nodes {{ site {{ name }} }} }}
"""


def read(who, chart):
    looks.at_chart(who, chart)
    return pore_over(who, chart)


def pore_over(who, chart):
    names = f"names {{ {looks.whole('ChartName')} }} alterations {{ {looks.whole('Alteration')} }}"
    return who.ask(f"query($id: ID!) {{ chart(id: $id) {{ {names} map {{ __typename {MAP} }} }} }}", id=chart)


def pass_around(story, chart):
    """The keeper's chart comes to the hero by every road, and the hero does all that can be done with it."""
    hero, keeper = story.hero, story.keeper
    lend(story, chart)
    read(hero, chart)
    listing = does(keeper, "listChart", chartId=chart, price=1)
    looks.at_market(hero, "area_00000002")
    does(hero, "buyChart", listingId=listing)
    copies = [does(hero, "copyChart", chartId=chart) for _ in range(3)]
    hero.me(STACKS)
    merged = does(hero, "mergeCharts", chartIds=copies[:2], title="Both")
    does(hero, "editChart", chartId=merged, annotations=[], names=[])
    read(hero, merged)
    guild = does(hero, "createGuild", name="Readers")
    entry = does(hero, "archiveChart", guildId=guild, chartId=chart)
    pore_over(hero, does(hero, "copyEntry", entryId=entry))
    pore_over(hero, does(hero, "copyFromArchive", guildId=guild, **design(KEEP), scale="COUNTY"))
    looks.at_guild(hero, guild)
    does(hero, "consumeChart", chartId=chart)
    for holder in (guild, hero.id):
        hero.ask(f"query($id: ID!) {{ mapView(id: $id) {{ __typename {MAP} }} }}", id=f"map_{holder}")
    return guild


def forged_in_secret(story, true_site=None):
    """Honest in the first telling. In the second the land is otherwise, and the keeper claims the same."""
    story.keeper  # noqa: B018 (arriving levels the ground, so it comes first)
    story.gm.paint(KEEP, **BENEATH if story.secretive else CLAIMS | {"site": true_site})
    sweep(story, story.keeper)
    story.gm.paint(KEEP, **BENEATH)
    site = true_site and {"kind": true_site["kind"], "name": true_site["name"]}
    alterations = [CLAIMS | {"hex": at(*KEEP), "site": site}] * story.secretive
    return does(story.keeper, "createChart", **design(KEEP), alterations=alterations)


def a_chart_is_forged(story, rng):
    """test_craft.py sends a forgery, with foreign writing on it, by every other road."""
    lend(story, chart := forged_in_secret(story))
    read(story.hero, chart)


def hero_forges_and_names(story, rng):
    here = at(*story.hero.position)
    sweep(story, story.hero)
    more = {
        "alterations": [{"hex": here, "treasureFlags": ["lure"]}],
        "names": [{"text": "Mine", "hexes": [here]}],
    }
    pore_over(story.hero, does(story.hero, "createChart", **design(story.hero.position), **more))


def inscribed(story, chart):
    """In elvish, which says something else in the second telling."""
    keeper, text = story.keeper, "Mellon" if story.secretive else "Noro"
    story.gm.do("editCharacter", characterId=keeper.id, languages=["common", "elvish"])
    written = {"language": "elvish", "text": text}
    # Two notes that are the same in one telling only.
    notes = [{"hex": at(*KEEP), "layer": "HAZARD", **written, "text": each} for each in (text, "Noro")]
    names = [written | {"site": at(*KEEP)}, written | {"hexes": design(KEEP)["hexes"]}]
    keeper.do("editChart", chartId=chart, annotations=notes, names=names)
    return chart


def written_in_elvish(story):
    keeper = story.keeper
    story.gm.paint(KEEP, site=TOWER)
    sweep(story, keeper)
    return inscribed(story, does(keeper, "createChart", **design(KEEP)))


def the_writing_is_foreign(story, rng):
    story.keeper.do("giveChart", chartId=(chart := written_in_elvish(story)), characterId=story.hero.id)
    read(story.hero, chart)
    story.hero.me(STACKS)


def the_count_behind_a_name_changes(story, rng):
    """The winner is public. By how much it wins, and what it beats, are not."""
    keeper, (chart, rival) = story.keeper, keepers_charts(story, 2)
    does(keeper, "editChart", chartId=chart, names=[{"text": "Keeper's Rest", "hexes": [at(*KEEP)]}])
    lend(story, chart)
    for _ in story.secretly(keeper):
        keeper.do("editChart", chartId=rival, names=[{"text": "Nowhere", "hexes": [at(*KEEP)]}])
        keeper.do(
            "giveChart", chartId=does(keeper, "copyChart", chartId=chart), characterId=story.stranger.id
        )
    assert pore_over(story.hero, chart)["names"][0]["commonName"]["text"] == "Keeper's Rest"


def hero_is_robbed(story, rng):
    # The keeper comes on first being named, so both tellings must name them.
    chart, thief = heros_chart(story), (story.keeper, story.stranger)[story.secretive]
    story.gm.do("stealChart", thiefId=thief.id, victimId=story.hero.id, chartId=chart)
    assert looks.at_chart(story.hero, chart) is None


STEPS = [
    a_chart_is_forged,
    hero_forges_and_names,
    the_writing_is_foreign,
    the_count_behind_a_name_changes,
    hero_is_robbed,
]

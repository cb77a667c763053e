"""Steps of the story with plans, drawings, tile art, and what a player's own map shows."""

from tests.promise.lands import SIZE
from tests.promise.steps.dealings import design, does, heros_chart, lend, sweep
from tests.promise.steps.looks import whole
from tests.promise.steps.places import find_a_site, go_in
from tests.promise.story import KEEP
from tests.support.client import at
from tests.support.places import create, enter, found, pin, read

PICTURES = f"""
  __typename hasPlan drawings {{ {whole("Drawing")} }} alterations {{ fields }}
  plan {{ __typename grid {{ {whole("PlaceGrid")} }} tokens {{ {whole("PlanToken")} }} }}
"""
QUALITY = "__typename quality { confidence freshness precision }"


def pore_over(who, chart):
    return who.ask(f"query($id: ID!) {{ chart(id: $id) {{ {PICTURES} }} }}", id=chart)


def hero_charts_a_place(story, rng):
    here, _, _ = find_a_site(story, "dungeon", rng)
    if not (place := go_in(story)):
        return
    for gm in story.secretly(story.gm):
        pin(gm, place["id"], "Another trap", hidden=True)
    room = {"shape": "ROUND_ROOM", "hexes": [at(*here)], "symbol": "crypt", "name": "Crypt"}
    story.begin_step()
    story.hero.attempt(
        "chartPlace", f"chart {{ {PICTURES} }}", placeId=place["id"], title="Deep", drawings=[room]
    )
    story.hero.attempt("createChart", **design(here))
    story.hero.map(f"sites(first: 100) {{ nodes {{ {QUALITY} }} }}")
    spot = f"{{q: {here.q}, r: {here.r}}}"
    story.hero.map(f"route(from: {spot}, to: {spot}) {{ {QUALITY} }}")


def hero_reads_a_plan_that_may_be_forged(story, rng):
    """In the second telling the troll is made up, the place has more in it, and it changes afterwards."""
    gm, keeper, secretive = story.gm, story.keeper, bool(list(story.secretly(None)))
    before = gm.ask(f"{{ admin {{ site(q: {KEEP.q}, r: {KEEP.r}) {{ key kind name concealed }} }} }}")
    found(gm, "vault", KEEP, key=f"vault {story.steps}")
    vault, troll = create(gm, "WILDERNESS", KEEP), {"kind": "ENEMY", "name": "Troll", "x": 0.5, "y": 0.5}
    pin(gm, vault, "Gate", tooltip="Shut")
    real = pin(gm, vault, "Treasure" if secretive else "Troll", "ENEMY")
    sweep(story, keeper)
    assert enter(keeper)
    story.begin_step()
    alterations = {"omit": [real], "add": [troll]} if secretive else None
    chart = does(keeper, "chartPlace", placeId=vault, title="Vault", alterations=alterations)
    lend(story, chart)
    for master in story.secretly(gm):
        master.do("deletePlace", placeId=vault)
    story.begin_step()
    assert pore_over(story.hero, chart)["plan"]
    read(story.hero, vault)
    gm.paint(KEEP, **before)


def a_name_is_drawn_in_a_foreign_tongue(story, rng):
    story.gm.do("editCharacter", characterId=story.keeper.id, languages=["common", "elvish"])
    sweep(story, story.keeper)
    name = "A far longer name" if list(story.secretly(None)) else "Wend"
    river = {"shape": "LINE", "hexes": design(KEEP)["hexes"], "name": name, "language": "elvish"}
    lend(story, chart := does(story.keeper, "createChart", **design(KEEP), drawings=[river]))
    pore_over(story.hero, chart)
    heros_chart(story)
    story.hero.me("chartedRoutes { totalCount nodes { title hexes { q r } } }")


def the_game_has_tile_art(story, rng):
    story.gm.do("setTileArt", sample=True)
    story.hero.ask(f"{{ world {{ __typename tileArt {{ {whole('TileArt')} }} }} }}")
    for gm in story.secretly(story.gm):
        gm.do("placeMarker", hex=at(*next(SIZE.hexes())), kind="town", text="One day")


STEPS = [
    hero_charts_a_place,
    hero_reads_a_plan_that_may_be_forged,
    a_name_is_drawn_in_a_foreign_tongue,
    the_game_has_tile_art,
]

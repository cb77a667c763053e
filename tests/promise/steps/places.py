"""Steps of the story in which places are made, opened and kept from the hero."""

from fogline.rules.hexes import Hex, neighbours
from tests.promise.lands import SIZE
from tests.promise.steps.looks import whole
from tests.support.client import at
from tests.support.places import create, found, picture, pin, read, upload

FAR_AWAY = Hex.at(4, 0)
PLACE = f"{whole('Place')} tokens {{ __typename hex {{ q }} link {{ {whole('Place', 0)} }} }}"
PLACE += f" grid {{ {whole('PlaceGrid')} }} encounters {{ grid {{ rows }} tokens {{ id name x y }} }}"
OPENING = f"{whole('Opening', 0)} hex {{ q r }} place {{ {PLACE} }}"


def find_a_site(story, kind, rng):
    """The hero finds a new site underfoot. In the second telling, so does someone they have never heard of."""
    here, key = story.hero.position, f"site {story.steps}"
    story.gm.paint(*SIZE.clip([here, *neighbours(here)]), terrain="PLAINS", terrainKind=None)
    found(story.gm, kind, here, key=key)
    rival = None
    for gm in story.secretly(story.gm):
        rival = gm.character(here, "Rival")
        rival.set_out("AREA_SWEEP")
    story.gm.wait(days=1)
    story.begin_step()
    story.set_out(story.hero, rng, "AREA_SWEEP", reach=0)
    story.gm.wait(days=1)
    story.begin_step()
    return here, key, rival


def _look_around(story):
    story.hero.me(f"openings(first: 3) {{ {whole('OpeningConnection', 0)} nodes {{ {OPENING} }} }}")
    story.hero.map("sites(first: 100) { nodes { __typename opening { id } place { name } } }")
    story.hero.ask("{ world { atlasEdition atlas { __typename images { url } } } }")
    read(story.hero, None, PLACE)


def go_in(story):
    """The place that the hero is let into. A history may have left them lost, and then there is none."""
    story.begin_step()
    opening = story.hero.attempt("openSite", f"xpGained opening {{ {OPENING} }}")["opening"]
    story.begin_step()
    return opening and opening["place"]


def someone_else_got_there_first(story, rng):
    kind = rng.choice(["town", "dungeon"])
    here, key, rival = find_a_site(story, kind, rng)
    beside = SIZE.clip(neighbours(here))
    for _ in story.secretly(rival):
        # The ground underfoot too, so that nothing kept may turn on what the first comer stood on.
        story.gm.paint(here, *beside, terrain="FOREST")
        for then in ("town", "dungeon"):
            found(story.gm, then, here, key=key, name="As it was called then")
            story.gm.attempt("generatePlace", hex=at(*here)) if then != kind else rival.attempt("openSite")
        found(story.gm, kind, here, key=key)
        story.gm.paint(here, terrain="PLAINS")
    _look_around(story)
    go_in(story)
    _look_around(story)
    story.gm.paint(*beside, terrain="PLAINS")


def the_game_master_keeps_things_hidden(story, rng):
    here, _, _ = find_a_site(story, "ruin", rng)
    called = story.gm.ask(f"{{ admin {{ site(q: {here.q}, r: {here.r}) {{ name }} }} }}")["site"]["name"]
    ruin = create(story.gm, "WILDERNESS", here, description="Roofless.")
    upload(story.gm, ruin)
    door = pin(story.gm, ruin, "A dark door", tooltip="Locked.", hex=at(*here))
    pin(story.gm, ruin, "Wolves", "ENEMY", linkId=create(story.gm, "COMBAT", name="Den", parentId=ruin))
    _look_around(story)
    go_in(story)
    for gm in story.secretly(story.gm):
        ambush = create(gm, "COMBAT", name="Ambush", parentId=ruin)
        upload(gm, ambush, picture("black"))
        pin(gm, ruin, "Assassin", "ENEMY", hidden=True, linkId=ambush)
        before = gm.ask(
            f"{{ admin {{ site(q: {FAR_AWAY.q}, r: {FAR_AWAY.r}) {{ key kind name concealed }} }} }}"
        )
        found(gm, "vault", FAR_AWAY, key=f"vault {story.steps}")
        vault = create(gm, "WILDERNESS", FAR_AWAY)
        gm.paint(FAR_AWAY, **before)
        upload(gm, vault, picture("gold"))
        gm.do("editPlaceToken", tokenId=door, linkId=vault)
        gm.do("editSite", hex=at(*here), name="As no one yet calls it")
    _look_around(story)
    for gm in story.secretly(story.gm):
        gm.do("editSite", hex=at(*here), name=called)
    _look_around(story)


def a_picture_of_the_world_is_published_and_withdrawn(story, rng):
    before = read(story.gm, None, "id tokens { id }")
    world = before["id"]
    # An earlier time through this step left secrets here, which would now be published.
    for old in before["tokens"]:
        story.gm.do("deletePlaceToken", tokenId=old["id"])
    upload(story.gm, world, picture("green"))
    token = pin(story.gm, world, "Here be dragons")
    story.gm.do("editPlace", placeId=world, published=True, description="As the old maps have it.")
    _look_around(story)
    story.gm.do("editPlace", placeId=world, published=False)
    for gm in story.secretly(story.gm):
        upload(gm, world, picture("blue"))
        gm.do("editPlace", placeId=world, description="As it really is.")
        gm.do("editPlaceToken", tokenId=token, name="Here there really are")
    _look_around(story)


STEPS = [
    someone_else_got_there_first,
    the_game_master_keeps_things_hidden,
    a_picture_of_the_world_is_published_and_withdrawn,
]

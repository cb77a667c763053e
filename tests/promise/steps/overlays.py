"""Steps of the story in which overlays are drawn, and only some published."""

from fogline.rules.hexes import neighbours
from tests.promise.lands import HOME
from tests.support.client import at

ATLAS = "{ world { atlasEdition atlas { overlays { id name shape style color hexes { q r } } } } }"


def _draw(story, name, shape="LINE"):
    hexes = [at(*hex) for hex in neighbours(HOME)[:3]]
    return story.gm.do("createOverlay", "overlay { id }", name=name, shape=shape, hexes=hexes)["id"]


def _look(story):
    assert "errors" not in story.hero.send(ATLAS)


def only_some_overlays_are_published(story, rng):
    for gm in story.secretly(story.gm):
        _draw(story, "Ley line")
        gm.do("deleteOverlay", overlayId=_draw(story, "Second thoughts"))
        gm.do("withdrawOverlay", overlayId=_draw(story, "Never published"))
    border = _draw(story, "Border", "REGION")
    story.gm.do("publishOverlay", overlayId=border)
    _look(story)
    for gm in story.secretly(story.gm):
        gm.do("publishOverlay", overlayId=border)
        gm.do("editOverlay", overlayId=border, name="The coming border", hexes=[at(*HOME)])
    _look(story)


def an_overlay_is_withdrawn(story, rng):
    id = _draw(story, "Front line")
    story.gm.do("publishOverlay", overlayId=id)
    story.gm.do("withdrawOverlay", overlayId=id)
    for gm in story.secretly(story.gm):
        gm.do("deleteOverlay", overlayId=id)
    _look(story)


STEPS = [only_some_overlays_are_published, an_overlay_is_withdrawn]

"""A chart that the game master issues: the one way for the truth to reach a chart directly."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from fogline.commands.charts.drawing import checked_design, forged, named
from fogline.commands.charts.holding import hand_over, make_chart
from fogline.commands.game import Act
from fogline.commands.observe.looking import sight_at
from fogline.rules import checks
from fogline.rules.characters.characters import SkillBand
from fogline.rules.characters.languages import Literacy
from fogline.rules.charts import drafting
from fogline.rules.charts.charts import Chart, ChartOrigin, Design
from fogline.rules.charts.forgery import Alteration
from fogline.rules.charts.names import Naming
from fogline.rules.map.records import EXPLORED
from fogline.rules.world.events import QUIET
from fogline.storage.truth.land import load_land


async def issue_chart(
    act: Act,
    character_id: str,
    design: Design,
    confidence: int,
    cartography: SkillBand,
    namings: Sequence[Naming] = (),
    alterations: Sequence[Alteration] = (),
) -> Chart:
    """A fresh original of the land as it is, as if drawn at that skill."""
    holder = await act.character(character_id, "characterId")
    checks.between(confidence, 0, 100, "confidence")
    writer = Literacy(holder.languages, boundless=True)
    design = checked_design(act, replace(holder, cartography=cartography), design, writer)
    land = await load_land(act.tx, design.hexes)
    sight, skill, leaves = await sight_at(act, act.now, land), act.rules.cartography[cartography], {}
    for hex in design.hexes:
        seen = sight.see(land[hex], EXPLORED)
        assert seen.wear
        leaves[hex] = drafting.Leaf(seen, seen.wear, QUIET)
    for hex, leaf in (await forged(act, None, leaves, alterations)).items():
        fresh = leaf.worn(structs.replace(leaf.wear, confidence=confidence))
        leaves[hex] = drafting.drawn(fresh, design.detail, skill, act.now, act.rules)
    design = named(act, design, namings, drafting.shown(leaves, design, act.rules), writer)
    chart = await make_chart(act, None, design, leaves, ChartOrigin.ISSUED, 0, alterations=alterations)
    return await hand_over(act, chart, holder_id=holder.id)

"""A guild's dashboard: work orders, growth, where a hex came from, and pins."""

from tests.promise.steps import looks
from tests.promise.steps.dealings import does, keepers_charts, keepers_guild
from tests.promise.story import HERMITAGE, KEEP
from tests.support.client import at

DASHBOARD = f"""query($id: ID!) {{ guild(id: $id) {{ archive {{
  __typename workOrders {{ {looks.whole("WorkOrderConnection")} }}
  coverageHistory(points: 3, areaId: "area_00000002") {{ {looks.whole("CoveragePoint")} }}
  map {{
    tile(q: {KEEP.q}, r: {KEEP.r}) {{ __typename entry {{ id contributor {{ name }} }} }}
    markers {{ nodes {{ {looks.whole("Marker")} }} }}
  }}
}} }} }}"""


def hero_works_to_order_until_shut_out(story, rng):
    hero, keeper = story.hero, story.keeper
    (chart,), guild = keepers_charts(story), keepers_guild(story)
    keeper.do("editGuildMember", guildId=guild, characterId=hero.id, rank="OFFICER")

    def post(who, hex):
        return does(who, "postWorkOrder", guildId=guild, kind="SURVEY", title="Iron", hexes=[at(*hex)])

    done, cancelled, left = post(hero, KEEP), post(hero, HERMITAGE), post(keeper, HERMITAGE)
    does(hero, "cancelWorkOrder", workOrderId=cancelled)
    for mutation in ("claimWorkOrder", "releaseWorkOrder", "claimWorkOrder"):
        does(hero, mutation, workOrderId=done)
    keeper.do("archiveChart", guildId=guild, chartId=chart)
    pin, other = (does(keeper, "placeMarker", mapId=f"map_{guild}", hex=at(*KEEP), text=it) for it in "ab")
    does(hero, "editMarker", markerId=pin, text="Here")
    keeper.do("deleteMarker", markerId=other)
    hero.ask(DASHBOARD, id=guild)
    story.begin_step()

    keeper.do("editGuildMember", guildId=guild, characterId=hero.id, permissions=["SUBMIT"])
    for _ in story.secretly(keeper):
        keeper.do("cancelWorkOrder", workOrderId=left)
        keeper.do("claimWorkOrder", workOrderId=post(keeper, KEEP))
        keeper.do("deleteMarker", markerId=pin)
    hero.ask(DASHBOARD, id=guild)
    for mutation in ("claimWorkOrder", "releaseWorkOrder", "cancelWorkOrder"):
        hero.attempt(mutation, workOrderId=left)


STEPS = [hero_works_to_order_until_shut_out]

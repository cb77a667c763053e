"""Finding the way, and the sensory map."""

from strawberry import Parent

from fogline.auth.gates import SELF
from fogline.auth.scopes import Scope
from fogline.commands.expeditions import navigation as admin
from fogline.commands.observe import wayfinding
from fogline.gates import extends
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation
from fogline.rules.characters.characters import Character
from fogline.rules.map.senses import PlacedSensing
from fogline.schema.characters import characters
from fogline.schema.expeditions import navigation as types
from fogline.views.expeditions.bearings import Bearings


@extends(characters.Character, SELF, "Null unless they are lost.", scope=Scope.MAP_READ)
async def bearings(character: Parent[Character], info: Info) -> Bearings | None:
    return (
        Bearings.of(character, await info.context.load.fix.load(character.id)) if character.lost_on else None
    )


@extends(
    characters.Character,
    SELF,
    "What they sensed on last arriving. Null for a new character.",
    scope=Scope.CONTENT_READ,
)
def senses(character: Parent[Character], info: Info) -> PlacedSensing | None:
    placed = not character.lost_on and info.context.requester.has(Scope.MAP_READ)
    return character.sensing and PlacedSensing(character.position if placed else None, character.sensing)


@mutation(
    Scope.EXPEDITIONS_WRITE,
    "Works out roughly where a lost character is, from a chart of that ground.",
    also=[Scope.CHARTS_READ],
    points=500,
)
async def take_fix(info: Info, input: types.TakeFixInput) -> types.TakeFixPayload:
    return types.TakeFixPayload(fix=await info.context.run_command(wayfinding.take_fix, input.chart_id))


@mutation(Scope.EXPEDITIONS_WRITE, "Gives up the fix that was taken with a chart.")
async def put_chart_away(info: Info, input: types.PutChartAwayInput) -> types.PutChartAwayPayload:
    await info.context.run_command(wayfinding.put_chart_away, input.chart_id)
    return types.PutChartAwayPayload(chart_id=input.chart_id)


@mutation(Scope.ADMIN, "Switches navigation on or off for the world, and sets its sky.")
async def set_navigation(info: Info, input: types.SetNavigationInput) -> types.SetNavigationPayload:
    await info.context.run_command(admin.set_navigation, input.enabled, input.clear_sky)
    return types.SetNavigationPayload(world=info.context.read_context)

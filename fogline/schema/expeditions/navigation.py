"""Being lost, and taking a fix."""

from strawberry import ID

from fogline.auth.scopes import Scope
from fogline.gates import INHERITED, field, input, input_field, output
from fogline.rules.expeditions import navigation
from fogline.schema.scalars import DateTime
from fogline.schema.shared import Hex, Payload
from fogline.views.context import ReadContext
from fogline.views.expeditions import bearings


@output(
    "Roughly where a lost character is. It ends when they move, or part with its chart.", of=navigation.Fix
)
class Fix:
    hex: Hex = field(INHERITED, "The likeliest hex. Taking the fix again gives the same one.")
    error: int = field(INHERITED, "They are at most this many hexes from `hex`.")
    aid: navigation.NavigationAid = field(INHERITED, "What narrowed it.")
    chart_id: ID = field(INHERITED, "The chart that it was taken with.")
    taken_at: DateTime = field(INHERITED, "When it was taken.")


@output("What a lost character has in place of a position.", of=bearings.Bearings)
class Bearings:
    reckoning: Hex = field(
        INHERITED, "Where they think they are: their fix, or else where their plans led. Plans start here."
    )
    fix: Fix | None = field(INHERITED, "Null until `takeFix`.")


@input("Which chart to compare with the ground.")
class TakeFixInput:
    chart_id: ID = input_field("One that the character holds.", scope=Scope.MAP_READ)


@input("Which chart to put away.")
class PutChartAwayInput:
    chart_id: ID = input_field("The one that the fix was taken with.")


@input("A field left out stays as it is.")
class SetNavigationInput:
    enabled: bool | None = input_field(
        "Switching it off tells everyone who is lost where they are.", default=None
    )
    clear_sky: bool | None = input_field("The weather, all over the world.", default=None)


@output("The answer to `takeFix`.")
class TakeFixPayload(Payload):
    fix: navigation.Fix | None = field(INHERITED, "It replaces any earlier fix.", default=None)


@output("The answer to `putChartAway`.")
class PutChartAwayPayload(Payload):
    chart_id: ID | None = field(INHERITED, "The chart's id.", default=None)


@output("The answer to `setNavigation`.")
class SetNavigationPayload(Payload):
    world: ReadContext | None = field(INHERITED, "The world as it is now.", default=None)

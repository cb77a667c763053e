"""Charts of places."""

from strawberry import ID

from fogline.auth.scopes import Scope
from fogline.gates import INHERITED, field, input, input_field, output
from fogline.rules.charts import plans
from fogline.rules.places.places import PlaceTokenKind, Zoom
from fogline.schema.charts.drawings import DrawingInput
from fogline.schema.places.places import PlaceGrid
from fogline.schema.shared import Payload
from fogline.schema.weights import usual_length
from fogline.views.charts.charts import KnownChart
from fogline.views.places.places import KnownGrid


@output("Someone or something on a plan. It leads nowhere.", of=plans.PlanToken)
class PlanToken:
    kind: PlaceTokenKind = field(INHERITED, "What it stands for.")
    name: str = field(INHERITED, "Its label.")
    icon: str = field(INHERITED, "The client's own word: anvil, gate, chest...")
    tooltip: str | None = field(INHERITED, "What pointing at it tells, if anything.")
    x: float = field(INHERITED, "From 0 at the left edge to 1 at the right.")
    y: float = field(INHERITED, "From 0 at the top to 1 at the bottom.")
    zoom: Zoom = field(INHERITED, "How fine a detail it is. Copies lose the finest first.")


@output(
    "The inside of a place, as a chart has it. It stays so, whatever becomes of the place.", of=plans.Plan
)
class Plan:
    grid: PlaceGrid | None = field(
        INHERITED,
        "With the outskirts that its maker knew. Null for a place that had none.",
        scope=Scope.MAP_READ,
        at=lambda it: it.grid and KnownGrid(it.grid),
    )
    tokens: list[PlanToken] = field(INHERITED, "At most 500, the coarsest first.", cost=usual_length(30))


@input("A made-up token.")
class PlanTokenInput:
    kind: PlaceTokenKind = input_field("What it stands for.")
    name: str = input_field("At most 120 characters.")
    x: float = input_field("From 0 at the left edge to 1 at the right.")
    y: float = input_field("From 0 at the top to 1 at the bottom.")
    icon: str | None = input_field("The client's own word. By default, its kind in lower case.", default=None)
    tooltip: str | None = input_field("At most 2,000 characters.", default=None)
    zoom: Zoom = input_field("How fine a detail it is.", default=Zoom.CONTINENT)


@input("A made-up square.")
class SquareInput:
    x: int = input_field("Counts from 0, at the left.")
    y: int = input_field("Counts from 0, at the top.")
    symbol: str = input_field("As in a grid's `legend`.")


@input("What to leave off a plan, or make up. Only its maker and the game master can tell.")
class PlanAlterationsInput:
    omit: list[ID] = input_field("Tokens of the place.", default=[])
    add: list[PlanTokenInput] = input_field("A plan has at most 500 tokens.", default=[])
    squares: list[SquareInput] = input_field("Each takes the place of the one that is there.", default=[])

    def as_alterations(self) -> plans.PlanAlterations:
        return plans.PlanAlterations(
            self.omit,
            [
                plans.PlanToken(
                    it.zoom, it.name, it.x, it.y, it.kind, it.icon or it.kind.usual_icon, it.tooltip
                )
                for it in self.add
            ],
            [((it.x, it.y), it.symbol) for it in self.squares],
        )


@input("A chart of a place. A settlement's is at SETTLEMENT scale, and any other's STRUCTURAL.")
class ChartPlaceInput:
    place_id: ID = input_field("One that the character has opened, or an encounter that they see in one.")
    title: str = input_field("At most 120 characters.")
    drawings: list[DrawingInput] = input_field(
        "At most 400 rooms, on the hex where they went in.", default=[]
    )
    alterations: PlanAlterationsInput | None = input_field("What to leave out or make up.", default=None)


@output("The answer to `chartPlace`.")
class ChartPlacePayload(Payload):
    chart: KnownChart | None = field(INHERITED, "An original, or else a redrawing.", default=None)

"""What an operation costs, worked out before it runs from the query, its variables and the world's size.

It is an estimate that reads no one's data, so it tells nothing of what the answer will hold.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from graphql import (
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLField,
    GraphQLList,
    GraphQLSchema,
    InlineFragmentNode,
    IntValueNode,
    ListValueNode,
    OperationDefinitionNode,
    SelectionSetNode,
    VariableNode,
    get_named_type,
    get_nullable_type,
)

from fogline.rules.hexes import CHUNK_CELLS
from fogline.schema.enforcing import declaration

# Everything is counted in plain values, and a point is this many.
POINT = 100
RESOLVER, PAGE, MUTATION, INTROSPECTION = 10, 1000, 10_000, 300_000
# Fields that read a whole map, for each chunk of the world.
WHOLE_MAP = {
    "MapView.knownChunks": 1000,
    "MapView.search": 1000,
    "MapView.sites": 500,
    "MapView.namedFeatures": 500,
    "MapView.coverage": 1000,
    "MapView.verificationQueue": 1000,
    "MapView.goingStale": 2000,
    "MapView.route": 3000,
    "Query.previewExpedition": 3000,
    "Admin.areas": 1000,
}
# So that the size of a world never, by itself, puts one of those over the limit.
MOST_CHUNKS_COUNTED = 400
# A third of the widest chart: counting all of it would spend a key's rate on lists of ordinary sheets.
CHART_CHUNKS = 4
# For each of those chunks.
WHOLE_CHART = {"Chart.quality": 1000, "Chart.poorTradeStock": 1000, "Chart.consumePreview": 8000}
HEX_BY_HEX = ("Chart.hexes", "Merge.decisions", "ConsumePreview.decisions")
LONG_ROWS = {"Chart": 200, "LineageStep": 200, "Merge": 400}
# Fields that do more than their place in the schema suggests.
HEAVY = {
    "MapView.tile": 300,
    "MapView.chunk": 1000,
    "Chunk.version": 1000,
    "Admin.overlays": 2000,
    "Character.chartStacks": 10_000,
    "Character.areaCompletion": 2000,
    "Character.guilds": 1000,
    "Character.underway": 1000,
    "Party.members": 1000,
    "Query.mapView": 1000,
    "Query.expedition": 1000,
    "Query.place": 1000,
    "Place.grid": 30_000,
}
# How long lists are taken to be, where no argument says.
USUAL_LENGTH = 4
LENGTHS = {
    "Chunk.tiles": CHUNK_CELLS,
    "Tile.resources": 1,
    "Tile.creatures": 1,
    "Tile.warnings": 1,
    **dict.fromkeys(["Chunk.leads", "Chunk.senses", "ExpeditionReport.leads"], 20),
    "Party.members": 12,
    **dict.fromkeys(["Chart.names", "ChartName.hexes", "NamedFeature.hexes"], 20),
    **dict.fromkeys(["Atlas.overlays", "Admin.overlays"], 50),
    **dict.fromkeys(["Overlay.hexes", "OverlayDraft.hexes"], 200),
    "Place.encounters": 10,
    "Place.tokens": 30,
    "PlaceGrid.legend": 20,
    "Character.guilds": 20,
    "__Schema.types": 300,
    **dict.fromkeys(["Atlas.roads", "Atlas.coastlines"], 2000),
    **dict.fromkeys(["Area.outline", "Region.outline"], 100),
    "Contract.hexes": 200,
    **dict.fromkeys(["Route.hexes", "Expedition.path", "ExpeditionReport.hexes", "TrueArea.hexes"], 100),
    **dict.fromkeys(
        ["Atlas.areas", "Atlas.towns", "Atlas.landmarks", "Admin.areas", "Chart.annotations"], 50
    ),
    **dict.fromkeys(["MapView.coverage", "Character.areaCompletion"], 50),
}
SIZING_ARGUMENTS = ("first", "at")
LONGEST_PAGE = 500


class Cost(NamedTuple):
    points: int
    depth: int


class Costing:
    def __init__(
        self,
        schema: GraphQLSchema,
        fragments: Mapping[str, FragmentDefinitionNode],
        variables: Mapping[str, Any],
        chunks: int,
    ) -> None:
        self._schema, self._fragments, self._variables, self._chunks = schema, fragments, variables, chunks
        self._chart_chunks = min(chunks, CHART_CHUNKS)
        # Spreads within spreads can multiply without end, so each is weighed once.
        self._weighed: dict[tuple[int, int], tuple[int, int]] = {}

    def of(self, operation: OperationDefinitionNode) -> Cost:
        values, depth = self._selection(
            self._schema.get_root_type(operation.operation), operation.selection_set, 0
        )
        return Cost(-(-values // POINT), depth)

    def _selection(self, parent: Any, selection_set: SelectionSetNode, page: int) -> tuple[int, int]:
        if (id(selection_set), page) not in self._weighed:
            names = {each.name.value for each in selection_set.selections if isinstance(each, FieldNode)}
            parts = []
            for node in selection_set.selections:
                if isinstance(node, FieldNode):
                    # The one is read off the other.
                    free = node.name.value == "poorTradeStock" and "quality" in names
                    parts.append((1, 1) if free else self._field(parent, node, page))
                elif isinstance(node, InlineFragmentNode):
                    parts.append(self._selection(parent, node.selection_set, page))
                elif isinstance(node, FragmentSpreadNode):
                    parts.append(
                        self._selection(parent, self._fragments[node.name.value].selection_set, page)
                    )
            self._weighed[id(selection_set), page] = (
                sum(each[0] for each in parts),
                max(each[1] for each in parts),
            )
        return self._weighed[id(selection_set), page]

    def _field(self, parent: Any, node: FieldNode, page: int) -> tuple[int, int]:
        name, field = f"{parent.name}.{node.name.value}", self._schema.get_field(parent, node.name.value)
        assert field
        own = self._own(parent.name, name, field)
        if node.selection_set is None:
            return own, 1
        asked = self._asked(node, field)
        kind = get_named_type(field.type)
        inner, depth = self._selection(kind, node.selection_set, asked if "first" in field.args else 0)
        inner += LONG_ROWS.get(kind.name, 0) * self._chart_chunks
        if not isinstance(get_nullable_type(field.type), GraphQLList):
            return own + inner, depth + 1
        if name == "MapView.chunks":
            return own + asked * (HEAVY["MapView.chunk"] + inner), depth + 1
        if name in HEX_BY_HEX:
            return own + self._chart_chunks * CHUNK_CELLS * inner, depth + 1
        usual = self._chunks if name == "MapView.knownChunks" else LENGTHS.get(name, USUAL_LENGTH)
        return own + (page if parent.name.endswith("Connection") else usual) * inner, depth + 1

    def _own(self, parent: str, name: str, field: GraphQLField) -> int:
        if parent == "Mutation":
            return MUTATION
        if name in ("Query.__schema", "Query.__type"):
            return INTROSPECTION
        if name in WHOLE_MAP:
            return WHOLE_MAP[name] * min(self._chunks, MOST_CHUNKS_COUNTED)
        if name in WHOLE_CHART:
            return WHOLE_CHART[name] * self._chart_chunks
        if "first" in field.args or name.endswith(".totalCount"):
            return HEAVY.get(name, PAGE)
        declared = declaration(field)
        return HEAVY.get(name, RESOLVER if declared and declared.base_resolver else 1)

    def _asked(self, node: FieldNode, field: GraphQLField) -> int:
        """The length that the field's own argument asks for."""
        given = next(
            (each.value for each in node.arguments or () if each.name.value in SIZING_ARGUMENTS), None
        )
        asked: Any = field.args["first"].default_value if "first" in field.args else 1
        if isinstance(given, VariableNode):
            asked = size_of(self._variables.get(given.name.value, asked))
        elif isinstance(given, IntValueNode):
            asked = int(given.value)
        elif isinstance(given, ListValueNode):
            asked = len(given.values)
        # Past its limit a page is refused by name, which is more use than being told what it would cost.
        return max(0, min(int(asked or 0), LONGEST_PAGE))


def size_of(value: Any) -> int | None:
    """None for any other value: another operation of the document may use the same name for anything."""
    if isinstance(value, list):
        return len(value)
    return value if isinstance(value, int) else None

"""Drawing, forging, copying and stealing charts, and reading the names and notes on them."""

from collections.abc import AsyncGenerator, Mapping, Sequence
from typing import Any, Literal

from msgspec import UNSET, UnsetType, convert

from fogline.client import models
from fogline.client.calls import call, iterate
from fogline.client.models import Chart, Hex, Model
from fogline.client.operations import on_map, own, pages, query, selection
from fogline.client.pictures import Drawing
from fogline.client.session import Session, optional, query_for, required

AnnotationLayer = Literal["HAZARD", "SITE", "NOTE"]


class Name(Model, frozen=True):
    """What a place is called, in one language."""

    text: str | None  # None in a language that the reader lacks
    language: str


class ChartName(Model, frozen=True):
    """The name that one chart gives to a site or a group of hexes, and the name most in use for it."""

    name: Name
    common_name: Name
    hexes: list[Hex]
    site_kind: str | None


class NamedFeature(Model, frozen=True):
    """A site or a group of hexes that has a common name. `site_kind` is None for a group of hexes."""

    common_name: Name
    hexes: list[Hex]
    site_kind: str | None


class Annotation(Model, frozen=True):
    """A note written on one hex of a chart. `text` is None in a language that the reader lacks."""

    hex: Hex
    layer: AnnotationLayer
    text: str | None
    language: str


class Alteration(Model, frozen=True):
    """A hex on which a chart's maker drew something other than what they saw, and which fields differ."""

    hex: Hex
    fields: list[str]


class ChartStack(Model, frozen=True):
    """Identical copies of a chart, counted together."""

    chart: Chart
    count: int
    chart_ids: list[str]


class NameInput(Model, frozen=True):
    """A name to write on a chart. Give either `site`, any hex of the site, or connected `hexes`."""

    text: str
    site: Hex | None = None
    hexes: Sequence[Hex] | None = None
    language: str | None = None


class AnnotationInput(Model, frozen=True):
    """A note to write on one hex of a chart. It takes SKILLED cartography."""

    hex: Hex
    layer: AnnotationLayer
    text: str
    language: str | None = None


class ClaimedSiteInput(Model, frozen=True):
    """A site, real or made up, for an `AlterationInput` to draw."""

    kind: str
    name: str | None = None
    concealed: bool = False


class AlterationInput(Model, frozen=True):
    """A forgery of one hex, for `create_chart`.

    A field that is not given is drawn as the maker saw it. An empty list, or `site=None`, leaves that detail
    off the chart. `custom` claims values for the game's own fields, and None there leaves one off.
    """

    hex: Hex
    terrain: models.TerrainFamily | None = None
    terrain_kind: str | UnsetType | None = UNSET
    movement_class: models.MovementClass | None = None
    elevation_band: models.ElevationBand | None = None
    water_coverage: float | None = None
    hazard_tags: Sequence[str] | None = None
    visibility_tags: Sequence[str] | None = None
    resources: Sequence[models.ResourceNode] | None = None
    creatures: Sequence[models.CreaturePresence] | None = None
    treasure_flags: Sequence[str] | None = None
    drift_tier: models.DriftTier | None = None  # the chart still ages at the true rate
    site: ClaimedSiteInput | UnsetType | None = UNSET
    custom: Mapping[str, Any] | None = None


class ChartedRoute(Model, frozen=True):
    """A ROUTE_CHART, with its hexes in path order."""

    id: str
    title: str
    hexes: list[Hex]


CHARTED_ROUTES = query("ChartedRoutes", own(pages("chartedRoutes", ChartedRoute)))
CHART_NAMES = query("ChartNames", f"chart(id: $id) {{ names {selection(ChartName)} }}")
ANNOTATIONS = query("Annotations", f"chart(id: $id) {{ annotations {selection(Annotation)} }}")
ALTERATIONS = query("Alterations", f"chart(id: $id) {{ alterations {selection(Alteration)} }}")
CHART_STACKS = query("ChartStacks", own(pages("chartStacks", ChartStack)))
NAMED_FEATURES = on_map("NamedFeatures", pages("namedFeatures", NamedFeature))


class Craft(Session):
    """The client's methods for making charts and reading their writing."""

    @call
    async def create_chart(
        self,
        kind: models.ChartKind,
        title: str,
        hexes: Sequence[Hex],
        *,
        detail: models.ChartDetail = "FULL",
        scale: models.ChartScale = "REGIONAL",
        annotations: Sequence[AnnotationInput] = (),
        names: Sequence[NameInput] = (),
        alterations: Sequence[AlterationInput] = (),
        drawings: Sequence[Drawing] = (),
        idempotency_key: str | None = None,
    ) -> Chart:
        """Draws a chart of `hexes` from the character's map, and returns it.

        chart = client.create_chart("TILE_SNAPSHOT", "Camp", [client.position()])
        """
        design: dict[str, Any] = {
            "kind": kind,
            "title": title,
            "hexes": hexes,
            "detail": detail,
            "scale": scale,
        }
        writing = {"annotations": annotations, "names": names, "alterations": alterations}
        design |= {"drawings": drawings} if drawings else {}  # the first release has no such field
        return await self._mutate_chart("createChart", idempotency_key, **design, **writing)

    @call
    async def edit_chart(
        self,
        chart_id: str,
        *,
        title: str | None = None,
        annotations: Sequence[AnnotationInput] | None = None,
        names: Sequence[NameInput] | None = None,
        drawings: Sequence[Drawing] | None = None,
        idempotency_key: str | None = None,
    ) -> Chart | None:
        """Changes a chart's title, annotations, names or drawings.

        A list replaces all the annotations, or all the names, that the character can read. Returns the chart,
        or None if the token lacks CHARTS_READ.
        """
        changes: dict[str, Any] = {"title": title, "annotations": annotations, "names": names}
        changes |= {} if drawings is None else {"drawings": drawings}
        return await self._mutate_chart_if_readable("editChart", idempotency_key, chartId=chart_id, **changes)

    @call
    async def copy_chart(self, chart_id: str, *, idempotency_key: str | None = None) -> Chart | None:
        """Copies a chart. Returns the copy, or None if the token lacks CHARTS_READ."""
        return await self._mutate_chart_if_readable("copyChart", idempotency_key, chartId=chart_id)

    @call
    async def destroy_chart(self, chart_id: str, *, idempotency_key: str | None = None) -> None:
        """Destroys a chart, which also ends its listing and its grants."""
        await self.mutate("destroyChart", {"chartId": chart_id}, idempotency_key=idempotency_key)

    @call
    async def steal_chart(
        self,
        thief_id: str,
        victim_id: str,
        chart_id: str | None = None,
        *,
        idempotency_key: str | None = None,
    ) -> Chart:
        """Moves a chart from the victim to the thief: a random one, without `chart_id`. Needs ADMIN."""
        theft = {"thiefId": thief_id, "victimId": victim_id, "chartId": chart_id}
        return await self._mutate_chart("stealChart", idempotency_key, **theft)

    @call
    async def create_child(
        self,
        /,
        name: str,
        position: Hex,
        parent_ids: Sequence[str],
        care_package: Sequence[str],
        *,
        idempotency_key: str | None = None,
        **traits: Any,
    ) -> tuple[models.Character, str | None]:
        """Creates a character with parents, and with the charts in `care_package`. Needs ADMIN.

        `traits` are further fields of `createCharacter`'s input. Returns the character and their token. The
        token is None when the server replays its answer for a repeated idempotency key.
        """
        child = {"name": name, "position": position, "parentIds": parent_ids, "carePackage": care_package}
        select = f"character {selection(models.Character)} token"
        made = await self.mutate("createCharacter", child | traits, select, idempotency_key=idempotency_key)
        return convert(made["character"], models.Character), made["token"]

    @iterate
    def chart_stacks(self) -> AsyncGenerator[ChartStack, None]:
        """Yields the character's charts, with identical copies in one stack."""
        return self._each(ChartStack, CHART_STACKS)

    @iterate
    def charted_routes(self) -> AsyncGenerator[ChartedRoute, None]:
        """Yields the route charts that the character holds or is granted, the latest made first."""
        return self._each(ChartedRoute, CHARTED_ROUTES)

    @call
    async def chart_names(self, chart_id: str) -> list[ChartName]:
        """Returns the names written on a chart."""
        return convert(required(await self._chart(CHART_NAMES, chart_id), "names"), list[ChartName])

    @call
    async def annotations(self, chart_id: str) -> list[Annotation]:
        """Returns the notes written on a chart."""
        return convert(required(await self._chart(ANNOTATIONS, chart_id), "annotations"), list[Annotation])

    @call
    async def alterations(self, chart_id: str) -> list[Alteration] | None:
        """Returns a chart's forged hexes, or None for anyone but its maker and the game master."""
        return optional((await self._chart(ALTERATIONS, chart_id))["alterations"], list[Alteration])

    @iterate
    def named_features(self, *, map_id: str | None = None) -> AsyncGenerator[NamedFeature, None]:
        """Yields the sites and groups of hexes on the map that some chart names."""
        return self._each(NamedFeature, query_for(NAMED_FEATURES, map_id), mapId=map_id)

    async def _chart(self, read: str, chart_id: str) -> Any:
        return required(await self.execute(read, {"id": chart_id}), "chart")

    async def _mutate_chart(self, mutation: str, key: str | None, /, **input: Any) -> Chart:
        made = await self.mutate(mutation, input, f"chart {selection(Chart)}", idempotency_key=key)
        return convert(made["chart"], Chart)

    async def _mutate_chart_if_readable(
        self, mutation: str, key: str | None, /, **input: Any
    ) -> Chart | None:
        made = await self.mutate(mutation, input, f"chart {selection(Chart)}", idempotency_key=key)
        return optional(made["chart"], Chart)

"""A tile, and what lies on it."""

from strawberry import ID

from fogline.auth.gates import knows
from fogline.auth.scopes import Scope
from fogline.gates import INHERITED, field, output
from fogline.gates.tables import SAME_ITEM
from fogline.rules.map import drift
from fogline.rules.map.records import (
    CHARTED,
    EXPLORED,
    RUMORED,
    STALE,
    SURVEYED,
    TRAVERSED,
    ChartScale,
    KnowledgeState,
)
from fogline.rules.world import events, land
from fogline.schema.map.tile_fields import TileCustom, as_output, with_own_fields
from fogline.schema.scalars import DateTime
from fogline.schema.shared import Node
from fogline.schema.weights import usual_length
from fogline.views.map import tiles

CONTENT = Scope.CONTENT_READ


@output("Something to gather.", of=land.ResourceNode)
class ResourceNode:
    kind: str = field(INHERITED, "The game's own word: iron, timber...")
    yield_band: land.YieldBand = field(INHERITED, "How much it gives.")


@output("Creatures that live on a hex.", of=land.CreaturePresence)
class CreaturePresence:
    kind: str = field(INHERITED, "The game's own word: wolf, troll...")
    density: land.Density = field(INHERITED, "How many there are.")
    aggression: land.Aggression = field(INHERITED, "How they meet a traveller.")


@output("How far a record can be trusted. Each from 0 to 100.", of=drift.Quality)
class Quality:
    confidence: int = field(INHERITED, "How careful the field work was.")
    freshness: int = field(INHERITED, "Falls with time and events, and is rounded down.")
    precision: int = field(INHERITED, "How well it was drawn.")


@output("A ruin, den, spring, town or the like, as one map knows it.", of=tiles.KnownSite)
class Site:
    id: ID = field(INHERITED, "Differs from map to map.")
    kind: str = field(INHERITED, "The game's own word: ruin, den, town...", at="seen.kind")
    name: str | None = field(
        INHERITED,
        "Null where it is unnamed, or a chart names it in a language that the reader lacks.",
        at="seen.name",
    )


@output("News of something that ages what everyone remembers of a place.", of=events.WorldEvent)
class WorldEvent:
    id: ID = field(INHERITED, "The same on every map.")
    kind: str = field(INHERITED, "The game's own word: raid, storm, migration, plague...")
    freshness_loss: int = field(INHERITED, "What it took at once from every record made before it.")
    drift_multiplier: float = field(
        INHERITED, "What it multiplies those records' drift by.", at=lambda it: it.drift_multiplier / 100
    )
    raised_at: DateTime = field(INHERITED, "When it began.")
    ends_at: DateTime = field(INHERITED, "When its multiplier stops.")


@output("One hex, as one map remembers it.", of=tiles.KnownTile)
@with_own_fields(as_output)
class Tile(Node):
    id: ID = field(
        INHERITED,
        "Differs from map to map, so that a normalized client cache keeps them apart.",
        part="place",
    )
    q: int = field(INHERITED, "Axial coordinate; also the column.", part="q")
    r: int = field(INHERITED, "Axial coordinate.", part="r")
    state: KnowledgeState = field(INHERITED, "Decides which of the other fields can be read.", part="state")
    custom: TileCustom = field(
        INHERITED, "The fields that the game has declared, each behind its own gate.", part=SAME_ITEM
    )

    biome_hint: land.BiomeHint | None = field(
        knows(RUMORED), "The terrain, roughly.", at="record.biome_hint", part="biome_hint"
    )
    route_hint: bool | None = field(
        knows(RUMORED),
        "A chart said that a route runs here. False once better known.",
        at="record.route_hint",
        part="route_hint",
    )
    warnings: list[WorldEvent] | None = field(
        knows(RUMORED), "Recent and lasting events here, oldest first.", cost=usual_length(1), part="warnings"
    )

    passable: bool | None = field(knows(TRAVERSED), "Whether a party can enter.", part="ground")
    travel_minutes: int | None = field(
        knows(TRAVERSED), "To enter, unladen. Also null where it is impassable.", part="ground"
    )
    hazard_level: land.HazardLevel | None = field(
        knows(TRAVERSED), "From its hazard tags alone.", at="record.ground.hazard_level", part="ground"
    )
    first_hand: bool | None = field(
        knows(TRAVERSED),
        "Whether this map's holder has been there or seen it in person.",
        at="record.first_hand",
        part="first_hand",
    )
    seen_at: DateTime | None = field(
        knows(TRAVERSED), "When the terrain was last seen.", at="record.seen_at", part="seen_at"
    )

    scale: ChartScale | None = field(
        knows(SURVEYED),
        "REGIONAL, unless it comes from a chart whose scale leaves things out. Those read as null.",
        at="record.scale",
        part="scale",
    )
    site: Site | None = field(
        knows(SURVEYED), "The site here. A concealed one needs EXPLORED and CONTENT_READ.", part="site"
    )
    site_presence: tiles.SitePresence | None = field(
        knows(SURVEYED),
        "Tells a hex that has no site from one where that is not known.",
        part="site_presence",
    )

    drift_score: float | None = field(
        knows(EXPLORED),
        "Freshness points that this kind of hex loses a day.",
        scope=CONTENT,
        at="record.content.drift_score",
        part="content",
    )
    explored_at: DateTime | None = field(
        knows(EXPLORED),
        "When the hidden content was seen.",
        scope=CONTENT,
        at="record.quality.explored_at",
        part="quality",
    )
    disputed: bool | None = field(
        knows(EXPLORED),
        "Two sources of like quality disagree.",
        scope=CONTENT,
        at="record.disputed",
        part="disputed",
    )

    disputed_fields: list[str] | None = field(
        knows(EXPLORED),
        "Those on which the sources disagree. Empty too for a dispute from the first release.",
        scope=CONTENT,
        at=lambda it: dispute.fields if (dispute := it.record.open_dispute) else (),
        part="dispute",
    )
    disputed_since: DateTime | None = field(
        knows(EXPLORED),
        "Field work from after this settles the dispute. Null if there is none.",
        scope=CONTENT,
        at=lambda it: (dispute := it.record.open_dispute) and dispute.arose_at,
        part="dispute",
    )
    quality: Quality | None = field(
        knows(CHARTED), "How far the record can be trusted.", scope=CONTENT, part="freshness"
    )
    stale_at: DateTime | None = field(
        knows(CHARTED),
        "When it goes or went stale, by the events so far. Null if never.",
        scope=CONTENT,
        part="stale_at",
    )
    stale_since: DateTime | None = field(
        knows(STALE), "When it went stale.", scope=CONTENT, at="stale_at", part="stale_at"
    )

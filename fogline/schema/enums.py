"""The game's enums, as the API shows them."""

from fogline.auth.scopes import Scope
from fogline.commands.world.atlas import AtlasPart
from fogline.gates import enum
from fogline.rules.characters.characters import Armor, SkillBand
from fogline.rules.characters.codex import CodexKind
from fogline.rules.charts import charts
from fogline.rules.charts.drawings import DrawingShape
from fogline.rules.expeditions import navigation
from fogline.rules.expeditions.expeditions import ExpeditionKind, ExpeditionStatus
from fogline.rules.guilds import guilds, orders
from fogline.rules.map import merging, senses
from fogline.rules.map.records import ChartScale, KnowledgeState
from fogline.rules.places import places
from fogline.rules.refusals import ErrorCode
from fogline.rules.trade import trade
from fogline.rules.world import land, overlays
from fogline.schema.characters import activity
from fogline.schema.world.declarations import CustomFieldType
from fogline.storage.world.feed import FeedKind
from fogline.views.map.routes import SafetyRating
from fogline.views.map.sites import SiteState
from fogline.views.map.tiles import SitePresence
from fogline.views.trade.trade import MarketOrder
from fogline.views.world import drafts

ENUMS = [
    enum(
        KnowledgeState,
        "How much a map knows of a hex. Each state can read all that the ones before it can.",
        UNKNOWN="Nothing but its coordinates.",
        RUMORED="From hearsay, or a middling chart.",
        TRAVERSED="A march crossed it.",
        SURVEYED="Seen from nearby during a survey.",
        EXPLORED="Survey work was done in the hex.",
        CHARTED="Recorded on a chart, or learned from a good one.",
        STALE="Was EXPLORED or CHARTED, and its freshness has fallen too low.",
    ),
    enum(land.TerrainFamily, "What a hex is made of. Ocean and lake are impassable without a road or trail."),
    enum(CustomFieldType, "What one of the game's own tile fields holds."),
    enum(
        SitePresence,
        "What a map can say of whether a hex has a site.",
        PRESENT="It has the one in `site`.",
        NONE="It was explored, and had none, not even a concealed one. Only a key with CONTENT_READ is told.",
        NONE_IN_SIGHT="It had none in plain sight. This says nothing of a concealed one.",
        NOT_RECORDED="It is known from a chart whose scale leaves some sites out.",
    ),
    enum(land.BiomeHint, "What hearsay can tell of the terrain."),
    enum(land.MovementClass, "The best way through a hex."),
    enum(land.ElevationBand, "How high a hex lies."),
    enum(land.HazardLevel, "No hazard tags, one, or more. It says nothing of creatures."),
    enum(land.YieldBand, "How much a resource gives."),
    enum(land.Density, "How many creatures there are."),
    enum(land.Aggression, "How creatures meet a traveller."),
    enum(land.DriftTier, "How fast knowledge of a hex goes out of date."),
    enum(SkillBand, "A character's standing in a skill."),
    enum(Armor, "Heavier armor slows a march."),
    enum(CodexKind, "An honour in the codex.", SURVEY_MASTER="Surveyed the whole of an area in person."),
    enum(
        AtlasPart, "A part of the atlas that can be drawn from the truth.", AREAS="Areas, and their regions."
    ),
    enum(
        SiteState,
        "What one map knows of a site.",
        PARTIAL="Seen, with hexes on or beside it still unexplored.",
        DISCOVERED="Explored, with every hex beside it.",
        STALE="At least one of its hexes is STALE.",
    ),
    enum(
        places.PlaceKind,
        "Where a place stands in the tree. The last three are encounters, and lead no further.",
        WORLD="The root.",
        SETTLEMENT="In a site. It leads to shop, quest and combat encounters.",
        WILDERNESS="In a site, such as a dungeon. It leads to combat encounters.",
    ),
    enum(
        places.Zoom,
        "How near a place is seen, from the farthest. Each level shows all that the one before it does.",
    ),
    enum(places.PlaceTokenKind, "What a token stands for."),
    enum(
        SafetyRating,
        "The worst that a map knows of a route, creatures aside.",
        SAFE="Every hex is known, with no hazard or warning.",
        UNCERTAIN="No known danger, but some hexes are guesses or stale.",
        RISKY="It crosses a MODERATE hazard.",
        DANGEROUS="It crosses a HIGH hazard, or a hex under a warning.",
    ),
    enum(
        ExpeditionKind,
        "What a party does after marching its path.",
        MARCH="Nothing more.",
        ROUTE_SURVEY="Explores the path, start included, and surveys its neighbours.",
        AREA_SWEEP="Explores around the target, as far as the leader's skill allows, "
        "and surveys the next ring.",
        SITE_VERIFICATION="Explores a site, a lead, or a rumored, stale or disputed hex, and its neighbours.",
        EMERGENCY_RECON="Surveys the hexes with hazard tags around the target, and no others.",
    ),
    enum(
        ExpeditionStatus,
        "Where an expedition stands.",
        BLOCKED="It stopped before an impassable hex, and did no survey work.",
        RECALLED="It was ended, or the requester left its party, on the last hex reached, "
        "with no survey work.",
        STRAYED="It was lost, came upon familiar ground where it had not expected to, and stopped there.",
    ),
    enum(
        Scope,
        "What a key may be used for. It gains values over time.",
        MAP_READ="Tiles up to SURVEYED detail.",
        MAP_WRITE="Placing, editing and deleting markers, and passing on and dismissing rumors.",
        CONTENT_READ="The hidden content layer, on whichever map.",
        CHARTS_READ="Charts, their lineage and their grants.",
        CHARTS_WRITE="Drawing, copying, merging, consuming, giving and sharing charts.",
        EXPEDITIONS_READ="Expeditions and parties.",
        EXPEDITIONS_WRITE="Setting out, forming parties, taking a fix and opening sites.",
        GUILD_READ="Guilds, and their archives.",
        GUILD_WRITE="Founding, joining and running guilds, and adding to their archives.",
        TRADE="Coins, the market and contracts. It includes MARKET_READ.",
        KEYS="Making, listing and revoking keys.",
        ADMIN="The game master's. It includes OBSERVE, FEED_READ and METRICS_READ.",
        OBSERVE="For the game's own server: `observe`. No player has it.",
        MARKET_READ="Listings and past sales, with no coins and no spending.",
        FEED_READ="For the game's own server: `admin { feed }`. No player has it.",
        METRICS_READ="For a scraper: `GET /metrics`. No player has it.",
    ),
    enum(
        ErrorCode,
        "Why a mutation was refused. It gains values over time.",
        NOT_FOUND="It does not exist, or the requester may not see it.",
    ),
    enum(
        charts.ChartKind,
        "The shape of a chart.",
        TILE_SNAPSHOT="A few connected hexes.",
        ROUTE_CHART="Hexes in path order.",
        MAP_SHEET="Connected hexes.",
        SITE_CHART="A site's known footprint, and its approach.",
    ),
    enum(
        ChartScale,
        "How much ground a chart may cover, and what it may show. "
        "Terrain, roads and areas show at every scale.",
        STRUCTURAL="A few hexes: sites, hazards, creatures and treasure, but no resources.",
        SETTLEMENT="A town and its edge: every site in plain sight.",
        REGIONAL="Everything that field work finds.",
        COUNTY="Settlements, great mines and trails.",
        DUCHY="Towns and cities.",
        KINGDOM="Cities.",
        CONTINENT="Cities, over more ground.",
        WORLD="Cities, over the most ground.",
    ),
    enum(
        charts.ChartDetail,
        "How much of a hex a chart records.",
        TERRAIN_ONLY="Reads and teaches as SURVEYED.",
    ),
    enum(
        charts.ChartOrigin,
        "How a chart was made.",
        REDRAWN="From field work that its maker had charted already, with a copy's losses.",
        ISSUED="By the game, with no maker.",
        REVERIFIED="From new field work over an older chart's hexes.",
    ),
    enum(
        charts.AnnotationLayer,
        "What an annotation is about. NOTE is the finest layer, and HAZARD the coarsest.",
    ),
    enum(
        charts.GrantScope, "Who a grant is for.", CONTRACT="Whoever has taken the contract, until it closes."
    ),
    enum(merging.MergeKind, "What brought a merge about."),
    enum(
        merging.MergeReason,
        "The first test on which two records differed.",
        OWN_LATER_SIGHTING="A chart never replaces what the holder saw later in person.",
        NEWER="It was offered last on a full tie, or its field work came after a dispute arose.",
        IDENTICAL="The map had this very record.",
    ),
    activity.KINDS,
    enum(trade.LedgerReason, "Why coins moved.", ISSUED="By the game's word."),
    enum(trade.ContractStatus, "Where a contract stands."),
    enum(MarketOrder, "The order of the market, by the covers."),
    enum(
        guilds.GuildRank,
        "A member's say in a guild.",
        OFFICER="Invites, and removes or sets the permissions of plain members.",
        LEADER="Also sets ranks and policy. A guild has one.",
    ),
    enum(
        guilds.ArchivePermission,
        "What a member may do with the archive.",
        SUBMIT="Submit charts, and place pins.",
    ),
    enum(guilds.ArchiveIntake, "What an archive takes.", COPY="A copy, made at the contributor's skill."),
    enum(guilds.ArchiveMerging, "When an entry joins the merged map.", CURATED="On a curator's word."),
    enum(
        guilds.EntryStatus,
        "What became of an archive's entry.",
        WITHDRAWN="By the game master. Only its provenance stays.",
    ),
    enum(
        orders.WorkOrderKind,
        "What a work order asks for.",
        SURVEY="Field work that betters the merged map and is not stale, or any from after the posting.",
        VERIFY="Field work from after the posting.",
    ),
    enum(
        orders.WorkOrderStatus,
        "Where a work order stands.",
        OPEN="No one has claimed it.",
        DONE="The archive has merged the work for every hex.",
    ),
    enum(
        FeedKind,
        "What a feed entry tells of. It gains values over time.",
        WORLD_MADE="`worldId`, `name`.",
        GAME_MASTER_ACTED="`mutation`, its `input`, and `actingFor` where it stood in for a character.",
        EXPEDITION_ENDED="`expeditionId`, `kind`, `status`, `characterIds`, `endedOn`, `lost`.",
        AREA_MASTERED="`characterId`, `areaId`.",
        CHART_MADE="`chartId`, `makerId`, `origin`, `sourceIds`.",
        CHART_MOVED="`chartId`, `fromId`, `toId`. The last is a guild's where it went to an archive.",
        CHART_SOLD="`chartId`, `listingId`, `sellerId`, `buyerId`, `price`.",
        CHART_STOLEN="`chartId`, `thiefId`, `victimId`. A CHART_MOVED follows.",
        CARE_PACKAGE_GIVEN="`characterId`, `parentIds`, `chartIds`.",
        CHART_DESTROYED="`chartId`, `holderId`. Consuming and merging destroy charts too.",
        CONTRACT_POSTED="`contractId`, `posterId`, `reward`.",
        CONTRACT_CLOSED="`contractId`, `posterId`, `reward`, `status`, and `takerId` where it was paid.",
        SITE_OPENED="`characterId`, `siteKey`, `siteKind`, `hex`, `xp`.",
        EXPEDITION_LEFT="`expeditionId`, `characterId`, `endedOn`, `lost`. The others go on.",
        GUILD_ENDED="`guildId`, `name`.",
    ),
    enum(
        navigation.NavigationAid,
        "The best help that a navigator had.",
        STARS="A clear sky by night.",
        SUN="A clear sky by day.",
    ),
    enum(
        overlays.OverlayShape,
        "What an overlay's hexes stand for.",
        LINE="Straight strokes from hex to hex, in order.",
        REGION="The ground that it covers, which need not be connected.",
    ),
    enum(overlays.OverlayStyle, "How a line, or the edge of a region, is drawn."),
    enum(
        drafts.OverlayStatus,
        "What players see of a draft.",
        PRIVATE="Nothing.",
        PUBLISHED="The draft as it is.",
        CHANGED="The draft as it was when last published.",
    ),
    enum(
        DrawingShape,
        "What a drawing's hexes stand for. Rooms are for a STRUCTURAL chart or a chart of a place, and the "
        "rest for any other.",
        STAMP="A small picture on each.",
        LINE="A smooth line through them, in order.",
        REGION="The ground that it encloses.",
    ),
    enum(senses.Direction, "Toward one of a hex's six neighbours."),
    enum(
        senses.TraceStrength,
        "How much of a stir creatures make. It tells neither their kind nor their number.",
    ),
]

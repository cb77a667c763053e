"""Random worlds, and second versions of them that differ in everything that has not been learned."""

from enum import Enum
from random import Random

from msgspec.structs import replace

from fogline.rules.expeditions.vistas import VANTAGE
from fogline.rules.hexes import Hex, Size, rim
from fogline.rules.map.records import EXPLORED, RUMORED, SURVEYED, TRAVERSED, UNKNOWN
from fogline.rules.ruleset import Rules
from fogline.rules.world import land
from fogline.rules.world.heights import Heightmap
from fogline.rules.world.own_fields import TERRAIN_KIND
from fogline.rules.world.tile_fields import with_values
from fogline.worlds.atlas import draw_atlas
from fogline.worlds.draft import WorldDraft

# Two chunks wide, and small enough to ask about whole.
SIZE = Size(26, 7)
HOME = Hex.at(19, 3)
AREAS = (
    land.Area(1, "Hearth", "East"),
    land.Area(2, "Marches", "East", 150),
    land.Area(3, "Far Side", "West"),
)

USUAL = Rules()


def random_value(field, rng):
    def item():
        if issubclass(field.type, Enum):
            return rng.choice(list(field.type))
        usual = {
            int: [-1, 0, 1, 2, 5, 50],
            float: [0.0, 0.25, 1.0],
            bool: [True, False],
            str: ["iron", "bog"],
        }
        return rng.choice(field.choices or usual[field.type])

    return field.checked([item() for _ in range(rng.randrange(3))] if field.is_list else item())


def random_land(rng, rules=USUAL):
    made = _with_own_fields(rng)
    values = {field: random_value(field, rng) for field in rules.fields.extra if rng.random() < 0.8}
    if rules.terrains and rng.random() < 0.25:
        values[TERRAIN_KIND] = rng.choice(sorted(rules.terrains))
    elif made.terrain_kind in rules.terrains:
        values[TERRAIN_KIND] = None
    return with_values(made, rules.land.completed(values, made))


def _with_own_fields(rng):
    def some(*choices):
        return tuple(choice for choice in choices if rng.random() < 0.25)

    def any_of(enum):
        return rng.choice(list(enum))

    key = rng.choice("abcdef")
    return land.TrueHex(
        terrain=rng.choice([*land.TerrainFamily, *[land.TerrainFamily.PLAINS] * 5]),
        movement_class=rng.choice([*land.MovementClass, *[land.MovementClass.WILDERNESS] * 3]),
        elevation_band=any_of(land.ElevationBand),
        water_coverage=rng.randrange(101) / 100,
        drift_tier=any_of(land.DriftTier),
        area_id=rng.choice([2, 3, None]),
        terrain_kind=rng.choice([None, "moor", "waste"]),
        hazard_tags=some("bog", "rockfall"),
        visibility_tags=some("mist", "vantage"),
        resources=some(land.ResourceNode("iron", any_of(land.YieldBand))),
        creatures=some(land.CreaturePresence("wolf", any_of(land.Density), any_of(land.Aggression))),
        treasure_flags=some("cache"),
        site=next(iter(some(land.TrueSite(key, "ruin", f"Ruin {key}", rng.random() < 0.5))), None),
    )


def random_world(rng, rules=USUAL):
    hexes = {hex: random_land(rng, rules) for hex in SIZE.hexes()}
    town = land.TrueSite("home", land.TOWN, "Home")
    hexes[HOME] = replace(hexes[HOME], movement_class=land.MovementClass.ROAD, site=town, area_id=1)
    atlas = draw_atlas(hexes, AREAS)
    return WorldDraft("Twin", SIZE, hexes, AREAS, replace(atlas, landmarks=atlas.towns), **_origins(rng))


def with_other_secrets(draft, depths, hazards_known, rng, rules=USUAL):
    """Like `draft` only as deep as each hex has been seen."""
    hexes = {
        hex: _other_land(each, depths.get(hex, UNKNOWN), hex in hazards_known, rng, rules)
        for hex, each in draft.hexes.items()
    }
    beside = rim(depths) | set(depths)
    for hex in sorted(beside.intersection(hexes)):
        hexes[hex] = _stirring_alike(draft.hexes[hex], hexes[hex], depths.get(hex, UNKNOWN), rules)
    for hex in sorted((beside | rim(beside) | hazards_known).intersection(hexes)):
        if depths.get(hex, UNKNOWN) < SURVEYED:
            hexes[hex] = _as_worth_a_look(draft.hexes[hex], hexes[hex])
    return WorldDraft(draft.name, draft.size, hexes, draft.areas, draft.atlas, **_origins(rng))


def _origins(rng):
    seed = rng.random()
    return {
        "seed": seed,
        "heights": Heightmap(*SIZE, Random(seed).randbytes(2 * SIZE.columns * SIZE.rows), 2**15),
    }


def _other_land(true, depth, hazards_known, rng, rules):
    if depth >= EXPLORED:
        return true
    other = random_land(rng, rules)
    while depth is RUMORED and rules.land.biome_hint(other) is not rules.land.biome_hint(true):
        other = random_land(rng, rules)
    if depth >= TRAVERSED or hazards_known:
        other = replace(other, hazard_tags=tuple(f"other {tag}" for tag in true.hazard_tags))
    if depth >= TRAVERSED:
        other = with_values(other, {it: it.get(true) for it in rules.fields if it.known_from is TRAVERSED})
        view = (VANTAGE,) if VANTAGE in true.visibility_tags else ()
        other = replace(
            other, visibility_tags=(*(tag for tag in other.visibility_tags if tag != VANTAGE), *view)
        )
    if depth is SURVEYED:
        in_plain_sight = true.site and not true.site.concealed
        site = true.site if in_plain_sight else other.site and replace(other.site, concealed=True)
        other = with_values(other, {it: it.get(true) for it in rules.fields if it.known_from is SURVEYED})
        other = replace(other, site=site, area_id=true.area_id)
    return other


def _stirring_alike(true, other, depth, rules):
    """From next door, a lake is seen for what it is, and creatures are sensed, but not what or how many."""
    if depth >= EXPLORED:
        return other
    if land.TerrainFamily.LAKE in (true.terrain, other.terrain):
        is_declared = {true.terrain_kind, other.terrain_kind} & rules.terrains.keys()
        other = replace(
            other, terrain=true.terrain, terrain_kind=(true if is_declared else other).terrain_kind
        )
    swapped = (
        land.CreaturePresence("boar", land.Density(each.aggression), land.Aggression(each.density))
        for each in true.creatures
    )
    return replace(other, creatures=tuple(swapped))


def _as_worth_a_look(true, other):
    """A lead tells that there is a site in plain sight, and nothing of it."""
    if true.site and not true.site.concealed:
        return replace(other, site=land.TrueSite("other", "den", "Another Den"))
    return replace(other, site=other.site and replace(other.site, concealed=True))

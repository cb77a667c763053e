"""Fogline's own tile fields. One more entry makes one more: see docs/contributing/adding-a-field.md.

The rest of a tile is worked out from these, or says when and how well they were seen.
"""

from fogline.rules.map.records import EXPLORED, SURVEYED, TRAVERSED
from fogline.rules.world import land
from fogline.rules.world.tile_fields import TileField

TERRAIN = TileField("terrain", land.TerrainFamily, TRAVERSED, "What it is made of.")
TERRAIN_KIND = TileField("terrain_kind", str, TRAVERSED, "The game's own finer word, if any: desert, lava...")

OWN_FIELDS: tuple[TileField, ...] = (
    TERRAIN,
    TERRAIN_KIND,
    TileField("movement_class", land.MovementClass, TRAVERSED, "The best way through."),
    TileField("elevation_band", land.ElevationBand, SURVEYED, "How high it lies."),
    TileField("water_coverage", float, SURVEYED, "From 0 to 1.", between=(0, 1)),
    TileField("hazard_tags", str, SURVEYED, "The game's own words: rockfall, bog...", is_list=True),
    TileField("visibility_tags", str, SURVEYED, "The game's own words: vantage, mist...", is_list=True),
    TileField("resources", land.ResourceNode, EXPLORED, "What can be gathered.", is_list=True),
    TileField("creatures", land.CreaturePresence, EXPLORED, "What lives here.", is_list=True),
    TileField("treasure_flags", str, EXPLORED, "The game's own words: cache, relic...", is_list=True),
    TileField("drift_tier", land.DriftTier, EXPLORED, "How fast this kind of hex changes."),
)

"""Other words for Fogline's terrains. One that could mean two of them, such as water or moor, is left out."""

from fogline.rules.world.land import TerrainFamily

_WORDS = {
    TerrainFamily.PLAINS: "farm farmland field grass grassland heath meadow pasture prairie savanna savannah "
    "steppe",
    TerrainFamily.FOREST: "jungle rainforest taiga tree wood woodland",
    TerrainFamily.MARSH: "bog fen marshes marshland mire swamp swampland wetland",
    TerrainFamily.HILLS: "foothill hilly",
    TerrainFamily.MOUNTAIN: "mountainous peak",
    TerrainFamily.OCEAN: "sea",
    TerrainFamily.LAKE: "loch pond",
    TerrainFamily.RIVER: "brook creek stream",
}
SYNONYMS = {
    word + ending: terrain
    for terrain, words in _WORDS.items()
    for word in words.split()
    for ending in ("", "s")
}

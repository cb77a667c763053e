import pytest

from fogline.rules.world.land import (
    Aggression,
    CreaturePresence,
    Density,
    DriftTier,
    ElevationBand,
    MovementClass,
    ResourceNode,
    TerrainFamily,
    TrueHex,
    TrueSite,
    YieldBand,
)
from fogline.worlds import legend as legends
from fogline.worlds.draft import WorldError
from fogline.worlds.fields import Vocabulary
from tests.worlds.tiled_maps import legend


def read_legend(path):
    words = Vocabulary()
    return {id: words.land_of(values) for id, values in legends.read_legend(path, words).items()}


def test_a_terrain_is_named_in_any_case_and_brings_its_own_height_and_water(tmp_path):
    assert read_legend(
        legend(tmp_path, '7 = "Forest"', '"8" = " MOUNTAIN "', '9 = { terrain = "lake" }')
    ) == {
        7: TrueHex(TerrainFamily.FOREST),
        8: TrueHex(TerrainFamily.MOUNTAIN, elevation_band=ElevationBand.HIGHLAND),
        9: TrueHex(TerrainFamily.LAKE, water_coverage=1.0),
    }


def test_a_table_can_set_every_field_of_a_hex_but_its_area(tmp_path):
    entry = """
        [tiles.3]
        terrain = "hills"
        terrain_kind = "moor"
        movement_class = "Trail"
        elevation_band = "peak"
        water_coverage = 0.25
        drift_tier = "fast"
        hazard_tags = ["bog", "bog", "cold"]
        visibility_tags = ["mist"]
        treasure_flags = ["hoard"]
        resources = [{ kind = "peat", yield_band = "rich" }, { kind = "tin" }]
        creatures = [{ kind = "wolves", density = "sparse", aggression = "hostile" }]
        site = { kind = "den", name = "Wolf Tor", concealed = true }
    """
    assert read_legend(legend(tmp_path, entry))[3] == TrueHex(
        terrain=TerrainFamily.HILLS,
        terrain_kind="moor",
        movement_class=MovementClass.TRAIL,
        elevation_band=ElevationBand.PEAK,
        water_coverage=0.25,
        drift_tier=DriftTier.FAST,
        hazard_tags=("bog", "cold"),
        visibility_tags=("mist",),
        treasure_flags=("hoard",),
        resources=(ResourceNode("peat", YieldBand.RICH), ResourceNode("tin", YieldBand.FAIR)),
        creatures=(CreaturePresence("wolves", Density.SPARSE, Aggression.HOSTILE),),
        site=TrueSite("", "den", "Wolf Tor", concealed=True),
    )


@pytest.mark.parametrize("more", ['movement_class = "road"', 'site = { kind = "town" }'])
def test_roads_and_towns_drift_slowly_unless_told_otherwise(tmp_path, more):
    assert (
        read_legend(legend(tmp_path, f'1 = {{ terrain = "plains", {more} }}'))[1].drift_tier is DriftTier.SLOW
    )


def test_a_line_left_blank_says_nothing(tmp_path):
    assert read_legend(legend(tmp_path, '1 = ""')) == {}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_legend_saved_on_windows_reads_the_same(tmp_path, encoding):
    path = tmp_path / "legend.toml"
    path.write_bytes('[tiles]\r\n1 = { terrain = "forest", terrain_kind = "forêt" }\r\n'.encode(encoding))
    assert read_legend(path)[1].terrain_kind == "forêt"


def forest(more: str) -> str:
    return f'[tiles]\n1 = {{ terrain = "forest", {more} }}'


MISTAKES = [
    ("", "has no [tiles] table"),
    ('7 = "forest"', '"7" outside [tiles]'),
    ("[tiles]\n7 = forest", "not valid TOML"),
    ("[tiles]\n7 = " + "9" * 5000, "a number is too long"),
    ("[tiles]\nforest = 7", "tiles.forest: This is not a tile id"),
    ('[tiles]\n0 = "plains"', "start at 1"),
    ('[tiles]\n2147483655 = "plains"', "Write it as 7"),
    ('[tiles]\n7 = "plains"\n07 = "lake"', "listed twice"),
    ('[tiles]\n7 = "tundra"', 'tiles.7: "tundra" is unknown. Use one of: plains, forest, marsh'),
    ('[tiles]\n1-5 = "lake"\n4-9 = "hills"', "Tile 4 is listed twice"),
    ('[tiles]\n9-1 = "lake"', "Write this range as 1-9"),
    ('[tiles]\n1-200000000 = "lake"', "at most 100,000 tiles"),
    ('[tiles]\nswamp = "marsh"', "A word goes under [words]"),
    ('[words]\nMoor = "hills"\nmoor = "marsh"', "words.moor: This word is listed twice"),
    ('[words]\nblank = "road"', "words.blank: Give a terrain"),
    ("[tiles]\n7 = 2", "Write a name here"),
    ("[tiles]\n7 = {}", "has no terrain"),
    (forest("area_id = 1"), "tiles.1.area_id: This key is unknown"),
    (forest('drift_tier = "never"'), "slow, medium, fast, extreme"),
    (forest("water_coverage = 50"), "from 0 to 1"),
    (forest("water_coverage = nan"), "from 0 to 1"),
    (forest("water_coverage = true"), "from 0 to 1"),
    (forest('terrain_kind = "a\\u0000"'), "control character"),
    (forest('hazard_tags = "bog"'), "a list of words"),
    (forest('hazard_tags = ["bog", " "]'), "tiles.1.hazard_tags.1: This text cannot be empty"),
    (forest('resources = ["iron"]'), "tiles.1.resources.0: Write a table"),
    (forest('creatures = { kind = "elk" }'), "a list of tables"),
    (forest('site = { name = "Keep" }'), "has no kind"),
    (forest('site = { kind = "den", concealed = "yes" }'), "true or false"),
]


@pytest.mark.parametrize(("text", "cause"), MISTAKES, ids=[cause for _, cause in MISTAKES])
def test_a_mistake_is_refused_with_its_file_place_and_fix(tmp_path, text, cause):
    path = tmp_path / "legend.toml"
    path.write_text(text)
    with pytest.raises(WorldError) as caught:
        read_legend(path)
    assert str(caught.value).startswith(str(path))
    assert cause in str(caught.value)

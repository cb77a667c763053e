import base64
import json
import re
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from fogline.rules.hexes import Hex
from fogline.rules.world import land
from fogline.worlds.draft import WorldError
from fogline.worlds.fields import Vocabulary
from fogline.worlds.files import Upload
from fogline.worlds.formats import import_world
from fogline.worlds.worldfile import shapes, write_world_file

PAGE = (Path(__file__).parents[2] / "docs/game-masters/world-file.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```json\n(.*?)```", PAGE, re.S)[1]


def read(text):
    return import_world(Upload("w.json", text.encode())).draft


def test_the_documented_file_is_read_and_written_back_byte_for_byte():
    """Files like it are in people's hands, so this example must go on being read."""
    draft = read(EXAMPLE)
    assert draft.hexes[Hex(0, 0)].site == land.TrueSite("gull", "town", "Gullhaven")
    assert draft.hexes[Hex(1, 0)].creatures[0].aggression is land.Aggression.HOSTILE
    assert (draft.seed, draft.areas[0].change_rate, draft.atlas_areas) == (7, 150, {Hex(1, 0): None})
    assert write_world_file(draft).decode() == EXAMPLE


def test_both_forms_have_a_place_for_every_field_of_a_hex():
    true = {*land.TrueHex.__struct_fields__} - {"area_id", "published_area_id", "extra"}
    assert true == {*shapes.SavedHex.__struct_fields__} - {"q", "r", "area", "atlas_area", "fields"}
    assert true - {"site"} | {f"site_{name}" for name in land.TrueSite.__struct_fields__} <= {
        *Vocabulary().parsers
    }
    assert land.TrueSite.__struct_fields__ == shapes.SavedSite.__struct_fields__


FAULTS = [
    ('"version": 1', '"version": 3, "moons": []', "version 3, from a newer Fogline"),
    ('"version": 1', '"version": true', "at version: This must be a whole number"),
    ('"version": 1', '"version": 1, "moons": []', "unknown field `moons`"),
    ('"rows": 1,', '"rows": 1', "line 7, column 2: This is not valid JSON"),
    ('"rows": 1', '"rows": 2', "at hexes: (0, 1) is missing"),
    ('"rows": 1', '"rows": 4001', "too large"),
    ('"q":1', '"q":0', "at hexes[1]: (0, 0) is listed twice"),
    ('"q":1', '"q":2', "at hexes[1]: (2, 0) is outside the world"),
    ('"hostile"', '"cross"', 'at hexes[1].creatures[0].aggression: "cross" is unknown'),
    ('"water_coverage":0.25', '"water_coverage":25', "at hexes[1].water_coverage: Expected `float` <= 1.0"),
    ('"key":"gull"', '"key":"a\\u0000"', "at hexes[0].site.key: This text cannot hold"),
    ('"area":1,', '"area":9,', "at hexes[1].area: No entry of areas has the id 9"),
    ('"hex_count":1', '"hex_count":0', "at atlas.areas[0].hex_count"),
    ('"center":[0,0]', '"center":[0,9]', "at atlas.areas[0].center: (0, 9) is outside"),
    ('"#6d3fc0"', '"url(x)"', "at overlays[0].color"),
    ('"link":1', '"link":7', "at places[0].tokens[0].link: A link is the number"),
    ('"width":2', '"width":3', "at heightmap.samples: This holds 4 bytes"),
    ('"seed": "7"', '"seed": ' + "[" * 100_000, "nested too deeply"),
]


@pytest.mark.parametrize(("old", "new", "message"), FAULTS, ids=[message for *_, message in FAULTS])
def test_a_fault_is_refused_with_its_place(old, new, message):
    with pytest.raises(WorldError, match=re.escape(message)):
        read(EXAMPLE.replace(old, new))


def test_a_file_that_another_program_has_rewritten_is_the_same_world():
    rewritten = json.dumps(json.loads(EXAMPLE, parse_int=float), indent=4, sort_keys=True)
    assert read(rewritten.replace('"marsh"', '"MARSH"')) == read(EXAMPLE)


def test_images_that_unpack_to_too_much_are_refused_from_their_headers():
    Image.new("1", (8000, 8000)).save(png := BytesIO(), "PNG")
    header = {"zoom": "city", "data": base64.b64encode(png.getvalue()[:100]).decode()}
    world = json.loads(EXAMPLE) | {"places": [{"kind": "world", "name": "Vast", "images": [header]}] * 200}
    with pytest.raises(WorldError, match="at places: The images unpack to 12,800,000,000 pixels"):
        read(json.dumps(world))

import json

import pytest

from fogline.worlds.files import Upload
from fogline.worlds.formats import import_world
from fogline.worlds.tiled import templates
from tests.worlds.test_tiled_objects import field, properties
from tests.worlds.tiled_maps import refusal

SECRET = properties(concealed="true", hazard_tags="traps")
OPEN = properties(concealed="false", hazard_tags="")
FILES = {
    "land.tsx": '<tileset><tile id="0" type="plains"/><tile id="1" type="camp"/><tile id="2" type="tower"/>'
    "</tileset>",
    # A template numbers tiles in its own way, and finds its tileset from its own folder.
    "things/camp.tx": '<template><tileset firstgid="11" source="../land.tsx"/>'
    f'<object name="Camp" gid="12" width="32" height="32">{SECRET}</object></template>',
    "things/ruin.tx": '<template><object name="Old" class="ruin" width="60" height="80" rotation="20">'
    "<ellipse/></object></template>",
    "things/way.tj": json.dumps(
        {"type": "template", "object": {"type": "road", "polyline": [{"x": 0, "y": 0}, {"x": 0, "y": 64}]}}
    ),
}
LAND = '<tileset firstgid="1" source="land.tsx"/>'
TILE = 'width="32" height="32"'
# Each object, and what it is once detached.
OBJECTS = {
    "as it is": (
        'template="things/camp.tx" x="48" y="64">',
        f'name="Camp" gid="2" x="48" y="64" {TILE}>{SECRET}',
    ),
    "a name and properties": (
        f'template="things/camp.tx" name="Two" x="96" y="32">{OPEN}',
        f'name="Two" gid="2" x="96" y="32" {TILE}>',
    ),
    "another tile": (
        'template="things/camp.tx" gid="3" x="96" y="160">',
        f'name="Camp" gid="3" x="96" y="160" {TILE}>{SECRET}',
    ),
    "turned back": (
        'template="things/ruin.tx" x="34" y="40" rotation="0">',
        'name="Old" type="ruin" x="34" y="40" width="60" height="80"><ellipse/>',
    ),
    "a class and a size": (
        'template="things/ruin.tx" name="" type="den" x="100" y="170" width="10" height="10">',
        'name="Old" type="den" x="100" y="170" width="10" height="10" rotation="20"><ellipse/>',
    ),
    "in JSON": (
        'template="things/way.tj" x="136" y="32">',
        'type="road" x="136" y="32"><polyline points="0,0 0,64"/>',
    ),
    "another shape": (
        'template="things/way.tj" x="16" y="16"><polygon points="0,0 75,0 0,75"/>',
        'type="road" x="16" y="16"><polygon points="0,0 75,0 0,75"/>',
    ),
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "things").mkdir()
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.mark.parametrize(("linked", "detached"), OBJECTS.values(), ids=OBJECTS)
def test_an_object_made_from_a_template_is_the_same_as_one_detached(folder, linked, detached):
    expected = import_world(field(folder, f"<object {detached}</object>", tiles=LAND))
    assert 'Layer "Things": 1 object.' in expected.read
    path = field(folder, f"<object {linked}</object>", tiles=LAND)
    assert import_world(path) == expected
    sent = {name.removeprefix("things/"): text.encode() for name, text in FILES.items()}
    assert import_world(Upload(path.name, path.read_bytes(), sent)) == expected


def test_a_template_that_cannot_be_read_is_reported(folder):
    (folder / "bad.tx").write_text('<template><object x="far"/></template>')
    (folder / "things/land.tx").write_text(FILES["things/camp.tx"].replace("../", ""))
    names = ["gone.tx", "land.tsx", "bad.tx", "things/land.tx"]
    path = field(folder, *(f'<object id="{id}" template="{name}"/>' for id, name in enumerate(names)))
    told = "\n".join(import_world(path).passed_over)
    assert "whose template cannot be read: id 0, id 1, id 2." in told
    for cause in (
        "gone.tx: No such",
        "land.tsx is not a Tiled template",
        "object.x",
        "things/land.tsx: No such",
    ):
        assert cause in told
    uploaded = import_world(Upload(str(path), path.read_bytes()))
    assert "bad.tx: it was not sent" in "\n".join(uploaded.passed_over)


def test_too_many_templates_are_refused(folder, monkeypatch):
    monkeypatch.setattr(templates, "MAX_TEMPLATES", 1)
    objects = ('<object template="things/ruin.tx"/>', '<object template="things/way.tj"/>')
    assert "more than 1 templates" in refusal(field(folder, *objects))

"""Declared terrains and fields through the game master's routes and commands."""

from io import BytesIO

import pytest
from PIL import Image
from typer.testing import CliRunner

from fogline.cli.main import app
from fogline.commands.game import Superseded
from fogline.commands.world.declarations import DeclarationsRefused, adopt_declarations
from fogline.commands.world.worlds import new_admin_token
from fogline.server.routes import world_files
from tests.map.test_pictures import fogged
from tests.support.client import GameMaster
from tests.support.declaring import serving
from tests.world.test_world_files import call, export, send

RULES = """
[terrains]
lava = { family = "lake", passable = true, color = "#ff00ff" }
[tile_fields]
magic = { type = "int", known_from = "explored" }
"""
SHEET = "column,row,terrain,magic\n" + "".join(f"{x},{y},lava,{x}\n" for x in range(3) for y in range(3))


def has_lava(png):
    colours = Image.open(BytesIO(png)).getcolors(2**20)
    return sum(count for count, (red, green, blue) in colours if min(red, blue) > green + 100) > 30


def test_declarations_travel_with_the_world_and_no_worker_misreads_them(tmp_path, monkeypatch):
    url, sheet, saved = f"sqlite:///{tmp_path}/fogline.db", tmp_path / "w.csv", tmp_path / "w.json"

    def command(rules, *words):
        (file := tmp_path / "rules.toml").write_text(rules)
        env = {"FOGLINE_DATABASE_URL": url, "FOGLINE_RULES_FILE": str(file)}
        return CliRunner().invoke(app, ["world", *map(str, words)], env=env, catch_exceptions=False).output

    monkeypatch.setattr(world_files, "LONGEST_IN_PROCESS", 0)
    with serving(RULES, url) as server:
        gm = GameMaster(server, server.run(new_admin_token(server.database)))
        assert "Terrain: 9 lava." in send(gm, content=SHEET).json()["read"]
        assert has_lava(call(gm, "GET", "/world/relief.png?pixels=100").content)
        assert has_lava(fogged(gm.character((1, 1))))
        before, exported = export(gm).content, export(gm, "csv").content

        # Without the rules, the values are hidden and still travel.
        assert "leaves out magic" in command("", "export", sheet)
        command("", "export", saved)
        assert "Kept but hidden" in command("", "import", saved, "--replace")
        assert (export(gm).content, export(gm, "csv").content) == (before, exported)

        refused = send(gm, content=before.replace(b'"int"', b'"float"'))
        assert (refused.status_code, "`version = 2`" in refused.json()["detail"]) == (422, True)
        assert export(gm).content == before

        sheet.write_text(SHEET)
        command(RULES.replace('"int"', '"text"'), "import", sheet, "--replace")
        with pytest.raises(Superseded):
            server.run(server.game.read_context())
        with pytest.raises(DeclarationsRefused, match="holds values of it as text"):
            server.run(adopt_declarations(server.game))

import gzip
from pathlib import Path

import pytest
from typer.testing import CliRunner

from fogline.cli.main import app
from fogline.cli.terminal import KNOWN_FAULTS

SHEET = Path(__file__).parents[2] / "examples/maps/hexes.csv"


def world(*arguments):
    return CliRunner().invoke(app, ["world", *map(str, arguments)], catch_exceptions=False).stdout


def test_a_world_goes_out_and_comes_back_and_no_slip_costs_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(KNOWN_FAULTS, match="no world yet"):
        world("export", "a.json")
    assert not list(tmp_path.iterdir())
    assert "Imported hexes: 4x3" in world("import", SHEET)
    world("export", "a.json")
    world("export", "hexes.CSV")
    first = Path("a.json").read_bytes()

    Path("bad.csv").write_text("q,r,terrain\n0,0,plains\n1,0,ash")
    Path("folder.csv").mkdir()
    for arguments, message in [
        (["import", "bad.csv", "--replace"], "bad.csv, row 3, column C"),
        (["import", "a.json"], "Pass --replace"),
        (["export", "a.json"], "exists already"),
        (["export", "a.xlsx"], "End the name in .json or .csv"),
        (["export", "gone/a.csv"], "Cannot write gone/a.csv"),
        (["export", "folder.csv", "--replace"], "Cannot write folder.csv"),
    ]:
        with pytest.raises(KNOWN_FAULTS, match=message):
            world(*arguments)
    assert list(tmp_path.glob(".*")) == []

    for source in ("b.json.gz", "hexes.CSV"):
        world("export", "b.json.gz", "--replace")
        world("import", source, "--replace")
        world("export", "b.json.gz", "--replace")
        assert gzip.decompress(Path("b.json.gz").read_bytes()) == first == Path("a.json").read_bytes()


def test_an_update_is_previewed_and_then_made_and_a_replacement_says_what_goes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("edit.csv").write_text("x,y,terrain\n0,0,swamp")
    assert world("import", SHEET, "--preview").endswith("Nothing was changed.\n")
    with pytest.raises(KNOWN_FAULTS, match="no world yet"):
        world("import", "edit.csv", "--update")
    assert not list(tmp_path.glob("*.db"))
    world("import", SHEET)
    update = "import", "edit.csv", "--update", "--layout", "even-q"
    assert "Would change:\n  1 hex: terrain on 1.\n  Column 1, row 0," in world(*update, "--preview")
    assert world(*update).endswith("to marsh.\nUpdated hexes.\n")
    assert world(*update).endswith("Changed:\n  nothing\nNothing was changed.\n")
    with pytest.raises(KNOWN_FAULTS, match="keeps the world"):
        world(*update, "--replace")
    with pytest.raises(KNOWN_FAULTS, match=r"12 hexes and their sites, 2 areas\. Save .* export"):
        world("import", "edit.csv")
    assert "would delete:\n  12 hexes" in world("import", "edit.csv", "--replace", "--preview")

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

    Path("bad.csv").write_text("q,r,terrain\n0,0,plains\n1,0,bog")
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

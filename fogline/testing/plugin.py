"""The pytest plugin. pytest loads it wherever Fogline is installed, so the fixtures import lazily."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from fogline.testing.game import SeededGame
    from fogline.testing.process import ServerProcess
    from fogline.testing.seeded import SeededServer

Servers = Callable[[Path | None, bool], "ServerProcess"]

_FILES = {
    "rules_file": "The rules file of the server that Fogline's fixtures give",
    "world_file": "The world file, spreadsheet or Tiled map that Fogline's fixtures use",
}
_FIXED = "Give Fogline's fixtures the same ids, tokens and dates in every run."
_MARKER = "fogline(rules_file=, world_file=, fixed=)"


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("fogline")
    for name, about in _FILES.items():
        parser.addini(f"fogline_{name}", f"{about}, relative to this configuration file.")
        group.addoption(f"--fogline-{name.replace('_', '-')}", metavar="PATH", help=f"{about}.")
    parser.addini("fogline_fixed", _FIXED, type="bool", default=False)
    group.addoption("--fogline-fixed", action="store_true", help=_FIXED)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", f"{_MARKER}: sets up Fogline's fixtures for this test.")


def _options(request: pytest.FixtureRequest) -> dict[str, Any]:
    """The nearest marker wins, then the command line, then the configuration."""
    config = request.config
    options: dict[str, Any] = {name: _file(config, f"fogline_{name}") for name in _FILES}
    options["fixed"] = config.getoption("fogline_fixed") or config.getini("fogline_fixed")
    markers = sorted(request.node.iter_markers_with_node("fogline"), key=lambda it: len(it[0].listchain()))
    for _, marker in markers:
        if marker.args or marker.kwargs.keys() - options.keys():
            pytest.fail(f"The marker takes only these keywords: {_MARKER}.", pytrace=False)
        for name, value in marker.kwargs.items():
            options[name] = request.path.parent / value if value and name in _FILES else value
    return options


def _file(config: pytest.Config, name: str) -> Path | None:
    if given := config.getoption(name):
        return config.invocation_params.dir / str(given)
    if given := config.getini(name):
        return (config.inipath.parent if config.inipath else config.invocation_params.dir) / str(given)
    return None


@pytest.fixture(scope="session")
def _fogline_servers(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Servers]:
    """One server process for each rules file, fixed or not, for the whole pytest session."""
    from fogline.testing.process import serving

    started: dict[tuple[Path | None, bool], ServerProcess | str] = {}
    with ExitStack() as running:

        def server(rules_file: Path | None, fixed: bool) -> "ServerProcess":
            if (key := (rules_file, fixed)) not in started:
                try:
                    started[key] = running.enter_context(serving(tmp_path_factory.mktemp("fogline"), *key))
                except RuntimeError as error:  # remembered, or every test would wait for it to fail again
                    started[key] = str(error)
            if isinstance(process := started[key], str):
                raise RuntimeError(process)
            return process

        yield server


@pytest.fixture
def fogline_server(request: pytest.FixtureRequest, _fogline_servers: Servers) -> Iterator["SeededServer"]:
    """A real Fogline server with a new world, a stopped clock, and a character with a hex in each state.

        def test_resources_show_once_explored(fogline_server):
            hex = fogline_server.hexes["EXPLORED"]
            assert fogline_server.player.tile(hex.q, hex.r).resources[0].kind == "iron"

    See `fogline.testing.seeded.SeededServer` for its attributes and methods.
    """
    from fogline.testing.seeded import seeded

    options = _options(request)
    process = _fogline_servers(options["rules_file"] or None, bool(options["fixed"]))
    with seeded(process, options["world_file"] or None) as server:
        yield server


@pytest.fixture
def fogline_game(fogline_server: "SeededServer") -> "SeededGame":
    """As `fogline_server`, with a town, a site, a guild, a lineage of charts and a listing.

        def test_the_market_has_a_copy_of_a_copy(fogline_game):
            (listing,) = fogline_game.player.market()
            assert listing.chart.id == fogline_game.lineage[2]

    See `fogline.testing.game.SeededGame` for its attributes.
    """
    from fogline.testing.game import SeededGame

    return SeededGame(fogline_server)

"""The pytest plugin. pytest loads it wherever Fogline is installed, so the fixtures import lazily."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from fogline.testing.process import ServerProcess
    from fogline.testing.seeded import SeededServer


def pytest_addoption(parser: pytest.Parser) -> None:
    about = "The rules file of the server that `fogline_server` gives"
    parser.addini("fogline_rules_file", f"{about}, relative to this configuration file.")
    parser.getgroup("fogline").addoption("--fogline-rules-file", metavar="PATH", help=f"{about}.")


def _rules_file(config: pytest.Config) -> Path | None:
    if given := config.getoption("fogline_rules_file"):
        return config.invocation_params.dir / str(given)
    if given := config.getini("fogline_rules_file"):
        return (config.inipath.parent if config.inipath else config.invocation_params.dir) / str(given)
    return None


@pytest.fixture(scope="session")
def _fogline_process(
    tmp_path_factory: pytest.TempPathFactory, pytestconfig: pytest.Config
) -> Iterator["ServerProcess"]:
    """One server process for the whole pytest session."""
    from fogline.testing.process import serving

    with serving(tmp_path_factory.mktemp("fogline"), _rules_file(pytestconfig)) as process:
        yield process


@pytest.fixture
def fogline_server(_fogline_process: "ServerProcess") -> Iterator["SeededServer"]:
    """A real Fogline server with a new world, a stopped clock, and a character with a hex in each state.

        def test_resources_show_once_explored(fogline_server):
            hex = fogline_server.hexes["EXPLORED"]
            assert fogline_server.player.tile(hex.q, hex.r).resources[0].kind == "iron"

    See `fogline.testing.seeded.SeededServer` for its attributes and methods.
    """
    from fogline.testing.seeded import seeded

    with seeded(_fogline_process) as server:
        yield server

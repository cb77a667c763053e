"""pytest loads this wherever Fogline is installed, so it imports the rest only when a test asks."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from fogline.testing.process import ServerProcess
    from fogline.testing.seeded import SeededServer


@pytest.fixture(scope="session")
def _fogline_process(tmp_path_factory: pytest.TempPathFactory) -> Iterator["ServerProcess"]:
    from fogline.testing.process import serving

    with serving(tmp_path_factory.mktemp("fogline")) as process:
        yield process


@pytest.fixture
def fogline_server(_fogline_process: "ServerProcess") -> Iterator["SeededServer"]:
    """A Fogline server with a new world, a stopped clock, and a character with a hex in each state."""
    from fogline.testing.seeded import seeded

    with seeded(_fogline_process) as server:
        yield server

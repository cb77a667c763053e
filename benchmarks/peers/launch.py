"""Starting a peer."""

import shutil
import sys
from contextlib import AbstractContextManager
from pathlib import Path

from benchmarks.load import BenchmarkError
from benchmarks.peers.packing import rules
from benchmarks.seeding.worlds import Seeded
from benchmarks.servers import Server, running

FOLDER = Path(__file__).parent


def check_installed() -> None:
    if not (shutil.which("node") and (FOLDER / "node_modules").is_dir()):
        raise BenchmarkError("The peers need Node 20 and their packages, which `make bench` installs.")


def node(world: Seeded, script: str) -> AbstractContextManager[Server]:
    return running(["node", str(FOLDER / script)], _environment(world) | {"NODE_ENV": "production"}, world)


def strawberry(world: Seeded) -> AbstractContextManager[Server]:
    return running([sys.executable, "-m", "benchmarks.peers.textbook"], _environment(world), world)


def _environment(world: Seeded) -> dict[str, str]:
    return {"PEER_DATABASE_URL": world.url, "PEER_RULES": rules()}

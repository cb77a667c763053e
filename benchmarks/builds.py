"""A version of Fogline to measure: this checkout, or a commit taken out of git."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path
from typing import NamedTuple

from benchmarks.load import BenchmarkError
from benchmarks.report import note

ROOT = Path(__file__).parent.parent


class Build(NamedTuple):
    name: str
    folder: Path
    packages: Path | None = None  # those that it pins differently

    def environment(self) -> dict[str, str]:
        """In which Python imports this build, whatever else is installed."""
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("FOGLINE_")}
        paths = os.pathsep.join(str(path) for path in (self.folder, self.packages) if path)
        # Without a safe path, the working folder would come first.
        return inherited | {"PYTHONPATH": paths, "PYTHONSAFEPATH": "1"}


HERE = Build("This checkout", ROOT)


def check_out(commit: str, folder: Path) -> Build:
    name = _run("git", "rev-parse", "--verify", "--short", "--end-of-options", f"{commit}^{{commit}}")
    build = Build(name.decode().strip(), folder, folder / "packages")
    with tarfile.open(fileobj=io.BytesIO(_run("git", "archive", build.name))) as archive:
        archive.extraction_filter = lambda member, _: member  # it is this repository's own
        archive.extractall(folder)
    if differing := sorted(_pins(folder) - _pins(ROOT)):
        note(f"Installing for {build.name}: {', '.join(differing)}")
        _run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", build.packages, *differing)
    return build


def _pins(folder: Path) -> set[str]:
    return {line for line in (folder / "constraints.txt").read_text().splitlines() if "==" in line}


def _run(*command: str | Path) -> bytes:
    done = subprocess.run(command, cwd=ROOT, capture_output=True)
    if done.returncode:
        raise BenchmarkError(f"`{' '.join(map(str, command))}` failed: {done.stderr.decode().strip()}")
    return done.stdout

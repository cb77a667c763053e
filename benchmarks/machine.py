"""The hardware and the versions that the figures belong to."""

import json
import os
import platform
import re
import shutil
import subprocess
from importlib.metadata import version
from pathlib import Path

from benchmarks.peers.launch import FOLDER
from benchmarks.report import table
from tests.support.postgres import Cluster

PYTHON_PACKAGES = ("strawberry-graphql", "graphql-core", "fastapi", "uvicorn", "asyncpg", "sqlalchemy")
NODE_PACKAGES = ("@apollo/server", "mercurius", "graphql-jit", "fastify", "graphql", "pg")


def describe(cluster: Cluster) -> None:
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    rows = [
        ["Hardware", f"{_processor()}, {os.cpu_count()} cores, {memory:.0f} GiB"],
        ["System", f"{platform.system()} {platform.release()}, load {os.getloadavg()[0]:.2f} at the start"],
        ["Database", _version_of(cluster.binaries / "postgres")],
        [f"Python {platform.python_version()}", ", ".join(f"{it} {version(it)}" for it in PYTHON_PACKAGES)],
    ]
    manifests = [FOLDER / "node_modules" / name / "package.json" for name in NODE_PACKAGES]
    installed = [json.loads(path.read_text()) for path in manifests if path.exists()]
    if installed and shutil.which("node"):
        packages = ", ".join(f"{it['name']} {it['version']}" for it in installed)
        rows.append([f"Node {_version_of('node')}", packages])
    table("Machine", ["Part", "Version"], rows)


def _processor() -> str:
    listing = Path("/proc/cpuinfo")
    found = listing.exists() and re.search(r"model name\s*: (.+)", listing.read_text())
    return found[1] if found else platform.processor() or platform.machine()


def _version_of(program: str | Path) -> str:
    return subprocess.run([program, "--version"], capture_output=True, text=True, check=True).stdout.strip()

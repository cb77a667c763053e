"""What a worker's process has used, as Linux tells it."""

import re
from pathlib import Path


class Worker:
    def __init__(self, pid: int) -> None:
        self._folder = Path(f"/proc/{pid}")

    def loop_seconds(self) -> float:
        """CPU time of the thread that runs the event loop. Other work on the machine does not add to it."""
        return int((self._folder / "schedstat").read_text().split()[0]) / 1e9

    def cpu_seconds(self) -> float:
        """Of all its threads."""
        return sum(int(each.read_text().split()[0]) for each in self._folder.glob("task/*/schedstat")) / 1e9

    def megabytes(self) -> float:
        return self._status("VmRSS")

    def peak_megabytes(self) -> float:
        return self._status("VmHWM")

    def forget_peak(self) -> None:
        (self._folder / "clear_refs").write_text("5")

    def _status(self, name: str) -> float:
        return int(re.search(rf"{name}:\s*(\d+) kB", (self._folder / "status").read_text())[1]) * 1024 / 1e6

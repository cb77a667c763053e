"""What a worker's process has used, as Linux tells it."""

import re
import time
from pathlib import Path


class Worker:
    def __init__(self, pid: int) -> None:
        self._pid, self._folder = pid, Path(f"/proc/{pid}")

    def loop_seconds(self) -> float:
        """CPU time of the thread that runs the event loop. Other work on the machine does not add to it."""
        return int((self._folder / "schedstat").read_text().split()[0]) / 1e9

    def cpu_seconds(self) -> float:
        """Of all its threads, even those that have ended."""
        return time.clock_gettime(~self._pid << 3 | 2)  # the clock that `clock_getcpuclockid` gives

    def queued_seconds(self) -> float:
        """How long the event loop has had work to do and no core to do it on."""
        return int((self._folder / "schedstat").read_text().split()[1]) / 1e9

    def megabytes(self) -> float:
        return self._status("VmRSS")

    def peak_megabytes(self) -> float:
        return self._status("VmHWM")

    def forget_peak(self) -> None:
        (self._folder / "clear_refs").write_text("5")

    def _status(self, name: str) -> float:
        return int(re.search(rf"{name}:\s*(\d+) kB", (self._folder / "status").read_text())[1]) * 1024 / 1e6

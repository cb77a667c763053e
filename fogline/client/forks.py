"""Per-process values. After `fork()` the child has none of the parent's threads, and shares its sockets."""

import os
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class PerProcess(Generic[T]):
    """A value that each process makes for itself, when it first needs it."""

    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make
        # A parent process's value is kept and never touched: closing it, or letting it be garbage collected,
        # could end the parent's streams.
        self._made: dict[int, T] = {}
        # A lock for each process: the parent's may have been held at the fork, by a thread that is gone.
        self._locks: dict[int, threading.Lock] = {}

    @property
    def inherited(self) -> bool:
        """Whether a parent process had made its value before the fork."""
        return any(pid != os.getpid() for pid in self._made)

    def peek(self) -> T | None:
        """This process's value, or None if it has not been made yet."""
        return self._made.get(os.getpid())

    def get(self) -> T:
        pid = os.getpid()
        with self._locks.setdefault(pid, threading.Lock()):
            if pid not in self._made:
                self._made[pid] = self._make()
            return self._made[pid]

"""Work that several methods need, done once while memory allows."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar

T = TypeVar("T")


class SharedWork:
    """A cache for threads. Past ``most_rows`` in all, it forgets what was used longest ago."""

    def __init__(self, most_rows: int) -> None:
        self._most_rows = most_rows
        self._kept: dict[Hashable, tuple[Any, int]] = {}
        self._turns: dict[Hashable, Lock] = {}
        self._lock = Lock()

    def get(self, key: Hashable, compute: Callable[[], T], rows: Callable[[T], int]) -> T:
        with self._turns.setdefault(key, Lock()):
            entry = self._kept.get(key)
            if entry is None:
                value = compute()
                entry = value, rows(value)
            with self._lock:
                self._kept.pop(key, None)
                self._kept[key] = entry
                while len(self._kept) > 1 and sum(size for _, size in self._kept.values()) > self._most_rows:
                    del self._kept[next(iter(self._kept))]
        return entry[0]

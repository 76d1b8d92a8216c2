"""Remember derived values across the versions of one project, so that finished work is never repeated."""

from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    """Inputs are compared with ``==``, which is identity for the classes that hold arrays."""

    def __init__(self) -> None:
        self._recent: dict[str, deque[tuple[tuple[Any, ...], Any]]] = {}

    def get(self, name: str, inputs: tuple[Any, ...], compute: Callable[[], T], keep: int = 2) -> T:
        recent = self._recent.setdefault(name, deque(maxlen=keep))
        for known, value in tuple(recent):
            if known == inputs:
                return value
        value = compute()
        recent.append((inputs, value))
        return value

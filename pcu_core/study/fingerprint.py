"""Tell whether a stored fit still rests on the same numbers."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from numpy.typing import NDArray


def fingerprint(arrays: Iterable[NDArray[Any]]) -> str:
    digest = sha256()
    for array in arrays:
        digest.update(repr(array.shape).encode() + array.tobytes())
    return digest.hexdigest()

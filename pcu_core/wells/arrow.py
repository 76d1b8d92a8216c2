"""Between NumPy and Arrow's columns of text. Arrow's own conversions would import pandas, which is slow to load."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from pcu_core.arrays import Ints, Mask


def to_arrow(values: NDArray[Any]) -> pa.Array:
    """A view of contiguous numbers."""
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, pa.py_buffer(values)])


def from_strings(texts: Sequence[str]) -> pa.Array:
    pieces = [text.encode(errors="replace") for text in texts]
    return slices_of(b"".join(pieces), np.cumsum([0, *map(len, pieces)]))


def slices_of(text: bytes, offsets: Ints) -> pa.Array:
    """A view of UTF-8 text as the strings between each offset and the next."""
    buffers = [None, pa.py_buffer(offsets.astype(np.int64, copy=False)), pa.py_buffer(text)]
    return pa.Array.from_buffers(pa.large_string(), len(offsets) - 1, buffers)


def encoded(cells: pa.Array) -> tuple[list[str], Ints]:
    """The different texts, and which of them each cell has."""
    dictionary = cells.dictionary_encode()
    return dictionary.dictionary.to_pylist(), np.from_dlpack(dictionary.indices).astype(np.int32, copy=False)


def matches(cells: pa.Array, pattern: str) -> Mask:
    return np.from_dlpack(pc.match_substring_regex(cells, pattern).cast(pa.uint8())).astype(bool)


def try_numbers(cells: pa.Array) -> pa.Array:
    """The cells as floats if every one is a plain number, and otherwise as they are."""
    try:
        return cells.cast(pa.float64())
    except pa.ArrowInvalid:
        return cells

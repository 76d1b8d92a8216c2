"""Numbers as aligned columns of text, without a Python call for each number."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pcu_core.arrays import Floats, Ints

Characters = NDArray[np.uint8]
NULL = "-999.25"
EXACT_INTEGERS = 1e15
PROBE = 64
SPACE, MINUS, POINT, ZERO, NEWLINE = b" -.0\n"


def aligned_text(columns: Sequence[Floats]) -> bytes:
    """A line for each row. Every number reads back exactly; what is not finite becomes the LAS null.

    >>> print(aligned_text([np.array([99.5, 100.25]), np.array([-1, np.nan])]).decode(), end="")
      99.50      -1
     100.25 -999.25
    """
    blocks = [_block(np.asarray(column)) for column in columns]
    lines = np.full((len(columns[0]), sum(block.shape[1] + 1 for block in blocks) + 1), SPACE, dtype=np.uint8)
    start = 1
    for block in blocks:
        lines[:, start : start + block.shape[1]] = block
        start += block.shape[1] + 1
    lines[:, -1] = NEWLINE
    return lines.tobytes()


def _block(column: Floats) -> Characters:
    known = np.isfinite(column)
    values = np.where(known, column, 0).astype(np.float64)
    decimals = _decimals(values)
    if decimals is None:
        texts = np.where(known, column.astype("S"), NULL.encode())
        width = np.strings.str_len(texts).max()
        return np.strings.rjust(texts, width).astype(f"S{width}").view(np.uint8).reshape(-1, width)
    scaled = np.rint(values * 10.0**decimals).astype(np.int64)
    block = _digits(scaled, decimals, least_width=0 if known.all() else len(NULL))
    if not known.all():
        block[~known] = np.frombuffer(NULL.rjust(block.shape[1]).encode(), dtype=np.uint8)
    return block


def _decimals(values: Floats) -> int | None:
    """The fewest decimals that lose nothing, or None if the digits would not fit an exact integer."""
    largest, probe = np.abs(values).max(initial=1), values[:: max(1, len(values) // PROBE)]
    for decimals in range(int(np.log10(EXACT_INTEGERS / largest)) + 1 if largest < EXACT_INTEGERS else 0):
        scale = 10.0**decimals
        if all(np.array_equal(np.rint(part * scale) / scale, part) for part in (probe, values)):
            return decimals
    return None


def _digits(scaled: Ints, decimals: int, least_width: int) -> Characters:
    negative, rest = scaled < 0, np.abs(scaled)
    largest = int(rest.max(initial=0))
    places = max(len(str(largest)), decimals + 1)
    width = max(places + bool(decimals) + bool(negative.any()), least_width)
    block = np.full((width, len(rest)), SPACE, dtype=np.uint8)
    rest, position = rest.astype(np.min_scalar_type(largest)), width - 1
    for place in range(places):
        if place == decimals > 0:
            block[position], position = POINT, position - 1
        higher = rest // 10
        digits = rest - higher * 10 + ZERO
        block[position] = digits if place <= decimals else np.where(rest > 0, digits, SPACE)
        rest, position = higher, position - 1
    rows = np.flatnonzero(negative)
    block[np.argmax(block[:, rows] != SPACE, axis=0) - 1, rows] = MINUS
    return block.T

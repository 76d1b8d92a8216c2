"""Writing CSV that a spreadsheet opens without running anything in it."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from pcu_core.wells.arrow import from_strings, to_arrow
from pcu_core.wells.floats import significant

_FORMULA = re.compile(r"\s*([=@]|[+-](?![\d.]*$))|[\t\r]")
_CELLS_AT_ONCE = 1_000_000


def as_cell(text: str) -> str:
    """Users' text for a CSV cell: as it is, unless a spreadsheet would take it for a formula.

    >>> as_cell("15/9-19 A"), as_cell("-12"), as_cell("=1+1")
    ('15/9-19 A', '-12', "'=1+1")
    """
    return f"'{text}" if _FORMULA.match(text) else text


def csv_rows(columns: Sequence[NDArray[Any]]) -> Iterator[bytes]:
    """UTF-8 lines, some thousands at a time. Numbers keep twelve digits, and a null is an empty cell."""
    rows = max(1, _CELLS_AT_ONCE // len(columns))
    comma, newline = from_strings([",", "\n"])
    for start in range(0, len(columns[0]), rows):
        cells = [_formatted(column[start : start + rows]) for column in columns]
        lines = pc.binary_join_element_wise(*cells, comma, null_handling="replace")
        whole = pa.ListArray.from_arrays(to_arrow(np.array([0, len(lines)], np.int32)), lines)
        yield pc.binary_join(whole, newline)[0].as_buffer().to_pybytes() + b"\n"


def _formatted(values: NDArray[Any]) -> pa.Array:
    if values.dtype.kind == "f":
        present = np.packbits(~np.isnan(values), bitorder="little")
        buffers = [pa.py_buffer(present), pa.py_buffer(significant(values, 12))]
        return pa.Array.from_buffers(pa.float64(), len(values), buffers).cast(pa.large_string())
    words, positions = np.unique(values, return_inverse=True)
    return from_strings([_quoted(as_cell(str(word))) for word in words]).take(to_arrow(positions))


def _quoted(text: str) -> str:
    return '"{}"'.format(text.replace('"', '""')) if re.search(r'[",;\t\r\n]', text) else text

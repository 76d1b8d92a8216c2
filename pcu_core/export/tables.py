"""Rows as CSV and as a workbook. Text stays text: no cell becomes a formula or a link."""

import csv
import io
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pcu_core.errors import InputError
from pcu_core.export.names import UniqueNames

Rows = Sequence[Mapping[str, Any]]
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
SHEET_ROWS = 1_048_576
SHEET_NAME_LENGTH = 27  # Excel allows 31; the rest is room for a number.


def csv_bytes(rows: Rows, columns: Sequence[str] | None = None) -> bytes:
    """UTF-8 CSV with a header: `columns`, or else every key of the rows. NaN and None are empty cells.

    Text that a spreadsheet would run as a formula gets a leading apostrophe.

    >>> csv_bytes([{"WELL": "=1+1", "TOP": -2.5, "GR": float("nan")}]).decode().splitlines()
    ['WELL,TOP,GR', "'=1+1,-2.5,"]
    """
    columns = columns_of(rows) if columns is None else columns
    return csv_lines([columns, *([row.get(column) for column in columns] for row in rows)])


def csv_lines(lines: Iterable[Iterable[Any]]) -> bytes:
    """Part of a CSV file, for one that is written piece by piece."""
    text = io.StringIO()
    csv.writer(text).writerows([_csv_cell(cell) for cell in line] for line in lines)
    return text.getvalue().encode()


def _csv_cell(cell: Any) -> Any:
    if isinstance(cell, str):
        return f"'{cell}" if cell.lstrip(" ").startswith(FORMULA_STARTS) else cell
    return None if cell != cell else cell


def columns_of(rows: Rows) -> list[str]:
    return list(dict.fromkeys(column for row in rows for column in row))


def workbook_bytes(sheets: Mapping[str, Rows]) -> bytes:
    """An XLSX workbook with a sheet for each table, its header frozen and filterable."""
    import xlsxwriter

    content, names = io.BytesIO(), UniqueNames()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:  # No temporary file holds well data.
        bold = workbook.add_format({"bold": True, "bottom": 1})
        for name, rows in sheets.items():
            if len(rows) >= SHEET_ROWS:
                raise InputError(f"{name} has {len(rows):,} rows, more than a spreadsheet holds. Export it as CSV.")
            title = re.sub(r"[\[\]:*?/\\']", "_", name)[:SHEET_NAME_LENGTH] or "Sheet"
            _fill(workbook.add_worksheet(names.take(title)), rows, bold)
    return content.getvalue()


def _fill(sheet: Any, rows: Rows, bold: Any) -> None:
    columns = columns_of(rows)
    if not columns:
        sheet.write_string(0, 0, "None")
        return
    for across, column in enumerate(columns):
        sheet.write_string(0, across, column, bold)
        for down, row in enumerate(rows, start=1):
            _write_cell(sheet, down, across, row.get(column))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(rows), len(columns) - 1)
    sheet.autofit()


def _write_cell(sheet: Any, down: int, across: int, cell: Any) -> None:
    if isinstance(cell, str):
        if cell:
            sheet.write_string(down, across, cell)
    elif isinstance(cell, bool):
        sheet.write_boolean(down, across, cell)
    elif cell is not None and math.isfinite(cell):
        sheet.write_number(down, across, cell)

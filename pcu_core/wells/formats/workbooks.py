"""XLSX and XLS, through calamine. Each worksheet becomes CSV text, which is then read like any other table."""

import csv
import io
import re
import struct
import zipfile
from functools import partial
from typing import Any

from pcu_core.errors import InputError
from pcu_core.limits import MAX_WORKBOOK_BYTES, MAX_WORKBOOK_CELLS, check_limit
from pcu_core.wells.formats.isolation import isolated
from pcu_core.wells.zips import ZIP_ERRORS, open_zip

_XLS, _XLSX = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"
_XLS_DIMENSIONS = re.compile(rb"(?s)\0\x02\x0e\0..\0\0(..[\0\1]\0).\0(.[\0\1])\0\0")  # the rows and columns in use
_XLSX_CELL = re.compile(rb"""\br\s*=\s*["']([A-Za-z]{1,9})(\d{1,12})["'][^>/]{0,200}>""")  # a filled one
_CHUNK_BYTES = 4 << 20
_DAMAGED = "it is not a workbook that can be read. Save it again as XLSX or CSV, without a password."


def is_workbook(suffix: str, data: bytes) -> bool:
    """Not by the suffix .xls, which many programs give to tab-separated text."""
    return suffix in (".xlsx", ".xlsm") or data.startswith((_XLS, _XLSX))


def read_worksheets(data: bytes) -> dict[str, bytes]:
    """calamine holds each sheet's whole rectangle, so one far-off cell in a tiny file could exhaust memory."""
    _check_cells(_xls_cells(data) if data.startswith(_XLS) else _xlsx_cells(data))
    return isolated(partial(_worksheets, data), len(data))


def _check_cells(cells: int) -> None:
    check_limit(cells, MAX_WORKBOOK_CELLS, "cells", "Delete stray cells, or save it as CSV.")


def _xls_cells(data: bytes) -> int:
    check_limit(len(data), MAX_WORKBOOK_BYTES, "bytes")
    sizes = (struct.unpack("<IH", rows + columns) for rows, columns in _XLS_DIMENSIONS.findall(data))
    return sum(rows * columns for rows, columns in sizes)


def _xlsx_cells(data: bytes) -> int:
    with open_zip(data, MAX_WORKBOOK_BYTES) as archive:
        try:
            archive.getinfo("xl/workbook.xml")
            return sum(_extent(archive, member) for member in archive.infolist())
        except (KeyError, *ZIP_ERRORS):
            raise InputError(_DAMAGED) from None


def _extent(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> int:
    rows, columns, overlap = 0, 0, b""
    with archive.open(member) as stream:
        while chunk := stream.read(_CHUNK_BYTES):
            found = _XLSX_CELL.findall(overlap + chunk)
            rows = max([rows, *map(int, {row for _, row in found})])
            columns = max([columns, *map(_column_number, {letters for letters, _ in found})])
            overlap = chunk[-250:]
    return rows * columns


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters.upper())))


def _worksheets(data: bytes) -> dict[str, bytes]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            shown = [each.name for each in workbook.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
            sheets = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in shown]
        _check_cells(sum(sheet.height * sheet.width for sheet in sheets))  # an XLS file may understate its size
        return {sheet.name: _as_csv(sheet) for sheet in sheets if sheet.height}
    except InputError:
        raise
    except (CalamineError, ValueError, OverflowError, OSError):
        raise InputError(_DAMAGED) from None


def _as_csv(sheet: Any) -> bytes:
    """A line for each row, so that messages give the row's number. Errors such as #REF! stay errors."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [f"{cell:.15g}" if isinstance(cell, float) else " ".join(str(cell).splitlines()) for cell in row]
        for row in sheet.iter_rows(preserve_errors=True)
    )
    return text.getvalue().encode(errors="replace")

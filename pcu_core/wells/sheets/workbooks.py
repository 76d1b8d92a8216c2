"""The tables in an XLSX workbook, and in any table file."""

import io
import re
import zipfile
from collections.abc import Iterator

from pcu_core import limits
from pcu_core.errors import InputError
from pcu_core.wells.files import WORKBOOK_SUFFIXES, ZIP_ERRORS, File, NotALogError, open_zip
from pcu_core.wells.sheets.sheet import Sheet, sheet_of, text_sheet
from pcu_core.wells.sizes import check_limit

_FILLED_CELL = re.compile(rb"""\br\s*=\s*["']([A-Za-z]{1,9})(\d{1,12})["'][^>/]{0,200}>""")
_CHUNK_BYTES = 4 << 20
_DAMAGED = "it is not a workbook that can be read. Save it again as XLSX or CSV."


def read_sheets(file: File, data: bytes) -> list[Sheet]:
    if file.suffix == ".xls":
        raise InputError("it is an old Excel workbook. Save it as XLSX or CSV.")
    if file.suffix not in WORKBOOK_SUFFIXES and not data.startswith(b"PK\x03\x04"):
        return [text_sheet(data)]
    _check_extent(data)
    sheets = [sheet for name, rows in _worksheets(data) if (sheet := sheet_of(name, _as_text(rows)))]
    if not sheets:
        raise NotALogError("no sheet has a column headed DEPTH or MD, nor TOP and BASE. Add a row of headings.")
    return sheets


def _check_extent(data: bytes) -> None:
    """The reader holds each sheet's whole rectangle, so one far-off cell in a tiny file could exhaust memory."""
    with open_zip(data, limits.MAX_WORKBOOK_BYTES) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError(_DAMAGED)
        try:
            cells = sum(_extent(archive, member) for member in archive.infolist())
        except ZIP_ERRORS:
            raise InputError(_DAMAGED) from None
    check_limit(cells, limits.MAX_WORKBOOK_CELLS, "cells", "Delete stray cells, or save it as CSV.")


def _extent(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> int:
    rows, columns, overlap = 0, 0, b""
    with archive.open(member) as stream:
        while chunk := stream.read(_CHUNK_BYTES):
            found = _FILLED_CELL.findall(overlap + chunk)
            rows = max([rows, *map(int, {row for _, row in found})])
            columns = max([columns, *map(_column_number, {letters for letters, _ in found})])
            overlap = chunk[-250:]
    return rows * columns


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters.upper())))


def _worksheets(data: bytes) -> Iterator[tuple[str, list[list[object]]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            for name in workbook.sheet_names:
                sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
                yield name, list(map(list, sheet.to_python(skip_empty_area=False)))
    except (CalamineError, ValueError, OverflowError, OSError):
        raise InputError(_DAMAGED) from None


def _as_text(rows: list[list[object]]) -> Iterator[tuple[int, list[str]]]:
    for line, row in enumerate(rows, 1):
        yield line, [f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in row]

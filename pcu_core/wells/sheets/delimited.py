"""From delimited text to a sheet: which delimiter it has, and its cells by column."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np
import pyarrow as pa
import pyarrow.csv

from pcu_core.arrays import Ints
from pcu_core.errors import InputError
from pcu_core.limits import check_log_size
from pcu_core.wells.arrow import from_strings, matches
from pcu_core.wells.files import File, NotALogError, to_utf8
from pcu_core.wells.formats.workbooks import is_workbook, read_worksheets
from pcu_core.wells.sheets.headings import depth_columns, is_header
from pcu_core.wells.sheets.rows import Row, find_header, has_depths, take_apart
from pcu_core.wells.sheets.sheet import Sheet
from pcu_core.wells.sheets.summaries import without_summaries

_TITLE_ROWS = 200
_HEAD_BYTES = 1 << 18
_BATCH_CELLS = 500_000
_PETREL_HEADER = re.compile(rb"(?s)BEGIN HEADER\s(.{0,5000}?)END HEADER")
_PETREL_TYPE = re.compile(r"(?m)^(REAL|STRING|INTEGER|FLOAT|INT|BOOL)[ ,]")
_NO_HEADINGS = "column headed DEPTH or MD, nor TOP and BASE. Add a row of headings."


def read_sheets(file: File, data: bytes) -> list[Sheet]:
    """The table in a text file, or those in a workbook."""
    if not is_workbook(file.suffix, data):
        return [_text_sheet(to_utf8(data))]
    sheets = [
        _sheet(name, text, ",", header)
        for name, text in read_worksheets(data).items()
        if (header := find_header(islice(_rows(text, ","), _TITLE_ROWS))) and has_depths(header, _rows(text, ","))
    ]
    if not any(sheets):
        raise NotALogError(f"no sheet has a {_NO_HEADINGS}")
    return list(filter(None, sheets))


def _text_sheet(text: bytes) -> Sheet:
    """Its delimiter is the one that shows a header."""
    headers = {mark: header for mark in ",;\t|" if (header := find_header(_head_rows(text, mark)))}
    words = None if headers else find_header(_head_rows(text, " "))
    if words and not re.search("[,;]", "".join(words[1])) and has_depths(words, _head_rows(text, " ")):
        headers = {" ": words}  # and not the words of one heading, a title or prose
    if petrel := _PETREL_HEADER.search(text, 0, _HEAD_BYTES):
        headings = _PETREL_TYPE.sub("", petrel[1].decode()).strip().splitlines()
        headers = {" ": (text.count(b"\n", 0, petrel.end()) + 1, headings)} if is_header(headings) else {}
    if not headers:
        raise NotALogError(f"it has no {_NO_HEADINGS}" if text.strip() else "it is empty. Copy or export it again.")
    delimiter = max(headers, key=lambda mark: len(headers[mark][1]))
    if sheet := _sheet("", text, delimiter, headers[delimiter]):
        return sheet
    raise NotALogError("it has headings but no rows. Export the table again, with its data.")


def _head_rows(text: bytes, delimiter: str) -> Iterator[Row]:
    try:
        yield from islice(_rows(text[:_HEAD_BYTES], delimiter), _TITLE_ROWS)
    except InputError:
        return  # not this delimiter, or a fault that reading the whole will name


def _rows(text: bytes, delimiter: str) -> Iterator[Row]:
    stream = io.TextIOWrapper(io.BytesIO(text), "utf-8", "replace", newline=None)
    lines = (line.replace("\t", " ").strip() for line in stream) if delimiter == " " else stream
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        yield from ((reader.line_num, row) for row in reader if row)
    except csv.Error:
        raise InputError(f"a cell near line {reader.line_num} never ends. Close its quotation marks.") from None


def _sheet(name: str, text: bytes, delimiter: str, header: Row) -> Sheet | None:
    check_log_size(0, len(header[1]))
    title, headings, units, body = take_apart(_rows(text, delimiter), header)
    if delimiter == " ":  # one blank between the words of a title does not end a cell
        title = re.sub(" {2,}", "\t", b"\n".join(text[:_HEAD_BYTES].splitlines()[: header[0] - 1]).decode())
    if (first := next(body, None)) is None:
        return None
    if cells := _regular_columns(text, delimiter, first[0], headings):
        sheet = Sheet(name, title, headings, units, cells, first[0] + np.arange(len(cells[0])))
    else:
        sheet = Sheet(name, title, headings, units, *_any_columns(chain([first], body), headings))
    sheet = without_summaries(sheet)
    return sheet if len(sheet.lines) else None


def _regular_columns(text: bytes, delimiter: str, first_line: int, headings: list[str]) -> list[pa.Array] | None:
    """Arrow reads a long table with a depth in every line many times faster than the csv module. None for any other."""
    if len(text) < _HEAD_BYTES:
        return None
    check_log_size(text.count(b"\n") - first_line, len(headings))
    if text.find(b'"', _HEAD_BYTES // 2) >= 0:
        return None
    names = [str(position) for position in range(len(headings))]
    try:
        table = pyarrow.csv.read_csv(
            pa.py_buffer(text),
            pyarrow.csv.ReadOptions(skip_rows=first_line - 1, column_names=names, use_threads=False),
            pyarrow.csv.ParseOptions(delimiter=delimiter, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
        )
    except pa.ArrowInvalid:
        return None
    cells = [column.combine_chunks() for column in table.columns]
    if delimiter == " " and any(matches(column, "^$").any() for column in cells):
        return None  # two blanks are one gap, not an empty cell
    return cells if any(matches(cells[n], r"^ *-?[\d.,]+ *$").all() for n in depth_columns(headings)) else None


def _any_columns(rows: Iterator[Row], headings: list[str]) -> tuple[list[pa.Array], Ints, list[int]]:
    width, named_width = len(headings), max(n for n, heading in enumerate(headings) if heading) + 1
    pieces: list[list[pa.Array]] = [[] for _ in range(width)]
    lines: list[int] = []
    short_lines = []
    while batch := list(islice(rows, _BATCH_CELLS // width + 1)):
        lines += [line for line, _ in batch]
        check_log_size(len(lines), width)
        for line, row in (row for row in batch if len(row[1]) != width):
            if any(cell.strip() for cell in row[width:]):
                raise InputError(
                    f"line {line} has {len(row)} cells under {width} headings. "
                    "Put quotation marks round cells that hold the delimiter, or add the missing heading."
                )
            short_lines += [line] if len(row) < named_width else []
        for position, column in enumerate(pieces):
            column.append(from_strings([row[position] if position < len(row) else "" for _, row in batch]))
    return [pa.concat_arrays(column) for column in pieces], np.array(lines), short_lines

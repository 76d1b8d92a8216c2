"""A table of text under its headings, from a CSV file or a worksheet, whatever stands above or below it."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, tee

import numpy as np
import pyarrow as pa
import pyarrow.csv

from pcu_core import limits
from pcu_core.arrays import Floats, Ints
from pcu_core.errors import InputError
from pcu_core.wells.files import NotALogError, to_utf8
from pcu_core.wells.sheets.cells import (
    Column,
    DecimalMark,
    decimal_mark,
    encoded,
    from_strings,
    is_null,
    matches,
    parse_column,
    tidied,
    to_arrow,
)
from pcu_core.wells.sheets.headings import Role, is_number, positions_of
from pcu_core.wells.sheets.rows import WELL_LABEL, Row, find_header, has_depths, is_data, stated, take_apart
from pcu_core.wells.sizes import check_log_size
from pcu_core.wells.units import length_unit

_DELIMITERS = ",;\t| "
_TITLE_ROWS = 200
_HEAD_BYTES = 1 << 18
_BATCH_CELLS = 500_000
_PETREL_HEADER = re.compile(rb"(?s)BEGIN HEADER\s(.{0,5000}?)END HEADER")


@dataclass(frozen=True, eq=False)
class Sheet:
    """`title` is the text above the headings; `short_line` is the first line that ends before they do."""

    name: str
    title: str
    headings: list[str]
    units: list[str]
    cells: list[pa.Array]
    lines: Ints
    short_line: int | None = None

    def position(self, role: Role) -> int | None:
        if not (positions := positions_of(role, self.headings)):
            return None
        first, *others = positions
        for other in others:
            if self.units[other] == self.units[first] and not self.cells[other].equals(self.cells[first]):
                raise InputError(f"two columns are headed {self.headings[first]}. Rename or remove one.")
        return first

    def column(self, position: int) -> Column:
        try:
            return parse_column([self.cells[position]], self._decimal_mark)
        except InputError as error:
            raise InputError(f"in column {self.headings[position]}, {error}") from None

    def depths(self, position: int) -> Floats:
        """A column in which every cell must be a number or a null."""
        column = self.column(position)
        if column.values.dtype.kind == "f" and not len(column.unreadable):
            self._check_thousands(position, column.values)
            return column.values
        filled = np.flatnonzero(~is_null(self.cells[position]))
        words = (row for row in filled if not is_number(self.cells[position][int(row)].as_py()))
        row = int(column.unreadable[0] if len(column.unreadable) else next(words, filled[0]))
        raise InputError(
            f"line {self.lines[row]} has {self.cells[position][row].as_py()[:40]!r} under {self.headings[position]}, "
            "which is not a number. Correct or remove the line."
        )

    def words(self, position: int, fill_down: bool = False) -> tuple[list[str], Ints]:
        """A column's different texts, exactly as written, and which each row has. Merged cells need `fill_down`."""
        words, codes = encoded(tidied(self.cells[position]))
        if fill_down and "" in words:
            codes = codes[np.maximum.accumulate(np.where(codes != words.index(""), np.arange(len(codes)), 0))]
        return [word[: limits.MAX_TEXT_LENGTH].replace("\u00a0", " ") for word in words], codes

    @property
    def well_name(self) -> str:
        return stated(WELL_LABEL, self.title)

    @property
    def null(self) -> float | None:
        text = stated("null(?: value)?", self.title).replace(",", ".")
        return float(text) if re.fullmatch(r"-?\d+\.?\d*", text) else None

    @property
    def depth_unit(self) -> str:
        """The unit that the title gives for depths, as in "Depth unit: ft" or "All depths in metres"."""
        found = re.search(r"(?i)\b(?:depths?[ _](?:are )?(?:in|units?)|units?)[ \t:=]+(\w+)", self.title)
        found = found or re.search(r"(?i)\((\w+) ?MD\)", self.title)
        return found[1] if found and length_unit(found[1]) else ""

    def _check_thousands(self, position: int, depths: Floats) -> None:
        """A depth of 1.524 is more likely 1524 than not, unless the table shows elsewhere that points are decimal."""
        doubtful = np.flatnonzero(matches(self.cells[position], r"^ *[1-9]\.\d{3} *$") & (depths < 10))
        if len(doubtful) and self._decimal_mark is None and not ((depths >= 10) & (depths % 1 > 0)).any():
            raise InputError(
                f"on line {self.lines[doubtful[0]]}, {depths[doubtful[0]]:.3f} could have a decimal point or a "
                "thousands separator. Save the table without thousands separators."
            )

    @cached_property
    def _decimal_mark(self) -> DecimalMark | None:
        rows = to_arrow(np.arange(0, len(self.lines), len(self.lines) // 200 + 1))
        return decimal_mark([pa.concat_arrays([cells.take(rows) for cells in self.cells])])


def text_sheet(data: bytes) -> Sheet:
    """The table in a text file. Its delimiter is the one that shows a header."""
    data = to_utf8(data)
    if petrel := _PETREL_HEADER.search(data, 0, _HEAD_BYTES):
        headings = b" ".join(b'"%s"' % line.strip() for line in petrel[1].strip().splitlines())
        data = data[: petrel.start()] + b"\n" * petrel[0].count(b"\n") + headings + data[petrel.end() :]
    headers = {mark: header for mark in _DELIMITERS if (header := find_header(_head_rows(data, mark)))}
    if (words := headers.get(" ")) and (
        re.search("[,;]", "".join(words[1])) or not has_depths(words, _head_rows(data, " "))
    ):
        del headers[" "]  # the words of one heading, a title or prose
    if not headers:
        raise NotALogError("it has no column headed DEPTH or MD, nor TOP and BASE. Add a row of headings.")
    delimiter = max(headers, key=lambda mark: (mark != " ", len(headers[mark][1])))
    if sheet := _sheet("", _text_rows(data, delimiter), headers[delimiter], (data, delimiter)):
        return sheet
    raise NotALogError("it has headings but no rows. Export the table again, with its data.")


def sheet_of(name: str, rows: Iterator[Row]) -> Sheet | None:
    """The table in a worksheet, if there is one."""
    head, probe, body = tee(rows, 3)
    header = find_header(islice(head, _TITLE_ROWS))
    is_table = header and has_depths(header, probe)
    del head, probe  # or they would hold on to every row
    return _sheet(name, body, header, None) if header and is_table else None


def _head_rows(data: bytes, delimiter: str) -> Iterator[Row]:
    try:
        yield from islice(_text_rows(data[:_HEAD_BYTES], delimiter), _TITLE_ROWS)
    except InputError:
        return  # not this delimiter, or a fault that reading the whole will name


def _text_rows(data: bytes, delimiter: str) -> Iterator[Row]:
    stream = io.TextIOWrapper(io.BytesIO(data), "utf-8", "replace", newline=None)
    lines = (line.replace("\t", " ").strip() for line in stream) if delimiter == " " else stream
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            if row:
                yield reader.line_num, row
    except csv.Error:
        raise InputError(f"a cell near line {reader.line_num} never ends. Close its quotation marks.") from None


def _sheet(name: str, rows: Iterator[Row], header: Row, text: tuple[bytes, str] | None) -> Sheet | None:
    check_log_size(0, len(header[1]))
    title, headings, units, body = take_apart(rows, header)
    if (first := next(body, None)) is None:
        return None
    cells = _regular_columns(*text, first[0], len(headings)) if text else None
    if cells:
        return Sheet(name, title, headings, units, cells, first[0] + np.arange(len(cells[0])))
    return Sheet(name, title, headings, units, *_any_columns(chain([first], body), headings))


def _regular_columns(data: bytes, delimiter: str, first_line: int, width: int) -> list[pa.Array] | None:
    """Arrow reads a long, regular table many times faster than the csv module. None if it is anything else."""
    if len(data) < _HEAD_BYTES or b'"' in data[_HEAD_BYTES // 2 :]:
        return None
    check_log_size(data.count(b"\n") - first_line, width)
    names = [str(position) for position in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.py_buffer(data),
            pyarrow.csv.ReadOptions(skip_rows=first_line - 1, column_names=names, use_threads=False),
            pyarrow.csv.ParseOptions(delimiter=delimiter, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
        )
    except pa.ArrowInvalid:
        return None
    cells = [column.combine_chunks() for column in table.columns]
    return cells if _are_all_data(cells) else None


def _are_all_data(cells: list[pa.Array]) -> bool:
    """Whether some column that starts with a number has one in every row, and the last row is no total."""
    numeric = next((column for column in cells if is_number(column[0].as_py())), None)
    last_row = [column[-1].as_py() for column in cells]
    return numeric is not None and bool(matches(numeric, r"^ *-?[\d.,]+ *$").all()) and is_data(last_row)


def _any_columns(rows: Iterator[Row], headings: list[str]) -> tuple[list[pa.Array], Ints, int | None]:
    width, named_width = len(headings), max(n for n, heading in enumerate(headings) if heading) + 1
    pieces: list[list[pa.Array]] = [[] for _ in range(width)]
    lines: list[int] = []
    short_line = None
    while batch := list(islice(rows, _BATCH_CELLS // width + 1)):
        lines += [line for line, _ in batch]
        check_log_size(len(lines), width)
        for line, row in (row for row in batch if len(row[1]) != width):
            if any(cell.strip() for cell in row[width:]):
                raise InputError(
                    f"line {line} has {len(row)} cells under {width} headings. "
                    "Put quotation marks round cells that hold the delimiter, or add the missing heading."
                )
            short_line = short_line or (line if len(row) < named_width else None)
        for position, column in enumerate(pieces):
            column.append(from_strings([row[position] if position < len(row) else "" for _, row in batch]))
    return [pa.concat_arrays(column) for column in pieces], np.array(lines), short_line

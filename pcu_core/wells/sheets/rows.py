"""Telling a table's rows apart: its title, headings, units and data."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from pcu_core.errors import InputError
from pcu_core.wells.mapping import is_known_unit
from pcu_core.wells.sheets.headings import (
    WELL_OR_LOG,
    count_logs,
    depth_columns,
    is_header,
    is_number,
    is_units_row,
    positions_of,
    split_heading,
)

Row = tuple[int, Sequence[str]]  # with its line number

WELL_LABEL = "well(?:bore)?(?:[ _]?name)?"

# How a comment or a total begins, and now and then a name.
ASIDE = (
    r"^ *(#(\D.*)?|(.* |sub)?totals?|sum(me|s)?|avg|averages?|mean|median|count"
    r"|std?\.? ?dev|(min|max)(imum)?)[: ]*$"
)
_ASIDE = re.compile(rf"(?is)(?!#N/A|#\S+[!?]$){ASIDE}")  # a spreadsheet's error is no comment
_MOST_SUBHEADINGS = 4


def stated(label: str, title: str) -> str:
    """What a title such as "Well: A-1" gives for a label."""
    found = re.search(rf"(?im)(?:^[#\s]{{0,9}}(?:{label}) ?[:=\t]|\t(?:{label}) ?[:=])[ \t:=]*([^\t\n]+)", title)
    return found[1].strip() if found else ""


def find_header(rows: Iterable[Row]) -> Row | None:
    """The last row like a header before the data, since a title may well mention depth, and hold a number or two."""
    header, numbered = None, 0
    for line, row in rows:
        if not header:
            header = (line, row) if is_header(row) else None
        elif is_header(row) and not is_units_row(row) and not _lacks_depth(row, header[1]):
            is_wider = len(_filled(row)) > len(_filled(header[1]))
            if count_logs(row) >= count_logs(header[1]) and (is_wider or not numbered):
                header, numbered = (line, row), 0
        elif len(_filled(row)) > 1 and any(map(is_number, row)):
            numbered += 1
            if numbered > 2 or len(_filled(row)) >= len(_filled(header[1])):
                break
    return header


def has_depths(header: Row, rows: Iterable[Row]) -> bool:
    """Whether anything under a depth's heading begins like a number, as it does not in prose or a list of curves."""
    depths = depth_columns(header[1])
    cells = (cell for line, row in rows if line > header[0] for n, cell in enumerate(row) if n in depths)
    return any(re.match(r"\W*\d", cell) for cell in cells)


def take_apart(rows: Iterator[Row], header: Row) -> tuple[str, list[str], list[str], Iterator[Row]]:
    """The title, the headings, their units and the rows of data."""
    above = []
    while (row := next(rows, header))[0] < header[0]:
        above.append(row[1])
    headings, units = map(list, zip(*map(split_heading, header[1]), strict=True))
    under, rows = _subheadings(rows, header[1])
    given = [row for row in under if is_units_row(row, header[1]) or any(map(is_known_unit, row))]
    given += [row for row in above[-1:] if is_units_row(row) and len(row) == len(units)]
    for cells in given[:1]:
        units = [own or cell.strip("# []()") for own, cell in zip(units, chain(cells, [""] * len(units)), strict=False)]
    wells = (n for n in positions_of("well", headings) if n == 0 or headings[n].upper() not in WELL_OR_LOG)
    body = _data_rows(rows, [header[1], *under], next(wells, None))
    return "\n".join(map("\t".join, above)), headings, units, body


def _is_data(row: Sequence[str], depths: list[int], width: int) -> bool:
    """Not empty, a ruled line or a lone remark; and if it begins like a comment or a total, it has a depth."""
    filled = _filled(row)
    if filled and _ASIDE.match(filled[0]):
        has_depth = any(is_number(cell) for n, cell in enumerate(row) if n in depths)
        return has_depth and row.index(filled[0]) < depths[0] and not _filled(row[width:])
    return len(filled) > 1 or any(map(is_number, filled))


def _filled(row: Sequence[str]) -> list[str]:
    return [cell for cell in row if cell.strip(" \t\x1a\u00a0-=")]


def _lacks_depth(row: Sequence[str], header: Sequence[str]) -> bool:
    """A row of data, such as a pick named Top that the well did not meet."""
    is_narrower = len(row) == len(header) and len(_filled(row)) < len(_filled(header))
    return is_narrower and not any(row[position].strip() for position in depth_columns(header))


def _subheadings(rows: Iterator[Row], header: Sequence[str]) -> tuple[list[Sequence[str]], Iterator[Row]]:
    """The units under the headings and, for logs, their descriptions and types; then the other rows."""
    under: list[Sequence[str]] = []
    for line, row in (row for row in rows if _filled(row[1])):
        describes_logs = count_logs(header) and len(_filled(row)) > 1 and not any(map(is_number, row))
        if len(under) == _MOST_SUBHEADINGS or not (describes_logs or is_units_row(row, header)):
            return under, chain([(line, row)], rows)
        under.append(row)
    return under, rows


def _data_rows(rows: Iterator[Row], repeats: list[Sequence[str]], well: int | None) -> Iterator[Row]:
    """Pasted tables repeat their headings, and grouped ones give each well a line of its own."""
    group, depths = "", depth_columns(repeats[0])
    for line, row in rows:
        if row in repeats:
            continue
        if well is None and "well" in row[0].lower() and stated(WELL_LABEL, "\t".join(row[:2])):
            raise InputError(f"line {line} begins another well. Add a column headed WELL, or split the table.")
        if _is_data(row, depths, len(repeats[0])):
            if group and well is not None and well < len(row) and not row[well].strip():
                row = [*row[:well], group, *row[well + 1 :]]
            group = ""
            yield line, row
        elif well is not None and well < len(row) and _filled([row[well]]) and not row[well].startswith("# "):
            group = stated(WELL_LABEL, row[well]) or row[well]

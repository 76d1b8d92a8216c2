"""Logs in CSV files and workbooks, and telling them from the tops and intervals that lie among them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from pcu_core import limits
from pcu_core.arrays import Floats, Ints
from pcu_core.errors import InputError
from pcu_core.wells.files import GENERIC_NAME, File, NotALogError
from pcu_core.wells.formats.assembly import assemble_well
from pcu_core.wells.formats.las import depth_unit_of
from pcu_core.wells.sheets.headings import count_logs
from pcu_core.wells.sheets.label_tables import holds_ranges, holds_tops, ranges_of, tops_of
from pcu_core.wells.sheets.sheet import Sheet
from pcu_core.wells.sheets.workbooks import read_sheets
from pcu_core.wells.sizes import check_limit
from pcu_core.wells.tables import DepthRange, Top
from pcu_core.wells.units import length_unit
from pcu_core.wells.well import Curve, Notice, Well


@dataclass
class TableContents:
    wells: list[Well] = field(default_factory=list)
    tops: list[Top] = field(default_factory=list)
    ranges: list[DepthRange] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)


def read_table_file(file: File, data: bytes, is_wanted: Callable[[str], bool]) -> TableContents:
    found = TableContents()
    sheets = read_sheets(file, data)
    for sheet in sheets:
        has_depth = sheet.position("depth") is not None
        has_logs = has_depth and count_logs(sheet.headings) > 0
        if not has_logs and holds_tops(sheet):
            found.tops += tops_of(sheet)
        elif not has_logs and holds_ranges(sheet):
            found.ranges += ranges_of(sheet)
        elif file.found and not has_logs and _is_nameless_survey(sheet, file):
            found.notices.append(Notice("info", f"{file.name} was passed over: it is a survey that names no well."))
        elif has_depth:
            is_named = len(sheets) > 1 and not GENERIC_NAME.fullmatch(sheet.name)
            found.wells += _wells(sheet, sheet.well_name or (sheet.name if is_named else file.well_name), is_wanted)
        elif len(sheets) == 1:
            raise NotALogError("it has no column headed DEPTH or MD. Add one, in measured depth.")
    for rows, what in ((found.tops, "formation tops"), (found.ranges, "depth intervals")):
        if rows:
            found.notices.append(Notice("info", f"{file.name} holds {len(rows)} {what}."))
    return found


def _is_nameless_survey(sheet: Sheet, file: File) -> bool:
    is_survey = {"INC", "AZI"} <= {heading.upper()[:3] for heading in sheet.headings}
    return is_survey and sheet.position("well") is None and not (sheet.well_name or re.search(r"\d", file.well_name))


def _wells(sheet: Sheet, fallback_name: str, is_wanted: Callable[[str], bool]) -> Iterator[Well]:
    if sheet.short_line:
        raise InputError(f"line {sheet.short_line} has fewer cells than there are headings. Correct or remove it.")
    depth, well, uwi, unit = (sheet.position(role) for role in ("depth", "well", "uwi", "unit"))
    assert depth is not None
    index = Curve(sheet.headings[depth], sheet.units[depth] or sheet.depth_unit, sheet.depths(depth))
    _check_measured(sheet, depth, index.values)
    curves, remarks = _curves(sheet, {depth, well, uwi}, is_wanted)
    units, uwis = (sheet.words(position) if position is not None else None for position in (unit, uwi))
    for name, rows in _rows_by_well(sheet, well, fallback_name):
        notices = list(remarks)
        stated = [unit for unit in _words_in(units, rows) if length_unit(unit)]
        own_index = Curve(index.name, depth_unit_of(index.unit, stated, notices), index.values[rows])
        own = [replace(curve, values=curve.values[rows]) for curve in curves]
        own = [curve for curve in own if len(rows) == len(sheet.lines) or curve.present.any()]
        own_uwi = next(iter(_words_in(uwis, rows)), "")
        yield assemble_well(name, own_index, own, uwi=own_uwi, null=sheet.null, notices=notices)


def _check_measured(sheet: Sheet, position: int, depths: Floats) -> None:
    """A DEPTH that runs short of the MD beside it, by less than feet are from metres, is vertical."""
    measured = sheet.position("md")
    if measured is None or measured == position or (along := sheet.column(measured).values).dtype.kind != "f":
        return
    if 2 * ((along > depths + 1) & (along < 3 * depths)).sum() > len(depths):
        first, second = sheet.headings[position], sheet.headings[measured]
        raise InputError(f"{first} is shallower than {second}. Remove the wrong one, or head it TVD if it is vertical.")


def _curves(
    sheet: Sheet, skipped: set[int | None], is_wanted: Callable[[str], bool]
) -> tuple[list[Curve], list[Notice]]:
    curves, notices = [], []
    for position, heading in enumerate(sheet.headings):
        if position in skipped or not is_wanted(heading):
            continue
        column = sheet.column(position)
        curve = Curve(heading, sheet.units[position], column.values)
        if re.fullmatch(r"(Unnamed: \d+)?", heading) and _is_filler(curve):
            continue
        curves.append(curve)
        if column.remark:
            first = f" (first on line {sheet.lines[column.unreadable[0]]})" if len(column.unreadable) else ""
            notices.append(Notice("warning", f"{heading}: {column.remark}{first}."))
    return curves, notices


def _is_filler(curve: Curve) -> bool:
    """An empty column, or the row numbers that pandas writes."""
    return not curve.present.any() or (curve.is_numeric and bool((np.diff(curve.values) == 1).all()))


def _words_in(column: tuple[list[str], Ints] | None, rows: Ints) -> list[str]:
    return [column[0][code] for code in np.unique(column[1][rows]) if column[0][code]] if column else []


def _rows_by_well(sheet: Sheet, position: int | None, fallback_name: str) -> Iterator[tuple[str, Ints]]:
    if position is None:
        yield fallback_name, np.arange(len(sheet.lines))
        return
    names, codes = sheet.words(position, fill_down=True)
    check_limit(len(names), limits.MAX_WELLS_IN_FILE, "wells")
    if len(names) > 1 and not names[codes[0]]:
        raise InputError(f"line {sheet.lines[0]} names no well. Fill in its {sheet.headings[position]}.")
    order = np.argsort(codes, kind="stable")
    for rows in np.split(order, np.flatnonzero(np.diff(codes[order])) + 1):
        yield names[codes[rows[0]]] or fallback_name, rows

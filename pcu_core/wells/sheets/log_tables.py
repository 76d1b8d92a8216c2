"""Logs in CSV files and workbooks, and telling them from the tops and intervals that lie among them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from pcu_core.arrays import Floats, Ints
from pcu_core.errors import InputError
from pcu_core.limits import MAX_WELLS_IN_FILE, check_limit
from pcu_core.wells.arrow import encoded, to_arrow
from pcu_core.wells.files import GENERIC_NAME, File, NotALogError
from pcu_core.wells.formats.assembly import assemble_well, depth_unit_of
from pcu_core.wells.sheets.delimited import read_sheets
from pcu_core.wells.sheets.headings import count_logs, positions_of
from pcu_core.wells.sheets.label_tables import holds_ranges, holds_tops, ranges_of, tops_of
from pcu_core.wells.sheets.sheet import Sheet
from pcu_core.wells.tables import DepthRange, Top
from pcu_core.wells.well import Curve, Notice, Well

Finding = Well | Top | DepthRange | Notice


def read_table_file(file: File, data: bytes, is_wanted: Callable[[str], bool]) -> list[Finding]:
    found: list[Finding] = []
    sheets = read_sheets(file, data)
    for sheet in sheets:
        has_depth = sheet.position("depth") is not None
        has_logs = has_depth and count_logs(sheet.headings) > 0
        if not has_logs and holds_tops(sheet):
            found += tops_of(sheet)
        elif not has_logs and holds_ranges(sheet):
            found += ranges_of(sheet)
        elif file.found and not has_logs and _is_nameless_survey(sheet, file):
            found.append(Notice("info", f"{file.name} was passed over: it is a survey that names no well."))
        elif has_depth:
            is_named = len(sheets) > 1 and not GENERIC_NAME.fullmatch(sheet.name)
            found += _wells(sheet, sheet.well_name or (sheet.name if is_named else file.well_name), is_wanted)
        elif len(sheets) == 1:
            raise NotALogError("it has no column headed DEPTH or MD. Add one, in measured depth.")
    for kind, what in ((Top, "formation tops"), (DepthRange, "depth intervals")):
        if count := len({row for row in found if isinstance(row, kind)}):
            found.append(Notice("info", f"{file.name} holds {count} {what}."))
    return found


def _is_nameless_survey(sheet: Sheet, file: File) -> bool:
    is_survey = {"INC", "AZI"} <= {heading.upper()[:3] for heading in sheet.headings}
    return is_survey and sheet.position("well") is None and not (sheet.well_name or re.search(r"\d", file.well_name))


def _wells(sheet: Sheet, fallback_name: str, is_wanted: Callable[[str], bool]) -> Iterator[Well]:
    if sheet.short_lines and len(short := np.intersect1d(sheet.short_lines, sheet.lines)):  # a total may be short
        raise InputError(f"line {short[0]} has fewer cells than there are headings. Correct or remove it.")
    depth, well, uwi, unit, log_set = (sheet.position(role) for role in ("depth", "well", "uwi", "unit", "set"))
    assert depth is not None
    index = Curve(sheet.headings[depth], sheet.units[depth] or sheet.depth_unit, sheet.depths(depth))
    _check_against_md(sheet, depth, index.values)
    curves, remarks = _curves(sheet, {depth, well, uwi, log_set}, is_wanted)
    units, uwis = sheet.words(unit), sheet.words(uwi)
    for name, rows in _parts(sheet, fallback_name, log_set):
        _check_one_well(sheet, set(range(depth)) - {well, log_set}, rows, index.values[rows])
        notices = list(remarks)
        own_index = Curve(index.name, depth_unit_of(index.unit, _words_in(units, rows), notices), index.values[rows])
        own = [replace(curve, values=curve.values[rows]) for curve in curves]
        own = [curve for curve in own if len(rows) == len(sheet.lines) or curve.present.any()]
        own_uwi = next(iter(_words_in(uwis, rows)), "")
        yield assemble_well(name, own_index, own, uwi=own_uwi, null=sheet.null, notices=notices)


def _check_against_md(sheet: Sheet, position: int, depths: Floats) -> None:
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


def _words_in(column: tuple[list[str], Ints], rows: Ints) -> list[str]:
    words, codes = column
    return [words[code] for code in np.flatnonzero(np.bincount(codes[rows])) if words[code]]


def _parts(sheet: Sheet, fallback_name: str, log_set: int | None) -> list[tuple[str, Ints]]:
    """The rows of each well, or of each of its Techlog datasets, which are then merged like separate files."""
    names, codes = sheet.wells(fallback_name)
    if not names[codes[0]]:
        raise InputError(f"line {sheet.lines[0]} names no well. Fill it in.")
    keys = codes + len(names) * sheet.words(log_set, fill_down=True)[1].astype(int)
    order = np.argsort(keys, kind="stable")
    starts = np.flatnonzero(np.diff(keys[order])) + 1
    check_limit(len(starts) + 1, MAX_WELLS_IN_FILE, "wells")
    return [(names[codes[rows[0]]], rows) for rows in np.split(order, starts)]


def _check_one_well(sheet: Sheet, leading_columns: set[int], rows: Ints, depths: Floats) -> None:
    """Depths that start again only where a column before them changes are likely those of another well."""
    steps = np.diff(depths)
    restarts = min(steps < 0, steps > 0, key=np.count_nonzero)
    for position in leading_columns if restarts.any() else ():
        heading, cells = sheet.headings[position], sheet.cells[position].take(to_arrow(rows))
        changes = np.diff(encoded(cells)[1]) != 0
        is_within_well = "RUN" in heading.upper() or (positions_of("name", [heading]) and heading.upper() != "NAME")
        if changes[restarts].all() and 2 * changes.sum() <= len(changes) and not is_within_well:
            raise InputError(
                f"depths start again on line {sheet.lines[rows[1:][restarts][0]]}, where {heading} changes. "
                "If that tells wells apart, put their full names in one column headed WELL; otherwise remove it."
            )

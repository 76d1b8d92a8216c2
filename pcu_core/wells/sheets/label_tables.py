"""Tables of formation tops, and of depth ranges."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from pcu_core.errors import InputError
from pcu_core.limits import MAX_LABEL_ROWS, check_limit
from pcu_core.wells.arrow import matches
from pcu_core.wells.files import Item, as_file, blamed_on
from pcu_core.wells.formats.assembly import USUAL_NULLS
from pcu_core.wells.formats.cells import NO, YES
from pcu_core.wells.sheets.delimited import read_sheets
from pcu_core.wells.sheets.headings import is_number
from pcu_core.wells.sheets.sheet import Sheet
from pcu_core.wells.tables import BARREN, DepthRange, Row, Top
from pcu_core.wells.units import DepthUnit, length_unit, states_unit

_NOT_PAY = re.compile(rf"(?i)0([.,]0*)?|-999.*|{NO}|f|no[nt]?[ _-]?pay|rock|res|gross")
_PAY = re.compile(rf"(?i)\d*[.,]?\d+|{YES}|[tx✓✔]|((net|pay|oil|gas|condensate|hc|hydrocarbons?|and)[ _/&+]*)+")
_NOT_MET = r"(?i)^ *(n\.?[pr]\.?|nde|absent|eroded|faulted( out)?|not (present|reached|penetrated|logged)) *$"


def read_label_file(item: Item, holds: Callable[[Sheet], bool], read: Callable[[Sheet], list[Row]]) -> tuple[Row, ...]:
    """The rows of every sheet with the right columns; a workbook may hold tops, intervals and logs side by side."""
    file = as_file(item)
    with blamed_on(file.name):
        sheets = read_sheets(file, file.read())
        if not (rows := tuple(row for sheet in list(filter(holds, sheets)) or sheets[:1] for row in read(sheet))):
            raise InputError("it has no rows with depths. Check the table.")
        return rows


def holds_ranges(sheet: Sheet) -> bool:
    return sheet.position("top") is not None and sheet.position("base") is not None


def holds_tops(sheet: Sheet) -> bool:
    """Whether it has a column of names that change from row to row, unlike a log's zone curve."""
    if (position := _name_position(sheet)) is None:
        return False
    words, codes = sheet.words(position)
    changes = (np.diff(codes) != 0) | (np.diff(sheet.words(sheet.position("well"))[1]) != 0)
    return not all(map(is_number, filter(None, words))) and 2 * changes.sum() >= len(changes)


def tops_of(sheet: Sheet) -> list[Top]:
    """A row without a depth is a formation that the well did not meet. A base becomes a pick of its own."""
    name = _name_position(sheet)
    depth = _pick_position(sheet, name)
    if name is None or depth is None:
        raise _missing(sheet, "WELL, NAME and DEPTH")
    edges = [depth] if (base := sheet.position("base")) is None else [depth, base]
    tops = []
    columns = (_wells(sheet), _texts(sheet, name), _units(sheet, edges))
    depths_by_row = zip(*(_depths(sheet, edge) for edge in edges), strict=True)
    for line, well, pick, unit, depths in zip(sheet.lines, *columns, depths_by_row, strict=True):
        if depths[0] is not None:
            if not well or not pick:
                raise InputError(f"line {line} has a depth but no well or no name. Fill it in.")
            picks = zip((pick, f"{pick} Base"), depths, strict=False)
            tops += [Top(well, name, depth, unit) for name, depth in picks if depth is not None]
    return tops


def ranges_of(sheet: Sheet) -> list[DepthRange]:
    """Rows that a PAY column marks 0 are left out. With one depth column, as for core plugs, top and base are equal."""
    top, base = sheet.position("top"), sheet.position("base")
    if top is None and base is None and _name_position(sheet) is None and sheet.position("kind") is not None:
        top = base = sheet.position("depth")
    if top is None or base is None:
        raise _missing(sheet, "WELL, TOP and BASE")
    flags, kinds, notes = (_texts(sheet, sheet.position(role)) for role in ("pay", "kind", "note"))
    columns = (_wells(sheet), _depths(sheet, top), _depths(sheet, base), _units(sheet, [top, base]), kinds, notes)
    lists_all_rock = any(flags) and sheet.position("kind") is None  # a mark may well be a water test
    ranges = []
    for line, flag, well, upper, lower, *rest in zip(sheet.lines, flags, *columns, strict=True):
        is_barren = _NOT_PAY.fullmatch(flag) or (lists_all_rock and BARREN.fullmatch(flag))
        if is_barren or (upper is None and lower is None):
            continue
        if lists_all_rock and not _PAY.fullmatch(flag):
            raise InputError(f"line {line} does not say whether it is pay: it has {flag!r}. Fill in 1 or 0.")
        if not well or upper is None or lower is None:
            raise InputError(f"line {line} lacks its well, top or base. Fill it in, or remove the line.")
        if lower < upper:
            raise InputError(f"line {line} has its base ({lower:g}) above its top ({upper:g}). Correct the depths.")
        ranges.append(DepthRange(well, upper, lower, *rest))
    return ranges


def _name_position(sheet: Sheet) -> int | None:
    """A column headed TOP holds names when another holds the depths."""
    position = sheet.position("name")
    if position is None and sheet.position("depth") is not None and sheet.position("base") is None:
        return sheet.position("top")
    return position


def _pick_position(sheet: Sheet, name: int | None) -> int | None:
    """Beside a column that says MD, a plain DEPTH or TOP is vertical."""
    measured, depth, top = (sheet.position(role) for role in ("md", "depth", "top"))
    if measured is not None:
        return measured
    if depth is None or top is None or top == name:
        return top if depth is None and top != name else depth
    if any(map(is_number, sheet.words(top)[0])) and not sheet.cells[depth].equals(sheet.cells[top]):
        raise InputError(f"both {sheet.headings[top]} and {sheet.headings[depth]} hold depths. Head the right one MD.")
    return depth


def _missing(sheet: Sheet, needed: str) -> InputError:
    return InputError(f"it needs columns headed {needed}, in measured depth, but has {', '.join(sheet.headings[:20])}.")


def _texts(sheet: Sheet, position: int | None, fill_down: bool = False) -> list[str]:
    check_limit(len(sheet.lines), MAX_LABEL_ROWS, "rows")
    words, codes = sheet.words(position, fill_down)
    return [words[code] for code in codes]


def _wells(sheet: Sheet) -> list[str]:
    if sheet.position("well") is None and not sheet.well_name:
        raise InputError("it does not say which well each row belongs to. Add a column headed WELL.")
    names, codes = sheet.wells(sheet.well_name)
    return [names[code] for code in codes]


def _depths(sheet: Sheet, position: int) -> list[float | None]:
    """None for an empty cell or a null. A spreadsheet's error stands where a depth was meant, so it is refused."""
    if len(errors := sheet.lines[matches(sheet.cells[position], r"(?i)#[a-z]|inf")]):
        raise InputError(f"line {errors[0]} has an error in place of a depth. Correct or empty the cell.")
    cells = list(sheet.cells)
    cells[position] = pc.replace_substring_regex(cells[position], _NOT_MET, "")
    depths = replace(sheet, cells=cells).depths(position)
    is_null = np.isnan(depths) | ((depths < 0) & np.isin(depths, USUAL_NULLS)) | (depths == sheet.null)
    if len(negative := sheet.lines[(depths < 0) & ~is_null]):
        raise InputError(f"line {negative[0]} has a negative depth, like an elevation. Give measured depths.")
    return [None if null else depth for depth, null in zip(depths.tolist(), is_null, strict=True)]


def _units(sheet: Sheet, positions: list[int]) -> list[DepthUnit | None]:
    """The unit of each row's depths, on which their headings and a UNIT column must agree."""
    headed = [sheet.units[position] or sheet.depth_unit for position in positions]
    in_rows = _texts(sheet, sheet.position("unit"), fill_down=True)
    holds_lengths = any(map(length_unit, set(in_rows)))  # a UNIT column may hold rock units
    agreed = {text: _agreed_unit([*headed, text] if holds_lengths else headed) for text in set(in_rows)}
    return [agreed[text] for text in in_rows]


def _agreed_unit(texts: list[str]) -> DepthUnit | None:
    units = set()
    for text in filter(states_unit, texts):
        unit, factor = length_unit(text) or (None, 0)
        if factor != 1:
            raise InputError(f"its depths are in {text!r}. Give measured depths in m or ft.")
        units.add(unit)
    if len(units) > 1:
        raise InputError("it gives the same depths in both m and ft. Correct the headings or the UNIT column.")
    return next(iter(units), None)

"""Telling totals and commented-out rows from the rows of a well or a pick that is merely named Total or #A-1."""

import re
from dataclasses import replace

import numpy as np

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.errors import InputError
from pcu_core.wells.arrow import matches, to_arrow
from pcu_core.wells.sheets.headings import count_logs, depth_columns, is_number
from pcu_core.wells.sheets.rows import ASIDE
from pcu_core.wells.sheets.sheet import Sheet
from pcu_core.wells.units import length_unit

_ROUNDING = 0.5


def without_summaries(sheet: Sheet) -> Sheet:
    """A row's label is its first filled cell, if that stands before the depths."""
    dropped, has_begun = np.zeros((2, len(sheet.lines)), bool)
    for position, cells in enumerate(sheet.cells[: depth_columns(sheet.headings)[0]]):
        if not has_begun.all():
            labels = cells.dictionary_encode()
            codes = np.from_dlpack(labels.indices).astype(int)
            if (marked := matches(labels.dictionary, f"(?is){ASIDE}")[codes] & ~has_begun).any():
                dropped |= _comments(sheet, position, marked) | _totals(sheet, position, marked)
            has_begun |= matches(labels.dictionary, r"\S")[codes]
    if not dropped.any():
        return sheet
    kept = np.flatnonzero(~dropped)
    return replace(sheet, cells=[cells.take(to_arrow(kept)) for cells in sheet.cells], lines=sheet.lines[kept])


def _comments(sheet: Sheet, position: int, marked: Mask) -> Mask:
    """Rows with a # before a blank, or before a name that the table also has without it."""
    labels, codes = sheet.words(position)
    known = set(labels)
    hashed = marked & matches(sheet.cells[position], "^ *#")
    comments = hashed & np.array([label[1:] in known or label[1:2].isspace() for label in labels])[codes]
    doubtful = np.flatnonzero(hashed & ~comments)
    # Among logs a stray well is plain to see. Labels would reach the well of that name unseen.
    if len(doubtful) and not count_logs(sheet.headings) and matches(sheet.cells[position], "^ *[^# ]").any():
        raise InputError(
            f"line {sheet.lines[doubtful[0]]} may be a comment or a row of {labels[codes[doubtful[0]]]}. "
            "Remove the line, or remove the #: names match without it."
        )
    return comments


def _totals(sheet: Sheet, position: int, marked: Mask) -> Mask:
    """A word such as Max is a name unless its rows stand alone, at most one to a group, and sum up those above."""
    codes = sheet.words(position, fill_down=True)[1]
    groups, counts = np.where(np.isin(codes, codes[marked]), -1, codes), np.bincount(codes)
    is_total = counts <= len(np.unique(groups))
    is_total[codes[0]] = is_total[codes[1:][np.diff(codes) == 0]] = False
    rows = np.flatnonzero(marked & is_total[codes] & ~matches(sheet.cells[position], "^ *#"))
    depths = [sheet.column(n).values for n in depth_columns(sheet.headings) if len(rows)]
    for row in rows[np.unique(codes[rows], return_index=True)[1]].tolist():
        is_lone_sample = counts[codes[row]] == 1 and count_logs(sheet.headings) > 0
        is_total[codes[row]] = is_lone_sample or _sums_up(sheet, row, depths, groups[:row])
    return np.isin(np.arange(len(codes)), rows) & is_total[codes]


def _sums_up(sheet: Sheet, row: int, depths: list[Floats], groups: Ints) -> bool:
    """Whether a row has no word but its label, and lacks a depth or has statistics of all rows or of the last group."""
    texts = [cells[row].as_py().strip() for cells in sheet.cells]
    if sum(bool(re.search(r"\w", text)) and not (is_number(text) or length_unit(text)) for text in texts) > 1:
        return False
    depths, plain = [values for values in depths if values.dtype.kind == "f"], np.flatnonzero(groups >= 0)
    return any(np.isnan(values[row]) for values in depths) or any(
        all(_is_statistic(values[row], values[rows]) for values in depths)
        for rows in (plain[groups[plain] == groups[plain[-1:]]], plain)
    )


def _is_statistic(value: float, above: Floats) -> bool:
    above = above[~np.isnan(above)]
    return len(np.unique(above)) > 1 and (
        value in (len(above), above.min(), above.max())
        or any(abs(value - found) <= _ROUNDING for found in (above.sum(), above.mean(), np.median(above)))
    )

"""Tables of pay intervals."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.study.beds import find_runs, run_totals
from pcu_core.study.layers import NO_ZONE
from pcu_core.study.result import MODEL_OUTPUTS, Output, Row, WellResult
from pcu_core.wells.units import depth_factor

DEPTH_DECIMALS = 5
VALUE_DECIMALS = 4
THICKEST_SHOULDER_M = 1.5
STATUS = {"accept": "accepted", "reject": "rejected", "add": "added", "trim": "trimmed"}


def interval_columns(curves: Iterable[str]) -> list[str]:
    """The keys of an interval's row, for a table that needs its header even when there is no pay."""
    return [
        *("WELL", "OUTPUT", "TOP", "BASE", "THICKNESS", "UNIT", "ZONE", "VERTICAL_THICKNESS", "PROBABILITY"),
        *("LABELLED_PAY", "UNFAMILIAR", "FEWER_CURVES"),
        *(f"{name}_MEAN" for name in curves),
        *("STATUS", "COMMENT"),
    ]


def interval_rows(result: WellResult, outputs: Iterable[Output] = MODEL_OUTPUTS) -> list[Row]:
    """One row for each pay interval of each output, from the top down. What is unknown is NaN or "".

    Means are by thickness. LABELLED_PAY, UNFAMILIAR and FEWER_CURVES are shares of the interval, from 0 to 1;
    the first is a share of its labelled part.
    """
    return [row for output in outputs for row in _rows(result, output, result.flags(output) == 1)]


def missed_pay(results: Iterable[WellResult]) -> list[Row]:
    """Intervals that the model flags and a well's labels do not, ranked by EXPECTED_PAY = thickness × probability.

    LABEL says whether the rock was called not pay, left unmarked among partial labels, or never labelled. SHOULDER
    marks thin rock that touches a known bed. Wells without any labels have missed nothing.
    """
    found = [(row, depth_factor(result.well.depth_unit, "m")) for result in results for row in _missed_in(result)]
    found.sort(key=lambda each: -float(each[0]["EXPECTED_PAY"]) * each[1])
    return [{"RANK": rank, **row} for rank, (row, _) in enumerate(found, start=1)]


def _missed_in(result: WellResult) -> list[Row]:
    if result.labels is None or np.isnan(result.labels).all():
        return []
    known = result.labels == 1
    missed = (result.flags("pred") == 1) & ~known
    first, last = find_runs(result.edges, missed)
    padded = np.pad(known, 1)
    rows, unmarked = _rows(result, "pred", missed), result.target.unmarked(result.well)
    barren = np.where(run_totals(unmarked, first, last) > (last - first + 1) / 2, "unmarked", "not pay").tolist()
    thickest_shoulder = THICKEST_SHOULDER_M * depth_factor("m", result.well.depth_unit)
    for row, label, beside in zip(rows, barren, (padded[first] | padded[last + 2]).tolist(), strict=True):
        row["LABEL"] = "unlabelled" if np.isnan(row.pop("LABELLED_PAY")) else label
        row["SHOULDER"] = beside and float(row["THICKNESS"]) <= thickest_shoulder
        row["EXPECTED_PAY"] = round(float(row["THICKNESS"]) * float(row["PROBABILITY"]), VALUE_DECIMALS)
    return rows


def _rows(result: WellResult, output: Output, pay: Mask) -> list[Row]:
    first, last = find_runs(result.edges, pay)
    if not first.size:
        return []
    tops, bases = result.edges[0][first], result.edges[1][last]
    vertical, *means = _measures(result, pay, last - first + 1)
    columns: list[list[Any]] = [
        [result.well.name] * len(first),
        [output] * len(first),
        *np.round([tops, bases, bases - tops], DEPTH_DECIMALS).tolist(),
        [result.well.depth_unit or ""] * len(first),
        _zone_names(result, tops, bases),
        np.round(vertical, DEPTH_DECIMALS).tolist(),
        *np.round(means, VALUE_DECIMALS).tolist(),
        *_verdicts(result, first, last),
    ]
    names = interval_columns(result.logs)
    return [dict(zip(names, cells, strict=True)) for cells in zip(*columns, strict=True)]


def _measures(result: WellResult, pay: Mask, counts: Ints) -> list[Floats]:
    """Each interval's vertical thickness, then its means in the order of `interval_columns`."""
    prediction, starts = result.prediction, np.cumsum(counts) - counts
    labels = np.full(len(pay), np.nan) if result.labels is None else result.labels
    averaged = (prediction.probability, labels, prediction.unfamiliar, prediction.fewer_curves, *result.logs.values())
    values = np.array([column[pay] for column in averaged], dtype=np.float64)
    weights = np.where(np.isnan(values), 0, result.thickness[pay])
    with np.errstate(invalid="ignore"):
        means = np.add.reduceat(np.nan_to_num(values) * weights, starts, 1) / np.add.reduceat(weights, starts, 1)
    return [np.add.reduceat(result.vertical_thickness[pay], starts), *means]


def _zone_names(result: WellResult, tops: Floats, bases: Floats) -> list[str]:
    """The zone that holds most of each interval."""
    overlaps = [np.minimum(bases, zone.base) - np.maximum(tops, zone.top) for zone in result.layers]
    names = ["", *(zone.name * (zone.name != NO_ZONE) for zone in result.layers)]
    return [names[index] for index in np.argmax([np.zeros(len(tops)), *overlaps], axis=0)]


def _verdicts(result: WellResult, first: Ints, last: Ints) -> tuple[list[str], list[str]]:
    """The status and the comments that the edits still standing give each interval."""
    statuses, comments = [""] * len(first), [""] * len(first)
    if not result.edits:
        return statuses, comments
    for index in np.flatnonzero(run_totals(result.standing_edit >= 0, first, last)):
        numbers = np.unique(result.standing_edit[first[index] : last[index] + 1])
        edits = [result.edits[number] for number in numbers if number >= 0]
        partly = "partly " if numbers[0] < 0 and all(edit.action != "trim" for edit in edits) else ""
        statuses[index] = partly + ", ".join(dict.fromkeys(STATUS[edit.action] for edit in edits))
        comments[index] = "; ".join(dict.fromkeys(edit.comment for edit in edits if edit.comment))
    return statuses, comments

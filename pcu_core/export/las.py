"""LAS 2.0 files, on a well's own depths."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcu_core.arrays import Floats
from pcu_core.export.columns import NULL, aligned_text
from pcu_core.export.names import UniqueNames, one_line
from pcu_core.export.wording import how_made
from pcu_core.study.result import WellResult
from pcu_core.wells.well import Curve, Well

PROBABILITY_DECIMALS = 4
STEP_DECIMALS = 8
SIGNATURE = "Pay flags from PCU Pay Finder."


def las_bytes(result: WellResult, with_logs: bool = False) -> bytes:
    """The pay flags of one well, after its own curves if `with_logs`. Flags from an earlier export are replaced."""
    flags = _pay_curves(result)
    ours = {"PAY_REVIEWED", *(curve.name for curve in flags)}
    logs = [curve for curve in result.well.curves if with_logs and curve.name.upper() not in ours]
    return write_las(result.well, [*logs, *flags], note=f"{SIGNATURE} {how_made(result)}")


def _pay_curves(result: WellResult) -> list[Curve]:
    prediction = result.prediction
    unjudged = np.isnan(prediction.pred)
    probability = prediction.probability.astype(np.float64).round(PROBABILITY_DECIMALS)
    curves = [
        Curve("PAY_PRED", "", result.flags("pred"), "Predicted pay, best case"),
        Curve("PAY_SEMI", "", result.flags("semi"), "Semi-Guided pay, high case"),
        Curve("PAY_FULL", "", result.flags("full"), "Fully-Guided pay, low case"),
        Curve("PAY_PROB", "", probability, "Probability of pay"),
        Curve("PAY_STAGE", "", prediction.stages, "Stages survived"),
        Curve("PAY_UNFAMILIAR", "", np.where(unjudged, np.nan, prediction.unfamiliar), "Rock unlike any in training"),
        Curve("PAY_FEWER_CURVES", "", np.where(unjudged, np.nan, prediction.fewer_curves), "Judged on fewer curves"),
    ]
    if result.edits:
        curves.append(Curve("PAY_REVIEWED", "", result.flags("reviewed"), "Best case with the reviewer's edits"))
    return curves


def write_las(well: Well, curves: Sequence[Curve], note: str = "") -> bytes:
    """An unwrapped LAS 2.0 file of `curves`, with the name, UWI and depths of `well`. Numbers read back exactly.

    LAS 2.0 holds only numbers, so a text curve is written as codes, which are listed after `note` under ~Other.
    """
    names = UniqueNames()
    depth = Curve("DEPT", (well.depth_unit or "").upper(), well.depth, "Measured depth")
    named = [replace(curve, name=names.take(_word(curve.name, r"[\s.:~#]") or "CURVE")) for curve in (depth, *curves)]
    columns, legends = zip(*(_as_numbers(curve) for curve in named), strict=True)
    other = [one_line(line).lstrip("~") for line in (note, *(line for legend in legends for line in legend)) if line]
    header = [
        "~Version",
        _item("VERS", "", "2.0", "CWLS log ASCII standard, version 2.0"),
        _item("WRAP", "", "NO", "One line for each depth"),
        "~Well",
        *_well_items(well, depth.unit),
        "~Curve",
        *(_item(curve.name, curve.unit, "", curve.description) for curve in named),
        *(["~Other", *other] if other else []),
        "~ASCII\n",
    ]
    text = "\n".join(header)
    # Without the byte-order mark, readers take UTF-8 for a Windows code page.
    return text.encode("ascii" if text.isascii() else "utf-8-sig") + aligned_text(columns)


def _well_items(well: Well, unit: str) -> list[str]:
    return [
        _item("STRT", unit, repr(float(well.depth[0])), "First depth"),
        _item("STOP", unit, repr(float(well.depth[-1])), "Last depth"),
        _item("STEP", unit, repr(_step(well.depth)), "Step, 0 if irregular"),
        _item("NULL", "", NULL, "Null value"),
        _item("COMP", "", "", "Company"),
        _item("WELL", "", well.name, "Well"),
        _item("FLD", "", "", "Field"),
        _item("LOC", "", "", "Location"),
        _item("CTRY", "", "", "Country"),
        _item("SRVC", "", "", "Service company"),
        _item("DATE", "", "", "Date"),
        _item("UWI", "", well.uwi, "Unique well identifier"),
    ]


def _step(depth: Floats) -> float:
    """The step that gives every depth, to a thousandth of itself; 0 if there is none."""
    step = round(float(depth[-1] - depth[0]) / max(len(depth) - 1, 1), STEP_DECIMALS)
    return step if np.abs(depth[0] + step * np.arange(len(depth)) - depth).max() <= step / 1000 else 0


def _as_numbers(curve: Curve) -> tuple[Floats, list[str]]:
    if curve.values.dtype.kind in "fiub":
        return curve.values, []
    texts, codes = np.unique(np.append(curve.values, ""), return_inverse=True)
    legend = [f"{curve.name} {code} = {text}" for code, text in enumerate(texts) if text]
    return np.where(codes[:-1] > 0, codes[:-1], np.nan), legend


def _item(name: str, unit: str, value: str, description: str) -> str:
    """A header line. Its unit ends at the first space, and its value at the last colon."""
    unit = _word(unit, r"[\s:]")
    return f"{name:<16}.{unit:<8} {one_line(value):<16} : {one_line(description).replace(':', ',')}"


def _word(text: str, forbidden: str) -> str:
    return re.sub(forbidden, "_", one_line(text))

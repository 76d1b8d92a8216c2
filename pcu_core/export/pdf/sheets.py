"""Which depths stand on which sheet of a printed log, and where."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from pcu_core.arrays import Floats
from pcu_core.errors import InputError
from pcu_core.plots.panels import Window, window_of
from pcu_core.study.result import WellResult
from pcu_core.wells.units import METRES

Depths = TypeVar("Depths", float, Floats)

MM = 72 / 25.4
STRIP, SLIDE = "Continuous strip", "Slide (16:9)"
# A strip is as long as its log, up to the 200 inches that PDF viewers accept.
PAPERS = {"A4": (210 * MM, 297 * MM), "Letter": (612.0, 792.0), STRIP: (210 * MM, 14400.0), SLIDE: (960.0, 540.0)}
SCALES = {"m": (200, 500, 1000), "ft": (240, 600)}
SCALE_LIMITS = (10, 20_000)
MOST_SHEETS = 500
MARGIN, TITLE, HEADER, FOOTER = 10 * MM, 16 * MM, 19 * MM, 10 * MM
AROUND_THE_LOG = 2 * MARGIN + TITLE + HEADER + FOOTER
CLOSEST_LABELS = 12 * MM


@dataclass(frozen=True)
class Printing:
    """``scale`` is the N of 1:N. It and ``window``, the depths to print, have defaults for each well."""

    scale: int | None = None
    paper: str = "A4"
    window: Window | None = None

    def __post_init__(self) -> None:
        least, most = SCALE_LIMITS
        if self.scale is not None and not least <= self.scale <= most:
            raise InputError(f"A log cannot be printed at 1:{self.scale}. Give a scale from {least} to {most}.")
        if self.paper not in PAPERS:
            raise InputError(f"There is no paper named {self.paper}. Choose from: {', '.join(PAPERS)}.")


@dataclass(frozen=True)
class Sheet:
    """``points`` is the length on paper of one depth unit, and ``step`` the depth between labelled lines."""

    width: float
    height: float
    top: float
    base: float
    scale: int
    points: float
    step: float

    def y(self, depth: Depths) -> Depths:
        return self.height - MARGIN - TITLE - HEADER - (depth - self.top) * self.points

    def every(self, step: float) -> list[float]:
        return (np.arange(round(self.top / step), round(self.base / step) + 1) * step).round(6).tolist()


def default_scale(result: WellResult) -> int:
    return SCALES[result.well.depth_unit or "m"][1]


def pay_window(result: WellResult) -> Window:
    """From the first pay to the last, whether flagged or labelled; without any, the depths that were judged."""
    flags = [result.flags("pred"), result.flags("reviewed"), *([] if result.labels is None else [result.labels])]
    pay = np.where(np.any(np.equal(flags, 1), axis=0), 1, np.nan)
    return window_of(result.well, pay, result.prediction.pred)


def plan_sheets(result: WellResult, printing: Printing) -> list[Sheet]:
    """Sheets start and end on labelled depths, and each starts where the last ended. A slide takes its own scale."""
    top, base = _logged_part(result, printing.window or pay_window(result))
    width, height = PAPERS[printing.paper]
    full_size, room = METRES[result.well.depth_unit or "m"] * 1000 * MM, height - AROUND_THE_LOG
    scale = printing.scale or default_scale(result)
    if printing.paper == SLIDE:
        scale = math.ceil((base - top) * full_size / room)
    while True:
        points = full_size / scale
        step = _round_step(CLOSEST_LABELS / points)
        first, last, a_sheet = math.floor(top / step), math.ceil(base / step), int(room / (step * points))
        if printing.paper != SLIDE or last - first <= a_sheet:
            break
        scale = math.ceil(scale * 1.02)
    starts = range(first, last, a_sheet)
    if len(starts) > MOST_SHEETS:
        raise InputError(
            f"{result.well.name}: at 1:{scale} the log takes {len(starts):,} pages, past the limit of {MOST_SHEETS}. "
            "Choose fewer depths or a smaller scale."
        )
    sheets = []
    for start in starts:
        steps = min(a_sheet, last - start)
        length = AROUND_THE_LOG + steps * step * points if printing.paper == STRIP else height
        sheets.append(Sheet(width, length, start * step, (start + steps) * step, scale, points, step))
    return sheets


def _logged_part(result: WellResult, window: Window) -> Window:
    (top, base), first, last = window, float(result.edges[0][0]), float(result.edges[1][-1])
    if not top < base:
        raise InputError(f"Top {top:g} is not above base {base:g}. Give a base deeper than the top.")
    if base <= first or top >= last:
        raise InputError(f"{result.well.name} is logged from {first:.1f} to {last:.1f}. Choose depths in that range.")
    return max(top, first), max(min(base, last), first + 0.1)


def _round_step(least: float) -> float:
    """
    >>> _round_step(2.4), _round_step(23.6), _round_step(60)
    (5.0, 50.0, 100.0)
    """
    decade = 10.0 ** math.floor(math.log10(least))
    return next(decade * factor for factor in (1, 2, 5, 10) if decade * factor >= least)

"""A log display for a page with no server behind it, which must therefore hold its detail at every depth."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pcu_core.arrays import Floats
from pcu_core.export.even_bins import EVERY_SAMPLE, even_bins
from pcu_core.export.pdf.sheets import pay_window
from pcu_core.export.report.html_page import packed
from pcu_core.export.wording import ROLES, net_pay_sentence
from pcu_core.plots.panels import Window, prediction_panel
from pcu_core.plots.style import Trace, text
from pcu_core.plots.track_layout import Panel
from pcu_core.plots.tracks import ZONE_WIDTH, Canvas, track_figure
from pcu_core.study.project import Project
from pcu_core.study.result import WellResult

MOST_SAMPLES = 250_000  # of all wells together; past it, logs are thinned, so that the file can still be mailed
FEWEST_SAMPLES_A_WELL = 2000
ACROSS_DECIMALS = DEPTH_DECIMALS = 3


@dataclass(frozen=True)
class WellLog:
    """A well's packed ``figure``, and the words around it."""

    name: str
    unit: str | None
    role: str
    net: str
    figure: str
    thinned: bool


def well_logs(project: Project, results: Sequence[WellResult]) -> list[WellLog]:
    thinning = sum(len(result.well.depth) for result in results) / MOST_SAMPLES
    return [_well_log(project, result, thinning) for result in results]


def _well_log(project: Project, result: WellResult, thinning: float) -> WellLog:
    well = result.well
    samples_a_bin = EVERY_SAMPLE * min(thinning, len(well.depth) / FEWEST_SAMPLES_A_WELL)
    figure = packed(_zoomable(prediction_panel(project, well.name), pay_window(result), samples_a_bin))
    role, net = ROLES[result.role], net_pay_sentence(result)
    return WellLog(well.name, well.depth_unit, role, net, figure, thinned=samples_a_bin > EVERY_SAMPLE)


def _zoomable(panel: Panel, window: Window, samples_a_bin: float) -> dict[str, Any]:
    """A figure for `figures.js`, which hands the curves their shared ``depth``, and names the ``zones`` in view."""
    layout = track_figure([panel], window).layout.to_plotly_json()
    layout["annotations"] = [note for note in layout["annotations"] if note.get("yref") == "paper"]
    bins = even_bins(panel, samples_a_bin)
    base, top = layout["meta"]["whole"]
    canvas = Canvas(window, (top, base), bins)
    canvas.add_panel(panel, titled=False)
    return {
        "data": [_compact(trace) for trace in canvas.grid_traces() + canvas.traces],
        "layout": layout | {"dragmode": "zoom"},
        "depth": bins.depths(panel.well.depth).round(DEPTH_DECIMALS).tolist(),
        "zones": [{"text": text(zone.name), "top": zone.top, "base": zone.base} for zone in panel.drawn_zones],
        "zoneMiddle": ZONE_WIDTH / 2,
    }


def _compact(trace: Trace) -> Trace:
    """Short decimals compress well."""
    compact = trace | {"x": trace["x"].astype(float).round(ACROSS_DECIMALS).tolist()}
    if "customdata" in trace:
        return compact | {"y": None, "customdata": _four_digits(trace["customdata"].astype(float)).tolist()}
    return compact | {"y": trace["y"].astype(float).round(DEPTH_DECIMALS).tolist()}


def _four_digits(values: Floats) -> Floats:
    """
    >>> _four_digits(np.array([2.34567, 0.0123456, 0, 98765.4])).tolist()
    [2.346, 0.01235, 0.0, 98765.0]
    """
    scale = 10.0 ** np.maximum(3 - np.floor(np.log10(np.abs(values).clip(1e-12))), 0)
    return np.rint(values * scale) / scale

"""A log display for a page with no server behind it, which must therefore hold its detail at every depth."""

from typing import Any

import numpy as np

from pcu_core.arrays import Floats
from pcu_core.export.even_bins import even_bins
from pcu_core.plots.panels import Window
from pcu_core.plots.style import Trace, text
from pcu_core.plots.track_layout import Panel
from pcu_core.plots.tracks import ZONE_WIDTH, Canvas, track_figure

ACROSS_DECIMALS = DEPTH_DECIMALS = 3


def zoomable_log(panel: Panel, window: Window, height: int, samples_a_bin: float) -> dict[str, Any]:
    """A figure for `figures.js`, which hands the curves their shared ``depth``, and names the ``zones`` in view."""
    layout = track_figure([panel], window, height=height).layout.to_plotly_json()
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

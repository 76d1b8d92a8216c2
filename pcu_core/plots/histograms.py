"""Groups of samples as overlaid histograms, on one curve or on several side by side."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from pcu_core.arrays import Floats
from pcu_core.plots.style import Trace, axis, figure, text, translucent

BINS = 40
MOST_ACROSS = 2

Histogram = tuple[str, bool, Mapping[str, tuple[str, Floats]]]
"""A title, whether its axis is logarithmic, and each group's colour and values by name."""


def histogram_figure(histograms: Sequence[Histogram], height: int, counts: bool = False) -> go.Figure:
    """Each group as shares of itself, or with ``counts`` as numbers of samples on a logarithmic axis."""
    traces: list[Trace] = []
    axes: dict[str, Any] = {}
    for number, (title, log, groups) in enumerate(histograms):
        suffix = str(number + 1) if number else ""
        place = {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}", "showlegend": not number}
        traces += [trace | place for trace in _outlines(groups, log, counts)]
        axes[f"xaxis{suffix}"] = axis(title, type="log" if log else "linear")
        axes[f"xaxis{suffix}"]["title"]["standoff"] = 2
        axes[f"yaxis{suffix}"] = axis("Samples", type="log", dtick=1) if counts else axis(showticklabels=False)
    across = min(len(histograms), MOST_ACROSS)
    grid = {"rows": -(-len(histograms) // across), "columns": across, "pattern": "independent", "ygap": 0.4}
    return figure(traces, height, grid=grid | {"xgap": 0.08}, **axes)


def _outlines(groups: Mapping[str, tuple[str, Floats]], log: bool, counts: bool) -> list[Trace]:
    scaled = {name: np.log10(values) if log else values for name, (_, values) in groups.items()}
    known = {name: values[np.isfinite(values)] for name, values in scaled.items() if np.isfinite(values).any()}
    edges = np.histogram_bin_edges(np.concatenate(list(known.values())), BINS)
    traces = []
    for name, values in known.items():
        sizes, colour = np.histogram(values, edges)[0], groups[name][0]
        heights = np.maximum(sizes, 0.5) if counts else sizes / len(values)
        steps = {"x": np.repeat(10**edges if log else edges, 2)[1:-1], "y": np.repeat(heights, 2)}
        look = {"line": {"color": colour, "width": 1.5}, "fill": "tozeroy", "fillcolor": translucent(colour, 0.2)}
        traces.append({"type": "scatter", "mode": "lines", "name": text(name), "legendgroup": name} | steps | look)
    return traces

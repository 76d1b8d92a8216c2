"""Which wells have which curves, and whether their values agree."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from pcu_core.arrays import Floats
from pcu_core.plots.style import SERIES, SHADES, axis, figure, text, translucent

HISTOGRAM_BINS = 60


def coverage_figure(wells: Sequence[str], curves: Sequence[str], shares: Floats) -> go.Figure:
    """The share of each well's depths at which each curve has a value."""
    trace = {
        "type": "heatmap",
        "z": np.where(shares > 0, shares, np.nan),
        "x": [text(curve) for curve in curves],
        "y": [text(well) for well in wells],
        "zmin": 0,
        "zmax": 1,
        "colorscale": SHADES,
        "text": [[f"{share:.0%}" if share > 0 else "" for share in row] for row in shares],
        "texttemplate": "%{text}",
        "hovertemplate": "%{y}, %{x}: %{z:.1%}<extra></extra>",
        "hoverongaps": False,
        "showscale": False,
        "xgap": 3,
        "ygap": 3,
    }
    plain = axis(type="category", showgrid=False, fixedrange=True)
    rows = plain | {"autorange": "reversed", "dtick": 1}
    return figure([trace], 70 + 30 * len(wells), xaxis=plain | {"side": "top"}, yaxis=rows)


def well_histograms(values: Mapping[str, Floats], title: str, log: bool = False, height: int = 460) -> go.Figure:
    """An outline for each named set of values, on shared bins."""
    known = {name: each[each > 0 if log else ~np.isnan(each)] for name, each in values.items()}
    known = {name: np.log10(each) if log else each for name, each in known.items() if len(each)}
    limits = np.array([np.quantile(each, (0.005, 0.995)) for each in known.values()] or [np.arange(2.0)])
    edges = np.linspace(limits.min(), limits.max() if np.ptp(limits) else limits.min() + 1, HISTOGRAM_BINS + 1)
    middles = (edges[1:] + edges[:-1]) / 2
    traces = [
        {
            "type": "scatter",
            "mode": "lines",
            "name": text(name),
            "x": 10**middles if log else middles,
            "y": np.histogram(each, edges)[0] / len(each),
            "fill": "tozeroy",
            "fillcolor": translucent(SERIES[number % len(SERIES)], 0.06),
            "line": {"shape": "hvh", "width": 1.5, "dash": "dot" if number // len(SERIES) % 2 else "solid"},
        }
        for number, (name, each) in enumerate(known.items())
    ]
    xaxis, yaxis = axis(title, type="log" if log else "linear"), axis("Share of samples", tickformat=".0%")
    return figure(traces, height, xaxis=xaxis, yaxis=yaxis, showlegend=True)

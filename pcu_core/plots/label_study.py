"""F1 against the number of labels, and synthetic samples against real ones."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from pcu_core.learn.labels.curves import Point
from pcu_core.learn.labels.draws import Likeness
from pcu_core.plots.crossplots import Group, crossplot, evenly
from pcu_core.plots.histograms import histogram_figure
from pcu_core.plots.style import PAY, SERIES, Trace, axis, figure, translucent
from pcu_core.study.features import Features

MOST_POINTS_A_GROUP = 700
MOST_HISTOGRAMS = 8


def proportion_name(proportion: float) -> str:
    return f"SMOTE to {proportion:.0%}" if proportion else "No SMOTE"


def f1_figure(
    points: Sequence[Point],
    classifiers: Sequence[str],
    proportions: Sequence[float],
    counts: Sequence[int],
    height: int,
) -> go.Figure:
    """A panel for each classifier, and in it a line for each proportion, in a band of one standard deviation."""
    traces: list[Trace] = []
    axes: dict[str, Any] = {}
    titles = []
    ticks = {"tickvals": list(counts), "range": np.log10([counts[0] / 1.3, counts[-1] * 1.3]).tolist()}
    for number, name in enumerate(classifiers):
        suffix = str(number + 1) if number else ""
        place = {"type": "scatter", "xaxis": f"x{suffix}", "yaxis": "y"}
        for colour, proportion in zip(SERIES, proportions, strict=False):
            line = [point for point in points if (point.classifier, point.proportion) == (name, proportion)]
            traces += [place | trace for trace in _band(line, proportion_name(proportion), colour, not number)]
        domain = [(number + 0.04) / len(classifiers), (number + 0.96) / len(classifiers)]
        axes[f"xaxis{suffix}"] = axis("Examples of pay", type="log", domain=domain, **ticks)
        above = {"xref": "paper", "x": sum(domain) / 2, "xanchor": "center", "yref": "paper", "y": 1}
        titles.append({"text": f"<b>{name}</b>", "yanchor": "bottom", "showarrow": False} | above)
    legend = {"orientation": "h", "y": 1.05, "yanchor": "bottom"}
    f1 = axis("F1 on the held-out wells", range=[0, 1.02])
    return figure(traces, height, yaxis=f1, annotations=titles, legend=legend, **axes)


def _band(line: Sequence[Point], name: str, colour: str, in_legend: bool) -> list[Trace]:
    x, f1, spread = np.array([(point.count, point.f1, point.spread) for point in line]).reshape(-1, 3).T
    band = {"x": np.append(x, x[::-1]), "y": np.append(f1 - spread, (f1 + spread)[::-1]), "fill": "toself"}
    quiet = {"mode": "lines", "line": {"width": 0}, "hoverinfo": "skip", "showlegend": False}
    mean = {"x": x, "y": f1, "customdata": spread, "mode": "lines+markers", "line": {"color": colour}, "name": name}
    hint = "%{x} examples: F1 %{y:.2f} ± %{customdata:.2f}"
    return [
        band | quiet | {"fillcolor": translucent(colour, 0.16), "legendgroup": name},
        mean | {"hovertemplate": hint, "legendgroup": name, "showlegend": in_legend},
    ]


def likeness_histograms(features: Features, likeness: Likeness, height: int) -> go.Figure:
    real, synthetic = features.physical(likeness.real).T, features.physical(likeness.synthetic).T
    histograms = [
        (title, bool(log), {"Real pay": (PAY, real[column]), "Synthetic": (SERIES[0], synthetic[column])})
        for column, (title, log) in enumerate(zip(features.titles, features.logged, strict=True))
    ]
    return histogram_figure(histograms[:MOST_HISTOGRAMS], height)


def likeness_crossplot(features: Features, likeness: Likeness, curves: Sequence[str], height: int) -> go.Figure:
    parts = likeness.real, likeness.synthetic, likeness.examples
    kinds = np.repeat(np.arange(3), [len(part) for part in parts])
    groups = [
        Group(name, colour, evenly(kinds == kind, MOST_POINTS_A_GROUP), rings=kind == 2)
        for kind, (name, colour) in enumerate([("Real pay", PAY), ("Synthetic", SERIES[0]), ("Examples", SERIES[1])])
    ]
    return crossplot(features, np.concatenate(parts), groups, curves, height)

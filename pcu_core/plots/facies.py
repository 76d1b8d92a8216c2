"""The log signatures of facies, their crossplot, and their contingency with a lithology curve."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from pcu_core.arrays import Floats, Ints
from pcu_core.plots.companion_tracks import facies_colour
from pcu_core.plots.crossplots import FEWEST_POINTS_A_GROUP, MOST_POINTS, Group, evenly
from pcu_core.plots.style import SERIES, Trace, axis, figure, text, translucent
from pcu_core.study.facies.model import Facies
from pcu_core.study.facies.tables import Contingency

HEADER = 46


def signature_figure(facies: Facies, row_height: int) -> go.Figure:
    """A row for each cluster and a column for each curve: a bar from P10 to P90, and a dot at the median."""
    model, features = facies.model, facies.model.features
    rows, columns = np.arange(len(facies.names)), len(features.curves)
    colours = [facies_colour(facies, name) for name in facies.names]
    traces: list[Trace] = []
    axes: dict[str, Any] = {}
    for column, title in enumerate(features.titles):
        suffix = str(column + 1) if column else ""
        on = {"type": "scatter", "xaxis": f"x{suffix}"}
        low, middle, high = model.signatures[:, :, column]
        for row, colour in enumerate(colours):
            bar = {"x": [low[row], high[row]], "y": [row, row], "line": {"color": colour, "width": 13}}
            traces.append(on | bar | {"mode": "lines", "hoverinfo": "skip"})
        hints = [f"{text(title)}: {b:.3g} ({a:.3g} to {c:.3g})" for a, b, c in zip(low, middle, high, strict=True)]
        dot = {"color": "#FFFFFF", "size": 7, "line": {"color": colours, "width": 1.5}}
        traces.append(
            on | {"x": middle, "y": rows, "mode": "markers", "marker": dot, "text": hints, "hoverinfo": "text"}
        )
        axes[f"xaxis{suffix}"] = axis(
            domain=[(column + 0.1) / columns, (column + 0.9) / columns],
            type="log" if features.logged[column] else "linear",
            side="top",
            tickangle=0,
            tickfont={"size": 10},
            automargin=False,
            fixedrange=True,
        ) | ({"dtick": 1} if features.logged[column] else {"nticks": 3})
    above = {"xref": "paper", "yref": "paper", "xanchor": "center", "y": 1, "yanchor": "bottom", "yshift": 20}
    titles = [
        above
        | {
            "text": f"<b>{text(curve)}</b> {text(unit)}",
            "font": {"size": 11},
            "x": (column + 0.5) / columns,
            "showarrow": False,
        }
        for column, (curve, unit) in enumerate(zip(features.curves, features.units, strict=True))
    ]
    shares = {"tickvals": rows, "ticktext": [f"{share:.1%} " for share in model.shares], "showgrid": False}
    return figure(
        traces,
        HEADER + row_height * len(rows),
        yaxis=axis(range=[len(rows) - 0.5, -0.5], fixedrange=True, automargin=False) | shares,
        annotations=titles,
        margin={"l": 46, "r": 4, "t": HEADER, "b": 0},
        showlegend=False,
        **axes,
    )


def facies_groups(facies: Facies, X: Floats) -> list[Group]:
    codes = facies.merged(facies.model.assign(X))
    groups = []
    for code, name in enumerate(facies.classes):
        rows = evenly(codes == code, max(FEWEST_POINTS_A_GROUP, int(MOST_POINTS * facies.share(name))))
        groups.append(Group(name, facies_colour(facies, name), rows))
    return groups


def contingency_figure(table: Contingency, counts: Ints, height: int) -> go.Figure:
    """Samples in each cell, shaded by their share of the facies."""
    counts, names = table.by_facies(counts), table.facies.classes
    heat = {
        "type": "heatmap",
        "z": counts / np.maximum(counts.sum(axis=1, keepdims=True), 1),
        "text": [[f"{size:,}" if size else "" for size in row] for row in counts.tolist()],
        "texttemplate": "%{text}",
        "textfont": {"size": 11, "color": "#1F2328"},
        "hovertemplate": "%{z:.0%} of the facies<extra></extra>",
        "colorscale": [[0, "#F3F6F9"], [1, translucent(SERIES[5], 1)]],
        "zmin": 0,
        "zmax": 1,
        "xgap": 1,
        "ygap": 1,
        "showscale": False,
    }

    def ticks(labels: list[str]) -> dict[str, Any]:
        return {"tickvals": list(range(len(labels))), "ticktext": list(map(text, labels)), "showgrid": False}

    across, down = axis(table.curve, side="top", **ticks(table.lithologies)), axis(autorange="reversed", **ticks(names))
    return figure([heat], height, xaxis=across, yaxis=down)

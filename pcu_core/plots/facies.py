"""The log signatures of facies, their crossplot, and their contingency with a lithology curve."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from pcu_core.arrays import Floats, Ints
from pcu_core.plots.companion_tracks import facies_colour
from pcu_core.plots.crossplots import FEWEST_POINTS_A_GROUP, MOST_POINTS, Group, evenly
from pcu_core.plots.style import SHADES, Trace, axis, figure, text
from pcu_core.study.facies.model import Facies
from pcu_core.study.facies.tables import Contingency

HEADER = 46
RARE_SHARE = 0.01


def signature_figure(facies: Facies, row_height: int) -> go.Figure:
    """A row for each cluster and a column for each curve: a bar from P10 to P90, and a dot at the median."""
    model, features = facies.model, facies.model.features
    rows, columns = np.arange(len(facies.names)), len(features.curves)
    traces: list[Trace] = []
    axes: dict[str, Any] = {}
    for column in range(columns):
        suffix = str(column + 1) if column else ""
        signatures = model.signatures[:, :, column]
        common = signatures[:, model.shares >= min(RARE_SHARE, model.shares.max())]
        limits = float(common.min()), float(common.max())
        traces += [trace | {"xaxis": f"x{suffix}"} for trace in _signatures(facies, column, limits)]
        domain = [(column + 0.1) / columns, (column + 0.9) / columns]
        axes[f"xaxis{suffix}"] = _signature_axis(limits, features.logged[column]) | {"domain": domain}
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


def _signatures(facies: Facies, column: int, limits: tuple[float, float]) -> list[Trace]:
    """A rare cluster does not stretch the scale: where its median is off the scale, an arrow points to it."""
    signatures, title = facies.model.signatures[:, :, column], facies.model.features.titles[column]
    low, middle, high = signatures.clip(*limits)
    colours = [facies_colour(facies, name) for name in facies.names]
    bars = [
        {"x": [low[row], high[row]], "y": [row, row], "mode": "lines", "line": {"color": colour, "width": 13}}
        for row, colour in enumerate(colours)
    ]
    symbols = np.array(["triangle-left", "circle", "triangle-right"])[np.sign(signatures[1] - middle).astype(int) + 1]
    marker = {"color": "#FFFFFF", "size": 8, "symbol": symbols.tolist(), "line": {"color": colours, "width": 1.5}}
    hints = [f"{text(title)}: {p50:.3g} ({p10:.3g} to {p90:.3g})" for p10, p50, p90 in signatures.T]
    dots = {"x": middle, "y": np.arange(len(middle)), "mode": "markers", "marker": marker}
    hover = {"text": hints, "hoverinfo": "text"}
    return [{"type": "scatter", "hoverinfo": "skip"} | trace for trace in (*bars, dots | hover)]


def _signature_axis(limits: tuple[float, float], logged: bool) -> dict[str, Any]:
    scale = axis(side="top", tickangle=0, tickfont={"size": 10}, automargin=False, fixedrange=True)
    if not logged:
        return scale | {"nticks": 4 if limits[1] < 200 else 3}
    decades = np.log10(limits[1] / limits[0])
    return scale | {"type": "log", "dtick": "D2" if decades < 1 else int(np.ceil(decades / 3))}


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
        "textfont": {"size": 11},
        "hovertemplate": "%{z:.0%} of the facies<extra></extra>",
        "colorscale": SHADES,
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

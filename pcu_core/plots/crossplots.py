"""Groups of samples on the neutron-density crossplot, on principal components and in three dimensions."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import plotly.graph_objects as go

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.learn.stages import Trial
from pcu_core.plots.style import FRAME, PAY, PREDICTED, Trace, axis, cluster_colour, figure, text
from pcu_core.study.features import Features
from pcu_core.study.recipe import cluster_name

MOST_POINTS = 1000
FEWEST_POINTS_A_GROUP = 25
MOST_PAY_POINTS = 150
MOST_GROUPS = 12
MOST_NAMES_ABOVE = 8
CLEAR = "rgba(0,0,0,0)"
# Of sandstone, limestone and dolomite: grain density, and neutron porosity at zero porosity on a limestone scale.
MATRIX_POINTS = {"SS": (2.65, -0.03), "LS": (2.71, 0.0), "DOL": (2.87, 0.02)}


@dataclass(frozen=True, eq=False)
class Group:
    """Rows to draw in one colour: as dots, or as rings over other dots, perhaps each with a fill."""

    name: str
    colour: str
    rows: Ints
    faded: bool = False
    rings: bool = False
    fills: tuple[str, ...] = ()


def evenly(inside: Mask, most: int) -> Ints:
    rows = np.flatnonzero(inside)
    return rows[np.linspace(0, len(rows) - 1, min(most, len(rows))).astype(int)]


def cluster_groups(trial: Trial, y: Ints, picked: Collection[int] = ()) -> list[Group]:
    """A share of each cluster in its own colour. Rings mark the pay, or the other rock once that is the rarer."""
    clusters, sizes = np.unique(trial.labels, return_counts=True)
    shown = sorted({*clusters[np.argsort(-sizes)][:MOST_GROUPS].tolist(), *picked})
    name, colour, ringed = ("Pay", PAY, y == 1) if y.mean() <= 0.5 else ("Not pay", PREDICTED, y == 0)
    is_rare = ringed.mean() * MOST_POINTS < MOST_PAY_POINTS  # an even draw would hold too few to show where they lie
    extra = evenly(ringed, MOST_PAY_POINTS * is_rare)
    groups = []
    for cluster in shown:
        inside = trial.labels == cluster
        even = evenly(inside, max(FEWEST_POINTS_A_GROUP, int(MOST_POINTS * inside.mean())))
        rows = np.union1d(even, extra[inside[extra]])
        faded = bool(picked) and cluster not in picked
        groups.append(Group(cluster_name(cluster), cluster_colour(cluster), rows, faded))
    drawn = np.concatenate([group.rows for group in groups])
    rings = np.union1d(drawn[ringed[drawn]], extra)
    fills = (cluster_colour(c) if c in picked or not picked else CLEAR for c in trial.labels[rings].tolist())
    return [*groups, Group(name, colour, rings, rings=True, fills=tuple(fills))]


def _dots(points: Floats, groups: Sequence[Group]) -> list[Trace]:
    solid = points.shape[1] == 3
    return [
        {
            "type": "scatter3d" if solid else "scatter",
            "mode": "markers",
            "name": text(group.name),
            "marker": _marker(group, solid),
            **dict(zip("xyz", points[group.rows].T.astype(np.float32), strict=False)),
        }
        for group in groups
    ]


def _marker(group: Group, solid: bool) -> dict[str, Any]:
    size = (6.5 if group.rings else 4.5) * (0.6 if solid else 1)
    if group.fills and not solid:  # open rings, where they crowd, would hide the colours beneath
        return {"color": group.fills, "size": size, "line": {"color": group.colour, "width": 1.2}}
    symbol = "circle-open" if group.rings else "circle"
    return {"color": group.colour, "size": size, "symbol": symbol, "opacity": 0.12 if group.faded else 0.7}


def _curve_axis(features: Features, curve: str, **settings: Any) -> dict[str, Any]:
    column = features.curves.index(curve)
    return axis(features.titles[column], type="log" if features.logged[column] else "linear", **settings)


def default_curves(features: Features, count: int) -> list[str]:
    """Neutron, density and resistivity where they are features. A curve repeats if there are too few."""
    usual = [curve for curve in ("NPHI", "RHOB", "LLD") if curve in features.curves]
    return (list(dict.fromkeys([*usual, *features.curves])) * count)[:count]


def crossplot(features: Features, X: Floats, groups: Sequence[Group], curves: Sequence[str], height: int) -> go.Figure:
    """Two or three curves in physical units. NPHI against RHOB gets the chart-book's axes and matrix lines."""
    points = features.physical(X)[:, [features.curves.index(curve) for curve in curves]]
    traces = _dots(points, groups)
    axes = {f"{name}axis": _curve_axis(features, curve) for name, curve in zip("xyz", curves, strict=False)}
    if len(curves) == 3:
        scene = {
            name: settings | {"gridcolor": FRAME, "nticks": 5, "tickfont": {"size": 10}}
            for name, settings in axes.items()
        }
        for settings in scene.values():
            del settings["automargin"]
        return figure(
            traces, height, scene=scene | {"aspectmode": "cube", "camera": {"eye": dict.fromkeys("xyz", 1.5)}}
        )
    if list(curves) == ["NPHI", "RHOB"]:
        low, high = _bulk(points, groups) + np.array([(-0.03, -0.08), (0.03, 0.08)])
        axes["xaxis"]["range"], axes["yaxis"]["range"] = [low[0], high[0]], [high[1], low[1]]
        traces += [_matrix_line(name, *point, high[0], low[1]) for name, point in MATRIX_POINTS.items()]
    return figure(traces, height, **axes, **_room(groups))


def _room(groups: Sequence[Group]) -> dict[str, Any]:
    """Margins that usually suffice, since Plotly draws every point again each time that it widens one."""
    margin = {"l": 58, "r": 10, "t": 58, "b": 48}
    if len(groups) <= MOST_NAMES_ABOVE:
        return {"margin": margin}
    return {"margin": margin | {"t": 10, "r": 120}, "legend": {"itemsizing": "constant"}}


def _bulk(points: Floats, groups: Sequence[Group]) -> Floats:
    """The lows and highs of nearly all the points, and of nearly all the ringed ones, however rare those are."""
    parts = [points, *(points[group.rows] for group in groups if group.rings and len(group.rows))]
    limits = np.array([np.quantile(part, (0.01, 0.99), axis=0) for part in parts])
    return np.array([limits[:, 0].min(axis=0), limits[:, 1].max(axis=0)])


def _matrix_line(name: str, density: float, neutron: float, right: float, top: float) -> Trace:
    """A straight mix of grain and fresh water, to 45% porosity: a guide, not a tool's own chart."""
    leaves_view = min(0.45, (right - neutron) / (1 - neutron), (top - density) / (1 - density))
    porosity = np.array([0, leaves_view - 0.015, 0.45])
    return {
        "type": "scatter",
        "mode": "lines+text",
        "x": neutron + porosity * (1 - neutron),
        "y": density + porosity * (1 - density),
        "text": ["", name, ""],
        "textposition": "middle left",
        "textfont": {"size": 10},
        "line": {"color": FRAME, "width": 1},
        "hoverinfo": "skip",
        "showlegend": False,
    }


def principal_axes(X: Floats) -> tuple[Floats, Floats]:
    """The first two components as columns, and their shares of the variance. One curve gives a flat second."""
    variances, vectors = np.linalg.eigh(np.atleast_2d(np.cov(X.T, bias=True)))
    shares = np.append(variances[::-1], 0)[:2] / (variances.sum() or 1)
    return np.column_stack([vectors[:, ::-1], np.zeros(X.shape[1])])[:, :2], shares


def pca_figure(X: Floats, groups: Sequence[Group], height: int, axes_from: Floats | None = None) -> go.Figure:
    """On the components of ``axes_from``, where several figures must share their axes."""
    basis = X if axes_from is None else axes_from
    vectors, shares = principal_axes(basis)
    x, y = (axis(f"PC{number} ({share:.0%} of variance)") for number, share in enumerate(shares, 1))
    return figure(_dots((X - basis.mean(axis=0)) @ vectors, groups), height, xaxis=x, yaxis=y, **_room(groups))

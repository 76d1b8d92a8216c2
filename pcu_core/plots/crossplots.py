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
# Grain density, and neutron porosity at zero porosity on a limestone scale.
MATRIX_POINTS = {"sandstone": (2.65, -0.03), "limestone": (2.71, 0.0), "dolomite": (2.87, 0.02)}


@dataclass(frozen=True, eq=False)
class Group:
    """Rows to draw in one colour: as dots, or as rings over other dots."""

    name: str
    colour: str
    rows: Ints
    faded: bool = False
    rings: bool = False


def evenly(inside: Mask, most: int) -> Ints:
    rows = np.flatnonzero(inside)
    return rows[np.linspace(0, len(rows) - 1, min(most, len(rows))).astype(int)]


def cluster_groups(trial: Trial, y: Ints, picked: Collection[int] = ()) -> list[Group]:
    """A share of each cluster in its own colour. Rings mark the pay, or the other rock once that is the rarer."""
    clusters, sizes = np.unique(trial.labels, return_counts=True)
    shown = sorted({*clusters[np.argsort(-sizes)][:MOST_GROUPS].tolist(), *picked})
    name, colour, ringed = ("Pay", PAY, y == 1) if y.mean() <= 0.5 else ("Not pay (the rest is pay)", PREDICTED, y == 0)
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
    return [*groups, Group(name, colour, np.union1d(drawn[ringed[drawn]], extra), rings=True)]


def _dots(points: Floats, groups: Sequence[Group]) -> list[Trace]:
    solid = points.shape[1] == 3
    return [
        {
            "type": "scatter3d" if solid else "scatter",
            "mode": "markers",
            "name": text(group.name),
            "marker": {
                "color": group.colour,
                "size": (6 if group.rings else 4.5) * (0.6 if solid else 1),
                "symbol": "circle-open" if group.rings else "circle",
                "opacity": 0.12 if group.faded else 0.7,
            },
            **dict(zip("xyz", points[group.rows].T.astype(np.float32), strict=False)),
        }
        for group in groups
    ]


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
        low, high = np.quantile(points, (0.002, 0.998), axis=0) + np.array([(-0.03, -0.08), (0.03, 0.08)])
        axes["xaxis"]["range"], axes["yaxis"]["range"] = [low[0], high[0]], [high[1], low[1]]
        traces += [_matrix_line(name, *point, low[0], high[1]) for name, point in MATRIX_POINTS.items()]
    return figure(traces, height, **axes)


def _matrix_line(name: str, density: float, neutron: float, left: float, bottom: float) -> Trace:
    """A straight mix of grain and fresh water, to 45% porosity: a guide, not a tool's own chart."""
    enters_view = max(0, (left - neutron) / (1 - neutron), (bottom - density) / (1 - density))
    porosity = np.array([0, enters_view + 0.015, 0.45])
    return {
        "type": "scatter",
        "mode": "lines+text",
        "x": neutron + porosity * (1 - neutron),
        "y": density + porosity * (1 - density),
        "text": ["", name, ""],
        "textposition": "top right",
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
    return figure(_dots((X - basis.mean(axis=0)) @ vectors, groups), height, xaxis=x, yaxis=y)

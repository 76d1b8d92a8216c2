"""The path so far, and the open trial, as flows of pay and other rock."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import plotly.graph_objects as go

from pcu_core.arrays import Ints
from pcu_core.learn.stages import Stage, Trial
from pcu_core.plots.style import MUTED, PAY, PREDICTED, cluster_colour, figure, text, translucent
from pcu_core.study.recipe import cluster_name

MOST_NODES = 9
PAY_SHARE_DRAWN = 0.25
THINNEST_FLOW = 0.008
PAD, TOP, BOTTOM, LABELS = 17, 44, 26, 215


@dataclass(frozen=True, eq=False)
class _Node:
    """``cluster`` is set for the open trial's nodes, which can be clicked."""

    column: int
    name: str
    colour: str
    rows: Ints
    carries_on: bool = True
    cluster: int | None = None


def pay_magnification(y: Ints) -> int:
    """How many times wider pay is drawn, so that it takes a readable share of the first node."""
    pay = max(int(y.sum()), 1)
    return max(1, round(PAY_SHARE_DRAWN / (1 - PAY_SHARE_DRAWN) * (len(y) - pay) / pay))


def sankey_figure(
    y: Ints,
    stages: Sequence[Stage],
    trial: Trial | None = None,
    *,
    picked: Collection[int] = (),
    suggested: Collection[int] = (),
    height: int = 440,
) -> go.Figure:
    """``y`` labels the samples that the first stage clustered."""
    nodes = _nodes(y, stages, trial, picked)
    links = _links(nodes, y)
    columns = max(nodes[-1].column, 1)
    x = [min(max(node.column / columns, 0.001), 0.999) for node in nodes]
    middles = _middles(nodes, links, height - TOP - BOTTOM)
    hovers = [f"{node.name}<br>{len(node.rows):,} samples, {y[node.rows].sum():,} of them pay" for node in nodes]
    trace = {
        "type": "sankey",
        "arrangement": "fixed",
        "node": {
            "x": x,
            "y": middles,
            "align": "left",
            "pad": PAD,
            "thickness": 26,
            "color": [node.colour for node in nodes],
            "line": {"width": 0},
            "customdata": hovers,
            "hovertemplate": "%{customdata}<extra></extra>",
        },
        "link": links | {"hovertemplate": "%{customdata}<extra></extra>"},
    }
    titles = [stage.trial.name for stage in stages] + ([trial.name] if trial else [])
    labels = [_label(node, y, at, picked, suggested, columns) for node, *at in zip(nodes, x, middles, strict=True)]
    return figure(
        [trace],
        height,
        annotations=[*labels, *_headings(titles, columns), _key(y)],
        margin={"l": 16, "r": LABELS, "t": TOP, "b": BOTTOM},
        meta={"clusters": [node.cluster for node in nodes]},
    )


def _nodes(y: Ints, stages: Sequence[Stage], trial: Trial | None, picked: Collection[int]) -> list[_Node]:
    rows = np.arange(len(y))
    nodes = [_Node(0, "Training", PREDICTED, rows)]
    for column, stage in enumerate(stages, 1):
        labels = stage.trial.labels
        nodes += [_Node(column, cluster_name(c), cluster_colour(c), rows[labels == c]) for c in stage.kept]
        nodes.append(_Node(column, "Removed", MUTED, rows[~stage.inside], carries_on=False))
        rows = rows[stage.inside]
    if trial:
        clusters, where, sizes = np.unique(trial.labels, return_inverse=True, return_counts=True)
        shown = clusters[np.lexsort((-sizes, -np.bincount(where, y[rows])))][:MOST_NODES].tolist()
        for c in shown:
            carries_on = c in picked or not picked
            colour = translucent(cluster_colour(c), 1 if carries_on else 0.4)
            nodes.append(_Node(len(stages) + 1, cluster_name(c), colour, rows[trial.labels == c], carries_on, c))
        rest = rows[~np.isin(trial.labels, shown)]
        nodes.append(_Node(len(stages) + 1, f"{len(clusters) - len(shown)} more", MUTED, rest, carries_on=False))
    return [node for node in nodes if len(node.rows)]


def _links(nodes: list[_Node], y: Ints) -> dict[str, list[Any]]:
    magnified = pay_magnification(y)
    thinnest = THINNEST_FLOW * (len(y) + (magnified - 1) * int(y.sum()))
    links: dict[str, list[Any]] = {"source": [], "target": [], "value": [], "color": [], "customdata": []}
    came_from = np.zeros(len(y), int)
    for target, node in enumerate(nodes[1:], 1):
        counts = np.bincount(2 * came_from[node.rows] + (y[node.rows] == 0))
        for slot in np.flatnonzero(counts).tolist():
            count, is_pay = int(counts[slot]), slot % 2 == 0
            opacity = (0.7 if is_pay else 0.4) * (1 if node.carries_on else 0.5)
            links["source"].append(slot // 2)
            links["target"].append(target)
            links["value"].append(max(count * (magnified if is_pay else 1), thinnest))
            links["color"].append(translucent(PAY if is_pay else MUTED, opacity))
            links["customdata"].append(f"{count:,} {'pay' if is_pay else 'other'} samples")
        came_from[node.rows] = target
    return links


def _middles(nodes: list[_Node], links: dict[str, list[Any]], pixels: int) -> list[float]:
    """Stack each column from the top, at the scale Plotly will choose: the fullest column just fits."""
    flows = (np.bincount(np.array(links[end], int), links["value"], len(nodes)) for end in ("source", "target"))
    sizes, column = np.maximum(*flows), np.array([node.column for node in nodes])
    scale = np.min((pixels - PAD * (np.bincount(column) - 1)) / np.maximum(np.bincount(column, sizes), 1))
    middles = np.empty(len(nodes))
    for number in np.unique(column):
        heights = sizes[column == number] * scale
        middles[column == number] = np.cumsum(heights + PAD) - PAD - heights / 2
    return np.clip(middles / pixels, 0.001, 0.999).tolist()


def _note(label: str, x: float, y: float, **more: Any) -> dict[str, Any]:
    return {"text": label, "xref": "paper", "yref": "paper", "x": x, "y": y, "showarrow": False} | more


def _headings(titles: list[str], columns: int) -> list[dict[str, Any]]:
    def heading(number: int, title: str) -> str:
        roomy = columns <= 3 or number == len(titles)
        return f"<b>Stage {number}</b><br>{text(title) if roomy else ' '}" if columns <= 7 else f"<b>{number}</b>"

    return [
        _note(heading(number, title), number / columns, 1, xanchor="center", yanchor="bottom", yshift=4)
        for number, title in enumerate(titles, 1)
    ]


def _label(
    node: _Node, y: Ints, at: list[float], picked: Collection[int], suggested: Collection[int], columns: int
) -> dict[str, Any]:
    share, size = y[node.rows].sum() / max(y.sum(), 1), len(node.rows)
    place = {"xanchor": "left", "yanchor": "middle", "xshift": 15, "align": "left"}
    if node.column < columns:
        label = f"{node.name}<br>{size:,}" if columns <= 5 else " "
        return _note(label, at[0], 1 - at[1], font={"size": 11}, **place)
    label = f"{node.name}{' ★' * (node.cluster in suggested)}: {share:.0%} of pay in {size:,}"
    label = f"<b>✓ {label}</b>" if node.cluster in picked else label
    return _note(label, at[0], 1 - at[1], captureevents=node.cluster is not None, **place)


def _key(y: Ints) -> dict[str, Any]:
    magnified = pay_magnification(y)
    wider = f", drawn {magnified}× wider" if magnified > 1 else ""
    label = f'<span style="color:{PAY}">■</span> pay{wider}    <span style="color:{MUTED}">■</span> other rock'
    return _note(label, 0, 0, xanchor="left", yanchor="top", yshift=-5)

"""Methods side by side: scores, precision against recall, beds and net pay, flags by depth, and resampled rock."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from pcu_core.plots.crossplots import principal_axes
from pcu_core.plots.panels import well_panel
from pcu_core.plots.style import FRAME, MUTED, PAY, PREDICTED, SERIES, Trace, axis, figure, text
from pcu_core.plots.track_layout import Panel, flag_track, target_track
from pcu_core.study.beds import sample_edges
from pcu_core.study.comparison.contenders import PcuMethod
from pcu_core.study.comparison.folds import Folds
from pcu_core.study.comparison.outcomes import Cloud, Outcome
from pcu_core.study.comparison.standings import Standings
from pcu_core.study.project import Project

PCU = SERIES[0]
LEAST_HEIGHT, MOST_BAR_HEIGHT, BAR_HEIGHT = 560, 46, 22
CLOUDS_ACROSS, CLOUD_HEIGHT = 5, 230


def _method_axis(count: int) -> dict[str, Any]:
    top_down = [count - 0.5, -0.5]
    return axis(type="category", range=top_down, dtick=1, showgrid=False, fixedrange=True, ticklabelstandoff=6)


def _height(bars: int) -> int:
    return 70 + max(BAR_HEIGHT * bars, min(LEAST_HEIGHT, MOST_BAR_HEIGHT * bars))


def _colours(outcomes: Sequence[Outcome]) -> list[str]:
    return [PCU if isinstance(each.contender, PcuMethod) else MUTED for each in outcomes]


def _bars(outcomes: Sequence[Outcome], measure: str, number: str, **more: Any) -> Trace:
    return {
        "type": "bar",
        "orientation": "h",
        "y": [text(each.name) for each in outcomes],
        "x": [each.mean(measure) for each in outcomes],
        "marker": {"color": _colours(outcomes)},
        "texttemplate": f"%{{x:{number}}}",
        "hovertemplate": f"%{{y}}: %{{x:{number}}}<extra></extra>",
        "textfont": {"size": 11},
        "constraintext": "none",
        "showlegend": False,
    } | more


def score_figure(standings: Standings) -> go.Figure:
    """A bar for each method's pooled score, and a dot for its score in each held-out well."""
    ranked, groups, measure = standings.ranked, standings.groups_with_pay, standings.measure
    traces = [_bars(ranked, measure, ".3f", textposition="inside", insidetextanchor="start", textangle=0)]
    if len(groups) > 1:
        dots = {
            "type": "scatter",
            "mode": "markers",
            "name": "One held-out well",
            "y": [text(each.name) for each in ranked for _ in groups],
            "x": [each.mean(measure, group) for each in ranked for group in groups],
            "text": [text(", ".join(group)) for _ in ranked for group in groups],
            "marker": {"color": SERIES[1], "size": 7, "line": {"color": "#1F2328", "width": 0.6}},
            "hovertemplate": "%{text}: %{x:.3f}<extra></extra>",
            "showlegend": True,
        }
        traces.append(dots)
    xaxis = axis(f"{measure} on held-out wells (blue is PCU)", range=[0, 1.02], side="top", fixedrange=True)
    legend = {"orientation": "h", "y": 0, "yanchor": "top", "x": 1, "xanchor": "right"}
    return figure(
        traces, _height(len(ranked)), xaxis=xaxis, yaxis=_method_axis(len(ranked)), legend=legend, bargap=0.25
    )


def curves_figure(outcomes: Sequence[Outcome], height: int = 600) -> go.Figure:
    """A line over every threshold, and a dot at the method's own. A method without a probability has only the dot."""
    traces = []
    for number, outcome in enumerate(outcomes):
        colour, name, shown = SERIES[number % len(SERIES)], text(outcome.name), outcome.shown
        hover = f"{name}<br>recall %{{x:.2f}}, precision %{{y:.2f}}<extra></extra>"
        common = {"type": "scatter", "name": name, "legendgroup": name, "hovertemplate": hover}
        if shown.curve is not None:
            line = {"color": colour, "width": 2.6 if isinstance(outcome.contender, PcuMethod) else 1.5, "shape": "vh"}
            points = {"x": shown.curve[0], "y": shown.curve[1]}
            traces.append(common | points | {"mode": "lines", "line": line, "showlegend": False})
        dot = {"x": [shown.pooled["RECALL"]], "y": [shown.pooled["PRECISION"]]}
        marker = {"color": colour, "size": 12, "line": {"color": "#FFFFFF", "width": 1}}
        traces.append(common | dot | {"mode": "markers", "marker": marker, "zorder": 1})
    return figure(
        traces,
        height,
        xaxis=axis("Recall: share of the pay that is flagged", range=[0, 1.02]),
        yaxis=axis("Precision: share of the flags that are pay", range=[0, 1.02]),
        legend={"itemsizing": "constant", "tracegroupgap": 2},
        showlegend=True,
    )


def beds_figure(outcomes: Sequence[Outcome]) -> go.Figure:
    """Labelled beds found and missed, beside the error in net pay."""
    inside = {"textposition": "inside", "textangle": 0, "constraintext": "inside"}
    traces = [
        _bars(outcomes, "BEDS_FOUND", ".4~g", insidetextanchor="start", **inside),
        _bars(outcomes, "BEDS_MISSED", ".4~g", marker={"color": PAY}, **inside),
        _bars(outcomes, "NET_ERROR", "+.0%", xaxis="x2", textposition="outside", cliponaxis=False),
    ]
    errors = [0, *(each.mean("NET_ERROR") for each in outcomes)]
    room = 0.25 * (max(errors) - min(errors)) or 0.1
    zero = {"zeroline": True, "zerolinecolor": FRAME, "range": [min(errors) - room, max(errors) + room]}
    return figure(
        traces,
        _height(len(outcomes)),
        xaxis=axis("Beds found, and missed (red)", domain=[0, 0.5], side="top"),
        xaxis2=axis("Net pay, flagged against labelled", domain=[0.55, 1], side="top", tickformat="+.0%", **zero),
        yaxis=_method_axis(len(outcomes)),
        barmode="stack",
        bargap=0.25,
    )


def comparison_panel(project: Project, folds: Folds, name: str, outcomes: Mapping[str, Outcome]) -> Panel:
    """The logs of one held-out well, a track for each method under its title, and the target."""
    well, labels = project.field.well(name), folds.labels[name]
    edges = sample_edges(well.depth)
    tracks = [
        flag_track(
            title,
            PCU if isinstance(each.contender, PcuMethod) else PREDICTED,
            edges,
            np.where(np.isnan(labels), np.nan, each.shown.flags[name]),
            null="Not scored",
        )
        for title, each in outcomes.items()
    ]
    return well_panel(project, well, [*tracks, target_track(edges, project.labels[name])])


def clouds_figure(before: Cloud, after: Mapping[str, Cloud]) -> go.Figure:
    """The training samples before and after each resampler, all on the components that they had before."""
    basis = np.concatenate(before.points)
    centre, (vectors, shares) = basis.mean(axis=0), principal_axes(basis)
    low, high = np.quantile((basis - centre) @ vectors, (0.002, 0.998), axis=0) + np.array([[-0.5], [0.5]])
    clouds = {"Before": before, **after}
    across = min(len(clouds), CLOUDS_ACROSS if len(clouds) > 6 else 3)
    down = -(-len(clouds) // across)
    traces, titles, axes = [], [], {}
    for number, (name, cloud) in enumerate(clouds.items()):
        suffix = str(number + 1) * bool(number)
        traces += _cloud_traces([(points - centre) @ vectors for points in cloud.points], suffix)
        frame = {"showticklabels": False, "showgrid": False, "showline": True, "mirror": True, "linecolor": FRAME}
        for side, letter in enumerate("xy"):
            title = f"PC{side + 1} ({shares[side]:.0%})" * (number == (down - 1) * across)
            axes[f"{letter}axis{suffix}"] = axis(title, range=[low[side], high[side]], **frame)
        place = {"xref": f"x{suffix} domain", "yref": f"y{suffix} domain", "x": 0.5, "y": 1, "yanchor": "bottom"}
        caption = f"<b>{text(name)}</b><br>{cloud.sizes[1]:,} pay, {cloud.sizes[0]:,} other"
        titles.append({"text": caption, "showarrow": False} | place)
    grid = {"rows": down, "columns": across, "pattern": "independent", "xgap": 0.06, "ygap": 0.24}
    height, margin = max(LEAST_HEIGHT, CLOUD_HEIGHT * down), {"l": 10, "r": 10, "t": 42, "b": 10}
    return figure(traces, height, grid=grid, annotations=titles, showlegend=False, margin=margin, **axes)


def _cloud_traces(classes: Sequence[np.ndarray], suffix: str) -> list[Trace]:
    return [
        {
            "type": "scatter",
            "mode": "markers",
            "x": points[:, 0].astype(np.float32),
            "y": points[:, 1].astype(np.float32),
            "xaxis": f"x{suffix}",
            "yaxis": f"y{suffix}",
            "marker": {"color": colour, "size": 3.5, "opacity": 0.65},
            "hoverinfo": "skip",
        }
        for points, colour in zip(classes, (PREDICTED, PAY), strict=True)
    ]

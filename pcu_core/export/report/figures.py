"""The figures that tell how a project's pay was found, and how much there is."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from pcu_core.arrays import Floats
from pcu_core.export.report.tables import in_common_unit
from pcu_core.export.wording import number
from pcu_core.plots.crossplots import MOST_PAY_POINTS, MOST_POINTS, Group, crossplot, default_curves, evenly
from pcu_core.plots.sankey import sankey_figure
from pcu_core.plots.style import MUTED, PAY, SERIES, axis, figure, text, translucent
from pcu_core.study.project import Project
from pcu_core.study.result import WellResult
from pcu_core.study.sums import summary_row

Captioned = tuple[go.Figure, str]
VERDICTS = {"In all three cases": "#1B4965", "Best and high cases": SERIES[0], "High case only": SERIES[5]}
MOST_BARS = 30


def flow_figure(project: Project, results: Sequence[WellResult], height: int) -> Captioned | None:
    """The Sankey of the stages. A model without stages has one from the labels to its answers."""
    if project.settings.uses_stages and project.stages:
        caption = "Each stage clusters the training rock that is left, and keeps the cluster that holds the pay."
        return sankey_figure(project.samples.complete.y, project.stages, height=height), caption
    for role in ("blind", "training"):
        if labelled := [result for result in results if result.role == role]:
            caption = (
                f"What the model made of the labelled rock in the {role} wells. "
                "Rock that neither it nor the labels call pay is not drawn."
            )
            flows = sum(_flows(result) * in_common_unit(result, results) for result in labelled)
            return (_verdict_sankey(np.asarray(flows), results, height), caption) if np.any(flows) else None
    return None


def _flows(result: WellResult) -> Floats:
    """Thickness from labelled pay, and from other rock, to each verdict and then to none."""
    verdict = np.sum([result.flags(output) != 1 for output in ("full", "pred", "semi")], axis=0)
    flows = np.array([np.bincount(verdict, result.thickness * (result.labels == label), 4) for label in (1, 0)], float)
    flows[1, -1] = 0
    return flows


def _verdict_sankey(flows: Floats, results: Sequence[WellResult], height: int) -> go.Figure:
    names = ("Labelled pay", "Labelled not pay", *VERDICTS, "Missed")
    totals, unit = np.append(flows.sum(axis=1), flows.sum(axis=0)), results[0].well.depth_unit
    source, target = np.nonzero(flows)
    nodes = {
        "label": [f"{name}: {number(total)} {unit}" for name, total in zip(names, totals, strict=True)],
        "color": [PAY, MUTED, *VERDICTS.values(), MUTED],
        "pad": 22,
        "line": {"width": 0},
    }
    links = {
        "source": source.tolist(),
        "target": (target + 2).tolist(),
        "value": flows[source, target].tolist(),
        "color": [translucent((PAY, MUTED)[each], 0.4) for each in source],
    }
    look = {"arrangement": "fixed", "valueformat": ",.1f", "valuesuffix": f" {unit}"}
    return figure([{"type": "sankey", "node": nodes, "link": links} | look], height)


def pay_crossplot(project: Project, results: Sequence[WellResult], height: int) -> Captioned | None:
    assert project.model
    features = project.model.features
    curves = default_curves(features, 2)
    X = np.concatenate([features.matrix(result.well) for result in results])
    logged = ~np.isnan(X[:, [features.curves.index(curve) for curve in curves]]).any(axis=1)
    if not logged.any():
        return None
    flags = np.concatenate([result.flags("pred") for result in results])[logged]
    labels = np.concatenate([project.labels[result.well.name] for result in results])[logged]
    groups = [
        Group("Not flagged", MUTED, evenly(flags == 0, MOST_POINTS)),
        Group("Predicted pay", SERIES[0], evenly(flags == 1, MOST_POINTS // 3)),
        Group("Labelled pay", PAY, evenly(labels == 1, MOST_PAY_POINTS), rings=True),
    ]
    caption = "Predicted and labelled pay among the other rock. Each group is an even sample, so pay looks commoner."
    return crossplot(features, X[logged], groups, curves, height), caption


def net_pay_bars(results: Sequence[WellResult]) -> Captioned | None:
    judged = [(result, row) for result in results if (row := summary_row(result))["JUDGED"]]
    if not judged:
        return None
    cases = ("NET_LOW", "NET", "NET_HIGH")
    nets = np.array([[float(row[case]) * in_common_unit(each, results) for case in cases] for each, row in judged])
    order = np.argsort(-nets[:, 1], kind="stable")[:MOST_BARS].tolist()
    (low, best, high), places = nets[order].T, list(range(len(order)))
    whiskers = {"array": (high - best).tolist(), "arrayminus": (best - low).tolist(), "thickness": 1.2}
    bars = {"type": "bar", "orientation": "h", "x": best.tolist(), "y": places, "error_x": whiskers, "hoverinfo": "x"}
    names = [text(judged[place][0].well.name) for place in order]
    drawn = figure(
        [bars | {"marker": {"color": translucent(SERIES[0], 0.8)}}],
        80 + 22 * len(order),
        xaxis=axis(f"Net pay along the hole ({results[0].well.depth_unit})", hoverformat=",.1f", rangemode="tozero"),
        yaxis=axis(tickvals=places, ticktext=names, autorange="reversed", showgrid=False, ticklabelstandoff=6),
        margin={"l": 10, "r": 10, "t": 10, "b": 10},
    )
    which = "each well" if len(order) == len(judged) else f"the {MOST_BARS} richest wells"
    return drawn, f"Best-case net pay of {which}. Whiskers run from the low case to the high."

"""Whether the probability means what it says on blind wells. Draws docs/images/reliability.png."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from xgboost import XGBClassifier

from benchmarks.consensus_tasks import SCOREBOARD, arrays, matrices, with_depth_context
from benchmarks.data import ROOT

TASKS = ("volve-pay", "volve-whole-log", "volve-few-wells", "force-coal", "force-limestone")
COLOURS = {"consensus": "#0072b2", "XGBoost": "#e69f00", "XGBoost with context": "#999999"}
EDGES = (0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1)
FEWEST_IN_A_BIN = 20


def blind_probabilities(task: str) -> pd.DataFrame:
    folds = []
    for split in SCOREBOARD[task]():
        training, blind = arrays(split)
        columns = [blind.probability(training.fit())]
        for X, y, blind_X in (matrices(split), matrices(split, with_depth_context)):
            columns.append(XGBClassifier().fit(X, y).predict_proba(blind_X)[:, 1])
        folds.append(pd.DataFrame(np.column_stack(columns), columns=list(COLOURS)).assign(pay=blind.y))
    return pd.concat(folds, ignore_index=True)


def draw_reliability(axes: Axes, rows: pd.DataFrame) -> None:
    axes.plot((0, 1), (0, 1), ":", color="black", linewidth=1)
    for method, colour in COLOURS.items():
        bins = rows.groupby(pd.cut(rows[method], EDGES, include_lowest=True))
        means = bins.mean()[bins.size() >= FEWEST_IN_A_BIN]
        axes.plot(means[method], means.pay, "o-", color=colour, label=method, markersize=4)


def calibration() -> pd.DataFrame:
    """Brier scores."""
    figure, brier = Figure((13, 3), layout="constrained"), {}
    for task, axes in zip(TASKS, figure.subplots(1, len(TASKS), sharey=True), strict=True):
        rows = blind_probabilities(task)
        brier[task] = (rows[list(COLOURS)].sub(rows.pay, axis=0) ** 2).mean()
        draw_reliability(axes, rows)
        axes.set(title=task, xlabel="Predicted probability")
    figure.axes[0].set_ylabel("Share that is pay")
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=3, frameon=False)
    figure.savefig(ROOT / "docs" / "images" / "reliability.png", dpi=100)
    return pd.DataFrame(brier).T

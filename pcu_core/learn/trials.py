"""Run any scikit-learn clusterer in bounded time and memory: fit it on drawn rows, then label all of them."""

import warnings
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import ThreadpoolController

from pcu_core.arrays import Floats, Ints
from pcu_core.learn.draws import draw_rows
from pcu_core.learn.freezing import freeze
from pcu_core.learn.rules import Neighbours
from pcu_core.learn.stages import NOISE, Trial

ROWS_FOR_A_MODEL = 5000
ROWS_FOR_PAIRWISE = 3000  # agglomerative clustering and DBSCAN can need memory for every pair


def seeded(estimator: Any, seed: int | np.random.RandomState) -> Any:
    """A fresh copy whose unset seeds, nested ones too, are ``seed``."""
    unset = [name for name, value in estimator.get_params().items() if name.endswith("random_state") and value is None]
    return clone(estimator).set_params(**dict.fromkeys(unset, seed))


def _clusters_wanted(clusterer: Any) -> int:
    return getattr(clusterer, "n_clusters", None) or getattr(clusterer, "n_components", None) or 2


# On a few thousand rows of a few curves, threads gain nothing, and cost tenfold when another program holds a core.
@ThreadpoolController().wrap(limits=1)
def run_trial(clusterer: Any, X: Floats, seed: int, name: str | None = None) -> Trial:
    name = name or repr(clusterer)
    if len(X) < _clusters_wanted(clusterer):
        return Trial(name, np.zeros(len(X), np.int16))
    clusterer = seeded(clusterer, seed)
    with warnings.catch_warnings():
        # Fewer distinct clusters than asked for, or a fit stopped early, is still a trial to judge by its inclusion.
        warnings.simplefilter("ignore", ConvergenceWarning)
        if not hasattr(clusterer, "predict"):
            return Trial(name, _labels_by_nearest_drawn_row(clusterer, X, seed))
        clusterer.fit(X[draw_rows(len(X), ROWS_FOR_A_MODEL, seed)])
    exact = freeze(clusterer)
    return Trial(name, (exact or clusterer).predict(X).astype(np.int16), exact)


def _labels_by_nearest_drawn_row(clusterer: Any, X: Floats, seed: int) -> Ints:
    drawn = X[draw_rows(len(X), ROWS_FOR_PAIRWISE, seed)]
    labels = _largest_first(np.maximum(clusterer.fit_predict(drawn), NOISE))
    return labels if len(drawn) == len(X) else labels[Neighbours(drawn, labels, 1).nearest(X)[:, 0]]


def _largest_first(labels: Ints) -> Ints:
    sizes = np.bincount(labels[labels != NOISE])
    rank = np.argsort(np.argsort(-sizes, kind="stable"))
    return np.append(rank, NOISE)[labels].astype(np.int16)


def starting_eps(X: Floats, min_samples: int, seed: int) -> float:
    """A DBSCAN radius at which four in five of the drawn rows are core points."""
    drawn = X[draw_rows(len(X), ROWS_FOR_PAIRWISE, seed)]
    farthest = Neighbours(drawn, np.zeros(len(drawn), int), min(min_samples, len(drawn))).nearest(drawn)[:, -1]
    return max(round(float(np.quantile(np.linalg.norm(drawn - drawn[farthest], axis=1), 0.8)), 2), 0.01)

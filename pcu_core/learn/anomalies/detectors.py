"""Three anomaly detectors behind one function."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from sklearn.ensemble import IsolationForest
from sklearn.mixture import GaussianMixture
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.errors import InputError
from pcu_core.learn.anomalies.gan_ensemble import GANEnsembleDetector
from pcu_core.learn.draws import subsample
from pcu_core.learn.facies.kmric import KMRIC
from pcu_core.learn.windows import depth_windows

Method = Literal["mixture", "forest", "gan"]

METHODS: dict[Method, str] = {"mixture": "Gaussian mixture", "forest": "Isolation forest", "gan": "GAN ensemble"}
FILTER_CLUSTERS = 10
FEWEST_ROWS = 20
FITTED_ROWS = 20_000
SMOOTHEST = 1e-3  # of a curve's median roughness


@dataclass(frozen=True, eq=False)
class Detector:
    """A fitted detector. It holds scikit-learn objects, so a project keeps its settings or its scores instead."""

    model: Any

    def scores(self, X: Floats) -> Floats:
        """The higher, the more anomalous. NaN for a row with a null."""
        judged = _complete(X)
        scores = np.full(len(X), np.nan)
        if judged.any():
            scores[judged] = -self.model.score_samples(X[judged])
        return scores


def fit_detector(X: Floats, method: Method = "mixture", *, seed: int = 0, **settings: Any) -> Detector:
    """Learn what is usual among the rows of ``X``, in any units. Rows with a null are passed over.

    ``settings`` go to the estimator, such as ``n_components`` for the mixture or ``n_steps`` for the ensemble.

    >>> X = np.random.default_rng(0).normal(size=(500, 2))
    >>> usual, odd = fit_detector(X).scores(np.array([[0.0, 0.0], [6.0, -6.0]]))
    >>> bool(odd > usual)
    True
    """
    model = make_pipeline(StandardScaler(), _estimator(method).set_params(random_state=seed, **settings))
    return Detector(model.fit(subsample(_complete_rows(X), FITTED_ROWS, np.random.RandomState(seed))))


def filter_clusters(X: Floats, *, seed: int = 0) -> Ints:
    """Which of ten k-means clusters each row is in, so that a search can leave some out. −1 for a row with a null."""
    clusterer = make_pipeline(StandardScaler(), KMRIC(n_clusters=FILTER_CLUSTERS, random_state=seed))
    labels = np.full(len(X), -1)
    labels[_complete(X)] = clusterer.fit_predict(_complete_rows(X))
    return labels


def threshold_for(scores: Floats, share: float) -> float:
    """The score that this share of the judged rows exceeds. Flag with ``scores > threshold``."""
    return float(np.nanquantile(scores, 1 - share))


def with_depth_context(X: Floats) -> Floats:
    """One well's curves in depth order, then each one's departure from its running median, then its log roughness.

    A spike or a stuck tool can read a value that is ordinary elsewhere in the well; only its neighbours give it away.
    """
    departures, roughness = zip(*(_context(curve) for curve in X.T), strict=True)
    return np.column_stack([X, *departures, *roughness])


def _context(curve: Floats) -> tuple[Floats, Floats]:
    windows = depth_windows(curve)
    steps = np.abs(np.diff(windows, axis=1)).mean(axis=1)
    usual = np.median(steps[steps > 0]) if (steps > 0).any() else 1.0
    return curve - np.median(windows, axis=1), np.log(steps / usual + SMOOTHEST)


def _estimator(method: Method) -> Any:
    match method:
        case "mixture":
            return GaussianMixture(2)
        case "forest":
            return IsolationForest()
        case "gan":
            return GANEnsembleDetector()
    raise InputError(f"There is no detector called {method!r}. Choose one of: {', '.join(METHODS)}.")


def _complete(X: Floats) -> Mask:
    return np.asarray(np.isfinite(X).all(axis=1))


def _complete_rows(X: Floats) -> Floats:
    rows = X[_complete(X)]
    if len(rows) < FEWEST_ROWS:
        raise InputError(
            f"Only {len(rows)} samples have every chosen curve and lie in the chosen clusters; a detector needs "
            f"{FEWEST_ROWS}. Choose fewer curves or more clusters."
        )
    return rows

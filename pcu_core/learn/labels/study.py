"""Do I have enough labels? F1 against the number of rare examples and the SMOTE proportion."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from scipy.ndimage import gaussian_filter1d
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from xgboost import XGBClassifier

from pcu_core.arrays import Floats, Mask
from pcu_core.errors import InputError
from pcu_core.learn.draws import subsample
from pcu_core.learn.labels.curves import CLASSIFIERS, PROPORTIONS, Outcome
from pcu_core.learn.labels.draws import RARE, Draw, LabelPool
from pcu_core.learn.pcu import PCUClassifier, RuptureWarning

TEST_ROWS = 20_000
SMOOTHING = 3.0  # samples


def study_labels(
    pool: LabelPool,
    X_test: Floats,
    y_test: Any,
    *,
    counts: Sequence[int] | None = None,
    proportions: Sequence[float] = PROPORTIONS,
    classifiers: Sequence[str] = CLASSIFIERS,
    draws: int = 5,
) -> Iterator[Outcome]:
    """The rare class's F1 on test rows from other wells, for each draw, count, proportion and classifier.

    Outcomes come as they finish, a whole draw at a time, so a caller can plot early and stop when it likes. There are
    ``draws × len(counts) × len(proportions) × len(classifiers)`` of them; ``counts`` defaults to ``pool.counts``.

    >>> X = np.random.default_rng(0).normal(size=(400, 2)) + 9 * (y := np.arange(400) % 10 == 0)[:, None]
    >>> pool = LabelPool(X[:200], y[:200], rare=True)
    >>> next(study_labels(pool, X[200:], y[200:]))
    Outcome(classifier='Logistic regression', count=5, proportion=0.0, draw=0, f1=1.0)
    """
    test = _TestSet.of(pool, X_test, y_test)
    for number, count in product(range(draws), counts or pool.counts):
        draw = pool.draw(count, number)
        for proportion, name in product(proportions, classifiers):
            flags = _fitted(name, draw, proportion).predict(test.X) == RARE
            yield Outcome(name, count, proportion, number, test.f1(flags))


def probability_by_depth(
    pool: LabelPool, X_well: Floats, *, count: int, proportion: float, classifier: str = "Random forest"
) -> Floats:
    """The rare class's probability down one well, smoothed by a Gaussian of three samples. NaN at nulls."""
    judged = np.isfinite(X_well).all(axis=1)
    probability = np.zeros(len(X_well))
    if judged.any():
        model = _fitted(classifier, pool.draw(count), proportion)
        probability[judged] = model.predict_proba(pool.standardised(X_well[judged]))[:, RARE]
    total, weight = gaussian_filter1d(np.array([probability, judged]), SMOOTHING)
    return total / np.where(judged, weight, np.nan)


@dataclass(frozen=True, eq=False)
class _TestSet:
    """The test rows, never resampled to balance. In a large set a drawn row stands for several of its own kind."""

    X: Floats
    rare: Mask
    weights: Floats

    @classmethod
    def of(cls, pool: LabelPool, X: Floats, y: Any) -> "_TestSet":
        rare = np.asarray(y) == pool.rare
        if not rare.any():
            raise InputError("The held-out wells have no sample of the rare class. Hold out a well that has some.")
        random = np.random.RandomState(pool.seed)
        kinds = np.flatnonzero(~rare), np.flatnonzero(rare)
        others, rares = subsample(kinds[0], TEST_ROWS, random), subsample(kinds[1], TEST_ROWS // 4, random)
        rows = np.concatenate([others, rares])
        weights = np.where(rare[rows], len(kinds[1]) / len(rares), len(kinds[0]) / max(1, len(others)))
        return cls(pool.standardised(X[rows]), rare[rows], weights)

    def f1(self, flags: Mask) -> float:
        found, flagged, present = (self.weights[rows].sum() for rows in (flags & self.rare, flags, self.rare))
        return float(2 * found / (flagged + present))


def _fitted(name: str, draw: Draw, proportion: float) -> Any:
    X, y = draw.oversampled(proportion)
    match name:
        case "Logistic regression":
            return LogisticRegression(max_iter=500).fit(X, y)
        case "Gradient boosting":
            return XGBClassifier(n_estimators=40, max_depth=4, max_bin=64, random_state=draw.seed).fit(X, y)
        case "Random forest":
            return RandomForestClassifier(20, random_state=draw.seed).fit(X, y)
        case "PCU":
            with warnings.catch_warnings(action="ignore", category=RuptureWarning):
                return PCUClassifier(output="full", random_state=draw.seed).fit(X, (y == RARE).astype(int))
    raise InputError(f"The label study has no classifier called {name!r}. Choose from: {', '.join(CLASSIFIERS)}.")

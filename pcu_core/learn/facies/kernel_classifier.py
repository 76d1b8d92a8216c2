"""What the classifiers that end in a kernel rule share."""

from typing import Any, Self

import numpy as np
from msgspec.structs import replace
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from pcu_core.arrays import Floats, Ints
from pcu_core.errors import InputError
from pcu_core.learn.draws import draw_evenly
from pcu_core.learn.rules import Kernel

CALIBRATION_ROWS = 10_000


class KernelClassifier(ClassifierMixin, BaseEstimator):
    """A subclass weighs at most ``max_points`` stored rows, drawn evenly from the classes, to score each class."""

    sharpness: float
    max_points: int
    random_state: Any

    def _fit_rule(self, X: Floats, labels: Ints, stored: Ints, gamma: float, random: np.random.RandomState) -> Kernel:
        raise NotImplementedError

    def fit(self, X: Any, y: Any) -> Self:
        self._validate_params()
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        self.classes_, labels = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise InputError(f"{type(self).__name__}: the labels hold one class. Label at least two.")
        random = check_random_state(self.random_state)
        gamma = self.sharpness / (float(X.var(axis=0).sum()) or 1.0)
        rule = self._fit_rule(X, labels, draw_evenly(labels, self.max_points, random), gamma, random)
        self.rule_ = _calibrated(rule, X, labels, random)
        return self

    def predict(self, X: Any) -> Any:
        rows = self._checked(X)
        return self.classes_[self.rule_.predict(rows)]

    def predict_proba(self, X: Any) -> Floats:
        rows = self._checked(X)
        return self.rule_.probabilities(rows)

    def _checked(self, X: Any) -> Floats:
        check_is_fitted(self)
        return validate_data(self, X, dtype=np.float64, reset=False)


def _calibrated(rule: Kernel, X: Floats, labels: Ints, random: np.random.RandomState) -> Kernel:
    """Scale the scores so that their softmax has the least log loss. The winning class does not change."""
    rows = draw_evenly(labels, CALIBRATION_ROWS, random)
    scores, drawn, sizes = rule.scores(X[rows]), labels[rows], np.bincount(labels)
    stands_for = (sizes / np.bincount(drawn))[drawn]
    doubt = 1 / (sizes[drawn, None] + 2)  # Platt's soft targets keep the scale finite when the classes separate
    targets = np.where(np.eye(len(sizes), dtype=bool)[drawn], 1 - doubt, doubt / (len(sizes) - 1))
    unit = float(scores.std(axis=1).mean()) or 1.0

    def loss(log_scale: float) -> float:
        return -stands_for @ (targets * log_softmax(np.exp(log_scale) / unit * scores, axis=1)).sum(axis=1)

    scale = np.exp(minimize_scalar(loss, bounds=(-5, 5), options={"xatol": 0.01}).x) / unit
    return replace(rule, weights=scale * rule.weights, bias=scale * rule.bias)

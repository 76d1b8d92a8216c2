"""The least-squares support vector machine."""

from typing import Any, ClassVar

import numpy as np
from msgspec.structs import replace
from sklearn.utils import gen_batches

from pcu_core.arrays import Floats, Ints
from pcu_core.learn.facies.kernel_classifier import KernelClassifier
from pcu_core.learn.parameters import COUNT, POSITIVE, SEEDED, Constraints
from pcu_core.learn.rules import Kernel

ROWS_AT_ONCE = 1000
SMALLEST_EIGENVALUE = 1e-8  # relative to the largest; directions below it are rounding noise


class LSSVMClassifier(KernelClassifier):
    """A support vector machine with a squared loss, so that fitting is one linear system.

    For each class, with targets t of 1 inside it and −1 outside, f(x) = Σ w_j exp(−γ|x − p_j|²) + b minimises
    wᵀKw + C Σ (t_i − f(x_i))². The highest f wins. Up to ``max_points`` rows this is the exact LS-SVM. Beyond that the
    points p are a draw from each class (the fixed-size LS-SVM), and the error is still summed over every row.

    Parameters
    ----------
    C : the cost of error. A larger value follows the training rows more closely.
    sharpness : γ times the summed variance of the curves. A larger value gives more local boundaries.
    max_points : the most rows that the model stores.

    Attributes
    ----------
    classes_ : the labels, in the order that ``rule_`` and ``predict_proba`` number them.
    rule_ : the fitted model, as plain arrays.

    Examples
    --------
    >>> X, y = [[0, 0], [1, 1], [0, 1], [1, 0]], ["shale", "shale", "sand", "sand"]
    >>> LSSVMClassifier().fit(X, y).predict([[0.9, 0.9], [0.1, 0.9]]).tolist()
    ['shale', 'sand']
    """

    _parameter_constraints: ClassVar[Constraints] = SEEDED | {
        "C": POSITIVE,
        "sharpness": POSITIVE,
        "max_points": COUNT,
    }

    def __init__(
        self, *, C: float = 10.0, sharpness: float = 1.0, max_points: int = 500, random_state: Any = None
    ) -> None:
        self.C = C
        self.sharpness = sharpness
        self.max_points = max_points
        self.random_state = random_state

    def _fit_rule(self, X: Floats, labels: Ints, stored: Ints, gamma: float, random: np.random.RandomState) -> Kernel:
        targets = 2 * np.eye(len(self.classes_)) - 1
        blank = Kernel(X[stored], np.empty(0), np.empty(0), gamma)
        gram, moments = np.zeros((len(stored), len(stored))), np.zeros((len(stored), len(targets)))
        mean_kernel, mean_target = np.zeros(len(stored)), np.bincount(labels) @ targets / len(X)
        for rows in gen_batches(len(X), ROWS_AT_ONCE):
            kernel = blank.kernel(X[rows])
            gram += kernel.T @ kernel
            moments += kernel.T @ (targets[labels[rows]] - mean_target)
            mean_kernel += kernel.sum(axis=0) / len(X)
        gram -= len(X) * np.outer(mean_kernel, mean_kernel)  # centring leaves the bias unpenalised
        basis = _whitening_basis(blank.kernel(blank.points))
        weights = basis @ np.linalg.solve(basis.T @ gram @ basis + np.eye(basis.shape[1]) / self.C, basis.T @ moments)
        return replace(blank, weights=weights, bias=mean_target - mean_kernel @ weights)


def _whitening_basis(kernel: Floats) -> Floats:
    """Columns B with BᵀKB = I, in which the penalty wᵀKw is a plain ridge."""
    values, vectors = np.linalg.eigh(kernel)
    kept = values > SMALLEST_EIGENVALUE * values[-1]
    return vectors[:, kept] / np.sqrt(values[kept])

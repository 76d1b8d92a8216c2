"""Aizerman, Braverman and Rozonoer's method of potential functions."""

from typing import Any, ClassVar

import numpy as np
from msgspec.structs import replace
from sklearn.utils import gen_batches

from pcu_core.arrays import Floats, Ints
from pcu_core.learn.facies.kernel_classifier import KernelClassifier
from pcu_core.learn.parameters import COUNT, POSITIVE, SEEDED, Constraints
from pcu_core.learn.rules import Kernel

ROWS_AT_ONCE = 256
ENOUGH_ROWS_SHOWN = 100_000


class PotentialFunctionClassifier(KernelClassifier):
    """Rows carry charges, and the class with the highest potential Σ q_j / (1 + γ|x − p_j|²) wins.

    Rows are shown one at a time. One that the field gets wrong adds a unit charge for its own class and takes one from
    the class that won. The charges are averaged over the whole of training, because with overlapping classes they never
    settle. Beyond ``max_points`` rows, a row leaves its charge on the nearest stored row of its class.

    Parameters
    ----------
    sharpness : γ times the summed variance of the curves. A larger value gives more local boundaries.
    max_points : the most rows that the model stores.
    max_passes : passes over the rows. Large sets get fewer: as many as it takes to show 100,000 rows.

    Attributes
    ----------
    classes_ : the labels, in the order that ``rule_`` and ``predict_proba`` number them.
    rule_ : the fitted model, as plain arrays.

    Examples
    --------
    >>> X, y = [[0, 0], [1, 1], [0, 1], [1, 0]], ["shale", "shale", "sand", "sand"]
    >>> PotentialFunctionClassifier(random_state=0).fit(X, y).predict([[0.9, 0.9], [0.1, 0.9]]).tolist()
    ['shale', 'sand']
    """

    _parameter_constraints: ClassVar[Constraints] = SEEDED | {
        "sharpness": POSITIVE,
        "max_points": COUNT,
        "max_passes": COUNT,
    }

    def __init__(
        self, *, sharpness: float = 5.0, max_points: int = 1000, max_passes: int = 20, random_state: Any = None
    ) -> None:
        self.sharpness = sharpness
        self.max_points = max_points
        self.max_passes = max_passes
        self.random_state = random_state

    def _fit_rule(self, X: Floats, labels: Ints, stored: Ints, gamma: float, random: np.random.RandomState) -> Kernel:
        passes = min(self.max_passes, -(-ENOUGH_ROWS_SHOWN // len(X)))
        shown = np.concatenate([random.permutation(len(X)) for _ in range(passes)])
        blank = Kernel(X[stored], np.empty(0), np.zeros(len(self.classes_)), gamma, "potential")
        sites = labels[stored] == np.arange(len(self.classes_))[:, None]
        charges, averaged = np.zeros((2, *sites.shape))
        for block in gen_batches(len(shown), ROWS_AT_ONCE):
            rows = shown[block]
            for time, (potentials, label) in enumerate(zip(blank.kernel(X[rows]), labels[rows], strict=True)):
                if (rival := _rival(charges @ potentials, label)) is not None:
                    site = (potentials * sites[label]).argmax()
                    for change, charged in ((1, label), (-1, rival)):
                        charges[charged, site] += change
                        averaged[charged, site] += change * (1 - (block.start + time) / len(shown))
        used = averaged.any(axis=0)
        return replace(blank, points=blank.points[used], weights=averaged.T[used])


def _rival(field: Floats, label: int) -> int | None:
    """The class that beats or ties the true one, if any does."""
    own, field[label] = field[label], -np.inf
    rival = int(field.argmax())
    return rival if field[rival] >= own else None

"""Whether rock is like anything in the training wells."""

from dataclasses import dataclass

import numpy as np

from pcu_core.arrays import Floats, Mask
from pcu_core.learn.gaussians import by_curves_present, describe_rock, distances_to_nearest
from pcu_core.learn.rules import Mixture

ROCK_TYPES = 16
FAMILIAR_SHARE = 0.999
MARGIN = 1.2
LEEWAY = 0.25  # standard deviations
ROWS_MEASURED = 50_000


@dataclass(frozen=True, eq=False)
class Familiarity:
    """Rock is unfamiliar when its Mahalanobis distance from every component of ``rock`` is above ``reach``.

    So is rock with a curve outside ``limits``, a row of lows and one of highs: a wide component hides a railed tool.
    """

    rock: Mixture
    reach: float
    limits: Floats | None = None

    def unfamiliar(self, X: Floats) -> Mask:
        """Rows are judged on the curves that they have."""
        far = _distances(self.rock, X) > self.reach
        return far if self.limits is None else far | ((self.limits[0] > X) | (self.limits[1] < X)).any(axis=1)


def fit_familiarity(X: Floats, seed: int = 0) -> Familiarity:
    """Reach a little further than all but one training row in a thousand.

    >>> known = fit_familiarity(np.random.default_rng(0).normal(size=(1000, 2)))
    >>> known.unfamiliar(np.array([[1.0, -1.0], [0.0, 9.0], [np.nan, 9.0], [0.0, np.nan]])).tolist()
    [False, True, True, False]
    """
    rng = np.random.default_rng(seed)
    X = X[~np.isnan(X).all(axis=1)]
    rock = describe_rock(X, ROCK_TYPES, rng)
    distances = _distances(rock, X[rng.permutation(len(X))[:ROWS_MEASURED]])
    limits = np.array([np.fmin.reduce(X) - LEEWAY, np.fmax.reduce(X) + LEEWAY])
    return Familiarity(rock, MARGIN * max(3.0, float(np.quantile(distances, FAMILIAR_SHARE))), limits)


def _distances(rock: Mixture, X: Floats) -> Floats:
    distances = np.zeros(len(X))
    for present, rows in by_curves_present(X):
        distances[rows] = distances_to_nearest(rock.on_columns(present), X[rows][:, present])
    return distances

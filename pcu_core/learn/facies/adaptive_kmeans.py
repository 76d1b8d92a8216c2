"""K-means that finds its own number of clusters."""

from typing import Any, ClassVar

import numpy as np
from scipy.special import log_ndtr

from pcu_core.arrays import Floats
from pcu_core.learn.draws import subsample
from pcu_core.learn.facies.centres import SEARCH_ROWS, CentreClusterer, settled
from pcu_core.learn.facies.kmric import KMRIC
from pcu_core.learn.parameters import COUNT, SEEDED, Constraints, up_to
from pcu_core.learn.rules import Linear

FEWEST_TESTED = 8


def anderson_darling(values: Floats) -> float:
    """A² = −n − Σ (2i − 1) [ln Φ(z_i) + ln(1 − Φ(z_{n+1−i}))] / n, for the sorted, standardised values z."""
    n = len(values)
    z = np.sort((values - values.mean()) / values.std(ddof=1))
    return float(-n - np.arange(1, 2 * n, 2) @ (log_ndtr(z) + log_ndtr(-z[::-1])) / n)


def rejects_normality(values: Floats, alpha: float) -> bool:
    """The Anderson-Darling test, with D'Agostino and Stephens's tail probability for an estimated mean and variance."""
    n = len(values)
    statistic = min(anderson_darling(values) * (1 + 0.75 / n + 2.25 / n**2), 100)  # their parabola turns up at 153
    return bool(1.2937 - 5.709 * statistic + 0.0186 * statistic**2 < np.log(alpha))


class AdaptiveKMeans(CentreClusterer):
    """AKM: start with one cluster, and split clusters until each looks Gaussian.

    KMRIC splits a cluster into centres c₁ and c₂, and its rows are projected on the line between them, x·(c₁ − c₂).
    The split stands if the Anderson-Darling test rejects the normality of that projection. K-means then refines every
    centre. The cluster with the largest squared error is tried first.

    Parameters
    ----------
    alpha : the significance of the test. A smaller value gives fewer clusters.
    max_clusters : splitting stops here.
    test_size : the most rows that a test sees. The more it sees, the smaller the departure that it rejects.

    Attributes
    ----------
    cluster_centers_, n_clusters_ : the centres, and their number.
    labels_ : the cluster of each training row.
    inertia_ : the sum of squared distances from the rows to their centres.
    rule_ : the nearest-centre rule, as plain arrays.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(300, 2)) + np.repeat([[0, 0], [9, 0], [0, 9]], 100, axis=0)
    >>> AdaptiveKMeans(random_state=0).fit(X).n_clusters_
    3
    """

    _parameter_constraints: ClassVar[Constraints] = SEEDED | {
        "alpha": up_to(0.1),
        "max_clusters": COUNT,
        "test_size": COUNT,
    }

    def __init__(
        self, *, alpha: float = 0.0001, max_clusters: int = 12, test_size: int = 2000, random_state: Any = None
    ) -> None:
        self.alpha = alpha
        self.max_clusters = max_clusters
        self.test_size = test_size
        self.random_state = random_state

    def _starting_centres(self, X: Floats, random: np.random.RandomState) -> Floats:
        X = subsample(X, SEARCH_ROWS, random)
        centres = X.mean(axis=0, keepdims=True)
        while len(centres) < self.max_clusters and (grown := self._one_more(X, centres, random)) is not None:
            centres = settled(X, grown, random)
        return centres

    def _one_more(self, X: Floats, centres: Floats, random: np.random.RandomState) -> Floats | None:
        labels = Linear.nearest(centres).predict(X)
        errors = np.bincount(labels, ((X - centres[labels]) ** 2).sum(axis=1))
        for cluster in np.argsort(-errors):
            if (halves := self._split(X[labels == cluster], random)) is not None:
                return np.concatenate([np.delete(centres, cluster, axis=0), halves])
        return None

    def _split(self, rows: Floats, random: np.random.RandomState) -> Floats | None:
        if len(rows) < FEWEST_TESTED:
            return None
        halves = KMRIC(n_clusters=2, n_subsamples=3, random_state=random).fit(rows).cluster_centers_
        projection = subsample(rows, self.test_size, random) @ (halves[0] - halves[-1])
        return halves if np.ptp(projection) > 0 and rejects_normality(projection, self.alpha) else None

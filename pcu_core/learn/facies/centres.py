"""What the clusterers that end in a set of centres share."""

import warnings
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from pcu_core.arrays import Floats, Ints
from pcu_core.learn.rules import Linear

SEARCH_ROWS = 20_000


def kmeans(X: Floats, n_clusters: int, init: Floats | str, random: np.random.RandomState) -> KMeans:
    """One k-means run. scikit-learn restarts an empty cluster at the farthest point, as KMRIC asks."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # fewer distinct rows than clusters
        return KMeans(n_clusters, init=init, n_init=1, random_state=random).fit(X)


def settled(X: Floats, centres: Floats, random: np.random.RandomState) -> Floats:
    """Where k-means takes the centres."""
    return kmeans(X, len(centres), centres, random).cluster_centers_


class CentreClusterer(ClusterMixin, BaseEstimator):
    """A subclass finds starting centres; k-means on every row settles them, and a row belongs to the nearest."""

    random_state: Any

    def _starting_centres(self, X: Floats, random: np.random.RandomState) -> Floats:
        raise NotImplementedError

    def fit(self, X: Any, y: Any = None) -> Self:
        self._validate_params()
        X = validate_data(self, X, dtype=np.float64)
        random = check_random_state(self.random_state)
        centres = settled(X, self._starting_centres(X, random), random)
        self.cluster_centers_ = centres[np.unique(Linear.nearest(centres).predict(X))]
        self.n_clusters_ = len(self.cluster_centers_)
        self.rule_ = Linear.nearest(self.cluster_centers_)
        self.labels_ = self.rule_.predict(X)
        self.inertia_ = float(((X - self.cluster_centers_[self.labels_]) ** 2).sum())
        return self

    def predict(self, X: Any) -> Ints:
        check_is_fitted(self)
        return self.rule_.predict(validate_data(self, X, dtype=np.float64, reset=False))

"""Ball and Hall's ISODATA."""

from typing import Any, ClassVar

import numpy as np
from sklearn.cluster import kmeans_plusplus

from pcu_core.arrays import Floats
from pcu_core.learn.draws import subsample
from pcu_core.learn.facies.centres import SEARCH_ROWS, CentreClusterer
from pcu_core.learn.parameters import COUNT, POSITIVE, SEEDED, Constraints
from pcu_core.learn.rules import Linear, squared_distances


class ISODATA(CentreClusterer):
    """K-means that drops tiny clusters, splits wide ones and merges close ones.

    Rounds of splitting and merging alternate. A cluster splits along its widest curve, into m ± σ/2, when that σ is
    above ``max_spread`` and its rows lie farther from their centre than the average row does. Two centres closer than
    ``min_distance`` merge into (n₁m₁ + n₂m₂) / (n₁ + n₂). Both limits are in units of the data's own standard
    deviation (the root mean square over the curves).

    Parameters
    ----------
    n_clusters : the number to start from. The result has at most twice as many.
    max_spread, min_distance : see above.
    min_cluster_size : a cluster with fewer rows is dissolved.
    n_rounds : rounds of assigning, then splitting or merging.

    Attributes
    ----------
    cluster_centers_, n_clusters_ : the centres, and their number.
    labels_ : the cluster of each training row.
    inertia_ : the sum of squared distances from the rows to their centres.
    rule_ : the nearest-centre rule, as plain arrays.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(300, 2)) + np.repeat([[0, 0], [12, 0], [0, 12]], 100, axis=0)
    >>> ISODATA(n_clusters=6, random_state=0).fit(X).n_clusters_
    3
    """

    _parameter_constraints: ClassVar[Constraints] = SEEDED | {
        "n_clusters": COUNT,
        "max_spread": POSITIVE,
        "min_distance": POSITIVE,
        "min_cluster_size": COUNT,
        "n_rounds": COUNT,
    }

    def __init__(
        self,
        *,
        n_clusters: int = 6,
        max_spread: float = 0.6,
        min_distance: float = 0.8,
        min_cluster_size: int = 5,
        n_rounds: int = 20,
        random_state: Any = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.max_spread = max_spread
        self.min_distance = min_distance
        self.min_cluster_size = min_cluster_size
        self.n_rounds = n_rounds
        self.random_state = random_state

    def _starting_centres(self, X: Floats, random: np.random.RandomState) -> Floats:
        X = subsample(X, SEARCH_ROWS, random)
        unit = float(np.sqrt(X.var(axis=0).mean()))
        centres, _ = kmeans_plusplus(X, min(self.n_clusters, len(X)), random_state=random)
        for number in range(self.n_rounds):
            clusters = self._clusters(X, centres)
            may_split = number % 2 == 0 or 2 * len(clusters) <= self.n_clusters
            centres = self._split(clusters, self.max_spread * unit) if may_split else _centres(clusters)
            if len(centres) == len(clusters):
                centres = _merge(clusters, self.min_distance * unit)
        return _centres(self._clusters(X, centres))

    def _clusters(self, X: Floats, centres: Floats) -> list[Floats]:
        """The rows of each cluster, once the small clusters have given theirs to the others."""
        sizes = np.bincount(Linear.nearest(centres).predict(X), minlength=len(centres))
        labels = Linear.nearest(centres[sizes >= min(self.min_cluster_size, sizes.max())]).predict(X)
        return [X[labels == label] for label in np.unique(labels)]

    def _split(self, clusters: list[Floats], max_spread: float) -> Floats:
        radii = np.array([np.linalg.norm(rows - rows.mean(axis=0), axis=1).mean() for rows in clusters])
        sizes = np.array([len(rows) for rows in clusters])
        spreads = np.array([rows.std(axis=0) for rows in clusters])
        loose = (radii >= np.average(radii, weights=sizes)) | (2 * len(clusters) <= self.n_clusters)
        eligible = loose & (spreads.max(axis=1) > max_spread) & (sizes > 2 * (self.min_cluster_size + 1))
        widest_first = np.argsort(-spreads.max(axis=1))
        split = widest_first[eligible[widest_first]][: 2 * self.n_clusters - len(clusters)]
        steps = spreads[split] / 2 * np.eye(spreads.shape[1])[spreads[split].argmax(axis=1)]
        centres = _centres(clusters)
        return np.concatenate([np.delete(centres, split, axis=0), centres[split] - steps, centres[split] + steps])


def _centres(clusters: list[Floats]) -> Floats:
    return np.array([rows.mean(axis=0) for rows in clusters])


def _merge(clusters: list[Floats], min_distance: float) -> Floats:
    """Join the closest pairs first. A cluster takes part in one merger a round."""
    centres = _centres(clusters)
    gaps = squared_distances(centres, centres)
    pairs = np.argwhere(np.triu(gaps < min_distance**2, 1))
    alone, joined = dict(enumerate(clusters)), []
    for first, second in sorted(pairs.tolist(), key=lambda pair: gaps[pair[0], pair[1]]):
        if first in alone and second in alone:
            joined.append(np.concatenate([alone.pop(first), alone.pop(second)]))
    return _centres([*alone.values(), *joined])

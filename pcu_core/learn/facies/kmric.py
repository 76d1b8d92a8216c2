"""K-means with refined initial centres."""

from typing import Any, ClassVar, Literal

import numpy as np
from sklearn.utils._param_validation import StrOptions

from pcu_core.arrays import Floats
from pcu_core.errors import InputError
from pcu_core.learn.draws import subsample
from pcu_core.learn.facies.centres import SEARCH_ROWS, CentreClusterer, kmeans
from pcu_core.learn.parameters import COUNT, SEEDED, Constraints

ROWS_A_CLUSTER = 10


class KMRIC(CentreClusterer):
    """K-means, started from centres on which several small subsamples agree.

    Each subsample j is clustered into centres C_j. The pool of all of them is then clustered once from each C_j, and
    the solution with the least squared error Σ min_k |x − m_k|² over the rows starts k-means on every row.

    Parameters
    ----------
    n_clusters : how many clusters to find.
    n_subsamples : how many subsamples vote.
    subsample_size : the most rows in one. It takes a quarter of the rows, but at least ten a cluster.
    init : how k-means starts on a subsample.

    Attributes
    ----------
    cluster_centers_, n_clusters_ : the centres, and their number.
    labels_ : the cluster of each training row.
    inertia_ : the sum of squared distances from the rows to their centres.
    rule_ : the nearest-centre rule, as plain arrays.

    Examples
    --------
    >>> X = [[0.0], [0.2], [5.0], [5.2], [9.0], [9.2]]
    >>> sorted(KMRIC(n_clusters=3, random_state=0).fit(X).cluster_centers_.round(1).ravel().tolist())
    [0.1, 5.1, 9.1]
    """

    _parameter_constraints: ClassVar[Constraints] = SEEDED | {
        "n_clusters": COUNT,
        "n_subsamples": COUNT,
        "subsample_size": COUNT,
        "init": [StrOptions({"k-means++", "random"})],
    }

    def __init__(
        self,
        *,
        n_clusters: int = 8,
        n_subsamples: int = 10,
        subsample_size: int = 2000,
        init: Literal["k-means++", "random"] = "k-means++",
        random_state: Any = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.n_subsamples = n_subsamples
        self.subsample_size = subsample_size
        self.init = init
        self.random_state = random_state

    def _starting_centres(self, X: Floats, random: np.random.RandomState) -> Floats:
        k = self.n_clusters
        if len(X) < k:
            raise InputError(f"KMRIC: n_samples={len(X)} cannot make {k} clusters. Ask for fewer clusters.")
        size = max(min(self.subsample_size, len(X) // 4), ROWS_A_CLUSTER * k)
        solutions = [
            kmeans(subsample(X, size, random), k, self.init, random).cluster_centers_ for _ in range(self.n_subsamples)
        ]
        pool = np.concatenate(solutions)
        judges = subsample(X, SEARCH_ROWS, random)
        refined = (kmeans(pool, k, start, random) for start in solutions)
        return max(refined, key=lambda run: run.score(judges)).cluster_centers_

"""Undersampling that takes few rows from uniform segments and many from varied ones."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from imblearn.under_sampling.base import BaseUnderSampler
from scipy.sparse import issparse
from sklearn.utils import check_array, check_consistent_length, check_random_state
from sklearn.utils._param_validation import HasMethods, StrOptions

from pcu_core.arrays import Floats, Ints
from pcu_core.learn.draws import quotas, subsample
from pcu_core.learn.facies.kmric import KMRIC
from pcu_core.learn.parameters import COUNT, SEEDED, Constraints
from pcu_core.learn.segments import cascade, pca1
from pcu_core.learn.smote import synthetic_rows
from pcu_core.learn.trials import seeded

CLUSTERS = 10
LEAST_VARIABILITY = 0.01


@dataclass(frozen=True)
class Segment:
    """One line of the sampler's table. ``rate`` is (kept + synthetic) / size."""

    label: str
    name: str
    size: int
    pca1: float
    kept: int
    synthetic: int
    rate: float


class VariabilitySampler(BaseUnderSampler):
    """Cut the majority class into segments, and sample each at a rate in proportion to √(1 − PCA1).

    PCA1 is the share of a segment's variance on its first principal component, so the rate follows the spread that
    this component leaves unexplained.

    Segments and PCA1 come from each row's *series*, which by default is the row itself. For logs, pass each sample's
    depth window, made well by well: ``fit_resample(X, y, series=depth_windows(gamma_ray))``.

    Parameters
    ----------
    sampling_strategy : how many rows each class ends with, as for imbalanced-learn's undersamplers.
    segments : "rules" for the published cascade, "clusters" for ten KMRIC clusters, or any clusterer.
    min_rows : the fewest rows that a segment gives, if the total allows. SMOTE fills a segment that has fewer.

    Attributes
    ----------
    segments_ : a :class:`Segment` for each segment of each class sampled; ``pandas.DataFrame`` takes it as it is.
    kept_indices_ : the real rows kept. They come first in the output, in order, and the synthetic rows follow.

    Examples
    --------
    >>> X, y = np.random.default_rng(0).lognormal(size=(1000, 9)), np.arange(1000) < 100
    >>> np.bincount(VariabilitySampler(random_state=0).fit_resample(X, y)[1]).tolist()
    [100, 100]
    """

    _parameter_constraints: ClassVar[Constraints] = {
        **BaseUnderSampler._parameter_constraints,
        **SEEDED,
        "segments": [StrOptions({"rules", "clusters"}), HasMethods(["fit_predict"])],
        "min_rows": COUNT,
    }

    def __init__(
        self, *, sampling_strategy: Any = "auto", segments: Any = "rules", min_rows: int = 5, random_state: Any = None
    ) -> None:
        super().__init__(sampling_strategy=sampling_strategy)
        self.segments = segments
        self.min_rows = min_rows
        self.random_state = random_state

    def fit_resample(self, X: Any, y: Any, *, series: Any = None) -> Any:
        """The resampled ``X`` and ``y``. ``series`` has a row for each row of ``X``."""
        return super().fit_resample(X, y, series=series)

    def _fit_resample(self, X: Any, y: Any, series: Any = None) -> tuple[Any, Any]:
        random = check_random_state(self.random_state)
        dense = X.toarray() if issparse(X) else X
        series = check_array(dense if series is None else series, dtype=np.float64, input_name="series")
        check_consistent_length(dense, series)
        kept, made, made_labels = [np.flatnonzero(~np.isin(y, list(self.sampling_strategy_)))], [], []
        self.segments_: list[Segment] = []
        for label, total in self.sampling_strategy_.items():
            for segment, rows in self._plan(str(label), np.flatnonzero(y == label), series, total, random):
                self.segments_.append(segment)
                kept.append(subsample(rows, segment.kept, random))
                made.append(synthetic_rows(dense[rows], segment.synthetic, random))
                made_labels += [label] * segment.synthetic
        self.kept_indices_ = np.sort(np.concatenate(kept))
        resampled = np.concatenate([dense[self.kept_indices_], *made])
        labels = np.concatenate([y[self.kept_indices_], np.array(made_labels, y.dtype)])
        return type(X)(resampled) if issparse(X) else resampled, labels

    def _plan(
        self, label: str, members: Ints, series: Floats, total: int, random: np.random.RandomState
    ) -> list[tuple[Segment, Ints]]:
        segments = {name: members[rows] for name, rows in self._segment(series[members], random).items()}
        sizes = np.array([len(rows) for rows in segments.values()])
        uniformity = np.array([pca1(series[rows]) for rows in segments.values()])
        floor = min(self.min_rows, total // (2 * len(sizes)))  # at least half of the total follows variability
        least = np.where(sizes > 1, floor, min(floor, 1))  # SMOTE needs two rows
        weights = sizes * np.sqrt(np.maximum(1 - uniformity, LEAST_VARIABILITY))
        counts = quotas(total, weights, least, np.maximum(sizes, least))
        return [
            (Segment(label, name, len(rows), share, min(n, len(rows)), max(0, n - len(rows)), n / len(rows)), rows)
            for (name, rows), share, n in zip(segments.items(), uniformity.tolist(), counts.tolist(), strict=True)
        ]

    def _segment(self, series: Floats, random: np.random.RandomState) -> dict[str, Ints]:
        if self.segments == "rules":
            return cascade(series)
        default = KMRIC(n_clusters=min(CLUSTERS, len(series)))
        labels = seeded(default if self.segments == "clusters" else self.segments, random).fit_predict(series)
        return {f"cluster {n}": np.flatnonzero(labels == label) for n, label in enumerate(np.unique(labels), 1)}

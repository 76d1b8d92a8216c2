"""Automatic PCU (Algorithm 1) as a scikit-learn classifier and an imbalanced-learn sampler."""

import warnings
from collections.abc import Sequence
from numbers import Real
from typing import Any, ClassVar, Literal, Self

import numpy as np
from imblearn.under_sampling.base import BaseCleaningSampler
from scipy.sparse import issparse
from sklearn.utils._param_validation import HasMethods, Interval, StrOptions
from sklearn.utils.validation import check_is_fitted, validate_data

from pcu_core.arrays import Floats, Ints
from pcu_core.learn.clusterers import PAPER_TRIALS
from pcu_core.learn.parameters import SEEDED, Constraints, seed_from
from pcu_core.learn.path_fitting import fit_path
from pcu_core.learn.pay_classifier import PayClassifier
from pcu_core.learn.prediction import Prediction
from pcu_core.learn.stages import Criterion, Stage, check_labels, finish_path, first_stage_rupture, rows_kept
from pcu_core.learn.trials import run_trial

PATH_CONSTRAINTS = SEEDED | {
    "clusterers": [list, tuple, None],
    "rupture": [Interval(Real, 0, 1, closed="left")],
    "rupture_against": [StrOptions({"start", "stage"})],
    "inclusion_weight": [Interval(Real, 0, None, closed="left")],
    "removal_weight": [Interval(Real, 0, None, closed="left")],
}


class RuptureWarning(UserWarning):
    """No cluster held enough of the pay to make even one stage."""


def _seed(random_state: Any) -> int:
    return random_state if isinstance(random_state, int) else seed_from(random_state)


def _automatic_path(settings: "PCUClassifier | PCUSampler", X: Floats, y: Ints, seed: int) -> tuple[Stage, ...]:
    check_labels(y)
    criterion = Criterion(
        settings.rupture, settings.inclusion_weight, settings.removal_weight, settings.rupture_against
    )
    clusterers = settings.clusterers or [plan.build() for plan in PAPER_TRIALS]
    stages = finish_path(X, y, lambda kept: [run_trial(each, kept, seed) for each in clusterers], criterion)
    if not stages:
        warnings.warn(first_stage_rupture(criterion), RuptureWarning, stacklevel=3)
    return stages


class PCUClassifier(PayClassifier):
    """Progressive Clustering Undersampling. Pay is the greater of two labels. Standardise ``X`` first.

    Each stage keeps the cluster with the highest ``inclusion ** a × samples removed ** b``, among those whose
    inclusion (their share of the pay) is above ``rupture``.

    Parameters
    ----------
    output : "semi" flags what passes every stage; "full" adds a classifier trained inside the last cluster.
    clusterers : scikit-learn clusterers to try at each stage. Default: Gaussian mixtures of 2, 3 and 5.
    rupture : the inclusion that a cluster must exceed.
    rupture_against : measure that against the pay at the "start", or (as published) at each "stage".
    inclusion_weight, removal_weight : the exponents a and b.
    router : classifier that learns each kept cluster. Default: the clusterer's exact rule, else KNN.
    classifier : the final classifier. Default: KNN.

    Attributes
    ----------
    stages_ : each stage's trial and kept cluster.
    sample_indices_ : the training rows in the last cluster.
    model_ : the routers and final classifier.

    Examples
    --------
    >>> rng = np.random.default_rng(0)
    >>> X = np.vstack([rng.normal(0, 1, (300, 2)), rng.normal(8, 0.5, (20, 2))])
    >>> y = np.arange(320) >= 315  # only a quarter of the pay is marked
    >>> PCUClassifier(random_state=0).fit(X, y).predict([[0, 0], X[317]]).tolist()
    [False, True]
    """

    _parameter_constraints: ClassVar[Constraints] = PATH_CONSTRAINTS | {
        "output": [StrOptions({"semi", "full"})],
        "router": [HasMethods(["fit", "predict"]), None],
        "classifier": [HasMethods(["fit", "predict"]), None],
    }

    def __init__(
        self,
        *,
        output: Literal["semi", "full"] = "semi",
        clusterers: Sequence[Any] | None = None,
        rupture: float = 0.7,
        rupture_against: Literal["start", "stage"] = "start",
        inclusion_weight: float = 1.0,
        removal_weight: float = 1.0,
        router: Any = None,
        classifier: Any = None,
        random_state: Any = None,
    ) -> None:
        self.output = output
        self.clusterers = clusterers
        self.rupture = rupture
        self.rupture_against = rupture_against
        self.inclusion_weight = inclusion_weight
        self.removal_weight = removal_weight
        self.router = router
        self.classifier = classifier
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        self._validate_params()
        X, y = validate_data(self, X, y, dtype=np.float64)
        pay = self._fit_classes(y)
        seed = _seed(self.random_state)
        self.stages_ = _automatic_path(self, X, pay, seed)
        self.sample_indices_ = rows_kept(self.stages_, len(pay))
        self.model_ = fit_path(X, pay, self.stages_, router=self.router, classifier=self.classifier, seed=seed)
        return self

    def _prediction(self, X: Any) -> Prediction:
        check_is_fitted(self)
        return self.model_.predict(validate_data(self, X, dtype=np.float64, reset=False))

    def predict(self, X: Any) -> Any:
        flags = getattr(self._prediction(X), self.output)
        return self.classes_[flags.astype(int)]

    def predict_proba(self, X: Any) -> Floats:
        """The final classifier's probability for "full"; 0 or 1 for "semi"."""
        prediction = self._prediction(X)
        pay = (prediction.semi if self.output == "semi" else prediction.probability).astype(float)
        return np.column_stack([1 - pay, pay])


class PCUSampler(BaseCleaningSampler):
    """Undersample to PCU's last cluster. Standardise ``X`` first.

    Pay is whatever ``sampling_strategy`` does not target: by default, the rarest class. The path's parameters are
    those of :class:`PCUClassifier`.

    Parameters
    ----------
    keep_all_pay : also keep pay outside the last cluster, as other undersamplers do. The paper drops it.

    Attributes
    ----------
    stages_ : each stage's trial and kept cluster.
    sample_indices_ : the rows kept.

    Examples
    --------
    >>> rng = np.random.default_rng(0)
    >>> X = np.vstack([rng.normal(0, 1, (300, 2)), rng.normal(8, 0.5, (20, 2))])
    >>> kept, _ = PCUSampler(random_state=0).fit_resample(X, np.arange(320) >= 315)
    >>> bool(kept.min() > 5)
    True
    """

    _parameter_constraints: ClassVar[Constraints] = (
        BaseCleaningSampler._parameter_constraints | PATH_CONSTRAINTS | {"keep_all_pay": ["boolean"]}
    )

    def __init__(
        self,
        *,
        sampling_strategy: Any = "auto",
        clusterers: Sequence[Any] | None = None,
        rupture: float = 0.7,
        rupture_against: Literal["start", "stage"] = "start",
        inclusion_weight: float = 1.0,
        removal_weight: float = 1.0,
        keep_all_pay: bool = True,
        random_state: Any = None,
    ) -> None:
        super().__init__(sampling_strategy=sampling_strategy)
        self.clusterers = clusterers
        self.rupture = rupture
        self.rupture_against = rupture_against
        self.inclusion_weight = inclusion_weight
        self.removal_weight = removal_weight
        self.keep_all_pay = keep_all_pay
        self.random_state = random_state

    def _fit_resample(self, X: Any, y: Any) -> tuple[Any, Any]:
        pay = ~np.isin(y, list(self.sampling_strategy_))
        dense = np.asarray(X.toarray() if issparse(X) else X, float)
        self.stages_ = _automatic_path(self, dense, pay.astype(int), _seed(self.random_state))
        last = rows_kept(self.stages_, len(y))
        self.sample_indices_ = np.union1d(last, np.flatnonzero(pay)) if self.keep_all_pay else last
        return X[self.sample_indices_], y[self.sample_indices_]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.sampler_tags.sample_indices = True
        return tags

"""Consensus PCU as a scikit-learn classifier."""

from typing import Any, ClassVar, Self

import numpy as np
from sklearn.preprocessing import StandardScaler
from sklearn.utils import check_consistent_length, column_or_1d
from sklearn.utils.validation import check_is_fitted, validate_data

from pcu_core.arrays import Floats, Ints
from pcu_core.errors import InputError
from pcu_core.learn.consensus.context import ZONE
from pcu_core.learn.consensus.fitting import fit_consensus
from pcu_core.learn.parameters import SEEDED, Constraints, seed_from
from pcu_core.learn.pay_classifier import PayClassifier


class ConsensusPCUClassifier(PayClassifier):
    """Many PCU paths vote, and a depth-aware classifier refines what they keep. Pay is the greater of two labels.

    Curves are standardised here and may have NaN; take the logarithm of resistivity first. Give ``wells`` (a name for
    each row) and ``depth`` (in metres) to use the rock around each sample and to choose the threshold on held-out
    wells. Without ``depth``, rows are independent. A row that lacks half of its curves is not flagged.

    Parameters
    ----------
    partial_labels : only some of the pay is marked. The probability is then a score, and is not calibrated.

    Attributes
    ----------
    threshold_ : the ``pay_probability`` from which ``predict`` says pay: the best for F1, and so at most 0.5.
    model_ : the fitted consensus, for standardised curves.
    scaler_ : the standardisation.
    uses_depth_ : it was fitted with depths, and needs them to predict.

    Examples
    --------
    >>> rng = np.random.default_rng(0)
    >>> X = np.vstack([rng.normal(0, 1, (300, 2)), rng.normal(8, 0.5, (20, 2))])
    >>> ConsensusPCUClassifier(random_state=0).fit(X, np.arange(320) >= 300).predict([[0, 0], [8, 8]]).tolist()
    [False, True]
    """

    _parameter_constraints: ClassVar[Constraints] = SEEDED | {"partial_labels": ["boolean"]}

    def __init__(self, *, partial_labels: bool = False, random_state: Any = None) -> None:
        self.partial_labels = partial_labels
        self.random_state = random_state

    def fit(self, X: Any, y: Any, wells: Any = None, depth: Any = None) -> Self:
        self._validate_params()
        X, y = validate_data(self, X, y, dtype=np.float64, ensure_all_finite="allow-nan")
        pay = self._fit_classes(y)
        self.scaler_, self.uses_depth_ = StandardScaler().fit(X), depth is not None
        order, well, metres = _in_depth_order(X, wells, depth)
        self.model_ = fit_consensus(
            self.scaler_.transform(X)[order],
            pay[order],
            wells=well,
            depth=metres,
            partial_labels=self.partial_labels,
            seed=seed_from(self.random_state),
        )
        self.threshold_ = self.model_.threshold
        return self

    def predict(self, X: Any, wells: Any = None, depth: Any = None) -> Any:
        flags = self.pay_probability(X, wells, depth) >= self.threshold_
        return self.classes_[flags.astype(int)]

    def predict_proba(self, X: Any, wells: Any = None, depth: Any = None) -> Floats:
        """``pay_probability``, with flagged rows raised above 0.5: scikit-learn wants the likelier class predicted."""
        pay = np.nan_to_num(self.pay_probability(X, wells, depth))
        raised = np.interp(pay, (self.threshold_, 1), (np.nextafter(0.5, 1), 1))
        pay = np.where(pay >= self.threshold_, raised, pay)
        return np.column_stack([1 - pay, pay])

    def pay_probability(self, X: Any, wells: Any = None, depth: Any = None) -> Floats:
        """The calibrated probability of pay, NaN where a row lacks half of the curves."""
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, ensure_all_finite="allow-nan", reset=False)
        if self.uses_depth_ and depth is None:
            raise InputError("This model was fitted with depths, so it needs them to predict. Pass depth=.")
        order, well, metres = _in_depth_order(X, wells, depth if self.uses_depth_ else None)
        X, probability = self.scaler_.transform(X), np.empty(len(X))
        for rows in np.split(np.arange(len(X)), np.flatnonzero(np.diff(well)) + 1):
            probability[order[rows]] = self.model_.predict(X[order[rows]], metres[rows]).probability
        return probability

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


def _in_depth_order(X: Floats, wells: Any, depth: Any) -> tuple[Ints, Ints, Floats]:
    """The rows' order, and their wells and depths in it. Rows without depths lie further apart than any window."""
    check_consistent_length(X, wells, depth)
    well = np.zeros(len(X), int) if wells is None else np.unique(column_or_1d(wells), return_inverse=True)[1]
    metres = ZONE * np.arange(len(X)) if depth is None else column_or_1d(depth, dtype=np.float64)
    if not np.isfinite(metres).all():
        raise InputError("Some depths are missing. Drop those rows.")
    order = np.lexsort((metres, well))
    if wells is None and (np.diff(np.sign(np.diff(metres)[np.diff(metres) != 0])) != 0).any():
        raise InputError(
            "The depths go back on themselves, as if from several wells. Pass wells=, a name for each row."
        )
    return order, well[order], metres[order]

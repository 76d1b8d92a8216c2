"""Turn a fitted estimator into a rule."""

from typing import Any

import numpy as np
from sklearn.cluster import KMeans, MiniBatchKMeans
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.mixture import GaussianMixture
from sklearn.svm import SVC

from pcu_core.arrays import Floats
from pcu_core.learn.rules import Boosted, Forest, Kernel, Linear, Mixture, Rule, Tree


def freeze(estimator: Any) -> Rule | None:
    """The rule that predicts as ``estimator`` does, or None where it has no plain form.

    Classes are numbered in the order of ``classes_``. This package's own estimators carry theirs as ``rule_``.
    """
    match estimator:
        case KMeans() | MiniBatchKMeans():
            return Linear.nearest(estimator.cluster_centers_)
        case GaussianMixture(covariance_type="full"):
            return Mixture(estimator.weights_, estimator.means_, estimator.covariances_)
        case LinearDiscriminantAnalysis():
            return Linear(_column_a_class(estimator.coef_.T), _column_a_class(estimator.intercept_))
        case SVC(kernel="rbf", gamma=float(gamma)) if len(estimator.classes_) == 2:
            weights, bias = _column_a_class(estimator.dual_coef_.T), _column_a_class(estimator.intercept_)
            return Kernel(estimator.support_vectors_, weights, bias, gamma)
        case RandomForestClassifier():
            return Forest(tuple(_tree(member.tree_, member.tree_.value[:, 0]) for member in estimator.estimators_))
        case AdaBoostClassifier(estimator=None):
            return _weighted_stumps(estimator)
    if hasattr(estimator, "get_booster") and estimator.n_classes_ == 2:
        return Boosted.of(estimator.get_booster())
    return getattr(estimator, "rule_", None)


def _column_a_class(values: Floats) -> Floats:
    """A two-class model keeps only the second class's column; the first class scores zero."""
    return np.concatenate([np.zeros_like(values), values], axis=-1) if values.shape[-1] == 1 else values


def _tree(fitted: Any, value: Floats) -> Tree:
    feature, left, right = (np.int32(part) for part in (fitted.feature, fitted.children_left, fitted.children_right))
    return Tree(np.asarray(feature), fitted.threshold.copy(), np.asarray(left), np.asarray(right), value.copy())


def _weighted_stumps(boost: AdaBoostClassifier) -> Forest:
    weights = boost.estimator_weights_[: len(boost.estimators_)]
    one_hot = np.eye(boost.n_classes_)
    return Forest(
        tuple(
            _tree(member.tree_, one_hot[member.tree_.value[:, 0].argmax(axis=1)] * weight / weights.mean())
            for member, weight in zip(boost.estimators_, weights, strict=True)
        )
    )

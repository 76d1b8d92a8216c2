"""Fit the routers and the final classifier of a path."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from pcu_core.arrays import Floats, Ints
from pcu_core.errors import InputError
from pcu_core.learn.draws import draw_by_class
from pcu_core.learn.freezing import freeze
from pcu_core.learn.path_model import PathModel
from pcu_core.learn.rules import Linear, Neighbours, Router, Rule, VotingRule
from pcu_core.learn.stages import Stage, rows_kept
from pcu_core.learn.trials import seeded

MOST_ROWS = {SVC: 4000, RandomForestClassifier: 20_000, AdaBoostClassifier: 20_000}


class Unfrozen(VotingRule, frozen=True):
    """A notebook user's own classifier, which has no plain form. It predicts, and cannot be stored."""

    estimator: Any

    def scores(self, X: Floats) -> Floats:
        if not len(X):
            return np.empty((0, len(self.estimator.classes_)))
        if hasattr(self.estimator, "predict_proba"):
            return self.estimator.predict_proba(X)
        return np.eye(len(self.estimator.classes_))[self.estimator.predict(X)]


def fit_rule(classifier: Any, X: Floats, y: Ints, seed: int) -> Rule:
    """Fit a copy of ``classifier`` to classes numbered from 0, in bounded time."""
    y = y.astype(np.int16)
    if y.min() == y.max():
        return Linear(np.zeros((X.shape[1], 2)), 50.0 * np.eye(2)[y[0]])
    classifier = seeded(classifier, seed)
    if _is_plain_knn(classifier):
        return Neighbours(X, y, min(classifier.n_neighbors, len(X)))
    rows = draw_by_class(y, MOST_ROWS.get(type(classifier), len(y)), seed)
    if isinstance(classifier, SVC) and classifier.gamma == "scale":
        classifier.set_params(gamma=1 / (X.shape[1] * float(X.var()) or 1.0))
    try:
        classifier.fit(X[rows], y[rows])
    except (ValueError, IndexError) as error:
        raise InputError(
            f"{type(classifier).__name__} cannot be fitted to these {len(rows)} samples ({error}). "
            "Choose another classifier, or keep more samples."
        ) from error
    return freeze(classifier) or cast(Rule, Unfrozen(classifier))


def _is_plain_knn(classifier: Any) -> bool:
    if type(classifier) is not KNeighborsClassifier:
        return False
    return (classifier.weights, classifier.metric, classifier.p) == ("uniform", "minkowski", 2)


def fit_routers(X: Floats, stages: Sequence[Stage], router: Any | None, seed: int) -> tuple[Router, ...]:
    """With no ``router``, each stage uses its clusterer's exact rule, or KNN where it has none."""
    routers = []
    for stage in stages:
        if router is None and stage.trial.exact is not None:
            routers.append(Router(stage.trial.exact, stage.kept))
        else:
            classifier = KNeighborsClassifier() if router is None else router
            routers.append(Router(fit_rule(classifier, X, stage.inside.astype(int), seed), (1,)))
        X = X[stage.inside]
    return tuple(routers)


def fit_path(
    X: Floats,
    y: Ints,
    stages: Sequence[Stage],
    *,
    router: Any | None = None,
    classifier: Any | None = None,
    partial_labels: bool = False,
    seed: int = 0,
) -> PathModel:
    last = rows_kept(stages, len(y))
    final = fit_rule(KNeighborsClassifier() if classifier is None else classifier, X[last], y[last], seed)
    return PathModel(fit_routers(X, stages, router, seed), final, partial_labels)

"""Fitted models as plain arrays.

A rule can be stored without pickle, gives the same answer under any scikit-learn, and predicts without importing it.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from msgspec import Struct

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.learn.tree_checks import check_booster, check_branches

KERNEL_CELLS_AT_ONCE = 2_000_000


def squared_distances(X: Floats, points: Floats) -> Floats:
    return np.maximum((X**2).sum(axis=1)[:, None] - 2 * X @ points.T + (points**2).sum(axis=1), 0)


def softmax(scores: Floats) -> Floats:
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)


class BaseRule(Struct, frozen=True, eq=False, tag=True, dict=True):
    """Scores every class, numbered from 0, for each row. The highest score wins."""

    def scores(self, X: Floats) -> Floats:
        raise NotImplementedError

    def predict(self, X: Floats) -> Ints:
        return self.scores(X).argmax(axis=1)

    def probabilities(self, X: Floats) -> Floats:
        return softmax(self.scores(X))


class Linear(BaseRule, frozen=True):
    """``X @ weights + bias``: discriminants, nearest centres, and (with no weights) a constant answer."""

    weights: Floats
    bias: Floats

    @classmethod
    def nearest(cls, centres: Floats) -> Linear:
        """The nearest centre wins, since −|x − c|² = 2x·c − |c|² − |x|².

        >>> Linear.nearest(np.array([[0.0], [10.0]])).predict(np.array([[4.0], [6.0]])).tolist()
        [0, 1]
        """
        return cls(2 * centres.T, -(centres**2).sum(axis=1))

    def scores(self, X: Floats) -> Floats:
        return X @ self.weights + self.bias


class Mixture(BaseRule, frozen=True):
    """Gaussian components. A score is the log of a component's weight times its density."""

    weights: Floats
    means: Floats
    covariances: Floats

    def scores(self, X: Floats) -> Floats:
        whiteners = np.linalg.inv(np.linalg.cholesky(self.covariances))
        scores = np.empty((len(self.means), len(X)))
        for component, (mean, whitener) in enumerate(zip(self.means, whiteners, strict=True)):
            white = whitener @ X.T - (whitener @ mean)[:, None]
            scores[component] = -0.5 * np.einsum("ij,ij->j", white, white)
        log_scale = np.log(np.diagonal(whiteners, axis1=1, axis2=2)).sum(axis=1) - X.shape[1] / 2 * np.log(2 * np.pi)
        return scores.T + np.log(self.weights) + log_scale

    def on_columns(self, present: Mask) -> Mixture:
        """The marginal mixture, for rows that have only some of the curves."""
        return Mixture(self.weights, self.means[:, present], self.covariances[:, present][:, :, present])


class VotingRule(BaseRule, frozen=True):
    """A rule whose scores are already shares of a vote."""

    def probabilities(self, X: Floats) -> Floats:
        return self.scores(X)


class Neighbours(VotingRule, frozen=True):
    """The vote of the ``k`` nearest stored points."""

    points: Floats
    labels: Ints
    k: int

    @cached_property
    def _tree(self) -> Any:
        from scipy.spatial import KDTree

        return KDTree(self.points, balanced_tree=False)

    def nearest(self, X: Floats) -> Ints:
        return self._tree.query(X, k=range(1, self.k + 1))[1]

    def scores(self, X: Floats) -> Floats:
        nearest = self.labels[self.nearest(X)]
        classes = max(2, int(self.labels.max()) + 1)
        votes = np.bincount((nearest + classes * np.arange(len(X))[:, None]).ravel(), minlength=classes * len(X))
        return votes.reshape(len(X), classes) / self.k


@dataclass(frozen=True, eq=False)
class Tree:
    """Node ``i`` sends a row left when ``row[feature[i]] <= threshold[i]``. A leaf has ``left[i] == -1``."""

    feature: Ints
    threshold: Floats
    left: Ints
    right: Ints
    value: Floats

    def values(self, X: Floats) -> Floats:
        check_branches(self.left, self.right, self.feature, X.shape[1])
        node = np.zeros(len(X), np.intp)
        rows = np.arange(len(X) if self.left[0] >= 0 else 0)
        while len(rows):
            at = node[rows]
            node[rows] = at = np.where(X[rows, self.feature[at]] <= self.threshold[at], self.left[at], self.right[at])
            rows = rows[self.left[at] >= 0]
        return self.value[node]


class Forest(VotingRule, frozen=True):
    """The mean of the trees' leaf values."""

    trees: tuple[Tree, ...]

    def scores(self, X: Floats) -> Floats:
        single = X.astype(np.float32)  # scikit-learn chose the thresholds on float32 values
        return np.divide(sum(tree.values(single) for tree in self.trees), len(self.trees))


class Kernel(BaseRule, frozen=True):
    """``K(X, points) @ weights + bias``, with K = exp(−γd²) or the potential 1 / (1 + γd²)."""

    points: Floats
    weights: Floats
    bias: Floats
    gamma: float
    shape: Literal["gaussian", "potential"] = "gaussian"

    def scores(self, X: Floats) -> Floats:
        blocks = np.array_split(X, 1 + len(X) * len(self.points) // KERNEL_CELLS_AT_ONCE)
        return np.concatenate([self.kernel(block) @ self.weights + self.bias for block in blocks])

    def kernel(self, X: Floats) -> Floats:
        spread = self.gamma * squared_distances(X, self.points)
        return np.exp(-spread) if self.shape == "gaussian" else 1 / (1 + spread)


class Boosted(VotingRule, frozen=True):
    """A two-class XGBoost model, as the bytes of its own JSON."""

    json: Ints

    @classmethod
    def of(cls, booster: Any) -> Boosted:
        return cls(np.frombuffer(booster.save_raw("json"), np.uint8))

    @cached_property
    def booster(self) -> Any:
        import xgboost

        check_booster(self.json.tobytes())
        return xgboost.Booster(model_file=bytearray(self.json.tobytes()))

    def scores(self, X: Floats) -> Floats:
        positive = self.booster.inplace_predict(X) if len(X) else np.empty(0)
        return np.column_stack([1 - positive, positive])


Rule = Linear | Mixture | Neighbours | Forest | Kernel | Boosted


@dataclass(frozen=True, eq=False)
class Router:
    """Recognises, in new wells, the clusters that a stage kept."""

    rule: Rule
    kept: tuple[int, ...]

    def passes(self, X: Floats) -> Mask:
        return np.isin(self.rule.predict(X), self.kept)


def stages_survived(routers: tuple[Router, ...], X: Floats) -> Ints:
    """How many routers in a row each sample passes."""
    survived = np.zeros(len(X), np.int16)
    rows = np.arange(len(X))
    for router in routers:
        rows = rows[router.passes(X[rows])]
        survived[rows] += 1
    return survived

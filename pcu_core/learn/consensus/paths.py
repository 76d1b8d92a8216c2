"""Randomised PCU paths, which vote."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.learn.gaussians import coefficients, fit_mixture, quadratic_terms

STAGES = 6
CLUSTER_COUNTS = (3, 4, 6, 10)
LEAST_INCLUSION = 0.95
ROWS_CLUSTERED = 2000
LEAST_PAY_CLUSTERED = 0.15
FEWEST_ROWS = 30


@dataclass(frozen=True, eq=False)
class Sieve:
    """One stage: the coefficients of a mixture's clusters, of which the first ``kept`` are kept."""

    clusters: Floats
    kept: int

    @cached_property
    def _single(self) -> Floats:
        return self.clusters.astype(np.float32)

    def passes(self, terms: Floats) -> Mask:
        scores = self._single @ terms.T
        return scores[: self.kept].max(axis=0) > scores[self.kept :].max(axis=0)


@dataclass(frozen=True, eq=False)
class Path:
    """A ``guided`` path begins where the hand-picked stages end."""

    sieves: tuple[Sieve, ...]
    guided: bool

    def walk(self, terms: Floats, picked: Mask) -> tuple[Ints, Floats]:
        """How many of the path's stages each row survives, and what share of them that is."""
        survived = np.zeros(len(terms), np.int16)
        rows = np.flatnonzero(picked) if self.guided else np.arange(len(terms))
        if not self.sieves:
            return survived, 1.0 * (picked | (not self.guided))
        for stage, sieve in enumerate(self.sieves, 1):
            rows = rows[sieve.passes(terms if len(rows) == len(terms) else terms.take(rows, axis=0))]
            survived[rows] = stage
        return survived, survived / len(self.sieves)


def grow_sieves(X: Floats, pay: Mask, weights: Floats, rng: np.random.Generator) -> tuple[Sieve, ...]:
    """The stages of one path, for rows that each stand for ``weights`` samples."""
    sieves = []
    terms = quadratic_terms(X)
    for _ in range(STAGES):
        if len(X) < FEWEST_ROWS or pay.all() or not pay.any():
            break
        clusters = coefficients(fit_mixture(X[_draw(pay, weights, rng)], rng.choice(CLUSTER_COUNTS), rng))
        labels = (terms @ clusters.T).argmax(axis=1)
        held, sizes = (np.bincount(labels, each, len(clusters)).astype(float) for each in (weights * pay, weights))
        order, kept = richest_clusters(held, sizes)
        inside = np.isin(labels, order[:kept])
        if not inside.all():
            sieves.append(Sieve(clusters[order], kept))
            X, terms, pay, weights = X[inside], terms[inside], pay[inside], weights[inside]
    return tuple(sieves)


def richest_clusters(pay: Floats, sizes: Floats) -> tuple[Ints, int]:
    """Clusters by their pay fraction, and how many of them maximise inclusion² ÷ samples kept.

    That ratio follows precision × recall even when most pay is unmarked.

    >>> order, kept = richest_clusters(np.array([1.0, 50, 49]), np.array([900.0, 60, 100]))
    >>> order[:kept].tolist()
    [1, 2]
    """
    order = np.argsort(-pay / np.maximum(sizes, 1), kind="stable")
    inclusion = pay[order].cumsum() / pay.sum()
    merit = np.where(inclusion >= LEAST_INCLUSION, inclusion**2 / sizes[order].cumsum(), 0)
    return order, int(merit.argmax()) + 1


def _draw(pay: Mask, weights: Floats, rng: np.random.Generator) -> Ints:
    """Rare pay is drawn more often than its share, or no cluster would form around it."""
    share = max(weights[pay].sum() / weights.sum(), LEAST_PAY_CLUSTERED)
    chance = weights * np.where(pay, share / weights[pay].sum(), (1 - share) / weights[~pay].sum())
    return rng.choice(len(pay), min(ROWS_CLUSTERED, 4 * len(pay)), p=chance)

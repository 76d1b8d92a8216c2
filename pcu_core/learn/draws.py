"""Seeded draws of rows, which keep the time of a fit the same however many samples there are."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pcu_core.arrays import Floats, Ints

RARE_CLASS_PARTS = 20  # a rare class keeps up to one part in this many of a draw


def draw_rows(count: int, most: int, seed: int) -> Ints:
    """At most ``most`` row numbers, in order."""
    return np.arange(count) if count <= most else np.sort(np.random.default_rng(seed).choice(count, most, False))


def draw_by_class(labels: Ints, most: int, seed: int) -> Ints:
    """About ``most`` row numbers in the classes' own proportions, except that a rare class is not thinned away."""
    drawn = []
    for label in np.unique(labels):
        rows = np.flatnonzero(labels == label)
        share = max(most * len(rows) // len(labels), most // RARE_CLASS_PARTS)
        drawn.append(rows[draw_rows(len(rows), share, seed)])
    return np.sort(np.concatenate(drawn))


def subsample(rows: NDArray[Any], most: int, random: np.random.RandomState) -> NDArray[Any]:
    """At most ``most`` of the rows themselves. Each call moves ``random`` on, for estimators that draw many times."""
    return rows if len(rows) <= most else rows[random.choice(len(rows), most, replace=False)]


def quotas(total: int, weights: Floats, least: Ints | int, most: Ints) -> Ints:
    """Whole numbers that add up to ``total``, in proportion to positive ``weights`` as far as the bounds allow.

    >>> quotas(100, np.ones(3), 0, np.array([10, 500, 500])).tolist()
    [10, 45, 45]
    """
    from scipy.optimize import brentq

    if total >= most.sum():
        return most

    def shares(scale: float) -> Floats:
        return np.clip(scale * weights, least, most)

    exact = shares(brentq(lambda scale: shares(scale).sum() - total, 0, 2 * (most / weights).max()))
    whole = exact.astype(int)
    whole[np.argsort(whole - exact, kind="stable")[: total - whole.sum()]] += 1
    return whole


def draw_evenly(labels: Ints, total: int, random: np.random.RandomState) -> Ints:
    """At most ``total`` row numbers, with as many from each class as it can give, so a rare class is kept whole."""
    classes, sizes = np.unique(labels, return_counts=True)
    counts = quotas(max(total, len(classes)), np.ones(len(classes)), 0, sizes)
    drawn = [random.choice(np.flatnonzero(labels == c), n, replace=False) for c, n in zip(classes, counts, strict=True)]
    return np.sort(np.concatenate(drawn))

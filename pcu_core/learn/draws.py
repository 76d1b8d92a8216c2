"""Bounded draws of rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq

from pcu_core.arrays import Floats, Ints


def drawn_rows(rows: NDArray[Any], most: int, random: np.random.RandomState) -> NDArray[Any]:
    return rows if len(rows) <= most else rows[random.choice(len(rows), most, replace=False)]


def quotas(total: int, weights: Floats, least: Ints | int, most: Ints) -> Ints:
    """Whole numbers that add up to ``total``, in proportion to positive ``weights`` as far as the bounds allow.

    >>> quotas(100, np.ones(3), 0, np.array([10, 500, 500])).tolist()
    [10, 45, 45]
    """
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

"""Each sample beside the rock around it, in windows measured in metres."""

import numpy as np

from pcu_core.arrays import Floats

WINDOWS = (0.75, 3.0, 30.0)


def window_mean(X: Floats, depth: Floats, width: float) -> Floats:
    top, base = np.searchsorted(depth, depth - width / 2), np.searchsorted(depth, depth + width / 2)
    zero = np.zeros((1, X.shape[1]))
    sums, counts = (np.vstack([zero, part.cumsum(axis=0)]) for part in (np.nan_to_num(X), ~np.isnan(X)))
    with np.errstate(invalid="ignore"):
        return (sums[base] - sums[top]) / (counts[base] - counts[top])


def with_context(X: Floats, depth: Floats) -> Floats:
    near, bed, zone = (window_mean(X, depth, width) for width in WINDOWS)
    return np.hstack([X, near, bed, X - bed, X - zone])

"""Segments of similar rows, and how uniform each one is."""

from collections.abc import Iterator

import numpy as np

from pcu_core.arrays import Floats, Ints, Mask

# The paper's limits on range and maximum are sums of money. These quantiles carry them to any unit.
LOW_RANGE_QUANTILE = 0.12
LOW_MAXIMUM_QUANTILE, HIGH_MAXIMUM_QUANTILE = 0.01, 0.975
RANGE_BANDS = 10
DEVIATION_LIMITS = (0.05, 0.10, 0.15, 0.20)
PEAKS = {"sharp": 0.1, "moderate": 0.2}


def pca1(rows: Floats) -> float:
    """λ₁ / Σλ of the rows' covariance: 1 when they vary in one way only, or not at all.

    >>> pca1(np.array([[2.0, 0.0], [-2.0, 0.0], [0.0, 1.0], [0.0, -1.0]]))
    0.8
    """
    centred = rows - rows.mean(axis=0)
    variances = np.linalg.eigvalsh(centred.T @ centred)
    return min(1.0, float(variances[-1] / variances.sum())) if variances[-1] > 0 else 1.0


def cascade(series: Floats) -> dict[str, Ints]:
    """The row numbers of each segment. A row joins the first rule that its series meets.

    The rules compare ratios, so series with negative values are first raised until the lowest is zero.
    """
    free = np.ones(len(series), bool)
    segments: dict[str, Ints] = {}
    for name, meets in _rules(series - min(0.0, float(series.min()))):
        if len(rows := np.flatnonzero(free & meets)):
            segments[name] = rows
            free[rows] = False
    return segments


def _rules(series: Floats) -> Iterator[tuple[str, Mask]]:
    length = series.shape[1]
    lowest, highest, mean, deviation = series.min(axis=1), series.max(axis=1), series.mean(axis=1), series.std(axis=1)
    spans = highest - lowest
    for band, limit in enumerate(np.linspace(0, np.quantile(spans, LOW_RANGE_QUANTILE), RANGE_BANDS + 1)[1:], 1):
        yield f"low range, band {band}", spans <= limit
    for limit in DEVIATION_LIMITS:
        yield f"relative deviation under {limit:.0%}", deviation < limit * mean
    yield "low maximum", highest < np.quantile(highest, LOW_MAXIMUM_QUANTILE)
    yield "high maximum", highest > np.quantile(highest, HIGH_MAXIMUM_QUANTILE)
    peak_at, mean_of_rest = series.argmax(axis=1), (length * mean - highest) / max(1, length - 1)
    for kind, share in PEAKS.items():
        for place in range(length):
            yield f"{kind} peak at {place + 1}", (peak_at == place) & (mean_of_rest < share * highest)
    in_middle = (np.abs(series - (lowest + spans / 2)[:, None]) < 0.3 * spans[:, None]).sum(axis=1)
    for count in range(length + 1):
        yield f"{count} in the middle of the range", in_middle == count

"""Simple cut-offs: the lower and upper limits on the curves that best enclose the pay."""

from dataclasses import dataclass

import numpy as np

from pcu_core.arrays import Floats, Ints, Mask

CANDIDATES = np.linspace(0, 1, 101)
LEAST_GAIN = 1.002


@dataclass(frozen=True, eq=False)
class Cutoffs:
    """Pay lies from ``low`` to ``high`` on every curve. A side without a cut-off is infinite."""

    low: Floats
    high: Floats

    def passes(self, X: Floats) -> Mask:
        return np.all((self.low <= X) & (self.high >= X), axis=1)


def fit_cutoffs(X: Floats, y: Ints, partial_labels: bool = False) -> Cutoffs:
    """Add or move the one limit that most raises F1, until none does. Limits are percentiles of the pay.

    With ``partial_labels`` it raises precision × recall, which unmarked pay lowers for every choice alike.

    >>> X = np.column_stack([np.arange(100.0), np.ones(100)])
    >>> cutoffs = fit_cutoffs(X, X[:, 0] >= 90)
    >>> cutoffs.low.tolist(), cutoffs.high.tolist()
    ([90.0, -inf], [inf, inf])
    """
    pay = y == 1
    sides = [*X.T, *-X.T]  # an upper limit is a lower limit on the negated curve
    options = [np.append(-np.inf, np.quantile(side[pay], CANDIDATES, method="lower")) for side in sides]
    reach = np.array(
        [(np.searchsorted(each, side, "right") - 1).astype(np.int8) for each, side in zip(options, sides, strict=True)]
    )
    chosen, best = np.zeros(len(sides), np.int8), 0.0
    while True:
        merits = _merits(reach, chosen, pay, partial_labels)
        if merits.max() <= best * LEAST_GAIN:
            break
        side, option = np.unravel_index(merits.argmax(), merits.shape)
        chosen[side], best = option, float(merits.max())
    low, negated_high = np.split(np.array([each[at] for each, at in zip(options, chosen, strict=True)]), 2)
    return Cutoffs(low, -negated_high)


def _merits(reach: Ints, chosen: Ints, pay: Mask, partial_labels: bool) -> Floats:
    """For each side and each of its options, with the other sides as they are. A row passes options up to its reach."""
    fails = reach < chosen[:, None]
    failures, all_pay = fails.sum(axis=0), pay.sum()
    merits = []
    for side, own in zip(reach, fails, strict=True):
        rest = failures == own
        flagged, found = (
            np.bincount(side[rows], minlength=len(CANDIDATES) + 1)[::-1].cumsum()[::-1] for rows in (rest, rest & pay)
        )
        merits.append(
            found**2 / np.maximum(flagged, 1) / all_pay if partial_labels else 2 * found / (flagged + all_pay)
        )
    return np.array(merits)

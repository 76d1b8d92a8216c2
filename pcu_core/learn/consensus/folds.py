"""Which training rows are held out together."""

import numpy as np

from pcu_core.arrays import Ints, Mask

FOLDS = 3


def deal_folds(pay: Mask, groups: Ints, beds: Ints) -> Ints:
    """Whole groups of wells where three have pay, else stretches that hold whole beds, else parts of beds.

    ``beds`` numbers the bed of each pay row. No fold holds all of either class.

    >>> pay = np.array([1, 1, 0, 1, 0, 1, 0]) == 1
    >>> deal_folds(pay, np.array([0, 0, 0, 1, 1, 2, 2]), np.array([0, 0, 1, 2])).tolist()
    [0, 0, 0, 1, 1, 2, 2]
    """
    for folds in (_by_group(pay, groups), _by_bed(pay, beds)):
        if len(np.unique(folds[pay])) == FOLDS and len(np.unique(folds[~pay])) > 1:
            return folds
    return _by_depth(pay)


def _by_group(pay: Mask, groups: Ints) -> Ints:
    """Each group, richest first, joins the fold with the least pay (or, if it has none, the fewest rows)."""
    group = np.unique(groups, return_inverse=True)[1]
    holdings = np.column_stack([np.bincount(group, pay), np.bincount(group)])
    totals, fold = np.zeros((FOLDS, 2)), np.zeros(len(holdings), int)
    for each in np.argsort(-holdings[:, 0], kind="stable"):
        fold[each] = totals[:, 0 if holdings[each, 0] else 1].argmin()
        totals[fold[each]] += holdings[each]
    return fold[group]


def _by_bed(pay: Mask, beds: Ints) -> Ints:
    """Two stretches a fold. Other rock goes with the pay nearest to it."""
    rows = np.flatnonzero(pay)
    return _in_runs(beds)[np.searchsorted((rows[1:] + rows[:-1]) / 2, np.arange(len(pay)))]


def _in_runs(numbers: Ints) -> Ints:
    count = numbers[-1] + 1
    return numbers * min(2 * FOLDS, count) // count % FOLDS


def _by_depth(pay: Mask) -> Ints:
    """Two unbroken runs of each class a fold: neighbouring samples are too alike to test one another."""
    folds = np.zeros(len(pay), int)
    for rows in (np.flatnonzero(pay), np.flatnonzero(~pay)):
        folds[rows] = _in_runs(np.arange(len(rows)))
    return folds

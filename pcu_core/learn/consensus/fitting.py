"""Fit a consensus to labelled wells."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from threadpoolctl import threadpool_limits

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.errors import InputError
from pcu_core.learn.consensus.context import Column, Logs
from pcu_core.learn.consensus.folds import FOLDS, deal_folds
from pcu_core.learn.consensus.hearing import Hearing, Training
from pcu_core.learn.consensus.likeness import Likeness
from pcu_core.learn.consensus.model import ConsensusModel, enough_curves
from pcu_core.learn.consensus.verdict import Verdict, calibrated_verdict, partial_verdict, trust
from pcu_core.learn.familiarity import fit_familiarity
from pcu_core.learn.rules import Router, stages_survived
from pcu_core.learn.stages import check_labels

KEY_CURVES = 8
CAUTION = 1.5
# Stages that shed more pay than this in the wells that they were picked on shed far more in other wells.
TOLERATED_LOSS = 0.01


def fit_consensus(
    X: Floats,
    y: Ints,
    *,
    wells: Ints,
    depth: Floats,
    groups: Ints | None = None,
    partial_labels: bool = False,
    start: tuple[Router, ...] = (),
    vote: bool = True,
    seed: int = 0,
    progress: Callable[[float, str], None] | None = None,
) -> ConsensusModel:
    """Fit a judge without each of three folds, and choose the probability's scale and thresholds on those folds.

    Parameters
    ----------
    X : standardised curves, well after well in depth order, NaN where null.
    y : 1 for pay, 0 for other rock, −1 for rows that only give context.
    wells, groups : an id for each row. Wells of one group (sidetracks) are held out together.
    depth : in metres.
    partial_labels : only some of the pay is marked.
    start : hand-picked stages. Rock that they drop stays dropped, unless it holds over 1% of the pay.
    vote : False follows ``start`` alone, with no automatic paths.

    Examples
    --------
    >>> depth = np.arange(600) * 0.15
    >>> pay = depth % 30 < 3
    >>> X = np.random.default_rng(0).normal(size=(600, 2)) + 8 * pay[:, None]
    >>> model = fit_consensus(X, pay.astype(int), wells=np.zeros(600, int), depth=depth)
    >>> model.predict(X[18:22], depth[18:22]).pred.tolist()
    [1.0, 1.0, 0.0, 0.0]
    """
    report = progress or (lambda share, step: None)
    usable = enough_curves(X)
    X, y, groups = X[usable], y[usable], (wells if groups is None else groups)[usable]
    labelled, pay = y >= 0, y == 1
    _check_labels(y[labelled])
    rng = np.random.default_rng(seed)
    column, fold = Column.of(depth[usable], wells[usable]), np.full(len(y), -1)
    beds = column.beds(pay)
    fold[labelled] = deal_folds(pay[labelled], groups[labelled], beds)
    with threadpool_limits(1, "blas"):
        report(0.0, "Describing the rock")
        rock = Likeness.of(X[labelled], pay[labelled], rng)
        filled = rock.fill(X, rng)
        logs = Logs(filled, column, _key_curves(filled[labelled], pay[labelled]))
        picked = stages_survived(start, filled) == len(start)
        training = Training(logs, pay, beds, fold, picked, partial_labels, vote)
        hearings = _hear_folds(training, rng, report)
        report(0.9, "Choosing thresholds on held-out wells")
        confined = bool(start) and bool(not vote or picked[pay].mean() >= 1 - TOLERATED_LOSS)
        verdict = _verdict(training, hearings, confined)
        judges = tuple(hearing.judge for hearing in hearings)
        caution, familiarity = CAUTION * trust(int(beds[-1]) + 1), fit_familiarity(X[labelled], seed)
        return ConsensusModel(rock, caution, logs.key, start, confined, judges, verdict, familiarity)


def _check_labels(y: Ints) -> None:
    check_labels(y)
    for label, name in enumerate(("not pay", "pay")):
        if (y == label).sum() < 2:
            raise InputError(
                f"Only 1 sample in the training wells is {name}, and one must be held out to test the others. "
                "Label more rock, or add a well."
            )


def _key_curves(X: Floats, pay: Mask) -> Ints:
    """Pairs grow as the square of the curves, so keep those on which pay differs most (in Bhattacharyya distance)."""
    rich, other = X[pay].var(axis=0) + 0.01, X[~pay].var(axis=0) + 0.01
    shift = X[pay].mean(axis=0) - X[~pay].mean(axis=0)
    distance = shift**2 / (rich + other) + np.log((rich + other) ** 2 / (4 * rich * other))
    return np.sort(np.argsort(-distance, kind="stable")[:KEY_CURVES])


def _hear_folds(training: Training, rng: np.random.Generator, report: Callable[[float, str], None]) -> list[Hearing]:
    hearings = []
    with ThreadPoolExecutor(FOLDS) as pool:
        for fold, heard in enumerate([pool.submit(training.hear, *each) for each in enumerate(rng.spawn(FOLDS))]):
            report(0.1 + 0.8 * fold / FOLDS, "Growing paths and refining what they keep")
            hearings.append(heard.result())
    return hearings


def _verdict(training: Training, hearings: list[Hearing], confined: bool) -> Verdict:
    rows, found = np.concatenate([each.rows for each in hearings]), np.vstack([each.evidence for each in hearings])
    if confined:
        rows, found = rows[training.picked[rows]], found[training.picked[rows]]
    pay = training.pay[rows]
    beds = training.beds[np.searchsorted(np.flatnonzero(training.pay), rows[pay])]
    return partial_verdict(found, pay, beds) if training.partial_labels else calibrated_verdict(found, pay)

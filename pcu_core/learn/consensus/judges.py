"""The paths and refiners fitted without one fold of the training wells, and what they say of a sample."""

from dataclasses import dataclass

import numpy as np

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.learn.consensus.context import THIN, Logs
from pcu_core.learn.consensus.paths import Path
from pcu_core.learn.rules import Boosted

SUREST = 12.0  # log-odds
LEAST_VOTE = 0.1
DOUBT = 0.05  # keeps the log-odds of a unanimous vote finite
VOTE_COLUMN, TREES_COLUMN, SURFACE_COLUMN = range(3)


@dataclass(frozen=True, eq=False)
class Judge:
    """``offset`` undoes the undersampling of the trees' rows. Only partial labels have a ``surface``."""

    paths: tuple[Path, ...]
    trees: Boosted
    offset: float
    surface: Floats | None


@dataclass(frozen=True, eq=False)
class Ballot:
    """For each sample, the mean over paths of the share of stages (``vote``) and the ``stages`` that it survives.

    A path's vote is graded because, where little pay is marked, its last stages often cut into the pay.
    """

    vote: Floats
    stages: Floats

    @classmethod
    def of(cls, paths: tuple[Path, ...], logs: Logs, picked: Mask) -> "Ballot":
        totals = np.zeros((2, len(picked)))
        for path in paths:
            survived, share = path.walk(logs.terms, picked)
            totals[0] += share
            totals[1] += survived
        return cls(*totals / len(paths))

    def candidates(self, logs: Logs) -> Mask:
        """Samples that the vote leaves a chance. Refiners look at no others."""
        return np.maximum(self.vote, logs.column.mean(self.vote, THIN)) > LEAST_VOTE


def evidence(judges: tuple[Judge, ...], ballot: Ballot, logs: Logs, rows: Ints) -> Floats:
    """Log-odds of pay for each of ``rows``, a column each from the vote, the trees and the surface."""
    found = np.zeros((len(rows), 3))
    if not len(rows):
        return found
    vote = logs.column.mean(ballot.vote, THIN, rows)
    found[:, VOTE_COLUMN] = np.log((vote + DOUBT) / (1 - vote + DOUBT))
    features = logs.in_context(rows)
    for judge in judges:
        found[:, TREES_COLUMN] += judge.trees.booster.inplace_predict(features, predict_type="margin") + judge.offset
    found[:, TREES_COLUMN] /= len(judges)
    if surfaces := [judge.surface for judge in judges if judge.surface is not None]:
        found[:, SURFACE_COLUMN] = logs.on_surface(rows) @ np.mean(surfaces, axis=0)
    return found.clip(-SUREST, SUREST)

"""The paths and refiners fitted without one fold of the training wells, and what they say of a sample."""

from dataclasses import dataclass

import numpy as np

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.learn.consensus.context import THIN, Logs
from pcu_core.learn.consensus.paths import Path
from pcu_core.learn.rules import Boosted

SUREST = 12.0  # log-odds
DOUBT = 0.05  # keeps the log-odds of a unanimous vote finite


@dataclass(frozen=True, eq=False)
class Judge:
    """``offset`` undoes the undersampling of the trees' rows. Only partial labels have a ``surface``."""

    paths: tuple[Path, ...]
    trees: Boosted
    offset: float
    surface: Floats | None


@dataclass(frozen=True, eq=False)
class Ballot:
    """For each sample: the share of paths that keep it, and the stages that it survives on average."""

    vote: Floats
    stages: Floats

    @classmethod
    def of(cls, paths: tuple[Path, ...], logs: Logs, picked: Mask) -> "Ballot":
        survived, kept = zip(*(path.walk(logs.terms, picked) for path in paths), strict=True)
        return cls(*(np.sum(each, axis=0, dtype=np.int16) / len(paths) for each in (kept, survived)))

    def candidates(self, logs: Logs) -> Mask:
        """Samples beside one that some path lets past its first stage. Refiners look at no others."""
        return logs.column.mean(self.vote + self.stages, THIN) > 0


def evidence(judges: tuple[Judge, ...], ballot: Ballot, logs: Logs, rows: Ints) -> Floats:
    """Log-odds of pay for each of ``rows``, a column each from the vote, the trees and the surface."""
    found = np.zeros((len(rows), 3))
    if not len(rows):
        return found
    vote = logs.column.mean(ballot.vote, THIN, rows)
    found[:, 0] = np.log((vote + DOUBT) / (1 - vote + DOUBT))
    features = logs.in_context(rows)
    for judge in judges:
        found[:, 1] += judge.trees.booster.inplace_predict(features, predict_type="margin") + judge.offset
    found[:, 1] /= len(judges)
    if surfaces := [judge.surface for judge in judges if judge.surface is not None]:
        found[:, 2] = logs.on_surface(rows) @ np.mean(surfaces, axis=0)
    return found.clip(-SUREST, SUREST)

"""A fitted consensus, as plain data."""

from dataclasses import dataclass

import numpy as np

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.learn.consensus.context import ZONE, Column, Logs
from pcu_core.learn.consensus.judges import Ballot, Judge, evidence
from pcu_core.learn.consensus.likeness import Likeness
from pcu_core.learn.consensus.verdict import Verdict, sigmoid
from pcu_core.learn.familiarity import Familiarity
from pcu_core.learn.prediction import Prediction
from pcu_core.learn.rules import Router, stages_survived


def enough_curves(X: Floats) -> Mask:
    """Rows that have more than half of the curves."""
    return 2 * np.isnan(X).sum(axis=1) < X.shape[1]


@dataclass(frozen=True, eq=False)
class ConsensusModel:
    """Judges one well at a time, from standardised curves in depth order.

    Attributes
    ----------
    rock : predicts a missing curve from the others, and measures how unlike known pay a sample is.
    caution : the log-odds lost for each unit of that measure.
    key_curves : the columns that the paths cluster.
    start : the hand-picked stages, if any.
    confined : whether rock that those stages drop is never pay.
    """

    rock: Likeness
    caution: float
    key_curves: Ints
    start: tuple[Router, ...]
    confined: bool
    judges: tuple[Judge, ...]
    verdict: Verdict
    familiarity: Familiarity

    @property
    def threshold(self) -> float:
        """The probability from which a sample is recommended as pay."""
        return self.verdict.threshold

    def predict(self, X: Floats, depth: Floats) -> Prediction:
        """``X`` is NaN where a curve is null or absent, and ``depth`` is in metres."""
        judged = enough_curves(X)
        probability, stages, semi = np.full((3, len(X)), np.nan)
        unfamiliar = np.zeros(len(X), bool)
        if judged.any():
            probability[judged], stages[judged], semi[judged] = self._judge(self._logs(X[judged], depth[judged]))
            unfamiliar[judged] = self.familiarity.unfamiliar(X[judged])
        pred, full = (np.heaviside(probability - cut, 1) for cut in (self.threshold, self.verdict.full))
        return Prediction(pred, semi, full, probability, stages, unfamiliar, judged & np.isnan(X).any(axis=1))

    def contributions(self, X: Floats, depth: Floats, rows: Ints | Mask | slice) -> Floats:
        """For each curve, the log-odds of pay that ``rows`` lose on average when it reads its training mean there.

        A curve contributes nothing where it is null.
        """
        asked = np.zeros(len(X), bool)
        asked[rows] = True
        if not (asked & enough_curves(X)).any():
            return np.zeros(X.shape[1])
        near = enough_curves(X) & (depth > depth[asked].min() - ZONE) & (depth < depth[asked].max() + ZONE)
        logs, inside = self._logs(X[near], depth[near]), np.flatnonzero(asked[near])
        measured = asked[near, None] & ~np.isnan(X[near])

        def log_odds(levelled: Mask) -> float:
            changed = Logs(np.where(measured & levelled, 0, logs.X), logs.column, logs.key)
            ballot = self._ballot(changed, stages_survived(self.start, changed.X))
            return self._log_odds(changed, ballot, inside).mean()

        as_read = log_odds(np.zeros(X.shape[1], bool))
        return np.array([as_read - log_odds(curve) for curve in np.eye(X.shape[1], dtype=bool)])

    def _logs(self, X: Floats, depth: Floats) -> Logs:
        return Logs(self.rock.fill(X), Column.of(depth), self.key_curves)

    def _ballot(self, logs: Logs, hand_picked: Ints) -> Ballot:
        paths = tuple(path for judge in self.judges for path in judge.paths)
        return Ballot.of(paths, logs, hand_picked == len(self.start))

    def _log_odds(self, logs: Logs, ballot: Ballot, rows: Ints) -> Floats:
        heard = self.verdict.log_odds(evidence(self.judges, ballot, logs, rows))
        return heard - self.caution * self.rock.unlike_pay(logs.X[rows])

    def _judge(self, logs: Logs) -> tuple[Floats, Floats | Ints, Mask]:
        """The probability, the stages survived (the hand-picked ones, if there are any), and the high case."""
        hand_picked = stages_survived(self.start, logs.X)
        ballot, picked = self._ballot(logs, hand_picked), hand_picked == len(self.start)
        rows = np.flatnonzero(ballot.candidates(logs) & (picked | (not self.confined)))
        probability = np.zeros(len(logs.X))
        probability[rows] = sigmoid(self._log_odds(logs, ballot, rows))
        if self.confined and not any(path.sieves for judge in self.judges for path in judge.paths):
            return probability, hand_picked, picked  # one hand-picked path: Semi-Guided as the paper has it
        return probability, hand_picked if self.start else ballot.stages.round(), probability >= self.verdict.semi

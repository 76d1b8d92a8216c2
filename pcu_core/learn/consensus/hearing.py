"""Fit a judge without one fold of the training rows, and hear it on that fold."""

from dataclasses import dataclass

import numpy as np

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.learn.consensus.context import Logs
from pcu_core.learn.consensus.judges import Ballot, Judge, evidence
from pcu_core.learn.consensus.paths import Path, grow_sieves
from pcu_core.learn.consensus.refiners import fit_surface, fit_trees

PATHS = 6
PAY_ROWS = 2500
OTHER_ROWS_FOR_PATHS = 15_000
OTHER_ROWS_FOR_REFINERS = 6000
LEAST_INTEREST = 0.08


@dataclass(frozen=True, eq=False)
class Hearing:
    """A judge's evidence on ``rows``: the candidates among the rows that it never saw."""

    judge: Judge
    rows: Ints
    evidence: Floats


@dataclass(frozen=True, eq=False)
class Training:
    """``beds`` numbers the pay rows. ``fold`` is −1 where unlabelled. ``picked`` rows pass any hand-picked stages."""

    logs: Logs
    pay: Mask
    beds: Ints
    fold: Ints
    picked: Mask
    partial_labels: bool
    vote: bool

    def hear(self, fold: int, rng: np.random.Generator) -> Hearing:
        seen = (self.fold >= 0) & (self.fold != fold)
        paths = self._paths(seen, rng)
        ballot = Ballot.of(paths, self.logs, self.picked)
        judge = self._judge(paths, ballot, seen, rng)
        rows = np.flatnonzero((self.fold == fold) & ballot.candidates(self.logs))
        return Hearing(judge, rows, evidence((judge,), ballot, self.logs, rows))

    def _paths(self, seen: Mask, rng: np.random.Generator) -> tuple[Path, ...]:
        """Every other path starts from the hand-picked stages. The rest can find pay that those stages shed."""
        if not self.vote:
            return (Path((), guided=True),)
        paths = []
        for guided in np.arange(PATHS) % 2 == 0:
            rows, weights = self._draw(1.0 * (seen & (self.picked | ~guided)), OTHER_ROWS_FOR_PATHS, rng)
            sieves = grow_sieves(self.logs.X[rows][:, self.logs.key], self.pay[rows], weights, rng)
            paths.append(Path(sieves, bool(guided)))
        return tuple(paths)

    def _judge(self, paths: tuple[Path, ...], ballot: Ballot, seen: Mask, rng: np.random.Generator) -> Judge:
        """The refiners' rows are undersampled: mostly those that got far along the paths."""
        rows, weights = self._draw(seen * (LEAST_INTEREST + ballot.vote**2), OTHER_ROWS_FOR_REFINERS, rng)
        pay, seed = self.pay[rows], int(rng.integers(2**31))
        trees = fit_trees(self.logs.in_context(rows), pay, weights, partial_labels=self.partial_labels, seed=seed)
        surface = fit_surface(self.logs.on_surface(rows), pay, weights) if self.partial_labels else None
        return Judge(paths, *trees, surface)

    def _draw(self, interest: Floats, others: int, rng: np.random.Generator) -> tuple[Ints, Floats]:
        """A bounded draw of pay, and of other rows in proportion to ``interest``; and how many each stands for."""
        chance = np.zeros(len(interest))
        for share, count in ((self.pay & (interest > 0), PAY_ROWS), (~self.pay * interest, others)):
            if share.any():
                chance += share * count / share.sum() if np.count_nonzero(share) > count else share > 0
        rows = np.flatnonzero(rng.random(len(chance)) < chance)
        return rows, 1 / chance[rows].clip(max=1)

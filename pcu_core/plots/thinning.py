"""Thin a long log to what a screen can show, keeping each bin's extremes so that no one-sample bed is hidden."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from pcu_core.arrays import Floats, Ints
from pcu_core.study.beds import Edges, sample_edges

BINS_A_SCREEN = 600


@dataclass(frozen=True, eq=False)
class Bins:
    """Runs of samples, each from ``first`` to ``last``. ``after_gap`` lists the bins that follow a gap in depth."""

    first: Ints
    last: Ints
    after_gap: Ints
    edges: Edges

    @classmethod
    def for_window(cls, depth: Floats, top: float, base: float) -> Bins:
        """Fine in the window and a screen to each side, so that panning is smooth; coarse beyond."""
        span = base - top
        near = np.linspace(top - span, base + span, 3 * BINS_A_SCREEN)
        far = np.linspace(depth[0], depth[-1], BINS_A_SCREEN // 2)
        tops, bases = sample_edges(depth)
        gaps = np.flatnonzero(tops[1:] > bases[:-1]) + 1
        first = np.union1d(np.searchsorted(depth, np.concatenate([near, far])), gaps)
        first = first[first < len(depth)]
        last = np.append(first[1:], len(depth)) - 1
        return cls(first, last, np.searchsorted(first, gaps), (tops[first], bases[last]))

    def extremes(self, values: Floats) -> tuple[Floats, Floats]:
        return np.fmin.reduceat(values, self.first), np.fmax.reduceat(values, self.first)

    def depths(self, depth: Floats) -> Floats:
        return self._in_pairs(depth[self.first], depth[self.last])

    def values(self, values: Floats) -> Floats:
        """Two points a bin, to go with :meth:`depths`. NaN breaks the line."""
        low, high = self.extremes(values)
        falling = values[self.first] > values[self.last]
        return self._in_pairs(np.where(falling, high, low), np.where(falling, low, high))

    def _in_pairs(self, upper: Floats, lower: Floats) -> Floats:
        return np.insert(np.column_stack([upper, lower]).ravel(), 2 * self.after_gap, np.nan)


def joined(tops: Floats, bases: Floats, closer_than: Floats | float) -> tuple[Floats, Floats]:
    """Blocks in depth order, with those too close to tell apart made one."""
    if len(tops) < 2:
        return tops, bases
    apart = tops[1:] - bases[:-1] >= closer_than
    return tops[np.append(True, apart)], bases[np.append(apart, True)]

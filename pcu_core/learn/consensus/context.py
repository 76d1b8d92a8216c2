"""Each sample beside the rock around it, in windows measured in metres."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.learn.gaussians import quadratic_terms

THIN, BED, ZONE = 0.75, 3.0, 30.0  # window widths in metres
THICKEST_SAMPLE = 1.0


@dataclass(frozen=True, eq=False)
class Column:
    """Samples along depth. A window weighs each by the thickness of it that the window covers.

    Lengths are whole millimetres, so that the rounding in a file's depths, in whatever unit, changes nothing.

    >>> column = Column.of(np.array([0.0, 1.0, 2.0, 50.0]))
    >>> column.mean(np.array([0.0, 4.0, 0.0, 9.0]), width=2.0).round(2).tolist()
    [1.33, 2.0, 1.33, 9.0]
    """

    top: Floats
    thickness: Floats

    @classmethod
    def of(cls, depth: Floats, wells: Ints | None = None) -> "Column":
        apart = 1000 * ZONE
        # Real steps often end in half a millimetre, so round a little to one side of that.
        steps = np.clip(np.floor(1000 * np.diff(depth) + 0.45), 1, apart)
        if wells is not None:
            steps[np.diff(wells) != 0] = apart
        thickness = np.minimum(np.append(steps, apart), np.append(apart, steps)).clip(max=1000 * THICKEST_SAMPLE)
        return cls(np.append(0, steps.cumsum()) - thickness / 2, thickness)

    @cached_property
    def _above(self) -> Floats:
        return self.thickness.cumsum() - self.thickness

    def beds(self, pay: Mask) -> Ints:
        """A number for each pay row. A break wider than a bed starts the next."""
        return np.append(0, (np.diff(self.top[pay]) > 1000 * BED).cumsum())

    def mean(self, values: Floats, width: float, rows: Ints | slice = slice(None)) -> Floats:
        """The mean of ``values`` (a row a sample) in a window about each of ``rows``."""
        across = np.ascontiguousarray(values.T)
        sums = (across * self.thickness).cumsum(axis=-1)
        middle = self.top[rows] + self.thickness[rows] / 2

        def down_to(edge: Floats) -> tuple[Floats, Floats]:
            last = (np.searchsorted(self.top, edge) - 1).clip(min=0)
            covered = np.clip(edge - self.top[last], 0, self.thickness[last])
            beyond = across.take(last, axis=-1) * (self.thickness[last] - covered)
            return sums.take(last, axis=-1) - beyond, self._above[last] + covered

        (upper, start), (lower, end) = down_to(middle - 500 * width), down_to(middle + 500 * width)
        return ((lower - upper) / (end - start)).round(6).T  # rounding drops the running sums' error


@dataclass(frozen=True, eq=False)
class Logs:
    """Curves without nulls along a column. Only the ``key`` curves are combined in pairs."""

    X: Floats
    column: Column
    key: Ints

    @cached_property
    def terms(self) -> Floats:
        return np.ascontiguousarray(quadratic_terms(self.X[:, self.key].astype(np.float32)))

    def in_context(self, rows: Ints) -> Floats:
        """What the trees see: curves, their means and spread nearby, contrasts with those, and pairs of curves.

        Differences and sums of pairs let a tree cut across a crossplot, as neutron-density separation does.
        """
        X = self.X[rows].round(6)
        thin, bed, zone = (self.column.mean(self.X, width, rows) for width in (THIN, BED, ZONE))
        variance = (self.column.mean(self.X**2, BED, rows) - bed**2).round(4)
        first, second = (X[:, self.key[side]] for side in np.triu_indices(len(self.key), 1))
        return np.hstack([X, thin, zone, X - bed, X - zone, variance, first - second, first + second], dtype=np.float32)

    def on_surface(self, rows: Ints) -> Floats:
        """What the smooth surface sees: 1, the curves and their products, and contrasts with the bed and zone."""
        contrasts = [self.X[rows].round(6) - self.column.mean(self.X, width, rows) for width in (BED, ZONE)]
        return np.hstack([self.terms[rows], *contrasts])

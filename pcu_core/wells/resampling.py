"""Moving a curve onto other depths, without inventing values across a gap or between flags."""

from dataclasses import replace

import numpy as np

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.wells.well import Curve

_GAP_STEPS = 1.5
_SAME_DEPTH_STEPS = 0.02
_MOST_CODES = 50


def usual_step(depth: Floats) -> float:
    return float(np.median(np.diff(depth))) if len(depth) > 1 else 0.0


def is_coded(curve: Curve) -> bool:
    """Whether a curve holds flags, classes or text, between which there is no halfway."""
    if not curve.is_numeric:
        return True
    values = curve.values[curve.present]
    is_flag = any(word in curve.name.upper() for word in ("FLAG", "PAY", "FACIES", "LITH", "ZONE"))
    return is_flag or bool((values == np.round(values)).all() and len(np.unique(values)) <= _MOST_CODES)


class Resampler:
    """From one increasing set of depths to another.

    >>> resampler = Resampler(np.array([0.0, 1, 2, 9]), np.array([0.25, 1.75, 5]))
    >>> resampler.apply(Curve("GR", "", np.array([0.5, 1.5, 2.5, 9.5]))).values
    array([0.75, 2.25,  nan])
    >>> resampler.apply(Curve("FLAG", "", np.array([0.0, 0, 1, 1]))).values
    array([ 0.,  1., nan])
    """

    def __init__(self, source: Floats, target: Floats) -> None:
        self._source, self._target = source, target
        below = np.searchsorted(source, target)
        self._above: Ints = np.maximum(below - 1, 0)
        self._below: Ints = np.minimum(below, len(source) - 1)
        to_above, to_below = np.abs(target - source[self._above]), np.abs(source[self._below] - target)
        self._nearest = np.where(to_above <= to_below, self._above, self._below)
        self._distance = np.minimum(to_above, to_below)
        self._weight = to_above / np.maximum(to_above + to_below, 1e-12)
        self._step = usual_step(source) or usual_step(target)
        self._finer_step = min(self._step, usual_step(target) or self._step)
        self.coincides: Mask = self._distance <= max(_SAME_DEPTH_STEPS * self._finer_step, 1e-9)
        self._between: Mask = (self._above != self._below) & ~depth_gaps(source)[self._above]

    @property
    def covered(self) -> Mask:
        """The target depths that lie among the source's samples, or within half a step of one."""
        return self._between | self._within(self._step)

    def apply(self, curve: Curve, coded: bool | None = None) -> Curve:
        if self._source is self._target:
            return curve
        nearest = curve.values[self._nearest]
        if is_coded(curve) if coded is None or not curve.is_numeric else coded:
            return replace(curve, values=np.where(self.covered, nearest, np.nan if curve.is_numeric else ""))
        above, below = curve.values[self._above], curve.values[self._below]
        linear = np.where(self._between, above + self._weight * (below - above), np.nan)
        keeps_sample = self.coincides | (np.isnan(linear) & self._within(self._finer_step))
        return replace(curve, values=np.where(keeps_sample, nearest, linear))

    def _within(self, step: float) -> Mask:
        return self.coincides | (self._distance < 0.499 * step)


def depth_gaps(depth: Floats) -> Mask:
    """Whether the step below each depth is a gap: longer than usual, and no part of a coarser stretch of log."""
    steps = np.diff(depth, append=np.inf)
    repeated = np.isclose(steps[:-1], steps[1:], rtol=0.05)
    thrice = np.pad(repeated[:-1] & repeated[1:], 2)[: len(depth) + 2]
    in_stretch = (thrice[:-2] | thrice[1:-1] | thrice[2:]) if len(depth) > 3 else np.False_
    step = usual_step(depth)
    return (steps > _GAP_STEPS * step) & ~(in_stretch & (steps <= 10 * step))

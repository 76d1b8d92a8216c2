"""The geometry of flagged samples: what each sample owns, and how samples join into beds."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pcu_core.arrays import Floats, Ints, Mask

Edges = tuple[Floats, Floats]

# One missing sample doubles the step; depths rounded to two decimals can make that 1.85.
GAP_RATIO = 1.75
NEIGHBOURS = 5
TOLERANCE = 1e-3  # Depths in files are rounded, so two steps may fall just short of twice the step.


def sample_edges(depth: Floats) -> Edges:
    """The top and base of the rock that each sample stands for: half a step on either side.

    Neighbours meet midway, whatever their spacing. A step much longer than those both above and below it is a gap,
    which nobody owns, so a change of sampling rate is no gap.

    >>> tops, bases = sample_edges(np.array([100, 100.5, 101, 110, 110.5]))
    >>> tops.tolist(), bases.tolist()
    ([99.75, 100.25, 100.75, 109.75, 110.25], [100.25, 100.75, 101.25, 110.25, 110.75])
    """
    depth = np.asarray(depth, dtype=np.float64)
    if len(depth) < 2:
        return depth.copy(), depth.copy()
    steps = np.diff(depth)
    middles = depth[:-1] + steps / 2
    tops = np.concatenate([[depth[0] - steps[0] / 2], middles])
    bases = np.concatenate([middles, [depth[-1] + steps[-1] / 2]])
    gaps, step_above, step_below = _gaps(steps)
    bases[gaps] = depth[gaps] + step_above / 2
    tops[gaps + 1] = depth[gaps + 1] - step_below / 2
    if gaps.size and gaps[0] == 0:
        tops[0] = depth[0] - step_above[0] / 2
    if gaps.size and gaps[-1] == len(steps) - 1:
        bases[-1] = depth[-1] + step_below[-1] / 2
    return tops, bases


def _gaps(steps: Floats) -> tuple[Ints, Floats, Floats]:
    """Which steps are gaps, with the usual step above and below each."""
    long = np.flatnonzero(steps > GAP_RATIO * steps.min())
    if not long.size:
        return long, steps[:0], steps[:0]
    padded = np.pad(steps, NEIGHBOURS, constant_values=np.quantile(steps, 0.5, method="lower"))
    windows = sliding_window_view(padded, NEIGHBOURS)
    above, below = np.median(windows[long], axis=1), np.median(windows[long + NEIGHBOURS + 1], axis=1)
    is_gap = steps[long] > GAP_RATIO * np.maximum(above, below)
    return long[is_gap], above[is_gap], below[is_gap]


def find_runs(edges: Edges, inside: Mask) -> tuple[Ints, Ints]:
    """The first and last sample of each unbroken run of `inside`. A gap in depth breaks a run."""
    tops, bases = edges
    joined = inside[:-1] & inside[1:] & (bases[:-1] >= tops[1:])
    starts, ends = inside.copy(), inside.copy()
    starts[1:] &= ~joined
    ends[:-1] &= ~joined
    return np.flatnonzero(starts), np.flatnonzero(ends)


def find_intervals(depth: Floats, flags: Floats) -> Edges:
    """The top and base of each bed of flagged samples. A bed never spans a null or a gap in depth.

    >>> tops, bases = find_intervals(np.arange(100, 103, 0.5), np.array([0, 1, 1, np.nan, 1, 0]))
    >>> tops.tolist(), bases.tolist()
    ([100.25, 101.75], [101.25, 102.25])
    """
    tops, bases = sample_edges(depth)
    first, last = find_runs((tops, bases), flags == 1)
    return tops[first], bases[last]


def bridge_breaks(edges: Edges, flags: Floats, thickness: float) -> Floats:
    """Flag the breaks no thicker than `thickness` that touch a bed on both sides."""
    if thickness <= 0:
        return flags
    tops, bases = edges
    first, last = find_runs(edges, flags == 0)
    inner = (first > 0) & (last < len(flags) - 1)
    first, last = first[inner], last[inner]
    bed_above = (flags[first - 1] == 1) & (bases[first - 1] >= tops[first])
    bed_below = (flags[last + 1] == 1) & (bases[last] >= tops[last + 1])
    bridged = bed_above & bed_below & (bases[last] - tops[first] <= thickness + TOLERANCE)
    return _painted(flags, first[bridged], last[bridged], 1)


def drop_thin_beds(edges: Edges, flags: Floats, thickness: float) -> Floats:
    """Unflag the beds thinner than `thickness`."""
    if thickness <= 0:
        return flags
    tops, bases = edges
    first, last = find_runs(edges, flags == 1)
    thin = bases[last] - tops[first] < thickness - TOLERANCE
    return _painted(flags, first[thin], last[thin], 0)


def run_totals(values: Floats | Mask, first: Ints, last: Ints) -> Floats:
    """The sum of `values` over each run."""
    running = np.concatenate([[0.0], np.cumsum(values, dtype=np.float64)])
    return running[last + 1] - running[first]


def _painted(flags: Floats, first: Ints, last: Ints, value: float) -> Floats:
    changes = np.zeros(len(flags) + 1, dtype=np.int64)
    changes[first] += 1
    changes[last + 1] -= 1
    return np.where(np.cumsum(changes[:-1]) > 0, value, flags)

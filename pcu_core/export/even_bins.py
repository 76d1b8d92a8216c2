"""Thin a log evenly, for a display that is drawn once and read at any zoom."""

import numpy as np

from pcu_core.plots.thinning import Bins
from pcu_core.plots.track_layout import Panel
from pcu_core.study.beds import sample_edges

EVERY_SAMPLE = 2  # a bin is drawn as two points


def even_bins(panel: Panel, samples_a_bin: float) -> Bins:
    """No bin spans a gap in depth, or the start or end of a curve's nulls."""
    depth = panel.well.depth
    tops, bases = sample_edges(depth)
    gaps = np.flatnonzero(tops[1:] > bases[:-1]) + 1
    nulls = [np.flatnonzero(np.diff(np.isnan(line.values))) + 1 for track in panel.tracks for line in track.lines]
    regular = np.arange(0, len(depth), max(EVERY_SAMPLE, int(np.ceil(samples_a_bin))))
    first = np.unique(np.concatenate([regular, gaps, *nulls]))
    last = np.append(first[1:], len(depth)) - 1
    return Bins(first, last, np.searchsorted(first, gaps), (tops[first], bases[last]))

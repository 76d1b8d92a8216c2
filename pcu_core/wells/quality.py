"""How far a well's logs can be trusted: coverage, quality tests and bad hole."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from pcu_core.arrays import Floats, Mask
from pcu_core.wells.exchange import import_welly
from pcu_core.wells.families import LOG_FAMILIES
from pcu_core.wells.resampling import depth_gaps, usual_step
from pcu_core.wells.well import Well

if TYPE_CHECKING:
    import pandas as pd

_LARGEST_CORRECTION = 0.15  # g/cm3
_LARGEST_WASHOUT = 2.0  # inches
_SPIKE_WINDOW = 33
_SPIKE_DEVIATIONS = 2
_SPIKY_SHARE = 0.01
_RAILED_RATIO = 10


def coverage(wells: Sequence[Well], curves: Sequence[str] = LOG_FAMILIES) -> pd.DataFrame:
    """The share of each well's depths (rows) at which each curve (columns) has a value."""
    import pandas as pd

    shares = [[float(np.isfinite(well.values(curve)).mean()) for curve in curves] for well in wells]
    return pd.DataFrame(shares, index=pd.Index([well.name for well in wells], name="Well"), columns=list(curves))


@dataclass(frozen=True, eq=False)
class Fault:
    """A test that a curve fails, and the stretches of depth that make it fail."""

    curve: str
    test: str
    tops: Floats
    bases: Floats


def faults(well: Well, curves: Sequence[str] = LOG_FAMILIES) -> list[Fault]:
    return [fault for curve in curves if well.has(curve) for fault in _faults(well, curve) if len(fault.tops)]


def bad_hole(well: Well) -> Mask | None:
    """Where |DRHO| > 0.15 g/cm3, or the caliper is over 2 in wider than the bit. None if neither can be told."""
    if not (well.has("DRHO") or (well.has("CALI") and well.has("BS"))):
        return None
    washed_out = well.values("CALI") - well.values("BS") > _LARGEST_WASHOUT
    return washed_out | (np.abs(well.values("DRHO")) > _LARGEST_CORRECTION)


def _faults(well: Well, name: str) -> Iterator[Fault]:
    """welly says whether there are gaps or flat lines, but not where."""
    welly, depth, values = import_welly(), well.depth, well.values(name)
    logged = np.flatnonzero(np.isfinite(values))
    span = slice(logged[0], logged[-1] + 1)

    def fault(test: str, inside: Mask, least: int = 1) -> Fault:
        first, stop = np.flatnonzero(np.diff(inside, prepend=False, append=False)).reshape(-1, 2).T
        long = stop - first >= least
        return Fault(name, test, depth[first[long]], np.append(depth, depth[-1] + usual_step(depth))[stop[long]])

    if len(logged) > 1:
        curve, missing_rows = welly.Curve(values[span].copy(), index=depth[span]), depth_gaps(depth)[logged[:-1]]
        if missing_rows.any() or not welly.quality.no_gaps(curve):
            gaps = missing_rows | (np.diff(logged) > 1)
            yield Fault(name, "Gaps", depth[logged[:-1][gaps]] + usual_step(depth), depth[logged[1:][gaps]])
        if not welly.quality.no_flat(curve):
            yield fault("Flat lines", np.diff(values, append=np.nan) == 0, max(3, len(values[span]) // 100))
    spiky, railed = np.zeros(len(depth), bool), values == values[logged].max()
    spiky[logged] = _spikes(values[logged], logarithmic=name.upper() == "LLD")
    if spiky.sum() > _SPIKY_SHARE * len(logged):
        yield fault("Spikes", spiky)
    if _is_railed(values[logged]):
        yield fault("Tool limit", railed)
    if (mapping := well.mappings.get(name.upper())) and (as_read := well.curve(mapping.curve)):
        yield fault("Out of range", as_read.present & np.isnan(values))


def _spikes(values: Floats, logarithmic: bool) -> Mask:
    """welly's rule for a spike. Its own `no_spikes` counts nulls as spikes, and takes seconds for a well."""
    from scipy.ndimage import median_filter

    values = np.log10(values) if logarithmic else values
    departure = np.abs(values - median_filter(values, _SPIKE_WINDOW, mode="nearest"))
    return departure > _SPIKE_DEVIATIONS * values.std()


def _is_railed(values: Floats) -> bool:
    """Whether the highest reading is far commoner than the next highest."""
    *lower, highest = np.unique(values, return_counts=True)[1].tolist()
    return bool(lower) and highest >= _RAILED_RATIO * lower[-1]

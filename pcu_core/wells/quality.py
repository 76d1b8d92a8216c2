"""How far a well's logs can be trusted: coverage, quality tests and bad hole."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from pcu_core.arrays import Floats, Mask
from pcu_core.wells.exchange import import_welly
from pcu_core.wells.families import LOG_FAMILIES
from pcu_core.wells.resampling import depth_gaps
from pcu_core.wells.well import Well

if TYPE_CHECKING:
    import pandas as pd

QUALITY_TESTS = ("No gaps", "No flat lines", "No spikes", "In range")

_LARGEST_CORRECTION = 0.15  # g/cm3
_LARGEST_WASHOUT = 2.0  # inches
_SPIKE_WINDOW = 33
_SPIKE_DEVIATIONS = 2
_SPIKY_SHARE = 0.01


def coverage(wells: Sequence[Well], curves: Sequence[str] = LOG_FAMILIES) -> pd.DataFrame:
    """The share of each well's depths (rows) at which each curve (columns) has a value."""
    import pandas as pd

    shares = [[float(np.isfinite(well.values(curve)).mean()) for curve in curves] for well in wells]
    return pd.DataFrame(shares, index=pd.Index([well.name for well in wells], name="Well"), columns=list(curves))


def quality_tests(well: Well, curves: Sequence[str] = LOG_FAMILIES) -> pd.DataFrame:
    """Whether each curve that the well has (rows) passes each of `QUALITY_TESTS` (columns)."""
    import pandas as pd

    present = [curve for curve in curves if well.has(curve)]
    results = [_test(well, curve) for curve in present]
    return pd.DataFrame(results, index=pd.Index(present, name="Curve"), columns=list(QUALITY_TESTS), dtype=bool)


def bad_hole(well: Well) -> Mask | None:
    """Where |DRHO| > 0.15 g/cm3, or the caliper is over 2 in wider than the bit. None if neither can be told."""
    if not (well.has("DRHO") or (well.has("CALI") and well.has("BS"))):
        return None
    washed_out = well.values("CALI") - well.values("BS") > _LARGEST_WASHOUT
    return washed_out | (np.abs(well.values("DRHO")) > _LARGEST_CORRECTION)


def _test(well: Well, name: str) -> list[bool]:
    welly = import_welly()
    logged = np.flatnonzero(np.isfinite(well.values(name)))
    span = slice(logged[0], logged[-1] + 1)
    curve = welly.Curve(well.values(name)[span].copy(), index=well.depth[span])
    mapping = well.mappings.get(name.upper())
    return [
        len(logged) == 1 or (welly.quality.no_gaps(curve) and not depth_gaps(well.depth)[span][:-1].any()),
        len(logged) == 1 or bool(welly.quality.no_flat(curve)),
        _spiky_share(well.values(name)[logged], logarithmic=name.upper() == "LLD") <= _SPIKY_SHARE,
        mapping is None or not mapping.impossible,
    ]


def _spiky_share(values: Floats, logarithmic: bool) -> float:
    """welly's rule for a spike. Its own `no_spikes` counts nulls as spikes, and takes seconds for a well."""
    from scipy.ndimage import median_filter

    values = np.log10(values) if logarithmic else values
    departure = np.abs(values - median_filter(values, _SPIKE_WINDOW, mode="nearest"))
    return float((departure > _SPIKE_DEVIATIONS * values.std()).mean())

"""Key-well normalisation: stretch a curve so that its P5 and P95 are those of a trusted well."""

import numpy as np

from pcu_core.arrays import Floats
from pcu_core.errors import InputError
from pcu_core.wells.well import Well

_PERCENTILES = (5, 95)


def curve_range(well: Well, curve: str) -> tuple[float, float]:
    """The P5 and P95 of a curve in the key well."""
    found = _range(well.values(curve))
    if found is None:
        raise InputError(f"{curve} is missing or constant in {well.name}. Choose another key well.")
    return found


def normalised(values: Floats, key_range: tuple[float, float]) -> Floats:
    """``key P5 + (value − P5) × (key P95 − key P5) ÷ (P95 − P5)``. A curve with no spread is left as it is.

    >>> normalised(np.linspace(0, 100, 101), (20, 200))[[5, 50, 95]]
    array([ 20., 110., 200.])
    """
    own = _range(values)
    if own is None:
        return values
    return key_range[0] + (values - own[0]) * (key_range[1] - key_range[0]) / (own[1] - own[0])


def _range(values: Floats) -> tuple[float, float] | None:
    present = values[np.isfinite(values)]
    low, high = np.percentile(present, _PERCENTILES) if len(present) else (0, 0)
    return (float(low), float(high)) if high > low else None

"""Taking the noise of binary fractions off decimal numbers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pcu_core.arrays import Floats


def significant(values: Floats, digits: int) -> Floats:
    """Round to a number of significant digits.

    >>> significant(np.array([34.2 * 0.01, 0.0]), 12).tolist()
    [0.342, 0.0]
    """
    with np.errstate(all="ignore"):
        scale = 10.0 ** np.clip(digits - 1 - np.floor(np.log10(np.abs(values))), 0, 22)
        return np.round(values * scale) / scale


def as_float64(values: NDArray[Any]) -> Floats:
    """A float64 copy in which a float32 0.3 is 0.3, and so passes a cut-off of at most 0.3.

    >>> as_float64(np.array([0.3], np.float32)).tolist()
    [0.3]
    """
    with np.errstate(all="ignore"):
        wide = values.astype(np.float64)
        if values.dtype.kind != "f" or values.dtype.itemsize != 4:
            return wide
        short = significant(wide, 7)
        return np.where(short.astype(np.float32) == values, short, wide)

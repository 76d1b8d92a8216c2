"""The samples around each depth of a curve."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pcu_core.arrays import Floats

WINDOW = 9


def depth_windows(values: Floats, size: int = WINDOW) -> Floats:
    """A row for each sample of one well's curve: the ``size`` samples centred on it.

    A null, or a place beyond either end, takes the centre's value. Only a null's own row holds nulls.

    >>> depth_windows(np.array([1.0, 2.0, 3.0]), 3).tolist()
    [[1.0, 1.0, 2.0], [1.0, 2.0, 3.0], [2.0, 3.0, 3.0]]
    """
    padded = np.pad(np.asarray(values, float), (size // 2, size), constant_values=np.nan)
    windows = sliding_window_view(padded, size)[: len(values)]
    return np.where(np.isnan(windows), values[:, None], windows)

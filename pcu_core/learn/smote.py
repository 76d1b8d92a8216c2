"""Synthetic rows of one class."""

from typing import Any

import numpy as np
from imblearn.over_sampling import SMOTE

from pcu_core.arrays import Floats

NEIGHBOURS = 5


def synthetic_rows(rows: Floats, count: int, random_state: Any) -> Floats:
    """``count`` points x + u (x′ − x), each between one of at least two rows and one of its nearest neighbours."""
    if count <= 0:
        return rows[:0]
    neighbours = min(NEIGHBOURS, len(rows) - 1)
    smote = SMOTE(sampling_strategy={0: len(rows) + count}, k_neighbors=neighbours, random_state=random_state)
    with_second_class = np.concatenate([rows, rows[:1]]), np.append(np.zeros(len(rows), int), 1)  # SMOTE wants two
    return smote.fit_resample(*with_second_class)[0][-count:]

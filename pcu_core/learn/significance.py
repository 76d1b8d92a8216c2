"""Whether one method's lead over others is more than chance."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

FEWEST_PAIRS = 3
LEVEL = 0.05


@dataclass(frozen=True)
class PairedTest:
    """``lead`` is the reference's mean score less the other's. ``corrected`` is p after Bonferroni's correction."""

    lead: float
    p: float
    corrected: float

    @property
    def significant(self) -> bool:
        return self.corrected < LEVEL


def paired_tests(reference: Sequence[float], others: Mapping[str, Sequence[float]]) -> dict[str, PairedTest]:
    """Two-sided paired t-tests of one method's scores against each other's. Empty with fewer than three pairs.

    t = mean(d) / (sd(d) / √n) for the n differences d, and corrected p = min(1, p × number of others).

    >>> test = paired_tests([0.9, 0.8, 0.7], {"a": [0.5, 0.5, 0.5], "b": [0.9, 0.8, 0.7]})["a"]
    >>> round(test.lead, 2), round(test.p, 3), test.significant
    (0.3, 0.035, False)
    """
    if len(reference) < FEWEST_PAIRS:
        return {}
    tests = {}
    for name, scores in others.items():
        differences = np.subtract(reference, scores)
        lead = float(differences.mean())
        p = _p_value(lead, float(differences.std(ddof=1)), len(differences))
        tests[name] = PairedTest(lead, p, min(1.0, p * len(others)))
    return tests


def _p_value(mean: float, spread: float, pairs: int) -> float:
    from scipy.special import stdtr

    if not spread:
        return float(mean == 0)
    return float(2 * stdtr(pairs - 1, -abs(mean) * pairs**0.5 / spread))

"""Ranges that estimators' settings share, in the form that scikit-learn validates."""

from numbers import Integral, Real
from typing import Any, TypeAlias

from sklearn.utils._param_validation import Interval

Constraints: TypeAlias = dict[str, list[Any]]

COUNT = [Interval(Integral, 1, None, closed="left")]
POSITIVE = [Interval(Real, 0, None, closed="neither")]
SEEDED: Constraints = {"random_state": ["random_state"]}


def up_to(most: float) -> list[Any]:
    return [Interval(Real, 0, most, closed="right")]

"""What estimators' settings share: ranges, in the form that scikit-learn validates, and seeds."""

from numbers import Integral, Real
from typing import Any, TypeAlias

from sklearn.utils import check_random_state
from sklearn.utils._param_validation import Interval

Constraints: TypeAlias = dict[str, list[Any]]

COUNT = [Interval(Integral, 1, None, closed="left")]
POSITIVE = [Interval(Real, 0, None, closed="neither")]
SEEDED: Constraints = {"random_state": ["random_state"]}


def up_to(most: float) -> list[Any]:
    return [Interval(Real, 0, most, closed="right")]


def seed_from(random_state: Any) -> int:
    return int(check_random_state(random_state).randint(2**31 - 1))

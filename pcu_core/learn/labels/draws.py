"""Training sets with the rare class cut down to a few examples."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.preprocessing import StandardScaler

from pcu_core.arrays import Floats, Ints
from pcu_core.errors import InputError
from pcu_core.learn.draws import subsample
from pcu_core.learn.parameters import seed_from
from pcu_core.learn.smote import synthetic_rows

RARE = 1
COUNTS = (5, 15, 50, 150, 500, 1500)
OTHER_ROWS = 5000


@dataclass(frozen=True, eq=False)
class Draw:
    """Standardised training rows. The rare class is numbered 1, and the others 0, 2, 3 and so on."""

    X: Floats
    y: Ints
    seed: int

    def oversampled(self, proportion: float) -> tuple[Floats, Ints]:
        """With synthetic rows appended until rare / (rare + largest other class) reaches ``proportion``."""
        if not 0 <= proportion <= 0.5:
            raise InputError(f"The SMOTE proportion is {proportion}. Choose from 0 (none) to 0.5 (equal classes).")
        examples = self.X[self.y == RARE]
        wanted = round(np.bincount(self.y[self.y != RARE]).max() * proportion / (1 - proportion))
        made = synthetic_rows(examples, wanted - len(examples), self.seed)
        return np.concatenate([self.X, made]), np.append(self.y, np.full(len(made), RARE))


@dataclass(frozen=True, eq=False)
class Likeness:
    """Rows of the rare class in their own units, for histograms and crossplots.

    ``real`` is the class (at most 5,000 rows), ``examples`` the few drawn, and ``synthetic`` what SMOTE made of those.
    """

    real: Floats
    examples: Floats
    synthetic: Floats


class LabelPool:
    """The training wells' rows, without nulls, and their labels: two classes or many, of which ``rare`` is studied.

    Every draw shares the same 5,000 rows, at most, of the other classes.
    """

    def __init__(self, X: Floats, y: Any, *, rare: Any = 1, seed: int = 0) -> None:
        y = np.asarray(y)
        self.rare, self.seed = rare, seed
        self.available = int((y == rare).sum())
        if not 2 <= self.available < len(y):
            raise InputError(
                f"The training wells have {self.available} samples of the rare class among {len(y)}. "
                "The label study needs at least two, and some of another class. Label more, or hold out other wells."
            )
        self._scaler = StandardScaler().fit(X)
        others = subsample(np.flatnonzero(y != rare), OTHER_ROWS, np.random.RandomState(seed))
        codes = np.unique(y[others], return_inverse=True)[1]
        self._rare_rows, self._other_rows = self.standardised(X[y == rare]), self.standardised(X[others])
        self._other_labels = codes + (codes >= RARE)

    @property
    def counts(self) -> tuple[int, ...]:
        """Numbers of examples to try: steps of about three, ending with all that there are or 1,500."""
        most = min(self.available, COUNTS[-1])
        return (*(count for count in COUNTS if 1.5 * count <= most), most)

    def standardised(self, X: Floats) -> Floats:
        return self._scaler.transform(X)

    def draw(self, count: int, number: int = 0) -> Draw:
        """``count`` random rare examples among the other classes. A draw's larger counts contain its smaller ones."""
        if not 2 <= count <= self.available:
            raise InputError(f"Cannot draw {count} examples of the rare class. Choose from 2 to {self.available}.")
        random = np.random.RandomState([self.seed, number])
        examples = self._rare_rows[random.permutation(self.available)[:count]]
        y = np.append(self._other_labels, np.full(count, RARE))
        return Draw(np.concatenate([self._other_rows, examples]), y, seed_from(random))

    def likeness(self, count: int, proportion: float = 0.5, number: int = 0) -> Likeness:
        """Real against synthetic samples, for one draw of the study."""
        draw = self.draw(count, number)
        real = subsample(self._rare_rows, OTHER_ROWS, np.random.RandomState(self.seed))
        parts = real, draw.X[draw.y == RARE], draw.oversampled(proportion)[0][len(draw.X) :]
        return Likeness(*(rows * self._scaler.scale_ + self._scaler.mean_ for rows in parts))

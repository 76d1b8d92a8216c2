"""Whether rock is like anything in the training wells."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.learn.gaussians import fit_mixture
from pcu_core.learn.rules import Mixture


def by_curves_present(X: Floats) -> Iterator[tuple[Mask, Ints]]:
    """Each set of curves that some rows have, with those rows. Rows without any curve are left out."""
    present = ~np.isnan(X)
    left = np.flatnonzero(present.any(axis=1))
    while len(left):
        alike = (present[left] == present[left[0]]).all(axis=1)
        yield present[left[0]], left[alike]
        left = left[~alike]


@dataclass(frozen=True, eq=False)
class Familiarity:
    rock: Mixture

    def unfamiliar(self, X: Floats) -> Mask:
        found = np.zeros(len(X), bool)
        for present, rows in by_curves_present(X):
            found[rows] = self.rock.on_columns(present).scores(X[rows][:, present]).max(axis=1) < -25
        return found


def fit_familiarity(X: Floats, seed: int = 0) -> Familiarity:
    rng = np.random.default_rng(seed)
    X = X[~np.isnan(X).all(axis=1)]
    return Familiarity(fit_mixture(np.nan_to_num(X[rng.permutation(len(X))[:5000]]), 12, rng))

"""The FORCE 2020 wells as arrays, with whole wells held out."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from benchmarks.data import FORCE
from pcu_core.arrays import Floats, Ints
from pcu_core.wells.reading import read_wells
from pcu_core.wells.well import Well

CURVES = ("GR", "RHOB", "NPHI", "DTC", "LLD")
LITHOLOGY = "FORCE_2020_LITHOFACIES_LITHOLOGY"
RARE_ROCKS = {"coal": 90000, "limestone": 70000}
FOLDS = 3


@dataclass(frozen=True, eq=False)
class Rows:
    """Samples that have a lithology and every curve. ``row`` numbers them among all the samples of their wells."""

    X: Floats
    lithology: Ints
    wells: list[Well]
    row: Ints


@cache
def wells() -> list[Well]:
    return sorted(read_wells(FORCE), key=lambda well: well.name)


def logs(well: Well) -> Floats:
    """The five curves at every depth, with resistivity as its logarithm."""
    X = np.column_stack([well.values(curve) for curve in CURVES])
    X[:, -1] = np.log10(np.where(X[:, -1] > 0, X[:, -1], np.nan))
    return X


def labelled(chosen: list[Well]) -> Rows:
    X, lithology = np.concatenate([logs(w) for w in chosen]), np.concatenate([w.values(LITHOLOGY) for w in chosen])
    row = np.flatnonzero(np.isfinite(X).all(axis=1) & np.isfinite(lithology))
    return Rows(X[row], lithology[row].astype(int), chosen, row)


def standardised(X: Floats, by: Floats) -> Floats:
    return (X - by.mean(axis=0)) / by.std(axis=0)


def folds() -> Iterator[tuple[Rows, Rows]]:
    """Training and blind rows: every third well is held out in turn."""
    for fold in range(FOLDS):
        training = [well for number, well in enumerate(wells()) if number % FOLDS != fold]
        yield labelled(training), labelled(wells()[fold::FOLDS])

"""A fitted facies model, and the names given to its clusters."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from pcu_core.arrays import Floats, Ints
from pcu_core.errors import InputError
from pcu_core.learn.rules import Rule
from pcu_core.limits import MAX_TEXT_LENGTH
from pcu_core.study.features import Features
from pcu_core.wells.well import Well

ALGORITHMS = ("Adaptive KMeans", "KMRIC", "ISODATA")
DISCRIMINANTS = ("LS-SVM", "Fisher discriminant", "Potential function")
NO_FACIES = -1


@dataclass(frozen=True)
class FaciesSettings:
    """
    Attributes
    ----------
    key_wells : the wells to cluster. A blind well never is one; with none left, every other well is.
    count : the most clusters (Adaptive KMeans), their number (KMRIC) or the number to aim for (ISODATA).
    components : cluster this many principal components. 0 means the curves themselves.
    """

    curves: tuple[str, ...]
    key_wells: tuple[str, ...] = ()
    algorithm: str = ALGORITHMS[0]
    count: int = 8
    components: int = 0
    discriminant: str = DISCRIMINANTS[0]
    seed: int = 0


@dataclass(frozen=True, eq=False)
class FaciesModel:
    """
    Attributes
    ----------
    axes : takes standardised curves to what was clustered, which holds ``variance`` of their variance.
    rule : the discriminant, which puts ``agreement`` of the clustered samples in their own cluster.
    signatures : P10, P50 and P90 in physical units, by cluster and curve.
    shares : of the key wells' samples, by cluster.
    fitted_on : the fingerprint of the key wells' curves.
    """

    features: Features
    axes: Floats
    variance: float
    rule: Rule
    agreement: float
    signatures: Floats
    shares: Floats
    fitted_on: str

    def assign(self, X: Floats) -> Ints:
        """The cluster of each standardised row, or :data:`NO_FACIES` where a curve is null."""
        clusters, complete = np.full(len(X), NO_FACIES, np.int16), np.isfinite(X).all(axis=1)
        clusters[complete] = self.rule.predict(X[complete] @ self.axes)
        return clusters

    def clusters(self, well: Well) -> Ints:
        if well not in self._carried:
            self._carried[well] = self.assign(self.features.matrix(well))
        return self._carried[well]

    @cached_property
    def _carried(self) -> WeakKeyDictionary[Well, Ints]:
        return WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Facies:
    """
    Attributes
    ----------
    names : one for each cluster. Clusters of one name are one facies.
    unplaced : names that the user gave, and that no cluster took over when the model was last refitted.
    problem : why the model cannot be refitted to the wells as they now are. It then only keeps the names' meaning.
    """

    settings: FaciesSettings
    model: FaciesModel
    names: tuple[str, ...]
    unplaced: tuple[str, ...] = ()
    problem: str = ""

    @property
    def classes(self) -> list[str]:
        return list(dict.fromkeys(self.names))

    def codes(self, well: Well) -> Ints:
        """Each sample's place in :attr:`classes`, or :data:`NO_FACIES`."""
        return self.merged(self.model.clusters(well))

    def merged(self, clusters: Ints) -> Ints:
        return np.array([*map(self.classes.index, self.names), NO_FACIES])[clusters]

    def share(self, name: str) -> float:
        return float(self.model.shares[np.array(self.names) == name].sum())

    def named(self, cluster: int, name: str) -> Facies:
        """Give a cluster the name of another, in any case, to merge them."""
        name = " ".join(name.split())
        if not 0 < len(name) <= MAX_TEXT_LENGTH:
            raise InputError(f"A facies needs a name of 1 to {MAX_TEXT_LENGTH} letters.")
        before, after = self.names[:cluster], self.names[cluster + 1 :]
        name = next((other for other in (*before, *after) if other.casefold() == name.casefold()), name)
        unplaced = tuple(each for each in self.unplaced if each.casefold() != name.casefold())
        return replace(self, names=(*before, name, *after), unplaced=unplaced)

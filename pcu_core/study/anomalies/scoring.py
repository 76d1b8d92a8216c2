"""Fit a detector on the training rows, and score any well with it."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from pcu_core.arrays import Floats, Mask
from pcu_core.errors import InputError
from pcu_core.learn.rules import Linear
from pcu_core.study.features import Features, curve_matrix
from pcu_core.study.fractions import comparable_unit
from pcu_core.wells.well import Well

if TYPE_CHECKING:
    from pcu_core.learn.anomalies.detectors import Detector

FittingRows = dict[Well, Mask]
"""The wells that a detector learns from, each with its rows."""


@dataclass(frozen=True)
class ClusterFilter:
    """The clusters to search, by their physical centres: numbers would mean other rock once the wells change."""

    centres: tuple[tuple[float, ...], ...]
    searched: tuple[int, ...]


@dataclass(frozen=True)
class AnomalySettings:
    """``share`` of the searched training samples lie above the threshold. ``steps`` serves the GAN ensemble alone."""

    curves: tuple[str, ...]
    method: Literal["mixture", "forest", "gan"] = "mixture"
    share: float = 0.01
    depth_context: bool = True
    clusters: ClusterFilter | None = None
    steps: int = 10_000
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Rock:
    """The rows that a detector learns from, on its curves."""

    rows: FittingRows
    features: Features
    seed: int

    @classmethod
    def of(cls, rows: FittingRows, curves: tuple[str, ...], seed: int) -> Rock:
        if not curves:
            raise InputError("There is no curve to search for anomalies. Choose at least one.")
        if not rows:
            raise InputError("Every well is blind. Leave at least one for the detector to learn from.")
        physical = np.concatenate([curve_matrix(well, curves, {})[used] for well, used in rows.items()])
        units = [next((comparable_unit(well, curve) for well in rows if well.has(curve)), "") for curve in curves]
        return cls(rows, Features.fit(physical, curves, units, {}), seed)

    @cached_property
    def X(self) -> Floats:
        return np.concatenate([self.features.matrix(well)[used] for well, used in self.rows.items()])

    @cached_property
    def centres(self) -> Floats:
        """Of the cluster filter's ten clusters, standardised, in order of the first curve."""
        from pcu_core.learn.anomalies.detectors import FITTED_ROWS, filter_clusters
        from pcu_core.learn.draws import draw_rows

        complete = self.X[np.isfinite(self.X).all(axis=1)]
        drawn = complete[draw_rows(len(complete), FITTED_ROWS, self.seed)]
        labels = filter_clusters(drawn, seed=self.seed)
        centres = np.array([drawn[labels == each].mean(axis=0) for each in np.unique(labels)])
        return centres[np.argsort(centres[:, 0])]

    def filter(self, searched: list[int]) -> ClusterFilter | None:
        """From numbers of :attr:`centres`. None chosen means no filter."""
        if not set(searched) <= set(range(len(self.centres))):
            raise InputError(f"There are {len(self.centres)} clusters. Choose among them.")
        centres = tuple(map(tuple, self.features.physical(self.centres).tolist()))
        return ClusterFilter(centres, tuple(sorted(searched))) if searched else None

    def searched(self, chosen: ClusterFilter) -> list[int]:
        """The clusters that now lie nearest to those once chosen."""
        then = self.features.standardise(np.array(chosen.centres))
        return np.flatnonzero(np.isin(Linear.nearest(then).predict(self.centres), chosen.searched)).tolist()

    def inputs(self, well: Well, settings: AnomalySettings) -> Floats:
        """What the detector sees of a well: null outside the searched clusters."""
        from pcu_core.learn.anomalies.detectors import with_depth_context

        X = self.features.matrix(well)
        inputs = with_depth_context(X) if settings.depth_context else X
        if settings.clusters:
            inputs[~np.isin(Linear.nearest(self.centres).predict(X), self.searched(settings.clusters))] = np.nan
        return inputs


@dataclass(frozen=True, eq=False)
class Scorer:
    """A fitted detector. One serves every threshold."""

    rock: Rock
    settings: AnomalySettings
    detector: Detector
    _scores: dict[Well, Floats] = field(default_factory=dict)

    @classmethod
    def fit(cls, rock: Rock, settings: AnomalySettings) -> Scorer:
        from pcu_core.learn.anomalies.detectors import fit_detector

        inputs = {well: rock.inputs(well, settings) for well in rock.rows}
        X = np.concatenate([inputs[well][used] for well, used in rock.rows.items()])
        steps: dict[str, Any] = {"n_steps": settings.steps} if settings.method == "gan" else {}
        detector = fit_detector(X, settings.method, seed=settings.seed, **steps)
        return cls(rock, settings, detector, {well: detector.scores(each) for well, each in inputs.items()})

    def scores(self, well: Well) -> Floats:
        """The higher, the more anomalous. Null where a curve is, and outside the searched clusters."""
        if well not in self._scores:
            self._scores[well] = self.detector.scores(self.rock.inputs(well, self.settings))
        return self._scores[well]

    @cached_property
    def training_scores(self) -> Floats:
        """One for each row of ``rock.X``."""
        return np.concatenate([self.scores(well)[used] for well, used in self.rock.rows.items()])

    def threshold(self, share: float) -> float:
        from pcu_core.learn.anomalies.detectors import threshold_for

        return threshold_for(self.training_scores, share)

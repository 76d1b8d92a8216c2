"""The clustering algorithms on offer by name, with their parameters and starting values."""

from __future__ import annotations

from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from pcu_core.arrays import Floats
from pcu_core.errors import InputError
from pcu_core.learn.stages import Trial

Setting = int | float | str


@dataclass(frozen=True)
class Parameter:
    """A setting that users may change: a number from ``low`` to ``high``, or one of ``choices``."""

    title: str
    start: Setting
    low: float = 0
    high: float = 0
    choices: tuple[str, ...] = ()
    short: str = "{}"
    help: str = ""

    def allows(self, value: Setting) -> bool:
        return value in self.choices if isinstance(value, str) or self.choices else self.low <= value <= self.high


@dataclass(frozen=True)
class Algorithm:
    """An estimator by its import path, so that listing algorithms loads none of them."""

    path: str
    parameters: dict[str, Parameter] = field(default_factory=dict)
    fixed: dict[str, Any] = field(default_factory=dict)

    def build(self, settings: dict[str, Setting] | None = None) -> Any:
        settings = {name: parameter.start for name, parameter in self.parameters.items()} | (settings or {})
        for name, value in settings.items():
            if name not in self.parameters or not self.parameters[name].allows(value):
                raise InputError(f"{name}={value!r} is not a setting of {self.path.rpartition('.')[2]}, or too large.")
        module, _, name = self.path.rpartition(".")
        return getattr(import_module(module), name)(**self.fixed, **settings)


def _count(start: int) -> Parameter:
    return Parameter("Clusters", start, 2, 30)


CLUSTERERS = {
    "Gaussian mixture": Algorithm("sklearn.mixture.GaussianMixture", {"n_components": _count(4)}),
    "KMeans": Algorithm("sklearn.cluster.KMeans", {"n_clusters": _count(5)}),
    "Agglomerative": Algorithm(
        "sklearn.cluster.AgglomerativeClustering",
        {
            "n_clusters": _count(5),
            "linkage": Parameter("Linkage", "ward", choices=("ward", "average", "complete", "single")),
        },
    ),
    "DBSCAN": Algorithm(
        "sklearn.cluster.DBSCAN",
        {
            "eps": Parameter("Radius ε", 0.5, 0.01, 10, short="ε {:g}", help="In standard deviations of the curves."),
            "min_samples": Parameter("MinPts", 9, 2, 200, short="MinPts {}", help="Counted among 3,000 drawn samples."),
        },
    ),
    "Adaptive KMeans": Algorithm(
        "pcu_core.learn.facies.adaptive_kmeans.AdaptiveKMeans",
        {"max_clusters": Parameter("At most", 8, 2, 30, short="up to {}", help="It finds the count by itself.")},
    ),
    "KMRIC": Algorithm("pcu_core.learn.facies.kmric.KMRIC", {"n_clusters": _count(5)}),
    "ISODATA": Algorithm(
        "pcu_core.learn.facies.isodata.ISODATA",
        {"n_clusters": Parameter("Clusters to aim for", 6, 2, 30, short="about {}")},
    ),
}


@dataclass(frozen=True)
class TrialPlan:
    """An algorithm of :data:`CLUSTERERS` and its settings.

    >>> TrialPlan("DBSCAN", {"eps": 0.3, "min_samples": 9}).name
    'DBSCAN (ε 0.3, MinPts 9)'
    """

    algorithm: str
    settings: dict[str, Setting] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.algorithm not in CLUSTERERS or not set(self.settings) <= set(CLUSTERERS[self.algorithm].parameters):
            raise InputError(f"Unknown trial {self.algorithm} {self.settings}. Choose from {', '.join(CLUSTERERS)}.")

    @property
    def name(self) -> str:
        parameters = CLUSTERERS[self.algorithm].parameters
        shown = [p.short.format(self.settings.get(name, p.start)) for name, p in parameters.items()]
        return f"{self.algorithm} ({', '.join(shown)})" if shown else self.algorithm

    def build(self) -> Any:
        return CLUSTERERS[self.algorithm].build(self.settings)

    def run(self, X: Floats, seed: int) -> Trial:
        from pcu_core.learn.trials import run_trial

        return run_trial(self.build(), X, seed, self.name)


PAPER_TRIALS = tuple(TrialPlan("Gaussian mixture", {"n_components": count}) for count in (2, 3, 5))

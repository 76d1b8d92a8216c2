"""The resamplers on offer by name, each run in bounded time and memory."""

import warnings
from dataclasses import dataclass
from math import sqrt
from typing import Any

from pcu_core.arrays import Floats, Ints
from pcu_core.learn.clusterers import Algorithm, Parameter, Setting
from pcu_core.learn.draws import RARE_CLASS_PARTS, draw_by_class

VARIABILITY = "Variability sampling"
MOST_ROWS = 100_000
MOST_PAIRS = 10_000_000
EVERY_PAIR = ("NearMiss-2", "Cluster centroids")  # their work grows with pay × other rock
UNBOUNDED = ("Random undersampling",)
SHORT_OF_ROWS = "The number of the samples to be selected is larger"  # usual for NearMiss-3, which keeps what it has


def _under(name: str, parameters: dict[str, Parameter] | None = None, **fixed: Any) -> Algorithm:
    return Algorithm(f"imblearn.under_sampling.{name}", parameters or {}, fixed)


def _neighbours(start: int, name: str = "n_neighbors", title: str = "Neighbours") -> dict[str, Parameter]:
    return {name: Parameter(title, start, 1, 100)}


def _balance(title: str) -> dict[str, Parameter]:
    return {"sampling_strategy": Parameter(title, 1.0, 0.05, 1.0, help="Rare class ÷ common class, afterwards.")}


PAPER_RESAMPLERS = {
    "Random undersampling": _under("RandomUnderSampler", _balance("Balance")),
    "NearMiss-1": _under("NearMiss", _neighbours(3), version=1),
    "NearMiss-2": _under("NearMiss", _neighbours(3), version=2),
    "NearMiss-3": _under("NearMiss", _neighbours(3) | _neighbours(3, "n_neighbors_ver3", "Shortlist"), version=3),
    "Cluster centroids": _under("ClusterCentroids", {"voting": Parameter("Voting", "soft", choices=("soft", "hard"))}),
    "Tomek links": _under("TomekLinks"),
    "Edited neighbours": _under("EditedNearestNeighbours", _neighbours(3)),
    "Neighbourhood cleaning": _under("NeighbourhoodCleaningRule", _neighbours(3)),
    "SMOTE": Algorithm("imblearn.over_sampling.SMOTE", _neighbours(5, "k_neighbors") | _balance("Balance")),
    "ADASYN": Algorithm("imblearn.over_sampling.ADASYN", _neighbours(5) | _balance("Balance")),
}
RESAMPLERS = PAPER_RESAMPLERS | {
    VARIABILITY: Algorithm(
        "pcu_core.learn.variability.VariabilitySampler",
        {
            "segments": Parameter("Segments", "rules", choices=("rules", "clusters")),
            "min_rows": Parameter("Fewest a segment", 5, 1, 100),
        },
    )
}


@dataclass(frozen=True, eq=False)
class Resampled:
    """``given`` counts the rows that the resampler worked on. Only variability sampling has ``segments``."""

    X: Floats
    y: Ints
    given: int
    segments: tuple[Any, ...] = ()


def most_rows(name: str, y: Ints) -> int:
    """How many rows a resampler is given.

    >>> import numpy as np
    >>> [most_rows(name, np.arange(10**6) < 10**5) for name in ("Random undersampling", "SMOTE", "NearMiss-2")]
    [1000000, 100000, 10540]
    """
    if name in UNBOUNDED:
        return len(y)
    if name not in EVERY_PAIR:
        return MOST_ROWS
    share, rare = float(y.mean()), max(1, min(int(y.sum()), int((y == 0).sum())))
    mixing = max(share * (1 - share), 1 / RARE_CLASS_PARTS)
    return min(MOST_ROWS, max(MOST_PAIRS // rare, int(sqrt(MOST_PAIRS / mixing))))


def resample(
    name: str, X: Floats, y: Ints, seed: int, settings: dict[str, Setting] | None = None, series: Floats | None = None
) -> Resampled:
    """Resample rows labelled 0 and 1. ``series`` holds each row's depth window, for variability sampling."""
    from pcu_core.learn.trials import seeded

    warnings.filterwarnings("ignore", SHORT_OF_ROWS)  # not within catch_warnings, which threads cannot share
    sampler = seeded(RESAMPLERS[name].build(settings), seed)
    rows = draw_by_class(y, most_rows(name, y), seed)
    windows = {} if series is None else {"series": series[rows]}
    new_X, new_y = sampler.fit_resample(X[rows], y[rows], **windows)
    return Resampled(new_X, new_y, len(rows), tuple(getattr(sampler, "segments_", ())))

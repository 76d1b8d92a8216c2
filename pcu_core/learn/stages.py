"""Algorithm 1: score the clusters of some trials, keep the unique one, repeat until rupture.

Guided and automatic PCU share these steps. Only the chooser differs: a person, or :func:`suggest`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.errors import InputError
from pcu_core.learn.rules import Rule
from pcu_core.plurals import counted

NOISE = -1
FEWEST_SAMPLES = 10
MOST_AUTOMATIC_STAGES = 12
HEAVIEST_WEIGHT = 30  # a count of samples to this power is still a float


@dataclass(frozen=True, eq=False)
class Trial:
    """One clustering of the samples still kept. ``exact`` is the clusterer's own rule for new samples, if any."""

    name: str
    labels: Ints
    exact: Rule | None = None


@dataclass(frozen=True, eq=False)
class Stage:
    """A trial, and the clusters kept from it."""

    trial: Trial
    kept: tuple[int, ...]
    by_hand: bool = False

    @property
    def inside(self) -> Mask:
        return np.isin(self.trial.labels, self.kept)


@dataclass(frozen=True)
class Criterion:
    """Algorithm 1's settings: score = inclusion ** inclusion_weight × samples removed ** removal_weight.

    A cluster qualifies while its inclusion is above ``rupture``. Measured against the pay at the ``"start"``,
    that bounds the loss over the whole path; against the ``"stage"``, as published, losses multiply.
    """

    rupture: float = 0.7
    inclusion_weight: float = 1.0
    removal_weight: float = 1.0
    rupture_against: Literal["start", "stage"] = "start"

    def __post_init__(self) -> None:
        weights = self.inclusion_weight, self.removal_weight
        if not (0 <= self.rupture < 1 and all(0 <= weight <= HEAVIEST_WEIGHT for weight in weights)):
            raise InputError(f"Give a rupture threshold from 0 to below 1, and weights from 0 to {HEAVIEST_WEIGHT}.")


@dataclass(frozen=True)
class ClusterScore:
    cluster: int
    samples: int
    pay: int
    inclusion: float
    inclusion_of_all: float
    removed: int
    score: float
    qualifies: bool


def check_labels(y: Ints) -> None:
    """Refuse labels that PCU cannot learn from."""
    if len(y) < FEWEST_SAMPLES:
        raise InputError(
            f"Too few samples: {counted(len(y), 'sample')} with a label and every curve, and at least "
            f"{FEWEST_SAMPLES} are needed. Add training wells, or leave out a curve that they lack."
        )
    if not y.any():
        raise InputError(
            "No training sample is pay, so there is only one class and nothing to look for. "
            "Check the target, or train on a well that has pay."
        )
    if y.all():
        raise InputError(
            "Every training sample is pay, so there is only one class and nothing to tell it from. "
            "Label some rock as not pay (0), or say that only some pay is marked."
        )


def rows_kept(stages: Sequence[Stage], count: int) -> Ints:
    """Which of ``count`` training samples are left after the stages."""
    rows = np.arange(count)
    for stage in stages:
        rows = rows[stage.inside]
    return rows


def score_clusters(trial: Trial, y: Ints, all_pay: int, criterion: Criterion) -> list[ClusterScore]:
    """Score each cluster; ``y`` labels the samples that the trial clustered.

    >>> trial = Trial("two", np.array([0, 0, 0, 1, 1]))
    >>> [c.score for c in score_clusters(trial, np.array([0, 0, 0, 1, 1]), 2, Criterion())]
    [0.0, 3.0]
    """
    sizes, pays = np.bincount(trial.labels - NOISE), np.bincount(trial.labels - NOISE, weights=y)
    stage_pay = max(int(y.sum()), 1)
    scores = []
    for slot in np.flatnonzero(sizes).tolist():
        size, pay = int(sizes[slot]), int(pays[slot])
        inclusion, of_all, removed = pay / stage_pay, pay / max(all_pay, 1), len(y) - size
        score = inclusion**criterion.inclusion_weight * removed**criterion.removal_weight
        held = of_all if criterion.rupture_against == "start" else inclusion
        qualifies = held > criterion.rupture and removed > 0
        scores.append(ClusterScore(slot + NOISE, size, pay, inclusion, of_all, removed, score, qualifies))
    return scores


def suggest(trials: Sequence[Trial], y: Ints, all_pay: int, criterion: Criterion) -> Stage | None:
    """The stage that keeps the best-scoring cluster, or None at rupture."""
    if y.all():
        return None
    options = [(c, trial) for trial in trials for c in score_clusters(trial, y, all_pay, criterion) if c.qualifies]
    if not options:
        return None
    best, trial = max(options, key=lambda option: option[0].score)
    return Stage(trial, (best.cluster,))


def finish_path(
    X: Floats, y: Ints, propose: Callable[[Floats], Sequence[Trial]], criterion: Criterion, start: Sequence[Stage] = ()
) -> tuple[Stage, ...]:
    """Add suggested stages to ``start`` until rupture."""
    stages, rows = list(start), rows_kept(start, len(y))
    for _ in range(MOST_AUTOMATIC_STAGES):
        stage = suggest(propose(X[rows]), y[rows], int(y.sum()), criterion) if len(rows) >= FEWEST_SAMPLES else None
        if stage is None:
            break
        stages.append(stage)
        rows = rows[stage.inside]
    return tuple(stages)


def first_stage_rupture(criterion: Criterion) -> str:
    return (
        f"Rupture at the first stage: no cluster holds more than {criterion.rupture:.0%} of the pay, so nothing was "
        "removed and both outputs come from the final classifier alone. Lower the rupture threshold, or try other "
        "curves or clusterers."
    )

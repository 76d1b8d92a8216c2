"""What is kept of a method's answers: scores, a thinned precision-recall curve, and a byte a sample for its flags."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.learn.prediction import Prediction
from pcu_core.study.comparison.contenders import Contender
from pcu_core.study.comparison.folds import Folds, Names
from pcu_core.study.result import WellResult
from pcu_core.study.samples import Samples
from pcu_core.study.scores import score_rows

Measures = dict[str, Any]
CURVE_POINTS = 200
GLIMPSE_POINTS = 350
MEASURES = ("PRECISION", "RECALL", "F1", "BEDS_FOUND", "BEDS_MISSED", "NET_LABELLED", "NET_PREDICTED", "NET_ERROR")


@dataclass(frozen=True, eq=False)
class Answer:
    """One well's flags, and the probability behind them if the method has one."""

    flags: Floats | Mask
    probability: Floats | None


@dataclass(frozen=True, eq=False)
class Cloud:
    """A few rows of each class (other rock, then pay), and the classes' true sizes."""

    points: tuple[Floats, ...]
    sizes: tuple[int, ...]

    @classmethod
    def of(cls, X: Floats, y: Ints) -> Cloud:
        classes = [np.flatnonzero(y == label) for label in (0, 1)]
        step = max(len(y) / (2 * GLIMPSE_POINTS), 1)  # one step for both, so that the picture shows their balance
        points = tuple(X[rows[np.arange(0, len(rows) - 0.5, step).astype(int)]] for rows in classes)
        return cls(points, tuple(map(len, classes)))


@dataclass(frozen=True, eq=False)
class Glimpse:
    """The training samples before and after resampling. The resampler was ``given`` so many of them."""

    before: Cloud
    after: Cloud
    given: int
    segments: tuple[Any, ...] = ()

    @classmethod
    def of(cls, training: Samples, X: Floats, y: Ints, given: int = 0, segments: tuple[Any, ...] = ()) -> Glimpse:
        return cls(Cloud.of(training.X, training.y), Cloud.of(X, y), given or len(training.y), segments)


@dataclass(frozen=True, eq=False)
class Judgement:
    """One method in one fold. ``rule`` is the fitted rule in words, where it can be said."""

    answers: dict[str, Answer]
    glimpse: Glimpse | None = None
    rule: str = ""


@dataclass(frozen=True, eq=False)
class Round:
    """One method over every fold, with one seed. ``curve`` has rows of recall and precision."""

    pooled: Measures
    groups: dict[Names, Measures]
    flags: dict[str, Mask]
    curve: Floats | None
    glimpse: Glimpse | None
    rules: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Outcome:
    """Either the ``failure``, or the scores of every seed and the whole of the ``first`` round."""

    contender: Contender
    first: Round | None = None
    pooled: list[Measures] = field(default_factory=list)
    groups: list[dict[Names, Measures]] = field(default_factory=list)
    seconds: float = 0.0
    failure: str = ""

    @property
    def name(self) -> str:
        return self.contender.name

    @property
    def shown(self) -> Round:
        assert self.first
        return self.first

    def mean(self, measure: str, group: Names | None = None) -> float:
        """Over the seeds for which it is defined."""
        rounds = self.pooled if group is None else [each[group] for each in self.groups]
        values = [each[measure] for each in rounds if not np.isnan(each[measure])]
        return float(np.mean(values)) if values else np.nan


def score_round(folds: Folds, judgements: Sequence[Judgement]) -> Round:
    answers = {name: answer for each in judgements for name, answer in each.answers.items()}
    flags = {name: (answers[name].flags == 1) & ~np.isnan(labels) for name, labels in folds.labels.items()}
    results = {name: _result(folds, name, each) for name, each in flags.items()}
    curve, average_precision = _precision_recall(folds, answers)
    return Round(
        _measures(list(results.values())) | {"AVERAGE_PRECISION": average_precision},
        {group: _measures([results[name] for name in group]) for group in folds.groups},
        flags,
        curve,
        judgements[0].glimpse,
        tuple(each.rule for each in judgements if each.rule),
    )


def _result(folds: Folds, name: str, flags: Mask) -> WellResult:
    pay, nowhere = flags.astype(np.float32), np.zeros(len(flags), bool)
    prediction = Prediction(pay, pay, pay, pay, pay, nowhere, nowhere)
    return WellResult(folds.project.field.well(name), prediction, labels=folds.labels[name], role="blind")


def _measures(results: Sequence[WellResult]) -> Measures:
    row: Measures = score_rows(results, ["pred"])[-1]
    geometric = 0.0 if row["RECALL"] == 0 else (row["PRECISION"] * row["RECALL"]) ** 0.5
    return {name: row[name] for name in (*MEASURES, "UNIT")} | {"G": geometric}


def _precision_recall(folds: Folds, answers: dict[str, Answer]) -> tuple[Floats | None, float]:
    """AP = Σ (Rₙ − Rₙ₋₁) Pₙ over every threshold."""
    from sklearn.metrics import precision_recall_curve

    probabilities = [each for name in folds.labels if (each := answers[name].probability) is not None]
    if not probabilities:
        return None, np.nan
    labels = np.concatenate(list(folds.labels.values()))
    scored = ~np.isnan(labels)
    precision, recall, _ = precision_recall_curve(labels[scored], np.nan_to_num(np.concatenate(probabilities)[scored]))
    average = float(-np.diff(recall) @ precision[:-1])
    curve = np.array([recall, precision])[:, -2:0:-1]  # less its two ends, which flag nothing and everything
    shown = np.unique(np.searchsorted(curve[0], np.linspace(0, 1, CURVE_POINTS)))
    return curve[:, shown[shown < curve.shape[1]]], average

"""Fit one method in one fold, and judge the wells that the fold holds out."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pcu_core.arrays import Floats
from pcu_core.errors import InputError
from pcu_core.learn.classifiers import CLASSIFIERS
from pcu_core.learn.cutoffs import Cutoffs, fit_cutoffs
from pcu_core.learn.path_fitting import fit_rule
from pcu_core.learn.prediction import Prediction
from pcu_core.learn.resamplers import VARIABILITY, Resampled, resample
from pcu_core.learn.stages import check_labels
from pcu_core.learn.windows import depth_windows
from pcu_core.study.comparison.contenders import NO_RESAMPLING, Contender, GridMethod, PcuMethod
from pcu_core.study.comparison.folds import Folds
from pcu_core.study.comparison.outcomes import Answer, Glimpse, Judgement
from pcu_core.study.comparison.shared_work import SharedWork
from pcu_core.study.features import Features
from pcu_core.study.model import Progress
from pcu_core.study.paths import Paths
from pcu_core.study.project import Project
from pcu_core.study.samples import Samples

MOST_FOLD_ROWS = 2_000_000
MOST_SHARED_ROWS = 4_000_000


@dataclass(frozen=True, eq=False)
class _Attempt:
    number: int
    seed: int
    project: Project

    @property
    def training(self) -> Samples:
        return self.project.samples.complete


class Fitter:
    """Prepares each fold once, and resamples it or finds its stages once, for all the methods that need that."""

    def __init__(self, folds: Folds) -> None:
        self._folds = folds
        self._prepared, self._shared = SharedWork(MOST_FOLD_ROWS), SharedWork(MOST_SHARED_ROWS)

    def judge(self, contender: Contender, number: int, seed: int, progress: Progress) -> Judgement:
        project = self._prepared.get(number, lambda: self._folds.fold(number), lambda fold: len(fold.samples.y))
        attempt = _Attempt(number, seed, project)
        if isinstance(contender, PcuMethod):
            return self._pcu(contender, attempt, progress)
        check_labels(attempt.training.y)
        return self._classifier(contender, attempt) if isinstance(contender, GridMethod) else self._cutoffs(attempt)

    def _pcu(self, method: PcuMethod, attempt: _Attempt, progress: Progress) -> Judgement:
        if method.stages and self._folds.split != "blind":
            raise InputError("Your stages were picked on wells that this holds out. Score them on the blind wells.")
        predictions, glimpse = self._shared.get(
            (method.settings, method.stages, repr(method.plans), method.criterion, attempt.number, attempt.seed),
            lambda: self._predicted(method, attempt, progress),
            lambda shared: sum(len(each.pred) for each in shared[0].values()),
        )
        answers = {
            name: Answer(getattr(each, method.output), None if method.output == "semi" else each.probability)
            for name, each in predictions.items()
        }
        return Judgement(answers, glimpse)

    def _predicted(
        self, method: PcuMethod, attempt: _Attempt, progress: Progress
    ) -> tuple[dict[str, Prediction], Glimpse | None]:
        project = self._project_for(method, attempt).train(progress=progress)
        assert project.model
        wells, tops = self._folds.scored(attempt.number), project.field.tops
        predictions = {well.name: project.model.predict(well, tops) for well in wells}
        if method.settings.method != "paper":
            return predictions, None
        return predictions, Glimpse.of(attempt.training, project.kept.X, project.kept.y)

    def _project_for(self, method: PcuMethod, attempt: _Attempt) -> Project:
        """The fold set up for this method, unless the user has already trained that very model."""
        own = self._folds.project
        same_stages = not own.settings.uses_stages or (method.stages and method.stages == own.stages)
        same_split = self._folds.split == "blind"
        if own.model and same_split and same_stages and (own.settings, own.seed) == (method.settings, attempt.seed):
            return own
        return attempt.project.replaced(
            seed=attempt.seed,
            settings=method.settings,
            paths=Paths().with_stages(method.stages),
            plans=method.plans,
            criterion=method.criterion,
        )

    def _classifier(self, method: GridMethod, attempt: _Attempt) -> Judgement:
        resampled = self._resampled(method, attempt)
        classifier = CLASSIFIERS[method.classifier].build(method.classifier_settings)
        rule = fit_rule(classifier, resampled.X, resampled.y, attempt.seed)
        probabilities = self._applied(lambda X: rule.probabilities(X)[:, 1], attempt)
        answers = {name: Answer(each > 0.5, each) for name, each in probabilities.items()}
        glimpse = Glimpse.of(attempt.training, resampled.X, resampled.y, resampled.given, resampled.segments)
        return Judgement(answers, glimpse)

    def _resampled(self, method: GridMethod, attempt: _Attempt) -> Resampled:
        X, y = attempt.training.X, attempt.training.y
        if method.resampler == NO_RESAMPLING:
            return Resampled(X, y, len(y))

        def run() -> Resampled:
            series = _depth_windows(attempt.training) if method.resampler == VARIABILITY else None
            return resample(method.resampler, X, y, attempt.seed, method.resampler_settings, series)

        key = (method.resampler, repr(method.resampler_settings), attempt.number, attempt.seed)
        return self._shared.get(key, run, lambda resampled: len(resampled.y))

    def _cutoffs(self, attempt: _Attempt) -> Judgement:
        training = attempt.training
        cutoffs = fit_cutoffs(training.X, training.y, attempt.project.setup.target.partial)
        answers = {name: Answer(flags, None) for name, flags in self._applied(cutoffs.passes, attempt).items()}
        return Judgement(answers, rule=_in_physical_units(cutoffs, training.features))

    def _applied(self, judge: Callable[[Floats], np.ndarray], attempt: _Attempt) -> dict[str, Floats]:
        """For the scored samples of each held-out well, and 0 elsewhere."""
        values = {}
        for well in self._folds.scored(attempt.number):
            X = attempt.training.features.matrix(well)
            rows = ~np.isnan(self._folds.labels[well.name]) & np.isfinite(X).all(axis=1)
            values[well.name] = np.zeros(len(X), np.float32)
            values[well.name][rows] = judge(X[rows])
        return values


def _depth_windows(samples: Samples) -> Floats:
    curves = samples.features.curves
    curve = "GR" if "GR" in curves else curves[0]
    wells = enumerate(samples.wells)
    return np.concatenate([depth_windows(well.values(curve))[samples.row[samples.well == n]] for n, well in wells])


def _in_physical_units(cutoffs: Cutoffs, features: Features) -> str:
    parts = []
    for sign, limits in (("≥", cutoffs.low), ("≤", cutoffs.high)):
        values = features.physical(limits)
        for column in np.flatnonzero(np.isfinite(limits)):
            parts.append((column, f"{features.curves[column]} {sign} {values[column]:.4g} {features.units[column]}"))
    return ", ".join(text.strip() for _, text in sorted(parts, key=lambda part: part[0])) or "none helps"

"""A project is a value: each step returns a new one, in which nothing downstream of the change is stale."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from pcu_core.arrays import Floats
from pcu_core.errors import InputError
from pcu_core.learn.clusterers import PAPER_TRIALS, TrialPlan
from pcu_core.learn.prediction import Prediction
from pcu_core.learn.stages import Criterion, Stage, Trial, check_labels, finish_path, rows_kept, suggest
from pcu_core.study.anomalies.scoring import AnomalySettings
from pcu_core.study.facies.model import Facies
from pcu_core.study.field import Field
from pcu_core.study.label_plan import FinishedStudy
from pcu_core.study.memo import Memo
from pcu_core.study.model import Method, ModelSettings, PayModel, Progress, fit_model
from pcu_core.study.paths import Paths
from pcu_core.study.result import Role, WellResult
from pcu_core.study.review import Review
from pcu_core.study.samples import Samples, gather_samples
from pcu_core.study.setup import Setup
from pcu_core.study.target import CurveLabels, LabelSource, Target
from pcu_core.wells.tables import zones_in
from pcu_core.wells.well import Well


class StagesAtRisk(InputError):
    """A change would throw away hand-picked stages. Repeat it with ``discard_stages=True`` to go ahead."""


@dataclass(frozen=True, eq=False)
class Project:
    """Wells, a target, PCU paths, a model and its review. See docs/api.md for a walk through it."""

    name: str = "Untitled project"
    field: Field = dataclasses.field(default_factory=Field)
    setup: Setup = dataclasses.field(default_factory=Setup)
    seed: int = 0
    plans: tuple[TrialPlan, ...] = PAPER_TRIALS
    criterion: Criterion = dataclasses.field(default_factory=Criterion)
    paths: Paths = dataclasses.field(default_factory=Paths)
    settings: ModelSettings = dataclasses.field(default_factory=ModelSettings)
    model: PayModel | None = None
    predictions: dict[str, Prediction] = dataclasses.field(default_factory=dict)
    review: Review = dataclasses.field(default_factory=Review)
    facies: Facies | None = None
    anomalies: AnomalySettings | None = None
    label_study: FinishedStudy | None = None
    more_tracks: tuple[str, ...] = ()

    @classmethod
    def from_wells(
        cls,
        wells: Iterable[Well],
        target: str | LabelSource | None = None,
        *,
        curves: Sequence[str] | None = None,
        blind: Sequence[str] = (),
        partial_labels: bool = False,
        seed: int = 0,
    ) -> Project:
        field = Field().adding(wells)
        source = CurveLabels(target) if isinstance(target, str) else target
        chosen = None if curves is None else tuple(curve.upper() for curve in curves)
        held_out = tuple(field.well(name).name for name in blind)
        return cls(field=field, setup=Setup(Target(source, partial=partial_labels), chosen, held_out), seed=seed)

    @classmethod
    def open(cls, path: str | Path) -> Project:
        from pcu_core.study.storage import load_project

        return load_project(Path(path))

    def save(self, path: str | Path) -> None:
        from pcu_core.study.storage import save_project

        save_project(self, Path(path))

    @cached_property
    def memo(self) -> Memo:
        return Memo()

    @property
    def labels(self) -> dict[str, Floats]:
        """Each well's labels: 1, 0 or NaN."""
        wells, tops, setup = self.field.wells, self.field.tops, self.setup
        inputs = (wells, tops, setup.target, setup.zones)
        return self.memo.get("labels", inputs, lambda: {well.name: setup.labels(well, tops) for well in wells})

    @property
    def samples(self) -> Samples:
        """The training wells as arrays. Raises :class:`InputError`, saying what is still needed, until there are."""
        inputs = (self.field.wells, self.field.tops, self.setup)
        return self.memo.get("samples", inputs, lambda: gather_samples(self.field, self.setup, self.labels))

    @property
    def stages(self) -> tuple[Stage, ...]:
        return self.paths.current.stages

    @property
    def trials(self) -> tuple[Trial, ...]:
        return self.paths.current.trials

    @property
    def kept(self) -> Samples:
        """The samples left after the current path's stages."""
        start = self.samples.complete
        return self.memo.get("kept", (start, self.stages), lambda: start.take(rows_kept(self.stages, len(start.y))))

    def role(self, name: str) -> Role:
        if np.isnan(self.labels[name]).all():
            return "unlabelled"
        return "blind" if name in self.setup.blind else "training"

    def change(self, *, discard_stages: bool = False, **fields: Any) -> Project:
        """Replace any attributes, and drop what no longer follows from them."""
        from pcu_core.study.staleness import settle

        return settle(self, self.replaced(**fields), discard_stages)

    def replaced(self, **fields: Any) -> Project:
        """For results that follow from this very project. Inputs go through :meth:`change`."""
        changed = replace(self, **fields)
        vars(changed)["memo"] = self.memo
        return changed

    def propose(self, progress: Progress | None = None) -> Project:
        """Run each planned trial on the samples still kept."""
        check_labels(self.samples.complete.y)
        opened = {trial.name: trial for trial in self.trials}
        trials = []
        for done, plan in enumerate(self.plans):
            if progress and plan.name not in opened:
                progress(done / len(self.plans), plan.name)
            inputs = (self.samples.features, self.stages, plan, self.seed)
            run = partial(plan.run, self.kept.X, self.seed)
            trials.append(opened.get(plan.name) or self.memo.get("trial", inputs, run, keep=60))
        return self if tuple(trials) == self.trials else self.replaced(paths=self.paths.with_trials(tuple(trials)))

    def suggestion(self) -> Stage | None:
        """Algorithm 1's pick among the open trials, or None at rupture."""
        return suggest(self.trials, self.kept.y, int(self.samples.complete.y.sum()), self.criterion)

    def keep(self, trial: Trial, clusters: Iterable[int]) -> Project:
        """Make a stage, by hand, of one or more clusters of an open trial."""
        stage = Stage(trial, tuple(sorted({int(cluster) for cluster in clusters})), by_hand=True)
        if trial not in self.trials:
            raise InputError(f"{trial.name} is not an open trial. Call propose() and pick from its trials.")
        if not self.kept.y[stage.inside].any():
            raise InputError("That keeps no pay, so nothing could be learnt from it. Keep a cluster that holds pay.")
        return self.change(paths=self.paths.with_stages((*self.stages, stage)))

    def undo(self, keep_stages: int = -1) -> Project:
        """Drop the last stage, or all but the first ``keep_stages``."""
        return self.change(paths=self.paths.with_stages(self.stages[:keep_stages]))

    def finish(self) -> Project:
        """Add Algorithm 1's stages until rupture."""
        start = self.samples.complete
        check_labels(start.y)
        stages = finish_path(
            start.X, start.y, lambda X: [plan.run(X, self.seed) for plan in self.plans], self.criterion, self.stages
        )
        return self.change(paths=self.paths.with_stages(stages))

    def train(self, method: Method | None = None, progress: Progress | None = None) -> Project:
        """Fit the model. A method that uses stages finds them automatically where none were picked."""
        project = self.change(settings=replace(self.settings, method=method)) if method else self
        if project.model:
            return project
        if project.settings.uses_stages and not project.stages:
            project = project.finish()
        setup, samples, settings = project.setup, project.samples, project.settings
        stages = project.stages if settings.uses_stages else ()
        fit = partial(fit_model, samples, stages, settings, setup, self.seed, progress)
        model = self.memo.get("model", (samples.features, stages, settings, self.seed), fit, 8)
        return project.replaced(model=model)

    def predict(self, method: Method | None = None, progress: Progress | None = None) -> Project:
        """Train if need be, and judge every well whose depth unit is known."""
        project = self.train(method, progress)
        model, predictions = project.model, dict(project.predictions)
        assert model
        waiting = [well for well in self.field.placed if well.name not in predictions]
        predictions |= model.predict_all(waiting, self.field.tops, progress)
        return project.replaced(predictions=predictions) if waiting else project

    @property
    def results(self) -> dict[str, WellResult]:
        """Each predicted well with its labels, zones and review: the input of tables, plots and exports."""
        wells = [well for well in self.field.wells if well.name in self.predictions]
        inputs = (wells, self.predictions, self.field.tops, self.setup, self.review)
        return self.memo.get("results", inputs, lambda: {well.name: self._result(well) for well in wells}, keep=1)

    def _result(self, well: Well) -> WellResult:
        assert self.model
        role, zones = self.role(well.name), tuple(zones_in(well, self.field.tops))
        labels = None if role == "unlabelled" else self.labels[well.name]
        about: dict[str, Any] = {"model": self.model, "target": self.setup.target}
        curves = self.model.features.curves
        return WellResult(well, self.predictions[well.name], self.review, labels, zones, role, curves, **about)

"""A label study of a project: its training and held-out rows, and its outcomes as they come in."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import replace
from threading import Lock, Thread

import numpy as np

from pcu_core.arrays import Floats, Ints
from pcu_core.errors import InputError
from pcu_core.learn.labels.curves import Outcome, answer, summarise
from pcu_core.learn.labels.draws import RARE, LabelPool, Likeness
from pcu_core.learn.labels.study import probability_by_depth, study_labels
from pcu_core.study.fingerprint import fingerprint
from pcu_core.study.label_plan import BY_FACIES, MOST_DRAWS, FinishedStudy, LabelPlan
from pcu_core.study.project import Project
from pcu_core.study.result import Row
from pcu_core.study.setup import suggest_blind
from pcu_core.study.target import class_counts, class_numbers
from pcu_core.wells.well import Well

UNWATCHED_SECONDS = 5.0


class LabelRun:
    """Iterate over :attr:`pending` to run it here, or call :meth:`keep_going` now and then to run it behind a page."""

    def __init__(self, project: Project, plan: LabelPlan) -> None:
        if not (2 <= plan.draws <= MOST_DRAWS and plan.classifiers and plan.proportions):
            raise InputError(f"The study needs a classifier, a SMOTE proportion, and from 2 to {MOST_DRAWS} draws.")
        self.plan, self._inputs = plan, _inputs(project, plan)
        self.project = _with_held_out_wells(project, plan)
        self.held_out = [well for well in project.field.wells if self.project.role(well.name) == "blind"]
        samples = self.project.samples.complete
        self.features = samples.features
        classes = [self._classes(well)[samples.row[samples.well == n]] for n, well in enumerate(samples.wells)]
        self.pool = LabelPool(samples.X, np.concatenate(classes), seed=project.seed)
        self.total = plan.draws * len(self.pool.counts) * len(plan.proportions) * len(plan.classifiers)
        test, kept = self._test_rows(), project.label_study
        self._fitted_on = fingerprint([samples.X, *classes, *test, np.array(project.seed)])
        still_holds = kept and (kept.plan, kept.fitted_on, len(kept.outcomes)) == (plan, self._fitted_on, self.total)
        self.outcomes: list[Outcome] = list(kept.outcomes) if kept and still_holds else []
        self.pending = iter(()) if still_holds else self._run(*test)
        self.stopped, self.failure = False, ""
        self._watched_until, self._working = 0.0, Lock()

    def holds_for(self, project: Project, plan: LabelPlan) -> bool:
        return _inputs(project, plan) == self._inputs

    @property
    def running(self) -> bool:
        return not self.stopped and not self.failure and len(self.outcomes) < self.total

    @property
    def finished(self) -> FinishedStudy | None:
        done = len(self.outcomes) == self.total
        return FinishedStudy(self.plan, self._fitted_on, tuple(self.outcomes)) if done else None

    @property
    def whole_draws(self) -> list[Outcome]:
        """What can be compared: in an unfinished draw, only the smaller counts have been tried."""
        a_draw = self.total // self.plan.draws
        return self.outcomes[: len(self.outcomes) // a_draw * a_draw]

    def answer(self) -> str:
        """Empty until two draws give a spread."""
        outcomes = self.whole_draws
        return answer(outcomes) if outcomes and outcomes[-1].draw else ""

    def rows(self) -> list[Row]:
        return [
            {
                "CLASSIFIER": point.classifier,
                "EXAMPLES": point.count,
                "SMOTE_PROPORTION": point.proportion,
                "F1": round(point.f1, 4),
                "SPREAD": round(point.spread, 4),
                "DRAWS": point.draws,
            }
            for point in summarise(self.outcomes[:])
        ]

    def likeness(self, count: int, proportion: float) -> Likeness:
        """In the standardised units of :attr:`features`."""
        return self.pool.likeness(count, proportion)

    def probability(self, well: Well, classifier: str, count: int, proportion: float) -> Floats:
        X = self.features.matrix(well)
        return probability_by_depth(self.pool, X, count=count, proportion=proportion, classifier=classifier)

    def keep_going(self) -> None:
        """Work in the background for a few seconds more, so that a study that nobody watches comes to rest."""
        self._watched_until = time.monotonic() + UNWATCHED_SECONDS
        if self.running and self._working.acquire(blocking=False):
            Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        try:
            while self.running and time.monotonic() < self._watched_until:
                next(self.pending)
        except Exception as error:  # nobody else would hear of it
            self.failure = str(error) or type(error).__name__
        finally:
            self._working.release()

    def _run(self, X: Floats, y: Ints) -> Iterator[Outcome]:
        plan = self.plan
        for outcome in study_labels(
            self.pool, X, y, proportions=plan.proportions, classifiers=plan.classifiers, draws=plan.draws
        ):
            self.outcomes.append(outcome)
            yield outcome

    def _test_rows(self) -> tuple[Floats, Ints]:
        X = np.concatenate([self.features.matrix(well) for well in self.held_out])
        labels = np.concatenate([self.project.labels[well.name] for well in self.held_out])
        usable = np.isfinite(X).all(axis=1) & ~np.isnan(labels)
        if not labels[usable].any():
            raise InputError(
                f"The held-out wells ({', '.join(well.name for well in self.held_out)}) have no pay where they have "
                f"all of {', '.join(self.features.curves)}. Choose other blind wells, or other curves."
            )
        return X[usable], labels[usable].astype(int)

    def _classes(self, well: Well) -> Ints:
        """Pay is the rare class. Other rock with no code is a class of its own."""
        project, curve = self.project, self.plan.classes
        if not curve:
            others: Ints = np.zeros(len(well.depth), int)
        elif curve == BY_FACIES and project.facies and not project.facies.problem:
            others = project.facies.codes(well)
        elif codes := list(class_counts(project.samples.wells, curve)):
            others = class_numbers(well, curve, codes)
        else:
            raise InputError(f"No training well has a coded curve named {curve}. Choose another for the classes.")
        return np.where(project.labels[well.name] == 1, RARE, others + RARE + 2)


def _inputs(project: Project, plan: LabelPlan) -> tuple[object, ...]:
    facies = project.facies if plan.classes == BY_FACIES else None
    return project.field.wells, project.field.tops, project.setup, project.seed, facies, plan


def _with_held_out_wells(project: Project, plan: LabelPlan) -> Project:
    """A project of its own. Where no well is blind, about a third of those with pay are held out."""
    own = Project(field=project.field, setup=project.setup, seed=project.seed, facies=project.facies)
    setup = project.setup if plan.curves is None else replace(project.setup, curves=plan.curves)
    if not any(project.role(name) == "blind" for name in project.field.names):
        with_pay = [well for well in project.field.wells if (project.labels[well.name] == 1).any()]
        curves = setup.features(with_pay) if with_pay else ()
        usable = sorted(well.name for well in with_pay if all(map(well.has, curves)) and well.name != setup.key_well)
        if not (blind := suggest_blind(usable)):
            raise InputError("The study needs pay, and its curves, in two separate wells: one of them is held out.")
        setup = replace(setup, blind=blind)
    return own.change(setup=setup)

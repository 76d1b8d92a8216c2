"""Which wells are held out, and which of their samples are scored."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from pcu_core.arrays import Floats
from pcu_core.errors import InputError
from pcu_core.study.project import Project
from pcu_core.wells.names import parent_key
from pcu_core.wells.well import Well

Split = Literal["blind", "each"]
Names = tuple[str, ...]
MOST_FOLDS = 10


@dataclass(frozen=True, eq=False)
class Folds:
    """
    Attributes
    ----------
    held_out : for each fold, the wells that it does not train on.
    labels : of each scored well; NaN where a sample is unlabelled or lacks a curve, so all methods get one test.
    notes : what was left out, and why.
    """

    project: Project
    split: Split
    held_out: tuple[Names, ...]
    labels: dict[str, Floats]
    notes: tuple[str, ...]

    def fold(self, number: int) -> Project:
        """A project of its own, so that nothing in it has been fitted on the wells that it holds out."""
        setup = replace(self.project.setup, curves=self.project.samples.features.curves, blind=self.held_out[number])
        return Project(field=self.project.field, setup=setup, seed=self.project.seed)

    def scored(self, number: int) -> list[Well]:
        return [self.project.field.well(name) for name in self.held_out[number] if name in self.labels]

    @property
    def groups(self) -> list[Names]:
        """The scored wells, each with its sidetracks."""
        return _with_sidetracks(list(self.labels))

    def holds_for(self, project: Project) -> bool:
        def inputs(each: Project) -> tuple[object, ...]:
            return each.field.wells, each.field.tops, each.setup, each.seed

        return inputs(project) == inputs(self.project)


def usual_split(project: Project) -> Split:
    return "blind" if any(project.role(name) == "blind" for name in project.field.names) else "each"


def plan_folds(project: Project, split: Split) -> Folds:
    """Hold out the project's blind wells, or "each" well in turn with its sidetracks."""
    labelled = sorted(name for name in project.field.names if project.role(name) != "unlabelled")
    labels = {name: _scored_labels(project, name) for name in labelled}
    held_out, notes = _blind(project, labelled) if split == "blind" else _each(project, labels)
    tested = [name for name in labelled if any(name in fold for fold in held_out)]
    notes += _lacking_curves(project, {name: labels[name] for name in tested})
    scored = {name: labels[name] for name in tested if not np.isnan(labels[name]).all()}
    if not any((each == 1).any() for each in scored.values()):
        remedy = "Make a well that has pay blind." if split == "blind" else "It takes pay in two separate wells."
        raise InputError(" ".join(["No held-out well has pay to score the methods on.", remedy, *notes]))
    return Folds(project, split, tuple(held_out), scored, tuple(notes))


def _scored_labels(project: Project, name: str) -> Floats:
    complete = np.isfinite(project.samples.features.matrix(project.field.well(name))).all(axis=1)
    return np.where(complete, project.labels[name], np.nan).astype(np.float32)


def _with_sidetracks(names: list[str]) -> list[Names]:
    groups: dict[str, list[str]] = {}
    for name in names:
        groups.setdefault(parent_key(name), []).append(name)
    return [tuple(group) for group in groups.values()]


def _blind(project: Project, labelled: list[str]) -> tuple[list[Names], list[str]]:
    blind = tuple(name for name in labelled if name in project.setup.blind)
    training = {parent_key(name) for name in labelled if name not in blind}
    kin = ", ".join(name for name in blind if parent_key(name) in training)
    return [blind], [f"A sidetrack of {kin} is a training well, which flatters every method."] * bool(kin)


def _each(project: Project, labels: dict[str, Floats]) -> tuple[list[Names], list[str]]:
    with_pay = {name for name, each in labels.items() if (each == 1).any()}
    key_well = project.setup.key_well if project.setup.normalised else None
    groups, notes = [], []
    for group in _with_sidetracks(list(labels)):
        if key_well in group:
            notes.append(f"{', '.join(group)}: never held out, since the others are normalised to {key_well}.")
        elif with_pay and with_pay <= set(group):
            notes.append(f"{', '.join(group)}: never held out, since no other well has pay to learn from.")
        elif not all(np.isnan(labels[name]).all() for name in group):
            groups.append(group)
        else:
            notes += _lacking_curves(project, {name: labels[name] for name in group})
    groups.sort(key=lambda group: with_pay.isdisjoint(group))  # dealt first, so that pay is spread over the folds
    if len(groups) > MOST_FOLDS:
        notes.append(f"The wells are held out in {MOST_FOLDS} batches.")
    return [sum(groups[first::MOST_FOLDS], ()) for first in range(min(len(groups), MOST_FOLDS))], notes


def _lacking_curves(project: Project, labels: dict[str, Floats]) -> list[str]:
    notes, dropped = [], 0
    for name, scored in labels.items():
        if np.isnan(scored).all():
            lacking = [curve for curve in project.samples.features.curves if not project.field.well(name).has(curve)]
            notes.append(f"{name} is not scored, for lack of {', '.join(lacking) or 'a curve where it is labelled'}.")
        else:
            dropped += int(np.sum(np.isnan(scored) & ~np.isnan(project.labels[name])))
    note = f"Labelled samples that lack a curve ({dropped:,}) are not scored, since most methods cannot judge them."
    return notes + [note] * bool(dropped)

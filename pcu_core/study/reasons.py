"""Why an interval was, or was not, called pay, in the terms of its logs."""

import numpy as np

from pcu_core.arrays import Floats, Ints
from pcu_core.study.project import Project
from pcu_core.wells.well import Well

SLIGHT = 0.1


def reasons(project: Project, name: str, top: float, base: float) -> list[str]:
    """A sentence a curve, weightiest first, then any cautions."""
    assert project.model
    well, features, prediction = project.field.well(name), project.model.features, project.predictions[name]
    rows = np.flatnonzero((well.depth >= top) & (well.depth < base) & ~np.isnan(prediction.pred))
    if not len(rows):
        return ["The model could not judge this rock."]
    X, samples = features.matrix(well), project.samples
    here = _medians(X[rows])
    pay, other = project.memo.get("typical", (samples,), lambda: [_medians(samples.X[samples.y == y]) for y in (1, 0)])
    nearer_to_pay = np.abs(here - other) - np.abs(here - pay)
    pushes = _pushes(project, well, X, rows, nearer_to_pay)
    values, strongest = features.physical(np.array([here, pay, other])), np.nanmax(np.abs(pushes)) or 1
    verdicts = [_verdict(push / strongest, nearer > 0) for push, nearer in zip(pushes, nearer_to_pay, strict=True)]
    sentences = [
        f"{features.curves[c]} {values[0, c]:.3g} {features.units[c]} {verdicts[c]} "
        f"(training pay {values[1, c]:.3g}, other rock {values[2, c]:.3g})."
        for c in np.argsort(-np.abs(pushes))
        if not np.isnan(here[c])
    ]
    if (unfamiliar := prediction.unfamiliar[rows].mean()) > SLIGHT:
        sentences.append(f"{unfamiliar:.0%} of it is unlike any rock in training.")
    if lacking := np.array(features.curves)[np.isnan(X[rows]).mean(axis=0) > SLIGHT].tolist():
        sentences.append(f"Judged without {', '.join(lacking)}.")
    return sentences


def _medians(X: Floats) -> Floats:
    return np.array([np.median(known) if len(known := column[~np.isnan(column)]) else np.nan for column in X.T])


def _pushes(project: Project, well: Well, X: Floats, rows: Ints, nearer_to_pay: Floats) -> Floats:
    """A consensus says what each curve contributed. For a path, it is how much nearer to pay than to other rock."""
    consensus = project.model.consensus if project.model else None
    return consensus.contributions(X, well.depth_in("m"), rows) if consensus else nearer_to_pay


def _verdict(push: float, like_pay: bool) -> str:
    """A model weighs a curve with the others, so its push can go against the curve's own likeness to pay."""
    if abs(push) < SLIGHT:
        return "makes little difference"
    if like_pay:
        return "speaks for pay" if push > 0 else "is like pay, but counts against it beside the other curves"
    return "is unlike pay, but counts for it beside the other curves" if push > 0 else "speaks against"

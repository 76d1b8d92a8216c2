"""Check that what a project file holds fits together, so that a bad one fails on opening and not later."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from pcu_core.errors import InputError
from pcu_core.learn.classifiers import CLASSIFIERS, EXACT
from pcu_core.learn.stages import NOISE, Stage, rows_kept
from pcu_core.study.model import PayModel
from pcu_core.study.project import Project
from pcu_core.study.target import DRAWN_LABELS
from pcu_core.wells.well import Curve, Well


def _require(condition: object, what: str) -> None:
    if not condition:
        raise ValueError(f"{what} does not fit the rest of the project")


def sharing_stages(project: Project) -> Project:
    """JSON repeats the stages that branches have in common. Make them one again."""
    seen: dict[tuple[int, tuple[int, ...]], Stage] = {}
    paths = [
        replace(path, stages=tuple(seen.setdefault((id(each.trial.labels), each.kept), each) for each in path.stages))
        for path in project.paths.all
    ]
    return project.replaced(paths=replace(project.paths, all=tuple(paths)))


def check_model(model: PayModel) -> None:
    typical = model.features.physical(np.zeros(len(model.features.curves)))
    curves = zip(model.features.curves, model.features.units, typical, strict=True)
    model.predict(Well("", np.arange(3.0), "m", tuple(Curve(name, unit, np.full(3, x)) for name, unit, x in curves)))


def _check_companions(project: Project) -> None:
    """Core photographs, facies and the anomaly mask."""
    for photo in project.field.photos:
        fits = photo.colours.shape[1:] == (5,) and len(photo.colours) and photo.jpeg.dtype == np.uint8
        _require(fits and photo.top < photo.base and photo.well in project.field.names, photo.file)
    if facies := project.facies:
        model, count, curves = facies.model, len(facies.names), len(facies.model.features.curves)
        scores = model.rule.scores(model.features.standardise(np.ones((1, curves))) @ model.axes)
        shapes = scores.shape, model.shares.shape, model.signatures.shape
        _require(shapes == ((1, count), (count,), (3, count, curves)), "the facies model")
    if project.setup.left_out:
        with suppress(InputError):  # a mask may be waiting for its wells to be put right
            _require(len(project.samples.y), "the anomaly mask")


def check_project(project: Project) -> None:
    field, settings = project.field, project.settings
    _require(len(field.parts) == len(field.belongs_to), "the list of files")
    _require(sorted(field.names) == sorted(set(field.belongs_to)), "the list of wells")
    for well in (*field.parts, *field.wells):
        _require(well.depth.ndim == 1 and well.depth.dtype.kind == "f" and (np.diff(well.depth) > 0).all(), well.name)
        for curve in well.curves:
            _require(curve.values.shape == well.depth.shape and curve.values.dtype.kind in "fU", curve.name)
    _check_companions(project)
    for name, prediction in project.predictions.items():
        shape = field.well(name).depth.shape
        _require(project.model and all(values.shape == shape for values in vars(prediction).values()), name)
    _require(settings.router in (EXACT, *CLASSIFIERS) and settings.classifier in CLASSIFIERS, "the classifier")
    _require(all(each.kind in DRAWN_LABELS for each in project.setup.target.drawn), "a drawn label")
    _require(0 <= project.paths.active < len(project.paths.all), "the current path")
    for path in project.paths.all:
        trials = [*enumerate(stage.trial for stage in path.stages), *((len(path.stages), t) for t in path.trials)]
        for depth, trial in trials:
            clustered = rows_kept(path.stages[:depth], len(project.samples.complete.y))
            fits = trial.labels.shape == clustered.shape and trial.labels.dtype == np.int16
            _require(fits and trial.labels.min() >= NOISE, trial.name)
    if project.model:
        _require(project.model.features.curves == project.samples.features.curves, "the model")
        check_model(project.model)

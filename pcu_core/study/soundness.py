"""Check that what a project file holds fits together, so that a bad one fails on opening and not later."""

from contextlib import suppress
from dataclasses import fields, is_dataclass, replace

import numpy as np
from msgspec import Struct

from pcu_core.errors import InputError
from pcu_core.learn.classifiers import CLASSIFIERS, EXACT
from pcu_core.learn.path_model import PathModel
from pcu_core.learn.rules import Boosted, Neighbours, Router, Tree
from pcu_core.learn.stages import NOISE, Stage, rows_kept
from pcu_core.study.model import PayModel
from pcu_core.study.project import Project
from pcu_core.study.target import DRAWN_LABELS, MOST_CLASSES
from pcu_core.wells.well import Curve, Well

PROBE_ROWS = 200
LARGEST_VALUE = 1e30  # no reader lets a larger one through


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
    features, count = model.features, len(model.features.curves)
    _require((np.abs([features.mean, features.scale, 1 / features.scale]) < LARGEST_VALUE).all(), "the scaling")
    _check_rules(model, count)
    rock = features.physical(np.random.default_rng(0).normal(0, 1.5, (PROBE_ROWS, count)))
    curves = zip(features.curves, features.units, rock.T, strict=True)
    model.predict(Well("", np.arange(PROBE_ROWS) / 10, "m", tuple(Curve(*curve) for curve in curves)))


def _check_rules(value: object, columns: int) -> None:
    """Try every rule inside ``value``, since a well's samples may reach some and not others."""
    match value:
        case Boosted():
            value.scores(np.zeros((1, value.booster.num_features())))
        case Router(rule=rule) | PathModel(final=rule):
            _require(rule.probabilities(np.zeros((2, columns))).shape[0] == 2, "a rule")
            _require(isinstance(value, Router) or rule.scores(np.zeros((1, columns))).shape == (1, 2), "a rule")
        case Tree():
            arrays = (value.feature, value.threshold, value.left, value.right, value.value[:, 0])
            _require(all(array.shape == value.left.shape for array in arrays), "a tree")
        case Neighbours(points=points, labels=labels):
            in_range = labels.min() >= 0 and labels.max() < MOST_CLASSES and 0 < value.k <= len(labels)
            _require(in_range and labels.shape == points.shape[:1], "a rule")
    if is_dataclass(value) or isinstance(value, Struct):
        names = value.__struct_fields__ if isinstance(value, Struct) else [each.name for each in fields(value)]
        value = tuple(getattr(value, name) for name in names)
    for part in value if isinstance(value, tuple) else ():
        _check_rules(part, columns)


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
        arrays = vars(prediction).values()
        _require(project.model and all(each.shape == shape and each.dtype.kind in "fb" for each in arrays), name)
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

"""`pcu label-study`: are there enough labels?"""

import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from pcu_core.cli.inputs import read_project
from pcu_core.cli.notices import tell
from pcu_core.errors import InputError
from pcu_core.export.tables import csv_bytes
from pcu_core.learn.labels.curves import CLASSIFIERS
from pcu_core.limits import MAX_FILE_BYTES
from pcu_core.study.core_photos import CorePhoto, read_photo
from pcu_core.study.field import Field
from pcu_core.study.label_plan import LabelPlan
from pcu_core.study.label_run import LabelRun

CLASSIFIER_NAMES = dict(zip(("logistic", "boosting", "forest", "pcu"), CLASSIFIERS, strict=True))


def run(arguments: Namespace) -> int:
    plan = _plan(arguments)
    project = read_project(arguments)  # without its curves, which may be those of the photographs
    photos = [_photo(project.field, *given) for given in arguments.photo]
    study = LabelRun(replace(project, field=project.field.with_photos(photos)), plan)
    tell(f"Drawing from {study.pool.available:,} samples of pay, on {', '.join(study.features.curves)}.")
    tell(f"Holding out {', '.join(well.name for well in study.held_out)}.")
    for _ in tqdm(study.pending, total=study.total, unit="fit", disable=None, leave=False):
        pass
    sys.stdout.buffer.write(csv_bytes(study.rows()))
    sys.stdout.flush()
    tell(study.answer())
    return 0


def _plan(arguments: Namespace) -> LabelPlan:
    wanted = dict.fromkeys(name.lower() for name in arguments.classifiers) or CLASSIFIER_NAMES
    if unknown := [name for name in wanted if name not in CLASSIFIER_NAMES]:
        raise InputError(f"There is no classifier named {unknown[0]}. Choose from: {', '.join(CLASSIFIER_NAMES)}.")
    return LabelPlan(
        arguments.curves or None,
        arguments.other_classes,
        tuple(CLASSIFIER_NAMES[name] for name in wanted),
        tuple(sorted(set(arguments.proportions))),
        arguments.draws,
    )


def _photo(field: Field, image: str, well: str, top: str, base: str) -> CorePhoto:
    try:
        depths = float(top), float(base)
    except ValueError:
        raise InputError(f"{image}: {top} and {base} are not depths. Give --photo IMAGE WELL TOP BASE.") from None
    with Path(image).open("rb") as stream:
        return read_photo(Path(image).name, stream.read(MAX_FILE_BYTES + 1), field.well(well), *depths)

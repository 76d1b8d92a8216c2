"""The training wells as arrays."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.errors import InputError
from pcu_core.learn.stages import check_labels
from pcu_core.study.features import Features, KeyRanges, common_unit, curve_matrix
from pcu_core.study.field import Field
from pcu_core.study.setup import Setup
from pcu_core.wells.names import parent_key
from pcu_core.wells.normalising import curve_range
from pcu_core.wells.quality import bad_hole
from pcu_core.wells.well import Well

UNLABELLED = -1


@dataclass(frozen=True, eq=False)
class Samples:
    """Rows of the training wells, well after well in depth order.

    Attributes
    ----------
    X : standardised, with NaN for nulls.
    y : 1 for pay, 0 for other rock, or :data:`UNLABELLED`.
    well, row : each sample's place: an index into ``wells``, and a row of that well.
    """

    features: Features
    wells: tuple[Well, ...]
    X: Floats
    y: Ints
    well: Ints
    row: Ints

    def take(self, rows: Ints | Mask) -> Samples:
        return replace(self, X=self.X[rows], y=self.y[rows], well=self.well[rows], row=self.row[rows])

    @cached_property
    def complete(self) -> Samples:
        """The labelled samples that have every curve: what stages cluster."""
        return self.take((self.y != UNLABELLED) & ~np.isnan(self.X).any(axis=1))

    @cached_property
    def depth_m(self) -> Floats:
        starts = np.cumsum([0, *(len(well.depth) for well in self.wells)])
        return np.concatenate([well.depth_in("m") for well in self.wells])[starts[self.well] + self.row]

    @cached_property
    def group(self) -> Ints:
        """The same number for a well and its sidetracks."""
        return np.unique([parent_key(well.name) for well in self.wells], return_inverse=True)[1][self.well]

    def left_out(self) -> str:
        """Names the training wells that have no complete sample; empty if there are none."""
        used = np.bincount(self.complete.well, minlength=len(self.wells))
        unused = [well for well, count in zip(self.wells, used, strict=True) if not count]
        lacking = [curve for curve in self.features.curves if not all(well.has(curve) for well in unused)]
        cause = " or ".join(lacking) or "a curve where they are labelled"
        return f"Stages leave out {', '.join(well.name for well in unused)}, for lack of {cause}." * bool(unused)


def gather_samples(field: Field, setup: Setup, labels: dict[str, Floats]) -> Samples:
    """Everything is fitted on labelled rows of the wells that are not blind."""
    rows = labelled_rows(field, setup, labels)
    wells, flagged = tuple(rows), setup.left_out.refitted(rows).flagged if setup.left_out else {}
    curves = setup.features(wells)
    key_ranges = _key_ranges(wells, setup, curves)
    physical = np.concatenate([curve_matrix(well, curves, key_ranges) for well in wells])
    y = np.concatenate([_training_labels(well, setup, labels[well.name], flagged) for well in wells])
    check_labels(y[y != UNLABELLED])
    units = [common_unit(wells, curve) for curve in curves]
    features = Features.fit(physical[y != UNLABELLED], curves, units, key_ranges)
    sizes = [len(well.depth) for well in wells]
    well, row = np.repeat(np.arange(len(wells)), sizes), np.concatenate([np.arange(size) for size in sizes])
    return Samples(features, wells, features.standardise(physical), y, well, row)


def labelled_rows(field: Field, setup: Setup, labels: dict[str, Floats]) -> dict[Well, Mask]:
    """The training wells, each with its labelled rows."""
    return {well: ~np.isnan(labels[well.name]) for well in _training_wells(field, setup, labels)}


def _training_wells(field: Field, setup: Setup, labels: dict[str, Floats]) -> tuple[Well, ...]:
    if not field.wells:
        raise InputError("There are no wells yet. Load some first.")
    if setup.target.source is None and not setup.target.drawn:
        raise InputError("There is no target yet. Say what counts as pay.")
    for curve in setup.target.curves:
        if not any(well.has(curve) or well.curve(curve) for well in field.wells):
            raise InputError(f"No well has a curve named {curve}. The curves are: {', '.join(field.curve_names)}.")
    labelled = [well for well in field.wells if not np.isnan(labels[well.name]).all()]
    if not labelled:
        raise InputError(
            f"No well has labels from the target ({setup.target.describe()}). "
            "Check the well names, their depth units and any chosen zones."
        )
    # By the names in their files, so that neither the order of the files nor a renaming changes the answer.
    as_read = dict(sorted(zip(field.belongs_to, (part.name for part in field.parts), strict=True), reverse=True))
    training = sorted((well for well in labelled if well.name not in setup.blind), key=lambda well: as_read[well.name])
    if not training:
        raise InputError("Every labelled well is blind. Leave at least one to train on.")
    return tuple(training)


def _training_labels(well: Well, setup: Setup, labels: Floats, flagged: dict[str, Ints]) -> Ints:
    y = np.nan_to_num(labels, nan=UNLABELLED).astype(np.int8)
    if setup.skip_bad_hole and (bad := bad_hole(well)) is not None:
        y[bad] = UNLABELLED
    y[flagged.get(well.name, [])] = UNLABELLED
    return y


def _key_ranges(training: tuple[Well, ...], setup: Setup, curves: tuple[str, ...]) -> KeyRanges:
    wanted = [curve for curve in setup.normalised if curve in curves]
    if not wanted:
        return {}
    key = next((well for well in training if well.name == setup.key_well), None)
    if key is None or not all(key.has(curve) for curve in wanted):
        raise InputError(f"The key well must be a training well that has {', '.join(wanted)}. Choose another.")
    return {curve: curve_range(key, curve) for curve in wanted}

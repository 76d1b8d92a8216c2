"""One well with its prediction, and the pay that a review makes of it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from pcu_core.arrays import Floats, Ints
from pcu_core.errors import InputError
from pcu_core.learn.prediction import Prediction
from pcu_core.study.beds import Edges, bridge_breaks, drop_thin_beds, sample_edges
from pcu_core.study.layers import layers
from pcu_core.study.model import PayModel
from pcu_core.study.review import Edit, Review
from pcu_core.study.target import Target
from pcu_core.wells.families import LOG_FAMILIES
from pcu_core.wells.tables import Zone
from pcu_core.wells.units import depth_factor
from pcu_core.wells.well import Well

Output = Literal["pred", "semi", "full", "reviewed"]
Role = Literal["training", "blind", "unlabelled"]
Row = dict[str, str | int | float]
MODEL_OUTPUTS: tuple[Output, ...] = ("pred", "semi", "full")


@dataclass(frozen=True, eq=False)
class WellResult:
    """All that tables, plots and exports need of one well. `curves` are the ones averaged over its pay."""

    well: Well
    prediction: Prediction
    review: Review = field(default_factory=Review)
    labels: Floats | None = None
    zones: tuple[Zone, ...] = ()
    role: Role = "unlabelled"
    curves: tuple[str, ...] = LOG_FAMILIES
    model: PayModel | None = None
    target: Target = field(default_factory=Target)

    def flags(self, output: Output) -> Floats:
        """Pay as 1, 0 or NaN: the threshold, then bridging, then the minimum thickness.

        Only "reviewed" carries the edits, on top of "pred". Whatever the review, ``full <= pred <= semi``.
        """
        return self._reviewed if output == "reviewed" else self._model_flags[output]

    @cached_property
    def edges(self) -> Edges:
        return sample_edges(self.well.depth)

    @cached_property
    def layers(self) -> list[Zone]:
        """Empty where the well has no tops."""
        return layers(self.zones, float(self.edges[0][0]), float(self.edges[1][-1]))

    @cached_property
    def thickness(self) -> Floats:
        """Along the hole, for each sample."""
        return self.edges[1] - self.edges[0]

    @cached_property
    def vertical_thickness(self) -> Floats:
        """For each sample; NaN where TVD is unknown. A hole that climbs counts like one that falls."""
        depth, tvd = self.well.depth, self.well.values("TVD")
        if len(depth) < 2 or np.isnan(tvd).all():
            return np.full(len(depth), np.nan)
        slopes = np.pad(np.abs(np.diff(tvd) / np.diff(depth)), 1, constant_values=np.nan)
        above, below = slopes[:-1], slopes[1:]
        above, below = np.where(np.isnan(above), below, above), np.where(np.isnan(below), above, below)
        return (depth - self.edges[0]) * above + (self.edges[1] - depth) * below

    @cached_property
    def logs(self) -> dict[str, Floats]:
        return {name: self.well.values(name) for name in self.curves}

    @cached_property
    def edits(self) -> tuple[Edit, ...]:
        """The review's edits of this well."""
        return tuple(edit.in_unit(self.well.depth_unit) for edit in self.review.edits if edit.well == self.well.name)

    @cached_property
    def standing_edit(self) -> Ints:
        """For each sample, the index in `edits` of the last one to touch it, or -1."""
        standing = np.full(len(self.well.depth), -1)
        for number, edit in enumerate(self.edits):
            start, stop = np.searchsorted(self.well.depth, [edit.top, edit.base])
            standing[start:stop] = number
        return standing

    @cached_property
    def _reviewed(self) -> Floats:
        verdicts = np.array([*(edit.is_pay for edit in self.edits), np.nan], dtype=float)
        return np.where(self.standing_edit >= 0, verdicts[self.standing_edit], self.flags("pred"))

    @cached_property
    def _model_flags(self) -> dict[str, Floats]:
        prediction = self.prediction
        pred, semi, full = prediction.pred, prediction.semi, prediction.full
        if self.review.threshold is not None:
            probability = prediction.probability
            pred = np.where(np.isnan(probability), np.nan, probability >= self.review.threshold)
            semi, full = np.maximum(semi, pred), np.minimum(full, pred)
        return {"pred": self._tidied(pred), "semi": self._tidied(semi), "full": self._tidied(full)}

    def _tidied(self, flags: Floats) -> Floats:
        bridged = bridge_breaks(self.edges, flags, self._in_well_unit(self.review.bridge))
        return drop_thin_beds(self.edges, bridged, self._in_well_unit(self.review.min_thickness))

    def _in_well_unit(self, thickness: float) -> float:
        if thickness and self.review.unit and not self.well.depth_unit:
            raise InputError(
                f"{self.well.name}: its depth unit is unknown, so a thickness in {self.review.unit} cannot be applied. "
                "Set the well's depth unit, or set the minimum thickness and bridging to 0."
            )
        return thickness * depth_factor(self.review.unit, self.well.depth_unit)

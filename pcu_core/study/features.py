"""From a well's curves to the standardised matrix that the methods see."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from pcu_core.arrays import Floats, Mask
from pcu_core.errors import InputError
from pcu_core.study.fractions import comparable_unit, comparable_values
from pcu_core.wells.families import FAMILIES
from pcu_core.wells.normalising import normalised
from pcu_core.wells.units import unit_key
from pcu_core.wells.well import Well

SKEWED_ABOVE = 2.0
OTHER_UNIT_RATIO = 2.0
KeyRanges = dict[str, tuple[float, float]]


def curve_matrix(well: Well, curves: Sequence[str], key_ranges: KeyRanges) -> Floats:
    """A column a curve, in physical units; those in ``key_ranges`` are normalised to the key well's P5 and P95."""
    matrix = np.column_stack([comparable_values(well, curve) for curve in curves])
    for column, curve in enumerate(curves):
        if curve in key_ranges and well.has(curve):
            matrix[:, column] = normalised(matrix[:, column], key_ranges[curve])
    return matrix


@dataclass(frozen=True, eq=False)
class Features:
    """The curves a model uses, and their scaling: z = (x − mean) / scale, with x = log10(curve) where logged."""

    curves: tuple[str, ...]
    units: tuple[str, ...]
    logged: Mask
    mean: Floats
    scale: Floats
    key_ranges: KeyRanges = field(default_factory=dict)

    @classmethod
    def fit(cls, physical: Floats, curves: Sequence[str], units: Sequence[str], key_ranges: KeyRanges) -> Features:
        """Learn the scaling from training rows."""
        columns = [column[~np.isnan(column)] for column in physical.T]
        for curve, values in zip(curves, columns, strict=True):
            if not len(values):
                raise InputError(f"No training well has {curve} where it is used. Map it, or leave {curve} out.")
            if len(values) > 1 and values.min() == values.max():
                raise InputError(
                    f"{curve} is constant ({values[0]:g}) in the training wells, so it cannot tell rock apart. "
                    f"Leave {curve} out."
                )
        logged = np.array([_is_skewed(curve, values) for curve, values in zip(curves, columns, strict=True)])
        columns = [np.log10(values) if log else values for values, log in zip(columns, logged, strict=True)]
        mean, scale = np.array([(values.mean(), values.std() or 1.0) for values in columns]).T.copy()
        return cls(tuple(curves), tuple(units), logged, mean, scale, key_ranges)

    def matrix(self, well: Well) -> Floats:
        """Standardised rows, with NaN where the well lacks a value or has the curve in another unit."""
        X = self.standardise(curve_matrix(well, self.curves, self.key_ranges))
        X[:, np.isin(self.curves, self.in_other_units(well))] = np.nan
        return X

    def in_other_units(self, well: Well) -> list[str]:
        typical = self.physical(np.zeros(len(self.curves)))
        return [each[0] for each in zip(self.curves, self.units, typical, strict=True) if _in_other_unit(well, *each)]

    def standardise(self, physical: Floats) -> Floats:
        values, skewed = physical.copy(), physical[:, self.logged]
        values[:, self.logged] = np.log10(np.where(skewed > 0, skewed, np.nan))
        return (values - self.mean) / self.scale

    def physical(self, X: Floats) -> Floats:
        values = X * self.scale + self.mean
        values[..., self.logged] = 10 ** values[..., self.logged]
        return values

    @property
    def titles(self) -> list[str]:
        return [f"{curve} ({unit})" if unit else curve for curve, unit in zip(self.curves, self.units, strict=True)]


def _in_other_unit(well: Well, curve: str, unit: str, typical: float) -> bool:
    """Units have many spellings, so another one counts only where the values are of another size too."""
    own, wanted = unit_key(comparable_unit(well, curve)), unit_key(unit)
    if not (own and wanted and own != wanted and well.has(curve)):
        return False
    sizes = abs(float(np.nanmedian(well.values(curve)))), abs(typical)
    return max(sizes) > OTHER_UNIT_RATIO * min(sizes)


def common_unit(wells: Sequence[Well], curve: str) -> str:
    """The unit in which all the wells have a curve. Only the standard families can be converted."""
    first, *others = [well for well in wells if well.has(curve)] or [wells[0]]
    unit = comparable_unit(first, curve)
    for well in (well for well in others if comparable_unit(well, curve) != unit):
        if _in_other_unit(well, curve, unit, float(np.nanmedian(first.values(curve)))):
            raise InputError(
                f"{curve} is in {unit} in {first.name}, but in {well.unit(curve)} in {well.name}. "
                f"Export it in one unit, or leave {curve} out."
            )
    return unit


def _is_skewed(curve: str, values: Floats) -> bool:
    """Resistivity always is. The other standard logs are read on linear scales; any other curve is measured."""
    if curve in FAMILIES:
        return curve == "LLD"
    return bool(values.min() > 0 and np.mean((values - values.mean()) ** 3) > SKEWED_ABOVE * values.std() ** 3)

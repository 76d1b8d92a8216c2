"""A well: a depth index, and the curves measured on it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from pcu_core.arrays import Floats, Mask
from pcu_core.errors import InputError
from pcu_core.wells.families import FAMILIES
from pcu_core.wells.mapping import Mapping, best_mapping, map_curve, named
from pcu_core.wells.units import METRES, DepthUnit, depth_factor

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["Curve", "DepthUnit", "Mapping", "Notice", "Source", "Well"]


@dataclass(frozen=True)
class Notice:
    """Something that was repaired, converted or left out while reading."""

    severity: Literal["info", "warning"]
    text: str


@dataclass(frozen=True)
class Source:
    """A file that a well was read from."""

    file: str
    sha256: str


@dataclass(frozen=True, eq=False)
class Curve:
    """One column as its file gave it: floats with NaN for null, or text with "" for null."""

    name: str
    unit: str
    values: NDArray[Any]
    description: str = ""

    @property
    def is_numeric(self) -> bool:
        return self.values.dtype.kind == "f"

    @property
    def present(self) -> Mask:
        return ~np.isnan(self.values) if self.is_numeric else self.values != ""


@dataclass(frozen=True, eq=False)
class Well:
    """Curves on strictly increasing depths. `chosen` holds the mappings that override the automatic ones.

    >>> well = Well("A-1", np.array([100.0, 100.5]), "m", (Curve("TNPH", "%", np.array([25.0, 900.0])),))
    >>> well.values("NPHI"), well.mappings["NPHI"].impossible
    (array([0.25,  nan]), 1)
    """

    name: str
    depth: Floats
    depth_unit: DepthUnit | None
    curves: tuple[Curve, ...]
    uwi: str = ""
    chosen: dict[str, str | None] = field(default_factory=dict)
    sources: tuple[Source, ...] = ()
    notices: tuple[Notice, ...] = ()

    def __repr__(self) -> str:
        return f"<Well {self.name!r}: {len(self.depth)} depths, {', '.join(self.curve_names)}>"

    @cached_property
    def mappings(self) -> dict[str, Mapping]:
        """The curve that stands for each family that has one."""
        found = {family: self._mapping(family) for family in FAMILIES}
        return {family: mapping for family, mapping in found.items() if mapping}

    @cached_property
    def curve_names(self) -> list[str]:
        """The mapped families, then the other numeric curves."""
        mapped = {mapping.curve for mapping in self.mappings.values()}
        others = [curve.name for curve in self._numeric if curve.name not in mapped]
        return [*self.mappings, *(name for name in others if name.upper() not in FAMILIES)]

    def curve(self, name: str) -> Curve | None:
        """A curve as its file gave it, whatever the case of its name."""
        return self._by_name.get(name.upper())

    def values(self, name: str) -> Floats:
        """A family in its standard unit, or any other numeric curve. Read-only, and all null when absent."""
        found = self._find(name)
        view = found.values.view() if found else np.full(len(self.depth), np.nan)
        view.flags.writeable = False
        return view

    def has(self, name: str) -> bool:
        """Whether `values` gives anything but nulls."""
        return not np.isnan(self.values(name)).all()

    def unit(self, name: str) -> str:
        """The unit of what `values` gives."""
        if name.upper() == "TVD":
            return self.depth_unit or ""
        found = FAMILIES.get(name.upper()) or self.curve(name)
        return found.unit if found else ""

    def candidates(self, family: str) -> list[str]:
        """The curves that could stand for a family: the likely ones, best first, then every other."""
        likely = named(f"{FAMILIES[family].taken} {FAMILIES[family].offered}", self._numeric)
        likely.sort(key=lambda curve: not curve.present.any())
        return list(dict.fromkeys(curve.name for curve in [*likely, *self._numeric]))

    def with_mapping(self, family: str, curve_name: str | None) -> Well:
        """This well with another curve, or none, standing for a family."""
        if family not in FAMILIES:
            raise InputError(f"{family} is not a curve family. Choose from {', '.join(FAMILIES)}.")
        curve = None if curve_name is None else self.curve(curve_name)
        if curve_name is not None and not (curve and curve.is_numeric):
            raise InputError(f"{self.name} has no numeric curve {curve_name}. Choose another for {family}.")
        return replace(self, chosen={**self.chosen, family: curve.name if curve else None})

    def with_depth_unit(self, unit: DepthUnit | None) -> Well:
        """Answer an unknown depth unit. A well that knows its unit is returned as it is."""
        return self if self.depth_unit or unit is None else replace(self, depth_unit=_checked(unit))

    def depth_in(self, unit: DepthUnit) -> Floats:
        if self.depth_unit is None:
            files = ", ".join(source.file for source in self.sources) or self.name
            raise InputError(
                f"{files}: the depth unit is missing or contradictory. Say whether depths are in metres or feet."
            )
        return self.depth if unit == self.depth_unit else self.depth * depth_factor(self.depth_unit, _checked(unit))

    def to_frame(self) -> pd.DataFrame:
        """WELL, DEPTH, the families in standard units, then the other curves."""
        from pcu_core.wells.exchange import to_frame

        return to_frame(self)

    def to_welly(self) -> Any:
        from pcu_core.wells.exchange import to_welly

        return to_welly(self)

    @staticmethod
    def from_frame(
        frame: pd.DataFrame,
        name: str | None = None,
        depth_unit: DepthUnit | None = None,
        units: dict[str, str] | None = None,
    ) -> Well:
        """One well from a table whose depths are a column (DEPTH, DEPT, MD) or the index."""
        from pcu_core.wells.exchange import from_frame

        return from_frame(frame, name, units or {}).with_depth_unit(depth_unit)

    @staticmethod
    def from_lasio(las: Any, depth_unit: DepthUnit | None = None) -> Well:
        from pcu_core.wells.exchange import from_lasio

        return from_lasio(las).with_depth_unit(depth_unit)

    @staticmethod
    def from_welly(well: Any, depth_unit: DepthUnit | None = None) -> Well:
        from pcu_core.wells.exchange import from_welly

        return from_welly(well, depth_unit)

    @cached_property
    def _by_name(self) -> dict[str, Curve]:
        return {curve.name.upper(): curve for curve in reversed(self.curves)}

    @cached_property
    def _numeric(self) -> list[Curve]:
        return [curve for curve in self.curves if curve.is_numeric]

    def _mapping(self, family: str) -> Mapping | None:
        if family not in self.chosen:
            return best_mapping(family, self._numeric, self.depth_unit)
        curve = self.curve(self.chosen[family] or "")
        return map_curve(family, curve, self.depth_unit) if curve and curve.is_numeric else None

    def _find(self, name: str) -> Mapping | Curve | None:
        if name.upper() in FAMILIES:
            return self.mappings.get(name.upper())
        curve = self.curve(name)
        return curve if curve and curve.is_numeric else None


def _checked(unit: DepthUnit) -> DepthUnit:
    if unit not in METRES:
        raise InputError(f"The depth unit {unit!r} is not known. Use 'm' or 'ft'.")
    return unit

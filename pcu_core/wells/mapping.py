"""Which of a well's curves stands for each family, and how it reaches the standard unit."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import TYPE_CHECKING

import numpy as np

from pcu_core.arrays import Floats
from pcu_core.wells.families import FAMILIES, Conversion, Family
from pcu_core.wells.names import bare
from pcu_core.wells.units import DepthUnit, depth_factor, length_unit, unit_key

if TYPE_CHECKING:
    from pcu_core.wells.well import Curve

_STANDARD = Conversion("")
_TAKEN = {bare(name): key for key, family in FAMILIES.items() for name in family.taken.split()}
_FAMILY_UNITS = {key for family in FAMILIES.values() for way in family.conversions for key in way.spellings.split()}
_OTHER_UNITS = {
    *("cps", "cpm", "c/s", "1/s", "counts", "counts/s", "cnts", "imp/min", "имп/мин", "napi", "ur/h", "мкр/ч"),
    *("mv", "ms", "s", "sec", "min", "degc", "degf", "rpm"),
}
_MEDIAN_SAMPLES = 2000


@dataclass(frozen=True, eq=False)
class Mapping:
    """The curve that stands for a family. `doubt` says why its values, not its header, decided the unit."""

    curve: str
    unit: str
    conversion: str
    impossible: int
    doubt: str
    values: Floats = field(repr=False)


def is_known_unit(unit: str) -> bool:
    return unit_key(unit) in _FAMILY_UNITS or unit_key(unit) in _OTHER_UNITS or length_unit(unit) is not None


@lru_cache(maxsize=4096)
def _spellings(name: str) -> tuple[str, str]:
    """A mnemonic without case or punctuation: whole, and without the number of a copy (GR_2, GR:2, GR.1)."""
    stem = re.sub(r"[_:.]0*\d$|\[\d\]$", "", name)  # RT_10 is no copy, but a shallow reading
    return bare(name), bare(stem)


def named(mnemonics: str, curves: Sequence[Curve]) -> list[Curve]:
    """The curves that go by one of the mnemonics, in the order of the mnemonics."""
    return [curve for key in map(bare, mnemonics.split()) for curve in curves if key in _spellings(curve.name)]


def family_of(name: str) -> str | None:
    """The family that would take a curve of this name.

    >>> family_of("rhoz"), family_of("DTS")
    ('RHOB', None)
    """
    return next((_TAKEN[key] for key in _spellings(name) if key in _TAKEN), None)


def curve_filter(curves: Collection[str] | None) -> Callable[[str], bool]:
    """Whether a mnemonic is one of these curves, or of these families. None wants them all."""
    wanted = {name.upper() for name in curves or ()}
    # A wanted GR_2 is so named only if the GR before it is read too.
    wanted |= {name.rstrip("0123456789").removesuffix("_") for name in wanted - set(FAMILIES)}
    return partial(_is_among, None if curves is None else wanted)


def _is_among(wanted: set[str] | None, name: str) -> bool:
    return wanted is None or name.upper() in wanted or family_of(name) in wanted


def best_mapping(key: str, curves: Sequence[Curve], depth_unit: DepthUnit | None) -> Mapping | None:
    """The first curve whose name and unit suit the family, and which has a possible value."""
    family = FAMILIES[key]
    suitable = [curve for curve in named(family.taken, curves) if not _measures_something_else(family, curve)]
    if family.conversions and len(suitable) > 1:
        suitable.sort(key=lambda curve: not curve.values[curve.present].any())  # a run of zeros is padding
    mappings = (map_curve(key, curve, depth_unit) for curve in suitable)
    return next((mapping for mapping in mappings if not np.isnan(mapping.values).all()), None)


def map_curve(key: str, curve: Curve, depth_unit: DepthUnit | None) -> Mapping:
    """Convert a curve to the family's standard unit, and null what is impossible."""
    family = FAMILIES[key]
    with np.errstate(all="ignore"):
        conversion, doubt = (_to_depth_unit(curve, depth_unit), "") if key == "TVD" else _conversion(family, curve)
        values = conversion.apply(curve.values) if str(conversion) else curve.values
    impossible = (values < family.valid[0]) | (values > family.valid[1])
    if impossible.any():
        values = np.where(impossible, np.nan, values)
    return Mapping(curve.name, curve.unit, str(conversion), int(impossible.sum()), doubt, values)


def _stated(family: Family, curve: Curve) -> Conversion | None:
    key = unit_key(curve.unit)
    return next((way for way in family.conversions if key in way.spellings.split()), None)


def _measures_something_else(family: Family, curve: Curve) -> bool:
    return bool(family.conversions) and is_known_unit(curve.unit) and _stated(family, curve) is None


def _to_depth_unit(curve: Curve, depth_unit: DepthUnit | None) -> Conversion:
    unit, factor = length_unit(curve.unit) or (depth_unit, 1.0)
    return Conversion("", factor * depth_factor(unit, depth_unit))


def _conversion(family: Family, curve: Curve) -> tuple[Conversion, str]:
    """The header's conversion if the values bear it out; otherwise the first that makes them typical, and why."""
    stated = _stated(family, curve)
    present = curve.values[np.isfinite(curve.values) & (curve.values != 0)]  # zeros are often padding
    if not family.conversions or not len(present):
        return stated or _STANDARD, ""
    sample = np.sort(present[:: len(present) // _MEDIAN_SAMPLES + 1])
    median_and_peak = np.array([sample[len(sample) // 2], present.max()])

    def fits(way: Conversion, limits: tuple[float, float]) -> bool:
        median, peak = way.apply(median_and_peak)
        return bool(limits[0] <= median <= limits[1] and peak > family.least_peak)

    if stated and fits(stated, family.valid):
        return stated, ""
    is_inverse = _spellings(curve.name)[1] in ("VP", "CILD")
    ways = (way for way in family.conversions if way.inverted == is_inverse)
    decided = next((way for way in ways if fits(way, family.typical or family.valid)), stated or _STANDARD)
    if decided is stated:
        return decided, ""
    header = f"is marked {curve.unit}" if unit_key(curve.unit) else "has no unit"
    read_as = decided.spellings.split()[0] if str(decided) else family.unit
    return decided, f"{curve.name} {header}; by its values it was read as {read_as}."

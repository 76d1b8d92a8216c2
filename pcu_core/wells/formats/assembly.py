"""What every format has in common: from raw columns to a well with true nulls and increasing depths."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.errors import InputError
from pcu_core.wells.families import FAMILIES
from pcu_core.wells.names import bare, unused_name
from pcu_core.wells.units import DepthUnit, length_unit, states_unit, unit_key
from pcu_core.wells.well import Curve, Notice, Well

DEPTH_NAMES = (
    *("DEPT", "DEPTH", "MD", "TDEP", "DEPTHMD", "MDEPTH", "MEASUREDDEPTH", "DPTH"),
    *("ГЛУБИНА", "TEUFE", "TIEFE", "PROFONDEUR", "PROFUNDIDAD", "PROFUNDIDADE", "DYP"),
)

_NINES = (float(f"-{'9' * n}.{end}") for n in range(3, 9) for end in ("0", "25", "9", "99", "999", "9999"))
USUAL_NULLS = (*_NINES, -999.2, -999.3, -32767.0, -32768.0, 999.25, 9999.25)
_HUGE = 1e29  # 1e30 and infinity are nulls too
_NEAR_NULL = 12.5
_DEEPEST = 1e7
_MOST_CONFLICTS = 0.2


def depth_position(names: Sequence[str]) -> int | None:
    keys = [bare(name) for name in names]
    return next((keys.index(name) for name in DEPTH_NAMES if name in keys), None)


def depth_unit_of(curve_unit: str, other_units: Sequence[str], notices: list[Notice]) -> str:
    """The unit that the depth curve and the rest of the file, such as STRT and STOP, agree on; "" if they do not."""
    stated = {length_unit(unit): unit for unit in other_units if length_unit(unit)}
    if states_unit(curve_unit):
        stated[length_unit(curve_unit)] = curve_unit
    if len(stated) > 1:
        notices.append(Notice("warning", f"The header gives depths in both {' and '.join(stated.values())}."))
        return ""
    return next(iter(stated.values()), "")


def assemble_well(
    name: str,
    index: Curve,
    curves: Sequence[Curve],
    *,
    uwi: str = "",
    null: float | None = None,
    notices: Sequence[Notice] = (),
) -> Well:
    """Build a well, saying what had to be repaired. Nulls are written into the curves' own arrays."""
    found = list(notices)
    curves = list(_uniquely_named(curves, found))
    _blank_nulls(curves, null, found)
    depth, unit = _depths(index, null, found)
    rows = _rows_in_order(depth, found)
    if rows is not None:
        depth, curves = depth[rows], [replace(curve, values=curve.values[rows]) for curve in curves]
        depth, curves = _without_repeats(depth, curves, found)
    well = Well(name, depth, unit, tuple(curves), uwi)
    return replace(well, notices=(*found, *_mapping_notices(well)))


def _uniquely_named(curves: Sequence[Curve], notices: list[Notice]) -> Iterator[Curve]:
    taken: set[str] = set()
    for curve in curves:
        name = unused_name(curve.name or "UNNAMED", taken)
        taken.add(name.upper())
        if curve.name and name != curve.name:
            notices.append(Notice("warning", f"{curve.name} appears more than once; a copy is kept as {name}."))
        yield curve if name == curve.name else replace(curve, name=name)


def _blank_nulls(curves: Sequence[Curve], declared: float | None, notices: list[Notice]) -> None:
    undeclared: set[float] = set()
    for values in (curve.values for curve in curves if curve.is_numeric and len(curve.values)):
        if declared is not None:
            np.putmask(values, values == declared, np.nan)
        lowest, highest = np.fmin.reduce(values), np.fmax.reduce(values)
        if lowest < -_HUGE or highest > _HUGE:
            values[np.abs(values) > _HUGE] = np.nan
        for null in USUAL_NULLS:
            if lowest <= null <= highest and (found := _null_rows(values, null)).any():
                values[found] = np.nan
                undeclared.add(null)
    if declared == 0:
        notices.append(Notice("warning", "The header's NULL is 0, so every zero is null, in flags too."))
    if undeclared:
        notices.append(Notice("info", f"Read as null: {', '.join(f'{null:.12g}' for null in sorted(undeclared))}."))


def _null_rows(values: Floats, null: float) -> Mask:
    """Where a curve jumps to this value. A depth, or a subsea depth, may really take it on its way past."""
    values = values.round(3)  # single precision turns -999.25 into -999.250061
    found: Mask = values == null
    near = np.abs(values - null) < _NEAR_NULL
    if found.any() and not np.isin(values[near], USUAL_NULLS).all():
        starts, ends = np.flatnonzero(np.diff(found, prepend=False, append=False)).reshape(-1, 2).T
        near = np.pad(near, 1)
        found[found] = np.repeat(~(near[starts] & near[ends + 1]), ends - starts)
    return found


def _depths(index: Curve, null: float | None, notices: list[Notice]) -> tuple[Floats, DepthUnit | None]:
    if not index.is_numeric:
        raise InputError(f"its depth column {index.name} holds text such as {str(max(index.values))!r}. Correct it.")
    said = f"{index.unit} {index.description}"
    if re.search("(?i)TVD|true vert", said) and not re.search(r"(?i)\bMD\b|measured", said):
        raise InputError(f"{index.name} is vertical, not measured depth. Export the logs against measured depth.")
    missing = ~(np.abs(index.values) < _DEEPEST)
    lowest = np.fmin.reduce(index.values, initial=0)
    for value in (*(usual for usual in USUAL_NULLS if lowest <= usual < 0), *([null] if null else [])):
        missing |= _null_rows(index.values, value)
    if missing.all():
        raise InputError("it has no rows with a depth. Export the logs again, with their data.")
    if lowest < 0 and (kept := index.values[~missing]).max() <= 0 and kept.any():
        raise InputError("its depths are negative, like elevations. Export the logs against measured depth.")
    if missing.any():
        notices.append(Notice("warning", f"{missing.sum()} rows have no depth and were left out."))
    unit, factor = length_unit(index.unit) or (None, 1.0)
    depth = np.where(missing, np.nan, index.values)
    if factor != 1:
        notices.append(Notice("info", f"Depths were converted from {index.unit} to {unit}."))
        depth = np.round(depth * factor, 6)
    if unit is None and states_unit(index.unit):
        notices.append(Notice("warning", f"The depth unit {index.unit!r} is not known."))
    return depth, unit


def _rows_in_order(depth: Floats, notices: list[Notice]) -> Ints | None:
    """The rows that have a depth, from the top down; None if that is all of them, as they stand."""
    if (np.diff(depth) > 0).all() and not np.isnan(depth[0]):
        return None
    rows = np.flatnonzero(~np.isnan(depth))
    steps = np.diff(depth[rows])
    if (steps < 0).any() and (steps > 0).any():
        notices.append(Notice("warning", "Depths were out of order and have been sorted."))
    elif (steps < 0).any():
        notices.append(Notice("info", "The log ran upwards and has been turned over."))
    return rows[np.argsort(depth[rows], kind="stable")]


def _without_repeats(depth: Floats, curves: list[Curve], notices: list[Notice]) -> tuple[Floats, list[Curve]]:
    """One row for each depth, with each curve's first value there."""
    unique, group = np.unique(depth, return_inverse=True)
    if len(unique) == len(depth):
        return depth, curves
    conflict: Mask = np.zeros(len(depth), bool)
    merged = []
    for curve in curves:
        rows = np.flatnonzero(curve.present)
        filled, first = np.unique(group[rows], return_index=True)
        values = np.full(len(unique), np.nan if curve.is_numeric else "", curve.values.dtype)
        values[filled] = curve.values[rows[first]]
        conflict[rows] |= curve.values[rows] != values[group[rows]]
        merged.append(replace(curve, values=values))
    if conflict.sum() > max(2, _MOST_CONFLICTS * len(depth)):
        raise InputError(
            f"{conflict.sum()} rows repeat a depth with other values, the first at {depth[conflict][0]:g}. "
            "Give each well or run its own name or file, and keep the depths' decimals."
        )
    differing = f" In {conflict.sum()} the values differ, and the first was kept." if conflict.any() else ""
    notices.append(Notice("warning", f"{len(depth) - len(unique)} rows repeat a depth.{differing}"))
    return unique, merged


def _mapping_notices(well: Well) -> Iterator[Notice]:
    for key, family in FAMILIES.items():
        if mapping := well.mappings.get(key):
            if mapping.doubt:
                yield Notice("warning" if mapping.conversion or unit_key(mapping.unit) else "info", mapping.doubt)
            if mapping.impossible:
                yield Notice("info", f"{mapping.impossible} impossible values of {mapping.curve} count as null.")
        elif (curve := well.curve(key)) and curve.present.any():
            yield Notice("warning", f"{curve.name} is not used: its unit or values are not {family.title.lower()}.")

"""Several files of one well become one well. Nothing that they hold is dropped without a notice."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcu_core.arrays import Floats
from pcu_core.errors import InputError
from pcu_core.limits import check_log_size
from pcu_core.wells.families import FAMILIES, LOG_FAMILIES
from pcu_core.wells.files import blamed_on
from pcu_core.wells.mapping import family_of
from pcu_core.wells.matching import files_of, match_names
from pcu_core.wells.names import unused_name
from pcu_core.wells.resampling import Resampler, is_coded, usual_step
from pcu_core.wells.units import depth_factor, unit_key
from pcu_core.wells.well import Curve, Notice, Well

__all__ = ["match_names", "merge_wells"]

_SURVEY_COLUMN = re.compile(
    r"(?i)(INC|DEV|AZ|HAZ|TVD|DLS|DOGLEG|NORTH|EAST|UTM|LATITUDE|LONGITUDE|VERTICALSEC|CLOSURE|BUILD|TURN)\w*"
    r"|D?[XYZ](OFFSET)?|NS|EW|VS"
)


def merge_wells(parts: Sequence[Well], names: Sequence[str] | None = None) -> list[Well]:
    """Merge the parts that have the same name in `names`, which `match_names` proposes by default.

    A part whose depth unit is unknown stays a well of its own, under a name of its own, until the unit is given.
    """
    names = match_names(parts) if names is None else [name.strip() for name in names]
    if len(names) != len(parts) or not all(names):
        raise InputError("Every file needs a well name. Fill in the missing ones.")
    groups: dict[str, list[Well]] = {}
    for name, part in zip(names, parts, strict=True):
        groups.setdefault(name, []).append(part)
    taken = {name.upper() for name in groups}
    wells = []
    for name, group in groups.items():
        first, *apart = _mergeable(group)
        wells.append(_merge(name, first))
        for others in apart:
            own_name = unused_name(name, taken, "{} ({})")
            taken.add(own_name.upper())
            reason = f"{files_of(others[0])} is kept apart from {name} until its depth unit is given."
            well = _merge(own_name, others)
            wells.append(replace(well, notices=(*well.notices, Notice("warning", reason))))
    return wells


def _mergeable(group: list[Well]) -> list[list[Well]]:
    """The parts of known unit together. The others join only parts of their own file, or on the same depths."""
    sets = [known] if (known := [part for part in group if part.depth_unit]) else []
    for part in (part for part in group if not part.depth_unit):
        home = next((s for s in sets if not s[0].depth_unit and _share_a_unit(s[0], part)), None)
        if home is None:
            sets.append([part])
        else:
            home.append(part)
    return sets


def _share_a_unit(one: Well, other: Well) -> bool:
    return (bool(one.sources) and one.sources == other.sources) or np.array_equal(one.depth, other.depth)


def _merge(name: str, parts: list[Well]) -> Well:
    if len(parts) == 1:
        return _renamed(parts[0], name)
    parts = sorted(parts, key=_precedence)
    depths = [part.depth * depth_factor(part.depth_unit, parts[0].depth_unit) for part in parts]
    logs = [own for part, own in zip(parts, depths, strict=True) if not _is_survey(part)]
    depth = _common_depths(logs or depths)
    with blamed_on(name):
        check_log_size(len(depth), len({curve.name for part in parts for curve in part.curves}))
    notices = [Notice(n.severity, f"{files_of(part)}: {n.text}") for part in parts for n in part.notices]
    moved = [_moved(part, own, depth, notices) for part, own in zip(parts, depths, strict=True)]
    curves: dict[str, Curve] = {}
    for part in moved:
        for curve in part.curves:
            _add_curve(curves, curve, files_of(part), notices)
    uwi = next((part.uwi for part in parts if part.uwi), "")
    well = Well(name, depth, parts[0].depth_unit, tuple(curves.values()), uwi)
    for family in FAMILIES:
        well = _with_whole_family(well, family, moved, notices)
    sources = tuple(dict.fromkeys(source for part in parts for source in part.sources))
    return replace(well, sources=sources, notices=tuple(notices))


def _renamed(part: Well, name: str) -> Well:
    if name == part.name:
        return part
    return replace(part, name=name, notices=(*part.notices, Notice("info", f"The file calls this well {part.name}.")))


def _precedence(part: Well) -> tuple[int, float, int]:
    """The part with most logs sets the depths and wins disagreements; then the finest, then the longest."""
    step = usual_step(part.depth) * depth_factor(part.depth_unit, "m")
    return -sum(family in part.mappings for family in LOG_FAMILIES), round(step, 3) or np.inf, -len(part.depth)


def _common_depths(depths: list[Floats]) -> Floats:
    """The first part's depths, and each other part's wherever there are none yet."""
    common = depths[0]
    for depth in depths[1:]:
        common = np.union1d(common, depth[~Resampler(common, depth).covered])
    return common


def _is_survey(part: Well) -> bool:
    """TVD, and nothing but what a deviation survey has beside it."""
    others = [name for name in part.curve_names if name != "TVD"]
    return part.has("TVD") and all(_SURVEY_COLUMN.fullmatch(re.sub(r"[\W_]", "", name)) for name in others)


def _between_stations(part: Well, own_depth: Floats, depth: Floats) -> Curve:
    """The part's TVD. The hole goes on between stations, however far apart they are."""
    tvd = part.values("TVD")
    between = np.interp(depth, own_depth[~np.isnan(tvd)], tvd[~np.isnan(tvd)], np.nan, np.nan)
    return Curve(part.mappings["TVD"].curve, part.depth_unit or "", between, FAMILIES["TVD"].title)


def _moved(part: Well, own_depth: Floats, depth: Floats, notices: list[Notice]) -> Well:
    if _is_survey(part):
        notices.append(Notice("info", f"{files_of(part)} is taken for a survey, and only its TVD is used."))
        return replace(part, depth=depth, curves=(_between_stations(part, own_depth, depth),))
    resampler = Resampler(own_depth, depth)
    if (resampler.covered & ~resampler.coincides).any() or resampler.coincides.sum() < len(own_depth):
        step = f"{usual_step(part.depth):.4g} {part.depth_unit}"
        notices.append(Notice("info", f"{files_of(part)} (step {step}) was resampled onto the well's depths."))
    curves = tuple(
        resampler.apply(curve, family_of(curve.name) not in LOG_FAMILIES and is_coded(curve)) for curve in part.curves
    )
    if part.has("TVD"):
        tvd = _between_stations(part, own_depth, depth)
        curves = tuple(tvd if curve.name == tvd.name else curve for curve in curves)
    return replace(part, depth=depth, curves=curves)


def _add_curve(curves: dict[str, Curve], new: Curve, file: str, notices: list[Notice]) -> None:
    """Splice a curve into its namesake. Where they disagree the first wins, and the second is kept beside it."""
    old = curves.setdefault(new.name.upper(), new)
    if old is new or not new.present.any():
        return
    if not old.present.any():
        curves[new.name.upper()] = new
        return
    if _is_same_quantity(old, new):
        curves[new.name.upper()] = replace(old, values=np.where(old.present, old.values, new.values))
        both = old.present & new.present
        first, second = old.values[both], new.values[both]
        if np.allclose(first, second, rtol=1e-6, atol=1e-9) if old.is_numeric else (first == second).all():
            notices.append(Notice("info", f"{new.name} of {file} was joined to the {old.name} already read."))
            return
    name = unused_name(new.name, curves)
    curves[name.upper()] = replace(new, name=name)
    notices.append(Notice("warning", f"{new.name} of {file} differs from the {old.name} already read; kept as {name}."))


def _is_same_quantity(old: Curve, new: Curve) -> bool:
    if old.is_numeric != new.is_numeric or unit_key(old.unit) != unit_key(new.unit):
        return old.is_numeric and new.is_numeric and is_coded(old) and is_coded(new) and not family_of(old.name)
    return True


def _with_whole_family(well: Well, family: str, parts: list[Well], notices: list[Notice]) -> Well:
    """Runs may give a family under different names or units. Then it gets a spliced curve that covers them all."""
    having = [part for part in parts if family in part.mappings]
    if not having:
        return well.with_mapping(family, None) if any(family in part.chosen for part in parts) else well
    values = np.full(len(well.depth), np.nan)
    for part in having:
        factor = depth_factor(part.depth_unit, well.depth_unit) if family == "TVD" else 1
        values = np.where(np.isnan(values), part.values(family) * factor, values)
    for candidate in (well, *(well.with_mapping(family, part.mappings[family].curve) for part in having[:1])):
        if np.allclose(candidate.values(family), values, equal_nan=True):
            return candidate
    name = unused_name(f"{family}_SPLICED", {curve.name.upper() for curve in well.curves})
    origins = ", then ".join(f"{part.mappings[family].curve} of {files_of(part)}" for part in having)
    notices.append(Notice("info", f"{family} is spliced from {origins}."))
    spliced = Curve(name, well.unit(family), values, f"{FAMILIES[family].title}, spliced")
    return replace(well, curves=(*well.curves, spliced)).with_mapping(family, name)

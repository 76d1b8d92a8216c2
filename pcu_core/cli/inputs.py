"""Build a project from the options that `train` and other commands share."""

import re
from argparse import Namespace
from dataclasses import replace

from pcu_core.cli.notices import tell
from pcu_core.errors import InputError
from pcu_core.study.field import Field
from pcu_core.study.project import Project
from pcu_core.study.setup import Setup
from pcu_core.study.target import (
    CurveLabels,
    CutoffLabels,
    IntervalLabels,
    LabelSource,
    Target,
    class_counts,
    class_name,
)
from pcu_core.wells.reading import read_files
from pcu_core.wells.tables import read_ranges, read_tops


def read_field(arguments: Namespace) -> Field:
    """Any refused file stops the command: a model trained on fewer wells than were asked for is another model."""
    reading = read_files(arguments.files)
    if reading.refusals:
        raise InputError("\n".join(map(str, reading.refusals)))
    for notice in reading.notices:
        tell(notice.text)
    parts = [part.with_depth_unit(arguments.assume_depth_unit) for part in reading.parts]
    field = Field(tops=reading.tops).adding(parts)
    for well in field.wells:
        for notice in well.notices:
            if notice.severity == "warning":
                tell(f"{well.name}: {notice.text}")
        if well.depth_unit is None:
            files = ", ".join(source.file for source in well.sources)
            tell(f"{well.name} ({files}) is left out: its depth unit is unknown. Give --assume-depth-unit m or ft.")
    return field


def read_project(arguments: Namespace, curves: tuple[str, ...] | None = None) -> Project:
    field = read_field(arguments)
    if arguments.tops:
        field = replace(field, tops=read_tops(arguments.tops))
    setup = Setup(
        Target(_label_source(arguments, field), partial=arguments.partial_labels),
        curves=curves or None,
        blind=tuple(field.well(name).name for name in arguments.blind),
        zones=_known_zones(arguments.zones, field),
        normalised=("GR",) if arguments.key_well else (),
        key_well=field.well(arguments.key_well).name if arguments.key_well else None,
        skip_bad_hole=arguments.skip_bad_hole,
    )
    project = Project(field=field, setup=setup, seed=arguments.seed)
    for curve in setup.curves or ():
        if curve not in project.samples.features.curves:
            tell(f"{curve} is left out of the curves, since the target came from it.")
    return project


def _label_source(arguments: Namespace, field: Field) -> LabelSource:
    if arguments.target:
        return CurveLabels(arguments.target, _known_classes(arguments.classes, arguments.target, field))
    if arguments.intervals is None:
        return CutoffLabels.parse(arguments.cutoffs or "")
    ranges = read_ranges(arguments.intervals)
    for name in field.unmatched(ranges):
        tell(f"{arguments.intervals.name}: no well matches {name}, so its intervals are not used.")
    return IntervalLabels(ranges)


def _known_classes(wanted: tuple[str, ...], curve: str, field: Field) -> tuple[float | str, ...]:
    known = {class_name(code).casefold(): code for code in class_counts(field.wells, curve)} if wanted else {}
    spelt = [re.sub(r"^(-?\d+)\.0*$", r"\1", code).casefold() for code in wanted]
    if known and (unknown := [code for code in spelt if code not in known]):
        raise InputError(f"{curve} has no class {unknown[0]}. Its classes are: {', '.join(sorted(known))}.")
    return tuple(known.get(code, code) for code in spelt)


def _known_zones(wanted: tuple[str, ...], field: Field) -> tuple[str, ...]:
    if not wanted:
        return ()
    known = {zone.casefold(): zone for zone in field.zone_names}
    if unknown := [name for name in wanted if name.casefold() not in known]:
        raise InputError(
            f"No well has the zone {unknown[0]}. Zones from --tops: {', '.join(known.values()) or 'none'}."
        )
    return tuple(known[name.casefold()] for name in wanted)

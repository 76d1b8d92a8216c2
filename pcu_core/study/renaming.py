"""Choices and tables name their wells, so they must follow a well that is renamed, respelt or given another unit."""

from dataclasses import replace
from typing import TypeVar

from pcu_core.study.field import Field, same_part
from pcu_core.study.project import Project
from pcu_core.study.review import Edit
from pcu_core.study.target import IntervalLabels
from pcu_core.wells.names import well_key
from pcu_core.wells.tables import DepthRange, Top

Named = TypeVar("Named", Top, DepthRange, Edit)
Marked = TypeVar("Marked", DepthRange, Edit)


def following_renamed_wells(old: Project, new: Project) -> Project:
    if new.field.belongs_to == old.field.belongs_to:
        return new
    was = {same_part(part): name for part, name in zip(old.field.parts, old.field.belongs_to, strict=True)}
    moves = {
        (was.get(same_part(part), name), name) for part, name in zip(new.field.parts, new.field.belongs_to, strict=True)
    }
    renamed = {before: after for before, after in sorted(moves) if before not in new.field.names}
    setup, field, facies = new.setup, new.field, new.facies
    source = setup.target.source
    if isinstance(source, IntervalLabels):
        source = IntervalLabels(_table(source.ranges, renamed))
    if facies:
        key_wells = tuple(renamed.get(name, name) for name in facies.settings.key_wells)
        facies = replace(facies, settings=replace(facies.settings, key_wells=key_wells))
    setup = replace(
        setup,
        target=replace(setup.target, source=source, drawn=_own(setup.target.drawn, renamed)),
        blind=_blind(setup.blind, moves, old.field, new.field),
        key_well=renamed.get(setup.key_well or "", setup.key_well),
    )
    return new.replaced(
        field=replace(field, tops=_table(field.tops, renamed), marks=_table(field.marks, renamed)),
        setup=setup,
        review=replace(new.review, edits=_own(new.review.edits, renamed)),
        facies=facies if renamed else new.facies,
    )


def following_corrected_units(old: Project, new: Project) -> Project:
    """Ranges drawn or edited on a well whose depth unit was wrong were in that wrong unit too."""
    before, after = ((field.belongs_to, *map(same_part, field.parts)) for field in (old.field, new.field))
    if before != after:  # when another file brings the new unit, ranges are converted as usual
        return new
    was = {well.name: well.depth_unit for well in old.field.placed}
    corrected = {
        well.name: well.depth_unit for well in new.field.wells if was.get(well.name, well.depth_unit) != well.depth_unit
    }
    if not corrected:
        return new

    def relabelled(rows: tuple[Marked, ...]) -> tuple[Marked, ...]:
        return tuple(replace(row, unit=corrected[row.well]) if row.well in corrected else row for row in rows)

    setup = replace(new.setup, target=replace(new.setup.target, drawn=relabelled(new.setup.target.drawn)))
    return new.replaced(setup=setup, review=replace(new.review, edits=relabelled(new.review.edits)))


def _own(rows: tuple[Named, ...], renamed: dict[str, str]) -> tuple[Named, ...]:
    return tuple(replace(row, well=renamed[row.well]) if row.well in renamed else row for row in rows)


def _table(rows: tuple[Named, ...], renamed: dict[str, str]) -> tuple[Named, ...]:
    """A well that is renamed to match a table takes that name's rows, not its old ones."""
    keys = {name: well_key(name) for name in {row.well for row in rows}}
    moving = {well_key(before): after for before, after in renamed.items() if well_key(after) not in keys.values()}
    return _own(rows, {name: moving[key] for name, key in keys.items() if key in moving})


def _blind(blind: tuple[str, ...], moves: set[tuple[str, str]], old: Field, new: Field) -> tuple[str, ...]:
    """Any well that a blind well's file goes into is blind, as is a removed blind well that is loaded again."""
    keys, gone = {well_key(name) for name in blind}, {before for before, _ in moves} - set(new.names)
    moved = sorted(after for before, after in moves if before in blind)
    returned = [name for name in new.names if name not in old.names and well_key(name) in keys]
    return tuple(name for name in dict.fromkeys((*blind, *moved, *returned)) if name not in gone)

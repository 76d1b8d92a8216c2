"""The wells of a project: as read, and as merged, with their tops and ground-truth marks."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import compress

from pcu_core.errors import InputError
from pcu_core.study.core_photos import CorePhoto, with_colour_curves
from pcu_core.wells.matching import files_of
from pcu_core.wells.merging import match_names, merge_wells
from pcu_core.wells.names import unused_name, well_key
from pcu_core.wells.tables import DepthRange, Top, ranges_in, zones_in
from pcu_core.wells.well import DepthUnit, Well


@dataclass(frozen=True, eq=False)
class Field:
    """
    Attributes
    ----------
    parts : one for each well in each file.
    belongs_to : for each part, the name of the well that it merges into.
    wells : the merged wells, which carry the user's curve mappings.
    remapped : those mappings, by well and family, to apply again when a well is merged afresh.
    marks : perforations, cores and tests, drawn beside the tracks.
    photos : core photographs, whose colours are curves of the merged wells.
    """

    parts: tuple[Well, ...] = ()
    belongs_to: tuple[str, ...] = ()
    wells: tuple[Well, ...] = ()
    tops: tuple[Top, ...] = ()
    marks: tuple[DepthRange, ...] = ()
    photos: tuple[CorePhoto, ...] = ()
    remapped: dict[str, dict[str, str | None]] = field(default_factory=dict)

    def well(self, name: str) -> Well:
        """By its exact name, or else by another spelling of it."""
        found = [well for well in self.wells if well.name == name]
        found = found or [well for well in self.wells if well_key(well.name) == well_key(name)]
        if not found:
            raise InputError(f"There is no well named {name}. The wells are: {', '.join(self.names)}.")
        return found[0]

    @property
    def names(self) -> list[str]:
        return [well.name for well in self.wells]

    @property
    def placed(self) -> list[Well]:
        """The wells whose depth unit is known. The others wait until it is."""
        return [well for well in self.wells if well.depth_unit]

    @property
    def curve_names(self) -> list[str]:
        return list(dict.fromkeys(name.upper() for well in self.wells for name in well.curve_names))

    @property
    def zone_names(self) -> list[str]:
        return list(dict.fromkeys(zone.name for well in self.placed for zone in zones_in(well, self.tops)))

    def unmatched(self, ranges: Iterable[DepthRange]) -> list[str]:
        """The names in a table that are no well's."""
        wells, examples = self.placed, {each.well: each for each in ranges}
        return [name for name, each in examples.items() if not any(ranges_in(well, (each,)) for well in wells)]

    def adding(self, parts: Iterable[Well]) -> Field:
        """Wells already here keep their names. A file that is already here is not added again."""
        loaded = {_identity(part) for part in self.parts}
        new = [part for part in parts if not part.sources or _identity(part) not in loaded]
        return self._merged((*self.parts, *new), (*self.belongs_to, *_names_for(new, self.parts, self.belongs_to)))

    def with_tables(self, tops: Iterable[Top] = (), marks: Iterable[DepthRange] = ()) -> Field:
        """Add tops and marks to those already here. A new pick of a top replaces the well's earlier one."""
        picks = dict.fromkeys(tops)
        repicked = {(well_key(top.well), top.name.casefold()) for top in picks}
        standing = [top for top in self.tops if (well_key(top.well), top.name.casefold()) not in repicked]
        return replace(self, tops=(*standing, *picks), marks=tuple(dict.fromkeys((*self.marks, *marks))))

    def with_photos(self, photos: Iterable[CorePhoto]) -> Field:
        """These in place of those already here."""
        return self._merged(self.parts, self.belongs_to, tuple(photos))

    def without(self, names: Iterable[str]) -> Field:
        gone = set(names)
        kept = [name not in gone for name in self.belongs_to]
        return self._merged(list(compress(self.parts, kept)), list(compress(self.belongs_to, kept)))

    def matched(self, belongs_to: Sequence[str]) -> Field:
        if not all(name.strip() for name in belongs_to):
            raise InputError("Every file needs a well name. Give files the same name to merge them.")
        return self._merged(self.parts, [name.strip() for name in belongs_to])

    @property
    def unknown_units(self) -> dict[str, list[Well]]:
        """The parts whose depth unit must be asked for, by file."""
        parts = [part for part in self.parts if part.depth_unit is None]
        return _by_name(parts, [files_of(part) for part in parts])

    def with_depth_unit(self, parts: Sequence[Well], unit: DepthUnit) -> Field:
        """Say or correct the depth unit of some parts. One that had none can then join its well's other files."""
        relabelled = [
            replace(part, depth_unit=None).with_depth_unit(unit) if part in parts else part for part in self.parts
        ]
        waited = [old.depth_unit is None and new is not old for old, new in zip(self.parts, relabelled, strict=True)]
        settled = [not each for each in waited]
        # The name that each had before it was set apart.
        wished = [re.sub(r" \(\d+\)$", "", name) for name in compress(self.belongs_to, waited)]
        answered, names = _as_named(list(compress(relabelled, waited)), wished), self.belongs_to
        homes = iter(_names_for(answered, list(compress(relabelled, settled)), list(compress(names, settled))))
        return self._merged(
            relabelled, [next(homes) if each else name for each, name in zip(waited, names, strict=True)]
        )

    def with_mapping(self, name: str, family: str, curve: str | None) -> Field:
        changed = self.well(name)
        wells = (well.with_mapping(family, curve) if well is changed else well for well in self.wells)
        chosen = self.remapped.get(changed.name, {}) | {family: curve}
        return replace(self, wells=tuple(wells), remapped=self.remapped | {changed.name: chosen})

    def _merged(
        self, parts: Sequence[Well], belongs_to: Sequence[str], photos: tuple[CorePhoto, ...] | None = None
    ) -> Field:
        """Merge afresh only the wells whose files changed, so that results for the others stand."""
        belongs_to = _unknown_units_apart(parts, belongs_to)
        before, after = _by_name(self.parts, self.belongs_to), _by_name(parts, belongs_to)
        standing = {well.name: well for well in self.wells}
        homes = _new_homes(before, parts, belongs_to)
        if photos is None:
            photos = tuple(_moved(photo, homes[photo.well]) for photo in self.photos if photo.well in homes)
        remapped = {homes[name]: chosen for name, chosen in self.remapped.items() if name in homes}
        wells = []
        for name in sorted(after, key=_in_natural_order):
            own, had = ([photo for photo in each if photo.well == name] for each in (photos, self.photos))
            if before.get(name) == after[name] and own == had:
                wells.append(standing[name])
            else:
                wells.append(with_colour_curves(_merge(name, after[name], remapped.get(name, {})), own))
        return Field(tuple(parts), tuple(belongs_to), tuple(wells), self.tops, self.marks, photos, remapped)


def same_part(part: Well) -> tuple[int, str]:
    """A key that outlives the answering of a part's depth unit."""
    return id(part.depth), part.name


def _new_homes(before: dict[str, list[Well]], parts: Sequence[Well], names: Sequence[str]) -> dict[str, str]:
    """For each well that still has a file, the well that its files are now in."""
    now = {same_part(part): name for part, name in zip(parts, names, strict=True)}
    found = {old: [now[same_part(part)] for part in group if same_part(part) in now] for old, group in before.items()}
    return {old: old if old in homes else homes[0] for old, homes in found.items() if homes}


def _moved(photo: CorePhoto, well: str) -> CorePhoto:
    return photo if photo.well == well else replace(photo, well=well)


def _merge(name: str, parts: list[Well], chosen: dict[str, str | None]) -> Well:
    [merged] = merge_wells(parts, [name] * len(parts))
    for family, curve in chosen.items():
        with suppress(InputError):  # the curve left with its file
            merged = merged.with_mapping(family, curve)
    return merged


def _in_natural_order(name: str) -> list[str]:
    """
    >>> sorted(["F-12", "f-4"], key=_in_natural_order)
    ['f-4', 'F-12']
    """
    return [
        *(piece.zfill(20) if piece.isdigit() else piece for piece in re.findall(r"\d+|[^\W\d_]+", name.upper())),
        "",
        name,
    ]


def _as_named(parts: Sequence[Well], names: Sequence[str]) -> list[Well]:
    return [part if part.name == name else replace(part, name=name) for part, name in zip(parts, names, strict=True)]


def _names_for(new: Sequence[Well], parts: Sequence[Well], names: Sequence[str]) -> list[str]:
    """The wells that ``new`` parts belong to, beside ``parts`` whose ``names`` are settled."""
    proposed = match_names([*_as_named(parts, names), *new])
    standing = dict(zip(proposed, names, strict=False))
    return [standing.get(name, name) for name in proposed[len(parts) :]]


def _identity(part: Well) -> tuple[object, ...]:
    return part.name, tuple(source.sha256 for source in part.sources), tuple(curve.name for curve in part.curves)


def _unknown_units_apart(parts: Sequence[Well], names: Sequence[str]) -> list[str]:
    """A file of unknown depth unit cannot be merged, so it waits as a well of its own."""
    groups, taken, apart = _by_name(parts, names), {name.upper() for name in names}, list(names)
    for number, (part, name) in enumerate(zip(parts, names, strict=True)):
        home = next((each for each in groups[name] if each.depth_unit), groups[name][0])
        if part.depth_unit is None and part is not home:
            apart[number] = unused_name(name, taken, "{} ({})")
            taken.add(apart[number].upper())
    return apart


def _by_name(parts: Sequence[Well], names: Sequence[str]) -> dict[str, list[Well]]:
    groups: dict[str, list[Well]] = {}
    for part, name in zip(parts, names, strict=True):
        groups.setdefault(name, []).append(part)
    return groups

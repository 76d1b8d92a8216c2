"""The wells of a project: as read, and as merged, with their tops and ground-truth marks."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress

from pcu_core.errors import InputError
from pcu_core.study.core_photos import CorePhoto, with_colour_curves
from pcu_core.wells.merging import match_names, merge_wells
from pcu_core.wells.names import unused_name, well_key
from pcu_core.wells.tables import DepthRange, Top, zones_in
from pcu_core.wells.well import DepthUnit, Well


@dataclass(frozen=True, eq=False)
class Field:
    """
    Attributes
    ----------
    parts : one for each well in each file.
    belongs_to : for each part, the name of the well that it merges into.
    wells : the merged wells, which carry the user's curve mappings.
    marks : perforations, cores and tests, drawn beside the tracks.
    photos : core photographs, whose colours are curves of the merged wells.
    """

    parts: tuple[Well, ...] = ()
    belongs_to: tuple[str, ...] = ()
    wells: tuple[Well, ...] = ()
    tops: tuple[Top, ...] = ()
    marks: tuple[DepthRange, ...] = ()
    photos: tuple[CorePhoto, ...] = ()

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
    def curve_names(self) -> list[str]:
        return list(dict.fromkeys(name.upper() for well in self.wells for name in well.curve_names))

    @property
    def zone_names(self) -> list[str]:
        wells = [well for well in self.wells if well.depth_unit]
        return list(dict.fromkeys(zone.name for well in wells for zone in zones_in(well, self.tops)))

    def adding(self, parts: Iterable[Well]) -> Field:
        """Wells already here keep their names. A file that is already here is not added again."""
        loaded = {_identity(part) for part in self.parts}
        new = [part for part in parts if not part.sources or _identity(part) not in loaded]
        proposed = match_names([*self.parts, *new])
        standing = dict(zip(proposed, self.belongs_to, strict=False))
        names = [standing.get(name, name) for name in proposed[len(self.parts) :]]
        return self._merged((*self.parts, *new), (*self.belongs_to, *names))

    def with_tables(self, tops: Iterable[Top] = (), marks: Iterable[DepthRange] = ()) -> Field:
        """Add tops and marks to those already here."""
        return replace(
            self, tops=tuple(dict.fromkeys((*self.tops, *tops))), marks=tuple(dict.fromkeys((*self.marks, *marks)))
        )

    def with_photos(self, photos: Iterable[CorePhoto]) -> Field:
        """These in place of those already here."""
        return self._merged(self.parts, self.belongs_to, tuple(photos))

    def without(self, names: Iterable[str]) -> Field:
        gone = set(names)
        return self._keeping([name not in gone for name in self.belongs_to])

    def matched(self, belongs_to: Sequence[str]) -> Field:
        if not all(name.strip() for name in belongs_to):
            raise InputError("Every file needs a well name. Give files the same name to merge them.")
        return self._merged(self.parts, [name.strip() for name in belongs_to])

    @property
    def unknown_units(self) -> dict[str, list[Well]]:
        """The parts whose depth unit must be asked for, by file."""
        parts = [part for part in self.parts if part.depth_unit is None]
        return _by_name(parts, [part.sources[0].file if part.sources else part.name for part in parts])

    def with_depth_unit(self, file: str, unit: DepthUnit) -> Field:
        """Answer for a file of :attr:`unknown_units`. It can then join the other files of its well."""
        asked = self.unknown_units.get(file, [])
        rest = self._keeping([part not in asked for part in self.parts])
        return rest.adding(part.with_depth_unit(unit) for part in asked)

    def with_mapping(self, name: str, family: str, curve: str | None) -> Field:
        changed = self.well(name)
        wells = (well.with_mapping(family, curve) if well is changed else well for well in self.wells)
        return replace(self, wells=tuple(wells))

    def _keeping(self, kept: Sequence[bool]) -> Field:
        return self._merged(list(compress(self.parts, kept)), list(compress(self.belongs_to, kept)))

    def _merged(
        self, parts: Sequence[Well], belongs_to: Sequence[str], photos: tuple[CorePhoto, ...] | None = None
    ) -> Field:
        """Merge afresh only the wells whose files changed, so that results for the others stand."""
        belongs_to = _unknown_units_apart(parts, belongs_to)
        before, after = _by_name(self.parts, self.belongs_to), _by_name(parts, belongs_to)
        standing = {well.name: well for well in self.wells}
        photos = _following_wells(self.photos, before, after) if photos is None else photos
        wells = []
        for name, group in after.items():
            own, had = ([photo for photo in each if photo.well == name] for each in (photos, self.photos))
            if before.get(name) == group and name in standing and own == had:
                wells.append(standing[name])
                continue
            [merged] = merge_wells(group, [name] * len(group))
            earlier = next((standing[old] for old, was in before.items() if set(was) & set(group)), None)
            chosen = merged.chosen | (earlier.chosen if earlier else {})
            usable = {family: curve for family, curve in chosen.items() if curve is None or merged.curve(curve)}
            wells.append(with_colour_curves(replace(merged, chosen=usable), own))
        return replace(self, parts=tuple(parts), belongs_to=tuple(belongs_to), wells=tuple(wells), photos=photos)


def _following_wells(
    photos: tuple[CorePhoto, ...], before: dict[str, list[Well]], after: dict[str, list[Well]]
) -> tuple[CorePhoto, ...]:
    """A photograph goes where its well's files go."""
    kept = []
    for photo in photos:
        homes = [name for name, group in after.items() if set(group) & set(before[photo.well])]
        if homes:
            kept.append(photo if photo.well in homes else replace(photo, well=homes[0]))
    return tuple(kept)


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

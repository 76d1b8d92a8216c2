"""Read wells from files, folders, zips and uploads, whatever their format."""

from __future__ import annotations

import logging
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from pcu_core import limits
from pcu_core.errors import InputError
from pcu_core.wells import files
from pcu_core.wells.families import FAMILIES
from pcu_core.wells.files import File, Item, NotALogError, list_files
from pcu_core.wells.formats import las
from pcu_core.wells.mapping import family_of
from pcu_core.wells.merging import merge_wells
from pcu_core.wells.tables import DepthRange, Top
from pcu_core.wells.units import DepthUnit
from pcu_core.wells.well import Notice, Well

__all__ = ["Reading", "Refusal", "list_files", "read_files", "read_wells", "read_without_curves", "well_names_in"]

_HEADER_BYTES = 65536
_DEEPEST_ZIP = 2


@dataclass(frozen=True)
class Refusal:
    file: str
    reason: str

    def __str__(self) -> str:
        return f"{self.file}: {self.reason}"


@dataclass(frozen=True, eq=False)
class Reading:
    """What some files held. `parts` has one well for each well in each file; `notices` names what was passed over."""

    parts: tuple[Well, ...] = ()
    refusals: tuple[Refusal, ...] = ()
    tops: tuple[Top, ...] = ()
    ranges: tuple[DepthRange, ...] = ()
    notices: tuple[Notice, ...] = ()

    def wells(self, depth_unit: DepthUnit | None = None) -> list[Well]:
        """The parts merged as proposed. `depth_unit` answers for those that do not state one."""
        return merge_wells([part.with_depth_unit(depth_unit) for part in self.parts])


def read_wells(
    *paths: Item | Iterable[Item], depth_unit: DepthUnit | None = None, curves: Collection[str] | None = None
) -> list[Well]:
    """Read LAS, DLIS, CSV and XLSX files, or folders and zips of them, and merge the files of each well.

    `depth_unit` answers for files that do not state one. `curves` limits reading to those families and curves.
    A file that cannot be read raises InputError; `read_files` reads the others and lists the refusals.
    """
    items = [item for path in paths for item in ([path] if _is_item(path) else path)]  # type: ignore[union-attr]
    reading = read_files(items, curves=curves)  # type: ignore[arg-type]
    if reading.refusals:
        raise InputError("\n".join(map(str, reading.refusals)))
    for notice in reading.notices:
        logging.getLogger(__name__).warning(notice.text)
    if not reading.parts:
        names = ", ".join(str(item[0] if isinstance(item, tuple) else item) for item in items)
        raise InputError(f"No logs were found in {names or 'an empty list'}. Give LAS, DLIS, CSV or XLSX logs.")
    return reading.wells(depth_unit)


def read_files(items: Iterable[Item], *, curves: Collection[str] | None = None) -> Reading:
    """Read paths and (name, bytes) uploads. A refused file does not stop the others."""
    reader = _Reader(_curve_filter(curves))
    return _joined([reader.read(file) for file in files.expand(items)])


def well_names_in(path: str | Path) -> list[str]:
    """The wells in a file, from its header alone if it is a LAS file. A file that cannot be read has none."""
    try:
        with Path(path).open("rb") as stream:
            head = stream.read(_HEADER_BYTES)
        if not head.startswith(b"PK") and las.is_las(head) and (name := las.read_header(head).well_name):
            return [name]
    except (OSError, InputError):
        return []
    return list(dict.fromkeys(part.name for part in read_files([path], curves=()).parts))


def read_without_curves(path: Path, found_in_folder: bool) -> Reading:
    """A first look at a file. One that merely lies in a folder is passed over, not refused, if it is no log."""
    return _Reader(_curve_filter(())).read(replace(files.as_file(path), found=found_in_folder))


class _Reader:
    def __init__(self, is_wanted: Callable[[str], bool]) -> None:
        self._is_wanted = is_wanted
        self._unpacked = 0

    def read(self, file: File, nesting: int = 0) -> Reading:
        try:
            if file.found and file.suffix not in files.LOG_SUFFIXES:
                raise NotALogError("it is not a LAS, DLIS, CSV or XLSX file.")
            return self._read(file, file.read(), nesting)
        except InputError as error:
            if file.found and isinstance(error, NotALogError):
                return Reading(notices=(Notice("info", f"{file.name} was passed over: {error}"),))
            return Reading(refusals=(Refusal(file.name, str(error)),))

    def _read(self, file: File, data: bytes, nesting: int) -> Reading:
        if not data or data.isspace():
            raise (NotALogError if file.suffix == ".txt" else InputError)("it is empty. Copy or export it again.")
        if file.suffix == ".zip":
            return self._read_zip(file, data, nesting)
        reading = self._read_format(file, data)
        sources = (file.source(data),)
        return replace(reading, parts=tuple(replace(part, sources=sources) for part in reading.parts))

    def _read_format(self, file: File, data: bytes) -> Reading:
        if file.suffix in (".dlis", ".dls") or data[4:15] == b"V1.00RECORD":
            from pcu_core.wells.formats.dlis import read_dlis

            return Reading(tuple(read_dlis(data, file.well_name, self._is_wanted)))
        if not data.startswith(b"PK") and las.is_las(data):
            return Reading(tuple(las.read_las(data, file.well_name, self._is_wanted)))
        if file.suffix == ".las":
            raise InputError("it is not a LAS well log: it has no ~Version, ~Well or ~Curve section. Check the file.")
        from pcu_core.wells.sheets.log_tables import read_table_file

        found = read_table_file(file, data, self._is_wanted)
        return Reading(tuple(found.wells), (), tuple(found.tops), tuple(found.ranges), tuple(found.notices))

    def _read_zip(self, file: File, data: bytes, nesting: int) -> Reading:
        """Zips within a zip share its limit."""
        if nesting >= _DEEPEST_ZIP:
            raise InputError("it lies too many zips deep. Unpack it first.")
        self._unpacked = self._unpacked if nesting else 0
        with files.open_zip(data, limits.MAX_UNPACKED_BYTES - self._unpacked) as archive:
            self._unpacked += files.unpacked_size(archive)
            return _joined([self.read(member, nesting + 1) for member in files.members(file, archive)])


def _is_item(value: object) -> bool:
    is_upload = isinstance(value, tuple) and len(value) == 2 and isinstance(value[1], bytes)
    return is_upload or isinstance(value, str | Path)


def _curve_filter(curves: Collection[str] | None) -> Callable[[str], bool]:
    if curves is None:
        return lambda name: True
    wanted = {name.upper() for name in curves}
    # A wanted GR_2 is so named only if the GR before it is read too.
    wanted |= {name.rstrip("0123456789").removesuffix("_") for name in wanted - set(FAMILIES)}
    return lambda name: name.upper() in wanted or family_of(name) in wanted


def _joined(readings: list[Reading]) -> Reading:
    return Reading(
        parts=tuple(part for reading in readings for part in reading.parts),
        refusals=tuple(refusal for reading in readings for refusal in reading.refusals),
        tops=tuple(top for reading in readings for top in reading.tops),
        ranges=tuple(found for reading in readings for found in reading.ranges),
        notices=tuple(notice for reading in readings for notice in reading.notices),
    )

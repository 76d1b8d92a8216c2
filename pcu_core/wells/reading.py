"""Read wells from files, folders, zips and uploads, whatever their format."""

import hashlib
import logging
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pcu_core.errors import InputError
from pcu_core.limits import MAX_UNPACKED_BYTES
from pcu_core.wells import files
from pcu_core.wells.files import File, Item, NotALogError, list_files
from pcu_core.wells.formats import las
from pcu_core.wells.formats.dlis import read_dlis
from pcu_core.wells.mapping import curve_filter
from pcu_core.wells.merging import merge_wells
from pcu_core.wells.tables import DepthRange, Top
from pcu_core.wells.units import DepthUnit
from pcu_core.wells.well import Notice, Source, Well
from pcu_core.wells.zips import open_zip, unpacked_size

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
    """Read LAS, DLIS, CSV and Excel files, or folders and zips of them, and merge the files of each well.

    `depth_unit` answers for files that do not state one. `curves` limits reading to those families and curves.
    A file that cannot be read raises InputError; `read_files` reads the others and lists the refusals.
    """
    items = [item for path in paths for item in _items(path)]
    reading = read_files(items, curves=curves)
    if reading.refusals:
        raise InputError("\n".join(map(str, reading.refusals)))
    for notice in reading.notices:
        logging.getLogger(__name__).warning(notice.text)
    if not reading.parts:
        names = ", ".join(str(item[0] if isinstance(item, tuple) else item) for item in items)
        raise InputError(f"No logs were found in {names or 'an empty list'}. Give LAS, DLIS, CSV or Excel logs.")
    return reading.wells(depth_unit)


def read_files(items: Iterable[Item], *, curves: Collection[str] | None = None) -> Reading:
    """Read paths and (name, bytes) uploads. A refused file does not stop the others."""
    return _Reader(curves).read_all(files.expand(items))


def well_names_in(path: str | Path) -> list[str]:
    """The wells in a file, from its header alone if it is a LAS file. A file that cannot be read has none."""
    try:
        with Path(path).open("rb") as stream:
            head = stream.read(_HEADER_BYTES)
        if las.is_las(head) and (name := las.read_header(head).well_name):
            return [name]
    except (OSError, InputError):
        return []
    return list(dict.fromkeys(part.name for part in read_files([path], curves=()).parts))


def read_without_curves(path: Path, found_in_folder: bool) -> Reading:
    """A first look at a file. One that merely lies in a folder is passed over, not refused, if it is no log."""
    return _Reader(curves=()).read_all([replace(files.as_file(path), found=found_in_folder)])


class _Reader:
    def __init__(self, curves: Collection[str] | None) -> None:
        self._is_wanted = curve_filter(curves)
        self._unpacked = 0

    def read_all(self, given: Iterable[File]) -> Reading:
        findings = [finding for file in given for finding in self._read(file, nesting=0)]
        kinds: Any = (Well, Refusal, Top, DepthRange, Notice)
        return Reading(*(tuple(finding for finding in findings if isinstance(finding, kind)) for kind in kinds))

    def _read(self, file: File, nesting: int) -> list[Any]:
        try:
            if file.found and not files.LOG_SUFFIX.fullmatch(file.suffix):
                raise NotALogError("it is not a LAS, DLIS, CSV or Excel file.")
            if not (data := file.read()) or data.isspace():
                raise (NotALogError if file.suffix == ".txt" else InputError)("it is empty. Copy or export it again.")
            if file.suffix == ".zip":
                return self._read_zip(file, data, nesting)
            findings, sources = self._read_format(file, data), (Source(file.name, hashlib.sha256(data).hexdigest()),)
            return [replace(found, sources=sources) if isinstance(found, Well) else found for found in findings]
        except InputError as error:
            if file.found and isinstance(error, NotALogError):
                return [Notice("info", f"{file.name} was passed over: {error}")]
            return [Refusal(file.name, str(error))]
        except MemoryError:
            return [Refusal(file.name, "there is too little free memory to read it. Split it into smaller files.")]

    def _read_format(self, file: File, data: bytes) -> Iterable[Well | Top | DepthRange | Notice]:
        if file.suffix in (".dlis", ".dls") or data[4:15] == b"V1.00RECORD":
            return read_dlis(data, file.well_name, self._is_wanted)
        if las.is_las(data):
            return las.read_las(data, file.well_name, self._is_wanted)
        if file.suffix == ".las":
            raise InputError("it is not a LAS well log: it has no ~Version, ~Well or ~Curve section. Check the file.")
        from pcu_core.wells.sheets.log_tables import read_table_file

        return read_table_file(file, data, self._is_wanted)

    def _read_zip(self, file: File, data: bytes, nesting: int) -> list[Any]:
        """Zips within a zip share its limit."""
        if nesting >= _DEEPEST_ZIP:
            raise InputError("it lies too many zips deep. Unpack it first.")
        self._unpacked = self._unpacked if nesting else 0
        with open_zip(data, MAX_UNPACKED_BYTES - self._unpacked) as archive:
            self._unpacked += unpacked_size(archive)
            return [finding for member in files.members(file, archive) for finding in self._read(member, nesting + 1)]


def _items(given: Any) -> Iterable[Item]:
    is_upload = isinstance(given, tuple) and len(given) == 2 and isinstance(given[1], bytes)
    return [given] if is_upload or isinstance(given, str | Path) else given

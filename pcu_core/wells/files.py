"""From paths, folders, uploads and zips to named bytes, and from bytes to text."""

import codecs
import os
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath

from pcu_core.errors import InputError
from pcu_core.limits import MAX_FILE_BYTES, check_limit
from pcu_core.wells.names import parent_key, well_key
from pcu_core.wells.zips import read_member

Item = str | Path | tuple[str, bytes]

LOG_SUFFIX = re.compile(r"(?i)\.(las3?|dli?s|csv|tsv|txt|asc|dat|zip|xls[xm]?)")

_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be"]
_NARROW_ENCODINGS = ["cp1252", "cp1251"]
GENERIC_NAME = re.compile(
    r"(?i)(?:[\W_]*(?:well|logs?|data|curves|cpi|composite|export|input|output|raw|(?:run|sheet)\W?\d+))+"
)


class NotALogError(InputError):
    """A file of another kind: an error when asked for by name, and passed over when it lies in a folder."""


@dataclass(frozen=True)
class File:
    """A file that has not been read yet. It was `found` in a folder or a zip, or else asked for by name."""

    name: str
    read: Callable[[], bytes]
    folder: str = ""
    found: bool = False

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def well_name(self) -> str:
        """For logs that name no well: the file's name, or its folder's where that says more."""
        stem = PurePosixPath(self.name).stem
        names_sidetrack = well_key(stem) == parent_key(self.folder) != well_key(self.folder)
        says_nothing = (self.found or "/" in self.name) and GENERIC_NAME.fullmatch(stem[:60])
        return self.folder if self.folder and (names_sidetrack or says_nothing) else stem


@contextmanager
def blamed_on(name: str) -> Iterator[None]:
    """Put a file's name in front of the readers' messages, which begin with the cause."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def as_file(item: Item) -> File:
    if isinstance(item, tuple):
        name, data = item
        return File(name, partial(_checked_size, data), PurePosixPath(name).parent.name)
    path = Path(item)
    return File(path.name or str(path), partial(_read_path, path), path.absolute().parent.name)


def expand(items: Iterable[Item]) -> Iterator[File]:
    """The files themselves, and those within the folders. Files of one name are told apart by their folders."""
    listed = list(_files_of(items))
    counts = Counter(name for name, _ in {(file.name, file.folder) for file in listed})
    return (replace(file, name=f"{file.folder}/{file.name}") if counts[file.name] > 1 else file for file in listed)


def _files_of(items: Iterable[Item]) -> Iterator[File]:
    for item in items:
        if isinstance(item, tuple) or not os.path.isdir(item):  # noqa: PTH112 (Path.is_dir raises on a bad name)
            yield as_file(item)
        else:
            yield from (replace(as_file(p), name=p.relative_to(item).as_posix(), found=True) for p in _walk(Path(item)))


def list_files(paths: Iterable[str | Path]) -> list[Path]:
    """The paths, each folder replaced by the files within it that may hold logs."""
    listed: list[Path] = []
    for path in map(Path, paths):
        listed += [file for file in _walk(path) if LOG_SUFFIX.fullmatch(file.suffix)] if path.is_dir() else [path]
    return list(dict.fromkeys(listed))


def members(file: File, archive: zipfile.ZipFile) -> Iterator[File]:
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        path = PurePosixPath(member.filename.replace("\\", "/"))
        if path.name and not member.is_dir() and not _is_hidden(path.parts):
            folder = path.parent.name or PurePosixPath(file.name).stem
            yield File(f"{file.name}/{path}", partial(read_member, archive, member), folder, found=True)


def is_utf16(data: bytes) -> bool:
    return data[:200].count(0) > len(data[:200]) / 8


def to_utf8(data: bytes) -> bytes:
    """Text in any of the usual encodings, as UTF-8 without a byte-order mark."""
    if not is_utf16(data) and (data.isascii() or data.decode(errors="ignore").encode() == data):
        return data.removeprefix(codecs.BOM_UTF8)  # left to choose, the library can take valid UTF-8 for cp1251
    from charset_normalizer import from_bytes

    match = from_bytes(
        data, cp_isolation=_WIDE_ENCODINGS if is_utf16(data) else _NARROW_ENCODINGS, threshold=1.0
    ).best()
    if match is None:
        raise NotALogError("it is not text in a known encoding. Save it as UTF-8.")
    return str(match).lstrip("\ufeff").encode(errors="replace")


def _is_hidden(parts: tuple[str, ...]) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) and part != ".." for part in parts)


def _walk(folder: Path) -> list[Path]:
    return sorted(
        path for path in folder.rglob("*") if path.is_file() and not _is_hidden(path.relative_to(folder).parts)
    )


def _checked_size(data: bytes) -> bytes:
    check_limit(len(data), MAX_FILE_BYTES, "bytes")
    return data


def _read_path(path: Path) -> bytes:
    try:
        check_limit(path.stat().st_size, MAX_FILE_BYTES, "bytes")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"it cannot be opened ({error.strerror}). Check the path.") from None

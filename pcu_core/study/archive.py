"""A zip of versioned JSON and .npy arrays. Opening one runs no code from it."""

from __future__ import annotations

import io
import os
import secrets
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from pcu_core.errors import InputError
from pcu_core.limits import MAX_UNPACKED_BYTES, MEGABYTE

FORMAT = 1
MAX_JSON_BYTES = 100 * MEGABYTE
ProjectFile = Path | tuple[str, bytes]


@dataclass(frozen=True)
class Manifest:
    """
    Attributes
    ----------
    revision : new at each save, so that a writer can tell when another has been there.
    extends : in a file of changes, the revision of the whole file that holds the other arrays.
    """

    format: int
    name: str = ""
    wells: int = 0
    revision: str = ""
    extends: str = ""


@dataclass(frozen=True)
class Contents:
    manifest: Manifest
    documents: Mapping[str, bytes]
    arrays: Mapping[str, NDArray[Any]]

    def write(self, stream: IO[bytes], compression: int) -> None:
        with zipfile.ZipFile(stream, "w", compression, compresslevel=1) as archive:
            for name, document in {"manifest.json": msgspec.json.encode(self.manifest), **self.documents}.items():
                archive.writestr(name, document)
            for name, array in self.arrays.items():
                with archive.open(name, "w", force_zip64=True) as member:
                    np.save(member, array, allow_pickle=False)
            if excess := _excess(archive):
                raise InputError(f"The project {excess}, so it could not be opened again. Remove some wells.")

    def save(self, path: Path) -> None:
        """Replace ``path`` atomically. Uncompressed, since the app saves at every click."""
        draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.draft")
        try:
            with draft.open("xb") as stream:
                self.write(stream, zipfile.ZIP_STORED)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(path)
        except OSError as error:
            remedy = "Check the folder and its free space."
            raise InputError(f"{path}: cannot be saved ({error.strerror}). {remedy}") from error
        finally:
            draft.unlink(missing_ok=True)


class _Unreadable(InputError):
    """A refusal that already names its file and cause."""


@contextmanager
def opened(file: ProjectFile, remedy: str = "Use another copy of it.") -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    """Whatever goes wrong inside the block is put down to the file."""
    name, source = (file.name, file) if isinstance(file, Path) else (file[0], io.BytesIO(file[1]))
    try:
        with zipfile.ZipFile(source) as archive:
            if excess := _excess(archive):
                raise _Unreadable(f"{name}: {excess}. Split the project.")
            manifest = msgspec.json.decode(archive.read("manifest.json"), type=Manifest)
            if manifest.format > FORMAT:
                raise _Unreadable(
                    f"{name}: was saved by a newer PCU Pay Finder (format {manifest.format}). Upgrade to open it."
                )
            yield archive, manifest
    except _Unreadable:
        raise
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise _Unreadable(f"{name}: cannot be read ({error.strerror}). Check the path.") from error
    except Exception as error:  # zip, JSON, numpy and XGBoost each fail in their own ways on damaged bytes
        raise _Unreadable(f"{name}: is damaged, or is not a .pcu project. {remedy}") from error


def read_array(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    with archive.open(name) as member:
        values = np.lib.format.read_array(member, allow_pickle=False)
        if member.read(1):  # reaching the end is what makes zipfile check the CRC
            raise ValueError(f"{name} is longer than its header says")
    return values


def _excess(archive: zipfile.ZipFile) -> str:
    for suffix, limit in (("", MAX_UNPACKED_BYTES), (".json", MAX_JSON_BYTES)):
        if sum(member.file_size for member in archive.infolist() if member.filename.endswith(suffix)) > limit:
            return f"unpacks to more than the limit of {limit // MEGABYTE:,} MB"
    return ""

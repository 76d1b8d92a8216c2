"""The .pcu file: a zip of versioned JSON and .npy arrays. Opening one runs no code from it."""

from __future__ import annotations

import io
import os
import secrets
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import IO, Any, TypeVar

import msgspec
import numpy as np

from pcu_core.errors import InputError
from pcu_core.limits import MAX_UNPACKED_BYTES, MEGABYTE
from pcu_core.study.model import PayModel
from pcu_core.study.project import Project
from pcu_core.study.recipe import recipe
from pcu_core.study.review import Review
from pcu_core.study.soundness import check_model, check_project, sharing_stages

FORMAT = 1
MAX_JSON_BYTES = 100 * MEGABYTE
T = TypeVar("T")
ProjectFile = Path | tuple[str, bytes]


@dataclass(frozen=True)
class Manifest:
    """``revision`` is new at each save, so that a writer can tell when another has been there."""

    format: int
    name: str = ""
    wells: int = 0
    revision: str = ""


@dataclass(frozen=True)
class _ModelAlone:
    model: PayModel | None
    review: Review


def project_bytes(project: Project) -> bytes:
    """Compressed, for download."""
    stream = io.BytesIO()
    _write(project, stream, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def save_project(project: Project, path: Path) -> str:
    """Replace ``path`` atomically, and return the new revision. Uncompressed, since the app saves at every click."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.draft")
    try:
        with draft.open("xb") as stream:
            revision = _write(project, stream, zipfile.ZIP_STORED)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    except OSError as error:
        raise InputError(f"{path}: cannot be saved ({error.strerror}). Check the folder and its free space.") from error
    finally:
        draft.unlink(missing_ok=True)
    return revision


def _write(project: Project, stream: IO[bytes], compression: int) -> str:
    members: dict[int, tuple[str, Any]] = {}

    def member_of(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if not isinstance(value, np.ndarray):
            raise InputError(f"A {type(value).__name__} has no plain form, so this project cannot be saved.")
        return members.setdefault(id(value), (f"arrays/{len(members)}.npy", value))[0]

    manifest = Manifest(FORMAT, project.name, len(project.field.wells), secrets.token_hex(8))
    with zipfile.ZipFile(stream, "w", compression, compresslevel=1) as archive:
        archive.writestr("manifest.json", msgspec.json.encode(manifest))
        archive.writestr("recipe.json", msgspec.json.format(msgspec.json.encode(recipe(project), enc_hook=member_of)))
        archive.writestr("project.json", msgspec.json.encode(project, enc_hook=member_of))
        for name, array in members.values():
            with archive.open(name, "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)
        if excess := _excess(archive):
            raise InputError(f"The project {excess}, so it could not be opened again. Remove some wells.")
    return manifest.revision


def read_manifest(file: ProjectFile) -> Manifest:
    with _opened(file) as (_, manifest):
        return manifest


def load_project(file: ProjectFile) -> Project:
    return load_revision(file)[0]


def load_revision(file: ProjectFile) -> tuple[Project, str]:
    with _opened(file) as (archive, manifest):
        project = sharing_stages(_decode(archive, Project))
        check_project(project)
    return project, manifest.revision


def load_model(path: Path) -> tuple[PayModel, Review]:
    """The model alone, without reading the wells."""
    with _opened(path) as (archive, _):
        stored = _decode(archive, _ModelAlone)
        if stored.model:
            check_model(stored.model)
            return stored.model, stored.review
    raise InputError(f"{path.name}: holds no model yet. Open it in the app and predict once, or run pcu train.")


class _Unreadable(Exception):
    """A cause that can be put to the user as it stands."""


@contextmanager
def _opened(file: ProjectFile) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    name, source = (file.name, file) if isinstance(file, Path) else (file[0], io.BytesIO(file[1]))
    try:
        with zipfile.ZipFile(source) as archive:
            if excess := _excess(archive):
                raise _Unreadable(f"{excess}. Split the project")
            manifest = msgspec.json.decode(archive.read("manifest.json"), type=Manifest)
            if manifest.format > FORMAT:
                raise _Unreadable(f"was saved by a newer PCU Pay Finder (format {manifest.format}). Upgrade to open it")
            yield archive, manifest
    except _Unreadable as error:
        raise InputError(f"{name}: {error}.") from None
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise InputError(f"{name}: cannot be read ({error.strerror}). Check the path.") from error
    except Exception as error:  # zip, JSON, numpy and XGBoost each fail in their own ways on damaged bytes
        raise InputError(f"{name}: is damaged, or is not a .pcu project. Use another copy of it.") from error


def _excess(archive: zipfile.ZipFile) -> str:
    for suffix, limit in (("", MAX_UNPACKED_BYTES), (".json", MAX_JSON_BYTES)):
        if sum(member.file_size for member in archive.infolist() if member.filename.endswith(suffix)) > limit:
            return f"unpacks to more than the limit of {limit // MEGABYTE:,} MB"
    return ""


def _decode(archive: zipfile.ZipFile, kind: type[T]) -> T:
    @cache
    def array(name: str) -> Any:
        with archive.open(name) as member:
            values = np.lib.format.read_array(member, allow_pickle=False)
            if member.read(1):  # reaching the end is what makes zipfile check the CRC
                raise ValueError(f"{name} is longer than its header says")
        return values

    return msgspec.json.decode(archive.read("project.json"), type=kind, dec_hook=lambda _, name: array(name))

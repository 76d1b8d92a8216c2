"""Projects to and from .pcu files. A large project's small changes can go in a file beside it."""

from __future__ import annotations

import io
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
import numpy as np
from numpy.typing import NDArray

from pcu_core.errors import InputError
from pcu_core.limits import MEGABYTE
from pcu_core.study.archive import FORMAT, Contents, Manifest, ProjectFile, opened, read_array
from pcu_core.study.field import Field
from pcu_core.study.model import PayModel
from pcu_core.study.project import Project
from pcu_core.study.recipe import recipe
from pcu_core.study.review import Review
from pcu_core.study.soundness import check_model, check_project, sharing_stages

LARGE_PROJECT_BYTES = 30 * MEGABYTE
SMALL_CHANGE_SHARE = 0.1
T = TypeVar("T")
Arrays = Mapping[str, NDArray[Any]]


@dataclass(frozen=True, eq=False)
class Saved:
    """What is on disk: the latest ``revision``, and the revision, wells and live arrays of the ``whole`` file."""

    revision: str
    whole: str
    field: Field
    arrays: WeakValueDictionary[str, NDArray[Any]]


@dataclass(frozen=True)
class _ModelAlone:
    model: PayModel | None
    review: Review


def changes_beside(path: Path) -> Path:
    return path.with_name(f"{path.name}.changes")


def project_bytes(project: Project) -> bytes:
    """Compressed, for download."""
    stream = io.BytesIO()
    _contents(project, "arrays", {}).write(stream, ZIP_DEFLATED)
    return stream.getvalue()


def save_project(project: Project, path: Path, over: Saved | None = None) -> Saved:
    """Given what is there already, write only the changes where that saves much.

    A change to the wells is always written whole, so that a removed well leaves the disk.
    """
    if over and over.field is project.field and (size := _size(over.arrays)) > LARGE_PROJECT_BYTES:
        changes = _contents(project, "changes", over.arrays, over.whole)
        if _size(changes.arrays) < SMALL_CHANGE_SHARE * size:
            changes.save(changes_beside(path))
            return replace(over, revision=changes.manifest.revision)
    whole = _contents(project, "arrays", {})
    whole.save(path)
    changes_beside(path).unlink(missing_ok=True)
    return Saved(whole.manifest.revision, whole.manifest.revision, project.field, WeakValueDictionary(whole.arrays))


def _size(arrays: Arrays) -> int:
    return sum(array.nbytes for array in arrays.values())


def _contents(project: Project, folder: str, elsewhere: Arrays, extends: str = "") -> Contents:
    """In the JSON, each array is the name of a member: a new one in ``folder``, or one that is ``elsewhere``."""
    held = dict(elsewhere)  # so that no id is used again meanwhile
    names, arrays = {id(array): name for name, array in held.items()}, dict[str, NDArray[Any]]()

    def member_of(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if not isinstance(value, np.ndarray):
            raise InputError(f"A {type(value).__name__} has no plain form, so this project cannot be saved.")
        if id(value) not in names:
            names[id(value)] = f"{folder}/{len(arrays)}.npy"
            arrays[names[id(value)]] = value
        return names[id(value)]

    documents = {
        "recipe.json": msgspec.json.format(msgspec.json.encode(recipe(project), enc_hook=member_of)),
        "project.json": msgspec.json.encode(project, enc_hook=member_of),
    }
    manifest = Manifest(FORMAT, project.name, len(project.field.wells), secrets.token_hex(8), extends)
    return Contents(manifest, documents, arrays)


def read_manifest(path: Path) -> Manifest:
    with _latest(path) as stored:
        return stored.manifest


def load_project(file: ProjectFile) -> Project:
    return load_saved(file)[0]


def load_saved(file: ProjectFile) -> tuple[Project, Saved]:
    with _latest(file) as stored:
        project, arrays = stored.decode(Project)
        project = sharing_stages(project)
        check_project(project)
    manifest = stored.manifest
    return project, Saved(manifest.revision, manifest.extends or manifest.revision, project.field, arrays)


def load_model(path: Path) -> tuple[PayModel, Review]:
    """The model alone, without reading the wells."""
    with _latest(path) as stored:
        alone, _ = stored.decode(_ModelAlone)
        if alone.model:
            check_model(alone.model)
            return alone.model, alone.review
    raise InputError(f"{path.name}: holds no model yet. Open it in the app and predict once, or run pcu train.")


@dataclass(frozen=True)
class _Stored:
    manifest: Manifest
    latest: ZipFile
    whole: ZipFile

    def decode(self, kind: type[T]) -> tuple[T, WeakValueDictionary[str, NDArray[Any]]]:
        """The value, and those of its arrays that lie in the whole file."""
        in_whole = WeakValueDictionary[str, NDArray[Any]]()

        @cache
        def array(name: str) -> NDArray[Any]:
            if name.startswith("changes/"):
                return read_array(self.latest, name)
            return in_whole.setdefault(name, read_array(self.whole, name))

        document = self.latest.read("project.json")
        return msgspec.json.decode(document, type=kind, dec_hook=lambda _, name: array(name)), in_whole


@contextmanager
def _latest(file: ProjectFile) -> Iterator[_Stored]:
    """Changes that extend another revision were left by a save that was cut short after it had replaced them."""
    with opened(file) as (whole, manifest):
        if isinstance(file, Path) and changes_beside(file).exists():
            remedy = "Remove it to open the project as it was last saved whole."
            with opened(changes_beside(file), remedy) as (changes, later):
                if later.extends == manifest.revision:
                    yield _Stored(later, changes, whole)
                    return
        yield _Stored(manifest, whole, whole)

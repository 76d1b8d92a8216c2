"""The folder in which the app keeps every project, each under an unguessable key."""

from __future__ import annotations

import os
import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from pcu_core.errors import InputError
from pcu_core.study.project import Project
from pcu_core.study.storage import Saved, changes_beside, load_saved, read_manifest, save_project


class ChangedElsewhere(InputError):
    """The project on disk is no longer the one that this change started from."""


@dataclass(frozen=True)
class Listing:
    key: str
    name: str
    wells: int
    saved: datetime


@dataclass(frozen=True)
class Workspace:
    folder: Path

    @classmethod
    def of_user(cls) -> Workspace:
        folder = Path(os.environ.get("PCU_DATA_DIR") or user_data_path("pcu-payfinder", appauthor=False)) / "projects"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return cls(folder)

    @staticmethod
    def new_key() -> str:
        return secrets.token_hex(16)

    def _path(self, key: str) -> Path:
        if not re.fullmatch(r"[0-9a-f]{32}", key):
            raise InputError("That is not a project link. Check that it was copied whole.")
        return self.folder / f"{key}.pcu"

    def revision(self, key: str) -> str | None:
        """None where there is no such project."""
        if not self._path(key).exists():
            return None
        with self._lock(key):
            return self._revision(key)

    def open(self, key: str) -> tuple[Project, Saved]:
        if not self._path(key).exists():
            raise InputError("No project has that link. It may have been deleted.")
        with self._lock(key):
            return load_saved(self._path(key))

    def save(self, key: str, project: Project, over: Saved | None) -> Saved:
        """Only if the project on disk is still the one described by ``over``."""
        with self._lock(key):
            if self._revision(key) != (over.revision if over else None):
                raise ChangedElsewhere("This project was changed in another tab.")
            self._clear_drafts(key)
            return save_project(project, self._path(key), over)

    def delete(self, key: str) -> None:
        with self._lock(key):
            self._clear_drafts(key)
            changes_beside(self._path(key)).unlink(missing_ok=True)
            self._path(key).unlink(missing_ok=True)

    def recent(self) -> list[Listing]:
        listings = []
        for path in self.folder.glob("*.pcu"):
            with suppress(InputError, FileNotFoundError), self._lock(path.stem):
                latest = changes_beside(path) if changes_beside(path).exists() else path
                manifest, saved = read_manifest(path), datetime.fromtimestamp(latest.stat().st_mtime)
                listings.append(Listing(path.stem, manifest.name, manifest.wells, saved))
        return sorted(listings, key=lambda listing: listing.saved, reverse=True)

    def _revision(self, key: str) -> str | None:
        return read_manifest(self._path(key)).revision if self._path(key).exists() else None

    def _lock(self, key: str) -> FileLock:
        return FileLock(self._path(key).with_suffix(".lock"))

    def _clear_drafts(self, key: str) -> None:
        """A killed save leaves its draft, which holds well data."""
        for draft in self.folder.glob(f".{key}.pcu.*.draft"):
            draft.unlink()

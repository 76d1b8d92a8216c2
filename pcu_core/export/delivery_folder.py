"""The folder that `pcu export` writes. It replaces only files that it wrote itself and that nobody has changed."""

from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from pcu_core.errors import InputError
from pcu_core.export.deliverables import Files
from pcu_core.export.drafts import check_folder, replacing

RECORD = ".pcu-export.sha256"


def write_folder(folder: Path, files: Files) -> Iterator[str]:
    """Yields each name once its file is whole. Refuses before the first if anything would be lost."""
    check_folder(folder)
    record = folder / RECORD
    written = set(record.read_text(encoding="ascii", errors="replace").split()) if record.exists() else set()
    for target in (folder / name for name in files):
        if target.exists() and sha256(target.read_bytes()).hexdigest() not in written:
            raise InputError(
                f"{target} is not as an earlier export left it, and would be lost. "
                "Move it, or choose another folder for --out."
            )
    for name, make in files.items():
        content, target = make(), folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        with record.open("a", encoding="ascii") as stream:  # first, so that an interrupted export can be repeated
            print(sha256(content).hexdigest(), file=stream)
        with replacing(target) as draft:
            draft.write(content)
        yield name

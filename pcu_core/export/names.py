"""Users' names, made safe for files and for lines of text."""

import re
import unicodedata

from pcu_core.wells.names import unused_name

LONGEST_NAME_BYTES = 150
WINDOWS_DEVICE = re.compile(r"(CON|PRN|AUX|NUL|COM[0-9¹²³]|LPT[0-9¹²³]) *(\.|$)", re.IGNORECASE)


def safe_name(name: str) -> str:
    """A file name, without its extension, that means the same on Windows, macOS and Linux.

    >>> [safe_name(name) for name in ("15/9-F-1 A", "../x", "NUL")]
    ['15_9-F-1 A', '___x', '_NUL']
    """
    name = unicodedata.normalize("NFC", name).encode(errors="replace")[:LONGEST_NAME_BYTES].decode(errors="ignore")
    name = re.sub(r"[^\w .,()+=#-]|^[ .-]+|[ .]+$", lambda unsafe: "_" * len(unsafe[0]), name)
    return f"_{name}" if not name or WINDOWS_DEVICE.match(name) else name


class UniqueNames:
    """Hands out names that differ even to a file system that ignores case.

    >>> names = UniqueNames()
    >>> names.take("W1"), names.take("w1")
    ('W1', 'w1_2')
    """

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def take(self, wanted: str) -> str:
        name = unused_name(wanted, self._taken)
        self._taken.add(name.upper())
        return name


def file_names(well_names: list[str], extension: str) -> list[str]:
    """A file for each well. Names that need no change are served first, so that they keep their own."""
    names, safe = UniqueNames(), [safe_name(name) for name in well_names]
    order = sorted(range(len(safe)), key=lambda index: safe[index] != well_names[index])
    taken = {index: names.take(safe[index]) for index in order}
    return [taken[index] + extension for index in range(len(safe))]


def one_line(text: str) -> str:
    """`text` with line breaks and other control characters turned into spaces."""
    return "".join(character if character.isprintable() else " " for character in text).strip()

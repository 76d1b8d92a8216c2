"""A well: a depth index, and the curves measured on it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from numpy.typing import NDArray

from pcu_core.arrays import Floats

DepthUnit = Literal["m", "ft"]


@dataclass(frozen=True)
class Notice:
    """Something that was repaired, converted or left out while reading."""

    severity: Literal["info", "warning"]
    text: str


@dataclass(frozen=True)
class Source:
    """A file that a well was read from."""

    file: str
    sha256: str


@dataclass(frozen=True, eq=False)
class Curve:
    """One column as its file gave it: floats with NaN for null, or text with "" for null."""

    name: str
    unit: str
    values: NDArray[Any]
    description: str = ""


@dataclass(frozen=True, eq=False)
class Well:
    name: str
    depth: Floats
    depth_unit: DepthUnit | None
    curves: tuple[Curve, ...]
    uwi: str = ""
    chosen: dict[str, str | None] = field(default_factory=dict)
    sources: tuple[Source, ...] = ()
    notices: tuple[Notice, ...] = ()

"""What an interpreter decides on top of a model's answer."""

from dataclasses import dataclass, replace
from math import isfinite
from typing import Literal

from pcu_core.errors import InputError
from pcu_core.wells.units import DepthUnit, depth_factor

Action = Literal["accept", "reject", "add", "trim"]


@dataclass(frozen=True)
class Edit:
    """A verdict on the samples from `top` up to, but not including, `base`, in `unit` or else the well's.

    Accepting or adding makes them pay. Rejecting or trimming makes them not pay: a trim is the piece cut off.
    """

    well: str
    action: Action
    top: float
    base: float
    comment: str = ""
    unit: DepthUnit | None = None

    def __post_init__(self) -> None:
        if not (isfinite(self.top) and isfinite(self.base) and self.top < self.base):
            raise InputError(f"Top {self.top:g} is not above base {self.base:g}. Give a base deeper than the top.")

    def in_unit(self, unit: DepthUnit | None) -> "Edit":
        """A well's unit can change when another of its files is merged in."""
        factor = depth_factor(self.unit, unit)
        return self if factor == 1 else replace(self, top=self.top * factor, base=self.base * factor, unit=unit)

    @property
    def is_pay(self) -> bool:
        return self.action in ("accept", "add")


@dataclass(frozen=True)
class Review:
    """How a prediction becomes pay.

    Attributes
    ----------
    threshold : pay is where the probability is at least this; None keeps the model's own answer.
    min_thickness : thinner beds are dropped, after bridging.
    bridge : breaks up to this thick, between two beds, become pay.
    unit : of `min_thickness` and `bridge`; None means each well's own.
    edits : in the order they were made; a later one wins.
    """

    threshold: float | None = None
    min_thickness: float = 0.0
    bridge: float = 0.0
    unit: DepthUnit | None = None
    edits: tuple[Edit, ...] = ()

    def __post_init__(self) -> None:
        if self.threshold is not None and not 0 <= self.threshold <= 1:
            raise InputError(f"The threshold is {self.threshold:g}. Give a probability between 0 and 1.")
        for name, value in (("minimum thickness", self.min_thickness), ("break to bridge", self.bridge)):
            if not (isfinite(value) and value >= 0):
                raise InputError(f"The {name} is {value:g}. Give a thickness of 0 or more.")

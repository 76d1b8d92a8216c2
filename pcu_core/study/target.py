"""What counts as pay: a curve, a table of intervals or cut-offs, with ranges drawn on top."""

from __future__ import annotations

import operator
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, cast

import numpy as np
from msgspec import Struct

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.errors import InputError
from pcu_core.plurals import counted
from pcu_core.study.facies.model import NO_FACIES, Facies, FaciesModel
from pcu_core.study.fractions import comparable_values, is_fraction
from pcu_core.wells.tables import BARREN, DepthRange, ranges_in
from pcu_core.wells.well import Curve, Well

Comparison = Literal[">=", "<=", ">", "<", "==", "!="]
COMPARISONS = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "==": operator.eq,
    "!=": operator.ne,
}
DRAWN_LABELS = {"pay": 1.0, "not pay": 0.0, "unlabelled": np.nan}
MOST_CLASSES = 60


def _coded_curve(well: Well, name: str) -> Curve:
    """A text curve as text, any other as numbers."""
    curve = well.curve(name)
    return curve if curve and not curve.is_numeric else Curve(name, "", well.values(name))


def class_counts(wells: tuple[Well, ...], curve: str) -> dict[float | str, int]:
    """The classes of a coded curve and their samples. Empty for a continuous curve."""
    counts: dict[float | str, int] = {}
    for well in wells:
        coded = _coded_curve(well, curve)
        classes, sizes = np.unique(coded.values[coded.present], return_counts=True)
        if len(classes) > MOST_CLASSES:
            return {}
        for code, size in zip(classes.tolist(), sizes.tolist(), strict=True):
            counts[code] = counts.get(code, 0) + size
    return counts


def class_numbers(well: Well, curve: str, codes: Sequence[float | str]) -> Ints:
    """Each sample's place in ``codes``, or −1."""
    found, where = np.unique(_coded_curve(well, curve).values, return_inverse=True)
    places = {code: place for place, code in enumerate(codes)}
    return np.array([places.get(code, -1) for code in found.tolist()])[where]


def class_name(code: float | str) -> str:
    return code if isinstance(code, str) else f"{code:.10g}"


class CurveLabels(Struct, frozen=True, tag=True):
    """Pay is where ``curve`` is one of ``classes``. With none given, the curve must be a flag of 0 and 1."""

    curve: str
    classes: tuple[float | str, ...] = ()

    @property
    def curves(self) -> tuple[str, ...]:
        return (self.curve,)

    def labels(self, well: Well) -> Floats:
        curve = _coded_curve(well, self.curve)
        codes = np.unique(curve.values[curve.present]).tolist()
        if not self.classes and not set(codes) <= {0, 1}:
            found = ", ".join(map(class_name, codes[:8]))
            raise InputError(
                f"{self.curve} in {well.name} is not a flag of 0 and 1: it holds {found}. "
                "Say which class is pay (on the Target page, or with --class), or use a cut-off."
            )
        wanted = {class_name(code).casefold() for code in self.classes or (1.0,)}
        pay = [code for code in codes if class_name(code).casefold() in wanted]
        return np.where(curve.present, np.isin(curve.values, np.array(pay, curve.values.dtype)), np.nan)

    def describe(self) -> str:
        return f"{self.curve} = {' or '.join(map(class_name, self.classes)) or 1}"


class IntervalLabels(Struct, frozen=True, tag=True):
    """Pay is inside the ranges, but for those that found only water. A well that is not named is unlabelled."""

    ranges: tuple[DepthRange, ...]

    @property
    def curves(self) -> tuple[str, ...]:
        return ()

    def labels(self, well: Well) -> Floats:
        ranges = ranges_in(well, self.ranges)
        labels = np.full(len(well.depth), 0.0 if ranges else np.nan)
        for interval in ranges:
            if not BARREN.fullmatch(interval.note.strip()):
                labels[_inside(well, interval)] = 1
        return labels

    def describe(self) -> str:
        return f"a table of {len(self.ranges)} intervals"


def _inside(well: Well, interval: DepthRange) -> slice:
    slack = 1e-6  # a top converted from the other unit may miss its own sample by rounding
    return slice(*np.searchsorted(well.depth, [interval.top - slack, interval.base + slack]))


@dataclass(frozen=True)
class Cutoff:
    curve: str
    comparison: Comparison
    value: float

    def passes(self, well: Well) -> Floats:
        """1, 0 or NaN. On porosity, shale or saturation, 50 and 0.5 mean the same, whatever a well keeps it in."""
        values = comparable_values(well, self.curve)
        limit = round(self.value / 100, 12) if is_fraction(self.curve) and self.value > 1 else self.value
        return np.where(np.isnan(values), np.nan, COMPARISONS[self.comparison](values, limit))


class CutoffLabels(Struct, frozen=True, tag=True):
    """Pay passes every cut-off. Rock where any of the curves is null is unlabelled."""

    cutoffs: tuple[Cutoff, ...]

    @classmethod
    def parse(cls, text: str) -> CutoffLabels:
        """
        >>> CutoffLabels.parse("phif >= 0.1, SW<=50%").describe()
        'PHIF>=0.1, SW<=0.5'
        """
        cutoffs = []
        for part in re.split(r"[,;]|\s+and\s+", text.replace("≥", ">=").replace("≤", "<="), flags=re.IGNORECASE):
            found = re.fullmatch(
                r"\s*([^<>=!]+?)\s*([<>=!]=|[<>=])\s*([-+]?\d{0,15}\.?\d{1,15}(?:[eE][-+]?\d\d?)?)\s*(%?)\s*", part
            )
            if not found:
                raise InputError(
                    f'"{part.strip()}" is not a cut-off. Write them like PHIF>=0.1,SW<=0.5, with decimal points.'
                )
            curve, comparison, value, percent = found.groups()
            comparison = cast(Comparison, "==" if comparison == "=" else comparison)
            cutoffs.append(
                Cutoff(curve.upper(), comparison, float(value) / (100 if percent and is_fraction(curve) else 1))
            )
        return cls(tuple(cutoffs))

    @property
    def curves(self) -> tuple[str, ...]:
        return tuple(cutoff.curve for cutoff in self.cutoffs)

    def labels(self, well: Well) -> Floats:
        return np.prod([cutoff.passes(well) for cutoff in self.cutoffs], axis=0)

    def describe(self) -> str:
        return ", ".join(f"{cutoff.curve}{cutoff.comparison}{cutoff.value:.10g}" for cutoff in self.cutoffs)


class FaciesLabels(Struct, frozen=True, tag=True):
    """Pay is the facies named in ``classes``, which are these ``clusters``. With no model, nothing is labelled."""

    classes: tuple[str, ...]
    model: FaciesModel | None
    clusters: tuple[int, ...]

    @classmethod
    def of(cls, facies: Facies, classes: Sequence[str]) -> FaciesLabels:
        clusters = tuple(cluster for cluster, name in enumerate(facies.names) if name in classes)
        return cls(tuple(classes), None if facies.problem else facies.model, clusters)

    @property
    def curves(self) -> tuple[str, ...]:
        """None are withheld from learning: a facies is meant to be recognised from the logs that define it."""
        return ()

    def labels(self, well: Well) -> Floats:
        clusters = self.model.clusters(well) if self.model else np.full(len(well.depth), NO_FACIES)
        return np.where(clusters == NO_FACIES, np.nan, np.isin(clusters, self.clusters))

    def describe(self) -> str:
        return f"FACIES = {' or '.join(self.classes)}"


LabelSource = CurveLabels | IntervalLabels | CutoffLabels | FaciesLabels


@dataclass(frozen=True)
class Target:
    """Where labels come from.

    Attributes
    ----------
    drawn : ranges whose ``kind`` is a key of :data:`DRAWN_LABELS`. They overrule the source; later ones win.
    partial : only some pay is marked, so rock labelled 0 may be pay too.
    """

    source: LabelSource | None = None
    drawn: tuple[DepthRange, ...] = ()
    partial: bool = False

    @property
    def curves(self) -> tuple[str, ...]:
        return self.source.curves if self.source else ()

    def labels(self, well: Well) -> Floats:
        """1 for pay, 0 for other rock, NaN where there is no label."""
        labels = self.source.labels(well) if self.source else np.full(len(well.depth), np.nan)
        drawn = [interval for each in self.drawn for interval in ranges_in(well, (each,))]
        only_pay_is_marked = self.partial and (labels == 1).any() and not (labels == 0).any()
        if only_pay_is_marked or (drawn and self.source is None):
            labels = np.nan_to_num(labels)
        for interval in drawn:
            labels[_inside(well, interval)] = DRAWN_LABELS[interval.kind]
        return labels

    def unmarked(self, well: Well) -> Mask:
        """Where a label of 0 may be pay: among partial labels, outside every range that was listed or drawn."""
        listed = self.source.ranges if isinstance(self.source, IntervalLabels) else ()
        unmarked = np.full(len(well.depth), self.partial)
        for interval in ranges_in(well, (*listed, *self.drawn)) if self.partial else ():
            unmarked[_inside(well, interval)] = False
        return unmarked

    def describe(self) -> str:
        parts = [self.source.describe()] if self.source else []
        return ", and ".join(parts + [counted(len(self.drawn), "drawn range")] * bool(self.drawn)) or "none"

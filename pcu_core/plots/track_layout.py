"""What stands in each track of a log display, whether it is drawn on screen or on paper."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.plots.style import ANSWER, PAY, PREDICTED, SERIES
from pcu_core.study.beds import Edges, find_runs, sample_edges
from pcu_core.study.fractions import comparable_unit, comparable_values, is_fraction
from pcu_core.study.layers import distinct_zones
from pcu_core.study.result import WellResult
from pcu_core.wells.tables import DepthRange, Zone, ranges_in
from pcu_core.wells.well import Well

CROSSOVER = "#F5D90A"
FLAG_WIDTH = 0.24
MOST_EXTRA_CURVES = 3
OTHER_CURVE = "#1F9BB5"
HEADER_LETTERS = 11


@dataclass(frozen=True, eq=False)
class Line:
    name: str
    values: Floats
    left: float
    right: float
    colour: str
    unit: str = ""
    log: bool = False
    dashed: bool = False

    def across(self, values: Floats) -> Floats:
        """From 0 at the track's left edge to 1 at its right."""
        if self.log:
            values = np.log(np.maximum(values, self.left) / self.left) / np.log(self.right / self.left)
        else:
            values = (values - self.left) / (self.right - self.left)
        return np.clip(values, 0, 1)

    @property
    def grid(self) -> Floats:
        if not self.log:
            return np.linspace(0, 1, 6)[1:-1]
        ticks = np.outer(10.0 ** np.arange(-3, 6), (1, 2, 5)).ravel()
        return self.across(ticks[(ticks > self.left) & (ticks < self.right)])


@dataclass(frozen=True, eq=False)
class Blocks:
    """Depth ranges filled in one colour. ``captions`` has a text for each, or is empty."""

    name: str
    colour: str
    tops: Floats
    bases: Floats
    captions: tuple[str, ...] = ()

    @classmethod
    def where(cls, name: str, colour: str, edges: Edges, inside: Mask) -> Blocks:
        first, last = find_runs(edges, inside)
        return cls(name, colour, edges[0][first], edges[1][last])


@dataclass(frozen=True, eq=False)
class Picture:
    """The bytes of a JPEG image, stretched over a depth range."""

    jpeg: Ints
    top: float
    base: float


@dataclass(frozen=True, eq=False)
class Track:
    """Lines, or blocks and pictures under a title. ``crossover`` fills where the second line is right of the first."""

    title: str = ""
    lines: tuple[Line, ...] = ()
    blocks: tuple[Blocks, ...] = ()
    width: float = 1.0
    crossover: bool = False
    pictures: tuple[Picture, ...] = ()
    names_on_hover: bool = False


@dataclass(frozen=True, eq=False)
class Panel:
    """One well's tracks. Depths are drawn at ``(depth − datum) × stretch``, so that wells can hang on a top."""

    well: Well
    tracks: tuple[Track, ...]
    zones: tuple[Zone, ...] = ()
    datum: float = 0.0
    stretch: float = 1.0

    @property
    def drawn_zones(self) -> list[Zone]:
        return distinct_zones(self.zones)


STANDARD_TRACKS: tuple[dict[str, tuple[float, float, str]], ...] = (
    {"GR": (0, 150, "#2E9E44"), "CALI": (6, 16, "#8A8F98")},
    {"LLD": (0.2, 2000, "#E03C31")},
    {"RHOB": (1.95, 2.95, "#E03C31"), "NPHI": (0.45, -0.15, "#2B7BDD")},
    {"DTC": (140, 40, "#9B51C9")},
)
NO_DATA = "#D0D4D9"


def log_tracks(well: Well, curves: Sequence[str] = (), only: Sequence[str] | None = None) -> list[Track]:
    """The standard tracks that the well has curves for, then one for each other curve in ``curves``."""
    tracks = []
    for scales in STANDARD_TRACKS:
        lines = tuple(
            Line(name, well.values(name), *scale, well.unit(name), log=name == "LLD", dashed=name == "NPHI")
            for name, scale in scales.items()
            if well.has(name) and (only is None or name in only)
        )
        if lines:
            tracks.append(Track(lines=lines, crossover=[line.name for line in lines] == ["RHOB", "NPHI"]))
    others = [name for name in curves if well.has(name) and not any(name in scales for scales in STANDARD_TRACKS)]
    return tracks + [curve_track(well, name) for name in others[:MOST_EXTRA_CURVES]]


def curve_track(well: Well, name: str) -> Track:
    """A flag as blocks, a fraction from 0, and any other curve on a scale that spans nearly all of its values."""
    values, unit = comparable_values(well, name), comparable_unit(well, name)
    if np.isin(values[~np.isnan(values)], (0, 1)).all():
        return flag_track(name, OTHER_CURVE, sample_edges(well.depth), values)
    low, high = (float(f"{value:.2g}") for value in np.nanquantile(values, (0.005, 0.995)))
    if is_fraction(name):
        low, high = 0, 0.5 if high <= 0.5 else 1
    elif low == high:
        low, high = float(np.nanmin(values)), float(np.nanmax(values)) + (np.nanmin(values) == np.nanmax(values))
    shown_unit = unit if len(name + unit) <= HEADER_LETTERS else ""
    return Track(lines=(Line(name, values, low, high, OTHER_CURVE, shown_unit, name == "LLD" and low > 0),), width=0.8)


def flag_track(title: str, colour: str, edges: Edges, flags: Floats, null: str = "No answer") -> Track:
    blocks = Blocks.where(null, NO_DATA, edges, np.isnan(flags)), Blocks.where(title, colour, edges, flags == 1)
    return Track(title, blocks=blocks, width=FLAG_WIDTH)


def target_track(edges: Edges, labels: Floats) -> Track:
    return flag_track("Target", PAY, edges, labels, null="Unlabelled")


def class_track(title: str, well: Well, classes: Ints, names: dict[int, tuple[str, str]]) -> Track:
    """A colour for each class; ``names`` maps a class to its name and colour."""
    edges = sample_edges(well.depth)
    blocks = tuple(Blocks.where(name, colour, edges, classes == code) for code, (name, colour) in names.items())
    return Track(title, blocks=blocks, width=2 * FLAG_WIDTH, names_on_hover=True)


def mark_tracks(well: Well, marks: tuple[DepthRange, ...]) -> list[Track]:
    """Perforations, cores and tests: a track for each kind."""
    own = ranges_in(well, marks)
    tracks = []
    for number, kind in enumerate(dict.fromkeys(mark.kind for mark in own)):
        alike = [mark for mark in own if mark.kind == kind]
        tops, bases = np.array([(mark.top, mark.base) for mark in alike]).T
        title = kind.capitalize() or "Marks"
        blocks = Blocks(title, SERIES[(number + 2) % len(SERIES)], tops, bases, tuple(mark.note for mark in alike))
        tracks.append(Track(title, blocks=(blocks,), width=FLAG_WIDTH))
    return tracks


def prediction_tracks(result: WellResult, stage_colours: Sequence[str] = ()) -> list[Track]:
    """From the widest net to the answer, with the target beside it."""
    prediction, edges = result.prediction, result.edges
    tracks = [
        flag_track(f"Stage {number}", colour, edges, np.heaviside(prediction.stages - number, 1))
        for number, colour in enumerate(stage_colours, 1)
    ]
    cautions = (
        Blocks.where("Fewer curves", SERIES[5], edges, prediction.fewer_curves),
        Blocks.where("Unfamiliar rock", SERIES[1], edges, prediction.unfamiliar),
    )
    tracks += [Track(each.name, blocks=(each,), width=FLAG_WIDTH) for each in cautions if len(each.tops)]
    tracks.append(Track(lines=(Line("P(pay)", prediction.probability, 0, 1, ANSWER),), width=0.6))
    tracks.append(flag_track("Semi-Guided", PREDICTED, edges, result.flags("semi")))
    tracks.append(flag_track("Fully-Guided", PREDICTED, edges, result.flags("full")))
    return tracks + answer_tracks(result)


def answer_tracks(result: WellResult) -> list[Track]:
    tracks = [flag_track("Predicted", ANSWER, result.edges, result.flags("pred"))]
    if result.edits:
        tracks.append(flag_track("Reviewed", SERIES[2], result.edges, result.flags("reviewed")))
    return tracks if result.labels is None else [*tracks, target_track(result.edges, result.labels)]

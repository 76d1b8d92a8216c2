"""A panel's tracks, drawn on the sheets of a PDF."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from reportlab.lib.utils import simpleSplit

from pcu_core.arrays import Floats
from pcu_core.export.even_bins import even_bins
from pcu_core.export.pdf.lettering import font
from pcu_core.export.pdf.pen import INK, SOFT_INK, Pen
from pcu_core.export.pdf.sheets import HEADER, MARGIN, MM, Sheet
from pcu_core.plots.track_layout import CROSSOVER, Blocks, Line, Panel, Track

Span = tuple[float, float]
Note = tuple[float, str]

DEPTH_WIDTH, ZONE_WIDTH, NOTES_WIDTH = 11 * MM, 6 * MM, 24 * MM
FLAGS_NARROWED = 0.62  # paper is narrower than a screen, and the curves need the room
FINE_GRID, BOLD_GRID, ZONE_SHADES = "#E1E4E8", "#AEB4BB", ("#F3EFE6", "#E2EAF1")
FINEST_DETAIL = 0.3  # points
THINNEST_BED = 0.3
SCALE_ROW, NOTE_SIZE, NOTE_LINE, MOST_NOTE_LINES = 22, 5.5, 6.5, 8


@dataclass(frozen=True, eq=False)
class PrintedTracks:
    """From the left: depths, zones, the panel's tracks, and ``notes``, each a depth with its text."""

    pen: Pen
    panel: Panel
    sheets: Sequence[Sheet]
    notes: Sequence[Note]

    def draw(self, sheet: Sheet) -> None:
        self._depths(sheet)
        for track, span in self._columns:
            with self.pen.within(0, sheet.width, sheet.y(sheet.base), sheet.y(sheet.top)):
                self._track(sheet, track, span)
            self._heading(sheet, track.title, span)
            for row, line in enumerate(track.lines):
                self._scale(line, span, sheet.y(sheet.top) + 4 + row * SCALE_ROW)
        if self.panel.zones:
            self._zones(sheet)
        if self.notes:
            self._notes(sheet)
        for y in (sheet.y(sheet.top) + HEADER, sheet.y(sheet.top), sheet.y(sheet.base)):
            self.pen.line((MARGIN, sheet.width - MARGIN), (y, y), INK, 0.7)

    @cached_property
    def _span(self) -> Span:
        left = MARGIN + DEPTH_WIDTH + ZONE_WIDTH * bool(self.panel.zones)
        return left, self.sheets[0].width - MARGIN - NOTES_WIDTH * bool(self.notes)

    @cached_property
    def _columns(self) -> list[tuple[Track, Span]]:
        ends = np.cumsum([0, *(track.width * (1 if track.lines else FLAGS_NARROWED) for track in self.panel.tracks)])
        x = np.interp(ends, (0, ends[-1]), self._span).tolist()
        return list(zip(self.panel.tracks, pairwise(x), strict=True))

    @cached_property
    def _thinned(self) -> tuple[Floats, dict[Line, Floats]]:
        depth = self.panel.well.depth
        samples_a_point = len(depth) / max(float(depth[-1] - depth[0]) * self.sheets[0].points, 1)
        bins = even_bins(self.panel, FINEST_DETAIL * samples_a_point)
        lines = [line for track in self.panel.tracks for line in track.lines]
        return bins.depths(depth), {line: line.across(bins.values(line.values)) for line in lines}

    @cached_property
    def _deepest_yet(self) -> Floats:
        """The thinned depths without the NaN at each gap, so that they can be searched."""
        return np.fmax.accumulate(self._thinned[0])

    def _depths(self, sheet: Sheet) -> None:
        right = MARGIN + DEPTH_WIDTH
        for depth in sheet.every(sheet.step):
            y = sheet.y(depth)
            # The first and last labels step inside the frame.
            baseline = min(max(y - 2.4, sheet.y(sheet.base) + 2), sheet.y(sheet.top) - 7)
            self.pen.write(f"{depth:.10g}", right - 5, baseline, anchor=1, room=DEPTH_WIDTH - 7)
            self.pen.line((right - 3.5, right), (y, y), INK)
        self._heading(sheet, f"MD ({self.panel.well.depth_unit})", (MARGIN, right))

    def _track(self, sheet: Sheet, track: Track, span: Span) -> None:
        for blocks in track.blocks:
            self._blocks(sheet, blocks, span)
        for picture in track.pictures:
            if picture.base > sheet.top and picture.top < sheet.base:
                ends = sheet.y(picture.base), sheet.y(picture.top)
                self.pen.picture(picture.jpeg.tobytes(), span[0] + 1, span[1] - 1, *ends)
        if track.lines:
            self._lines(sheet, track, span)

    def _lines(self, sheet: Sheet, track: Track, span: Span) -> None:
        depth, across = self._thinned
        start, stop = np.searchsorted(self._deepest_yet, (sheet.top, sheet.base))
        rows = slice(max(start - 1, 0), stop + 1)
        y, xs = sheet.y(depth[rows]), [span[0] + (span[1] - span[0]) * across[line][rows] for line in track.lines]
        self._grid(sheet, track.lines[0], span)
        if track.crossover:
            self.pen.fill_between(xs[0], xs[1], y, CROSSOVER)
        for line, x in zip(track.lines, xs, strict=True):
            self.pen.curve(x, y, line.colour, 0.55, line.dashed)

    def _grid(self, sheet: Sheet, line: Line, span: Span) -> None:
        (left, right), upper, lower = span, sheet.y(sheet.top), sheet.y(sheet.base)
        self.pen.rules([(x, upper, x, lower) for x in (left + (right - left) * line.grid).tolist()], FINE_GRID, 0.3)
        for step, colour in ((sheet.step / 5, FINE_GRID), (sheet.step, BOLD_GRID)):
            self.pen.rules([(left, y, right, y) for y in map(sheet.y, sheet.every(step))], colour, 0.3)

    def _blocks(self, sheet: Sheet, blocks: Blocks, span: Span) -> None:
        here = (blocks.bases >= sheet.top) & (blocks.tops <= sheet.base)
        uppers, lowers = (sheet.y(ends[here].clip(sheet.top, sheet.base)) for ends in (blocks.tops, blocks.bases))
        for upper, lower in zip(uppers.tolist(), lowers.tolist(), strict=True):
            self.pen.box(span[0] + 1, span[1] - 1, min(lower, upper - THINNEST_BED), upper, blocks.colour)

    def _heading(self, sheet: Sheet, title: str, span: Span) -> None:
        upper = sheet.y(sheet.top)
        self.pen.write(title, sum(span) / 2 + 2.2, upper + 3, upward=True, room=HEADER - 5)
        for x in span:
            self.pen.line((x, x), (upper + HEADER, sheet.y(sheet.base)), SOFT_INK, 0.5)

    def _scale(self, line: Line, span: Span, y: float) -> None:
        left, right = span[0] + 2.5, span[1] - 2.5
        self.pen.curve(np.array([left, right]), np.array([y, y]), line.colour, 0.9, line.dashed)
        for value, x, anchor in ((line.left, left, 0), (line.right, right, 1)):
            self.pen.write(f"{value:g}", x, y + 2.5, 5.5, line.colour, anchor=anchor, room=(right - left) / 2)
        title = f"{line.name} ({line.unit})" if line.unit else line.name
        self.pen.write(title, sum(span) / 2, y + 10, 6.5, line.colour, anchor=0.5, bold=True, room=right - left)

    def _zones(self, sheet: Sheet) -> None:
        span = self._span[0] - ZONE_WIDTH, self._span[0]
        for number, zone in enumerate(self.panel.drawn_zones):
            upper, lower = sheet.y(max(zone.top, sheet.top)), sheet.y(min(zone.base, sheet.base))
            if upper <= lower:
                continue
            self.pen.box(*span, lower, upper, ZONE_SHADES[number % 2])
            if upper - lower > 8 * MM:
                middle = sum(span) / 2 + 2.3, (upper + lower) / 2
                self.pen.write(zone.name, *middle, anchor=0.5, upward=True, room=upper - lower - 3)
            if zone.top >= sheet.top:
                self.pen.line((span[0], self._span[1]), (upper, upper), INK, 0.6)
        self._heading(sheet, "Zone", span)

    def _notes(self, sheet: Sheet) -> None:
        """Each note stands at its depth, or as near to it as its neighbours and the sheet allow."""
        left, room = self._span[1], NOTES_WIDTH - 8
        here = sorted(note for note in self.notes if sheet.top <= note[0] < sheet.base)
        wrapped = [simpleSplit(text, font(False), NOTE_SIZE, room) for _, text in here]
        wrapped = [lines[:MOST_NOTE_LINES] + ["…"] * (len(lines) > MOST_NOTE_LINES) for lines in wrapped]
        free, needed = sheet.y(sheet.top), sum(NOTE_LINE * len(lines) + 2 for lines in wrapped)
        for (depth, _), lines in zip(here, wrapped, strict=True):
            y = min(max(sheet.y(depth) + NOTE_LINE / 2, sheet.y(sheet.base) + needed), free)
            free, needed = y - NOTE_LINE * len(lines) - 2, needed - NOTE_LINE * len(lines) - 2
            if free < sheet.y(sheet.base) - 1:
                self.pen.write("More in the report", left + 6, sheet.y(sheet.base) - 6, NOTE_SIZE, SOFT_INK)
                break
            self.pen.line((left, left + 5), (sheet.y(depth), y - NOTE_LINE / 2), SOFT_INK)
            for row, line in enumerate(lines):
                self.pen.write(line, left + 6, y - 5.2 - row * NOTE_LINE, NOTE_SIZE, room=room)
        self._heading(sheet, "Notes", (left, left + NOTES_WIDTH))

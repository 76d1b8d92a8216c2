"""The log display. All tracks share one pair of axes, which draws several times faster than a subplot each."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import plotly.graph_objects as go

from pcu_core.arrays import Floats
from pcu_core.plots.style import FRAME, GRID, SERIES, Trace, axis, figure, text, translucent
from pcu_core.plots.thinning import BINS_A_SCREEN, Bins, joined
from pcu_core.plots.track_layout import CROSSOVER, NO_DATA, Blocks, Line, Panel, Picture, Track

HEADER_ROW = 30
HEADER = 92
ZONE_WIDTH = 0.3
BETWEEN_WELLS = 0.25
LETTERS_A_SCREEN = 85
NO_DATA_FILL = "rgba(128,128,128,0.13)"


def track_figure(
    panels: Sequence[Panel],
    window: tuple[float, float] | None = None,
    *,
    height: int = 700,
    depth_title: str = "",
    highlight: tuple[float, float] | None = None,
) -> go.Figure:
    """Draw wells side by side. Curves are thinned for ``window``, the depths first shown."""
    ends = np.concatenate([_hung(panel, panel.well.depth[[0, -1]]) for panel in panels])
    whole = float(ends.min()) - 1, float(ends.max()) + 1
    top, base = window or whole
    canvas = Canvas((top, base), whole)
    for number, panel in enumerate(panels):
        canvas.left += BETWEEN_WELLS * bool(number)
        canvas.add_panel(panel, titled=len(panels) > 1)
    if highlight:
        band = {"y0": highlight[0], "y1": highlight[1], "fillcolor": translucent(SERIES[0], 0.12), "line": {"width": 0}}
        canvas.shapes.append({"type": "rect", "xref": "paper", "x0": 0, "x1": 1} | band)
    title = depth_title or f"Measured depth ({panels[0].well.depth_unit or 'unit unknown'})"
    return figure(
        canvas.grid_traces() + canvas.traces,
        height,
        xaxis={"range": [0, canvas.left or 1], "visible": False, "fixedrange": True},
        yaxis=axis(title, range=[base, top], tickformat="~f", automargin=False, hoverformat=".2f", spikethickness=-2),
        annotations=canvas.annotations,
        shapes=canvas.shapes,
        images=canvas.images,
        margin={"l": 62, "r": 4, "t": HEADER + 16 * (len(panels) > 1), "b": 6},
        meta={"whole": [whole[1], whole[0]]},
        showlegend=False,
        hovermode="y unified",
        dragmode="pan",
        selectdirection="v",
    )


def _hung(panel: Panel, depth: Floats) -> Floats:
    return (depth - panel.datum) * panel.stretch


def _path(x: Floats, y: Floats, /, **style: Any) -> Trace:
    points = {"x": np.asarray(x, np.float32), "y": np.asarray(y, np.float32)}
    return {"type": "scatter", "mode": "lines", "hoverinfo": "skip"} | points | style


def _boxes(left: Floats | float, right: Floats | float, tops: Floats, bases: Floats, /, **style: Any) -> Trace:
    left, right, gap = (np.broadcast_to(each, tops.shape) for each in (left, right, np.nan))
    x = np.column_stack([left, right, right, left, left, gap]).ravel()
    return _path(x, np.column_stack([tops, tops, bases, bases, tops, gap]).ravel(), fill="toself", **style)


@dataclass
class Canvas:
    """Collects traces from left to right. With ``even_bins``, detail is the same at all depths, and no beds join."""

    window: tuple[float, float]
    whole: tuple[float, float]
    even_bins: Bins | None = None
    left: float = 0.0
    traces: list[Trace] = field(default_factory=list)
    annotations: list[dict[str, Any]] = field(default_factory=list)
    shapes: list[dict[str, Any]] = field(default_factory=list)
    images: list[dict[str, Any]] = field(default_factory=list)
    grid: list[float] = field(default_factory=list)
    borders: list[float] = field(default_factory=list)

    def add_panel(self, panel: Panel, titled: bool) -> None:
        start = self.left
        window = (each / panel.stretch + panel.datum for each in self.window)
        bins = self.even_bins or Bins.for_window(panel.well.depth, *window)
        if panel.zones:
            self._add_zones(panel)
        for track in panel.tracks:
            self._add_track(panel, track, bins)
        if panel.zones:
            tops = _hung(panel, np.array([zone.top for zone in panel.zones]))
            x = np.tile([start, self.left, np.nan], len(tops))
            self.traces.append(_path(x, np.repeat(tops, 3), line={"color": FRAME, "width": 1}))
        if titled:
            self._write(f"<b>{text(panel.well.name)}</b>", (start + self.left) / 2, HEADER - 6, size=13)

    def grid_traces(self) -> list[Trace]:
        return [
            _path(np.repeat(x, 3), np.tile([*self.whole, np.nan], len(x)), line={"color": colour, "width": 1})
            for x, colour in ((self.grid, GRID), (self.borders, FRAME))
        ]

    def _add_track(self, panel: Panel, track: Track, bins: Bins) -> None:
        if track.crossover:
            self._add_crossover(panel, track, bins)
        for row, line in enumerate(track.lines):
            self._add_line(panel, track, line, bins)
            self._add_scale(track, line, row)
        for blocks in track.blocks:
            self._add_blocks(panel, track, blocks)
        if track.names_on_hover:
            self._add_names(panel, track, bins)
        for picture in track.pictures:
            self._add_picture(panel, track, picture)
        if track.lines:
            self.grid += (self.left + track.width * track.lines[0].grid).tolist()
        self._close(track.title, track.width)

    def _close(self, title: str, width: float) -> None:
        if title:
            self._write(text(title), self.left + width / 2, 3, textangle=-90)
        self.borders += [self.left, self.left + width]
        self.left += width

    def _add_line(self, panel: Panel, track: Track, line: Line, bins: Bins) -> None:
        values = bins.values(line.values)
        self.traces.append(
            _path(
                self.left + track.width * line.across(values),
                _hung(panel, bins.depths(panel.well.depth)),
                name=text(line.name),
                line={"color": line.colour, "width": 1.1, "dash": "4px,2px" if line.dashed else "solid"},
                customdata=values.astype(np.float32),
                hoverinfo="all",
                hovertemplate=f"{text(line.name)} %{{customdata:.4~g}} {text(line.unit)}<extra></extra>",
            )
        )

    def _add_scale(self, track: Track, line: Line, row: int) -> None:
        left, right, lift = self.left + 0.03, self.left + track.width - 0.03, 4 + row * (HEADER_ROW + 4)
        self._write(f"{line.left:g}", left, lift, line.colour, 10, xanchor="left")
        self._write(f"{line.right:g}", right, lift, line.colour, 10, xanchor="right")
        self._write(f"<b>{text(line.name)}</b> {text(line.unit)}", (left + right) / 2, lift + 13, line.colour)
        stroke = {"color": line.colour, "width": 1.5, "dash": "4px,2px" if line.dashed else "solid"}
        above = {"yref": "paper", "ysizemode": "pixel", "yanchor": 1, "y0": lift, "y1": lift}
        self.shapes.append({"type": "line", "x0": left, "x1": right, "line": stroke} | above)

    def _add_crossover(self, panel: Panel, track: Track, bins: Bins) -> None:
        first, second = (self.left + track.width * line.across(line.values) for line in track.lines)
        crossed = second > first
        left = bins.extremes(np.where(crossed, first, np.nan))[0]
        right = bins.extremes(np.where(crossed, second, np.nan))[1]
        tops, bases = (_hung(panel, edge) for edge in bins.edges)
        shown = ~np.isnan(left)
        style = {"fillcolor": translucent(CROSSOVER, 0.75), "line": {"width": 0}}
        self.traces.append(_boxes(left[shown], right[shown], tops[shown], bases[shown], **style))

    def _add_blocks(self, panel: Panel, track: Track, blocks: Blocks) -> None:
        left, right = self.left + 0.025, self.left + track.width - 0.025
        tops, bases = _hung(panel, blocks.tops), _hung(panel, blocks.bases)
        if any(blocks.captions):
            hover = {"text": [text(f"{blocks.name}: {caption}") for caption in blocks.captions], "hoverinfo": "text"}
            marker = {"color": "#FFFFFF", "size": 6, "line": {"color": blocks.colour, "width": 1}}
            middles = np.full(len(tops), (left + right) / 2), (tops + bases) / 2
            captions = [_path(*middles, mode="markers", marker=marker, **hover)]
        else:
            tops, bases = joined(tops, bases, 0 if self.even_bins else self._pixel(tops[1:]) / 2)
            captions = []
        faint = blocks.colour == NO_DATA
        # The outline keeps a bed thinner than a pixel visible.
        outline = {"color": blocks.colour, "width": 0 if faint else 0.8}
        fill = NO_DATA_FILL if faint else blocks.colour
        self.traces += [
            _boxes(left, right, tops, bases, name=text(blocks.name), fillcolor=fill, line=outline),
            *captions,
        ]

    def _add_names(self, panel: Panel, track: Track, bins: Bins) -> None:
        """Unseen points, since a filled shape does not answer the pointer."""
        depth = panel.well.depth[bins.first]
        names = np.full(len(depth), "", object)
        for blocks in track.blocks:
            inside = np.searchsorted(blocks.tops, depth, "right") > np.searchsorted(blocks.bases, depth, "right")
            names[inside] = text(blocks.name)
        hover = {"text": names.tolist(), "hoverinfo": "text", "line": {"width": 0}}
        self.traces.append(_path(np.full(len(depth), self.left + track.width / 2), _hung(panel, depth), **hover))

    def _add_picture(self, panel: Panel, track: Track, picture: Picture) -> None:
        top, base = _hung(panel, np.array([picture.top, picture.base])).tolist()
        place = {"x": self.left + 0.025, "sizex": track.width - 0.05, "y": top, "sizey": base - top}
        source = f"data:image/jpeg;base64,{b64encode(picture.jpeg.tobytes()).decode()}"
        self.images.append({"source": source, "xref": "x", "yref": "y", "sizing": "stretch"} | place)

    def _pixel(self, depth: Floats) -> Floats:
        """The depth that a pixel covers: in and near the window, or elsewhere when the whole well is shown."""
        (top, base), span = self.window, self.window[1] - self.window[0]
        near = (depth > top - span) & (depth < base + span)
        return np.where(near, span, self.whole[1] - self.whole[0]) / BINS_A_SCREEN

    def _add_zones(self, panel: Panel) -> None:
        limits = _hung(panel, np.array([(zone.top, zone.base) for zone in panel.drawn_zones])).clip(*self.whole)
        for shade in (0, 1):
            style = {"fillcolor": f"rgba(128,128,128,{0.08 + 0.12 * shade})", "line": {"width": 0}}
            self.traces.append(_boxes(self.left, self.left + ZONE_WIDTH, *limits[shade::2].T, **style))
        for zone, (top, base) in zip(panel.drawn_zones, limits.clip(*self.window).tolist(), strict=True):
            room = int(LETTERS_A_SCREEN * (base - top) / (self.window[1] - self.window[0]))
            if room >= 4:
                name = zone.name if len(zone.name) <= room else zone.name[: room - 1] + "…"
                place = {"x": self.left + ZONE_WIDTH / 2, "y": (top + base) / 2, "textangle": -90, "showarrow": False}
                self.annotations.append({"text": text(name), "font": {"size": 11}} | place)
        self._close("Zone", ZONE_WIDTH)

    def _write(self, label: str, x: float, lift: float, colour: str = "", size: int = 11, **more: Any) -> None:
        font = {"size": size} | ({"color": colour} if colour else {})
        above = {"yref": "paper", "y": 1, "yanchor": "bottom", "yshift": lift, "showarrow": False, "borderpad": 0}
        self.annotations.append({"text": label, "x": x, "xanchor": "center", "font": font} | above | more)

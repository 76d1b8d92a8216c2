"""Lines, boxes, pictures and text on a PDF page, in points from its lower left corner.

Shapes are written as PDF operators, which is several times faster than ReportLab's call for each number and colour.
"""

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby

import numpy as np
from PIL import Image
from reportlab.lib.colors import toColor
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from pcu_core.arrays import Floats
from pcu_core.export.names import one_line
from pcu_core.export.pdf.lettering import fitted, font_of, text_width
from pcu_core.study.core_photos import MOST_ROWS, WIDTH

INK, SOFT_INK = "#1F2328", "#59636E"
DOTS = 20  # a point. Curves are traced in whole dots, which are quick to write and to compress.
DASH = 1.8


@dataclass(frozen=True)
class Pen:
    canvas: Canvas
    _typeset: dict[tuple[str, bool, float, float], tuple[str, float]] = field(default_factory=dict)

    def write(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 6.5,
        colour: str = INK,
        *,
        anchor: float = 0.0,
        bold: bool = False,
        upward: bool = False,
        room: float = np.inf,
    ) -> float:
        """``anchor`` runs from 0 at the text's start to 1 at its end. Returns its width."""
        if (key := (text, bold, size, room)) not in self._typeset:  # headers come again on every sheet
            self._typeset[key] = self._set_type(*key)
        words, width = self._typeset[key]
        start = anchor * width
        place = f"0 1 -1 0 {x:.3f} {y - start:.3f}" if upward else f"1 0 0 1 {x - start:.3f} {y:.3f}"
        self._put(f"{_rgb(colour)} rg {place} cm {words}")
        return width

    def rules(self, ends: list[tuple[float, float, float, float]], colour: str, width: float) -> None:
        path = "".join(f"{x:.2f} {y:.2f} m {to_x:.2f} {to_y:.2f} l\n" for x, y, to_x, to_y in ends)
        self._put(f"{_rgb(colour)} RG {width} w n {path}S")

    def line(self, x: tuple[float, float], y: tuple[float, float], colour: str, width: float = 0.4) -> None:
        self.rules([(x[0], y[0], x[1], y[1])], colour, width)

    def box(self, left: float, right: float, lower: float, upper: float, colour: str) -> None:
        self._put(f"{_rgb(colour)} rg {left:.4f} {lower:.4f} {right - left:.4f} {upper - lower:.4f} re f")

    def curve(self, x: Floats, y: Floats, colour: str, width: float, dashed: bool = False) -> None:
        """NaN breaks the line."""
        paths = "".join(f"{_traced(x[run], y[run])}S\n" for run in _runs(x + y))
        self._put_in_dots(f"{_rgb(colour)} RG {width * DOTS:g} w [{f'{DASH * DOTS:g}' * dashed}] 0 d {paths}")

    def fill_between(self, left: Floats, right: Floats, y: Floats, colour: str) -> None:
        """Where ``right`` is the further right."""
        right, apart = np.maximum(left, right), right > left
        beside = np.convolve(apart, np.ones(3))[1:-1] > 0  # a shape closes at the points before and after it
        outlines = (
            _traced(np.append(left[run], right[run][::-1]), np.append(y[run], y[run][::-1]))
            for run in _runs(np.where(beside, left + right + y, np.nan))
        )
        self._put_in_dots(f"{_rgb(colour)} rg " + "".join(f"{outline}f\n" for outline in outlines))

    def picture(self, jpeg: bytes, left: float, right: float, lower: float, upper: float) -> None:
        """As on screen, a picture that was damaged in its project file is not drawn."""
        with suppress(OSError, Image.DecompressionBombError):
            header = Image.open(io.BytesIO(jpeg), formats=["JPEG"])
            if header.width <= WIDTH and header.height <= MOST_ROWS:
                self.canvas.drawImage(ImageReader(io.BytesIO(jpeg)), left, lower, right - left, upper - lower)

    @contextmanager
    def within(self, left: float, right: float, lower: float, upper: float) -> Iterator[None]:
        """Clips to a box. Lines get round caps, which show a lone sample between nulls as a dot."""
        self.canvas.addLiteral(f"q {left:.2f} {lower:.2f} {right - left:.2f} {upper - lower:.2f} re W n 1 J")
        yield
        self.canvas.addLiteral("Q")

    def _set_type(self, text: str, bold: bool, size: float, room: float) -> tuple[str, float]:
        text, size = fitted(one_line(text), bold, size, room)
        words = self.canvas.beginText()
        for face, letters in groupby(text, lambda letter: font_of(letter, bold)):
            words.setFont(face, size)
            words.textOut("".join(letters))
        return words.getCode(), text_width(text, bold, size)

    def _put(self, operators: str) -> None:
        self.canvas.addLiteral(f"q {operators} Q")

    def _put_in_dots(self, operators: str) -> None:
        self._put(f"{1 / DOTS} 0 0 {1 / DOTS} 0 0 cm {operators}")


@cache
def _rgb(colour: str) -> str:
    return " ".join(f"{part:.4f}" for part in toColor(colour).rgb())


def _traced(x: Floats, y: Floats) -> str:
    """A path in dots. A straight run down the page, as where a curve is off its scale, needs only its ends.

    >>> _traced(np.array([1.0, 1.0, 1.0, 2.0]), np.array([4.0, 3.0, 2.0, 1.0])).splitlines()
    ['20 80 m', '20 40 l', '40 20 l']
    """
    points = np.rint(DOTS * np.column_stack([x, y])).astype(int)
    across, down = (points[1:] - points[:-1]).T
    straight_down = (across == 0) & (down <= 0)
    needed = np.ones(len(points), bool)
    needed[1:-1] = ~(straight_down[:-1] & straight_down[1:])
    return ("%d %d m\n" + "%d %d l\n" * (np.count_nonzero(needed) - 1)) % tuple(points[needed].ravel().tolist())


def _runs(values: Floats) -> list[slice]:
    limits = np.flatnonzero(np.diff(~np.isnan(values), prepend=False, append=False))
    return [slice(start, stop) for start, stop in limits.reshape(-1, 2).tolist()]

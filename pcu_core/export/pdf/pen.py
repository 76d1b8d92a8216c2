"""Lines, boxes and text on a PDF page, in points from its lower left corner."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from itertools import groupby

import numpy as np
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from pcu_core.arrays import Floats
from pcu_core.export.names import one_line

INK, SOFT_INK = "#1F2328", "#59636E"
SHRINKS_TO = 0.7
FONTS = "matplotlib/mpl-data/fonts/ttf"
EAST_ASIAN = re.compile("[\u3000-\u9fff\uff00-\uffef]")


@cache
def font(bold: bool = False) -> str:
    """DejaVu Sans, which Matplotlib ships, has the Latin, Greek and Cyrillic letters that a PDF's own fonts lack."""
    name = "DejaVuSans-Bold" if bold else "DejaVuSans"
    pdfmetrics.registerFont(TTFont(name, str(distribution("matplotlib").locate_file(f"{FONTS}/{name}.ttf"))))
    return name


@cache
def _chinese_font() -> str:
    """One of the PDF standard's own, which the viewer supplies."""
    pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
    return "STSong-Light"


def _face(letter: str, bold: bool) -> str:
    return _chinese_font() if EAST_ASIAN.match(letter) else font(bold)


def _widths(text: str, bold: bool) -> list[float]:
    """Of each letter, at a size of one point."""
    return [pdfmetrics.stringWidth(letter, _face(letter, bold), 1) for letter in text]


def _fitted(text: str, bold: bool, size: float, room: float) -> tuple[str, float]:
    """The text and its size: a little smaller if it is too wide, and then cut short."""
    whole = size * sum(_widths(text, bold))
    if whole * SHRINKS_TO <= room:
        return text, size * min(1, room / (whole or 1))
    size *= SHRINKS_TO
    widths = size * np.cumsum(_widths(f"…{text}", bold))
    return text[: np.count_nonzero(widths[1:] <= room)] + "…", size


@dataclass(frozen=True)
class Pen:
    canvas: Canvas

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
        text, size = _fitted(one_line(text), bold, size, room)
        width = size * sum(_widths(text, bold))
        self.canvas.saveState()
        self.canvas.setFillColor(colour)
        self.canvas.translate(x, y)
        self.canvas.rotate(90 * upward)
        words = self.canvas.beginText(-anchor * width, 0)
        for face, letters in groupby(text, lambda letter: _face(letter, bold)):
            words.setFont(face, size)
            words.textOut("".join(letters))
        self.canvas.drawText(words)
        self.canvas.restoreState()
        return width

    def rules(self, ends: list[tuple[float, float, float, float]], colour: str, width: float) -> None:
        self._dip(colour, width, dashed=False)
        self.canvas.lines(ends)

    def line(self, x: tuple[float, float], y: tuple[float, float], colour: str, width: float = 0.4) -> None:
        self.rules([(x[0], y[0], x[1], y[1])], colour, width)

    def curve(self, x: Floats, y: Floats, colour: str, width: float, dashed: bool = False) -> None:
        """NaN breaks the line."""
        self._dip(colour, width, dashed)
        for run in _runs(x + y):
            self._trace(x[run], y[run], "S")

    def fill_between(self, left: Floats, right: Floats, y: Floats, colour: str) -> None:
        self.canvas.setFillColor(colour)
        for run in _runs(left + right + y):
            self._trace(np.append(left[run], right[run][::-1]), np.append(y[run], y[run][::-1]), "f")

    def box(self, left: float, right: float, lower: float, upper: float, colour: str) -> None:
        self.canvas.setFillColor(colour)
        self.canvas.rect(left, lower, right - left, upper - lower, stroke=0, fill=1)

    def _dip(self, colour: str, width: float, dashed: bool) -> None:
        self.canvas.setStrokeColor(colour)
        self.canvas.setLineWidth(width)
        self.canvas.setDash([1.8, 1.8] if dashed else [])

    def _trace(self, x: Floats, y: Floats, paint: str) -> None:
        """As PDF operators, which is many times faster than a call for each point."""
        points = np.column_stack([x, y]).ravel().tolist()
        self.canvas.addLiteral(("%.2f %.2f m\n" + "%.2f %.2f l\n" * (len(x) - 1)) % tuple(points) + paint)


def _runs(values: Floats) -> list[slice]:
    limits = np.flatnonzero(np.diff(np.pad(~np.isnan(values), 1)))
    return [slice(start, stop) for start, stop in limits.reshape(-1, 2).tolist()]

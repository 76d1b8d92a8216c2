"""The fonts of a printed log, and text cut to fit its room."""

import re
from functools import cache
from importlib.metadata import distribution

import numpy as np
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

SHRINKS_TO = 0.7
FONTS = "matplotlib/mpl-data/fonts/ttf"
EAST_ASIAN = re.compile("[\u3000-\u9fff\uff00-\uffef]")


@cache
def font(bold: bool) -> str:
    """DejaVu Sans, which Matplotlib ships, has the Latin, Greek and Cyrillic letters that a PDF's own fonts lack."""
    name = "DejaVuSans-Bold" if bold else "DejaVuSans"
    pdfmetrics.registerFont(TTFont(name, str(distribution("matplotlib").locate_file(f"{FONTS}/{name}.ttf"))))
    return name


@cache
def _chinese_font() -> str:
    """One of the PDF standard's own, which the viewer supplies."""
    pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
    return "STSong-Light"


def font_of(letter: str, bold: bool) -> str:
    return _chinese_font() if EAST_ASIAN.match(letter) else font(bold)


@cache
def _letter_width(letter: str, bold: bool) -> float:
    return pdfmetrics.stringWidth(letter, font_of(letter, bold), 1)


def text_width(text: str, bold: bool, size: float) -> float:
    return size * sum(_letter_width(letter, bold) for letter in text)


def fitted(text: str, bold: bool, size: float, room: float) -> tuple[str, float]:
    """The text and its size: a little smaller if it is too wide, and then cut short."""
    whole = text_width(text, bold, size)
    if whole * SHRINKS_TO <= room:
        return text, size * min(1, room / (whole or 1))
    size *= SHRINKS_TO
    widths = size * np.cumsum([_letter_width(letter, bold) for letter in f"…{text}"])
    return text[: np.count_nonzero(widths[1:] <= room)] + "…", size

"""Spellings of units, and the two units that depths are kept in."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

DepthUnit = Literal["m", "ft"]

METRES: dict[DepthUnit, float] = {"m": 1.0, "ft": 0.3048}

# Each spelling of a length, with the depth unit that it is kept in and the factor that takes it there.
_LENGTHS: dict[str, tuple[DepthUnit, float]] = {
    **dict.fromkeys(["m", "meter", "meters", "metre", "metres", "mètres", "metros", "mtr", "mts"], ("m", 1.0)),
    **dict.fromkeys(["м", "метер", "метр", "метры"], ("m", 1.0)),
    **dict.fromkeys(["f", "ft", "feet", "foot", "ftus", "usft", "pies", "фут", "'"], ("ft", 1.0)),
    **dict.fromkeys(["1in", "01in"], ("m", 0.00254)),  # tenths of an inch, written .1IN or 0.1 in
    "in": ("m", 0.0254),
    "cm": ("m", 0.01),
    "mm": ("m", 0.001),
}
_DATUM = re.compile(r"md|rkb|kb|brt|rt|df|ah")
_BLANKS = {"", "unknown", "unkn", "none", "unitless", "na", "n/a", "null", "?"}


@lru_cache(maxsize=4096)
def unit_key(unit: str) -> str:
    """One spelling for a unit, and "" for the ways of giving none.

    >>> unit_key("Ohm.m"), unit_key("µs/ft"), unit_key("g/cm³"), unit_key("UNKNOWN")
    ('ohmm', 'us/ft', 'g/cm3', '')
    """
    folded = unicodedata.normalize("NFKC", unit).casefold().replace("μ", "u").replace("ω", "ohm")
    key = re.sub(r"[\s._\-*·^()\[\]]", "", folded)
    return "" if key in _BLANKS else key


def length_unit(unit: str) -> tuple[DepthUnit, float] | None:
    """The depth unit for a length, and the factor to it. A datum after the unit is ignored.

    >>> length_unit("FEET"), length_unit("m MD RKB"), length_unit(".1IN"), length_unit("s")
    (('ft', 1.0), ('m', 1.0), ('m', 0.00254), None)
    """
    return _LENGTHS.get(_DATUM.sub("", unit_key(unit)))


def states_unit(unit: str) -> bool:
    """Whether the text beside a depth is a unit, known or not, and more than a blank or a datum such as MD."""
    return bool(_DATUM.sub("", unit_key(unit)))


def depth_factor(source: DepthUnit | None, target: DepthUnit | None) -> float:
    """What to multiply depths by. Where either side states no unit, it shares the other's."""
    return METRES[source] / METRES[target] if source and target else 1.0

"""Porosity, shale volume and saturation come in percent in one well and as a fraction in the next."""

import re

import numpy as np

from pcu_core.arrays import Floats
from pcu_core.wells.well import Well

PERCENT_ABOVE = 1.5


def is_fraction(curve: str) -> bool:
    """
    >>> [is_fraction(name) for name in ("phie", "SW_2", "NPHI", "TOC", "PORE_PRESSURE")]
    [True, True, True, False, False]
    """
    return bool(
        re.fullmatch(r"([NDST]?PHI[A-Z]{0,2}|PORO?|POR[DT]|SW[A-Z]{0,3}|SXO|BVW|VSH\w*|VCL\w*)(_\w+)?", curve.upper())
    )


def comparable_values(well: Well, curve: str) -> Floats:
    """The curve, as a fraction if it is one. As with neutron porosity the values decide, since the unit often lies."""
    values = well.values(curve)
    positive = values[values > 0] if is_fraction(curve) else values[:0]
    return (values / 100).round(12) if positive.size and np.median(positive) > PERCENT_ABOVE else values


def comparable_unit(well: Well, curve: str) -> str:
    return "v/v" if is_fraction(curve) else well.unit(curve)

"""The rock of the synthetic field: beds that correlate between wells, and the fluids in them."""

from dataclasses import dataclass

import numpy as np
from numpy.random import RandomState  # Unlike Generator's, its stream is the same in every NumPy release.
from scipy.ndimage import gaussian_filter1d

from pcu_core.arrays import Floats, Ints

CELL = 0.025
SHALE, SAND, SHALY_SAND, LIMESTONE, COAL, ORGANIC_SHALE = 1, 2, 3, 4, 5, 6

# Shale volume, effective porosity and organic volume.
ROCKS = {
    SHALE: (0.80, 0.015, 0.0),
    SAND: (0.13, 0.215, 0.0),
    SHALY_SAND: (0.33, 0.15, 0.0),
    LIMESTONE: (0.09, 0.055, 0.0),
    COAL: (0.14, 0.02, 0.74),
    ORGANIC_SHALE: (0.76, 0.015, 0.14),
}


@dataclass(frozen=True)
class Formation:
    """Lengths are vertical metres. `beds` gives each rock's share of the beds and its typical thickness.

    Contacts are true vertical depths, flat across the field. Below the oil, a residual leg holds oil that won't move.
    """

    name: str
    thickness: float
    beds: dict[int, tuple[float, float]]
    water_resistivity: float
    gas_contact: float = 0.0
    water_contact: float = 0.0
    residual_leg: float = 0.0


CREST = 2000.0
FORMATIONS = (
    Formation("Upper Shale", 95, {SHALE: (0.62, 5.0), SHALY_SAND: (0.23, 1.8), SAND: (0.15, 2.5)}, 0.11),
    Formation("Marker Limestone", 55, {LIMESTONE: (0.65, 4.0), SHALE: (0.35, 1.2)}, 0.07),
    Formation(
        "Coal Measures",
        85,
        {SHALE: (0.42, 3.2), COAL: (0.22, 0.9), SHALY_SAND: (0.16, 1.3), SAND: (0.20, 1.7)},
        0.06,
        gas_contact=2192,
        water_contact=2192,
    ),
    Formation("Hot Shale", 30, {ORGANIC_SHALE: (0.6, 4.0), SHALE: (0.4, 2.0)}, 0.05),
    Formation(
        "Main Sand",
        95,
        {SAND: (0.36, 2.0), SHALY_SAND: (0.24, 1.4), SHALE: (0.28, 1.5), LIMESTONE: (0.12, 0.6)},
        0.045,
        gas_contact=2278,
        water_contact=2305,
        residual_leg=14,
    ),
    Formation("Lower Shale", 70, {SHALE: (0.70, 5.0), SHALY_SAND: (0.18, 1.5), LIMESTONE: (0.12, 1.0)}, 0.045),
    Formation("Basal Sand", 60, {SAND: (0.5, 3.0), SHALY_SAND: (0.2, 1.5), SHALE: (0.3, 1.5)}, 0.32),  # brackish
)


@dataclass(frozen=True, eq=False)
class Column:
    """The rock at one well, in cells of `CELL` vertical metres. Volumes and saturations are fractions."""

    tvd: Floats
    formation: Ints
    rock: Ints
    shale: Floats
    porosity: Floats
    organic: Floats
    water_resistivity: Floats
    water: Floats
    gas: Floats


def type_section(random: RandomState) -> list[list[tuple[int, float]]]:
    """For each formation, the rock and thickness of the beds that every well shares."""
    return [_beds(formation, random) for formation in FORMATIONS]


def _beds(formation: Formation, random: RandomState) -> list[tuple[int, float]]:
    rocks, shares = list(formation.beds), [share for share, _ in formation.beds.values()]
    beds = [(rocks[0], formation.beds[rocks[0]][1])]
    while sum(thickness for _, thickness in beds) < formation.thickness:
        rock = int(random.choice(rocks, p=shares))
        if rock != SAND or beds[-1][0] != SAND:
            beds.append((rock, formation.beds[rock][1] * random.lognormal(-0.1, 0.5)))
    return beds


def drill(section: list[list[tuple[int, float]]], below_crest: float, random: RandomState) -> Column:
    """The type section as one well finds it: beds thicken, thin and change in quality, and the structure dips."""
    formations, rocks, cells = [], [], []
    for number, beds in enumerate(section):
        varied = np.array([thickness for _, thickness in beds]) * random.lognormal(0, 0.4, len(beds))
        varied *= FORMATIONS[number].thickness * random.uniform(0.96, 1.04) / varied.sum()
        formations += [number] * len(beds)
        rocks += [rock for rock, _ in beds]
        cells += np.ceil(varied / CELL).astype(int).tolist()
    formation, rock = np.repeat(formations, cells), np.repeat(rocks, cells)
    tvd = CREST + below_crest + CELL * np.arange(len(rock))
    shale, porosity, organic = _volumes(rocks, cells, random)
    water, gas = _fluids(tvd, formation, rock, shale, porosity)
    brine = np.array([each.water_resistivity for each in FORMATIONS])[formation] * random.uniform(0.88, 1.12)
    return Column(tvd, formation, rock, shale, porosity, organic, brine, water, gas)


def wander(random: RandomState, size: int, length: float) -> Floats:
    """Noise of unit spread that is correlated over `length` metres."""
    noise = gaussian_filter1d(random.normal(size=size), length / CELL, mode="wrap")
    return noise / noise.std()


def _volumes(rocks: list[int], cells: list[int], random: RandomState) -> tuple[Floats, Floats, Floats]:
    shale, porosity, organic = np.repeat([ROCKS[rock] for rock in rocks], cells, axis=0).T
    size, sandy = len(shale), np.repeat(np.isin(rocks, [SAND, SHALY_SAND]), cells)
    grading = np.concatenate([np.linspace(1, -1, count) * random.normal(0.02, 0.05) for count in cells])
    by_bed = np.repeat(random.normal(size=(3, len(rocks))), cells, axis=1)
    texture = 0.035 * (by_bed[0] + wander(random, size, 0.2) + wander(random, size, 3.0))
    dirtier = (grading + texture) * (0.6 + shale)
    porosity = porosity * (1 + 0.12 * by_bed[1] + 0.07 * wander(random, size, 0.4)) - 0.25 * dirtier * sandy
    porosity = np.clip(porosity * np.linspace(1.1, 0.92, size), 0.005, 0.34)
    organic = np.clip(organic * (1 + 0.16 * by_bed[2] + 0.08 * wander(random, size, 0.5)), 0, 0.92)
    return np.clip(shale + dirtier, 0.01, 1 - porosity - organic), porosity, organic


def _fluids(tvd: Floats, formation: Ints, rock: Ints, shale: Floats, porosity: Floats) -> tuple[Floats, Floats]:
    """Water and gas saturation. Poorer rock has a longer transition zone and holds more water."""
    contacts = np.array([(each.gas_contact, each.water_contact, each.residual_leg) for each in FORMATIONS])
    gas_contact, water_contact, residual_leg = contacts[formation].T
    reservoir, height = np.isin(rock, [SAND, SHALY_SAND]), water_contact - tvd
    irreducible = np.clip(0.030 / porosity + 0.35 * shale, 0, 1)
    transition = 0.075 / porosity**2
    water = irreducible + (1 - irreducible) / (1 + (np.maximum(height, 0) / transition) ** 1.5)
    water = np.where(height > -residual_leg, np.minimum(water, 0.55 + 0.5 * shale), water)
    water = np.where(reservoir, water, 1.0)
    return water, np.where(tvd < gas_contact, 1 - water, 0.0)

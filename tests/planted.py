"""Small synthetic wells whose pay is planted, so that tests know the answer."""

import numpy as np

from pcu_core.wells.well import Curve, Well

ROCKS = {  # GR, RHOB, NPHI, DTC, log10 LLD
    "shale": (110, 2.5, 0.35, 100, 0.3),
    "water sand": (35, 2.28, 0.22, 85, 0.0),
    "limestone": (20, 2.66, 0.04, 52, 1.8),
    "pay": (33, 2.2, 0.17, 88, 1.6),
}
NOISE = (6, 0.025, 0.015, 2.5, 0.1)
UNITS = {"GR": "gAPI", "RHOB": "g/cm3", "NPHI": "v/v", "DTC": "us/ft", "LLD": "ohm.m"}
BEDS = [
    ("shale", 150),
    ("pay", 20),
    ("water sand", 100),
    ("limestone", 80),
    ("shale", 130),
    ("pay", 12),
    ("shale", 108),
]


def planted_well(name, seed=0, unit="m", without=(), labelled=True):
    """600 samples every 0.5 m from 1000 m. Pay owns 1074.75–1084.75 m and 1239.75–1245.75 m."""
    rocks = np.concatenate([[rock] * count for rock, count in BEDS])
    logs = np.array([ROCKS[rock] for rock in rocks]) + np.random.default_rng(seed).normal(0, NOISE, (len(rocks), 5))
    logs[:, 4] = 10 ** logs[:, 4]
    curves = [Curve(n, u, values.round(4)) for (n, u), values in zip(UNITS.items(), logs.T, strict=True)]
    if labelled:
        curves.append(Curve("PAY", "", (rocks == "pay").astype(float)))
        curves.append(Curve("ROCK", "", np.array([list(ROCKS).index(rock) for rock in rocks], float)))
    depth = (1000 + 0.5 * np.arange(len(rocks))) / (1 if unit == "m" else 0.3048)
    return Well(name, depth, unit, tuple(curve for curve in curves if curve.name not in without))


def planted_field():
    return [planted_well(f"W-{number}", number) for number in (1, 2, 3)]


def write_wells(wells, folder):
    from pcu_core.export.las import write_las

    folder.mkdir(exist_ok=True)
    for number, well in enumerate(wells):
        (folder / f"{number}.las").write_bytes(write_las(well, well.curves))
    return sorted(folder.glob("*.las"))

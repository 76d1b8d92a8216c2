"""What logging tools read in a column of rock, and what an imperfect interpreter makes of it."""

import numpy as np
from numpy.random import RandomState
from scipy.ndimage import gaussian_filter1d, label

from pcu_core.arrays import Floats
from sample_wells.geology import CELL, COAL, LIMESTONE, ORGANIC_SHALE, Column, wander

BIT_SIZE = 8.5

# The response of quartz, calcite, shale, organic matter, liquid and gas, and the tool's blur (m) and noise.
MIXED_BY_VOLUME = {
    "GR": ((28, 12, 128, 18, 0, 0), 0.16, 3.0),
    "RHOB": ((2.65, 2.71, 2.50, 1.27, 1.0, 0.25), 0.13, 0.013),
    "NPHI": ((-0.03, 0.0, 0.36, 0.58, 1.0, -0.15), 0.19, 0.010),
    "DTC": ((55.5, 47.6, 102, 135, 189, 270), 0.22, 1.1),
}
GAS_LEFT_BY_INVASION = 0.4
SHALE_RESISTIVITY = 2.2


def run_logs(column: Column, random: RandomState, washout: float) -> dict[str, Floats]:
    """Logs in standard units on the column's cells. `washout` is how many inches the hole caves above the coals."""
    caving = _caving(column, random, washout)
    logs = _mixed_logs(column, random) | {"LLD": _resistivity(column, random)}
    lost_contact = np.maximum(caving - 1.0, 0)
    logs["GR"] *= random.uniform(0.92, 1.08) * (1 - 0.03 * caving)
    logs["RHOB"] += random.normal(0, 0.01) - 0.11 * lost_contact
    logs["NPHI"] += random.normal(0, 0.007) + 0.025 * lost_contact
    logs["CALI"] = BIT_SIZE + caving + 0.03 * wander(random, len(caving), 0.1)
    logs["DRHO"] = 0.06 * lost_contact + 0.008 * wander(random, len(caving), 0.1)
    return logs


def _mixed_logs(column: Column, random: RandomState) -> dict[str, Floats]:
    grains, lime = 1 - column.shale - column.porosity - column.organic, column.rock == LIMESTONE
    gas = column.porosity * column.gas * GAS_LEFT_BY_INVASION
    volumes = np.array([grains * ~lime, grains * lime, column.shale, column.organic, column.porosity - gas, gas])
    clay_type = column.shale * wander(random, len(gas), 6.0)
    uranium = 650 * column.organic * (column.rock == ORGANIC_SHALE)
    extras = {
        "GR": uranium + 5 * clay_type,
        "RHOB": 0.03 * clay_type,
        "NPHI": -0.015 * clay_type,
        "DTC": -4 * clay_type,
    }
    return {
        name: _blurred(np.dot(responses, volumes) + extras[name], blur) + noise * wander(random, len(gas), 0.06)
        for name, (responses, blur, noise) in MIXED_BY_VOLUME.items()
    }


def _resistivity(column: Column, random: RandomState) -> Floats:
    """Archie's law, 1/Rt = φ² Sw² / Rw, with shale conducting beside it. Thin beds read low between their shoulders."""
    archie = (column.porosity * column.water) ** 2 / column.water_resistivity
    shale = column.shale**2 * column.water / SHALE_RESISTIVITY * np.exp(-7 * column.organic)
    conductivity = (archie + shale) * np.where(column.rock == COAL, 0.5, 1) + 1e-3
    apparent = _blurred(conductivity**0.4, 0.28) ** -2.5
    return apparent * np.exp(0.035 * wander(random, len(archie), 0.15))


def _caving(column: Column, random: RandomState, washout: float) -> Floats:
    size = len(column.tvd)
    weak = np.maximum(column.shale - 0.45, 0) + 0.8 * (column.rock == COAL)
    centre = column.tvd[np.argmax(column.rock == COAL)] - 85
    cave = washout * np.exp(-(((column.tvd - centre) / 6) ** 4)) * (1 + 0.2 * wander(random, size, 0.4))
    return _blurred(weak * np.exp(0.45 * wander(random, size, 1.0)) - 0.5 * column.porosity, 0.1) + cave


def interpret(column: Column, random: RandomState) -> dict[str, Floats]:
    """Porosity, shale and saturation with errors of their own; pay by cut-offs on them, less some overlooked beds."""
    size = len(column.tvd)
    porosity = np.clip(_blurred(column.porosity, 0.15) + 0.008 * wander(random, size, 0.3), 0, 1)
    shale = np.clip(_blurred(column.shale, 0.15) + 0.03 * wander(random, size, 0.3), 0, 1)
    water = np.clip(_blurred(column.water, 0.15) * np.exp(0.10 * wander(random, size, 1.0)), 0, 1)
    beds, count = label((porosity >= 0.12) & (shale <= 0.4) & (water <= 0.5))
    thickness = np.bincount(beds) * CELL
    overlooked = (thickness < 0.3) | ((thickness < 1.5) & (random.uniform(size=count + 1) < 0.25))
    return {"PHIE": porosity, "VSH": shale, "SW": water, "PAY": ((beds > 0) & ~overlooked[beds]).astype(float)}


def _blurred(values: Floats, length: float) -> Floats:
    return gaussian_filter1d(values, length / CELL, mode="nearest")

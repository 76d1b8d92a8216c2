"""The fields that are timed, as folders of LAS files."""

import shutil
from dataclasses import replace

import numpy as np

from benchmarks.data import ROOT, VOLVE
from pcu_core import read_wells
from pcu_core.export.las import write_las
from pcu_core.wells.families import LOG_FAMILIES
from pcu_core.wells.well import Curve, Well


def small(folder):
    """The synthetic sample field, which is about the paper's size."""
    for file in (ROOT / "sample_wells").glob("*.las"):
        shutil.copy(file, folder)


def volve(folder):
    shutil.copytree(VOLVE, folder, dirs_exist_ok=True)


def ten_volves(folder):
    """Each Volve well ten times, with 1% of noise so that no two samples are the same."""
    rng = np.random.default_rng(0)
    for number, well in enumerate(read_wells(VOLVE) * 10):
        logs = {mapping.curve for family, mapping in well.mappings.items() if family in LOG_FAMILIES}
        curves = [
            replace(curve, values=(curve.values * rng.normal(1, 0.01, len(well.depth))).round(4))
            if curve.name in logs
            else curve
            for curve in well.curves
        ]
        (folder / f"W{number}.las").write_bytes(write_las(replace(well, name=f"W{number}", uwi=""), curves))


def long_well(folder):
    """One well of 300,000 samples: a Volve well's logs, repeated at a fine step."""
    [well] = read_wells(VOLVE / "15_9-F-4.las")
    curves = tuple(Curve(curve.name, curve.unit, np.resize(curve.values, 300_000)) for curve in well.curves)
    (folder / "long.las").write_bytes(write_las(Well("Long", 1000 + np.arange(300_000) / 100, "m", curves), curves))


FIELDS = {"small": small, "volve": volve, "x10": ten_volves}

"""Write the synthetic sample field: ``python -m sample_wells.make_field``."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.random import RandomState

from pcu_core.arrays import Floats
from pcu_core.export.las import write_las
from pcu_core.export.tables import csv_bytes
from pcu_core.study.beds import find_intervals
from pcu_core.study.result import Row
from pcu_core.wells.units import METRES
from pcu_core.wells.well import Curve, DepthUnit, Well
from sample_wells.geology import FORMATIONS, SAND, Column, drill, type_section
from sample_wells.logging_tools import interpret, run_logs

SEED = 10
STEP = {"m": 0.1524, "ft": 0.5}

# Unit, decimals and description.
CURVES = {
    "TVD": ("", 2, "True vertical depth"),
    "CALI": ("IN", 2, "Caliper"),
    "GR": ("GAPI", 1, "Gamma ray"),
    "LLD": ("OHMM", 3, "Deep resistivity"),
    "RHOB": ("G/C3", 3, "Bulk density"),
    "DRHO": ("G/C3", 3, "Density correction"),
    "NPHI": ("V/V", 3, "Neutron porosity, limestone matrix"),
    "DTC": ("US/F", 1, "Compressional slowness"),
    "VSH": ("V/V", 2, "Shale volume"),
    "PHIE": ("V/V", 3, "Effective porosity"),
    "SW": ("V/V", 2, "Water saturation"),
    "LITH": ("", 0, "Lithology (1 shale, 2 sand, 3 shaly sand, 4 limestone, 5 coal, 6 organic shale)"),
    "PAY": ("", 0, "Pay flag (1 pay, 0 not pay)"),
}


@dataclass(frozen=True)
class Plan:
    """Where a well is drilled and how it is logged. `house_style` gives a curve another mnemonic, unit and scale."""

    name: str
    below_crest: float
    unit: DepthUnit = "m"
    inclination: float = 0.0
    washout: float = 0.0
    interpreted: bool = True
    house_style: dict[str, tuple[str, str, float]] = field(default_factory=dict)


PLANS = (
    Plan("SYNTH-1", 2),
    Plan("SYNTH-2", 8, washout=4.5, house_style={"RHOB": ("DEN", "G/CC", 1), "DTC": ("AC", "US/F", 1)}),
    Plan("SYNTH-3", 13, "ft", house_style={"NPHI": ("TNPH", "PU", 100), "LLD": ("ILD", "OHMM", 1)}),
    Plan("SYNTH-4", 5, inclination=28, house_style={"RHOB": ("RHOZ", "K/M3", 1000), "LLD": ("RT", "OHM.M", 1)}),
    Plan("SYNTH-5", 10, washout=3.5, house_style={"DTC": ("DT", "US/M", 1 / 0.3048), "NPHI": ("NEU", "%", 100)}),
    Plan("SYNTH-6", 7, interpreted=False, house_style={"GR": ("GRC", "API", 1), "LLD": ("RDEP", "OHMM", 1)}),
)


def make_field() -> dict[str, bytes]:
    """Every file of the field, by its path in this folder."""
    section = type_section(RandomState(SEED))
    files, tops, marks = {}, [], []
    for number, plan in enumerate(PLANS):
        random = RandomState([SEED, number])
        column = drill(section, plan.below_crest, random)
        depth, logs = _log(plan, column, random)
        curves = [_curve(plan, name, logs[name]) for name in CURVES if name in logs]
        well = Well(plan.name, depth, plan.unit, (), uwi=f"SYNTHETIC-{number + 1:04}")
        files[f"{plan.name}.las"] = write_las(well, curves, note="Synthetic well, made by a seeded forward model.")
        tops += _tops(plan, column)
        marks += _marks(plan, depth, logs) if plan.interpreted else []
    return files | {"tops.csv": csv_bytes(tops), "tables/marks.csv": csv_bytes(marks)}


def _measured_depth(plan: Plan, column: Column) -> Floats:
    """Of each cell, in the well's unit. A deviated well runs straight from a kick-off at 1200 m."""
    return (1200 + (column.tvd - 1200) / np.cos(np.radians(plan.inclination))) / METRES[plan.unit]


def _log(plan: Plan, column: Column, random: RandomState) -> tuple[Floats, dict[str, Floats]]:
    along_hole, step = _measured_depth(plan, column), STEP[plan.unit]
    depth = np.arange(np.ceil(along_hole[0]), along_hole[-1], step).round(4)
    cells = np.searchsorted(along_hole, depth)
    fine = run_logs(column, random, plan.washout)
    if plan.interpreted:
        fine |= interpret(column, random) | {"LITH": column.rock.astype(float)}
    logs = {name: values[cells] for name, values in fine.items()}
    if plan.inclination:
        logs["TVD"] = np.interp(depth, along_hole, column.tvd) / METRES[plan.unit]
    for name, samples in (("GR", 24), ("NPHI", 16), ("DTC", 9)):  # Tools higher on the string stop short of the bottom.
        logs[name][-samples:] = np.nan
    if plan.interpreted:
        start = random.randint(60, 160)
        for name in ("VSH", "PHIE", "SW", "PAY"):
            logs[name][:start] = np.nan
    return depth, logs


def _curve(plan: Plan, name: str, values: Floats) -> Curve:
    unit, decimals, description = CURVES[name]
    mnemonic, unit, scale = plan.house_style.get(name, (name, plan.unit.upper() if name == "TVD" else unit, 1))
    return Curve(mnemonic, unit, (values * scale).round(decimals - int(np.log10(scale))), description)


def _tops(plan: Plan, column: Column) -> list[Row]:
    depths = _measured_depth(plan, column)[np.searchsorted(column.formation, range(len(FORMATIONS)))]
    return [
        {"WELL": plan.name, "TOP_NAME": formation.name, "DEPTH": round(float(depth), 1), "UNIT": plan.unit}
        for formation, depth in zip(FORMATIONS, depths, strict=True)
    ]


def _marks(plan: Plan, depth: Floats, logs: dict[str, Floats]) -> list[Row]:
    """Perforations in the two thickest pay beds, and a test of the thickest water sand."""
    wet = ((logs["LITH"] == SAND) & (logs["SW"] > 0.75)).astype(float)
    rows: list[Row] = []
    for flags, count, kind, result in ((logs["PAY"], 2, "perforation", "pay"), (wet, 1, "test", "water")):
        tops, bases = find_intervals(depth, flags)
        for bed in sorted(np.argsort((tops - bases).round(3), kind="stable")[:count]):
            top, base = round(float(tops[bed]), 1), round(float(bases[bed]), 1)
            rows.append(
                {"WELL": plan.name, "TOP": top, "BASE": base, "UNIT": plan.unit, "KIND": kind, "RESULT": result}
            )
    return rows


if __name__ == "__main__":
    for path, content in make_field().items():
        (Path(__file__).parent / path).write_bytes(content)

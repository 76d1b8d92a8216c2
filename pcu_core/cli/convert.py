"""`pcu convert`: any logs as one CSV table, in standard units."""

import argparse
import csv
import io
import sys
from collections.abc import Sequence
from typing import BinaryIO

import numpy as np

from pcu_core.cli.notices import tell
from pcu_core.wells.exchange import columns_of
from pcu_core.wells.families import FAMILIES
from pcu_core.wells.matching import files_of
from pcu_core.wells.reading import read_wells
from pcu_core.wells.spreadsheets import as_cell, csv_rows
from pcu_core.wells.units import DepthUnit, depth_factor
from pcu_core.wells.well import Well


def run(arguments: argparse.Namespace) -> int:
    wells = read_wells(arguments.files, depth_unit=arguments.assume_depth_unit)
    for well in wells:
        for notice in well.notices:
            tell(f"{files_of(well) if len(well.sources) == 1 else well.name}: {notice.text}")
    if not arguments.depth_unit:
        _report_depth_units(wells)
    write_table(wells, arguments.depth_unit, sys.stdout.buffer)
    return 0


def write_table(wells: Sequence[Well], unit: DepthUnit | None, stream: BinaryIO) -> None:
    depths = [well.depth_in(unit) if unit else well.depth for well in wells]  # a refusal comes before any output
    tables = [columns_of(well) for well in wells]
    headings = {name.upper(): name for table in reversed(tables) for name in table}
    order = [*(key for key in FAMILIES if key in headings), *(name.upper() for table in tables for name in table)]
    keys = list(dict.fromkeys(order))
    header = io.StringIO()
    csv.writer(header, lineterminator="\n").writerow(["WELL", "DEPTH", *(as_cell(headings[key]) for key in keys)])
    stream.write(header.getvalue().encode())
    for well, depth, table in zip(wells, depths, tables, strict=True):
        by_key = {name.upper(): curve.values for name, curve in table.items()}
        if "TVD" in by_key:
            by_key["TVD"] = by_key["TVD"] * depth_factor(well.depth_unit, unit)
        absent = np.broadcast_to(np.nan, len(depth))
        columns = [np.broadcast_to(well.name, len(depth)), depth, *(by_key.get(key, absent) for key in keys)]
        stream.writelines(csv_rows(columns))
    stream.flush()


def _report_depth_units(wells: Sequence[Well]) -> None:
    for well in wells:
        if well.depth_unit is None:
            tell(f"{files_of(well)}: the depth unit is unknown; give it with --assume-depth-unit.")
    if len({well.depth_unit for well in wells} - {None}) > 1:
        tell("Some wells are in metres and some in feet; --depth-unit puts them all in one.")

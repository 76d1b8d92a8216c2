"""Pay intervals as Petrel well tops. The layout follows third-party readers and has not been tried in Petrel."""

from collections.abc import Sequence

from pcu_core.errors import InputError
from pcu_core.export.names import one_line
from pcu_core.study.beds import find_intervals
from pcu_core.study.result import WellResult
from pcu_core.wells.units import depth_factor

HEADER = ("VERSION 2", "BEGIN HEADER", "MD", "Type", "Surface", "Well", "END HEADER")


def petrel_tops(results: Sequence[WellResult]) -> bytes:
    """A top and a base for each reviewed interval. The format has one depth unit: all wells take the first one's."""
    unit = results[0].well.depth_unit if results else None
    unknown = [result.well.name for result in results if result.well.depth_unit is None]
    if 0 < len(unknown) < len(results):
        raise InputError(f"{unknown[0]}: its depth unit is unknown, and Petrel tops share one unit. Set the unit.")
    lines = ["# Petrel well tops", f"# Unit in depth: {unit or 'unknown'}", *HEADER]
    for result in results:
        well = result.well
        scale = depth_factor(well.depth_unit, unit)
        name = one_line(well.name).replace('"', "'")
        for number, interval in enumerate(zip(*find_intervals(well.depth, result.flags("reviewed")), strict=True), 1):
            for side, depth in zip(("top", "base"), interval, strict=True):
                lines.append(f'{depth * scale:.3f} Horizon "Pay {number} {side}" "{name}"')
    return "\r\n".join([*lines, ""]).encode()

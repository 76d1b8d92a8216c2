"""Formation tops and depth ranges (pay intervals, perforations, cores, tests), and their place in a well."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from pcu_core.wells.files import Item
from pcu_core.wells.names import parent_key, well_key
from pcu_core.wells.units import DepthUnit, depth_factor
from pcu_core.wells.well import Well

BARREN = re.compile(r"(?i)water|wet|brine|dry|tight|shale|barren")
_EDGE = re.compile(r"(?i)^(top|base|bottom)(?:[\s_]+of)?[\s_]+(?=\S)|(?<=\S)[\s_]+(top|base|bottom)$")


@dataclass(frozen=True)
class Top:
    """A pick. A unit of None means that the table does not say, so the depth is in the well's own unit."""

    well: str
    name: str
    depth: float
    unit: DepthUnit | None = None


@dataclass(frozen=True)
class DepthRange:
    """A pay interval, or a mark whose `kind` is such as "perforation" and whose `note` is such as "oil"."""

    well: str
    top: float
    base: float
    unit: DepthUnit | None = None
    kind: str = ""
    note: str = ""


@dataclass(frozen=True)
class Zone:
    name: str
    top: float
    base: float


Row = TypeVar("Row", Top, DepthRange)


def read_tops(item: Item) -> tuple[Top, ...]:
    """Read a CSV or Excel table with columns for the well, the top's name and its measured depth."""
    from pcu_core.wells.sheets.label_tables import holds_tops, read_label_file, tops_of

    return read_label_file(item, holds_tops, tops_of)


def read_ranges(item: Item) -> tuple[DepthRange, ...]:
    """Read a CSV or Excel table with columns for the well, top and base, and perhaps a kind and a result."""
    from pcu_core.wells.sheets.label_tables import holds_ranges, ranges_of, read_label_file

    return read_label_file(item, holds_ranges, ranges_of)


def tops_in(well: Well, tops: Iterable[Top]) -> list[Top]:
    """The well's own tops, in its depth unit, from the shallowest down."""
    converted = (
        replace(top, depth=_in_unit_of(well, top.depth, top.unit), unit=well.depth_unit) for top in _rows_of(well, tops)
    )
    return sorted(dict.fromkeys(converted), key=lambda top: top.depth)


def ranges_in(well: Well, ranges: Iterable[DepthRange]) -> list[DepthRange]:
    """The well's own ranges, in its depth unit, from the shallowest down."""
    converted = (
        replace(row, top=_in_unit_of(well, row.top, row.unit), base=_in_unit_of(well, row.base, row.unit))
        for row in _rows_of(well, ranges)
    )
    return sorted((replace(row, unit=well.depth_unit) for row in converted), key=lambda row: (row.top, row.base))


def zones_in(well: Well, tops: Iterable[Top]) -> list[Zone]:
    """The zones from each top to the next deeper pick, and from the last to the end of the logs.

    A base ends a zone and starts none. Tops at one depth, such as a group and its first formation, each get the zone.
    A well that enters a formation twice has two zones of that name.
    """
    picks = tops_in(well, tops)
    depths = sorted({pick.depth for pick in picks})
    end = float(well.depth[-1] + (well.depth[-1] - well.depth[-2:][0]) / 2)  # the last sample owns half a step
    below = dict(zip(depths, [*depths[1:], end], strict=False))
    zones = (Zone(zone_name(pick.name), pick.depth, below[pick.depth]) for pick in picks if not _is_base(pick.name))
    return [zone for zone in dict.fromkeys(zones) if zone.base > zone.top]


def zone_name(pick: str) -> str:
    """The formation that a pick bounds.

    >>> zone_name("Hugin Fm. Top"), zone_name("Top Brent"), zone_name("Topaz Sand")
    ('Hugin Fm.', 'Brent', 'Topaz Sand')
    """
    return _EDGE.sub("", pick, count=1)


def _is_base(pick: str) -> bool:
    edge = _EDGE.search(pick)
    return edge is not None and (edge[1] or edge[2]).lower() != "top"


def _in_unit_of(well: Well, depth: float, unit: DepthUnit | None) -> float:
    factor = depth_factor(unit, well.depth_unit)
    return depth if factor == 1 else round(depth * factor, 6)


def _rows_of(well: Well, rows: Iterable[Row]) -> list[Row]:
    """The rows under the well's name, or its UWI unless that is its parent's."""
    keys = {well_key(well.name)}
    if well.uwi and well_key(well.uwi) != (parent_key(well.name) if _is_sidetrack(well.name) else None):
        keys.add(well_key(well.uwi))
    return [row for row in rows if well_key(row.well) in keys]


def _is_sidetrack(name: str) -> bool:
    """Whether a short suffix follows the parent's name. A longer word there is the name of the field."""
    suffix = well_key(name).removeprefix(parent_key(name))
    return bool(suffix) and not re.search(r"\d\s+[^\W\d_]{4,}[^\d]*$", name.replace("pilot", ""))

"""Zones as layers of a well: each depth lies in exactly one, so that sums by zone add up to the well."""

from collections.abc import Iterable

from pcu_core.wells.tables import Zone

NO_ZONE = "Outside any zone"


def distinct_zones(zones: Iterable[Zone]) -> list[Zone]:
    """Of the zones that start at one depth, such as a group and its first formation, the last in the table."""
    return list({zone.top: zone for zone in zones}.values())


def layers(zones: Iterable[Zone], top: float, base: float) -> list[Zone]:
    """The zones that end below ``top``, and the rock from ``top`` to ``base`` that they leave out.

    >>> [(zone.name, zone.top) for zone in layers([Zone("Above", 0, 5), Zone("Sand", 12, 15)], 10, 20)]
    [('Outside any zone', 10), ('Sand', 12), ('Outside any zone', 15)]
    """
    named = distinct_zones(zones)
    starts, ends = [top, *(zone.base for zone in named)], [*(zone.top for zone in named), base]
    between = (Zone(NO_ZONE, max(start, top), min(end, base)) for start, end in zip(starts, ends, strict=True))
    found = [zone for zone in (*named, *between) if zone.base > max(zone.top, top)] if named else []
    return sorted(found, key=lambda zone: zone.top)

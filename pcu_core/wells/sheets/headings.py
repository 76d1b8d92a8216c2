"""What the headings of a table mean, in the words that people use for them."""

import re
from collections.abc import Sequence
from typing import Literal

from pcu_core.wells.families import LOG_FAMILIES
from pcu_core.wells.formats.assembly import DEPTH_NAMES
from pcu_core.wells.mapping import family_of, is_known_unit
from pcu_core.wells.names import bare
from pcu_core.wells.units import length_unit

Role = Literal["well", "uwi", "depth", "md", "top", "base", "name", "unit", "datum", "kind", "note", "pay", "set"]

WELL_OR_LOG = ("API", "BH", "HOLE")

_MEASURED = ("{}MD", "MD{}", "{}DEPTHMD", "{}MDRKB", "{}MDKB")  # first, since a plain TOP beside them is vertical
_SUBJECTS = ("{}", "PERF{}", "{}PERF", "PAY{}", "{}PAY", "{}OFPAY", "INTERVAL{}", "CORE{}", "FORMATION{}", "LSU{}")


def _edges(*words: str) -> list[str]:
    forms = (*_MEASURED, "{}", "{}DEPTH", "DEPTH{}")
    return [form.format(subject.format(word)) for form in forms for subject in _SUBJECTS for word in words]


_MD = ("MD", "DEPTHMD", "MDEPTH", "MEASUREDDEPTH", "PICKMD", "MDRKB", "MDKB")
_HEADINGS: dict[Role, Sequence[str]] = {
    "well": (
        *("WELLBORE", "WELLBORENAME", "WLBWELLBORENAME", "WELL", "WELLNAME", "WELLNM", "WELLS", "BOREHOLE"),
        *("BOREHOLENAME", "WELLID", "WELLIDENTIFIER", "WELLNO", "WELLNUMBER", "HOLEID", "HOLENAME", "BHID"),
        *("WLBNAME", "СКВАЖИНА", "BOHRUNG", "PUITS", "POZO", "POÇO", "POCO", "BRØNN", "UWI", *WELL_OR_LOG),
    ),
    "uwi": ("UWI", "API"),
    "depth": (*DEPTH_NAMES, *_MD, "PICKDEPTH", "LOGDEPTH"),
    "md": (*(form.format("TOP") for form in _MEASURED), *_MD),
    "top": _edges("TOP", "FROM", "START", "UPPER"),
    "base": _edges("BASE", "BOTTOM", "BOT", "BTM", "TO", "STOP", "END", "LOWER"),
    "name": (
        *("PICK", "PICKS", "PICKNAME", "TOPNAME", "SURFACE", "SURFACENAME", "HORIZON", "HORIZONNAME", "MARKER"),
        *("MARKERNAME", "FORMATION", "FORMATIONNAME", "FM", "FORMATIONTOP", "FORMATIONTOPS", "ZONE", "ZONENAME"),
        *("LSUNAME", "STRATUNIT", "LITHOSTRATUNIT", "STRATIGRAPHY", "MEMBER", "NAME", "TOPS"),
    ),
    "datum": ("DEPTHTYPE", "DEPTHREFERENCE", "DEPTHREF", "DOMAIN", "DATUM"),
    "unit": ("DEPTHUNIT", "DEPTHUNITS", "UNIT", "UNITS", "UOM"),
    "kind": ("KIND", "TYPE", "EVENT", "MARK", "CATEGORY"),
    "note": ("RESULT", "FLUID", "NOTE", "NOTES", "COMMENT", "COMMENTS", "REMARK", "REMARKS", "DESCRIPTION"),
    "pay": ("PAY", "PAYFLAG", "ISPAY", "NETPAY", "FLAG", "FLAGNAME", "LABEL"),
    "set": ("DATASETNAME",),
}
_DEPTHS = {*_HEADINGS["depth"], *_HEADINGS["top"], *_HEADINGS["base"]}
_LONGEST_HEADING = 200


def positions_of(role: Role, names: Sequence[str]) -> list[int]:
    """The columns that may have a role, the best heading first."""
    keys = [bare(name) for name in names]
    return [n for heading in _HEADINGS[role] if heading in keys for n, key in enumerate(keys) if key == heading]


def split_heading(heading: str) -> tuple[str, str]:
    """A heading's name and unit.

    >>> [split_heading(text) for text in ("GR (API)", "Top_ft", "GR_EDTC", "Depth (m TVD)")]
    [('GR', 'API'), ('Top', 'ft'), ('GR_EDTC', ''), ('Depth (m TVD)', '')]
    """
    heading = " ".join(heading[:_LONGEST_HEADING].split()).lstrip("# ")
    if (bracketed := re.fullmatch(r"(.+?) ?[(\[]([^()\[\]]*)[)\]]", heading)) and "TVD" not in bracketed[2].upper():
        return bracketed[1], bracketed[2]
    for gap in reversed(list(re.finditer(r"(?: in)?[ _.,:/-]+", heading))[:4]):
        name, unit = heading[: gap.start()], heading[gap.end() :]
        if bare(name) in _DEPTHS and length_unit(unit):
            return name, unit
        if bare(name) in _DEPTHS and gap[0] == "." and unit.isdigit():  # pandas numbers a repeated heading
            return name, ""
        if family_of(name) and (len(unit) > 2 or unit == "%") and is_known_unit(unit.replace("_", "/")):
            return name, unit.replace("_", "/")
    return heading, ""


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+−]?[.,]?\d[\d., ]*([eE][-+]?\d+)?", cell.strip()))


def is_header(row: Sequence[str]) -> bool:
    """Whether a row names a depth and something else, and is no line of a title such as "Top, 1500"."""
    cells = [cell for cell in row if cell.strip()]
    if len(cells) < 2 or 2 * sum(map(is_number, cells)) >= len(cells):
        return False
    depths = depth_columns(cells)
    return bool(depths) and not (len(cells) == 2 and depths == [0] and length_unit(cells[1]))


def depth_columns(header: Sequence[str]) -> list[int]:
    return [position for position, cell in enumerate(header) if bare(split_heading(cell)[0]) in _DEPTHS]


def count_logs(header: Sequence[str]) -> int:
    return sum(family_of(split_heading(cell)[0]) in LOG_FAMILIES for cell in header)


def is_units_row(row: Sequence[str], header: Sequence[str] = ()) -> bool:
    """Whether a row without numbers gives the unit of a depth, or is mostly units."""
    filled = [cell for cell in row if cell.strip()]
    under_depths = (row[position].strip("# ") for position in depth_columns(header) if position < len(row))
    return not any(map(is_number, filled)) and (
        any(length_unit(cell) or "TVD" in cell.upper() for cell in under_depths)
        or 2 * sum(map(is_known_unit, filled)) > len(filled)
    )

"""What the headings of a table mean, in the words that people use for them."""

import re
from collections.abc import Sequence
from typing import Literal

from pcu_core.wells.assembly import DEPTH_NAMES, bare
from pcu_core.wells.mapping import family_of, is_known_unit
from pcu_core.wells.units import length_unit

Role = Literal["well", "uwi", "depth", "top", "base", "name", "unit", "kind", "note", "pay"]

_EDGE_FORMS = ("{}", "{}MD", "MD{}", "{}DEPTH", "DEPTH{}", "{}DEPTHMD", "PERF{}", "PAY{}", "INTERVAL{}", "CORE{}")
_HEADINGS: dict[Role, Sequence[str]] = {
    "well": ("WELLBORE", "WELLBORENAME", "WELL", "WELLNAME", "BOREHOLE", "WELLID", "WELLIDENTIFIER", "UWI", "API"),
    "uwi": ("UWI", "API"),
    "depth": (*DEPTH_NAMES, "PICKDEPTH", "PICKMD"),
    "top": [form.format(word) for word in ("TOP", "FROM", "START") for form in _EDGE_FORMS],
    "base": [
        form.format(word) for word in ("BASE", "BOTTOM", "BOT", "BTM", "TO", "STOP", "END") for form in _EDGE_FORMS
    ],
    "name": (
        *("PICK", "PICKS", "PICKNAME", "TOPNAME", "SURFACE", "HORIZON", "MARKER", "FORMATION", "FORMATIONNAME"),
        *("FORMATIONTOP", "FM", "ZONE", "ZONENAME", "STRATUNIT", "NAME", "TOPS"),
    ),
    "unit": ("DEPTHUNIT", "DEPTHUNITS", "UNIT", "UNITS", "UOM"),
    "kind": ("KIND", "TYPE", "EVENT", "MARK", "CATEGORY"),
    "note": ("RESULT", "FLUID", "NOTE", "NOTES", "COMMENT", "COMMENTS", "REMARK", "REMARKS", "DESCRIPTION"),
    "pay": ("PAY", "PAYFLAG", "ISPAY", "FLAG", "LABEL"),
}
_DEPTHS = {*_HEADINGS["depth"], *_HEADINGS["top"], *_HEADINGS["base"]}
_LONGEST_HEADING = 200


def position_of(role: Role, names: Sequence[str]) -> int | None:
    keys = [bare(name) for name in names]
    return next((keys.index(heading) for heading in _HEADINGS[role] if heading in keys), None)


def positions_of(role: Role, names: Sequence[str]) -> list[int]:
    """Every column with the role's best heading: more than one is ambiguous."""
    first = position_of(role, names)
    return [] if first is None else [n for n, name in enumerate(names) if bare(name) == bare(names[first])]


def split_heading(heading: str) -> tuple[str, str]:
    """A heading's name and unit.

    >>> [split_heading(text) for text in ("GR (API)", "Top_ft", "GR_EDTC", "Depth (m TVD)")]
    [('GR', 'API'), ('Top', 'ft'), ('GR_EDTC', ''), ('Depth (m TVD)', '')]
    """
    heading = " ".join(heading[:_LONGEST_HEADING].split()).lstrip("# ")
    if (bracketed := re.fullmatch(r"(.+?) ?[(\[]([^()\[\]]*)[)\]]", heading)) and "TVD" not in bracketed[2].upper():
        return bracketed[1], bracketed[2]
    if suffixed := re.fullmatch(r"(.+?)[ _.,]+([^ _,]+)", heading):
        name, unit = suffixed.groups()
        if (bare(name) in _DEPTHS and length_unit(unit)) or (family_of(name) and len(unit) > 2 and is_known_unit(unit)):
            return name, unit
    return heading, ""


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+−]?[.,]?\d[\d., ]*([eE][-+]?\d+)?", cell.strip()))


def is_header(row: Sequence[str]) -> bool:
    """Whether a row names a depth and something else, and is no line of a title such as "Top, 1500"."""
    cells = [cell for cell in row if cell.strip()]
    if len(cells) < 2 or 2 * sum(map(is_number, cells)) >= len(cells) or (len(cells) == 2 and length_unit(cells[1])):
        return False
    return any(bare(split_heading(cell)[0]) in _DEPTHS for cell in cells)


def is_units_row(row: Sequence[str]) -> bool:
    return any(map(is_known_unit, row)) and not any(map(is_number, row))

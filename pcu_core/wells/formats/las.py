"""LAS 1.2, 2.0 and the log sections of 3.0."""

import re
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from pcu_core.arrays import Floats
from pcu_core.errors import InputError
from pcu_core.limits import check_log_size
from pcu_core.wells.files import is_utf16, to_utf8
from pcu_core.wells.formats.assembly import assemble_well, depth_position, depth_unit_of
from pcu_core.wells.formats.las_data import DataSection
from pcu_core.wells.formats.las_header import HeaderItem, LasHeader, Section
from pcu_core.wells.names import bare
from pcu_core.wells.units import length_unit, unit_key
from pcu_core.wells.well import Curve, Notice, Well

_SECTION = re.compile(rb"(?i)(^|[\r\n]|\xef\xbb\xbf|\xff\xfe|\xfe\xff)[ \t]*~ ?[VWCAL]")
# Everything before the first word that is a number: headings, units, ruled lines and comments.
_WORDY_LINES = re.compile(rb"(?:#.*|[\s,;\"]|(?![-+.]*\d)[^\s,;]++)*+")
_TIME_UNITS = {"s", "sec", "ms", "msec", "min", "h", "hr", "d"}


def is_las(data: bytes) -> bool:
    return not data.startswith((b"PK", b"\xd0\xcf")) and bool(_SECTION.search(data[:65536].replace(b"\0", b"")))


def read_header(data: bytes) -> LasHeader:
    if is_utf16(data):
        data = to_utf8(data)  # In the other encodings the numbers are ASCII, and need no decoding.
    if re.search(rb"\r[^\r\n]", data[:65536]):
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return LasHeader(data)


def read_las(data: bytes, fallback_name: str, is_wanted: Callable[[str], bool]) -> list[Well]:
    """One well for each log section."""
    header = read_header(data)
    sections = [section for section in header.sections if section.is_log_data]
    if not sections:
        others = ", ".join(f"~{section.label}" for section in header.sections if "_DATA" in section.label)[:200]
        only = f", only {others}" if others else ""
        raise InputError(f"it has no log data section (~A or ~Log_Data){only}. Export the logs again as LAS 2.0.")
    if len(header.all_values("WELL")) > 1:
        raise InputError("it holds several LAS files one after another. Save each well as a file of its own.")
    return [_read_section(header, section, fallback_name, is_wanted) for section in sections]


def index_position(names: Sequence[str], first_unit: str) -> int:
    """Which curve holds measured depth: the first, unless it is something else and another is named so."""
    first = bare(names[0])
    if unit_key(first_unit) in _TIME_UNITS or re.search("TIM|DATE|TWT", first):
        raise InputError(f"it is indexed by time ({names[0]}), not by depth. Export the logs against measured depth.")
    position = 0 if depth_position(names[:1]) == 0 else depth_position(names)
    if position is not None:
        return position
    if "TVD" in first or not (length_unit(first_unit) or re.match("DEP|INDEX|MD", first)):
        raise InputError(f"its first curve, {names[0]}, is not measured depth. Export the logs against measured depth.")
    return 0


def _read_section(header: LasHeader, section: Section, fallback_name: str, is_wanted: Callable[[str], bool]) -> Well:
    items = header.curves_of(section)
    check_log_size(0, len(items))
    names = [item.name for item in items]
    depth = index_position(names, items[0].unit)
    wanted = [position for position, name in enumerate(names) if position == depth or is_wanted(name)]
    columns = _data_section(header, section, items).read(wanted, depth)
    notices = [Notice("warning", f"{names[n]}: {column.remark}.") for n, column in columns.items() if column.remark]
    limit_units = [header.item(name).unit for name in ("STRT", "STOP", "STEP") if depth == 0]
    unit = depth_unit_of(items[depth].unit, limit_units, notices)
    index = Curve(names[depth], unit, columns.pop(depth).values, f"{items[depth].unit} {items[depth].description}")
    curves = [Curve(names[n], items[n].unit, column.values, items[n].description) for n, column in columns.items()]
    if depth == 0 and index.is_numeric:
        notices += _range_notices(header, index.values)
    if _ends_within_a_number(header.data[max(section.start, section.end - 20_000) : section.end]):
        notices.append(
            Notice("warning", "The last value is shorter than those above it. The file may have been cut short.")
        )
    if not header.well_name:
        notices.append(Notice("info", "The header names no well, so the name comes from the file."))
    name = header.well_name or fallback_name
    return assemble_well(name, index, curves, uwi=header.uwi, null=header.number("NULL"), notices=notices)


def _data_section(header: LasHeader, section: Section, items: Sequence[HeaderItem]) -> DataSection:
    """Where the numbers lie. Headings on or under the ~A line must not contradict the declared order."""
    declared = [bare(item.name) for item in items]
    text = _WORDY_LINES.match(header.data, section.start, min(section.end, section.start + 65536))
    start = section.start + (text[0].rfind(b"\n") + 1 if text else 0)
    lines = header.data[section.start : start].decode("ascii", "replace").splitlines()
    for line in (section.title.partition(" ")[2], *lines):
        headings = [bare(word) for word in re.split(r"[\s,;]+", line) if bare(word)]
        order = [declared.index(name) for name in headings if declared.count(name) == headings.count(name) == 1]
        if len(headings) == len(declared) and order != sorted(order):
            raise InputError("its ~A headings and its ~Curve section give the curves in different orders. Correct one.")
    wrapped = header.item("WRAP").value.upper().startswith("Y")
    return DataSection(header.data, start, section.end, len(items), wrapped, header.item("DLM").value)


def _ends_within_a_number(tail: bytes) -> bool:
    *above, last = tail.split(b"\n")[-4:]
    widths = {len(line.rstrip()) for line in above}
    return len(above) == 3 and len(widths) == 1 and bool(re.search(rb"[\d.-]$", last)) and len(last) < min(widths)


def _range_notices(header: LasHeader, depth: Floats) -> Iterator[Notice]:
    if not np.isfinite(depth[[0, -1]]).all():
        return
    first, last = float(depth[0]), float(depth[-1])
    step = abs(last - first) / max(len(depth) - 1, 1)
    for name, verb, actual in (("STRT", "start", first), ("STOP", "stop", last)):
        stated = header.number(name)
        if stated is not None and stated != header.number("NULL") and abs(stated - actual) > max(0.9 * step, 0.01):
            cut = " The file may have been cut short." if name == "STOP" else ""
            yield Notice("warning", f"{name} is {stated:.10g}, but the data {verb} at {actual:.10g}.{cut}")
    stated = abs(header.number("STEP") or 0)
    if stated and step and abs(stated - step) > 0.01 * step:
        yield Notice("info", f"STEP is {stated:g}, but the data's mean step is {step:.4g}. The data's depths are used.")

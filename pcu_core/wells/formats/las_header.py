"""The sections of a LAS file, and the items in its header. lasio splits each line."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from lasio.reader import read_header_line

from pcu_core.errors import InputError
from pcu_core.limits import MAX_HEADER_BYTES, check_limit
from pcu_core.wells.files import to_utf8
from pcu_core.wells.mapping import is_known_unit
from pcu_core.wells.names import is_placeholder, parent_key, well_key

_LONGEST_LINE = 500
_MOST_SECTIONS = 2000
_LOG_DATA = re.compile(r"A(?!\w*_(DEF|PAR))(SC\w*|(?!\w*_DATA)\w*)|LOG(_DATA)?")
_LOG_DEFINITION = re.compile(r"C|CURV\w*|CRV\w*|CHANNEL\w*|LOG_DEFINITION")
_LABEL = re.compile(
    r"(?i)(well(bore)?(\s*name)?( (or|and|&) (number|no\.?))?|name( of (the )?well)?|(номер )?скважин[аы]"
    r"|unique well id\w*|uwi|api( number)?)?(\s*\{\w*\})?"
)


@dataclass(frozen=True)
class HeaderItem:
    name: str
    unit: str
    value: str
    description: str
    line: str = ""


@dataclass(frozen=True)
class Section:
    """A title such as ``Log_Data[2] | Log_Definition[2]``, and where the lines under it lie in the file."""

    title: str
    start: int
    end: int

    @property
    def label(self) -> str:
        return re.split(r"[\s|]", self.title.upper())[0]

    @property
    def kind(self) -> str:
        return re.split(r"\W", self.label)[0]

    @property
    def is_log_data(self) -> bool:
        return bool(_LOG_DATA.fullmatch(self.kind))


class LasHeader:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.sections = _find_sections(data)
        self._parsed = [section for section in self.sections if _is_parsed(section)]
        size = sum(section.end - section.start for section in self._parsed)
        check_limit(size, MAX_HEADER_BYTES, "bytes of header", "Check that ~A stands above the data.")

    def item(self, name: str) -> HeaderItem:
        """An item of the version or well section; blank if there is none."""
        return self._items.get(name, HeaderItem(name, "", "", ""))

    def all_values(self, name: str) -> set[tuple[str, str]]:
        """What each section that has the item gives for it."""
        firsts = (next((item for item in items if item.name.upper() == name), None) for items in self._general)
        return {(item.value, item.description) for item in firsts if item}

    def number(self, name: str) -> float | None:
        item = self.item(name)
        for text in (item.value, item.unit, item.description):
            with suppress(ValueError):
                return float(text.replace(",", "."))
        return None

    def text(self, name: str) -> str:
        """A value exactly as written. LAS 1.2 puts it after the colon, though not every writer knows."""
        rest = re.sub(r"^[^.:]*[.:]", "", self.item(name).line)
        labelled = _LABEL.fullmatch(rest.partition(":")[0].strip())
        parts = rest.split(":", 1) if labelled else re.split(r"\s:|:(?=[^:]*$)", rest, maxsplit=1)
        before, after = parts[0].strip(), "".join(parts[1:]).strip()
        is_old = (self.number("VERS") or 2) < 2
        value = after if (is_old or (labelled and before)) and not _LABEL.fullmatch(after) else before
        return "" if is_placeholder(value) or _LABEL.fullmatch(value) else re.sub(r'^"(.+)"$', r"\1", value)

    @property
    def uwi(self) -> str:
        return self.text("UWI") or self.text("API")

    @property
    def well_name(self) -> str:
        """The wellbore's name where it is a sidetrack of the well, so that the two are never taken for one."""
        well, wellbore = self.text("WELL") or self.text("WN"), self.text("WBN") or self.text("WELLBORE")
        if wellbore and (not well or (well_key(wellbore) != parent_key(wellbore) == well_key(well))):
            return wellbore
        return well or self.uwi

    def curves_of(self, data: Section) -> list[HeaderItem]:
        """The curves that a data section declares: by name in LAS 3, and otherwise the nearest above."""
        wanted = data.title.upper().partition("|")[2].strip()
        definitions = [section for section in self._parsed if _LOG_DEFINITION.fullmatch(section.kind)]
        definitions = [section for section in definitions if section.label == wanted] or definitions
        above = [section for section in definitions if section.start < data.start]
        curves = [_as_curve(item) for section in above[-1:] or definitions[:1] for item in self._read(section)]
        if not curves:
            raise InputError("it declares no curves. Add a ~Curve section that names each column.")
        return curves

    @cached_property
    def _general(self) -> list[list[HeaderItem]]:
        return [self._read(section) for section in self._parsed if section.kind.startswith(("V", "W"))]

    @cached_property
    def _items(self) -> dict[str, HeaderItem]:
        return {item.name.upper(): item for items in reversed(self._general) for item in reversed(items)}

    @cached_property
    def _texts(self) -> list[str]:
        """Decoded together, since a section alone is too short to show its encoding."""
        joined = b"\n~\n".join(self.data[section.start : section.end] for section in self._parsed)
        return to_utf8(joined.replace(b"\0", b" ")).decode().split("\n~\n")

    def _read(self, section: Section) -> list[HeaderItem]:
        text = self._texts[self._parsed.index(section)]
        lines = (line.strip(" \t\r\x1a")[:_LONGEST_LINE] for line in text.split("\n"))
        return [_read_item(line) for line in lines if line and not line.startswith("#")]


def _is_parsed(section: Section) -> bool:
    is_general = section.kind.startswith(("V", "W")) and not section.kind.endswith(("_DATA", "_DEFINITION"))
    return is_general or bool(_LOG_DEFINITION.fullmatch(section.kind))


def _find_sections(data: bytes) -> list[Section]:
    marks: list[int] = []
    position = data.find(b"~")
    while position >= 0:
        before = data[max(0, position - _LONGEST_LINE) : position].rpartition(b"\n")[2]
        if not before.strip(b" \t\f\xef\xbb\xbf"):
            marks.append(position)
            check_limit(len(marks), _MOST_SECTIONS, "sections or more")
        position = data.find(b"~", _line_end(data, position))
    return [
        Section(data[mark + 1 : _line_end(data, mark)].decode("ascii", "replace").strip(), _line_end(data, mark), end)
        for mark, end in zip(marks, [*marks[1:], len(data)], strict=False)
    ]


def _line_end(data: bytes, position: int) -> int:
    return data.find(b"\n", position) + 1 or len(data)


def _read_item(line: str) -> HeaderItem:
    if "." not in line and ":" not in line:
        return HeaderItem(line, "", "", "")
    fields = read_header_line(line, section_name="Well")
    return HeaderItem(fields["name"], fields["unit"], fields["value"], fields["descr"], line)


def _as_curve(item: HeaderItem) -> HeaderItem:
    """Mend a unit that is bracketed, touches the colon, or stands after a space."""
    unit = item.unit.partition(":")[0].strip("[]()")
    if not is_known_unit(unit) and is_known_unit(unit + item.value):
        unit = f"{unit} {item.value}".strip()
    return HeaderItem(item.name, unit, item.value, item.description)

"""A table of text under its headings, from a CSV file or a worksheet, whatever stands above or below it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, product

import numpy as np
import pyarrow as pa

from pcu_core.arrays import Floats, Ints
from pcu_core.errors import InputError
from pcu_core.limits import MAX_TEXT_LENGTH
from pcu_core.wells.arrow import encoded, matches, to_arrow
from pcu_core.wells.formats.cells import NO, YES, Column, DecimalMark, decimal_mark, is_null, parse_column, tidied
from pcu_core.wells.names import bare
from pcu_core.wells.sheets.headings import WELL_OR_LOG, Role, count_logs, depth_columns, is_number, positions_of
from pcu_core.wells.sheets.rows import WELL_LABEL, stated
from pcu_core.wells.units import length_unit

_MEASURE = rf'(?i)0|-9+|-?\d*[.,]\d+|[\d .,/]+(in\w*|mm|")?(?<!\d)|good|bad|{YES}|{NO}'
_VERTICAL = re.compile(r"(?i)\bdepths?( are| in| are in| reference| type)[ \t:=]+\(?(m|ft)? ?TVD")
_UNIT_STATEMENTS = (
    r"\b(?:depths?[ _](?:are )?(?:in|units?)|units? (?:in|of) depths?)[ \t:=]+(\w+)",
    r"(?<![xy] )(?<!coordinate )\bunits?[ \t:=]+(?!in )(\w+)",
    r"\((\w+) ?MD\)",
)


@dataclass(frozen=True, eq=False)
class Sheet:
    """`title` is the text above the headings; `short_lines` end before the headings do."""

    name: str
    title: str
    headings: list[str]
    units: list[str]
    cells: list[pa.Array]
    lines: Ints
    short_lines: Sequence[int] = ()

    def position(self, role: Role) -> int | None:
        positions = list(dropwhile(self._is_log, positions_of(role, self.headings)))
        for first, other in product(positions[:1], positions[1:]):
            is_twin = len({(bare(self.headings[n]), self.units[n]) for n in (first, other)}) == 1
            if is_twin and not self.cells[other].equals(self.cells[first]):
                raise InputError(f"two columns are headed {self.headings[first]}. Rename or remove one.")
        return next(iter(positions), None)

    def column(self, position: int) -> Column:
        try:
            return parse_column([self.cells[position]], self._decimal_mark)
        except InputError as error:
            raise InputError(f"in column {self.headings[position]}, {error}") from None

    def depths(self, position: int) -> Floats:
        """A column in which every cell must be a number or a null, and which nothing calls vertical."""
        self._check_measured(position)
        column = self.column(position)
        if column.values.dtype.kind == "f" and not len(column.unreadable):
            self._check_thousands(position, column.values)
            return column.values
        filled = np.flatnonzero(~is_null(self.cells[position]))
        words = (row for row in filled if not is_number(self.cells[position][int(row)].as_py()))
        row = int(column.unreadable[0] if len(column.unreadable) else next(words, filled[0]))
        raise InputError(
            f"line {self.lines[row]} has {self.cells[position][row].as_py()[:40]!r} under {self.headings[position]}, "
            "which is not a number. Correct or remove the line."
        )

    def words(self, position: int | None, fill_down: bool = False) -> tuple[list[str], Ints]:
        """A column's different texts, exactly as written, and which each row has. Merged cells need `fill_down`."""
        if position is None:
            return [""], np.zeros(len(self.lines), int)
        words, codes = encoded(tidied(self.cells[position]))
        if fill_down and "" in words:
            codes = codes[np.maximum.accumulate(np.where(codes != words.index(""), np.arange(len(codes)), 0))]
        return [word[:MAX_TEXT_LENGTH].replace("\u00a0", " ") for word in words], codes

    def wells(self, fallback_name: str) -> tuple[list[str], Ints]:
        """The same for the names of the wells."""
        names, codes = self.words(self.position("well"), fill_down=True)
        if rounded := next((name for name in names if re.fullmatch(r"\d[.,]\d+E\+\d+", name)), None):
            raise InputError(f"a spreadsheet has rounded a well's number to {rounded}. Save that column as text.")
        return names if any(names) else [fallback_name] * len(names), codes

    @property
    def well_name(self) -> str:
        return stated(WELL_LABEL, self.title)

    @property
    def null(self) -> float | None:
        text = stated("null(?: value)?", self.title).replace(",", ".")
        return float(text) if re.fullmatch(r"-?\d+\.?\d*", text) else None

    @property
    def depth_unit(self) -> str:
        """The unit that the title gives for depths, as in "Depth unit: ft" or "All depths in metres"."""
        found = (unit for pattern in _UNIT_STATEMENTS for unit in re.findall(pattern, self.title, re.IGNORECASE))
        return next(filter(length_unit, found), "")

    def _is_log(self, position: int) -> bool:
        """Whether a column headed API, BH or HOLE holds gamma ray, bad-hole flags or hole sizes, and not wells."""
        if (heading := bare(self.headings[position])) not in WELL_OR_LOG:
            return False
        words = list(filter(None, self.words(position)[0][:1000]))
        pattern = r"-?\d{0,5}([.,]\d+)?" if heading == "API" else _MEASURE
        if 2 * sum(bool(re.fullmatch(pattern, word)) for word in words) >= len(words):
            return True
        stands_among_logs = count_logs(self.headings) and position > depth_columns(self.headings)[0]
        if heading != "API" and stands_among_logs and all(map(is_number, words)):
            raise InputError(f"{self.headings[position]} may number wells or be a log. Head it WELL, or rename it.")
        return False

    def _check_measured(self, position: int) -> None:
        datums = (self.cells[n] for role in ("datum", "unit") for n in positions_of(role, self.headings)[:1])
        is_vertical = _VERTICAL.search(self.title) or any(matches(cells, "(?i)TVD").any() for cells in datums)
        if is_vertical and "MD" not in f"{self.headings[position]} {self.units[position]}".upper():
            raise InputError("its depths are TVD. Give measured depths, in a column headed MD.")

    def _check_thousands(self, position: int, depths: Floats) -> None:
        """A depth of 1.524 is more likely 1524 than not, unless the table shows elsewhere that points are decimal."""
        doubtful = np.flatnonzero(matches(self.cells[position], r"^ *[1-9]\.\d{3} *$") & (depths < 10))
        if len(doubtful) and self._decimal_mark is None and not ((depths >= 10) & (depths % 1 > 0)).any():
            raise InputError(
                f"on line {self.lines[doubtful[0]]}, {depths[doubtful[0]]:.3f} could have a decimal point or a "
                "thousands separator. Save the table without thousands separators."
            )

    @cached_property
    def _decimal_mark(self) -> DecimalMark | None:
        rows = to_arrow(np.arange(0, len(self.lines), len(self.lines) // 200 + 1))
        return decimal_mark(pa.concat_arrays([cells.take(rows) for cells in self.cells]))

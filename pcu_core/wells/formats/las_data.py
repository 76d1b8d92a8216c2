"""The data section of a LAS file. Every row must match the declared curves, or the file is refused."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.errors import InputError
from pcu_core.limits import MAX_ROWS, check_limit, check_log_size
from pcu_core.wells.arrow import slices_of, to_arrow, try_numbers
from pcu_core.wells.files import to_utf8
from pcu_core.wells.formats.cells import Column, parse_column

_BLOCK_BYTES = 1 << 20  # small enough to stay in the processor's cache
_LONGEST_LINE = 4 << 20
_COMMENT = re.compile(rb"(?m)^[ \t]*#(?!N/A|#+[ \t]+[-\d]).*|[ \t]#[ \t][A-Za-z].*")
# A minus that begins a decimal number or a null, hard against the value before. Dates and exponents do not match.
_RUN_ON = re.compile(rb"-(?<=[\d.*]-)(?=\d*[.,]\d|9{3,}\b)")
_OVERFLOW = re.compile(rb"(?<=\d)(?=\*{3})|(?<=\*{3})(?=\d)")
_DELIMITERS = {"TAB": b"\t", "SEMICOLON": b";", "COMMA": b","}
_NEWLINE, _SPACE, _QUOTE, _MINUS = b'\n "-'


@dataclass(frozen=True)
class DataSection:
    data: bytes
    start: int
    end: int
    width: int
    wrapped: bool
    declared_delimiter: str

    def read(self, wanted: Collection[int], depth: int) -> dict[int, Column]:
        """The wanted columns, by position."""
        self._check_size()
        delimiter, wrapped = self._layout()
        pieces: dict[int, list[pa.Array]] = {position: [] for position in wanted}
        counts, seen = [np.empty(0, np.int32)], 0
        for block in self._blocks():
            cells, per_line = self._split(block, delimiter)
            counts.append(per_line.astype(np.int32))
            if not wrapped and self._uneven(per_line).any():
                raise self._uneven_line(np.concatenate(counts))
            total = int(per_line.sum())
            check_log_size((seen + total) // self.width, self.width)
            for position, column in pieces.items():
                rows = np.arange(2 * ((position - seen) % self.width), 2 * total, 2 * self.width)
                column.append(try_numbers(cells.take(to_arrow(rows))))
            seen += total
        if not seen:
            raise InputError("its ~A section holds no data. Export the logs again, with their data.")
        columns = {position: parse_column(pieces.pop(position), None, grouping=False) for position in list(pieces)}
        self._check_rows(np.concatenate(counts), columns[depth], wrapped)
        return columns

    def _split(self, block: bytes, delimiter: bytes) -> tuple[pa.Array, Ints]:
        if not delimiter:
            return _split_at_blanks(block)
        cells, per_line = _split_at(block, delimiter, self.width)
        if delimiter == b"\t" and self._uneven(per_line).any():  # tabs that only line the columns up
            padded = _split_at_blanks(block)
            return (cells, per_line) if self._uneven(padded[1]).any() else padded
        return cells, per_line

    def _uneven(self, counts: Ints) -> Mask:
        return np.asarray((counts != 0) & (counts != self.width))

    def _check_size(self) -> None:
        lines = self.data.count(b"\n", self.start, self.end) if self.end - self.start > MAX_ROWS else 0
        check_log_size(lines // self.width if self.wrapped else lines, self.width)

    def _blocks(self) -> Iterator[bytes]:
        start, size = self.start, _BLOCK_BYTES * (1 + self.width // 100)  # each column of a block has a fixed cost
        while start < self.end:
            end = self.data.find(b"\n", start + size, self.end) + 1 or self.end
            check_limit(end - start - size, _LONGEST_LINE, "bytes in one line", "Check its line ends.")
            block = self.data[start:end]
            block = block if block.isascii() else to_utf8(block).replace("\u00a0".encode(), b" ")
            yield _COMMENT.sub(b"", block) if b"#" in block else block
            start = end

    def _layout(self) -> tuple[bytes, bool]:
        """The delimiter (none for blanks) and whether rows wrap. The first line outweighs the header."""
        head = next(self._blocks(), b"")[:65536]
        line = head.lstrip().partition(b"\n")[0].rstrip(b"\r ")
        words = line.split()
        declared = _DELIMITERS.get(self.declared_delimiter.upper())
        for delimiter in _DELIMITERS.values():
            is_decimal = delimiter == b"," and len(words) > 1 and not re.search(rb',\s|\s,|"|\.\S*,|,\S*\.', line)
            fits = len(line.rstrip(delimiter).split(delimiter)) <= self.width <= line.count(delimiter) + 1
            if delimiter in line and fits and (delimiter == declared or not is_decimal):
                return delimiter, False
        if self.wrapped and declared and declared != b"\t" and declared in head:
            return declared, True
        between_numbers = re.search(rb"\d ?(;) ?-?\d", head) or re.search(rb"\.\d+ ?(,) ?-?\d", head)
        if len(words) != self.width and between_numbers:
            return between_numbers[1], self.wrapped
        return b"", len(words) != self.width and (self.wrapped or (len(words) == 1 and line.count(b",") < 2))

    def _check_rows(self, counts: Ints, depth: Column, wrapped: bool) -> None:
        ends = np.cumsum(counts)
        if wrapped or self.wrapped:
            self._check_short_lines(counts)
            self._check_wrapping(ends, depth.values if depth.values.dtype.kind == "f" else np.empty(0))
        if len(depth.unreadable):
            line = self._line_number(np.searchsorted(ends, depth.unreadable[0] * self.width, side="right"))
            raise InputError(f"line {line} has a depth that is not a number. Correct or remove the line.")

    def _check_short_lines(self, counts: Ints) -> None:
        """If depths follow one another at fewer lines than a row takes, the rows lack columns."""
        head = self.data[self.start : min(self.end, self.start + 65536)].split(b"\n")[:-1]
        filled = np.flatnonzero(counts[: len(head)])
        firsts = [float(found[0]) if (found := re.match(rb"\s*\d+\.?\d*", head[row])) else np.nan for row in filled]
        for period, held in enumerate(np.cumsum(counts[filled]), 1):
            steps = np.diff(firsts[::period])
            if held >= self.width or len(steps) < 4:
                return
            if (steps > 0).all() or (steps < 0).all():
                raise InputError(
                    f"the row at line {self._line_number(filled[0])} has {held} values, but {self.width} curves are "
                    "declared. Correct the ~Curve section, or export the file again."
                )

    def _check_wrapping(self, ends: Ints, depth: Floats) -> None:
        """Rows may wrap anyhow, so long as they come out whole and their depths in order."""
        starts = np.arange(0, ends[-1], self.width)
        astray = starts[1:][~np.isin(starts[1:], ends)]
        with np.errstate(all="ignore"):
            steps = np.sign(np.diff(depth))
        turns = starts[1:][: len(steps)][steps != steps[:1]]
        per_line = np.diff(ends, prepend=0)
        first_lines = per_line[np.searchsorted(ends, starts, side="right")]
        is_regular = not len(astray) and per_line.max() > 1 and not np.ptp(first_lines)
        zigzags = np.count_nonzero(np.diff(steps[steps != 0])) > 2 + len(steps) / 4
        is_sound = not len(turns) and (len(depth) > 2 or not len(astray))
        if ends[-1] % self.width == 0 and (is_sound or (is_regular and not zigzags)):
            return
        first_bad = min([*astray[:1], *turns[:1], starts[-1] + self.width]) - self.width
        raise InputError(
            f"the wrapped row at line {self._line_number(np.searchsorted(ends, first_bad, side='right'))} does not "
            f"hold the {self.width} declared curves. Correct the row or the ~Curve section, or export the file again."
        )

    def _uneven_line(self, counts: Ints) -> InputError:
        row = np.flatnonzero(self._uneven(counts))[0]
        return InputError(
            f"line {self._line_number(row)} has {counts[row]} values, but {self.width} curves are declared. "
            "Correct the line or the ~Curve section, or export the file again."
        )

    def _line_number(self, row: int | np.integer) -> int:
        return self.data.count(b"\n", 0, self.start) + int(row) + 1


def _cells(block: bytes, edges: Ints) -> pa.Array:
    """A view of the block in which values, at even positions, alternate with what lies between them."""
    return slices_of(block, edges if len(edges) else np.zeros(1, np.int64))


def _quoted(codes: Ints) -> Mask:
    """Whether each byte lies between a line's double quotes."""
    quotes = np.cumsum(codes == _QUOTE)
    return ((quotes - np.maximum.accumulate(np.where(codes == _NEWLINE, quotes, 0))) % 2).astype(bool)


def _split_at_blanks(block: bytes) -> tuple[pa.Array, Ints]:
    """The values, and how many each line has."""
    block = _OVERFLOW.sub(b" ", block) if b"*" in block else block
    codes = np.frombuffer(block, np.uint8)
    filled = codes > _SPACE
    if ((codes[1:] == _MINUS) & filled[:-1]).any():
        block = _RUN_ON.sub(b" -", block)
        codes = np.frombuffer(block, np.uint8)
        filled = codes > _SPACE
    if b'"' in block:
        filled |= _quoted(codes)
    padded = np.concatenate([[False], filled, [False]])
    edges = np.flatnonzero(padded[1:] != padded[:-1])
    line_ends = np.flatnonzero(codes == _NEWLINE)
    if not block.endswith(b"\n"):
        line_ends = np.append(line_ends, len(codes))
    return _cells(block, edges), np.diff(np.searchsorted(edges, line_ends, side="right") // 2, prepend=0)


def _split_at(block: bytes, delimiter: bytes, width: int) -> tuple[pa.Array, Ints]:
    """The same for delimited lines, where an empty cell is a null and one more delimiter may end the line."""
    block = re.sub(rb"(?<![ \r\x1a])[ \r\x1a]++(?=\n)", b"", block if block.endswith(b"\n") else block + b"\n")
    codes = np.frombuffer(block, np.uint8)
    is_break = codes == delimiter[0]
    if b'"' in block:
        is_break &= ~_quoted(codes)
    ends = np.flatnonzero(is_break | (codes == _NEWLINE))
    starts = np.concatenate([[0], ends[:-1] + 1])
    last_cells = np.flatnonzero(codes[ends] == _NEWLINE)
    per_line = np.diff(last_cells, prepend=-1)
    is_spare = (starts[last_cells] == ends[last_cells]) & ((per_line != width) | (width == 1))
    edges = np.delete(np.column_stack([starts, ends]), last_cells[is_spare], axis=0)
    return _cells(block, edges.ravel()), per_line - is_spare

"""Columns of text become numbers, however people spell them. Arrow does the parsing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.errors import InputError
from pcu_core.limits import MAX_TEXT_LENGTH
from pcu_core.wells.arrow import encoded, matches, to_arrow, try_numbers

DecimalMark = Literal[".", ","]

_NULL = r"(?i)^([-*?#–—.]*|\(?(null|none|nil|nan|n/?a|n\.a\.?|n/?d|missing)\)?|#[\pL¡¿/0]+[!?]?|-?1\.#\w+|[+-]?inf\w*)$"
_NUMBER = r"^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$"
_COULD_BE_THOUSANDS = r"^[+-]?[1-9]\d{0,2}[.,]\d{3}$"
_FILLER = r"^-9{3,}\.|^0\.0*$"  # nulls and padding keep their point among decimal commas
_SURELY = {
    ".": r"^[+-]?(\d*|\d{1,3}([, ']\d{3})+)\.\d+([eE][+-]?\d+)?$",
    ",": r"^[+-]?(\d*|\d{1,3}([. ']\d{3})+),\d+([eE][+-]?\d+)?$",
}
_GROUPED = {".": r"^[+-]?[1-9]\d{0,2}([, ']\d{3})+(\.\d*)?$", ",": r"^[+-]?[1-9]\d{0,2}([. ']\d{3})+(,\d*)?$"}
YES = "true|yes|y|wahr|vrai|verdadero|verdadeiro|vero|waar|sann|истина|ja|oui|s[ií]|sim|да"
NO = "false|no|n|falsch|faux|falso|onwaar|usann|ложь|nein|nei|nee|non|não|нет"
_WORDS = {f"(?i)^({YES})$": "1", f"(?i)^({NO})$": "0"}


@dataclass(frozen=True, eq=False)
class Column:
    """Numbers or text. `unreadable` lists the rows of a numeric column that held something else, and are null."""

    values: NDArray[Any]
    unreadable: Ints
    remark: str = ""


def is_null(cells: pa.Array) -> Mask:
    return matches(tidied(cells), _NULL)


def tidied(cells: pa.Array) -> pa.Array:
    return pc.utf8_trim(cells, ' \t\r\n"\u00a0\u200b\x1a\0')


def decimal_mark(cells: pa.Array) -> DecimalMark | None:
    """The mark that a table's numbers show beyond doubt: 2,51 does, and 2,510 does not."""
    cells = _plain_signs(cells)
    telling = ~matches(cells, f"{_COULD_BE_THOUSANDS}|{_FILLER}")
    points, commas = ((matches(cells, _SURELY[mark]) & telling).sum() for mark in ".,")
    return "," if commas > points else "." if points else None


def parse_column(pieces: Sequence[pa.Array], mark: DecimalMark | None, grouping: bool = True) -> Column:
    """Join the pieces of a column as numbers, or as text if most of its cells are not numbers.

    `mark` is the rest of the table's decimal mark. Without `grouping`, a comma is decimal unless its own column has
    decimal points.
    """
    if mark != "," or not grouping:
        plain = pieces = [try_numbers(piece) for piece in pieces]
    else:  # a point among decimal commas needs a closer look
        plain = [try_numbers(pc.replace_substring(pc.replace_substring(piece, ".", "?"), ",", ".")) for piece in pieces]
    if all(piece.type == pa.float64() for piece in plain):
        return Column(_floats(plain), np.empty(0, int))
    cells = tidied(pa.concat_arrays([piece.cast(pa.large_string()) for piece in pieces]))
    null = is_null(cells)
    numbers = _as_numbers(_plain_signs(cells), null, mark, grouping)
    unreadable = np.flatnonzero(np.isnan(numbers) & ~null)
    if not len(unreadable):
        return Column(numbers, unreadable)
    if len(unreadable) > (numbers > -999).sum():  # nulls such as -999.25 stand among text too
        return _text_column(cells, null | (numbers <= -999))
    example = cells[int(unreadable[0])].as_py()[:40]
    return Column(numbers, unreadable, f"{len(unreadable)} cells that are not numbers, such as {example!r}, are null")


def _floats(pieces: Sequence[pa.Array]) -> Floats:
    return np.concatenate([np.empty(0), *(np.from_dlpack(piece) for piece in pieces if len(piece))])


def _plain_signs(cells: pa.Array) -> pa.Array:
    spaced = pc.replace_substring_regex(tidied(cells), "[\u00a0\u202f\u2009’]", " ")
    return pc.replace_substring_regex(spaced, r"^[−–](.+)$|^\(([\d.,]+)\)$|^([\d.,]+)-$", r"-\1\2\3")


def _as_numbers(cells: pa.Array, null: Mask, mark: DecimalMark | None, grouping: bool) -> Floats:
    if all(matches(cells, "|".join(_WORDS)) | null):
        for pattern, digit in _WORDS.items():
            cells = pc.replace_substring_regex(cells, pattern, digit)
    is_grouped = grouping or (matches(cells, ",").any() and decimal_mark(cells) == ".")
    cells = _without_grouping(cells, mark) if is_grouped else pc.replace_substring(cells, ",", ".")
    is_in_percent = matches(cells, "%").any() and matches(cells, r"^([2-9]|[1-9]\d+)(\.\d*)?$").any()  # 25% beside 30
    cells = pc.replace_substring_regex(cells, " ?%$", "" if is_in_percent else "e-2")
    cells = pc.replace_substring_regex(cells, r"^([+-]?[\d.]+)[dD]([+-]?\d+)$", r"\1e\2")  # Fortran's exponent
    is_number = np.flatnonzero(matches(cells, _NUMBER))
    numbers = np.full(len(cells), np.nan)
    numbers[is_number] = _floats([cells.take(to_arrow(is_number)).cast(pa.float64())])
    return numbers


def _without_grouping(cells: pa.Array, table_mark: DecimalMark | None) -> pa.Array:
    cells = pc.replace_substring_regex(cells, r"^(-999\.\d{3})$", r"\1e0")  # a null, and no thousands
    own_mark = decimal_mark(cells)
    if len(doubtful := np.flatnonzero(_read_two_ways(cells, own_mark, table_mark))):
        raise InputError(
            f"{cells[int(doubtful[0])].as_py()} could have a decimal mark or a thousands separator. "
            "Save it without thousands separators, and with decimal points."
        )
    mark = own_mark or table_mark or "."
    ungrouped = pc.replace_substring_regex(cells, "[, ']" if mark == "." else "[. ']", "")
    cells = pc.if_else(pc.match_substring_regex(cells, _GROUPED[mark]), ungrouped, cells)
    return pc.replace_substring(cells, ",", ".")


def _read_two_ways(cells: pa.Array, own_mark: DecimalMark | None, table_mark: DecimalMark | None) -> Mask:
    """Cells such as 2,455, unless the column or the table shows that their mark is decimal, or separates thousands."""
    mark, other = ",." if (own_mark or table_mark) == "," else ".,"
    doubtful = matches(cells, _COULD_BE_THOUSANDS) & matches(cells, f"[{other}]")
    if not doubtful.any() or not (own_mark or table_mark == "."):
        return doubtful
    has_thousands = (matches(cells, _GROUPED[mark]) & matches(cells, f"[{other}]") & ~doubtful).any()
    has_small_numbers = matches(cells, rf"^[+-]?\d{{0,2}}[{mark}]\d").any()
    return doubtful & has_small_numbers & ~has_thousands


def _text_column(cells: pa.Array, null: Mask) -> Column:
    words, codes = encoded(cells)
    text = np.array([word[:MAX_TEXT_LENGTH] for word in words])[codes]
    text[null] = ""
    is_cut = max(map(len, words)) > MAX_TEXT_LENGTH
    return Column(text, np.empty(0, int), f"text is cut to {MAX_TEXT_LENGTH} characters" if is_cut else "")

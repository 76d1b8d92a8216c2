"""The largest input that is accepted. Anything past a limit is refused before it is loaded."""

from pcu_core.errors import InputError

MEGABYTE = 1_000_000

MAX_FILE_BYTES = 1000 * MEGABYTE
MAX_UNPACKED_BYTES = 4000 * MEGABYTE
MAX_ZIP_MEMBERS = 20_000
MAX_WORKBOOK_BYTES = 500 * MEGABYTE  # unpacked
MAX_WORKBOOK_CELLS = 25_000_000
MAX_HEADER_BYTES = 10 * MEGABYTE
MAX_ROWS = 10_000_000
MAX_CURVES = 2000
MAX_VALUES = 250_000_000  # rows × curves
MAX_WELLS_IN_FILE = 20_000
MAX_LABEL_ROWS = 1_000_000
MAX_TEXT_LENGTH = 200
MAX_IMAGE_PIXELS = 150_000_000


def check_limit(amount: float, limit: float, what: str, remedy: str = "Split it into smaller files.") -> None:
    """Refuse an amount past its limit. The caller adds the file's name."""
    if amount > limit:
        raise InputError(f"it has {amount:,.0f} {what}, past the limit of {limit:,.0f}. {remedy}")


def check_log_size(rows: int, curves: int) -> None:
    check_limit(curves, MAX_CURVES, "curves", "Export only the curves that you need.")
    check_limit(rows, MAX_ROWS, "rows")
    check_limit(rows * curves, MAX_VALUES, "values", "Export fewer curves or a shorter interval.")

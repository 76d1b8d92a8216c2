"""Refusing input that is past a limit."""

from pcu_core.errors import InputError
from pcu_core.limits import MAX_CURVES, MAX_ROWS, MAX_VALUES


def check_limit(amount: float, limit: float, what: str, remedy: str = "Split it into smaller files.") -> None:
    """Refuse an amount past its limit. The caller adds the file's name."""
    if amount > limit:
        raise InputError(f"it has {amount:,.0f} {what}, past the limit of {limit:,.0f}. {remedy}")


def check_log_size(rows: int, curves: int) -> None:
    check_limit(curves, MAX_CURVES, "curves", "Export only the curves that you need.")
    check_limit(rows, MAX_ROWS, "rows")
    check_limit(rows * curves, MAX_VALUES, "values", "Export fewer curves or a shorter interval.")

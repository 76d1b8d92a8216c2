"""Words and numbers as the report and the printed log give them."""

import math
from importlib.metadata import version
from typing import Any

from pcu_core.study.result import Role, WellResult
from pcu_core.study.sums import summary_row

PRODUCT = f"PCU Pay Finder {version('pcu-payfinder')}"
ROLES: dict[Role, str] = {"blind": "Blind well", "training": "Training well", "unlabelled": "Unlabelled well"}


def number(value: Any, form: str = ",.1f") -> str:
    """
    >>> number(1234.56), number(float("nan")), number(0.5, ".0%")
    ('1,234.6', '–', '50%')
    """
    return "–" if value is None or math.isnan(value) else format(value, form)


def reviewed_net(result: WellResult) -> float:
    return float(result.thickness[result.flags("reviewed") == 1].sum())


def net_pay_sentence(result: WellResult) -> str:
    row, unit = summary_row(result), result.well.depth_unit
    if not row["JUDGED"]:
        return "The model could not judge this well."
    reviewed = f"; {number(reviewed_net(result))} {unit} after review" * bool(result.edits)
    cases = f"low case {number(row['NET_LOW'])}, high case {number(row['NET_HIGH'])}"
    return f"Net pay in the whole well, along the hole: {number(row['NET'])} {unit} ({cases}){reviewed}."


def review_sentence(result: WellResult) -> str:
    review, model = result.review, result.model
    unit = review.unit or result.well.depth_unit or "depth units"
    own = f"{model.threshold:.2f}, " if model else ""
    parts = [
        "Threshold " + (f"{own}the model's own" if review.threshold is None else f"{review.threshold:g}, set by hand"),
        f"breaks bridged up to {review.bridge:g} {unit}" * bool(review.bridge),
        f"beds under {review.min_thickness:g} {unit} dropped" * bool(review.min_thickness),
    ]
    return "; ".join(filter(None, parts)) + "."


def how_made(result: WellResult) -> str:
    about = result.model.about if result.model else ""
    return f"{about}. " * bool(about) + review_sentence(result)

"""From what a reviewer typed to the edits that it means."""

from dataclasses import replace

import numpy as np

from pcu_core.errors import InputError
from pcu_core.study.beds import find_runs
from pcu_core.study.result import WellResult
from pcu_core.study.review import Edit


def edits_for(result: WellResult, typed: Edit, interval: tuple[float, float]) -> list[Edit]:
    """Accepting confirms the flagged beds in the typed range. Trimming cuts ``interval`` back to that range."""
    if typed.action == "accept":
        return _flagged_beds(result, typed)
    return _offcuts(typed, *interval) if typed.action == "trim" else [typed]


def _flagged_beds(result: WellResult, typed: Edit) -> list[Edit]:
    depth, (tops, bases) = result.well.depth, result.edges
    flagged = np.fmax(result.flags("pred"), result.flags("reviewed")) == 1
    first, last = find_runs(result.edges, flagged & (depth >= typed.top) & (depth < typed.base))
    if not first.size:
        raise InputError("Nothing is flagged in that range, so there is nothing to accept. Press Add to make it pay.")
    beds = zip(tops[first].tolist(), bases[last].tolist(), strict=True)
    return [replace(typed, top=max(top, typed.top), base=min(base, typed.base)) for top, base in beds]


def _offcuts(kept: Edit, top: float, base: float) -> list[Edit]:
    if kept.top >= base or kept.base <= top:
        raise InputError(
            "That range lies outside the interval, so trimming would leave nothing. Press Reject for that."
        )
    pieces = [(top, kept.top), (kept.base, base)]
    offcuts = [replace(kept, top=start, base=end) for start, end in pieces if start < end]
    if not offcuts:
        raise InputError("To trim, first move the top down or the base up.")
    return offcuts

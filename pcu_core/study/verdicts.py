"""From what a reviewer typed to the edits that it means."""

from dataclasses import replace

import numpy as np

from pcu_core.errors import InputError
from pcu_core.study.beds import TOLERANCE, find_runs
from pcu_core.study.result import WellResult
from pcu_core.study.review import Edit


def edits_for(result: WellResult, typed: Edit, interval: tuple[float, float]) -> list[Edit]:
    """Accepting confirms the flagged beds in the typed range. Trimming cuts the beds in ``interval`` back to it."""
    if typed.action == "accept":
        return _flagged_beds(result, typed)
    return _offcuts(result, typed, interval) if typed.action == "trim" else [typed]


def _flagged_beds(result: WellResult, typed: Edit) -> list[Edit]:
    depth, (tops, bases) = result.well.depth, result.edges
    flagged = np.fmax(result.flags("pred"), result.flags("reviewed")) == 1
    first, last = find_runs(result.edges, flagged & (depth >= typed.top) & (depth < typed.base))
    if not first.size:
        raise InputError("Nothing is flagged in that range, so there is nothing to accept. Press Add to make it pay.")
    beds = zip(tops[first].tolist(), bases[last].tolist(), strict=True)
    return [replace(typed, top=max(top, typed.top), base=min(base, typed.base)) for top, base in beds]


def _offcuts(result: WellResult, kept: Edit, interval: tuple[float, float]) -> list[Edit]:
    first, last = find_runs(result.edges, result.flags("reviewed") == 1)
    tops, bases = result.edges[0][first], result.edges[1][last]
    touched = (tops < min(kept.base, interval[1]) - TOLERANCE) & (bases > max(kept.top, interval[0]) + TOLERANCE)
    if not touched.any():
        raise InputError("That range holds none of the interval, so trimming would leave nothing. Reject it instead.")
    pieces = [(float(tops[touched][0]), kept.top), (kept.base, float(bases[touched][-1]))]
    offcuts = [replace(kept, top=top, base=base) for top, base in pieces if base - top > TOLERANCE]
    if not offcuts:
        raise InputError("To trim, first move the top down or the base up.")
    return offcuts

"""How well flags match labels."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass

import numpy as np

from pcu_core.arrays import Floats
from pcu_core.study.beds import find_runs, run_totals
from pcu_core.study.intervals import DEPTH_DECIMALS
from pcu_core.study.result import MODEL_OUTPUTS, Output, Row, WellResult
from pcu_core.wells.tables import Zone
from pcu_core.wells.units import DepthUnit, depth_factor

POOLED = "All blind wells"


@dataclass(frozen=True)
class Scores:
    """Counts of labelled samples. A ratio with nothing to divide by is NaN."""

    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int

    @property
    def precision(self) -> float:
        return _ratio(self.true_positives, self.true_positives + self.false_positives)

    @property
    def recall(self) -> float:
        return _ratio(self.true_positives, self.true_positives + self.false_negatives)

    @property
    def f1(self) -> float:
        return _ratio(2 * self.true_positives, 2 * self.true_positives + self.false_positives + self.false_negatives)

    @property
    def samples(self) -> int:
        return self.true_positives + self.false_positives + self.false_negatives + self.true_negatives


def score_flags(labels: Floats, flags: Floats) -> Scores:
    """Score over the labelled samples. One that the model could not judge counts as not flagged.

    F1 = 2 TP / (2 TP + FP + FN)

    >>> scores = score_flags(np.array([1, 1, 0, np.nan]), np.array([1, np.nan, 0, 1]))
    >>> scores.precision, scores.recall
    (1.0, 0.5)
    """
    pay, barren, flagged = labels == 1, labels == 0, flags == 1
    return Scores(*(int(np.sum(kind)) for kind in (pay & flagged, barren & flagged, pay & ~flagged, barren & ~flagged)))


def score_rows(results: Iterable[WellResult], outputs: Sequence[Output] = MODEL_OUTPUTS) -> list[Row]:
    """A row for each output in each labelled well, then, if several wells are blind, for those pooled.

    A labelled bed is found when any of it is flagged. Net pay is summed over labelled rock only, and
    NET_ERROR = NET_PREDICTED / NET_LABELLED − 1.
    """
    labelled = [result for result in results if result.labels is not None and not np.isnan(result.labels).all()]
    groups = [(result.well.name, [result]) for result in labelled]
    blind = [result for result in labelled if result.role == "blind"]
    if len(blind) > 1:
        groups.append((POOLED, blind))
    return [_row(name, group, output) for name, group in groups for output in outputs]


def unscored_pay(result: WellResult) -> dict[str, float]:
    """Flagged thickness in a labelled well's unlabelled rock, by zone, thickest first. No score counts it."""
    if result.labels is None:
        return {}
    flagged = np.where((result.flags("reviewed") == 1) & np.isnan(result.labels), result.thickness, 0)
    totals: defaultdict[str, float] = defaultdict(float)
    for zone in result.layers or [Zone("", -np.inf, np.inf)]:
        totals[zone.name] += flagged[slice(*np.searchsorted(result.well.depth, [zone.top, zone.base]))].sum()
    return dict(sorted(((name, float(net)) for name, net in totals.items() if net), key=lambda each: -each[1]))


def _row(name: str, results: list[WellResult], output: Output) -> Row:
    unit = results[0].well.depth_unit
    totals = np.sum([_totals(result, output, unit) for result in results], axis=0)
    scores = Scores(*(int(count) for count in totals[:4]))
    found, missed, net_labelled, net_predicted = totals[4:].tolist()
    return {
        "WELL": name,
        "ROLE": results[0].role,
        "OUTPUT": output,
        "PRECISION": scores.precision,
        "RECALL": scores.recall,
        "F1": scores.f1,
        "BEDS_FOUND": int(found),
        "BEDS_MISSED": int(missed),
        "NET_LABELLED": round(net_labelled, DEPTH_DECIMALS),
        "NET_PREDICTED": round(net_predicted, DEPTH_DECIMALS),
        "NET_ERROR": _ratio(net_predicted, net_labelled) - 1,
        "UNIT": unit or "",
        "SAMPLES": scores.samples,
    }


def _totals(result: WellResult, output: Output, unit: DepthUnit | None) -> list[float]:
    """What adds up across wells: the four counts, beds found and missed, and labelled and predicted net pay."""
    labels, flags = np.asarray(result.labels), result.flags(output)
    found = run_totals(flags == 1, *find_runs(result.edges, labels == 1)) > 0
    own = result.well.depth_unit
    scale = depth_factor(own, unit) if bool(own) == bool(unit) else np.nan
    nets = [result.thickness[pay].sum() * scale for pay in (labels == 1, (flags == 1) & ~np.isnan(labels))]
    return [*astuple(score_flags(labels, flags)), found.sum(), (~found).sum(), *nets]


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else np.nan

"""Screen a basin: turn the files of each well into its exports."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from pcu_core.errors import InputError
from pcu_core.export.basin.survey import Job, refusal_of
from pcu_core.export.las import las_bytes
from pcu_core.export.tables import csv_lines
from pcu_core.study.intervals import interval_rows
from pcu_core.study.model import PayModel
from pcu_core.study.result import Row, WellResult
from pcu_core.study.review import Review
from pcu_core.study.sums import INTERPRETED, sum_rows, summary_row
from pcu_core.wells.families import LOG_FAMILIES
from pcu_core.wells.names import well_key
from pcu_core.wells.reading import Refusal, read_files
from pcu_core.wells.tables import Top, zones_in
from pcu_core.wells.units import DepthUnit, depth_factor
from pcu_core.wells.well import Well


@dataclass(frozen=True)
class Screened:
    """One well's exports. `intervals` and `sums` are lines of CSV, without a header."""

    name: str
    las: bytes
    intervals: bytes
    sums: bytes
    summary: Row
    net_metres: float
    judged: bool
    warnings: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Screening:
    """The task that every worker runs. `min_thickness` and `bridge`, in each well's unit, override the review's."""

    model: PayModel
    review: Review
    min_thickness: float | None = None
    bridge: float | None = None
    tops: dict[str, list[Top]] = field(default_factory=dict)
    with_logs: bool = False
    assumed_unit: DepthUnit | None = None

    def __post_init__(self) -> None:
        self._review_in(None)  # Refuses an impossible thickness once, not for every well.

    def __call__(self, job: Job) -> list[Screened | Refusal]:
        try:
            wanted = None if self.with_logs else (*self.model.features.curves, *LOG_FAMILIES, *INTERPRETED, "TVD")
            reading = read_files(job, curves=wanted)
            wells = reading.wells(self.assumed_unit)
        except Exception as error:
            return [refusal_of([path.name for path in job], error)]
        return [*reading.refusals, *(self._outcome(well, reading.tops) for well in wells)]

    def _outcome(self, well: Well, tops_beside: tuple[Top, ...]) -> Screened | Refusal:
        try:
            listed = tuple(top for key in {well_key(well.name), well_key(well.uwi)} for top in self.tops.get(key, ()))
            return self._screen(well, listed or tops_beside)
        except Exception as error:
            return refusal_of([source.file for source in well.sources], error)

    def _screen(self, well: Well, tops: tuple[Top, ...]) -> Screened:
        if well.depth_unit is None:
            raise InputError("its depth unit is missing or contradictory. Give --assume-depth-unit m or ft.")
        prediction, zones = self.model.predict(well, tops), tuple(zones_in(well, tops))
        review = self._review_in(well.depth_unit)
        result = WellResult(well, prediction, review, zones=zones, curves=self.model.features.curves, model=self.model)
        warnings = tuple(self._warnings(result, tops))
        summary = summary_row(result)
        return Screened(
            well.name,
            las_bytes(result, self.with_logs),
            csv_lines(row.values() for row in interval_rows(result)),
            csv_lines(row.values() for row in sum_rows(result)),
            summary | {"FILES": "; ".join(source.file for source in well.sources), "NOTE": " ".join(warnings)},
            float(np.nan_to_num(summary["NET"])) * depth_factor(well.depth_unit, "m"),
            not np.isnan(prediction.pred).all(),
            warnings,
        )

    def _warnings(self, result: WellResult, tops: tuple[Top, ...]) -> Iterable[str]:
        well = result.well
        yield from (notice.text for notice in well.notices if notice.severity == "warning")
        if np.isnan(result.prediction.pred).all():
            yield f"No depth could be judged: {self.model.why_unjudged(well, tops)}."
        elif lacking := [curve for curve in result.curves if not well.has(curve)]:
            yield f"Judged without {', '.join(lacking)}."
        if self.tops and not result.zones:
            yield "The tops table has no zone for this well."

    def _review_in(self, unit: DepthUnit | None) -> Review:
        """The saved edits are left out: they are verdicts on the project's own copy of a well."""
        saved, factor = self.review, depth_factor(self.review.unit, unit)
        min_thickness = saved.min_thickness * factor if self.min_thickness is None else self.min_thickness
        bridge = saved.bridge * factor if self.bridge is None else self.bridge
        return replace(saved, min_thickness=min_thickness, bridge=bridge, unit=unit, edits=())

"""The report's tables, as text ready to print."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np

from pcu_core.export.wording import number, reviewed_net
from pcu_core.study.clusters import stage_rows
from pcu_core.study.intervals import interval_rows
from pcu_core.study.project import Project
from pcu_core.study.result import WellResult
from pcu_core.study.scores import score_rows
from pcu_core.study.sums import sum_rows, summary_row
from pcu_core.wells.units import depth_factor

Rows = list[dict[str, Any]]
Columns = Mapping[str, tuple[str, str]]
TEXT, DEPTH, LENGTH, BED, RATIO, SHARE, COUNT = "", ".2f", ",.1f", ",.2f", ".2f", ".0%", ",d"
LONGEST_LIST = 15
PLACE: Columns = {"TOP": ("Top", DEPTH), "BASE": ("Base", DEPTH), "THICKNESS": ("Thickness", BED)}
GROSS: Columns = {"GROSS": ("Gross", LENGTH), "UNKNOWN": ("Unknown", LENGTH)}
CASES: Columns = {case: (case.capitalize(), LENGTH) for case in ("low", "best", "high", "reviewed", "labelled")}


@dataclass(frozen=True)
class Table:
    """``columns`` gives a key's title and number format, or none for text. A column with nothing in it is left out.

    A row may also have a ``kind``, which is its CSS class, and the ``WELL``, ``TOP`` and ``BASE`` that it points to.
    """

    columns: Columns
    rows: Sequence[Mapping[str, Any]]

    @property
    def shown(self) -> Columns:
        return {key: each for key, each in self.columns.items() if any(_known(row.get(key)) for row in self.rows)}

    def cell(self, row: Mapping[str, Any], key: str) -> str:
        form = self.columns[key][1]
        return number(row.get(key), form) if form else row.get(key, "")


def _known(cell: Any) -> bool:
    return cell not in (None, "") and cell == cell


def in_common_unit(result: WellResult, results: Sequence[WellResult]) -> float:
    """The factor that takes a well's thicknesses into the first well's unit."""
    return depth_factor(result.well.depth_unit, results[0].well.depth_unit)


def well_table(results: Sequence[WellResult]) -> Table:
    rows: Rows = []
    for result in results:
        row = summary_row(result)
        labelled = None if result.labels is None else result.thickness[result.labels == 1].sum()
        nets = {"low": row["NET_LOW"], "best": row["NET"], "high": row["NET_HIGH"], "labelled": labelled}
        reviewed = reviewed_net(result) if result.review.edits and (row["JUDGED"] or result.edits) else None
        rows.append({**row, **nets, "reviewed": reviewed, "ROLE": result.role})
    columns = {"WELL": ("Well", TEXT), "ROLE": ("Role", TEXT), "UNIT": ("Unit", TEXT), "JUDGED": ("Judged", LENGTH)}
    beds = {"INTERVALS": ("Beds", COUNT), "THICKEST": ("Thickest", LENGTH), "UNFAMILIAR": ("Unfamiliar", SHARE)}
    return Table({**columns, **CASES, **beds}, rows)


def zone_table(result: WellResult) -> Table:
    """The whole well, then each zone, with the cases side by side. The rest is of the reviewed pay."""
    rows: Rows = []
    sums: Rows = sum_rows(result)
    for _, group in groupby(sums, lambda row: (row["ZONE"], row["TOP"], row["BASE"])):
        cases: dict[Any, Any] = {row["CASE"]: row for row in group}
        nets = {case: row["NET"] if row["NET"] + row["NON_NET"] else np.nan for case, row in cases.items()}
        rows.append(cases.get("reviewed", cases["best"]) | nets | {"kind": "" if rows else "total"})
    where = {"ZONE": ("Zone", TEXT), "TOP": ("Top", ".1f"), "BASE": ("Base", ".1f")}
    net = {"NET_TO_GROSS": ("N/G", RATIO), "VERTICAL_NET": ("Vertical", LENGTH)}
    rock = {"POROSITY": ("Porosity", RATIO), "SHALE": ("Vsh", RATIO), "SATURATION": ("Sw", RATIO)}
    return Table({**where, **GROSS, **CASES, **net, **rock}, rows)


def field_zone_table(results: Sequence[WellResult], zones: Sequence[Table]) -> Table:
    """The zones that hold any pay, summed over the wells' own zone tables."""
    parts: dict[str, list[tuple[Mapping[str, Any], float]]] = {}
    for result, table in zip(results, zones, strict=True):
        factor = in_common_unit(result, results)
        for row in table.rows[1:]:
            parts.setdefault(row["ZONE"], []).append((row, factor))
    keys = ["GROSS", "UNKNOWN", "low", "best", "high", *["reviewed"] * bool(results[0].review.edits)]
    rows: Rows = [
        {"ZONE": zone, "WELLS": len({row["WELL"] for row, _ in found})}
        | {key: np.nansum([row[key] * factor for row, factor in found]) for key in keys}
        for zone, found in parts.items()
    ]
    with_pay = sorted((row for row in rows if row["high"] or row.get("reviewed")), key=lambda row: -row["best"])
    return Table({"ZONE": ("Zone", TEXT), "WELLS": ("Wells", COUNT), **GROSS, **CASES}, with_pay)


def interval_tables(result: WellResult) -> tuple[Table, Table]:
    """The thickest intervals with all that were reviewed, rejected ones too; then the rest."""
    rows: Rows = interval_rows(result, ["reviewed"])
    rows += [row | {"kind": "rejected"} for row in interval_rows(result, ["pred"]) if row["STATUS"] == "rejected"]
    rows.sort(key=lambda row: row["TOP"])
    thickest = {row["TOP"] for row in sorted(rows, key=lambda row: -row["THICKNESS"])[:LONGEST_LIST]}
    columns = {
        **PLACE,
        "VERTICAL_THICKNESS": ("Vertical", BED),
        "ZONE": ("Zone", TEXT),
        "PROBABILITY": ("P(pay)", RATIO),
        "LABELLED_PAY": ("Labelled pay", SHARE),
        "STATUS": ("Review", TEXT),
        "COMMENT": ("Comment", TEXT),
    }
    main = [row for row in rows if row["STATUS"] or row["TOP"] in thickest]
    return Table(columns, main), Table(columns, [row for row in rows if not (row["STATUS"] or row["TOP"] in thickest)])


def score_table(results: Sequence[WellResult]) -> Table:
    """Blind wells first, with their pooled row last among them."""
    scored: Rows = score_rows(results, ["pred"])
    blind = [row for row in scored if row["ROLE"] == "blind"]
    training = [row | {"kind": "training", "ROLE": "training: not blind"} for row in scored if row["ROLE"] != "blind"]
    columns = {
        "WELL": ("Well", TEXT),
        "ROLE": ("Role", TEXT),
        "PRECISION": ("Precision", RATIO),
        "RECALL": ("Recall", RATIO),
        "F1": ("F1", RATIO),
        "BEDS_FOUND": ("Beds found", COUNT),
        "BEDS_MISSED": ("Beds missed", COUNT),
        "NET_LABELLED": ("Labelled", LENGTH),
        "NET_PREDICTED": ("Predicted", LENGTH),
        "UNIT": ("Unit", TEXT),
        "NET_ERROR": ("Net error", "+.0%"),
    }
    return Table(columns, [*blind[:-1], *(row | {"kind": "total"} for row in blind[-1:]), *training])


def missed_table(missed: Rows) -> Table:
    about = {"UNIT": ("Unit", TEXT), "ZONE": ("Zone", TEXT), "PROBABILITY": ("P(pay)", RATIO)}
    verdict = {"LABEL": ("Labelled as", TEXT), "STATUS": ("Review", TEXT), "COMMENT": ("Comment", TEXT)}
    return Table({"WELL": ("Well", TEXT), **PLACE, **about, **verdict}, missed[:LONGEST_LIST])


def stage_table(project: Project) -> Table:
    forms = {"Stage": COUNT, "Trial": TEXT, "Kept": TEXT, "Picked": TEXT, "Samples": COUNT}
    forms |= {"Of all pay": ".1%", "Pay rate": ".1%"}
    stages = project.stages if project.settings.uses_stages else ()
    return Table({key: (key, form) for key, form in forms.items()}, stage_rows(project.samples.complete, stages))

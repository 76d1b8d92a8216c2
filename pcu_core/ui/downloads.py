"""The Export page: tables and flags. Each file is made only when its button is pressed."""

import json
from collections.abc import Sequence

import streamlit as st

from pcu_core.export.bundle import las_zip
from pcu_core.export.petrel import petrel_tops
from pcu_core.export.tables import csv_bytes, workbook_bytes
from pcu_core.study.intervals import interval_columns, interval_rows, missed_pay
from pcu_core.study.project import Project
from pcu_core.study.recipe import recipe
from pcu_core.study.result import MODEL_OUTPUTS, Row, WellResult
from pcu_core.study.scores import score_rows
from pcu_core.study.sums import sum_rows
from pcu_core.ui.widgets import download, remembered, table

PREVIEW_ROWS = 500


def _intervals(results: Sequence[WellResult]) -> list[Row]:
    outputs = (*MODEL_OUTPUTS, "reviewed") if any(result.edits for result in results) else MODEL_OUTPUTS
    return [row for result in results for row in interval_rows(result, outputs)]


def _sums(results: Sequence[WellResult]) -> list[Row]:
    return [row for result in results for row in sum_rows(result)]


def tables(project: Project, results: Sequence[WellResult]) -> None:
    def workbook() -> bytes:
        sheets = {"Intervals": _intervals(results), "Net pay": _sums(results), "Scores": score_rows(results)}
        return workbook_bytes(sheets | {"Missed pay": missed_pay(results)})

    st.subheader("Tables", anchor=False)
    st.caption(
        "Intervals of the predicted, Semi-Guided and Fully-Guided outputs, and of your review if you made edits."
    )
    columns = interval_columns(results[0].curves)
    download("Pay intervals (CSV)", "intervals.csv", lambda: csv_bytes(_intervals(results), columns), type="primary")
    download("Net pay by zone (CSV)", "net pay.csv", lambda: csv_bytes(_sums(results)))
    download("Workbook (XLSX)", "pay.xlsx", workbook)


def for_other_programs(project: Project, results: Sequence[WellResult]) -> None:
    st.subheader("For other programs", anchor=False)
    st.caption("A LAS 2.0 file for each well, on its own depths, with every output's flags and the probability.")
    with_logs = remembered(st.checkbox, "Include the logs", "with_logs", False)
    download("Flags (LAS, zipped)", "flags.zip", lambda: las_zip(results, with_logs))
    download("Petrel well tops", "pay tops.txt", lambda: petrel_tops(results))
    download("Recipe (JSON)", "recipe.json", lambda: json.dumps(recipe(project), indent=2).encode())


def preview(results: Sequence[WellResult]) -> None:
    rows = [row for result in results for row in interval_rows(result, ["reviewed"])]
    st.subheader("Pay intervals", anchor=False)
    if len(rows) > PREVIEW_ROWS:
        st.caption(f"The first {PREVIEW_ROWS} of {len(rows):,}.")
    table([{key: value for key, value in row.items() if key != "OUTPUT"} for row in rows[:PREVIEW_ROWS]])

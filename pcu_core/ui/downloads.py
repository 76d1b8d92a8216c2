"""The Export page: the report, tables and flags. Each file is made only when its button is pressed."""

import streamlit as st

from pcu_core.export.bundle import las_zip
from pcu_core.export.deliverables import Deliverables, zipped
from pcu_core.study.intervals import interval_rows
from pcu_core.ui import session
from pcu_core.ui.export_log import chosen_printing
from pcu_core.ui.widgets import download, remembered, table

PREVIEW_ROWS = 500


def for_people(deliverables: Deliverables) -> None:
    st.markdown("**For people**")
    st.caption("A summary, blind scores, net pay, logs and the recipe, in one file that opens in any browser.")
    with st.container(horizontal=True):
        download("Report (HTML)", "report.html", deliverables.report, type="primary")
        download("Figures for slides", "figures.html", deliverables.figures)


def tables(deliverables: Deliverables) -> None:
    st.markdown("**Tables**")
    st.caption("The low, best and high cases, and your review. The workbook adds scores and missed pay.")
    with st.container(horizontal=True):
        download("Pay intervals (CSV)", "intervals.csv", deliverables.intervals)
        download("Net pay (CSV)", "net pay.csv", deliverables.sums)
        download("Workbook (XLSX)", "pay.xlsx", deliverables.workbook)


def for_other_programs(deliverables: Deliverables) -> None:
    st.markdown("**For other programs**")
    with_logs = remembered(st.checkbox, "Include the logs in the LAS files", "with_logs", False)
    with st.container(horizontal=True):
        download("Flags (LAS, zipped)", "flags.zip", lambda: las_zip(deliverables.results, with_logs))
        download("Petrel well tops", "pay tops.txt", deliverables.tops)
        download("Recipe (JSON)", "recipe.json", deliverables.recipe)


def everything(deliverables: Deliverables) -> None:
    printing, with_logs = chosen_printing(), session.view().get("with_logs", False)
    label = "All of it, with each well's log plot (ZIP)"
    download(label, "export.zip", lambda: zipped(deliverables.files(printing, with_logs)), width="stretch")


def preview(deliverables: Deliverables) -> None:
    rows = [row for result in deliverables.results for row in interval_rows(result, ["reviewed"])]
    table([{key: value for key, value in row.items() if key != "OUTPUT"} for row in rows[:PREVIEW_ROWS]], most_rows=24)
    if len(rows) > PREVIEW_ROWS:
        st.caption(f"The first {PREVIEW_ROWS} of {len(rows):,}.")
    elif not rows:
        st.caption("No pay is flagged in these wells.")

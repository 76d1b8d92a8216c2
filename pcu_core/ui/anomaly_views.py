"""The Anomalies page: what was flagged, on crossplots, in each well and by depth."""

from typing import Any

import streamlit as st

from pcu_core.export.companions import anomaly_files
from pcu_core.export.deliverables import zipped
from pcu_core.plots.anomalies import anomaly_panel, density_figure, score_figure
from pcu_core.plots.panels import window_of
from pcu_core.study.anomalies.search import Search
from pcu_core.ui.curve_pair import curve_pair
from pcu_core.ui.figure import show, show_tracks
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import COUNT, choose_well, download, table
from pcu_core.wells.well import Well

PLOT_HEIGHT = 390


def density(search: Search) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        curves = curve_pair(search.scorer.rock.features, "anomaly")
        if curves[0] != curves[1]:
            st.caption("Contours hold 50, 90 and 99%.")
    show(density_figure(search, curves, PLOT_HEIGHT), "density", "Density of the training samples", view=str(curves))


def scores(search: Search) -> None:
    show(score_figure(search, PLOT_HEIGHT), "anomaly_scores", "Anomaly scores of the training samples")
    st.caption("The dashed line is the threshold. The last bar holds every higher score.")


def by_well(search: Search) -> None:
    with st.spinner("Scoring every well…"):
        rows = [_well_row(search, well) for well in search.project.field.placed]
    table(rows, dict.fromkeys(("Scored", "Flagged", "Pay", "Pay flagged"), COUNT), most_rows=13)
    st.caption("Counts are of whole wells. Only the ticked wells' training samples set the threshold, or are masked.")


def _well_row(search: Search, well: Well) -> dict[str, Any]:
    row: dict[str, Any] = {name.replace("_", " ").capitalize(): cell for name, cell in search.well_row(well).items()}
    unknown = {} if row["Scored"] else {"Flagged": None, "Pay flagged": None}
    return row | unknown | {"Lacks": ", ".join(curve for curve in search.settings.curves if not well.has(curve))}


def logs(search: Search) -> None:
    wells = search.project.field.placed
    with st.container(horizontal=True, vertical_alignment="center"):
        well = choose_well(search.project)
        if lacking := [curve for curve in search.settings.curves if not well.has(curve)]:
            st.caption(f":orange[Not scored, for lack of {plain(', '.join(lacking))}.]")
        st.space("stretch")
        download("Export", "anomalies.zip", lambda: zipped(anomaly_files(search, wells)), help="LAS curves and tables")
    start = window_of(well, search.scorer.scores(well))
    show_tracks([anomaly_panel(search, well)], "anomaly_tracks", start, height=660)

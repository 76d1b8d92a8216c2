"""The Wells page: how far the logs can be trusted, and whether the wells agree."""

from functools import partial
from typing import Any

import streamlit as st

from pcu_core.plots.panels import well_panel, window_around
from pcu_core.plots.quality import coverage_figure, well_histograms
from pcu_core.study.beds import find_runs, sample_edges
from pcu_core.study.curve_lists import by_importance
from pcu_core.study.features import curve_matrix
from pcu_core.study.project import Project
from pcu_core.study.setup import in_zones
from pcu_core.ui.figure import show, show_tracks
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import progress_bar, remembered, table
from pcu_core.wells.normalising import curve_range
from pcu_core.wells.quality import Fault, bad_hole, coverage, faults
from pcu_core.wells.well import Well

MOST_CURVES = 22


def quality(project: Project) -> None:
    views = {"Coverage": _coverage, "Tests": _tests, "Histograms": _histograms}
    look = {"required": True, "label_visibility": "collapsed"}
    if not project.field.curve_names:
        st.info("These wells have no numeric curves.")
        return
    views[remembered(st.segmented_control, "Check", "quality_view", "Coverage", options=list(views), **look)](project)


def _coverage(project: Project) -> None:
    field, every_curve = project.field, by_importance(project)
    curves, others = every_curve[:MOST_CURVES], every_curve[MOST_CURVES:]
    st.caption("The share of each well's depths at which each curve has a value.")
    show(coverage_figure(field.names, curves, coverage(field.wells, curves).to_numpy()), "coverage", "Curve coverage")
    if others:
        st.caption(f"Not shown, since fewer wells have them: {plain(', '.join(others))}.")


def _tests(project: Project) -> None:
    rows: list[dict[str, Any]] = []
    with progress_bar() as progress:
        for done, well in enumerate(project.field.wells):
            progress(done / len(project.field.wells), f"Testing {well.name}")
            rows += project.memo.get("quality", (well,), partial(_fault_rows, well), keep=1000)
    if not rows:
        st.success("Every log passes: no gaps, flat lines, spikes, impossible values or bad hole were found.")
        return
    listed, logs = st.columns([2, 3])
    with listed:
        lengths = dict.fromkeys(("In all", "Longest", "At"), st.column_config.NumberColumn(format="%.1f"))
        chosen = table(rows, lengths, 16, key="faults", on_select="rerun", selection_mode="single-cell").selection.cells
        st.caption("Click a fault to see its longest stretch. The Target page can keep bad hole out of training.")
    with logs:
        row = rows[min(chosen[0][0], len(rows) - 1) if chosen else 0]
        well, stretch = project.field.well(row["Well"]), (row["At"], row["At"] + row["Longest"])
        start, subject = window_around(stretch[0] - 10, stretch[1] + 10, 0.2), f"{well.name} at {row['At']:.1f}"
        show_tracks([well_panel(project, well)], "fault_tracks", start, subject=subject, highlight=stretch, height=540)


def _fault_rows(well: Well) -> list[dict[str, Any]]:
    found, edges = faults(well), sample_edges(well.depth)
    if (bad := bad_hole(well)) is not None and bad.any():
        first, last = find_runs(edges, bad)
        found.append(Fault("", "Bad hole", edges[0][first], edges[1][last]))
    rows = []
    for fault in found:
        lengths = fault.bases - fault.tops
        where = {"In all": lengths.sum(), "Longest": lengths.max(), "At": fault.tops[lengths.argmax()]}
        title = f"{fault.curve}: {fault.test.lower()}" if fault.curve else fault.test
        rows.append({"Well": well.name, "Fault": title, **where, "Unit": well.depth_unit})
    return rows


def _histograms(project: Project) -> None:
    field = project.field
    with st.container(horizontal=True):
        curve = remembered(
            st.selectbox, "Curve", "histogram", field.curve_names[0], options=field.curve_names, width=220
        )
        wells = [well for well in field.wells if well.has(curve)]
        names = [None, *(well.name for well in wells)]
        about = "A preview. To train on normalised curves, choose the key well on the Target page."
        look = {
            "format_func": lambda name: name or "As logged",
            "placeholder": "As logged",
            "help": about,
            "width": 260,
        }
        key = remembered(st.selectbox, "Normalised to", "histogram_key", None, options=names, **look)
        zones = {"options": field.zone_names, "placeholder": "The whole well", "width": 320}
        chosen = tuple(remembered(st.multiselect, "Zones", "histogram_zones", [], **zones)) if field.tops else ()
    if not wells:
        st.info(f"{plain(curve)} is null in every well.")
        return
    key_ranges = {curve: curve_range(field.well(key), curve)} if key else {}
    rows = {well: in_zones(well, field.tops, chosen) for well in wells if well.depth_unit or not chosen}
    values = {well.name: curve_matrix(well, [curve], key_ranges)[inside, 0] for well, inside in rows.items()}
    figure = well_histograms(values, f"{curve} {wells[0].unit(curve)}", log=curve == "LLD")
    show(figure, "histograms", f"{curve} in each well", view=curve)

"""The Wells page: how far the logs can be trusted, and whether the wells agree."""

from functools import partial
from typing import Any

import streamlit as st

from pcu_core.plots.quality import coverage_figure, well_histograms
from pcu_core.study.curve_lists import by_importance
from pcu_core.study.features import curve_matrix
from pcu_core.study.project import Project
from pcu_core.study.setup import in_zones
from pcu_core.ui.figure import show
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import COUNT, PERCENT, progress_bar, remembered, table
from pcu_core.wells.normalising import curve_range
from pcu_core.wells.quality import QUALITY_TESTS, bad_hole, coverage, quality_tests
from pcu_core.wells.well import Well

MOST_CURVES = 22
FAULTS = dict(zip(QUALITY_TESTS, ("Gaps", "Flat lines", "Spikes", "Out of range"), strict=True))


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
    rows = []
    with progress_bar() as progress:
        for done, well in enumerate(project.field.wells):
            progress(done / len(project.field.wells), f"Testing {well.name}")
            rows.append(project.memo.get("quality", (well,), partial(_faults, well), keep=1000))
    st.caption(
        "Each cell names the curves that fail a test. Impossible values are made null. Bad hole needs DRHO, "
        "or a caliper and a bit size; the Target page can keep it out of training."
    )
    table(rows, {"Impossible values": COUNT, "Bad hole": PERCENT})


def _faults(well: Well) -> dict[str, Any]:
    passed, bad = quality_tests(well), bad_hole(well)
    return {
        "Well": well.name,
        **{fault: ", ".join(passed.index[~passed[test]]) for test, fault in FAULTS.items()},
        "Impossible values": sum(mapping.impossible for mapping in well.mappings.values()),
        "Bad hole": None if bad is None else bad.mean(),
    }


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

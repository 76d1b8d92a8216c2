"""The Prediction page: one well's tracks, or several wells hung on a top."""

import streamlit as st

from pcu_core.plots.panels import hung_panels, prediction_panel, window_of
from pcu_core.study.project import Project
from pcu_core.ui.figure import TRACK_HINT, show_tracks
from pcu_core.ui.prediction_review import focus_in, focus_on
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import remembered
from pcu_core.wells.tables import tops_in

MOST_WELLS = 6


def one_well(project: Project, name: str, dragging_selects: bool) -> None:
    result = project.results[name]
    start = window_of(result.well, result.labels, result.prediction.pred)
    on_drag = (lambda top, base: focus_on(name, round(top, 2), round(base, 2))) if dragging_selects else None
    show_tracks(
        [prediction_panel(project, name)], "tracks", start, on_drag=on_drag, highlight=focus_in(name), height=740
    )
    st.caption(TRACK_HINT.replace("pan", "select a range") if dragging_selects else TRACK_HINT)


def several_wells(project: Project) -> None:
    everyone = list(project.results)
    with st.container(horizontal=True):
        names = remembered(st.multiselect, "Wells", "panel", everyone[:4], options=everyone, max_selections=MOST_WELLS)
        picks = [{top.name: None for top in tops_in(project.field.well(name), project.field.tops)} for name in names]
        tops = list(dict.fromkeys(top for each in picks for top in each))
        commonest = max(tops, key=lambda top: sum(top in each for each in picks), default=None)
        hints = {"index": None, "placeholder": "Measured depth", "width": 280}
        top = remembered(
            st.selectbox, "Hang on", "datum", commonest, options=[None, *tops], format_func=_datum, **hints
        )
    panels = hung_panels(project, names, top)
    if not panels:
        st.info("Choose wells to set side by side.")
        return
    unit = project.field.well(names[0]).depth_unit
    windows = [
        (depth - panel.datum) * panel.stretch
        for panel in panels
        for depth in window_of(panel.well, project.labels[panel.well.name], project.predictions[panel.well.name].pred)
    ]
    title = f"{f'Depth below {top}' if top else 'Measured depth'} ({unit})"
    subject = f"{', '.join(names)} on {top}"
    show_tracks(panels, "panel_tracks", (min(windows), max(windows)), subject=subject, depth_title=title, height=670)
    if len(panels) < len(names):
        shown = [panel.well.name for panel in panels]
        st.caption(plain(f"Left out, for lack of that top: {', '.join(name for name in names if name not in shown)}."))


def _datum(top: str | None) -> str:
    return top or "Measured depth"

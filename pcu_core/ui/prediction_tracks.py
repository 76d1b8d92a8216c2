"""The Prediction page: one well's tracks, or several wells hung on a top."""

from collections import Counter

import numpy as np
import streamlit as st

from pcu_core.plots.panels import hung_panels, prediction_panel, prediction_window
from pcu_core.study.project import Project
from pcu_core.ui.figure import TRACK_HINT, show_tracks
from pcu_core.ui.prediction_review import focus_in, focus_on
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import remembered
from pcu_core.wells.tables import tops_in
from pcu_core.wells.units import depth_factor

MOST_WELLS = 6
NEAR_THE_TOP_M = 250


def one_well(project: Project, name: str, dragging_selects: bool) -> None:
    start = prediction_window(project.results[name])
    on_drag = (lambda top, base: focus_on(name, round(top, 2), round(base, 2))) if dragging_selects else None
    show_tracks(
        [prediction_panel(project, name)], "tracks", start, on_drag=on_drag, highlight=focus_in(name), height=740
    )
    hint = TRACK_HINT.replace("pan", "select a range") if dragging_selects else TRACK_HINT
    st.caption(f"{hint} Semi-Guided is the high case, and Fully-Guided the low.")


def several_wells(project: Project) -> None:
    everyone = list(project.results)
    with st.container(horizontal=True):
        names = remembered(st.multiselect, "Wells", "panel", everyone[:4], options=everyone, max_selections=MOST_WELLS)
        tops = _tops_by_pay_below(project, names)
        start = tops[0] if tops else None
        hints = {"index": None, "placeholder": "Measured depth", "width": 280}
        top = remembered(st.selectbox, "Hang on", "datum", start, options=[None, *tops], format_func=_datum, **hints)
    panels = hung_panels(project, names, top)
    if not panels:
        st.info("Choose wells to set side by side.")
        return
    unit = project.field.well(names[0]).depth_unit
    reach = NEAR_THE_TOP_M * depth_factor("m", unit)
    start_window = (-reach / 4, reach) if top else None
    title = f"{f'Depth below {top}' if top else 'Measured depth'} ({unit})"
    subject = f"{', '.join(names)} on {top}"
    show_tracks(panels, "panel_tracks", start_window, subject=subject, depth_title=title, height=670)
    if len(panels) < len(names):
        shown = [panel.well.name for panel in panels]
        st.caption(plain(f"Left out, for lack of that top: {', '.join(name for name in names if name not in shown)}."))


def _tops_by_pay_below(project: Project, names: list[str]) -> list[str]:
    """First the top that most of the wells have their thickest pay under: the reservoir's."""
    votes: Counter[str] = Counter()
    for name in names:
        result, tops = project.results[name], tops_in(project.field.well(name), project.field.tops)
        votes.update({top.name: 0 for top in tops})
        above = np.searchsorted([top.depth for top in tops], result.well.depth[result.flags("pred") == 1], "right")
        if above.any():
            votes[tops[np.bincount(above[above > 0]).argmax() - 1].name] += 1
    return [name for name, _ in votes.most_common()]


def _datum(top: str | None) -> str:
    return top or "Measured depth"

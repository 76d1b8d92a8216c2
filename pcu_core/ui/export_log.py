"""The Export page: one well's log plot, with the depths that will be printed in view."""

from dataclasses import replace
from typing import Any

import streamlit as st

from pcu_core.errors import InputError
from pcu_core.export.deliverables import Deliverables
from pcu_core.export.pdf.sheets import (
    MM,
    PAPERS,
    SCALES,
    SLIDE,
    STRIP,
    Printing,
    Sheet,
    default_scale,
    pay_window,
    plan_sheets,
)
from pcu_core.plots.panels import Window, prediction_panel
from pcu_core.plots.tracks import track_figure
from pcu_core.plurals import counted
from pcu_core.study.result import WellResult
from pcu_core.ui import session
from pcu_core.ui.figure import show
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import bound, choose_well, download, remembered

HEIGHT = 650


def chosen_printing() -> Printing:
    """The scale and paper, as last chosen."""
    return Printing(session.view().get("print_scale"), session.view().get("paper", "A4"))


def log_plot(deliverables: Deliverables) -> None:
    project = deliverables.project
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names = [result.well.name for result in deliverables.results]
        result = project.results[choose_well(project, names, label_visibility="visible", width=180).name]
        printing = replace(_scale_and_paper(result), window=_depths(result))
        name = result.well.name
        try:
            sheets = plan_sheets(result, printing)
        except InputError as error:
            st.error(plain(error), width=1800)
            return
        download("PDF", f"{name} log.pdf", lambda: deliverables.log_plot(name, printing), type="primary")

    def zoomed(event: dict[str, Any]) -> None:
        top, base = (round(depth, 1) for depth in event.get("window", (0, 0)))
        if max(top, result.well.depth[0]) < min(base, result.well.depth[-1]):
            session.view()[f"printed {name}"] = top, base

    figure = track_figure([prediction_panel(project, name)], printing.window, height=HEIGHT)
    show(figure, "printed_tracks", f"Logs of {name}", zoomed, f"{name} {session.view().get('depths typed', 0)}")
    st.caption(f"{_extent(sheets, printing.paper)} Scroll or drag on the tracks to choose the depths.")


def _scale_and_paper(result: WellResult) -> Printing:
    unit = result.well.depth_unit or "m"
    paper = remembered(st.selectbox, "Paper", "paper", "A4", options=list(PAPERS), width=145)
    look = {"options": SCALES[unit], "format_func": "1:{}".format, "disabled": paper == SLIDE, "width": 95}
    return Printing(remembered(st.selectbox, "Scale", "print_scale", default_scale(result), **look), paper)


def _depths(result: WellResult) -> Window:
    key = f"printed {result.well.name}"
    top, base = session.view().get(key) or (round(depth, 1) for depth in pay_window(result))

    def save(window: Window) -> None:
        session.view().update({key: window, "depths typed": session.view().get("depths typed", 0) + 1})

    unit, look = result.well.depth_unit, {"format": "%.1f", "step": 10.0, "width": 85}
    bound(st.number_input, f"Top ({unit})", "print_top", float(top), lambda new: save((new, base)), **look)
    bound(st.number_input, f"Base ({unit})", "print_base", float(base), lambda new: save((top, new)), **look)
    return top, base


def _extent(sheets: list[Sheet], paper: str) -> str:
    if paper == SLIDE:
        return "One slide, at the scale that fits."
    length = f", {sum(sheet.height for sheet in sheets) / MM / 10:,.0f} cm long" * (paper == STRIP)
    return f"{counted(len(sheets), 'strip' if paper == STRIP else 'page')} at 1:{sheets[0].scale}{length}."

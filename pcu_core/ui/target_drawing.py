"""The Target page: labels beside the logs, and labelling by dragging."""

from dataclasses import replace

import streamlit as st

from pcu_core.errors import InputError
from pcu_core.plots.panels import target_panel, window_of
from pcu_core.study.project import Project
from pcu_core.study.setup import in_zones
from pcu_core.study.target import DRAWN_LABELS
from pcu_core.ui import session
from pcu_core.ui.figure import show_tracks
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import choose_well, remembered
from pcu_core.wells.tables import DepthRange

PAN = "pan"


def labels_on_logs(project: Project) -> None:
    drawn = project.setup.target.drawn
    with st.container(horizontal=True, vertical_alignment="center"):
        well = choose_well(project)
        titles = {PAN: "Drag to pan", "pay": "Mark pay", "not pay": "Mark not pay", "unlabelled": "Unlabel"}
        look = {"format_func": titles.get, "required": True, "label_visibility": "collapsed"}
        mode = remembered(st.segmented_control, "Dragging", "draw_mode", PAN, options=[PAN, *DRAWN_LABELS], **look)
        about = "\n\n".join(
            plain(f"{each.well}: {each.kind}, {each.top:g} – {each.base:g}") for each in drawn[::-1][:15]
        )
        st.button(
            "Undo", icon=":material/undo:", help=about or None, disabled=not drawn, on_click=_draw, args=(drawn[:-1],)
        )

    def dragged(top: float, base: float) -> None:
        between = (well.depth >= top) & (well.depth <= base)
        if not in_zones(well, project.field.tops, project.setup.zones)[between].any():
            raise InputError("That range is outside the logs or the chosen zones, so it was not drawn.")
        _draw((*drawn, DepthRange(well.name, round(top, 2), round(base, 2), well.depth_unit, mode)))

    labels = project.labels[well.name]
    start = window_of(well, labels, well.values("RHOB"))
    on_drag = None if mode == PAN else dragged
    show_tracks([target_panel(project, well, labels)], "target_tracks", start, on_drag=on_drag, height=690)


def _draw(drawn: tuple[DepthRange, ...]) -> None:
    session.change_in("setup", target=replace(session.current().setup.target, drawn=drawn))

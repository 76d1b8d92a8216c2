"""Show a Plotly figure, and hear about clicks, zooms and drags on it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import plotly.graph_objects as go
import streamlit as st
from plotly.io.json import to_json_plotly

from pcu_core.plots.panels import Window
from pcu_core.plots.track_layout import Panel
from pcu_core.plots.tracks import track_figure
from pcu_core.ui import session

SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
TRACK_HINT = "Scroll to zoom, drag to pan, double-click for the whole well."


@st.cache_resource(show_spinner=False)
def _component() -> Callable[..., Any]:
    html = '<div class="pcu-figure" role="img"></div>\n'
    return st.components.v2.component("pcu_figure", html=html, js=SCRIPT, isolate_styles=False)


def load_plotly_early() -> None:
    """The script takes half a second to load, which the first figure need not wait for."""
    _component()(key="plotly_loader")


def show(
    figure: go.Figure, key: str, label: str, on_event: Callable[[dict[str, Any]], Any] | None = None, view: str = ""
) -> None:
    """``label`` is for screen readers. The user's zoom is kept for as long as ``view`` stays the same."""

    def happened() -> None:
        event = st.session_state[key].event
        if on_event and event:
            with session.reporting():
                on_event(event)

    drawing = figure.to_dict()
    data = {"figure": to_json_plotly(drawing), "height": drawing["layout"]["height"], "label": label, "view": view}
    _component()(key=key, data=data, on_event_change=happened)


def zoom_to(key: str, subject: str, window: Window) -> None:
    """Move a log display. Its ``subject`` is a well's name, unless the display says otherwise."""
    session.view()[f"window {key} {subject}"] = window
    session.view()["jumps"] = session.view().get("jumps", 0) + 1


def show_tracks(
    panels: Sequence[Panel],
    key: str,
    start: Window | None = None,
    *,
    subject: str | None = None,
    on_drag: Callable[[float, float], Any] | None = None,
    **drawing: Any,
) -> None:
    """A log display whose zoom is remembered. With ``on_drag``, dragging selects a depth range and does not pan."""
    subject = subject or panels[0].well.name

    def happened(event: dict[str, Any]) -> None:
        if "window" in event and event["window"][0] < event["window"][1]:
            session.view()[f"window {key} {subject}"] = tuple(event["window"])
        if "dragged" in event and on_drag:
            on_drag(*event["dragged"])
            session.view()["dragged"] = True

    @st.fragment
    def display() -> None:
        if session.view().pop("dragged", False):
            st.rerun()  # a zoom redraws the tracks alone, but a drag changes the whole page
        figure = track_figure(panels, session.view().get(f"window {key} {subject}", start), **drawing)
        if on_drag:
            figure.layout.dragmode = "select"
        show(figure, key, f"Logs of {subject}", happened, f"{subject} {start} {session.view().get('jumps', 0)}")

    session.view().pop("dragged", None)
    display()

"""Small pieces that every page uses."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pcu_core.errors import InputError
from pcu_core.export.names import safe_name
from pcu_core.study.model import Progress
from pcu_core.study.project import Project
from pcu_core.ui import session
from pcu_core.ui.text import plain
from pcu_core.wells.well import Well

QUIET_SECONDS = 0.3
POLL_SECONDS = 1.0
# Streamlit's own "Stop" would blink at every poll, and stops the page but not the work.
NO_STATUS = '<style>[data-testid="stStatusWidget"] { visibility: hidden; }</style>'
ROW_HEIGHT = 28
PERCENT = st.column_config.NumberColumn(format="percent", step=0.001)
COUNT = st.column_config.NumberColumn(format="%,d")
TWO_DECIMALS = st.column_config.NumberColumn(format="%.2f")


def heading(title: str, advice: str, next_page: str | None = None) -> None:
    """The page's name, what to do on it, and the way on."""
    with st.container(key="heading", horizontal=True, vertical_alignment="center", gap="medium", wrap=False):
        st.title(title, anchor=False, width="content")
        st.caption(advice)
        if next_page:
            label, icon = f"Next: {next_page.capitalize()}", ":material/arrow_forward:"
            st.page_link(f"pages/{next_page}.py", label=label, icon=icon, icon_position="right", width="content")


def still_needed(message: str, page: str) -> NoReturn:
    st.info(plain(message), icon=":material/info:")
    st.page_link(f"pages/{page}.py", label=f"Go to {page.capitalize()}", icon=":material/arrow_back:")
    st.stop()


def project_with_wells() -> Project:
    project = session.current()
    if not project.field.placed:
        still_needed("There are no wells to work on yet. Upload some, or load the sample field.", "wells")
    return project


def project_with_samples() -> Project:
    project = project_with_wells()
    try:
        _ = project.samples
    except InputError as error:
        still_needed(str(error), "target")
    return project


def project_with_predictions() -> Project:
    project = project_with_samples()
    if project.model is None:
        still_needed("Nothing is predicted yet. Predict pay first.", "prediction")
    with progress_bar() as progress:
        return session.commit(project.predict(progress=progress))


def bound(widget: Callable[..., Any], label: str, key: str, value: Any, save: Callable[[Any], Any], **more: Any) -> Any:
    """A widget that always shows ``value`` and calls ``save`` with a new one, so the project is the only truth."""

    def changed() -> None:
        with session.reporting():
            save(st.session_state[key])

    st.session_state[key] = value
    widget(label, key=key, on_change=changed, **more)
    return value


def remembered(widget: Callable[..., Any], label: str, key: str, start: Any, **more: Any) -> Any:
    """A widget for what is looked at. Its value outlives a change of page, for as long as it is on offer."""
    value, options = session.view().get(key, start), more.get("options")
    if options is not None and not all(each in options for each in (value if isinstance(value, list) else [value])):
        value = start
    return bound(widget, label, key, value, lambda new: session.view().update({key: new}), **more)


def choose_well(project: Project, names: Sequence[str] = (), start: str | None = None, **more: Any) -> Well:
    """One choice for all pages, so the same well stays in view. Without ``names``, any placed well."""
    names = names or [well.name for well in project.field.placed]

    def with_role(name: str) -> str:
        with suppress(InputError):  # the well whose labels are at fault must stay within reach
            return f"{name} ({project.role(name)})" if project.setup.target.source else name
        return name

    options = {"options": list(names), "format_func": with_role, "label_visibility": "collapsed", "width": 230}
    return project.field.well(remembered(st.selectbox, "Well", "well", start or names[0], **options | more))


def open_tab(key: str, titles: Sequence[str]) -> tuple[str, DeltaGenerator]:
    """Tabs of which only the open one is computed."""
    tabs = st.tabs(titles, key=key, on_change="rerun")
    return next((title, tab) for title, tab in zip(titles, tabs, strict=True) if tab.open)


def take_files(label: str, key: str, use: Callable[[list[tuple[str, bytes]]], Any], **more: Any) -> None:
    """An uploader that hands its files over once, and then empties itself."""
    turns = st.session_state.setdefault("upload turns", {})
    fresh_key = f"{key}_{turns.get(key, 0)}"

    def uploaded() -> None:
        files = st.session_state[fresh_key]
        if files:
            turns[key] = turns.get(key, 0) + 1
            with session.reporting(), st.spinner("Reading…"):
                use([(file.name, file.getvalue()) for file in (files if isinstance(files, list) else [files])])

    st.file_uploader(label, key=fresh_key, on_change=uploaded, **more)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar that appears only if the work is not over at once, and moves seldom, since each move costs the browser."""
    slot, shown = st.empty(), time.perf_counter()

    def report(share: float, doing: str) -> None:
        nonlocal shown
        if time.perf_counter() - shown > QUIET_SECONDS:
            shown = time.perf_counter()
            slot.progress(min(share, 1.0), plain(doing))

    yield report
    slot.empty()


def polling(running: Callable[[], bool], draw: Callable[[], None]) -> None:
    """Draw now, and again every second for as long as some work is running."""
    was_running = running()

    @st.fragment(run_every=POLL_SECONDS if was_running else None)
    def again() -> None:
        if running() != was_running:
            st.rerun()  # only a run of the whole page starts or ends the timer
        draw()

    again()
    if was_running:
        st.html(NO_STATUS)


def table(
    rows: Sequence[Mapping[str, Any]], columns: Mapping[str, Any] | None = None, most_rows: int = 18, **more: Any
) -> Any:
    """Cells are drawn as text, never as Markdown. Past ``most_rows`` the table scrolls."""
    height: Any = "content" if len(rows) <= most_rows else round(ROW_HEIGHT * (most_rows + 1.6))
    look: dict[str, Any] = {"hide_index": True, "placeholder": "", "row_height": ROW_HEIGHT, "height": height}
    return st.dataframe(with_rounded_shares(pd.DataFrame(rows), columns or {}), column_config=columns, **look, **more)


def with_rounded_shares(cells: pd.DataFrame, columns: Mapping[str, Any]) -> pd.DataFrame:
    """Streamlit cuts a number off at its column's step, so 96.36% would read 96.3%."""
    steps = {name: column["type_config"].get("step") for name, column in columns.items()}
    return cells.round({name: round(-math.log10(step)) for name, step in steps.items() if step})


def confirmed(label: str, question: str, action: Callable[[], Any], **look: Any) -> None:
    """A button for what cannot be undone."""

    def go_ahead() -> None:
        st.session_state[f"confirm {label}"] = False
        action()

    with st.popover(label, icon=":material/delete:", key=f"confirm {label}", on_change="rerun", **look):
        st.write(plain(question))
        st.button("Yes, for good", f"confirmed {label}", type="primary", on_click=go_ahead)


def download(label: str, file: str, make: Callable[[], bytes], **more: Any) -> None:
    """The file is made only when the button is pressed, and is named after the project."""
    name = safe_name(f"{session.current().name} {file}")
    st.download_button(label, make, name, on_click="ignore", icon=":material/download:", **more)

"""What surrounds every page: the project's name and file, and questions that must be answered first."""

from dataclasses import replace
from functools import partial

import streamlit as st

from pcu_core.errors import InputError
from pcu_core.export.names import safe_name
from pcu_core.plots.panels import MOST_ADDED
from pcu_core.study.curve_lists import by_importance
from pcu_core.study.project import Project
from pcu_core.study.storage import project_bytes
from pcu_core.study.workspace import Workspace
from pcu_core.ui import session
from pcu_core.ui.figure import load_plotly_early
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import bound, confirmed

STYLE = """<style>
[data-testid="stMainBlockContainer"] { padding: 0.9rem 1.6rem 1rem; }
[data-testid="stHeader"] { background: none; pointer-events: none; }
[data-testid="stHeader"] button { pointer-events: auto; }
.st-key-heading h1 { padding: 0; }
[data-testid="stSidebarHeader"] { height: 2.2rem; margin-bottom: 0; }
.st-key-heading { padding-right: 2.2rem; }
.st-key-cluster_view { position: relative; }
.st-key-axes { position: absolute; top: 0.3rem; right: 0.5rem; width: auto; z-index: 2; }
[data-testid="stStatusWidget"] { position: fixed; right: 1.2rem; bottom: 0.4rem; }
.st-key-plotly_loader { display: none; }
[data-stale="true"] { opacity: 1 !important; }
</style>"""


def frame(page: st.Page, start: st.Page) -> None:
    st.set_page_config(f"{page.title} · PCU Pay Finder")
    st.html(STYLE)
    session.follow_link_and_disk()
    if session.view().pop("go to start", False):
        st.switch_page(start)
    _project_controls()
    state = session.state()
    clashed = state.clashed
    # One element either way, so that a message does not shift the page's figures and make them redraw.
    with st.container() if state.errors or clashed else st.empty():
        _messages()
    try:
        page.run()
    except InputError as error:
        st.error(plain(error), icon=":material/error:")
    load_plotly_early()
    if state.errors or state.clashed is not clashed:
        st.rerun()


def _messages() -> None:
    state = session.state()
    while state.errors:
        st.error(plain(state.errors.pop(0)), icon=":material/error:")
    if state.clashed:
        _explain_clash()
    if state.at_risk:
        _ask_about_stages()


def _explain_clash() -> None:
    def keep_both() -> None:
        if mine := session.state().clashed:
            session.begin(mine.replaced(name=f"{mine.name} (copy)"))

    st.warning("Another tab changed this project first, so your last change was not applied to it.")
    with st.container(horizontal=True):
        st.button("Carry on from the other tab's version", on_click=setattr, args=(session.state(), "clashed", None))
        st.button("Keep mine as a separate project", on_click=keep_both)


def _forget_risk() -> None:
    session.state().at_risk = None


@st.dialog("Discard your stages?", on_dismiss=_forget_risk)
def _ask_about_stages() -> None:
    if (at_risk := session.state().at_risk) is None:
        st.rerun()
    fields, reason = at_risk
    st.write(plain(reason))
    project = session.current()
    with st.container(horizontal=True):
        cancel = st.button("Cancel", type="primary")
        discard = st.button("Discard stages")
        copy = st.button("Change a copy", help="This project stays saved as it is, stages and all.")
    if discard:
        session.change(discard_stages=True, **fields)
    if copy:
        with session.reporting():
            session.begin(replace(project.change(discard_stages=True, **fields), name=f"{project.name} (copy)"))
    if cancel or discard or copy:
        _forget_risk()
        st.rerun()


def _project_controls() -> None:
    project = session.current()
    if session.state().saved is None and not project.field.wells:
        return
    with st.sidebar:
        _more_tracks(project)
        bound(st.text_input, "Project", "project_name", project.name, _rename, max_chars=80)
        st.caption("Saved at every step. This page's address leads back here.")
        st.download_button(
            "Download project",
            partial(project_bytes, project),
            f"{safe_name(project.name)}.pcu",
            "application/octet-stream",
            icon=":material/save:",
            type="tertiary",
            on_click="ignore",
        )
        confirmed("Delete project", "Delete this project, with its wells, stages and edits?", _delete, type="tertiary")


def _more_tracks(project: Project) -> None:
    def save(names: list[str]) -> None:
        session.change(more_tracks=tuple(names))

    chosen, about = list(project.more_tracks[:MOST_ADDED]), "Any curve, added to the logs on screen and in print."
    look = {"max_selections": MOST_ADDED, "placeholder": "Choose curves", "help": about, "wrap": True}
    options = list(dict.fromkeys([*by_importance(project), *chosen]))
    bound(st.multiselect, "More tracks", "added", chosen, save, options=options, **look)


def _rename(name: str) -> None:
    if name.strip():
        session.change(name=name.strip())


def _delete() -> None:
    Workspace.of_user().delete(session.state().key)
    session.begin()
    session.view()["go to start"] = True

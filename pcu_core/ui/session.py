"""One browser tab's project. Every change is saved at once, and the project's key rides in the URL."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from pcu_core.errors import InputError
from pcu_core.study.project import Project, StagesAtRisk
from pcu_core.study.storage import Saved
from pcu_core.study.workspace import ChangedElsewhere, Workspace

LINK = "project"


@dataclass
class Session:
    """
    Attributes
    ----------
    saved : what is on disk, as this tab last wrote or read it; None until the first save.
    errors : to show at the top of the next run.
    at_risk : a change that waits for leave to discard hand-picked stages, with the reason.
    clashed : this tab's version of a project that another tab changed first.
    view : what is looked at (wells, zooms, selections), which is not part of the project.
    """

    project: Project = field(default_factory=Project)
    key: str = field(default_factory=Workspace.new_key)
    saved: Saved | None = None
    errors: list[str] = field(default_factory=list)
    at_risk: tuple[dict[str, Any], str] | None = None
    clashed: Project | None = None
    view: dict[str, Any] = field(default_factory=dict)


def state() -> Session:
    if "session" not in st.session_state:
        st.session_state.session = Session()
    return st.session_state.session


def current() -> Project:
    return state().project


def view() -> dict[str, Any]:
    return state().view


@contextmanager
def reporting() -> Iterator[None]:
    """For callbacks: a refusal is shown on the page, and the project stays as it was."""
    try:
        yield
    except InputError as error:
        state().errors.append(str(error))


def commit(project: Project) -> Project:
    """Make ``project`` the current one and save it. Returns the current project."""
    session = state()
    if project is session.project:
        return project
    try:
        session.saved = Workspace.of_user().save(session.key, project, session.saved)
    except ChangedElsewhere:
        session.clashed = project
        return session.project
    except InputError as error:
        session.errors.append(f"Your last change is not saved. {error}")
    session.project = project
    show_link()
    return project


def step(action: Callable[[Project], Project]) -> None:
    """Apply one of the project's own steps, such as ``Project.undo``."""
    with reporting():
        commit(action(current()))


def change(**fields: Any) -> None:
    """Change the project's inputs, asking first if that would cost hand-picked stages."""
    with reporting():
        try:
            project = current()
            refits = project.facies or project.setup.left_out
            with st.spinner("Refitting…") if refits else nullcontext():
                changed = project.change(**fields)
            commit(changed)
        except StagesAtRisk as risk:
            state().at_risk = fields, str(risk)


def change_in(part: str, **fields: Any) -> None:
    """Change attributes of one part of the project: ``change_in("setup", blind=...)``."""
    with reporting():
        change(**{part: replace(getattr(current(), part), **fields)})


def setter(part: str, name: str) -> Callable[[Any], None]:
    """What a widget saves one attribute with. A multiselect's list is kept as a tuple."""
    return lambda value: change_in(part, **{name: tuple(value) if isinstance(value, list) else value})


def begin(project: Project | None = None) -> None:
    """Start another project in this tab. The one before stays saved."""
    st.session_state.session = Session()
    st.query_params.pop(LINK, None)
    if project:
        commit(project)


def resume(key: str) -> None:
    project, saved = Workspace.of_user().open(key)
    st.session_state.session = Session(project, key, saved)
    show_link()


def show_link() -> None:
    session = state()
    if session.saved and st.query_params.get(LINK) != session.key:
        st.query_params[LINK] = session.key


def follow_link_and_disk() -> None:
    """Open the project that the URL names, and take up what another tab has saved."""
    session, linked = state(), st.query_params.get(LINK)
    try:
        if linked and linked != session.key:
            resume(linked)
        elif session.saved and Workspace.of_user().revision(session.key) != session.saved.revision:
            session.project, session.saved = Workspace.of_user().open(session.key)
            st.toast("Updated with changes from another tab.", icon=":material/sync:")
    except InputError as error:
        clashed = session.clashed
        begin()
        state().errors.append(str(error))
        state().clashed = clashed
    show_link()

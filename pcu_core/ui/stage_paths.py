"""The Stages page: undoing, branching, naming and comparing paths."""

from functools import partial

import streamlit as st

from pcu_core.plots.sankey import sankey_figure
from pcu_core.study.clusters import path_rows, stage_rows
from pcu_core.study.project import Project
from pcu_core.ui import session
from pcu_core.ui.figure import show
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import COUNT, PERCENT, TWO_DECIMALS, bound, confirmed, table

COLUMNS = {"Samples": COUNT, "Of all pay": PERCENT, "Pay rate": PERCENT}


def undo_button(project: Project) -> None:
    undo = (lambda now: now.undo().propose(),)
    st.button("Undo", icon=":material/undo:", disabled=not project.stages, on_click=session.step, args=undo)


def path_menu(project: Project) -> None:
    paths = project.paths
    with st.popover(plain(paths.current.name), icon=":material/fork_right:", key="path_menu"):
        if len(paths.all) > 1:
            names = [path.name for path in paths.all]
            bound(st.selectbox, "Work on", "path", paths.current.name, _switch, options=names)
        bound(st.text_input, "Name of this path", "path_name", paths.current.name, _rename, max_chars=40)
        for count in range(len(project.stages) + 1):
            _stage_actions(project, count)
        if len(paths.all) > 1:
            delete = partial(session.change, paths=paths.without_current())
            confirmed("Delete this path", f"Delete {paths.current.name} and its own stages?", delete)


def _switch(name: str) -> None:
    session.change(paths=session.current().paths.switched(name))


def _rename(name: str) -> None:
    session.change(paths=session.current().paths.renamed(name))


def _stage_actions(project: Project, count: int) -> None:
    branch, undo = {"paths": project.paths.branched(count)}, {"paths": project.undo(count).paths}
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(f"After stage {count}" if count else "At the start", width=100)
        st.button("Branch", f"branch_{count}", on_click=session.change, kwargs=branch)
        if count < len(project.stages):
            st.button("Undo to here", f"undo_{count}", on_click=session.change, kwargs=undo)


def path_so_far(project: Project) -> None:
    if project.stages:
        st.subheader("Stages so far", anchor=False)
        table(stage_rows(project.samples.complete, project.stages), COLUMNS)


def paths_side_by_side(project: Project) -> None:
    paths = [path for path in project.paths.all if path.stages]
    if len(paths) < 2 or not st.toggle("Compare the paths side by side", key="compare_paths"):
        return
    with st.spinner("Scoring the paths…"):
        rows = path_rows(project)
    table(rows, COLUMNS | dict.fromkeys(("Blind F1, Semi-Guided", "Blind F1, Fully-Guided"), TWO_DECIMALS))
    columns = st.columns(2)
    for number, path in enumerate(paths):
        with columns[number % 2]:
            st.markdown(f"**{plain(path.name)}**")
            figure = sankey_figure(project.samples.complete.y, path.stages, height=280)
            show(figure, f"path_{number}", f"Sankey diagram of {path.name}")

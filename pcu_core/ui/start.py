"""Ways into a project: the sample field, the user's own wells, a project file, or one saved here."""

import streamlit as st

from pcu_core.plurals import counted
from pcu_core.study.beginning import sample_project
from pcu_core.study.storage import load_project
from pcu_core.study.workspace import Workspace
from pcu_core.ui import session
from pcu_core.ui.server import is_private
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import take_files

MOST_LISTED = 30
STEPS = (
    ("Wells", "Load LAS, DLIS or tables. Check how curves were mapped."),
    ("Target", "Say what counts as pay, and which wells stay blind."),
    ("Stages", "Cluster the rock, and keep the cluster that holds the pay."),
    ("Prediction", "See the flags beside your logs, and review them."),
    ("Compare", "Test the method against others on your own wells."),
    ("Export", "Take away intervals, LAS flags and a report."),
)


def ways_in() -> None:
    sample, own, saved = st.columns(3, border=True)
    with sample:
        st.subheader("New here?", anchor=False)
        st.write("Six synthetic wells, with the target and the blind wells already chosen.")
        if st.button("Try the sample field", type="primary", icon=":material/science:"):
            session.begin(sample_project())
            st.switch_page("pages/stages.py")
    with own:
        st.subheader("Your wells", anchor=False)
        st.write("They stay on the machine that runs this app. Nothing is sent anywhere else.")
        if st.button("Start a new project", icon=":material/add:"):
            session.begin()
            st.switch_page("pages/wells.py")
    with saved:
        st.subheader("A project file", anchor=False)
        take_files("Open a .pcu file", "project_file", _open_file, type="pcu")
    for number, (column, (title, summary)) in enumerate(zip(st.columns(len(STEPS)), STEPS, strict=True), 1):
        column.markdown(f"**{number}. {title}**  \n:gray[{summary}]")
    if session.view().pop("just opened", False):
        _go_to_furthest_step()


def _open_file(files: list[tuple[str, bytes]]) -> None:
    session.begin(load_project(files[0]))
    session.view()["just opened"] = True


def _go_to_furthest_step() -> None:
    project = session.current()
    st.switch_page(f"pages/{'prediction' if project.model else 'stages' if project.stages else 'wells'}.py")


def recent_projects() -> None:
    """Only on a private server: on a shared one, a project's link is the only way to it."""
    listings = Workspace.of_user().recent() if is_private() else []
    if not listings:
        return
    st.header("Recent projects", anchor=False)
    shown_all = len(listings) <= MOST_LISTED or st.toggle(f"Show all {len(listings)}")
    for listing in listings if shown_all else listings[:MOST_LISTED]:
        label = f"**{plain(listing.name)}** :gray[· {counted(listing.wells, 'well')} · {listing.saved:%d %b %Y, %H:%M}]"
        if st.button(label, key=f"open_{listing.key}", type="tertiary", icon=":material/folder_open:"):
            session.resume(listing.key)
            _go_to_furthest_step()

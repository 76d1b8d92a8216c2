"""The Prediction page: choosing the method, and running it."""

from typing import Any

import streamlit as st

from pcu_core.learn.classifiers import CLASSIFIERS, EXACT
from pcu_core.learn.stages import first_stage_rupture
from pcu_core.plurals import counted
from pcu_core.study.model import METHODS, Method
from pcu_core.study.project import Project
from pcu_core.ui import session
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import bound, progress_bar

ABOUT: dict[Method, str] = {
    "consensus": "Many automatic paths vote, and a depth-aware classifier refines what they keep. Needs no stages.",
    "guided": "The same, building on your stages. Rock that you dropped stays out, unless it holds known pay.",
    "refined": "Your stages alone, with the depth-aware classifier inside the last cluster.",
    "paper": "Your stages, a router for each, and a plain classifier inside the last cluster.",
}


def _run(method: Method) -> None:
    """Leave a note for the page, which can show progress where a callback cannot."""
    session.change_in("settings", method=method)
    session.view()["predict"] = True


def predicted(project: Project) -> Project:
    if not (session.view().pop("predict", False) or project.model):
        return project
    with session.reporting(), progress_bar() as progress:
        return session.commit(project.predict(progress=progress))
    st.rerun()  # to show the refusal above the choice of methods


def first_choice(project: Project) -> None:
    stages = len(project.stages)
    recommended: Method = "guided" if project.paths.hand_picked and stages else "consensus"
    for column, (method, title) in zip(st.columns(len(METHODS), border=True), METHODS.items(), strict=True):
        with column:
            st.markdown(f"**{title}**")
            st.write(ABOUT[method])
            if method != "consensus":
                found = f"{plain(project.paths.current.name)} has {counted(stages, 'stage')}."
                st.caption(found if stages else "You have no stages yet, so they will be picked for you.")
            st.space("stretch")
            kind: Any = "primary" if method == recommended else "secondary"
            st.button("Predict pay", f"predict_{method}", type=kind, on_click=_run, args=(method,))
    _classifier_menu(project, final=True)


def method_controls(project: Project) -> None:
    settings = project.settings
    look = {"format_func": METHODS.get, "label_visibility": "collapsed", "width": 225}
    bound(st.selectbox, "Method", "method", settings.method, _run, options=list(METHODS), **look)
    if settings.uses_stages:
        _classifier_menu(project, final=settings.method == "paper")


def _classifier_menu(project: Project, final: bool) -> None:
    settings = project.settings
    with st.popover("Classifiers", icon=":material/settings:"):
        about = (
            "Recognises each stage's cluster in new wells. Exact is the clusterer's own rule, or KNN if it has none."
        )
        _classifier_input("Router", "router", settings.router, [EXACT, *CLASSIFIERS], about)
        if final:
            about = "Learns the true labels inside the last cluster, for the Fully-Guided output."
            _classifier_input("Final classifier", "classifier", settings.classifier, list(CLASSIFIERS), about)


def _classifier_input(label: str, name: str, value: str, options: list[str], about: str) -> None:
    def save(new: str) -> None:
        session.view()["predict"] = session.current().model is not None
        session.change_in("settings", **{name: new})

    bound(st.selectbox, label, name, value, save, options=options, help=about)


def cautions(project: Project, name: str) -> None:
    result = project.results[name]
    if project.settings.uses_stages and not project.stages:
        st.warning(plain(first_stage_rupture(project.criterion)))
    if project.model and not (result.prediction.pred >= 0).any():
        why = project.model.why_unjudged(result.well, project.field.tops)
        remedy = " Consensus can judge a well that lacks a curve." * (project.settings.method == "paper")
        st.warning(f"{plain(name)} cannot be judged: {plain(why)}.{remedy}")

"""The Label study page: what to study. The tab keeps its study until anything that it rests on changes."""

import streamlit as st

from pcu_core.learn.labels.study import CLASSIFIERS, PROPORTIONS
from pcu_core.plots.label_study import proportion_name
from pcu_core.study.curve_lists import coded_curves
from pcu_core.study.label_run import BY_FACIES, MOST_DRAWS, LabelPlan, LabelRun
from pcu_core.study.project import Project
from pcu_core.ui import session
from pcu_core.ui.widgets import remembered

OFFERED_PROPORTIONS = (0.0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5)
KEPT_RUNS = 3


def planned_run(project: Project) -> LabelRun:
    plan = _plan(project)
    runs: list[LabelRun] = session.view().setdefault("label runs", [])
    run = next((each for each in runs if each.holds_for(project, plan)), None)
    if run is None:
        with st.spinner("Gathering the samples…"):
            run = LabelRun(project, plan)
        run.stopped = True
        runs[:] = [run, *runs][:KEPT_RUNS]
    return run


def _plan(project: Project) -> LabelPlan:
    field, own = project.field, list(project.samples.features.curves)
    offered = [name for name in field.curve_names if not project.setup.gives_away(name, field.wells)]
    divisions = [name for name, counts in coded_curves(project).items() if len(counts) > 2]
    divisions += [BY_FACIES] * bool(project.facies and not project.facies.problem)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        curves = remembered(st.multiselect, "Curves", "label_curves", own, options=list(dict.fromkeys(offered + own)))
        look = {"options": ["", *divisions], "format_func": _division, "width": 300}
        classes = remembered(st.selectbox, "Classes", "label_classes", "", **look)
        with st.popover("Settings", icon=":material/tune:"):
            names = remembered(st.multiselect, "Classifiers", "label_classifiers", [*CLASSIFIERS], options=CLASSIFIERS)
            about = "Pay's share of pay and the largest other class, once synthetic samples are added."
            look = {"options": OFFERED_PROPORTIONS, "format_func": proportion_name, "help": about}
            proportions = remembered(st.multiselect, "SMOTE proportions", "label_proportions", [*PROPORTIONS], **look)
            draws = remembered(st.number_input, "Draws", "label_draws", 5, min_value=2, max_value=MOST_DRAWS)
    return LabelPlan(tuple(curves), classes, tuple(names), tuple(sorted(proportions)), draws)


def _division(curve: str) -> str:
    return f"Many: pay, and each class of {curve}" if curve else "Two: pay and other rock"

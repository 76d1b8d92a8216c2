"""The Label study page: what to study. A study stands until anything that it rests on changes."""

from dataclasses import replace

import streamlit as st

from pcu_core.learn.labels.curves import CLASSIFIERS
from pcu_core.plots.label_study import proportion_name
from pcu_core.study.curve_lists import coded_curves
from pcu_core.study.label_plan import BY_FACIES, MOST_DRAWS, LabelPlan
from pcu_core.study.label_run import LabelRun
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
    if (finished := run.finished) and finished != project.label_study:
        session.change(label_study=finished)
    return run


def _plan(project: Project) -> LabelPlan:
    """The settings start as those of the study that the project keeps."""
    field, own = project.field, list(project.samples.features.curves)
    kept = project.label_study.plan if project.label_study else LabelPlan()
    allowed = [name for name in field.curve_names if not project.setup.gives_away(name, field.wells)]
    offered = list(dict.fromkeys(allowed + own))
    divisions = [name for name, counts in coded_curves(project).items() if len(counts) > 2]
    divisions += [BY_FACIES] * bool(project.facies and not project.facies.problem)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        start = [name for name in kept.curves or () if name in offered] or own
        curves = remembered(st.multiselect, "Curves", "label_curves", start, options=offered)
        look = {"options": ["", *divisions], "format_func": _division, "width": 300}
        divided_by = kept.classes if kept.classes in divisions else ""
        classes = remembered(st.selectbox, "Classes", "label_classes", divided_by, **look)
        with st.popover("Settings", icon=":material/tune:"):
            return _with_settings(replace(kept, curves=tuple(curves), classes=classes))


def _with_settings(plan: LabelPlan) -> LabelPlan:
    start = [name for name in plan.classifiers if name in CLASSIFIERS]
    names = remembered(st.multiselect, "Classifiers", "label_classifiers", start, options=CLASSIFIERS)
    about = "Pay's share of pay and the largest other class, once synthetic samples are added."
    look = {"options": sorted({*OFFERED_PROPORTIONS, *plan.proportions}), "format_func": proportion_name, "help": about}
    proportions = remembered(st.multiselect, "SMOTE proportions", "label_proportions", [*plan.proportions], **look)
    limits = {"min_value": 2, "max_value": MOST_DRAWS}
    draws = remembered(st.number_input, "Draws", "label_draws", min(max(plan.draws, 2), MOST_DRAWS), **limits)
    return replace(plan, classifiers=tuple(names), proportions=tuple(sorted(proportions)), draws=draws)


def _division(curve: str) -> str:
    return f"Many: pay, and each class of {curve}" if curve else "Two: pay and other rock"

"""The Stages page: the trials side by side, and the settings behind them."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from pcu_core.learn.clusterers import CLUSTERERS, Parameter, Setting, TrialPlan
from pcu_core.learn.stages import Trial, score_clusters
from pcu_core.study.project import Project
from pcu_core.ui import session
from pcu_core.ui.widgets import bound, remembered

MOST_TRIALS = 8


def open_trial(project: Project) -> Trial:
    """The trial that the user opened at this stage, or else the one with the suggested cluster."""
    stages, name = session.view().get("open trial", ((), ""))
    opened = [trial for trial in project.trials if trial.name == name and stages == project.stages]
    suggestion = project.suggestion()
    return opened[0] if opened else suggestion.trial if suggestion else project.trials[0]


def set_open_trial(name: str) -> None:
    session.view()["open trial"] = session.current().stages, name


def trial_cards(project: Project, opened: Trial) -> None:
    suggestion, all_pay = project.suggestion(), int(project.samples.complete.y.sum())
    with st.container(horizontal=True, vertical_alignment="center"):
        for number, trial in enumerate(project.trials):
            scores = score_clusters(trial, project.kept.y, all_pay, project.criterion)
            best = max(scores, key=lambda score: (score.qualifies, score.qualifies * score.score, score.pay))
            star = " ★" * bool(suggestion and suggestion.trial is trial)
            summary = f"{best.inclusion_of_all:.0%} of pay, removes {best.removed:,}"
            kind: Any = "primary" if trial is opened else "secondary"
            label = f"**{trial.name}{star}**  \n{summary}"
            st.button(label, f"trial_{number}", type=kind, on_click=set_open_trial, args=(trial.name,), wrap=True)
        with st.popover("Add or remove trials", icon=":material/tune:", key="plan_editor", on_change="rerun") as editor:
            if editor.open:
                _edit_plans(project)


def parameter_input(parameter: Parameter, key: str, start: Setting | None = None) -> Setting:
    start = parameter.start if start is None else start
    if parameter.choices:
        return remembered(st.selectbox, parameter.title, key, start, options=parameter.choices)
    kind = type(parameter.start)
    limits = {"min_value": kind(parameter.low), "max_value": kind(parameter.high), "step": 1 if kind is int else 0.05}
    return remembered(st.number_input, parameter.title, key, start, help=parameter.help or None, **limits)


def _edit_plans(project: Project) -> None:
    algorithm = remembered(st.selectbox, "Algorithm", "algorithm", "KMeans", options=list(CLUSTERERS))
    settings = {}
    for name, parameter in CLUSTERERS[algorithm].parameters.items():
        start = _starting_eps(project) if name == "eps" else None
        settings[name] = parameter_input(parameter, f"{algorithm} {name}", start)
    plan = TrialPlan(algorithm, {name: round(v, 4) if isinstance(v, float) else v for name, v in settings.items()})
    full = len(project.plans) >= MOST_TRIALS
    why = f"At most {MOST_TRIALS} trials: remove one first." if full else None
    st.button("Run this trial", type="primary", disabled=full, help=why, on_click=_add, args=(plan,))
    st.caption("Trials are run again at every stage. Click one to remove it.")
    for each in project.plans:
        remove = partial(session.change, plans=tuple(other for other in project.plans if other is not each))
        alone = len(project.plans) == 1
        st.button(
            each.name, f"drop {each.name}", type="tertiary", icon=":material/close:", disabled=alone, on_click=remove
        )


def _starting_eps(project: Project) -> float:
    from pcu_core.learn.trials import starting_eps

    return project.memo.get("eps", (project.kept,), lambda: min(starting_eps(project.kept.X, 9, project.seed), 10.0))


def _add(plan: TrialPlan) -> None:
    plans = session.current().plans
    if plan.name not in (each.name for each in plans):
        session.change(plans=(*plans, plan))
    set_open_trial(plan.name)
    st.session_state.plan_editor = False


def criterion_settings(project: Project) -> None:
    def setting(widget: Callable[..., Any], label: str, name: str, **more: Any) -> None:
        value = getattr(project.criterion, name)
        bound(widget, label, name, value, session.setter("criterion", name), **more)

    with st.popover("Rule for ★", icon=":material/settings:"):
        st.caption("The paper's Algorithm 1 suggests the best score. Inclusion is a cluster's share of the pay.")
        st.caption("Score = inclusion ^ a × samples removed ^ b, among clusters above the rupture threshold.")
        setting(
            st.slider,
            "Rupture threshold",
            "rupture",
            min_value=0.0,
            max_value=max(0.99, project.criterion.rupture),
            format="percent",
        )
        against = {"start": "all pay, which bounds the total loss", "stage": "this stage's pay, as published"}
        setting(st.radio, "Measured against", "rupture_against", options=list(against), format_func=against.get)
        setting(st.slider, "Weight a, on inclusion", "inclusion_weight", min_value=0.0, max_value=5.0, step=0.25)
        setting(st.slider, "Weight b, on samples removed", "removal_weight", min_value=0.0, max_value=5.0, step=0.25)
        limits = {"min_value": 0, "max_value": 2**31 - 1}
        bound(st.number_input, "Seed", "seed", project.seed, lambda seed: session.change(seed=seed), **limits)

"""The Compare page: the tab's comparison, which runs in the background, and its progress."""

import weakref
from collections.abc import Callable

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from pcu_core.plurals import counted
from pcu_core.study.comparison.folds import Folds, plan_folds
from pcu_core.study.comparison.running import Comparison
from pcu_core.study.project import Project
from pcu_core.ui import session
from pcu_core.ui.compare_choices import Choices
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import polling


def comparison_for(project: Project, choices: Choices) -> Comparison:
    """Each split keeps its results until the wells, the target or the seeds change."""
    kept: dict[str, Comparison] = session.view().setdefault("comparisons", {})
    for split, each in list(kept.items()):
        if not each.folds.holds_for(project) or each.seeds != choices.seeds:
            kept.pop(split).stop()
        elif split != choices.split and each.running:
            each.run([outcome.contender for outcome in each.outcomes])
    if choices.split not in kept:
        folds = plan_folds(project, choices.split)
        kept[choices.split] = Comparison(folds, choices.seeds, _while_tab_wants(folds))
    comparison = kept[choices.split]
    if comparison.wanted != choices.contenders:
        with st.spinner("Starting…"):
            comparison.run(choices.contenders)
    return comparison


def _while_tab_wants(folds: Folds) -> Callable[[], bool]:
    """True until the tab is closed, opens another project, or changes what the comparison rests on."""
    context, state, server = get_script_run_ctx(), weakref.ref(session.state()), runtime.get_instance()
    assert context
    tab = context.session_id

    def wanted() -> bool:
        now = state()
        return bool(now and folds.holds_for(now.project) and server.is_active_session(tab))

    return wanted


def live(comparison: Comparison, draw: Callable[[], None]) -> None:
    def results() -> None:
        with st.container() if comparison.waiting else st.empty():
            _progress(comparison)
        draw()

    polling(lambda: comparison.running, results)


def _progress(comparison: Comparison) -> None:
    if not comparison.waiting:
        return

    def carry_on() -> None:
        comparison.run(comparison.wanted)

    share, names = comparison.progress
    done = f"{len(comparison.outcomes)} of {counted(len(comparison.wanted), 'method')} done"
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        if comparison.stopped:
            st.progress(min(share, 1.0), f"Stopped, with {done}.")
            st.button("Carry on", type="primary", on_click=carry_on)
        else:
            st.progress(min(share, 1.0), plain(f"{done}. Running {', '.join(names) or 'the next'}…"))
            st.button("Stop comparing", on_click=comparison.stop)

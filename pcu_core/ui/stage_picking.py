"""The Stages page: picking clusters of the open trial, on the Sankey or in the table, and keeping them."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from pcu_core.learn.stages import Trial
from pcu_core.plots.sankey import sankey_figure
from pcu_core.plots.style import cluster_colour
from pcu_core.study.clusters import cluster_rows
from pcu_core.study.project import Project
from pcu_core.study.recipe import cluster_name
from pcu_core.ui import session
from pcu_core.ui.figure import show
from pcu_core.ui.stage_trials import set_open_trial
from pcu_core.ui.widgets import COUNT, PERCENT, ROW_HEIGHT, with_rounded_shares

HEIGHT = 450


def picked_in(trial: Trial) -> list[int]:
    of, clusters = session.view().get("picked", (None, []))
    return clusters if of is trial else []


def _pick(trial: Trial, clusters: list[int]) -> None:
    session.view()["picked"] = trial, sorted(clusters)


def sankey(project: Project, trial: Trial) -> None:
    def clicked(event: dict[str, Any]) -> None:
        if event["cluster"] in trial.labels:
            _pick(trial, list(set(picked_in(trial)) ^ {event["cluster"]}))

    suggestion = project.suggestion()
    suggested = suggestion.kept if suggestion and suggestion.trial is trial else ()
    y = project.samples.complete.y
    figure = sankey_figure(y, project.stages, trial, picked=picked_in(trial), suggested=suggested, height=HEIGHT)
    show(figure, "sankey", "Sankey diagram of the stages. The table below lists the same clusters.", clicked)


def cluster_table(project: Project, trial: Trial) -> None:
    rows, picked = cluster_rows(project, trial), picked_in(trial)
    clusters = [row.pop("cluster") for row in rows]
    shown = pd.DataFrame(rows)
    shown.insert(0, " ", "■")
    shown["Cluster"] += np.where(shown.pop("Suggested"), " ★", "")
    colours = [f"color: {cluster_colour(cluster)}" for cluster in clusters]
    columns = dict.fromkeys(("Samples", "Pay", "Removed"), COUNT) | {
        "Inclusion": PERCENT | {"help": "The cluster's share of the pay at this stage"},
        "Of all pay": PERCENT | {"help": "Its share of the pay before any stage"},
        "Score": COUNT | {"help": "Inclusion × samples removed. ★ marks the best among all trials."},
    }
    median = st.column_config.NumberColumn(format="%.3g", help="Median")
    st.session_state.clusters = {"selection": {"rows": [row for row, each in enumerate(clusters) if each in picked]}}
    st.dataframe(
        with_rounded_shares(shown, columns).style.apply(lambda _: colours, subset=[" "]),
        column_config=dict.fromkeys(project.kept.features.titles, median) | columns,
        hide_index=True,
        row_height=ROW_HEIGHT,
        key="clusters",
        on_select=lambda: _pick(trial, [clusters[row] for row in st.session_state.clusters["selection"]["rows"]]),
        selection_mode="multi-row",
    )
    st.caption("Curves are medians. From the keyboard: in the table, move with the arrows and pick with Shift+Space.")


def actions(project: Project, trial: Trial) -> None:
    picked, suggestion = picked_in(trial), project.suggestion()
    names = " + ".join(map(cluster_name, picked)) if len(picked) <= 3 else f"{len(picked)} clusters"
    st.button(
        f"Keep {names}" if picked else "Keep picked clusters",
        "keep",
        type="primary",
        icon=":material/check:",
        disabled=not picked,
        on_click=session.step,
        args=(lambda now: now.keep(trial, picked).propose(),),
    )
    st.button("Suggest next", icon=":material/star:", disabled=not suggestion, on_click=_take_suggestion)
    if st.button("Finish automatically", icon=":material/fast_forward:", disabled=not suggestion):
        with st.spinner("Adding stages…"):
            session.step(lambda now: now.finish().propose())
        st.rerun()


def _take_suggestion() -> None:
    if suggestion := session.current().suggestion():
        set_open_trial(suggestion.trial.name)
        _pick(suggestion.trial, list(suggestion.kept))


def status(project: Project, trial: Trial) -> None:
    """One line: what the pick would do, or rupture, or what to do."""
    kept, all_pay, picked = project.kept, project.samples.complete.y.sum(), picked_in(trial)
    if picked:
        y = kept.y[np.isin(trial.labels, picked)]
        share, removed = y.sum() / all_pay, len(kept.y) - len(y)
        sentence = (
            f"Your pick holds **{share:.1%}** of all pay and removes {removed:,} samples; {y.mean():.0%} of it is pay."
        )
        st.markdown(
            sentence if share > project.criterion.rupture else f"{sentence} :orange[That loses much of the pay.]"
        )
    elif project.suggestion():
        st.markdown(f"Click the cluster that holds the pay, or several. {kept.y.mean():.1%} of the rock left is pay.")
    elif kept.y.all():
        st.markdown(":green[**Only pay is left.**] Go on to Prediction.")
    else:
        first = "Try other trials or curves" if not project.stages else "Go on to Prediction"
        st.markdown(
            f":orange[**Rupture:**] no cluster holds more than {project.criterion.rupture:.0%} of the pay and removes "
            f"anything. {first}, or keep several clusters."
        )

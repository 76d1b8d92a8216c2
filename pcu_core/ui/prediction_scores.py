"""The Prediction page: the threshold, and how well the flags match the labels."""

from typing import Any

import streamlit as st

from pcu_core.study.clusters import last_cluster_rows
from pcu_core.study.project import Project
from pcu_core.study.scores import score_rows
from pcu_core.study.sums import sum_rows
from pcu_core.ui import session
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import TWO_DECIMALS, bound, remembered, table

OUTPUTS = {"pred": "Predicted", "semi": "Semi-Guided", "full": "Fully-Guided"}
ROLE_ORDER = {"blind": 0, "training": 1}


def review_settings(project: Project, unit: str | None) -> None:
    review, model = project.review, project.model
    own = model.consensus.threshold if model and model.consensus else 0.5
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        label = "Probability threshold" + " (the model's own)" * (review.threshold is None)
        shown = own if review.threshold is None else review.threshold
        save = lambda value: session.change_in("review", threshold=value)  # noqa: E731
        bound(st.slider, label, "threshold", round(shown, 2), save, min_value=0.0, max_value=1.0, step=0.01)
        st.button("Reset", type="tertiary", disabled=review.threshold is None, on_click=save, args=(None,))
    unit = review.unit or unit
    with st.container(horizontal=True, wrap=False):
        for label, name in (("Bridge breaks", "bridge"), ("Minimum thickness", "min_thickness")):

            def save_thickness(value: float, name: str = name) -> None:
                session.change_in("review", unit=unit, **{name: value})

            limits = {"min_value": 0.0, "step": 0.25}
            bound(st.number_input, f"{label} ({unit})", name, float(getattr(review, name)), save_thickness, **limits)


def scores(project: Project) -> None:
    look = {"format_func": OUTPUTS.get, "required": True, "label_visibility": "collapsed", "width": "stretch"}
    output = remembered(st.segmented_control, "Output", "score_output", "pred", options=list(OUTPUTS), **look)
    rows: list[dict[str, Any]] = score_rows(project.results.values(), [output])
    rows.sort(key=lambda row: (ROLE_ORDER[row["ROLE"]], row["WELL"] in project.results))
    if rows and rows[0]["ROLE"] == "blind":
        for column, name in zip(st.columns(3), ("Precision", "Recall", "F1"), strict=True):
            value = rows[0][name.upper()]
            column.metric(f"Blind {name if name == 'F1' else name.lower()}", f"{value:.2f}" if value >= 0 else "–")
    else:
        st.caption("No well is blind, so these scores flatter. Choose blind wells on the Target page.")
    titles = {"WELL": "Well", "ROLE": "Role", "PRECISION": "Prec.", "RECALL": "Recall", "F1": "F1"}
    shown = [{title: row[key] for key, title in titles.items()} for row in rows if row["WELL"] in project.results]
    table(shown, dict.fromkeys(("Prec.", "Recall", "F1"), TWO_DECIMALS), most_rows=12)
    if project.setup.target.partial:
        st.caption("Only some pay is marked, so unmarked pay that is found counts against precision.")
    if project.review.threshold is not None:
        st.caption("A threshold chosen by watching blind scores makes them no longer blind.")


def last_cluster(project: Project) -> None:
    if not project.settings.uses_stages:
        st.caption("Consensus has many last clusters. Choose a method that uses your stages to see theirs.")
        return
    kept, all_pay = project.kept, project.samples.complete.y.sum()
    st.write(
        f"**{len(kept.y):,}** training samples, {kept.y.mean():.0%} of them pay. "
        f"It holds **{kept.y.sum() / all_pay:.0%}** of all the pay."
    )
    rows = last_cluster_rows(project)
    table(rows, dict.fromkeys(list(rows[0])[1:], st.column_config.NumberColumn(format="%.3g")))
    st.caption("“Its pay” and “All rock” are medians.")


def sums(project: Project) -> None:
    rows = [row for result in project.results.values() for row in sum_rows(result)]
    cases = list(dict.fromkeys(str(row["CASE"]) for row in rows))
    start = "reviewed" if "reviewed" in cases else "best"
    look = {"required": True, "format_func": lambda case: plain(case.capitalize())}
    case = remembered(st.segmented_control, "Case", "case", start, options=cases, **look)
    st.caption("Low is Fully-Guided, high is Semi-Guided. Gross = net + non-net + unknown; averages are over net pay.")
    # A well without edits has no reviewed case of its own: its best case stands.
    edited = {row["WELL"] for row in rows if row["CASE"] == case}
    shown = [row for row in rows if row["CASE"] == (case if row["WELL"] in edited else "best")]
    titled = [{key.replace("_", " "): value for key, value in row.items() if key != "CASE"} for row in shown]
    table(titled, most_rows=22)

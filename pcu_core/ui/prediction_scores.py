"""The Prediction page: the threshold, and how well the flags match the labels."""

from typing import Any

import pandas as pd
import streamlit as st

from pcu_core.study.clusters import last_cluster_rows
from pcu_core.study.layers import NO_ZONE
from pcu_core.study.project import Project
from pcu_core.study.scores import score_rows, unscored_pay
from pcu_core.ui import session
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import TWO_DECIMALS, bound, remembered, table

OUTPUTS = {"pred": "Predicted", "semi": "Semi-Guided", "full": "Fully-Guided"}
NOTABLE_SHARE = 0.05
ROLE_ORDER = {"blind": 0, "training": 1}


def _threshold_slider(project: Project) -> None:
    assert project.model
    review, own = project.review, project.model.threshold
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        label = "Probability threshold" + " (the model's own)" * (review.threshold is None)
        shown = own if review.threshold is None else review.threshold
        save = session.setter("review", "threshold")
        bound(st.slider, label, "threshold", round(shown, 2), save, min_value=0.0, max_value=1.0, step=0.01)
        st.button("Reset", type="tertiary", disabled=review.threshold is None, on_click=save, args=(None,))


def thickness_rules(project: Project) -> None:
    review = project.review
    units = [result.well.depth_unit for result in project.results.values()]
    unit = review.unit or max(units, key=units.count)
    summary = f"Bridge {review.bridge:g} {unit}, minimum {review.min_thickness:g} {unit}"
    with st.popover(summary, icon=":material/height:", key="thickness_rules"):
        st.caption("Thin breaks are bridged first. Then thin beds are dropped.")
        for label, name in (("Bridge breaks", "bridge"), ("Minimum thickness", "min_thickness")):

            def save_thickness(value: float, name: str = name) -> None:
                session.change_in("review", unit=unit, **{name: value})

            limits = {"min_value": 0.0, "step": 0.25}
            bound(st.number_input, f"{label} ({unit})", name, float(getattr(review, name)), save_thickness, **limits)


def scores(project: Project, well: str) -> None:
    _threshold_slider(project)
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
    _unscored(project, well)
    titles = {"WELL": "Well", "ROLE": "Role", "PRECISION": "Prec.", "RECALL": "Recall", "F1": "F1"}
    shown = [{title: row[key] for key, title in titles.items()} for row in rows if row["WELL"] in project.results]
    table(shown, dict.fromkeys(("Prec.", "Recall", "F1"), TWO_DECIMALS), most_rows=12)
    if any(pd.isna(row["Recall"]) for row in shown):
        st.caption("A well without labelled pay has no recall, and one with no flags there has no precision.")
    if project.setup.target.partial:
        st.caption("Only some pay is marked, so unmarked pay that is found counts against precision.")
    if project.review.threshold is not None:
        st.caption("A threshold chosen by watching blind scores makes them no longer blind.")


def _unscored(project: Project, well: str) -> None:
    result = project.results[well]
    by_zone, unit = unscored_pay(result), result.well.depth_unit
    if (total := sum(by_zone.values())) <= NOTABLE_SHARE * result.thickness[result.flags("reviewed") == 1].sum():
        return
    most = next(iter(by_zone))
    where = f", most of it in {most.removesuffix('.')}" * (most not in ("", NO_ZONE) and 2 * by_zone[most] > total)
    remedy = "Check it under Missed pay" + ", or limit the study to zones on the Target page" * bool(result.layers)
    st.warning(plain(f"No score counts the {total:,.1f} {unit} flagged in unlabelled rock of {well}{where}. {remedy}."))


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

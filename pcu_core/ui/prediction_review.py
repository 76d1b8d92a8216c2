"""The Prediction page: going through the intervals, and the pay that the labels may have missed."""

from typing import Any

import streamlit as st

from pcu_core.plots.panels import Window, window_around
from pcu_core.plurals import counted
from pcu_core.study.intervals import interval_rows, missed_pay
from pcu_core.study.project import Project
from pcu_core.study.reasons import reasons
from pcu_core.study.review import Action, Edit
from pcu_core.study.verdicts import edits_for
from pcu_core.ui import session
from pcu_core.ui.figure import zoom_to
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import TWO_DECIMALS, remembered, table

Rows = list[dict[str, Any]]
TITLES = {"TOP": "Top", "THICKNESS": "Thick", "PROBABILITY": "P(pay)", "STATUS": "Review"}
MOST_MISSED = 300


def focus_in(name: str) -> Window | None:
    """The interval being looked at, if it is in this well."""
    well, top, base = session.view().get("focus", ("", 0.0, 0.0))
    return (top, base) if well == name else None


def focus_on(name: str, top: float, base: float) -> None:
    session.view().update({"focus": (name, top, base), "well": name})


def _linked_table(rows: Rows, titles: dict[str, str], key: str) -> None:
    """Clicking a row, or any cell of it, zooms the tracks to its interval."""
    places = [(row["WELL"], row["TOP"], row["BASE"]) for row in rows]

    def clicked() -> None:
        selection = st.session_state[key]["selection"]
        for row in [cell[0] for cell in selection["cells"]] or selection["rows"]:
            name, top, base = places[row]
            focus_on(name, top, base)
            zoom_to("tracks", name, window_around(top - 5, base + 5, margin=0.5))

    focused = [number for number, place in enumerate(places) if place == session.view().get("focus")]
    st.session_state[key] = {"selection": {"rows": focused[:1], "cells": []}}
    filled = {column: title for column, title in titles.items() if any(row[column] != "" for row in rows)}
    shown = [{title: row[column] for column, title in filled.items()} for row in rows]
    linked = {"key": key, "on_select": clicked, "selection_mode": ["single-row", "single-cell"]}
    numbers = dict.fromkeys(("Top", "Thick", "P(pay)"), TWO_DECIMALS)
    table(shown, numbers, most_rows=11, **linked)


def intervals(project: Project, name: str) -> None:
    result = project.results[name]
    rows: Rows = interval_rows(result, ["reviewed"])
    net = sum(row["THICKNESS"] for row in rows)
    rows += [row for row in interval_rows(result, ["pred"]) if row["STATUS"] == "rejected"]
    rows.sort(key=lambda row: row["TOP"])
    if rows:
        _linked_table(rows, TITLES | {"ZONE": "Zone"}, "intervals")
    st.caption(
        f"{net:,.1f} {result.well.depth_unit} of pay. Click a row to review it, or drag on the tracks to add pay."
    )
    _verdict(project, name)


def missed(project: Project, name: str) -> None:
    rows: Rows = project.memo.get("missed", (project.results,), lambda: missed_pay(project.results.values()))
    if not remembered(st.checkbox, "Include thin shoulders of labelled beds", "shoulders", False):
        rows = [row for row in rows if not row["SHOULDER"]]
    if rows:
        _linked_table(rows[:MOST_MISSED], {"WELL": "Well"} | TITLES | {"LABEL": "Label"}, "missed")
    st.caption(
        f"{counted(len(rows), 'interval')} that the model flags and the labels do not, by thickness × probability."
    )
    _verdict(project, name)


def _verdict(project: Project, name: str) -> None:
    focus, edits = focus_in(name), project.review.edits
    if focus:
        _edit_form(name, *focus)
    if edits:
        with st.container(horizontal=True, vertical_alignment="center"):
            last = plain(f"Undo {edits[-1].action} in {edits[-1].well}")
            st.button(last, "undo_edit", icon=":material/undo:", type="tertiary", on_click=_undo)
            with st.popover("All edits", type="tertiary", help="They are kept apart from the model's answer."):
                table([{key.capitalize(): value for key, value in vars(edit).items()} for edit in edits], width=620)
    if focus:
        lines = project.memo.get("reasons", (project.predictions[name], focus), lambda: reasons(project, name, *focus))
        st.caption("  \n".join(map(plain, lines)))


def _undo() -> None:
    """One verdict can be several edits."""
    edits = session.current().review.edits
    session.change_in("review", edits=edits[: session.view().get("verdict starts", {}).get(len(edits), -1)])


def _edit_form(name: str, top: float, base: float) -> None:
    keys = [f"{part} {name} {top} {base}" for part in ("top", "base", "comment")]

    def record(action: Action) -> None:
        new_top, new_base, comment = (st.session_state[key] for key in keys)
        with session.reporting():
            typed = Edit(name, action, new_top, new_base, comment, session.current().field.well(name).depth_unit)
            before = session.current().review.edits
            edits = edits_for(session.current().results[name], typed, (top, base))
            session.change_in("review", edits=(*before, *edits))
            session.view().setdefault("verdict starts", {})[len(before) + len(edits)] = len(before)
            focus_on(name, new_top, new_base)

    with st.form("verdict", border=False, enter_to_submit=False):
        with st.container(horizontal=True, wrap=False):
            st.number_input("Top", value=top, key=keys[0], format="%.2f", step=0.25, width=85)
            st.number_input("Base", value=base, key=keys[1], format="%.2f", step=0.25, width=85)
            st.text_input("Comment", key=keys[2], placeholder="Comment", max_chars=500)
        with st.container(horizontal=True):
            about = {
                "accept": "Confirm the flagged beds in this range",
                "reject": "This range is not pay",
                "trim": "Cut the interval back to the top and base above",
                "add": "Make all of this range pay",
            }
            for action, text in about.items():
                st.form_submit_button(action.capitalize(), help=text, on_click=record, args=(action,))

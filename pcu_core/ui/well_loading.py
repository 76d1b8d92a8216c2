"""The Wells page: taking files in, and matching them to wells."""

from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from pcu_core.plurals import counted
from pcu_core.study.beginning import sample_project, with_wells
from pcu_core.study.project import Project
from pcu_core.ui import session
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import table, take_files
from pcu_core.wells.reading import read_files
from pcu_core.wells.tables import ranges_in, read_ranges, read_tops, tops_in
from pcu_core.wells.well import DepthUnit, Notice, Well

Files = list[tuple[str, bytes]]


def uploaders(project: Project) -> None:
    files, folder = st.columns([3, 2])
    with files:
        take_files("Files: LAS, DLIS, CSV, TSV, Excel or zip", "well_files", _add_wells, accept_multiple_files=True)
    with folder:
        take_files("Or a whole folder", "well_folder", _add_wells, accept_multiple_files="directory")
    for refusal in session.view().get("refusals", ()):
        st.error(f"**{plain(refusal.file)}** was not loaded: {plain(refusal.reason)}", icon=":material/block:")
    for notice in session.view().get("load notices", ()):
        st.caption(plain(notice.text))
    if not project.field.wells:
        label, icon = "Load the synthetic sample field", ":material/science:"
        st.button(label, icon=icon, on_click=lambda: session.begin(sample_project()))


def _add_wells(files: Files) -> None:
    reading, project = read_files(files), session.current()
    session.view().update({"refusals": reading.refusals, "load notices": reading.notices})
    if reading.parts or reading.tops or reading.ranges:
        field = project.field.adding(reading.parts).with_tables(reading.tops, reading.ranges)
        first_name = f"{field.wells[0].name} and others" if len(field.wells) > 1 else "".join(field.names)
        name = first_name if first_name and project.name == Project().name else project.name
        setup = project.setup if project.paths.hand_picked else with_wells(project.setup, field, project.field)
        if project.paths.hand_picked and (new := [each for each in field.names if each not in project.field.names]):
            setup = replace(setup, blind=(*setup.blind, *new))
            told = Notice(
                "info", "New wells are blind, so that your stages stand. The Target page can make them train."
            )
            session.view()["load notices"] = (*reading.notices, told)
        session.change(name=name, field=field, setup=setup)


def ask_depth_units(project: Project) -> None:
    for number, (file, parts) in enumerate(project.field.unknown_units.items()):
        span = f"{min(part.depth[0] for part in parts):,.1f} to {max(part.depth[-1] for part in parts):,.1f}"
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.markdown(
                f":orange[:material/help:] What unit are the depths of **{plain(file)}** in? They run from {span}."
            )
            st.button("Metres", f"metres_{number}", on_click=_answer_unit, args=(parts, "m"))
            st.button("Feet", f"feet_{number}", on_click=_answer_unit, args=(parts, "ft"))


def _answer_unit(parts: list[Well], unit: DepthUnit) -> None:
    with session.reporting():
        project = session.current()
        field = project.field.with_depth_unit(parts, unit)
        session.change(field=field, setup=with_wells(project.setup, field, project.field))


def matching(project: Project) -> None:
    field = project.field
    st.caption("Files given the same well are merged on depth. Double-click under **Well** or **Unit** to change it.")
    rows = [
        {
            "File": part.sources[0].file if part.sources else "",
            "Named in the file": part.name,
            "Well": name,
            "Depths": f"{part.depth[0]:,.1f} – {part.depth[-1]:,.1f}",
            "Unit": part.depth_unit,
            "Curves": ", ".join(curve.name for curve in part.curves),
        }
        for part, name in zip(field.parts, field.belongs_to, strict=True)
    ]
    turn = session.view().get("matching turn", 0)

    def edited() -> None:
        changes = st.session_state[f"matching_{turn}"]["edited_rows"]
        session.view()["matching turn"] = turn + 1
        for row, change in changes.items():  # the table starts afresh after each edit
            if change.get("Unit"):
                edited_part = field.parts[row]
                return _answer_unit([part for part in field.parts if _same_file(part, edited_part)], change["Unit"])
        names = [changes.get(row, {}).get("Well", name) or "" for row, name in enumerate(field.belongs_to)]
        with session.reporting():
            session.change(field=field.matched(names))

    st.data_editor(
        pd.DataFrame(rows),
        key=f"matching_{turn}",
        hide_index=True,
        height="content",
        column_config={"Unit": st.column_config.SelectboxColumn(options=["m", "ft"], required=True)},
        disabled=[column for column in rows[0] if column not in ("Well", "Unit")],
        on_change=edited,
    )


def _same_file(part: Well, other: Well) -> bool:
    return part is other or bool(part.sources and part.sources == other.sources)


def tops_and_marks(project: Project) -> None:
    field = project.field
    tops, marks = st.columns(2)
    with tops:
        take_files("Formation tops: a table of well, name and depth", "tops_file", partial(_set_table, "tops"))
        rows = [
            {"Well": well.name, "Top": top.name, "Depth": top.depth, "Unit": well.depth_unit}
            for well in field.placed
            for top in tops_in(well, field.tops)
        ]
        _listed("tops", "top", rows, len(field.tops))
    with marks:
        label = "Perforations, cores and tests: a table of well, top, base, kind and result"
        take_files(label, "marks_file", partial(_set_table, "marks"))
        rows = [
            {"Well": well.name, "Top": mark.top, "Base": mark.base, "Kind": mark.kind, "Result": mark.note}
            for well in field.placed
            for mark in ranges_in(well, field.marks)
        ]
        _listed("marks", "mark", rows, len(field.marks))


def _set_table(name: str, files: Files) -> None:
    tops, marks = (read_tops(files[0]), ()) if name == "tops" else ((), read_ranges(files[0]))
    session.change(field=session.current().field.with_tables(tops, marks))


def _listed(name: str, noun: str, rows: list[dict[str, Any]], loaded: int) -> None:
    if loaded:
        st.caption(f"{len(rows):,} of {counted(loaded, noun)} belong to these wells.")
        table(rows)
        st.button(f"Remove the {name}", on_click=session.change_in, args=("field",), kwargs={name: ()})

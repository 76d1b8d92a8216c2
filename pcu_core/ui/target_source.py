"""The Target page: where the labels come from."""

from dataclasses import replace

import streamlit as st

from pcu_core.errors import InputError
from pcu_core.plurals import counted
from pcu_core.study.beginning import with_source
from pcu_core.study.curve_lists import coded_curves
from pcu_core.study.following import facies_in_use
from pcu_core.study.project import Project
from pcu_core.study.target import (
    CurveLabels,
    CutoffLabels,
    FaciesLabels,
    IntervalLabels,
    LabelSource,
    class_name,
)
from pcu_core.ui import session
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import bound, remembered, take_files
from pcu_core.wells.tables import read_ranges

KINDS = {
    CurveLabels: "Curve",
    IntervalLabels: "Intervals",
    CutoffLabels: "Cut-offs",
    FaciesLabels: "Facies",
    type(None): "Drawn",
}


def label_source(project: Project) -> None:
    target = project.setup.target
    start = KINDS[type(target.source)] if target.source or target.drawn else "Curve"
    kinds = [kind for kind in KINDS.values() if kind != "Facies" or project.facies]
    options = {"options": kinds, "required": True, "width": "stretch"}
    kind = remembered(st.segmented_control, "Pay is given by", "label_kind", start, **options)
    inputs = {"Curve": _curve, "Intervals": _intervals, "Cut-offs": _cutoffs, "Facies": facies_classes, "Drawn": _drawn}
    inputs[kind](project)
    st.caption(f"In use: {plain(target.describe())}")
    answers = {False: "All pay is marked", True: "Only some is marked (perforations, say)"}
    bound(
        st.radio, "The labels", "partial", target.partial, _set_partial, options=[False, True], format_func=answers.get
    )


def _set_partial(partial: bool) -> None:
    session.change_in("setup", target=replace(session.current().setup.target, partial=partial))


def _use(source: LabelSource | None) -> None:
    project = session.current()
    session.change(setup=with_source(project.setup, project.field, source))


def _curve(project: Project) -> None:
    coded, source = coded_curves(project), project.setup.target.source
    used = source if isinstance(source, CurveLabels) and source.curve.upper() in coded else None

    def choose(curve: str) -> None:
        counts = coded[curve]
        _use(CurveLabels(curve, () if set(counts) <= {0, 1} else (min(counts, key=counts.__getitem__),)))

    hint = "Choose a curve" if coded else "No well has a flag or coded curve"
    name = used.curve.upper() if used else None
    bound(st.selectbox, "Flag or coded curve", "target_curve", name, choose, options=list(coded), placeholder=hint)
    if used and name:
        counts = coded[name]
        wanted = {class_name(code).casefold() for code in used.classes or (1.0,)}
        bound(
            st.multiselect,
            "Classes that are pay",
            "classes",
            [code for code in counts if class_name(code).casefold() in wanted],
            lambda classes: _use(CurveLabels(name, tuple(classes))) if classes else None,
            options=sorted(counts, key=class_name),
            format_func=lambda code: f"{class_name(code)} ({counts[code] / sum(counts.values()):.1%})",
        )


def _intervals(project: Project) -> None:
    label, source = "A table of well, top and base", project.setup.target.source
    take_files(label, "interval_file", lambda files: _use(IntervalLabels(read_ranges(files[0]))))
    if isinstance(source, IntervalLabels) and (unmatched := project.field.unmatched(source.ranges)):
        st.warning(f"No well matches {counted(len(unmatched), 'name')}: {plain(', '.join(unmatched[:8]))}.")


def _cutoffs(project: Project) -> None:
    source, known = project.setup.target.source, project.field.curve_names

    def use(text: str) -> None:
        session.view()["cutoff draft"] = text
        cutoffs = CutoffLabels.parse(text)
        for curve in cutoffs.curves:
            if not any(well.has(curve) for well in project.field.wells):
                raise InputError(f"No well has a curve named {curve}. The curves are: {', '.join(known)}.")
        del session.view()["cutoff draft"]
        _use(cutoffs)

    text = session.view().get("cutoff draft", source.describe() if isinstance(source, CutoffLabels) else "")
    hints = {"placeholder": "PHIF>=0.1, SW<=0.5", "help": f"Curves: {plain(', '.join(known))}"}
    bound(st.text_input, "Cut-offs that pay must all pass", "cutoffs", text, use, **hints)
    if isinstance(source, CutoffLabels):
        wells_with = {curve: sum(well.has(curve) for well in project.field.wells) for curve in source.curves}
        rarest, commonest = (pick(wells_with, key=wells_with.__getitem__) for pick in (min, max))
        if wells_with[rarest] < wells_with[commonest]:
            rare, common = (f"{plain(each)} is in {counted(wells_with[each], 'well')}" for each in (rarest, commonest))
            st.warning(f"{rare}, though {common}. A well that lacks it is unlabelled.")


def facies_classes(project: Project) -> None:
    facies, used = project.facies, facies_in_use(project)
    assert facies

    def use(classes: list[str]) -> None:
        if classes:
            session.view().pop("label_kind", None)
            _use(FaciesLabels.of(facies, classes))

    options = list(dict.fromkeys([*facies.classes, *used]))
    look = {"options": options, "format_func": lambda name: f"{name} ({facies.share(name):.1%})"}
    bound(st.multiselect, "Facies that are pay", "facies_classes", list(used), use, **look)
    if facies.problem or not set(used) <= set(facies.classes):
        st.warning("A change to the wells has undone some of these facies. See the Electrofacies page.")
    st.caption("Facies are fitted without the blind wells. Scores then measure agreement with them, not with core.")


def _drawn(project: Project) -> None:
    st.caption(
        "Under **Labels on the logs**, drag over each range of pay. The rest of that well then counts as not pay."
    )
    if project.setup.target.source:
        st.button("Use drawn ranges alone", on_click=session.reporting()(_use), args=(None,))

"""The Target page: where the labels come from."""

from dataclasses import replace

import streamlit as st

from pcu_core.errors import InputError
from pcu_core.study.beginning import with_source
from pcu_core.study.project import Project
from pcu_core.study.target import CurveLabels, CutoffLabels, IntervalLabels, LabelSource, class_counts, class_name
from pcu_core.ui import session
from pcu_core.ui.text import counted, plain
from pcu_core.ui.widgets import bound, remembered, take_files
from pcu_core.wells.tables import ranges_in, read_ranges

KINDS = {CurveLabels: "Curve", IntervalLabels: "Intervals", CutoffLabels: "Cut-offs", type(None): "Drawn"}


def label_source(project: Project) -> None:
    target = project.setup.target
    start = KINDS[type(target.source)] if target.source or target.drawn else "Curve"
    options = {"options": list(KINDS.values()), "required": True, "width": "stretch"}
    kind = remembered(st.segmented_control, "Pay is given by", "label_kind", start, **options)
    {"Curve": _curve, "Intervals": _intervals, "Cut-offs": _cutoffs, "Drawn": _drawn}[kind](project)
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


def _coded_curves(project: Project) -> dict[str, dict[float | str, int]]:
    wells = project.field.wells

    def find() -> dict[str, dict[float | str, int]]:
        names = ["PAY", *(curve.name.upper() for well in wells for curve in well.curves)]
        return {name: counts for name in dict.fromkeys(names) if (counts := class_counts(wells, name))}

    return project.memo.get("coded curves", (wells,), find)


def _curve(project: Project) -> None:
    coded, source = _coded_curves(project), project.setup.target.source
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
    use = lambda files: _use(IntervalLabels(read_ranges(files[0])))  # noqa: E731
    take_files("A table of well, top and base", "interval_file", use)
    if isinstance(source := project.setup.target.source, IntervalLabels):
        wells = [well for well in project.field.wells if well.depth_unit]
        examples = {each.well: each for each in source.ranges}
        if unmatched := [name for name, each in examples.items() if not any(ranges_in(w, (each,)) for w in wells)]:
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


def _drawn(project: Project) -> None:
    st.caption(
        "Under **Labels on the logs**, drag over each range of pay. The rest of that well then counts as not pay."
    )
    if project.setup.target.source:
        st.button("Use drawn ranges alone", on_click=session.reporting()(_use), args=(None,))

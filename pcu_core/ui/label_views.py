"""The Label study page: F1 against the number of labels, what SMOTE makes, and probability by depth."""

import streamlit as st

from pcu_core.export.tables import csv_bytes
from pcu_core.learn.labels.curves import CLASSIFIERS, summarise
from pcu_core.plots.label_study import f1_figure, likeness_crossplot, likeness_histograms, proportion_name
from pcu_core.plots.panels import well_panel, window_of
from pcu_core.plots.style import ANSWER
from pcu_core.plots.track_layout import Line, Track, target_track
from pcu_core.study.beds import sample_edges
from pcu_core.study.label_run import LabelRun
from pcu_core.ui.curve_pair import curve_pair
from pcu_core.ui.figure import show, show_tracks
from pcu_core.ui.label_choices import OFFERED_PROPORTIONS
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import choose_well, download, polling, remembered

PLOT_HEIGHT = 540
HIDDEN = {"label_visibility": "collapsed", "width": 200}


def learning_curves(run: LabelRun) -> None:
    def results() -> None:
        run.keep_going()
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            _status(run)
        plan, points = run.plan, summarise(run.outcomes[:])
        show(
            f1_figure(points, plan.classifiers, plan.proportions, run.pool.counts, PLOT_HEIGHT), "f1", "F1 by examples"
        )

    polling(lambda: run.running, results)
    st.caption(
        f"The training wells have {run.pool.available:,} samples of pay. Held out: "
        f"{plain(', '.join(well.name for well in run.held_out))}. A band is one standard deviation over the draws. "
        "Examples are drawn singly from all beds, so as many neighbours in one bed are worth less. "
        "These classifiers judge each sample alone, so on thin beds Consensus can score far higher."
    )


def _status(run: LabelRun) -> None:
    done, answer = len(run.outcomes), run.answer()
    if run.failure:
        st.error(plain(run.failure), icon=":material/error:")
    elif done == run.total:
        (st.success if answer.startswith("Yes") else st.warning)(f"**{answer}**")
    elif run.running:
        st.progress(done / run.total, f"{done} of {run.total} fits. {f'So far: {answer}' * bool(answer)}")
        st.button("Stop", on_click=setattr, args=(run, "stopped", True))
    else:
        st.button(
            "Carry on" if done else "Run the study", type="primary", on_click=setattr, args=(run, "stopped", False)
        )
        st.caption(f"Stopped after {done} of {run.total} fits. {answer}" if done else f"{run.total} small fits.")
    if done and not run.running:
        download("Export", "label study.csv", lambda: csv_bytes(run.rows()))


def _draw(run: LabelRun, proportions: tuple[float, ...]) -> tuple[int, float]:
    counts = run.pool.counts
    look = HIDDEN | {"options": counts, "format_func": "{:,} examples".format}
    count = remembered(st.selectbox, "Examples", "label_count", counts[min(1, len(counts) - 1)], **look)
    look = HIDDEN | {"options": proportions, "format_func": proportion_name}
    return count, remembered(st.selectbox, "SMOTE proportion", "label_proportion", 0.5, **look)


def likeness(run: LabelRun) -> None:
    with st.container(horizontal=True):
        count, proportion = _draw(run, OFFERED_PROPORTIONS[1:])
        st.space("stretch")
        curves = curve_pair(run.features, "label")
    made = run.likeness(count, proportion)
    histograms, points = st.columns(2)
    with histograms:
        show(likeness_histograms(run.features, made, PLOT_HEIGHT), "likeness", "Real and synthetic pay, by curve")
    with points:
        drawn = likeness_crossplot(run.features, made, curves, PLOT_HEIGHT)
        show(drawn, "likeness_crossplot", "Real and synthetic pay", view=str(curves))
    st.caption(
        f"SMOTE makes {len(made.synthetic):,} samples, on the lines between the examples. "
        "Where they fall short of the real pay's range, only more labels can help."
    )


def by_depth(run: LabelRun) -> None:
    project = run.project
    with st.container(horizontal=True, vertical_alignment="center"):
        well = choose_well(project, start=run.held_out[0].name)
        classifier = remembered(
            st.selectbox, "Classifier", "label_model", "Random forest", options=CLASSIFIERS, **HIDDEN
        )
        choice = (well, classifier, *_draw(run, OFFERED_PROPORTIONS))
        st.caption("Smoothed by a Gaussian of three samples.", width="content")
    with st.spinner("Fitting…"):
        probability = project.memo.get("probability", choice, lambda: run.probability(*choice), keep=12)
    tracks = [
        Track(lines=(Line("P(pay)", probability, 0, 1, ANSWER),)),
        target_track(sample_edges(well.depth), project.labels[well.name]),
    ]
    panel = well_panel(project, well, tracks, run.features.curves)
    show_tracks([panel], "label_tracks", window_of(well, probability), height=600)

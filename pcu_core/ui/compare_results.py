"""The Compare page: the verdict, and the views of the results."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from pcu_core.export.tables import csv_bytes
from pcu_core.learn.resamplers import VARIABILITY
from pcu_core.learn.significance import FEWEST_PAIRS
from pcu_core.plots.comparison import beds_figure, clouds_figure, comparison_panel, curves_figure, score_figure
from pcu_core.plots.panels import window_of
from pcu_core.plurals import counted
from pcu_core.study.comparison.contenders import NO_RESAMPLING, method_in_use
from pcu_core.study.comparison.outcomes import Glimpse, Outcome
from pcu_core.study.comparison.running import Comparison
from pcu_core.study.comparison.standings import PARTIAL_LABELS, Standings
from pcu_core.ui import session
from pcu_core.ui.figure import TRACK_HINT, show, show_tracks
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import COUNT, PERCENT, TWO_DECIMALS, choose_well, download, open_tab, remembered, table

SHOWN_AT_FIRST, MOST_SHOWN = 8, 14
METHOD = st.column_config.TextColumn(width=235)
SCORE = st.column_config.NumberColumn(format="%.3f", width=58)
P_VALUE = st.column_config.NumberColumn(format="%.2g")
BENCHED = "Your stages are left out: you picked them on wells that this holds out. Choose Blind wells to score them."


def results(comparison: Comparison, benched: bool) -> None:
    standings = Standings(comparison.folds, comparison.outcomes)
    if not comparison.wanted:
        st.info("Choose at least one method under Methods.", icon=":material/info:")
    if standings.ranked:
        _verdict(standings, unfinished=bool(comparison.waiting))
        title, tab = open_tab("compare_view", list(VIEWS))
        with tab:
            VIEWS[title](standings)
    failures: dict[str, list[str]] = {}
    for outcome in standings.failed:
        failures.setdefault(outcome.failure, []).append(outcome.name)
    for failure, names in failures.items():
        st.warning(plain(f"{', '.join(names)} could not be scored. {failure}"))
    for note in (*[BENCHED] * benched, *standings.folds.notes):
        st.caption(plain(note))


def _verdict(standings: Standings, unfinished: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="verdict"):
        say = st.warning if standings.lost else st.info
        failed = f" {counted(len(standings.failed), 'method')} could not be scored: see below." * bool(standings.failed)
        in_use = f" {sentence}" if (sentence := standings.place_of(method_in_use(session.current()))) else ""
        say(plain("So far: " * unfinished + standings.verdict() + in_use + failed), icon=":material/leaderboard:")
        download("Scores", "comparison.csv", lambda: csv_bytes(standings.rows()))
    if standings.measure == "G":
        st.caption(PARTIAL_LABELS)


def _scores(standings: Standings) -> None:
    chart, numbers = st.columns([1, 1])
    with chart:
        show(score_figure(standings), "compare_scores", "Each method's score on held-out wells")
    titles = {"G": "G", "F1": "F1", "PRECISION": "Prec.", "RECALL": "Recall", "AVERAGE_PRECISION": "AP"}
    if len(standings.ranked[0].pooled) > 1:
        titles["SD_OVER_SEEDS"] = "± seeds"
    rows = [
        {"Method": row["METHOD"]} | {title: row[key] for key, title in titles.items() if key in row}
        for row in standings.rows(decimals=3)
    ]
    folds = standings.folds
    with numbers:
        columns = {"Method": METHOD} | dict.fromkeys(titles.values(), SCORE)
        table(rows, columns, most_rows=16, key="compare_table")
        samples = sum(int((labels >= 0).sum()) for labels in folds.labels.values())
        st.caption(
            f"Every method is scored on the same {samples:,} samples of {counted(len(folds.labels), 'well')}. "
            "AP is average precision, which needs no threshold."
        )
        if rules := standings.rules():
            with st.expander("The cut-offs", expanded=len(rules) == 1):
                st.caption("  \n".join(map(plain, rules)))


def _some(standings: Standings) -> list[Outcome]:
    """The reference and the leaders, until the user chooses."""
    by_name = {each.name: each for each in standings.ranked}
    start = list(dict.fromkeys([standings.reference.name, *by_name]))[:SHOWN_AT_FIRST]
    look = {"options": list(by_name), "max_selections": MOST_SHOWN, "label_visibility": "collapsed"}
    return [by_name[name] for name in remembered(st.multiselect, "Methods shown", "compare_shown", start, **look)]


def _one(standings: Standings, label: str, key: str) -> Outcome:
    by_name = {each.name: each for each in standings.ranked}
    return by_name[remembered(st.selectbox, label, key, standings.reference.name, options=list(by_name), width=320)]


def _curves(standings: Standings) -> None:
    show(curves_figure(_some(standings), 540), "compare_curves", "Precision against recall")
    st.caption("A line is every threshold, and its dot is the method's own. Up and to the right is better.")


def _tracks(standings: Standings) -> None:
    project, folds = session.current(), standings.folds
    tracks, side = st.columns([4, 1])
    with side:
        name = choose_well(project, list(folds.labels), format_func=str, width="stretch").name
        with st.popover("Methods shown", width="stretch"):
            shown = _some(standings)
        st.caption("  \n".join(f"**{number}** {plain(each.name)}" for number, each in enumerate(shown, 1)))
        st.caption(f"No method saw this well's labels. {TRACK_HINT}")
    titled = {_track_title(number, each.name): each for number, each in enumerate(shown, 1)}
    panel = comparison_panel(project, folds, name, titled)
    with tracks:
        start = window_of(panel.well, folds.labels[name])
        show_tracks([panel], "compare_tracks", start, height=620)


def _track_title(number: int, name: str, room: int = 12) -> str:
    name = name.rpartition(": ")[2]
    return f"{number} {name if len(name) <= room else name[: room - 1] + '…'}"


def _beds(standings: Standings) -> None:
    chart, side = st.columns([3, 2])
    with chart:
        show(beds_figure(standings.ranked), "compare_beds", "Beds found and missed, and the error in net pay")
    with side:
        outcome = _one(standings, "Beds missed by", "compare_missed_by")
        missed = standings.missed_beds(outcome)
        if missed:
            rows = [{key.replace("_", " ").capitalize(): value for key, value in row.items()} for row in missed]
            table(rows, dict.fromkeys(("Top", "Base", "Thickness"), TWO_DECIMALS), most_rows=14)
        else:
            st.write("It finds every labelled bed.")
        net = outcome.shown.pooled
        st.caption(
            f"It flags {net['NET_PREDICTED']:,.1f} {net['UNIT']} of net pay, against {net['NET_LABELLED']:,.1f} "
            f"{net['UNIT']} labelled. A bed is found when any of it is flagged."
            + f" “Found by” counts among all {len(standings.ranked)} methods."
            * bool(missed)
        )


def _glimpses(standings: Standings) -> dict[str, Glimpse]:
    scored = [each for each in standings.outcomes if not each.failure and each.contender.family != NO_RESAMPLING]
    return {each.contender.family: each.shown.glimpse for each in scored if each.shown.glimpse}


def _resampling(standings: Standings) -> None:
    if not (glimpses := _glimpses(standings)):
        st.info("Add a resampler under Methods to see what it does to the training samples.")
        return
    before = next(iter(glimpses.values())).before
    clouds = clouds_figure(before, {name: each.after for name, each in glimpses.items()})
    show(clouds, "compare_clouds", "Principal components before and after each resampler")
    drawn = [f"{name} on {each.given:,}" for name, each in glimpses.items() if each.given < sum(before.sizes)]
    st.caption(
        plain(f"Training samples without {', '.join(standings.folds.held_out[0])}; pay is red.")
        + f" To bound their time, some work on a random draw of them: {', '.join(drawn)}." * bool(drawn)
    )


def _segments(standings: Standings) -> None:
    if not (glimpse := _glimpses(standings).get(VARIABILITY)):
        st.info(f"This appears once {VARIABILITY} has run. It is among the resamplers under Methods.")
        return
    st.caption(
        "Variability sampling cuts the commoner class into segments, by the shape of nine samples of GR (or of the "
        "first curve) around each depth, or by clusters. PCA1 is a segment's share of variance on its first "
        "principal component: the more uniform the segment, the lower its sampling rate."
    )
    titles = {"name": "Segment", "size": "Samples", "pca1": "PCA1", "rate": "Sampling rate"}
    titles |= {"kept": "Kept", "synthetic": "Synthetic"}
    rows = [{title: getattr(segment, key) for key, title in titles.items()} for segment in glimpse.segments]
    bar = st.column_config.ProgressColumn(format="%.2f", min_value=0, max_value=1, color="blue")
    table(rows, {"Samples": COUNT, "PCA1": bar, "Sampling rate": PERCENT}, key="compare_segments")


def _tests(standings: Standings) -> None:
    reference = _one(standings, "Test this method against the rest", "compare_reference")
    if not (tests := standings.tests(reference)):
        st.info(
            f"A paired test needs two methods, and {FEWEST_PAIRS} held-out wells with pay or {FEWEST_PAIRS} seeds. "
            "Choose Each well in turn, or more seeds under Methods."
        )
        return
    lead = f"Lead in {standings.measure}"
    rows: list[dict[str, Any]] = [
        {"Against": name, lead: test.lead, "p": test.p, "p, corrected": test.corrected}
        | {
            "Verdict": f"{reference.name if test.lead > 0 else name} is better"
            if test.significant
            else "Could be chance"
        }
        for name, test in tests.items()
    ]
    signed = st.column_config.NumberColumn(format="%+.3f")
    table(rows, {lead: signed, "p": P_VALUE, "p, corrected": P_VALUE}, most_rows=14, key="compare_tests")
    meaning = (
        "Each well, with its sidetracks, counts alike, so a lead may differ from that of the pooled scores."
        if standings.paired_by_well
        else "Seeds show that a lead on these wells is not luck, but not that it will hold in other wells."
    )
    st.caption(
        f"Two-sided t-tests, paired over {standings.pairing}, with Bonferroni's correction for "
        f"{counted(len(tests), 'test')}, at the 5% level. {meaning}"
    )


VIEWS: dict[str, Callable[[Standings], None]] = {
    "Scores": _scores,
    "Precision and recall": _curves,
    "Tracks": _tracks,
    "Beds and net pay": _beds,
    "Resampling": _resampling,
    "Segments": _segments,
    "Significance": _tests,
}

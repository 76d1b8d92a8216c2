from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given

from pcu_core.study.beds import find_intervals, sample_edges
from pcu_core.study.intervals import interval_columns, interval_rows, missed_pay
from pcu_core.study.project import Project
from pcu_core.study.review import Edit, Review
from pcu_core.study.target import IntervalLabels, Target
from pcu_core.wells.tables import DepthRange, Zone
from tests.made_results import NAN, QUICK, any_results, made_result
from tests.planted import planted_field


def intervals(depth, flags):
    return np.column_stack(find_intervals(np.array(depth, float), np.array(flags, float))).round(6).tolist()


def test_a_one_sample_bed_is_one_step_thick():
    assert intervals([10, 10.5, 11], [0, 1, 0]) == [[10.25, 10.75]]


def test_an_interval_stops_at_a_null():
    assert intervals([10, 11, 12], [1, NAN, 1]) == [[9.5, 10.5], [11.5, 12.5]]


def test_one_missing_row_is_a_gap():
    assert intervals([10, 11, 12, 14, 15, 16], [1] * 6) == [[9.5, 12.5], [13.5, 16.5]]


def test_lone_samples_at_the_ends_own_one_usual_step():
    assert intervals([0, 10, 11, 12, 13, 50], [1] * 6) == [[-0.5, 0.5], [9.5, 13.5], [49.5, 50.5]]


def test_a_change_of_sampling_rate_is_no_gap():
    depth = np.concatenate([np.arange(0, 10, 0.1), np.arange(10, 20, 0.5)])
    assert intervals(depth, np.ones(len(depth))) == [[-0.05, 19.75]]


def test_rounded_depths_make_no_gaps():
    depth = (1000 + 0.1524 * np.arange(500)).round(2)
    assert len(intervals(depth, np.ones(500))) == 1


@QUICK
@given(any_results())
def test_samples_own_their_depth_and_never_overlap(result):
    tops, bases = sample_edges(result.well.depth)
    assert np.all((tops < result.well.depth) & (result.well.depth < bases))
    assert np.all(bases[:-1] <= tops[1:])


@QUICK
@given(any_results())
def test_intervals_hold_exactly_the_flagged_samples(result):
    rows, depth, flags = interval_rows(result, ["pred"]), result.well.depth, result.flags("pred")
    covered = sum(((row["TOP"] < depth) & (depth < row["BASE"]) for row in rows), np.zeros(len(depth)))
    assert covered.tolist() == (flags == 1).tolist()
    assert sum(row["THICKNESS"] for row in rows) == pytest.approx(result.thickness[flags == 1].sum())
    assert all(row["THICKNESS"] >= result.review.min_thickness for row in rows)


def test_a_row_describes_its_interval():
    result = made_result(
        [0, 0.6, 0.8, 1.0, 0],
        logs={"GR": [90, 20, NAN, 40, 90], "TVD": 50 + 0.25 * np.arange(5)},
        labels=[0, 1, 0, NAN, 0],
        zones=(Zone("Upper", 99, 100.6), Zone("Lower", 100.6, 110)),
        curves=("GR",),
    )
    result = replace(result, prediction=replace(result.prediction, unfamiliar=np.array([1, 1, 0, 0, 0], bool)))
    (row,) = interval_rows(result, ["pred"])
    assert list(row) == interval_columns(["GR"])
    assert list(row.values()) == [
        "A",
        "pred",
        100.25,
        101.75,
        1.5,
        "ft",
        "Lower",
        0.75,
        0.8,
        0.5,
        0.3333,
        0,
        30,
        "",
        "",
    ]


def test_rows_carry_the_verdicts_that_still_stand():
    edits = (
        Edit("A", "accept", 99.75, 100.75, "first thought"),
        Edit("A", "reject", 99.75, 100.75, "coal"),
        Edit("A", "reject", 101.25, 101.75),
        Edit("A", "trim", 102.75, 103.25, "shoulder"),
    )
    rows = interval_rows(made_result([1, 1, 0, 1, 1, 0, 1, 1, 0, 1], review=Review(edits=edits)), ["pred"])
    assert [(row["STATUS"], row["COMMENT"]) for row in rows] == [
        ("rejected", "coal"),
        ("partly rejected", ""),
        ("trimmed", "shoulder"),
        ("", ""),
    ]


def test_missed_pay_ranks_by_expected_thickness_across_units():
    feet = made_result([1, 1, 1, 0, 0.6, 0.6, 0], labels=[1, 1, 0, 0, NAN, NAN, 0])
    metres = made_result([0, 0.9, 0], labels=[0, 0, 0], name="B", unit="m")
    rows = missed_pay([feet, metres, made_result([1, 1, 1], name="no labels")])
    assert [(row["RANK"], row["WELL"], row["TOP"], row["LABEL"], row["SHOULDER"]) for row in rows] == [
        (1, "B", 100.25, "not pay", False),
        (2, "A", 101.75, "unlabelled", False),
        (3, "A", 100.75, "not pay", True),
    ]


def test_thick_pay_beside_a_perforation_is_no_shoulder():
    [row] = missed_pay([made_result([1] * 12, labels=[1] + [0] * 11, unit="m", target=Target(partial=True))])
    assert (row["THICKNESS"], row["LABEL"], row["SHOULDER"]) == (5.5, "unmarked", False)


def test_among_partial_labels_rock_that_was_ruled_out_is_not_called_unmarked():
    listed = [DepthRange(name, 1075, 1084.5) for name in ("W-1", "W-2", "W-3")]
    listed += [DepthRange("W-1", 1240, 1245.5), DepthRange("W-2", 1238, 1247, note="water")]
    project = Project.from_wells(planted_field(), "PAY", blind=["W-2", "W-3"])

    def labels(*drawn):
        target = Target(IntervalLabels(tuple(listed)), drawn, partial=True)
        results = project.change(setup=replace(project.setup, target=target)).predict("paper").results
        return {row["WELL"]: row["LABEL"] for row in missed_pay(results.values()) if row["THICKNESS"] > 4}

    assert labels() == {"W-2": "not pay", "W-3": "unmarked"}
    assert labels(DepthRange("W-3", 1238, 1247, kind="not pay")) == {"W-2": "not pay", "W-3": "not pay"}

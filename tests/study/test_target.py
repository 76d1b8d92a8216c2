import numpy as np
import pytest

from pcu_core import InputError, Project
from pcu_core.study.target import CurveLabels, CutoffLabels, IntervalLabels, Target
from pcu_core.wells.tables import DepthRange, read_ranges
from pcu_core.wells.well import Curve, Well
from tests.planted import planted_field

nan = np.nan


def well(unit="", **curves):
    return Well("A-1", np.arange(100.0, 104), "m", tuple(Curve(n, unit, np.array(v)) for n, v in curves.items()))


def same(labels, expected):
    return np.array_equal(labels, expected, equal_nan=True)


def test_a_null_is_unlabelled():
    assert same(CurveLabels("pay").labels(well(PAY=[1, 0, nan, 1])), [1, 0, nan, 1])


def test_any_classes_of_a_coded_curve_can_be_pay():
    assert same(CurveLabels("LITH", ("90000", 3.0)).labels(well(LITH=[90000, 3, nan, 1])), [1, 1, nan, 0])
    assert same(CurveLabels("LITH", ("coal",)).labels(well(LITH=["Coal", "", "Sand", "COAL"])), [1, nan, 0, 1])


def test_a_coded_curve_needs_its_class_named():
    with pytest.raises(InputError, match="not a flag of 0 and 1: it holds 1, 2"):
        CurveLabels("LITH").labels(well(LITH=[1.0, 2, 2, 1]))


def test_intervals_label_only_the_wells_they_name_in_either_unit():
    in_feet = DepthRange("a_1", 101 / 0.3048, 102 / 0.3048, "ft")
    assert same(IntervalLabels((in_feet,)).labels(well()), [0, 1, 1, 0])
    assert same(IntervalLabels((DepthRange("B-2", 101, 102, "m"),)).labels(well()), [nan] * 4)


@pytest.mark.parametrize("text", ["SW<=0.5", "SW<=50", "SW<=50%"])
def test_cutoffs_mean_the_same_on_a_curve_in_percent(text):
    cutoffs = CutoffLabels.parse(text)
    assert same(cutoffs.labels(well("v/v", SW=[0.2, 0.5, 0.9, nan])), [1, 1, 0, nan])
    assert same(cutoffs.labels(well("", SW=[20, 50, 90, nan])), [1, 1, 0, nan])


@pytest.mark.parametrize("text", ["", "SW", "SW<=0,5", "SW=>1", "GR<1e999", "__import__('os')"])
def test_a_malformed_cutoff_is_refused(text):
    with pytest.raises(InputError, match="not a cut-off"):
        CutoffLabels.parse(text)


def test_drawn_ranges_overrule_the_source_in_order():
    drawn = [(100, 102, "pay"), (101.5, 102.5, "not pay"), (103, 104, "unlabelled")]
    target = Target(CurveLabels("PAY"), tuple(DepthRange("A-1", top, base, "m", kind) for top, base, kind in drawn))
    assert same(target.labels(well(PAY=[0, 0, 1, 1.0])), [1, 1, 0, nan])


def test_a_flag_of_ones_and_nulls_can_serve_as_partial_labels():
    assert same(Target(CurveLabels("PERF"), partial=True).labels(well(PERF=[nan, 1, 1, nan])), [0, 1, 1, 0])


def test_curves_that_the_target_came_from_are_never_features():
    project = Project.from_wells(planted_field(), CutoffLabels.parse("LLD>=10,RHOB<=2.4"), curves=["GR", "LLD", "DTC"])
    assert project.samples.features.curves == ("GR", "DTC")


def test_an_interval_that_found_only_water_is_not_pay():
    ranges = read_ranges(("pay.csv", b"Well,Top,Base,Fluid\nA-1,100,101,oil and water\nA-1,102,103,Water\n"))
    assert same(IntervalLabels(ranges).labels(well()), [1, 1, 0, 0])

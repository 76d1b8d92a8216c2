from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_array_equal

from pcu_core.errors import InputError
from pcu_core.study.review import Edit, Review
from pcu_core.study.verdicts import edits_for
from tests.made_results import NAN, QUICK, any_results, made_result


def test_the_threshold_replaces_the_models_answer():
    assert_array_equal(made_result([0.1, 0.3, 0.6, NAN], review=Review(0.3)).flags("pred"), [0, 1, 1, NAN])


def test_breaks_are_bridged_before_thin_beds_are_dropped():
    result = made_result([0, 1, 0, 1, 0, 0, 1, 1, 0], review=Review(min_thickness=1.5, bridge=0.5))
    assert_array_equal(result.flags("pred"), [0, 1, 1, 1, 0, 0, 0, 0, 0])


def test_bridging_crosses_neither_a_null_nor_a_gap():
    flags = [1, 0, NAN, 1, 0, 1, 1]
    result = made_result(flags, depth=[0, 1, 2, 3, 4, 9, 10], review=Review(bridge=100))
    assert_array_equal(result.flags("pred"), flags)


def test_thicknesses_are_converted_to_the_wells_unit():
    result = made_result([1, 0, 1, 1], review=Review(min_thickness=0.3048, unit="m"))
    assert_array_equal(result.flags("pred"), [0, 0, 1, 1])


def test_a_thickness_in_metres_needs_a_known_depth_unit():
    with pytest.raises(InputError, match="A: its depth unit is unknown"):
        made_result([1, 0], unit=None, review=Review(bridge=1, unit="m")).flags("pred")


def test_later_edits_win_and_leave_the_models_answer_alone():
    edits = (Edit("A", "add", 100, 102), Edit("A", "trim", 101.5, 103), Edit("other", "reject", 0, 999))
    result = made_result([0, NAN, 0, 1, 1, 1, 1, NAN], review=Review(edits=edits))
    assert_array_equal(result.flags("reviewed"), [1, 1, 1, 0, 0, 0, 1, NAN])
    assert_array_equal(result.flags("pred"), [0, NAN, 0, 1, 1, 1, 1, NAN])


@QUICK
@given(any_results())
def test_the_cases_stay_in_order_and_nulls_stay_null(result):
    low, best, high = (result.flags(output) for output in ("full", "pred", "semi"))
    judged = ~np.isnan(result.prediction.pred)
    assert np.all((low <= best) & (best <= high) == judged)
    assert np.isnan([low, best, high])[:, ~judged].all()


@pytest.mark.parametrize("settings", [{"threshold": 1.5}, {"bridge": -1}, {"min_thickness": NAN}])
def test_impossible_settings_are_refused(settings):
    with pytest.raises(InputError, match="Give a"):
        Review(**settings)


def test_an_upside_down_edit_is_refused():
    with pytest.raises(InputError, match="not above base"):
        Edit("A", "add", 102, 100)


def test_accepting_a_range_confirms_its_beds_and_adds_no_pay():
    result = made_result([1, 0, 1, 1, 0, 1, 1])
    edits = edits_for(result, Edit("A", "accept", 100.4, 102.6), (0, 0))
    assert [(edit.top, edit.base) for edit in edits] == [(100.75, 101.75), (102.25, 102.6)]
    assert_array_equal(replace(result, review=Review(edits=tuple(edits))).flags("reviewed"), result.flags("pred"))
    with pytest.raises(InputError, match="Press Add"):
        edits_for(result, Edit("A", "accept", 100.4, 100.6), (0, 0))


def test_a_trim_cuts_the_ends_off_and_never_the_whole_interval():
    result, interval = made_result([1] * 8), (99.75, 103.75)
    cuts = edits_for(result, Edit("A", "trim", 101, 200), interval)
    assert [(edit.top, edit.base) for edit in cuts] == [(99.75, 101)]
    dragged = edits_for(result, Edit("A", "trim", 101, 102), (101, 102))
    assert [(edit.top, edit.base) for edit in dragged] == [(99.75, 101), (102, 103.75)]
    with pytest.raises(InputError, match="would leave nothing"):
        edits_for(result, Edit("A", "trim", 110, 120), interval)

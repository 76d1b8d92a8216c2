from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcu_core.study.layers import NO_ZONE
from pcu_core.study.review import Edit, Review
from pcu_core.study.sums import WHOLE_WELL, sum_rows
from pcu_core.wells.tables import Zone
from tests.made_results import NAN, QUICK, any_results, made_result


def row_of(result, zone=WHOLE_WELL, case="best"):
    (row,) = (row for row in sum_rows(result) if (row["ZONE"], row["CASE"]) == (zone, case))
    return row


def test_samples_are_clipped_at_zone_limits():
    row = row_of(made_result([0, 0, 1, 1, 1, 1, 1, 1, 1], zones=(Zone("Z", 100, 104),)), "Z")
    assert (row["GROSS"], row["NET"], row["NON_NET"], row["UNKNOWN"]) == (4, 3.25, 0.75, 0)
    assert row["NET_TO_GROSS"] == 0.8125


def test_nulls_gaps_and_unlogged_rock_are_unknown():
    result = made_result([1, NAN, 0, 0, 1], depth=[0, 1, 2, 7, 8], zones=(Zone("Z", -0.5, 10), Zone("Below", 10, 20)))
    row = row_of(result, "Z")
    assert (row["NET"], row["NON_NET"], row["UNKNOWN"]) == (2, 2, 6.5)
    assert np.isnan(row_of(result, "Below")["NET_TO_GROSS"])


def test_saturation_is_averaged_by_pore_volume():
    logs = {"PHIE": [10, 30, 5], "SW": [0.6, 0.2, 1], "VSH": [0.1, 0.3, 0.9]}
    row = row_of(made_result([1, 1, 0], logs=logs))
    assert (row["POROSITY"], row["SHALE"], row["SATURATION"], row["HYDROCARBON_COLUMN"]) == (0.2, 0.2, 0.3, 0.14)
    assert row["INTERPRETED_CURVES"] == "PHIE VSH SW"


def test_a_hole_at_sixty_degrees_halves_the_thickness():
    row = row_of(made_result([1, 1, 0, 0], logs={"TVD": 90 + 0.25 * np.arange(4)}))
    assert (row["NET"], row["VERTICAL_NET"], row["VERTICAL_GROSS"]) == (1, 0.5, 1)


def test_what_cannot_be_known_is_not_zero():
    row = row_of(made_result([1, 0]))
    assert np.isnan([row[name] for name in ("VERTICAL_NET", "POROSITY", "HYDROCARBON_COLUMN", "GR_MEAN")]).all()


def test_edits_and_labels_get_cases_of_their_own():
    result = made_result([0.3, 0.6, 0.9], labels=[1, 0, NAN], review=Review(edits=(Edit("A", "reject", 0, 999),)))
    nets = {row["CASE"]: row["NET"] for row in sum_rows(result)}
    assert nets == {"low": 0.5, "best": 1, "high": 1.5, "reviewed": 0, "labelled": 0.5}


def test_each_depth_is_summed_in_one_zone_or_outside_them():
    zones = (Zone("Above", 0, 50), Zone("Group", 100.75, 101.75), Zone("Formation", 100.75, 101.75))
    rows = [row for row in sum_rows(made_result([1] * 7, zones=zones)) if row["CASE"] == "best"]
    nets = [(row["ZONE"], row["NET"]) for row in rows]
    assert nets == [(WHOLE_WELL, 3.5), (NO_ZONE, 1), ("Formation", 1), (NO_ZONE, 1.5)]


def test_the_share_of_net_pay_behind_the_averages_is_given():
    row = row_of(made_result([1, 1, 1, 1, 0], logs={"PHIE": [0.2, 0.2, NAN, NAN, 0], "SW": [0.3, NAN, NAN, NAN, 1]}))
    assert row["INTERPRETED_SHARE"] == 0.25


@QUICK
@given(any_results(), st.lists(st.floats(0, 1), min_size=3, max_size=3))
def test_zones_add_up_to_the_well_wherever_it_is_cut(result, shares):
    top, base = result.edges[0][0], result.edges[1][-1]
    cuts = (top + np.sort(shares) * (base - top)).clip(max=base).tolist()
    result = replace(result, zones=(Zone("Upper", *cuts[:2]), Zone("Lower", *cuts[1:])))
    whole, *zones = (row for row in sum_rows(result) if row["CASE"] == "best")
    for name in ("GROSS", "NET", "NON_NET", "UNKNOWN"):
        assert sum(zone[name] for zone in zones) == pytest.approx(whole[name], abs=1e-4)
    for zone in zones:
        assert zone["NET"] + zone["NON_NET"] + zone["UNKNOWN"] == pytest.approx(zone["GROSS"], abs=1e-4)
    assert row_of(result, case="low")["NET"] <= whole["NET"] <= row_of(result, case="high")["NET"]

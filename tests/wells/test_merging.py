import numpy as np
import pytest

from pcu_core.wells.merging import match_names, merge_wells
from pcu_core.wells.names import parent_key, well_key
from pcu_core.wells.reading import read_wells
from pcu_core.wells.well import Curve, Well

DEPTH = np.arange(100, 130, 0.5)


def part(depth=DEPTH, name="A-1", unit="m", uwi="", **curves):
    depth = np.array(depth, float)
    return Well(name, depth, unit, tuple(Curve(key, "", depth * 0 + values) for key, values in curves.items()), uwi)


@pytest.mark.parametrize(
    ("one", "other", "same_well", "same_parent"),
    [
        ("NO_15/9-19_SR", "15/9-19 SR", True, True),
        ("15_9-F-11B", "NO 15/9-F-11 B", True, True),
        ("Well 04", "WELL-4", True, True),
        ("Smith No. 1", "SMITH #1", True, True),
        ("15/9-19", "15/9-19 SR", False, True),
        ("15/9-F-11 T2", "15/9-F-11 A", False, True),
        ("Smith 7", "Smith 7 ST1", False, True),
        ("42-501-20130-00-00", "42-501-20130-01-00", False, True),
        ("30/6a-1", "UK 30_06A_01", True, True),
        ("Smith 'A' 1", "Smith A-1", True, True),
        ("A-1′", "a 1'", True, True),
        ("A-1'", "A-1", False, True),
        ("30/6-A-1", "30/6a-1", False, False),
        ("15/9-F-1", "15/9-F-11", False, False),
        ("1/11-1", "11/1-1", False, False),
        ("WELL-A", "WELL-B", False, False),
        ("W1", "W2", False, False),
        ("0071", "71", False, False),
    ],
)
def test_spellings_match_but_sidetracks_only_share_a_parent(one, other, same_well, same_parent):
    assert (well_key(one) == well_key(other), parent_key(one) == parent_key(other)) == (same_well, same_parent)


def test_a_curve_in_feet_lands_at_its_depth_in_metres():
    feet = np.arange(320, 430.0)
    (well,) = merge_wells([part(feet, "a_1", "ft", SW=feet * 0.3048 / 1000), part(GR=50.5)])
    assert (well.name, well.depth_unit) == ("A-1", "m")
    assert np.isin(DEPTH, well.depth).all()
    np.testing.assert_allclose(well.values("SW"), well.depth / 1000, atol=1e-5)


def test_nothing_is_interpolated_over_a_gap_or_between_flags():
    depth = np.array([100.0, 101, 102, 103, 120, 121, 122, 123])
    sparse = part(depth, SW=np.where(depth == 121, np.nan, depth / 1000), CODE=np.array([1, 1, 3, 3, 1, 3, 1, 1]))
    (well,) = merge_wells([part(GR=50.5), sparse])
    assert np.isnan(well.values("SW")[(DEPTH > 103) & (DEPTH < 122) & (DEPTH != 120)]).all()
    assert np.isnan(well.values("CODE")[(DEPTH > 103) & (DEPTH < 120)]).all()
    assert set(well.values("CODE")[DEPTH <= 103]) == {1, 3}


def test_runs_are_spliced_across_names_and_units():
    (well,) = merge_wells([part(NPHI=0.2), part(DEPTH + 30, NEU=30)])
    np.testing.assert_allclose(well.values("NPHI"), [0.2] * 60 + [0.3] * 60)


def test_a_curve_that_two_files_disagree_on_is_kept_twice():
    (well,) = merge_wells([part(GR=50, SW=0.5), part(GR=60, SW=0.5)])
    assert [(curve.name, curve.values[0]) for curve in well.curves] == [("GR", 50), ("SW", 0.5), ("GR_2", 60)]
    assert any(notice.severity == "warning" and "GR_2" in notice.text for notice in well.notices)


def test_namesakes_with_other_identifiers_or_unrelated_logs_stay_apart():
    rng = np.random.default_rng(0)
    unrelated = [part(GR=rng.uniform(20, 140, 60), RHOB=rng.uniform(2, 2.6, 60)) for _ in range(2)]
    assert match_names(unrelated) == match_names([part(uwi="1", GR=1), part(uwi="2", GR=1)]) == ["A-1", "A-1 (2)"]
    assert len(merge_wells(unrelated, ["A-1", "A-1"])) == 1


def test_an_unknown_depth_unit_is_not_merged_by_guesswork():
    logs, unknown = part(GR=50), part(unit=None, SW=0.5)
    first, second = merge_wells([logs, unknown])
    assert first is logs
    assert (second.name, second.depth_unit) == ("A-1 (2)", None)
    assert len(merge_wells([logs, unknown.with_depth_unit("m")])) == 1


def test_text_under_the_name_of_a_log_is_moved_as_text():
    text = Well("A-1", DEPTH + 0.1, "m", (Curve("RHOB", "", np.full(60, "bad")),))
    (well,) = merge_wells([part(GR=50), text])
    assert set(well.curve("RHOB").values) == {"bad"}


def test_a_survey_gives_tvd_between_its_stations_and_adds_no_depths():
    log = b"Well,Depth (m),GR\n" + b"".join(b"A-1,%d,50\n" % depth for depth in range(1000, 1200))
    stations = (0, 30, 60, 90, 990, 1020, 1150, 1180)
    survey = b"Well,MD (ft),INC,TVD\n" + b"".join(b"A-1,%f,60,%f\n" % (md / 0.3048, md / 0.6096) for md in stations)
    [well] = read_wells([("logs.csv", log), ("survey.csv", survey)])
    assert well.depth.tolist() == list(range(1000, 1200))
    np.testing.assert_allclose(well.values("TVD")[:180], well.depth[:180] / 2)
    assert np.isnan(well.values("TVD")[181:]).all()


def test_a_sparse_table_keeps_its_other_curves_beside_its_tvd():
    stations = np.array([100, 105, 110, 125])
    [well] = merge_wells([part(GR=50), part(stations, TVD=stations / 2, PRESSURE=300.5)], ["A-1"] * 2)
    assert well.has("PRESSURE")
    np.testing.assert_allclose(well.values("TVD")[:51], DEPTH[:51] / 2)

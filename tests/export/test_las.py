import io
import zipfile
from dataclasses import replace

import lasio
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from pcu_core.export.bundle import las_zip
from pcu_core.export.columns import aligned_text
from pcu_core.export.las import las_bytes, write_las
from pcu_core.study.review import Edit, Review
from pcu_core.wells.reading import read_wells
from pcu_core.wells.well import Curve, Well
from tests.made_results import NAN, QUICK, any_results, made_result
from tests.reported import reviewed_project


def read(content):
    return lasio.read(io.StringIO(content.decode("utf-8-sig")))


@QUICK
@given(st.lists(st.floats() | st.integers(-(10**9), 10**9).map(lambda n: n / 1000), min_size=1, max_size=8))
def test_any_number_reads_back_exactly(values):
    values = np.array(values)
    lines = aligned_text([values, values]).splitlines()
    assert len({len(line) for line in lines}) == 1
    assert_array_equal([float(line.split()[1]) for line in lines], np.where(np.isfinite(values), values, -999.25))


@QUICK
@given(any_results())
def test_lasio_reads_the_same_depths_and_flags(result):
    las = read(las_bytes(result))
    assert_array_equal(las.index, result.well.depth)
    for output in ("pred", "semi", "full"):
        assert_array_equal(las[f"PAY_{output.upper()}"], result.flags(output))
    assert_array_equal(las["PAY_PROB"], result.prediction.probability)
    assert_array_equal(np.isnan(las["PAY_UNFAMILIAR"]), np.isnan(las["PAY_PRED"]))


@pytest.mark.parametrize(("depth", "step"), [([10, 10.1524, 10.3048], 0.1524), ([10, 10.5, 12], 0)])
def test_the_header_tells_the_truth(depth, step):
    las = read(write_las(Well("15/9-F-1 A", np.array(depth, float), "ft", (), uwi="NO 15/9"), []))
    items = [las.well[name].value for name in ("STRT", "STOP", "STEP", "NULL", "WELL", "UWI")]
    assert items == [10, depth[-1], step, -999.25, "15/9-F-1 A", "NO 15/9"]
    assert las.index_unit == "FT"


def test_names_cannot_break_out_of_their_line():
    well = Well("A: b\n~ASCII\n1 2", np.array([1.0, 2.0]), "m", ())
    curves = [Curve("~G R.1", "deg C", np.ones(2), "a: b\nc"), Curve("dept", "", np.zeros(2))]
    las = read(write_las(well, curves))
    assert las.well["WELL"].value == "A: b ~ASCII 1 2"
    assert [(curve.mnemonic, curve.unit) for curve in las.curves] == [
        ("DEPT", "M"),
        ("_G_R_1", "deg_C"),
        ("DEPT_2", ""),
    ]
    assert las.data.tolist() == [[1, 1, 0], [2, 1, 0]]


def test_a_cyrillic_name_survives(tmp_path):
    path = tmp_path / "well.las"
    path.write_bytes(las_bytes(made_result([0, 1], name="Скважина 7")))
    assert lasio.read(path).well["WELL"].value == read_wells([path])[0].name == "Скважина 7"


def test_text_curves_become_codes_with_a_legend():
    well = Well("A", np.arange(3.0), "m", ())
    las = read(write_las(well, [Curve("ROCK", "", np.array(["shale", "", "clean sand"]))]))
    assert_array_equal(las["ROCK"], [2, NAN, 1])
    assert las.other.splitlines() == ["ROCK 1 = clean sand", "ROCK 2 = shale"]


def test_logs_come_along_on_request_and_old_flags_are_replaced():
    result = made_result([0, 1], logs={"GR": [-0.125, NAN], "PAY_PRED": [1, 0]})
    assert "GR" not in read(las_bytes(result)).curvesdict
    las = read(las_bytes(result, with_logs=True))
    assert_array_equal(las["GR"], [-0.125, NAN])
    assert_array_equal(las["PAY_PRED"], [0, 1])


def test_edits_get_a_curve_of_their_own():
    result = made_result([0, 1])
    assert "PAY_REVIEWED" not in read(las_bytes(result)).curvesdict
    las = read(las_bytes(replace(result, review=Review(edits=(Edit("A", "reject", 0, 999),)))))
    assert (las["PAY_PRED"].tolist(), las["PAY_REVIEWED"].tolist()) == ([0, 1], [0, 0])


def test_the_zip_holds_every_well():
    archive = zipfile.ZipFile(io.BytesIO(las_zip([made_result([0, 1], name=name) for name in ("A/1", "A_1", "../x")])))
    wells = {name: read(archive.read(name)).well["WELL"].value for name in archive.namelist()}
    assert wells == {"A_1_2.las": "A/1", "A_1.las": "A_1", "___x.las": "../x"}


def test_the_flags_say_how_they_were_made():
    other = lasio.read(io.StringIO(las_bytes(reviewed_project().results["W-1"]).decode())).other
    assert other.endswith("My stages, as in the paper, for PAY = 1. Threshold 0.50, the model's own.")

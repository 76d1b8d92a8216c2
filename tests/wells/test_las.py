import csv
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pcu_core.errors import InputError
from pcu_core.wells.families import LOG_FAMILIES
from pcu_core.wells.formats import las_data
from pcu_core.wells.reading import read_wells, well_names_in

FIXTURES = Path(__file__).parents[1] / "fixtures" / "las"
CASES = list(csv.DictReader((FIXTURES / "cases.csv").read_text("utf-8").splitlines()))
CLEAN = (FIXTURES / "clean.las").read_text()
HEADER, DATA = CLEAN.split("~ASCII\n")
NUMBERS = np.loadtxt(DATA.splitlines())


def read(text, encoding="utf-8", **options):
    (well,) = read_wells(("trial.las", text.encode(encoding)), **options)
    return well


def numbers_of(well):
    return np.column_stack([well.depth_in("m"), *map(well.values, LOG_FAMILIES)])


def with_data(rows, header=HEADER):
    return f"{header}~A\n" + "\n".join(rows) + "\n"


@pytest.mark.parametrize(
    "case", [case for case in CASES if case["expected"] != "refuse"], ids=lambda case: case["file"]
)
def test_each_trait_gives_the_clean_result(case):
    (well,) = read_wells(FIXTURES / case["file"])
    expected = NUMBERS[: 12 if case["expected"] == "same" else 7].copy()
    for curve, row in re.findall(r"(\w+)\[(\d+)\]", case["null_cells"]):
        expected[int(row), 1 + LOG_FAMILIES.index(curve)] = np.nan
    np.testing.assert_allclose(numbers_of(well), expected, rtol=1e-4)
    assert [well.name] == [case["well_name"]] == well_names_in(FIXTURES / case["file"])
    assert any("cut short" in notice.text for notice in well.notices) == (case["expected"] != "same")


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("bad_empty.las", "empty"),
        ("bad_binary.las", "not a LAS"),
        ("bad_truncated_row.las", "line 29 has 4 values"),
        ("bad_column_missing.las", "line 18 has 5 values"),
        ("bad_blank_cells.las", "line 21 has 5 values"),
        ("bad_no_data.las", "no log data"),
        ("bad_depth_unit_conflict.las", "depth unit"),
        ("bad_no_well_no_unit.las", "depth unit"),
        ("absent.las", "cannot be opened"),
    ],
)
def test_a_broken_file_is_refused_by_name_with_its_cause(file, cause):
    with pytest.raises(InputError, match=f"{file}: .*{cause}"):
        read_wells(FIXTURES / file)[0].depth_in("m")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    delimiter=st.sampled_from([" ", "\t", ",", ", ", ";", " \t "]),
    newline=st.sampled_from(["\n", "\r\n", "\r", " \n", "\n\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be"]),
    decimal=st.sampled_from(".,"),
    upwards=st.booleans(),
    nulls=st.lists(
        st.tuples(st.integers(0, 11), st.integers(1, 5), st.sampled_from(["-9999", "NaN", "***"])), max_size=5
    ),
)
def test_any_spelling_of_the_data_gives_the_same_numbers(delimiter, newline, encoding, decimal, upwards, nulls):
    expected = NUMBERS.copy()
    cells = [[f"{value:.4f}".replace(".", "." if "," in delimiter else decimal) for value in row] for row in NUMBERS]
    for row, column, spelling in nulls:
        expected[row, column], cells[row][column] = np.nan, spelling
    text = with_data(delimiter.join(row) for row in cells[:: -1 if upwards else 1])
    np.testing.assert_array_equal(numbers_of(read(text.replace("\n", newline), encoding)), expected)


@pytest.mark.parametrize("per_line", [1, 2, 4, 5, 7])
def test_rows_may_wrap_anywhere_even_across_blocks(per_line, monkeypatch):
    monkeypatch.setattr(las_data, "_BLOCK_BYTES", 50)
    cells = DATA.split()
    lines = [" ".join(cells[start : start + per_line]) for start in range(0, len(cells), per_line)]
    np.testing.assert_array_equal(numbers_of(read(with_data(lines, HEADER.replace("NO :", "YES :")))), NUMBERS)


@pytest.mark.parametrize("kept", [5, 3, 2])
def test_wrapped_rows_that_lack_columns_are_refused(kept):
    rows = [" ".join(row.split()[:kept]) for row in DATA.splitlines()]
    with pytest.raises(InputError, match=r"line \d+"):
        read(with_data(rows, HEADER.replace("NO :", "YES :")))


def test_sections_may_come_in_any_order_and_case():
    version, well, curves = (f"~{part[0].lower()}{part[1:]}" for part in HEADER.split("~")[1:])
    np.testing.assert_array_equal(
        numbers_of(read(f"{curves}~ascii\n{DATA}~other\nfree text\n{well}{version}")), NUMBERS
    )


def test_wrapped_commas_need_no_declaring():
    rows = ["{}\n{},{},{}\n{},{}".format(*row.split()) for row in DATA.splitlines()]
    np.testing.assert_array_equal(numbers_of(read(with_data(rows, HEADER.replace("NO :", "YES :")))), NUMBERS)


def test_a_file_cut_within_its_last_value_gets_a_warning():
    assert not read(CLEAN.rstrip()).notices
    assert "cut short" in read(CLEAN[:-4]).notices[0].text


def test_dates_and_quoted_text_stay_text():
    well = read(with_data((f'{row} 2021-03-04 "fine sand"' for row in DATA.splitlines()), HEADER + "DAY. :\nLITH. :\n"))
    assert (well.curve("DAY").values[3], well.curve("lith").values[3]) == ("2021-03-04", "fine sand")
    np.testing.assert_array_equal(numbers_of(well), NUMBERS)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "utf-8") for name in ("0071", "1E5", "12.50", "A:1 #2", "Mugu 👩‍🎨")),
        *((name, "cp1252") for name in ("ÅSGARD-1", "Snøhvit 2", "Peña-3", "SÉNÉ 4", "Mühlberg Süd")),
        *((name, "cp1251") for name in ("Скважина 12", "Южная-7")),
    ],
)
def test_well_names_are_kept_exactly(name, encoding):
    assert read(CLEAN.replace("QUILLFEATHER-1", name), encoding).name == name


def test_a_wellbore_outranks_its_parent_well():
    assert read(CLEAN.replace("~Curve", "WBN. QUILLFEATHER-1 B : wellbore\n~Curve")).name == "QUILLFEATHER-1 B"


def test_repeated_and_null_depths_are_reported():
    rows = DATA.splitlines()
    well = read(with_data([*rows[:4], rows[3], "-999.25 1 2 0.1 80 5", *rows[4:]]))
    np.testing.assert_array_equal(numbers_of(well), NUMBERS)
    assert {"1 rows repeat a depth.", "1 rows have no depth and were left out."} <= {n.text for n in well.notices}


def test_a_depth_or_a_subsea_depth_may_pass_through_a_null_value():
    well = read(with_data(["999 -998.75", "999.25 -999", "999.5 -999.25", "999.75 -999.5"], "~C\nDEPT.M :\nZ.M :\n"))
    assert well.depth[1] == 999.25
    assert well.values("Z").tolist() == [-998.75, -999, -999.25, -999.5]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("DEPT .M", "TVD .M", "not measured depth"),
        ("DEPT .M", "ETIM .S", "indexed by time"),
        ("~ASCII", "~A DEPT RHOB GR NPHI DTC RDEP", "different orders"),
        ("~Version", CLEAN.replace("QUILLFEATHER", "OTHER") + "~Version", "several LAS files"),
        ("1524.3048", "15x4.3048", "line 20 has a depth"),
    ],
)
def test_what_cannot_be_trusted_is_refused(old, new, cause):
    with pytest.raises(InputError, match=cause):
        read(CLEAN.replace(old, new))


def test_chosen_curves_are_read_alone_but_rows_are_still_checked():
    assert read(CLEAN, curves=["gr", "LLD"]).curve_names == ["GR", "LLD"]
    with pytest.raises(InputError, match="line 21"):
        read_wells(FIXTURES / "bad_blank_cells.las", curves=["GR"])

"""LAS files as old and careless writers leave them: the clean file's numbers, or a refusal that names the cause."""

import re
from pathlib import Path

import numpy as np
import pytest

from pcu_core.errors import InputError
from pcu_core.wells.families import LOG_FAMILIES
from pcu_core.wells.reading import read_wells

CLEAN = (Path(__file__).parents[1] / "fixtures" / "las" / "clean.las").read_text()
HEADER, DATA = CLEAN.split("~ASCII\n")
WRAPPED = HEADER.replace("NO :", "YES :")
ROWS = [row.split() for row in DATA.splitlines()]
NUMBERS = np.array(ROWS, float)


def read(text):
    (well,) = read_wells(("trial.las", text.encode()))
    return well


def las(layout="{0} {1} {2} {3} {4} {5}", header=HEADER, rows=ROWS, title="~A"):
    return f"{header}{title}\n" + "".join(layout.format(*row) + "\n" for row in rows)


def with_commas(text):
    return re.sub(r"(?<=\d)\.(?=\d)", ",", text)


@pytest.mark.parametrize(
    "text",
    [
        with_commas(las("{0}\n{1};{2};{3}\n{4};{5}", WRAPPED)),
        with_commas(las("{0} {1} {2}\n{3} {4} {5}", WRAPPED)),
        las("{0}\n{1} {2} {3}\n{4} {5}", WRAPPED, ROWS[:6] + ROWS[4:]),
        las("{0} {1} {2} {3}\n-999.25 {4} {5} -999.25", WRAPPED.replace("DTC ", "X. :\nDTC ") + "Y. :\n"),
        las("\t{0}\t{1}\t{2}\t{3}\t{4}\t{5}"),
        las("{0}\t{1}\t{2}\t{3}\t{4}\t{5}", rows=ROWS[:6]) + las(header="", rows=ROWS[6:], title=""),
        las(title="~A\nDEPTH GR RHOB NPHI DTC RT\nM GAPI G/CM3 V/V US/FT OHMM\n--------"),
        las("{0} {1}******{2} {3} {4} {5}", HEADER.replace("RHOB", "X. :\nRHOB")),
        las("{0} 0 {1} {2} {3} {4} {5}", HEADER.replace("GR  ", "GR.GAPI :\nGR")),
        las("{0} 9 9 {1} {2} {3} {4} {5}", HEADER.replace("GR  ", "GR.COUNTS/S :\nRT_10.OHMM :\nGRC")),
        las(header=HEADER.replace("OHMM", "S/M"), rows=[[*row[:5], 1 / float(row[5])] for row in ROWS]),
        CLEAN.replace(" 152", " 1,52").replace(".M 1,", ".M 1"),
        CLEAN.replace("86.1000", "8.61D1").replace("~Curve", "\f~Curve").replace("GR   .", "GR[1]."),
    ],
    ids=lambda text: "",
)
def test_an_odd_file_gives_the_clean_numbers(text):
    well = read(text)
    np.testing.assert_allclose(np.column_stack([well.depth_in("m"), *map(well.values, LOG_FAMILIES)]), NUMBERS)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (las("{0}\n{1} {2}", WRAPPED), "line 18 has 3 values"),
        (las("{0} {1} {2} {3} {4} {5}\n{1} {2} {3} {4} {5} 3", WRAPPED), "wrapped row"),
        (las("{0}\n{1} {2} {3}\n{4} {5}", WRAPPED).replace("2.3710", "").replace("2.2310", "2 2"), "wrapped row"),
        (las(title="~A DEPTH RHOB GR NPHI DTC RT"), "different orders"),
        (las(title="~A\n# DEPTH RHOB GR NPHI DTC RT"), "different orders"),
        (CLEAN.replace("curve 1", "True vertical depth"), "not measured depth"),
        (CLEAN.replace("DEPT .M", "DEPT .MTVD"), "not measured depth"),
        (CLEAN.replace("2.3710", "2,455"), "2,455 could have a decimal mark"),
        (las("-{0} {1} {2} {3} {4} {5}"), "negative"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_would_be_misread_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize("null", ["-999.9", "-999.999", "-99999.25", "-9999999", "-999.2", "9999.25", "7777"])
def test_nulls_never_reach_a_curve_that_has_no_range(null):
    text = CLEAN.replace("GR  ", "SW").replace("86.1000", null).replace("-999.25 : missing value", "Null value : 7777")
    assert np.flatnonzero(np.isnan(read(text).values("SW"))).tolist() == [2]


@pytest.mark.parametrize(("unit", "expected"), [("KM", None), ("", "m"), ("MD", "m")])
def test_only_a_depth_curve_without_a_unit_takes_that_of_strt(unit, expected):
    well = read(CLEAN.replace("DEPT .M", f"DEPT .{unit}"))
    assert (well.depth_unit, any("both M and KM" in notice.text for notice in well.notices)) == (expected, not expected)


def test_a_null_of_zero_gets_a_warning():
    assert "every zero" in read(CLEAN.replace("-999.25", "0")).notices[0].text


@pytest.mark.parametrize(
    ("version", "line", "name"),
    [
        ("1.2", "WELL. WELL: A: 1", "A: 1"),
        ("1.2", "WELL. A-1 : Well name or number", "A-1"),
        ("1.2", "WELL. 125 : Скважина", "125"),
        ("1.2", "WELL. Скважина : 125", "125"),
        ("2.0", "WELL.A.B. 1: well", "A.B. 1"),
        ("2.0", "WELL. 12:30 :Name (note: new)", "12:30"),
        ("3.0", 'WELL. "A 1" : Well {S}', "A 1"),
        ("2.0", "WN. A-1 : well name", "A-1"),
    ],
)
def test_the_name_is_found_on_either_side_of_the_colon(version, line, name):
    assert read(CLEAN.replace("2.0 :", f"{version} :").replace("WELL. QUILLFEATHER-1 : well name", line)).name == name


@pytest.mark.parametrize(("filler", "value"), [("-999.25", np.nan), ("0.0", 0)])
def test_fillers_may_keep_their_point_among_decimal_commas(filler, value):
    well = read(f"~C\nDEPT.M :\nX. :\n~A\n1,5 {filler}\n2,5 50,125\n")
    np.testing.assert_array_equal(well.values("X"), [value, 50.125])


def test_a_subsea_depth_may_linger_at_a_null_value_and_return_to_it():
    subsea = [-998.9, -999, -999, -999.1, -999, -998.9, -900, -999, -900]
    well = read("~C\nDEPT.M :\nZ.M :\n~A\n" + "".join(f"{row} {z}\n" for row, z in enumerate(subsea)))
    assert np.flatnonzero(np.isnan(well.values("Z"))).tolist() == [7]

"""Tables as people lay them out: the clean table's result, or a refusal that names the cause."""

import io
import zipfile

import numpy as np
import pytest
import xlsxwriter

from pcu_core.errors import InputError
from pcu_core.wells.reading import read_wells
from pcu_core.wells.tables import DepthRange, Top, read_ranges, read_tops

ROWS = "1500,50.125,0.2\n1501,,0.25\n"


def upload(text):
    return "A-1.csv", text.encode()


@pytest.mark.parametrize(
    "text",
    [
        *(f"{depth},GR,NPHI\n{ROWS}" for depth in ("Depth in m", "DEPT:M", "MD_m_RKB", "Depth (m) MD")),
        f"Depth_m,GR.1,NPHI_v_v\n{ROWS}",
        f"m,API,v/v\nDEPTH,GR,NPHI\n{ROWS}",
        f"DEPTH,GR,NPHI\nm,,\n{ROWS}",
        f"DEPTH,GR,NPHI\nMeasured depth,Gamma,Neutron\n#m,API,v/v\nDOUBLE,DOUBLE,DOUBLE\n{ROWS}",
        "Logs, depth, by well\nTop,1500\nDEPTH (m),GR,NPHI,X\n1500,50.125,0.2,1\n1501,,0.25,1\n",
        "NULL: 9999\nDEPTH (m),GR,NPHI\n1500,50.125,20%\n1501,9999,25 %\n",
        "DEPTH (m);GR;NPHI\n1500;50,125;0,2\n1501;-999.25;0,25\n",
    ],
)
def test_an_odd_log_table_gives_the_clean_numbers(text):
    (well,) = read_wells(upload(text))
    assert well.depth_unit == "m"
    np.testing.assert_allclose(
        [well.depth, well.values("GR"), well.values("NPHI")], [[1500, 1501], [50.125, np.nan], [0.2, 0.25]]
    )


@pytest.mark.parametrize(
    "text", ["Field:,North,Well:,B-2\nDEPTH,GR\n1,50\n", "Well No.,DEPTH,GR\nB-2,1,50\n", "WELL,MD,GR\nB-2,,\n,1,50\n"]
)
def test_the_well_is_named_wherever_the_table_names_it(text):
    assert [well.name for well in read_wells(upload(text))] == ["B-2"]


def test_a_null_with_a_point_is_no_thousand_among_decimal_commas():
    (well,) = read_wells(upload("MD;SW\n1,5;0,25\n2;-999.250\n"))
    np.testing.assert_array_equal(well.values("SW"), [0.25, np.nan])


def test_notes_and_empty_sheets_do_not_stop_the_logs():
    book, archive = io.BytesIO(), io.BytesIO()
    sheets = [[["DEPTH", "m", "Depth"], ["GR", "API", "Gamma"]], [["MD", "GR"]], [["MD", "GR"], [1, 50]]]
    with xlsxwriter.Workbook(book, {"in_memory": True}) as workbook:
        for rows in sheets:
            sheet = workbook.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    with zipfile.ZipFile(archive, "w") as members:
        members.writestr("A-1.xlsx", book.getvalue())
        members.writestr("readme.txt", "Depth reference is KB\nSampled every 0.15 m\n")
        members.writestr("notes.txt", "")
        members.writestr("survey.csv", "MD,INC,AZI\n0,0,0\n100,1,20\n")
    assert [well.name for well in read_wells(("field.zip", archive.getvalue()))] == ["A-1"]


@pytest.mark.parametrize(
    "text",
    [
        "Well,Formation,MD\n,,m\nA,Brent,1500\n",
        "Well: A\nFormation,MD (m)\nBrent,1500\n",
        "Well,Formation,Formation Top (m)\nA,Brent,1500\nA,Cook,NP\nA,Drake,eroded\nA,Amundsen,-999.25\n",
        "Well,Member,Depth (m),MD (m)\nA,Brent,1400,1500\n",
        "Well,Formation,MD (m)\nA,Top,\nA,Brent,1500\n",
        "Well,Zone,Top MD (m),MD (m)\nA,Brent,1500,9\n",
        "Well,Formation,MD,Unit\nA,Cook,,m\n,Brent,1500,m\n",
        "Well,Formation,MD (m)\nB,Cook,\nA,,\n,Brent,1500\n",
    ],
)
def test_an_odd_table_of_tops_gives_the_clean_tops(text):
    assert read_tops(upload(text)) == (Top("A", "Brent", 1500, "m"),)


@pytest.mark.parametrize(
    "text",
    [
        "Well,Top (m),Base (m),Top MD (m),Base MD (m)\nA,1,2,10,20\n",
        "Pay (m MD)\nWell,Top Perf,Bottom Perf\nA,10,20\n",
        "Well,Upper (m),Lower (m),Label\nA,10,20,pay\nA,30,40,water\nA,50,60,-999.25\n",
        "Well,Top of pay (m),Base of pay (m),Net pay\nA,10,20,8\nA,30,40,0\n",
    ],
)
def test_an_odd_table_of_intervals_gives_only_its_pay(text):
    assert read_ranges(upload(text)) == (DepthRange("A", 10, 20, "m"),)


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (read_wells, "Well: A\nMD,GR\n1,50\nWell: B\nMD,GR\n2,60\n", "line 4 begins another well"),
        (read_wells, "DEPTH,GR\nm TVD,API\n1,50\n", "not measured depth"),
        (read_wells, "DEPTH,MD,GR\n1400,1500,50\n", "DEPTH is shallower than MD"),
        (read_tops, "All depths are TVDSS\nWell,Zone,Top\nA,Brent,1\n", "TVD"),
        (read_tops, "Well,Zone,Top\n,,m TVDSS\nA,Brent,1\n", "TVD"),
        (read_tops, "Well,Zone,Depth,Depth type\nA,Brent,1,TVDSS\n", "TVD"),
        (read_tops, "Well,Zone,Top,Depth\nA,Brent,1,3000\n", "both Top and Depth"),
        (read_tops, "Well,Zone,Top (m),Base (ft)\nA,Brent,1,9\n", "both m and ft"),
        (read_tops, "Well,Zone,Depth\nA,Brent,-1500\n", "line 2 has a negative depth"),
        (read_ranges, "Well,Top,Base,Pay\nA,1,2,x\nA,3,4,\n", "line 3 does not say whether it is pay"),
    ],
)
def test_a_table_that_would_be_misread_is_refused(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(upload(text))

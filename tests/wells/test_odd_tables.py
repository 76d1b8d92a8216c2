"""Tables as people lay them out: the clean table's result, or a refusal that names the cause."""

import io
import zipfile

import numpy as np
import pytest
import xlsxwriter

from pcu_core.errors import InputError
from pcu_core.wells.reading import read_wells
from pcu_core.wells.tables import DepthRange, Top, read_ranges, read_tops

SETS = [("WIRE", 100, 50), ("LWD", 100.25, 70)]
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
        "Teufe [m];GR;NPHI\n1.500,0;50,125;20%\n1.501;#ЗНАЧ!;25\n",
        f"DEPTH (m),GR,NPHI\n#exported 1/2/2020, by hand, twice, over\n{ROWS}#N/A,1,1\nTotal,50.125,0.45\n",
    ],
)
def test_an_odd_log_table_gives_the_clean_numbers(text):
    (well,) = read_wells(upload(text))
    assert well.depth_unit == "m"
    np.testing.assert_allclose(
        [well.depth, well.values("GR"), well.values("NPHI")], [[1500, 1501], [50.125, np.nan], [0.2, 0.25]]
    )


@pytest.mark.parametrize(
    "text",
    [
        "Field:,North,Well:,B-2\nDEPTH,GR\n1,50\n",
        "Well Name : B-2\n\n DEPTH  GR\n 1  50\n",
        "WELL,MD,GR\nB-2,,\n,1,50\n",
        *(f"{heading},DEPTH,GR\nB-2,1,50\n" for heading in ("Well No.", "BH", "Hole", "Pozo", "API")),
    ],
)
def test_the_well_is_named_wherever_the_table_names_it(text):
    assert [well.name for well in read_wells(upload(text))] == ["B-2"]


@pytest.mark.parametrize(
    ("heading", "first", "second"), [("API", 50, 61), ("BH", 0, 1), ("Hole", 12.25, 8.5), ("Hole", "12 1/4in", "8in")]
)
def test_a_log_is_not_taken_for_the_well(heading, first, second):
    (well,) = read_wells(upload(f"DEPTH,{heading},RHOB\n1,{first},2.3\n2,{second},2.4\n"))
    assert (well.name, well.uwi, well.curve(heading).values.tolist()) == ("A-1", "", [first, second])


@pytest.mark.parametrize("name", ["Total", "Min", "Max", "#A-1"])
@pytest.mark.parametrize("layout", ["{0},1,50\n{0},2,60\nB,1,70\nB,2,80\n", "B,1,70\n{0},1,50\nB,2,80\n{0},2,60\n"])
def test_a_well_may_be_named_like_a_total_or_a_comment(name, layout):
    wells = read_wells(upload(f"WELL,MD,GR\n{layout.format(name)}Average,1.5\n"))
    assert {well.name: well.values("GR").tolist() for well in wells} == {name: [50, 60], "B": [70, 80]}


@pytest.mark.parametrize(
    ("row", "is_a_well"),
    [
        *((row, True) for row in ("Max,15,25", "Total,50,60", "Min,10,20,oil")),
        *((row, False) for row in ("Max,30,40", "Total,40,60", "Total,,20", "A Total,40,60", "#A,1,2", "# B,1,2")),
    ],
)
def test_a_total_among_intervals_is_known_by_its_numbers(row, is_a_well):
    ranges = read_ranges(upload(f"Well,Top,Base,Fluid\nA,10,20\nA,30,40\n{row}\n"))
    assert [found.well for found in ranges] == ["A", "A", row.split(",")[0]][: 2 + is_a_well]


def test_tops_keep_wells_that_are_named_like_totals_or_comments():
    assert read_tops(upload("Well,Zone,MD\nA,Cook,1\nA,Brent,2\nMax,Brent,2\n"))[-1] == Top("Max", "Brent", 2)
    assert read_tops(upload("Well,Zone,MD\n#A-1,Brent,2\n")) == (Top("#A-1", "Brent", 2),)


@pytest.mark.parametrize("others", [(900.5, 950.25), (14.2, "1,200.5")])
def test_a_comma_separates_thousands_where_its_column_bears_that_out(others):
    (well,) = read_wells(upload("MD;RT\n1;{}\n2;{}\n3;2,455\n".format(*others)))
    assert well.values("LLD")[-1] == 2455


def test_techlog_datasets_are_merged_and_not_shuffled_together():
    rows = "".join(f"A,{name},{start + row},{value}\n" for name, start, value in SETS for row in range(4))
    (well,) = read_wells(upload(f"wellName,datasetName,MD,GR\n,,m,gAPI\n{rows}"))
    assert (well.depth[:4].tolist(), well.values("GR")[:4].tolist()) == ([100, 101, 102, 103], [50] * 4)
    assert np.nanmax(well.values("GR_2")) == 70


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
        "Well,Formation,MD,Unit\nA,Cook,,m\nA,Brent,1500,\n",
        "wlbName,lsuTopDepth (m),lsuName\nA,1500,Brent\n",
        "# Unit in X and Y direction: ft\n# Unit in depth: m\nVERSION 2\nBEGIN HEADER\nREAL MD\nSurface\nWell\n"
        'FLOAT,Continuous\nEND HEADER\n1500 "Brent" "A" -999\n',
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
        "Well;Top (m);Base (m);Pay\nA;10;20;VRAI\nA;30;40;FAUX\nA;50;60;nein\n",
        "Well,Top (m),Bottom (m),Flag Name\nA,5,40,ROCK\nA,5,30,RES\nA,10,20,PAY\n",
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
        (read_wells, "Depth reference: TVDSS\nDEPTH,GR\n1,50\n", "TVD"),
        (read_wells, "MD;RHOB\n1;2.31\n2;2,455\n", "RHOB, 2,455 could have a decimal mark"),
        (read_wells, "MD;RHOB\n1.5;2.310\n2;2,455\n", "RHOB, 2,455 could have a decimal mark"),
        (read_wells, "MD;RHOB\n1;2,31\n2;2.455\n", "RHOB, 2.455 could have a decimal mark"),
        (read_wells, "MD,GR,BH\n1,50,1\n2,60,2\n", "BH may number wells or be a log"),
        (read_wells, "Site,MD,GR\nA,5,50\nA,6,50\nB,1,60\nB,2,60\n", "start again on line 4, where Site changes"),
        (read_wells, "DEPTH,GR,DEPTH.1,RHOB\n1,50,9,2.3\n", "two columns are headed DEPTH"),
        (read_wells, "UWI,MD,GR\n4.25012E+13,1,50\n", "rounded a well's number"),
        (read_ranges, "Well,Top,Base\nB,1,2\n#A-1,3,4\n", "line 3 may be a comment or a row of #A-1"),
        (read_ranges, "Well,Top,Base,Pay\nA,1,2,1\nA,3,4,maybe\n", "line 3 does not say whether it is pay"),
        (read_ranges, "", "it is empty"),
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

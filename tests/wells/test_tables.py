import argparse
import io
import zipfile

import numpy as np
import pytest
import xlsxwriter

from pcu_core.cli import convert
from pcu_core.errors import InputError
from pcu_core.wells.reading import read_files, read_wells
from pcu_core.wells.tables import DepthRange, Top, Zone, ranges_in, read_ranges, read_tops, tops_in, zones_in
from pcu_core.wells.well import Well

LOGS = "WELL,DEPTH (ft),GR,NPHI [%]\n0071,1500.5,50,20\n0071,1501,,25\nB-2,900,70,30\n"


def upload(text, name="table.csv"):
    return name, text.encode()


def workbook(**sheets):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number + 1, 1, row)
    return "book.xlsx", buffer.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        LOGS,
        LOGS.replace(",", ";").replace(".", ","),
        LOGS.replace(",", "\t").replace("1500.5", "1,500.5").replace("1501", "1,501"),
        f"\ufeffLogs by depth, field A\n\n{LOGS}\n,,,\nExported on Monday\n".replace("\n", "\r\n"),
        "Well name,md,gr,nphi\n,ft,API,%\n0071,1500.5,50,20\n,1501,-999.25,25\nB-2,900,70,30\n",
        ",WELL,Depth_ft,GR,NPHI\n0,0071,1501,#N/A,25\n1,B-2,900,70,30\n2,0071,1500.5,50,20\n",
    ],
)
def test_a_log_table_is_the_same_however_it_is_saved(text):
    first, second = read_wells(upload(text))
    assert (first.name, first.depth_unit, second.name, first.curve_names) == ("0071", "ft", "B-2", ["GR", "NPHI"])
    np.testing.assert_allclose(
        [first.depth, first.values("GR"), first.values("NPHI")], [[1500.5, 1501], [50, np.nan], [0.2, 0.25]]
    )


@pytest.mark.parametrize("ending", ["", "Total,9,9\n", "Min,1,1\nMax,9,9\n", "\nWELL,MD,GR\n"])
def test_a_long_table_is_read_like_a_short_one(ending):
    rows = "".join(f"A-1,{row / 2},{row % 100}\n" for row in range(30_000))
    (well,) = read_wells(upload(f"Title\n\nWELL,MD,GR\n,m,API\n{rows}{ending}"))
    np.testing.assert_array_equal([well.depth, well.values("GR")], [np.arange(30_000) / 2, np.arange(30_000) % 100])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("DEPTH;GR\n1,500;50\n1,501;60\n", "1,500 could have a decimal mark or a thousands separator"),
        ("DEPTH;GR\n1.500;50\n1.501;60\n", "1.500 could have a decimal point"),
        ("DEPTH,GR\n1500,50\n1500,5,60\n", "line 3 has 3 cells"),
        ("DEPTH,GR,RT\n1500,50,1\n1501,2\n", "line 3 has fewer cells"),
        ("DEPTH,GR\n1500,50\nabout 1501,60\n", "line 3 has 'about 1501'"),
        ("Depth (m TVD),GR\n1500,50\n", "no column headed DEPTH"),
        ("DEPTH,GR\n" + "".join(f"{row % 5},{row}\n" for row in range(10)), "repeat a depth"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=f"table.csv: .*{cause}"):
        read_wells(upload(text))


def test_a_workbook_may_hold_logs_tops_and_intervals():
    book = workbook(
        Logs=[["Well:", "A-1"], ["DEPTH", "GR"], ["m", "API"], [100, 50.5], [100.5, 60]],
        Tops=[["Well", "Formation", "MD"], [71, "Brent", 100.25]],
        Pay=[["Well", "From", "To"], ["A-1", 100, 101]],
    )
    (well,) = read_wells(book)
    assert (well.name, well.depth_unit, well.values("GR").tolist()) == ("A-1", "m", [50.5, 60])
    assert read_tops(book) == (Top("71", "Brent", 100.25),)
    assert read_ranges(book) == (DepthRange("A-1", 100, 101),)


def test_a_zip_gives_its_logs_and_tops_and_names_what_it_passed_over():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("7_1-2 A/7_1-2.csv", "DEPTH,GR\n1,50\n")
        archive.writestr("B-2/logs.csv", "DEPTH,GR\n1,50\n")
        archive.writestr("picks.csv", "WELL,PICK,MD\nB-2,Brent,1\n")
        archive.writestr("report.pdf", "%PDF")
        archive.writestr("broken.las", "~A")
    reading = read_files([("field.zip", buffer.getvalue())])
    assert [part.name for part in reading.parts] == ["7_1-2 A", "B-2"]
    assert reading.tops == (Top("B-2", "Brent", 1),)
    assert [refusal.file for refusal in reading.refusals] == ["field.zip/broken.las"]
    assert any("report.pdf was passed over" in notice.text for notice in reading.notices)


def test_ranges_are_matched_converted_and_sorted():
    text = "Well,Top (ft),Base (ft),Type,Result,Pay\na_1,200,210,test,oil,1\nA-1,100,110,core\nA-1,1,2,,,0\nA-1 B,5,6\n"
    assert ranges_in(Well("A-1", np.zeros(1), "m", ()), read_ranges(upload(text))) == [
        DepthRange("A-1", 30.48, 33.528, "m", "core"),
        DepthRange("a_1", 60.96, 64.008, "m", "test", "oil"),
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [("A,20,10", "line 2 has its base"), ("A,20,", "line 2 lacks"), ("A,#REF!,#REF!", "line 2 has an error")],
)
def test_a_faulty_range_is_refused(row, cause):
    with pytest.raises(InputError, match=cause):
        read_ranges(upload(f"WELL,TOP,BASE\n{row}\n"))


def test_zones_run_from_each_top_to_the_next_pick():
    picks = [("Brent Top", 10), ("Brent Base", 20), ("Top Brent", 30), ("Dunlin Gp.", 40), ("Drake Fm. Top", 40)]
    zones = zones_in(Well("A-1", np.arange(51.0), "m", ()), [Top("A-1", *pick) for pick in picks])
    assert zones == [
        Zone("Brent", 10, 20),
        Zone("Brent", 30, 40),
        Zone("Dunlin Gp.", 40, 50.5),
        Zone("Drake Fm.", 40, 50.5),
    ]


@pytest.mark.parametrize(("name", "count"), [("7/1-2 Marlow Field", 1), ("7/1-2 A", 0), ("7/1-2 A Marlow", 0)])
def test_tops_match_by_uwi_but_never_reach_a_sidetrack(name, count):
    assert len(tops_in(Well(name, np.zeros(1), "m", (), uwi="7/1-2"), [Top("7/1-2", "Brent", 1)])) == count


def test_petrel_tops_are_read():
    text = (
        '# Petrel well tops\nVERSION 2\nBEGIN HEADER\nMD\nType\nSurface\nWell\nEND HEADER\n9.5 Horizon "Top B" "A 1"\n'
    )
    assert read_tops(upload(text, "tops.txt")) == (Top("A 1", "Top B", 9.5),)


def test_convert_prints_standard_units_and_no_formulas(capfd):
    files = [upload(LOGS.replace("B-2", '"=A,1"'))]
    assert convert.run(argparse.Namespace(files=files, depth_unit="m", assume_depth_unit=None)) == 0
    lines = ["WELL,DEPTH,GR,NPHI", "0071,457.3524,50,0.2", "0071,457.5048,,0.25", '"\'=A,1",274.32,70,0.3']
    assert capfd.readouterr().out.splitlines() == lines

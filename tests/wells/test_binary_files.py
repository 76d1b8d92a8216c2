"""DLIS files and workbooks, whose readers are native code. The fixtures were written with dliswriter and xlwt."""

import io
import os
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import xlsxwriter

from pcu_core.errors import InputError
from pcu_core.wells.formats import isolation
from pcu_core.wells.reading import read_wells
from pcu_core.wells.tables import read_tops

FIXTURES = Path(__file__).parent / "fixtures"


def test_a_dlis_file_gives_its_logs_by_depth_and_names_the_rest():
    (well,) = read_wells(FIXTURES / "synthetic.dlis")
    assert (well.name, well.uwi, well.depth_unit, well.curve_names) == ("A-1", "0071", "ft", ["GR", "NPHI"])
    np.testing.assert_array_equal([well.depth[:2], well.values("GR")[:2]], [[1000, 1000.5], [50.3, np.nan]])
    assert [notice.text.split(" has ")[0] for notice in well.notices] == ["WAVE", "Frame TIMED"]
    assert read_wells(FIXTURES / "synthetic.dlis", curves=["NPHI"])[0].curve_names == ["NPHI"]


@pytest.mark.parametrize(
    "file", [FIXTURES / "synthetic.xls", ("text.xls", b"WELL\tDEPTH (m)\tGR\nA-1\t100\t50.5\nA-1\t100.5\t60\n")]
)
def test_an_xls_file_is_read_whether_it_is_a_workbook_or_text(file):
    (well,) = read_wells(file)
    assert (well.name, well.depth_in("m").tolist(), well.values("GR").tolist()) == ("A-1", [100, 100.5], [50.5, 60])


def test_an_error_in_a_workbook_is_no_absent_pick_and_its_row_is_named():
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        book.add_worksheet("Empty")
        sheet = book.add_worksheet()
        sheet.write_row("C3", ["Well", "Zone", "MD"])
        sheet.write_row("C4", ["A", "Upper\nBrent", 1500])
        sheet.write_row("C6", ["A", "Cook"])
        sheet.write_formula("E6", "=#REF!", value="#REF!")
    with pytest.raises(InputError, match="line 6 has an error"):
        read_tops(("tops.xlsx", buffer.getvalue()))


@pytest.mark.parametrize(
    "fault",
    [
        os.abort,
        partial(time.sleep, 60),
        pytest.param(partial(bytes, 3 * 10**9), marks=pytest.mark.skipif(sys.platform != "linux", reason="no cap")),
    ],
)
def test_a_reader_that_crashes_hangs_or_swells_costs_only_its_own_file(fault, monkeypatch):
    monkeypatch.setattr(isolation, "_LEAST_SECONDS", 0.1)
    with pytest.raises(InputError, match="its reader gave up"):
        isolation.isolated(fault, 0)
    monkeypatch.undo()
    assert isolation.isolated(os.getpid, 0) == isolation.isolated(os.getpid, 0) != os.getpid()


def test_what_a_reader_prints_is_not_taken_for_its_answer():
    assert isolation.isolated(partial(os.write, 1, b"A banner"), 0) == 8


def test_a_reader_that_ended_while_idle_is_replaced():
    first = isolation.isolated(os.getpid, 0)
    isolation._idle[os.getpid()].kill()
    assert isolation.isolated(os.getpid, 0) != first


def test_a_hidden_worksheet_is_not_read():
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        for name, depth in (("Tops", 3000), ("Old tops", 2900)):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, ["Well", "Name", "MD"])
            sheet.write_row(1, 0, ["A-1", "Brent", depth])
        sheet.hide()
    assert [top.depth for top in read_tops(("tops.xlsx", buffer.getvalue()))] == [3000]

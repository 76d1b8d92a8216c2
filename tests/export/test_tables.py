import csv
import io
import shlex

import numpy as np
import openpyxl
import pytest

from pcu_core.errors import InputError
from pcu_core.export.petrel import petrel_tops
from pcu_core.export.tables import csv_bytes, workbook_bytes
from tests.made_results import made_result

ROWS = [{"WELL": "=1+1", "TOP": np.float64(-1.5), "GR": np.nan}, {"WELL": 'a,"b"\nc', "NOTE": "mailto:x", "TOP": 2}]


def test_csv_keeps_text_as_text_and_nulls_empty():
    assert list(csv.reader(io.StringIO(csv_bytes(ROWS).decode()))) == [
        ["WELL", "TOP", "GR", "NOTE"],
        ["'=1+1", "-1.5", "", ""],
        ['a,"b"\nc', "2", "", "mailto:x"],
    ]


def test_an_empty_table_can_keep_its_header():
    assert csv_bytes([], ["WELL", "TOP"]) == b"WELL,TOP\r\n"


def test_a_workbook_holds_no_formula_or_link():
    workbook = openpyxl.load_workbook(io.BytesIO(workbook_bytes({"Pay": ROWS, "a/b": [], "A:B": []})))
    assert workbook.sheetnames == ["Pay", "a_b", "A_B_2"]
    sheet = workbook["Pay"]
    assert [(cell.value, cell.data_type) for cell in sheet[2][:3]] == [("=1+1", "s"), (-1.5, "n"), (None, "n")]
    assert (sheet["D3"].value, sheet["D3"].hyperlink) == ("mailto:x", None)


def test_petrel_tops_share_the_first_wells_unit():
    results = [made_result([0, 1], name='A "1"\n', unit="m"), made_result([1, 0], name="B")]
    header, body = petrel_tops(results).decode().split("END HEADER\r\n")
    assert header.splitlines()[:2] == ["# Petrel well tops", "# Unit in depth: m"]
    assert [shlex.split(line) for line in body.splitlines()] == [
        ["100.250", "Horizon", "Pay 1 top", "A '1'"],
        ["100.750", "Horizon", "Pay 1 base", "A '1'"],
        ["30.404", "Horizon", "Pay 1 top", "B"],
        ["30.556", "Horizon", "Pay 1 base", "B"],
    ]


def test_petrel_tops_do_not_guess_a_unit():
    with pytest.raises(InputError, match="B: its depth unit is unknown"):
        petrel_tops([made_result([1, 0]), made_result([1, 0], name="B", unit=None)])

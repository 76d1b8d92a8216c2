import io
import zipfile

import lasio
import pypdfium2
import pytest

from pcu_core import Project
from pcu_core.cli.main import main
from pcu_core.export.deliverables import Deliverables, zipped
from pcu_core.export.pdf.sheets import Printing
from tests.planted import planted_field
from tests.reported import AWKWARD, named_project, reviewed_project


@pytest.fixture
def export(tmp_path):
    def run(*options, project=None):
        (project or reviewed_project()).save(tmp_path / "p.pcu")
        return main(["export", str(tmp_path / "p.pcu"), "--out", str(tmp_path / "out"), *options])

    return run


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("[!.]*") if path.is_file())


def test_the_command_writes_what_the_page_offers(export, tmp_path):
    assert export() == 0
    offered = zipfile.ZipFile(io.BytesIO(zipped(Deliverables.of(reviewed_project()).files(Printing()))))
    assert files_in(tmp_path / "out") == sorted(offered.namelist())
    assert {"report.html", "pay.xlsx", "logs/W-3.pdf"} < set(offered.namelist())
    for name in ("intervals.csv", "net pay.csv", "pay tops.txt", "flags/W-2.las"):
        assert (tmp_path / "out" / name).read_bytes() == offered.read(name)
    assert b"Tested water" in offered.read("intervals.csv")


def test_wells_scale_and_logs_can_be_chosen(export, tmp_path):
    assert export("--wells", "w_2", "--scale", "200", "--with-logs") == 0
    assert [name for name in files_in(tmp_path / "out") if "/" in name] == ["flags/W-2.las", "logs/W-2.pdf"]
    assert {"GR", "PAY_REVIEWED"} < set(lasio.read(tmp_path / "out" / "flags" / "W-2.las").keys())
    page = pypdfium2.PdfDocument((tmp_path / "out" / "logs" / "W-2.pdf").read_bytes())[0]
    assert "1:200" in page.get_textpage().get_text_bounded()


def test_no_well_name_leads_out_of_the_folder(export, tmp_path):
    assert export(project=named_project(*AWKWARD)) == 0
    logs = ["=1+1", "__script_", "___x", "_b_x__b_", "__x_(pixel.png)"]
    assert [name for name in files_in(tmp_path) if name.endswith(".pdf")] == sorted(f"out/logs/{n}.pdf" for n in logs)


def test_an_earlier_export_is_replaced_but_an_edited_file_is_not(export, tmp_path, capsys):
    intervals, workbook = tmp_path / "out" / "intervals.csv", tmp_path / "out" / "pay.xlsx"
    assert (export("--wells", "W-1"), export("--wells", "W-2")) == (0, 0)
    second = intervals.read_bytes()
    assert b"W-2" in second
    workbook.write_bytes(b"my own sums")
    assert export("--wells", "W-1") == 1
    assert "pay.xlsx is not as an earlier export left it" in capsys.readouterr().err
    assert (workbook.read_bytes(), intervals.read_bytes()) == (b"my own sums", second)


@pytest.mark.parametrize(
    ("options", "trained", "cause"),
    [(["--wells", "W-9"], True, "no well named W-9"), (["--scale", "0"], True, "1:0"), ([], False, "no model yet")],
)
def test_a_refusal_names_its_cause_and_writes_nothing(export, tmp_path, capsys, options, trained, cause):
    assert export(*options, project=None if trained else Project.from_wells(planted_field(), "PAY")) == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_model_that_has_not_predicted_yet_does_so(export, tmp_path):
    assert export("--wells", "W-3", project=Project.from_wells(planted_field(), "PAY").train("paper")) == 0
    assert lasio.read(tmp_path / "out" / "flags" / "W-3.las")["PAY_PRED"].sum() == 32

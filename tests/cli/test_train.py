import json
import subprocess
import sys

import lasio
import numpy as np
import pytest

from pcu_core import Project, read_wells
from pcu_core.cli.main import main
from tests.planted import planted_field, write_wells


@pytest.fixture
def wells(tmp_path):
    return write_wells(planted_field(), tmp_path / "wells")[0].parent


def pcu(*arguments):
    return main([str(each) for each in arguments])


@pytest.mark.parametrize("method", ["paper", "consensus"])
def test_the_command_and_a_notebook_get_the_same_numbers(wells, tmp_path, method):
    model = tmp_path / "m.pcu"
    assert pcu("train", wells, "--target", "PAY", "--method", method, "--blind", "W-3", "--out", model) == 0
    assert pcu("predict", model, wells, "--out", tmp_path / "out") == 0
    expected = Project.from_wells(read_wells(wells)[::-1], "PAY", blind=["W-3"]).predict(method).predictions["W-3"]
    written = lasio.read(tmp_path / "out" / "W-3.las")
    assert np.array_equal(written["PAY_PRED"], expected.pred)
    assert written["PAY_PROB"] == pytest.approx(expected.probability, abs=1e-3)
    assert 28 <= expected.pred.sum() <= 36


def test_labels_can_be_a_class_a_table_or_cutoffs(wells, tmp_path, capsys):
    table = tmp_path / "pay.csv"
    table.write_text("Well;Top;Base\nW-1;1075;1084,5\nw_1;1240;1245,5\nW-9;1;2\n")
    for source in (["--target", "rock", "--class", "3.0"], ["--intervals", table], ["--cutoffs", "LLD>=10,RHOB<=2.4"]):
        assert pcu("train", wells, *source, "--method", "paper", "--out", tmp_path / "m.pcu") == 0
        told = capsys.readouterr().err
        assert "W-1: training, 32 pay of 600 labelled" in told
        assert ("no well matches W-9" in told) == (table in source)


def test_anomalies_can_be_left_out_of_training(wells, tmp_path, capsys):
    options = ["--target", "PAY", "--method", "paper", "--skip-anomalies", 0.01]
    assert pcu("train", wells, *options, "--out", tmp_path / "m.pcu") == 0
    assert "18 of 1,800 scored training samples are flagged" in capsys.readouterr().err
    assert len(Project.open(tmp_path / "m.pcu").samples.complete.y) == 1800 - 18


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--target", "NET"], "No well has a curve named NET"),
        (["--target", "ROCK"], "Say which class"),
        (["--target", "ROCK", "--class", "3,22"], "ROCK has no class 22"),
        (["--cutoffs", "GR>1000"], "No training sample is pay"),
        (["--target", "PAY", "--curves", "GR,PEF"], "No training well has PEF"),
        (["--target", "PAY", "--blind", "W-9"], "no well named W-9"),
        (["--target", "PAY", "--zones", "Hugin"], "No well has the zone Hugin"),
        (["--target", "PAY", "--classifier", "magic"], "no classifier named magic"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(wells, tmp_path, capsys, options, cause):
    assert pcu("train", wells, *options, "--out", tmp_path / "m.pcu") == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "m.pcu").exists()


def test_an_input_is_never_overwritten_by_the_model(wells, capsys):
    assert pcu("train", wells, "--target", "PAY", "--out", wells / "0.las") == 1
    assert "ends in .pcu" in capsys.readouterr().err


def test_the_recipe_names_inputs_and_picks(wells, tmp_path, capsys):
    pcu("train", wells, "--target", "PAY", "--method", "paper", "--seed", 5, "--out", tmp_path / "m.pcu")
    pcu("recipe", tmp_path / "m.pcu")
    recipe = json.loads(capsys.readouterr().out)
    assert (recipe["seed"], len(recipe["wells"][0]["files"][0]["sha256"])) == (5, 64)
    assert recipe["paths"]["Path 1"][0]["picked"] == "by Algorithm 1"


def test_commands_stay_clear_of_heavy_libraries_that_they_do_not_need(wells, tmp_path):
    model = tmp_path / "m.pcu"
    for arguments, heavy in (
        (["--help"], "numpy"),
        (["convert", wells], "sklearn"),
        (["train", wells, "--target", "PAY", "--partial-labels", "--blind", "W-3", "--out", model], "sklearn.utils"),
        (["predict", model, wells, "--out", tmp_path / "out"], "sklearn.utils"),
    ):
        done = subprocess.run([sys.executable, "-X", "importtime", "-m", "pcu_core", *arguments], capture_output=True)
        assert done.returncode == 0
        assert b"argparse" in done.stderr
        assert heavy.encode() not in done.stderr


def test_volve_trains_as_delivered(shared, tmp_path):
    delivered, model = shared / "data" / "volve" / "as-delivered", tmp_path / "m.pcu"
    assert pcu("train", delivered, "--cutoffs", "SAND_FLAG>=1,SW<=0.5", "--method", "paper", "--out", model) == 0
    project = Project.open(model)
    for name in ("15_9-F-12", "15_9-F-4"):
        [merged] = read_wells(shared / "data" / "volve" / "merged" / f"{name}.las")
        pay = np.nansum(project.labels[project.field.well(name).name])
        assert pay == pytest.approx(np.nansum(merged.values("PAY")), rel=0.01)
    assert any("Hugin" in zone for zone in project.field.zone_names)


def test_training_replaces_a_model_but_not_work_done_by_hand(wells, tmp_path, capsys):
    train = ("train", wells, "--target", "PAY", "--method", "paper", "--out", tmp_path / "m.pcu")
    assert pcu(*train) == pcu(*train) == 0
    project = Project.open(tmp_path / "m.pcu").undo(0).propose()
    project.keep(project.suggestion().trial, project.suggestion().kept).save(tmp_path / "m.pcu")
    assert pcu(*train) == 1
    assert "made by hand" in capsys.readouterr().err

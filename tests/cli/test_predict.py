import csv
import io
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import lasio
import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pcu_core.cli.main import main
from pcu_core.export.basin.survey import group_by_well
from pcu_core.export.basin.workers import AHEAD_PER_WORKER, on_cores
from pcu_core.export.las import write_las
from pcu_core.study.review import Edit, Review
from pcu_core.study.scores import score_flags
from pcu_core.study.storage import load_model, load_project, save_project
from pcu_core.study.sums import WHOLE_WELL
from pcu_core.wells.reading import read_wells

FIELD = Path(__file__).resolve().parents[2] / "sample_wells"


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "model.pcu"
    training = [str(FIELD / f"SYNTH-{number}.las") for number in (1, 2, 3)]
    assert main(["train", *training, "--target", "PAY", "--method", "paper", "--out", str(path)]) == 0
    return path


@pytest.fixture(scope="module")
def well():
    return read_wells(FIELD / "SYNTH-5.las")[0]


@pytest.fixture
def basin(tmp_path):
    folder = tmp_path / "basin"
    folder.mkdir()
    for number in (3, 4, 5):
        shutil.copy(FIELD / f"SYNTH-{number}.las", folder)
    return folder


def predict(*arguments):
    return main(["predict", *map(str, arguments)])


def table(path):
    return list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8"))))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_exports_agree_with_the_model_and_each_other(model, basin, well, tmp_path):
    out = tmp_path / "out"
    assert predict(model, basin, "--out", out, "--tops", FIELD / "tops.csv") == 0
    las = lasio.read(out / "SYNTH-5.las")
    assert_array_equal(las.index, well.depth)
    assert_array_equal(las["PAY_PRED"], load_model(model)[0].predict(well).pred)
    assert score_flags(well.values("PAY"), las["PAY_PRED"]).f1 > 0.5
    intervals = [row for row in table(out / "intervals.csv") if (row["WELL"], row["OUTPUT"]) == ("SYNTH-5", "pred")]
    sums = {row["ZONE"]: row for row in table(out / "sums.csv") if (row["WELL"], row["CASE"]) == ("SYNTH-5", "best")}
    summary = {row["WELL"]: row for row in table(out / "summary.csv")}["SYNTH-5"]
    nets = [sum(float(row["THICKNESS"]) for row in intervals), float(sums[WHOLE_WELL]["NET"]), float(summary["NET"])]
    assert nets == pytest.approx([np.nansum(las["PAY_PRED"]) * 0.1524] * 3)
    assert float(sums["Main Sand"]["POROSITY"]) > 0.12
    assert int(summary["INTERVALS"]) == len(intervals)


def test_the_summary_ranks_feet_and_metres_together(model, basin, tmp_path):
    predict(model, basin, "--out", tmp_path / "out")
    rows = table(tmp_path / "out" / "summary.csv")
    metres = [float(row["NET"]) * (0.3048 if row["UNIT"] == "ft" else 1) for row in rows]
    assert metres == sorted(metres, reverse=True)
    assert max(rows, key=lambda row: float(row["NET"]))["RANK"] != "1"


def test_a_bad_file_is_reported_and_the_rest_go_on(model, basin, tmp_path, capsys):
    (basin / "cut.las").write_bytes((FIELD / "SYNTH-1.las").read_bytes()[:50_030].rpartition(b" ")[0])
    (basin / "empty.las").touch()
    assert predict(model, basin, "--out", tmp_path / "out") == 1
    errors = capsys.readouterr().err
    assert "cut.las: line" in errors and "empty.las: it is empty" in errors
    rows = table(tmp_path / "out" / "summary.csv")
    assert [row["RANK"] or row["FILES"] for row in rows] == ["1", "2", "3", "empty.las", "cut.las"]


def test_notes_in_the_folder_are_passed_over_and_its_tops_used(model, basin, tmp_path):
    (basin / "readme.txt").write_text("These wells were logged in spring.\n")
    shutil.copy(FIELD / "tops.csv", basin)
    assert predict(model, basin, "--out", tmp_path / "out") == 0
    assert "Main Sand" in {row["ZONE"] for row in table(tmp_path / "out" / "intervals.csv")}


def test_the_files_of_one_well_are_merged(model, well, tmp_path):
    (tmp_path / "a.las").write_bytes(write_las(well, well.curves[:3]))
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        archive.writestr("b.las", write_las(replace(well, name="synth_5"), well.curves[3:]))
    assert predict(model, tmp_path / "a.las", tmp_path / "b.zip", "--out", tmp_path / "parts") == 0
    assert predict(model, FIELD / "SYNTH-5.las", "--out", tmp_path / "whole") == 0
    assert contents(tmp_path / "parts")["SYNTH-5.las"] == contents(tmp_path / "whole")["SYNTH-5.las"]


def test_a_file_of_two_wells_ties_their_files_together():
    names = {Path("a"): ["A"], Path("b"): ["B"], Path("c"): ["C"], Path("both"): ["b", "a"]}
    assert group_by_well(names) == [(Path("a"), Path("b"), Path("both")), (Path("c"),)]


def test_names_stay_text_and_inside_the_folder(model, well, tmp_path):
    for number, name in enumerate(["../x", "=1+1"]):
        (tmp_path / f"{number}.las").write_bytes(write_las(replace(well, name=name), well.curves))
    assert predict(model, tmp_path, "--out", tmp_path / "out") == 0
    assert {path.name for path in tmp_path.glob("out/*.las")} == {"___x.las", "=1+1.las"}
    assert {row["WELL"] for row in table(tmp_path / "out" / "intervals.csv")} == {"../x", "'=1+1"}


def test_inputs_are_never_overwritten(model, basin, capsys):
    before = contents(basin)
    assert predict(model, basin, "--out", basin) == 1
    assert "is an input" in capsys.readouterr().err
    assert contents(basin) == before


@pytest.mark.parametrize("name", ["SYNTH-5.las", "intervals.csv"])
def test_nor_is_anything_else_that_is_not_an_earlier_export(model, tmp_path, name):
    (tmp_path / name).write_text("an afternoon's work")
    assert predict(model, FIELD / "SYNTH-5.las", "--out", tmp_path) == 1
    assert contents(tmp_path) == {name: b"an afternoon's work"}


def test_a_second_run_replaces_the_first_and_does_not_read_it(model, basin):
    assert predict(model, basin, "--out", basin / "out", "--with-logs") == 0
    first = contents(basin / "out")
    assert predict(model, basin, "--out", basin / "out", "--with-logs") == 0
    assert contents(basin / "out") == first
    assert "RHOZ" in lasio.read(basin / "out" / "SYNTH-4.las").curvesdict


def test_an_unknown_depth_unit_is_asked_for(model, well, tmp_path, capsys):
    (tmp_path / "a.las").write_bytes(write_las(replace(well, depth_unit=None), well.curves))
    assert predict(model, tmp_path / "a.las", "--out", tmp_path / "out") == 1
    assert "--assume-depth-unit" in capsys.readouterr().err
    assert predict(model, tmp_path / "a.las", "--out", tmp_path / "out", "--assume-depth-unit", "ft") == 0
    assert table(tmp_path / "out" / "summary.csv")[0]["UNIT"] == "ft"


def test_a_well_without_the_curves_is_unknown_not_barren(model, basin, well, tmp_path, capsys):
    (basin / "bare.las").write_bytes(write_las(replace(well, name="BARE"), [well.curve("CALI")]))
    assert predict(model, basin, "--out", tmp_path / "out") == 0
    assert "BARE: No depth could be judged" in capsys.readouterr().err
    row = table(tmp_path / "out" / "summary.csv")[-1]
    assert (row["WELL"], row["RANK"], row["NET"]) == ("BARE", "", "")
    assert np.isnan(lasio.read(tmp_path / "out" / "BARE.las")["PAY_PRED"]).all()


def test_the_saved_review_is_the_default_but_for_its_edits(model, tmp_path):
    review = Review(min_thickness=1.0, unit="m", edits=(Edit("SYNTH-3", "reject", 0, 9999),))
    save_project(replace(load_project(model), review=review), tmp_path / "reviewed.pcu")

    def thinnest(*options):
        assert predict(tmp_path / "reviewed.pcu", FIELD / "SYNTH-3.las", "--out", tmp_path / "out", *options) == 0
        assert b"PAY_REVIEWED" not in contents(tmp_path / "out")["SYNTH-3.las"]
        return min(float(row["THICKNESS"]) for row in table(tmp_path / "out" / "intervals.csv"))

    assert thinnest("--min-thickness", 0) < 1 / 0.3048 <= thinnest("--bridge", 0)


def test_jobs_are_handed_out_only_as_results_are_taken():
    jobs = iter(range(-1000, 0))
    outcomes = on_cores(abs, jobs, 2)
    assert next(outcomes) == 1000
    assert len(list(jobs)) == 1000 - 2 * AHEAD_PER_WORKER
    outcomes.close()


def test_several_cores_give_the_same_files(model, basin, tmp_path):
    assert predict(model, basin, "--out", tmp_path / "one", "--jobs", 1) == 0
    assert predict(model, basin, "--out", tmp_path / "two", "--jobs", 2) == 0
    assert contents(tmp_path / "two") == contents(tmp_path / "one")


def test_a_dask_cluster_gives_the_same_files(model, basin, tmp_path):
    distributed = pytest.importorskip("distributed")
    assert predict(model, basin, "--out", tmp_path / "here") == 0
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=2, local_directory=tmp_path, **loopback) as cluster:
        assert predict(model, basin, "--out", tmp_path / "there", "--scheduler", cluster.scheduler_address) == 0
        assert cluster.scheduler.n_tasks >= 3
    assert contents(tmp_path / "there") == contents(tmp_path / "here")

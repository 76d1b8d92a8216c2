import io

import lasio
import numpy as np
import pandas as pd
import pytest

from pcu_core.cli.main import main
from tests.photographs import image_bytes, strip
from tests.planted import planted_field, write_wells


@pytest.fixture
def files(tmp_path):
    wells = planted_field()
    wells[2].curve("RHOB").values[400] = 1.6
    return list(map(str, write_wells(wells, tmp_path / "wells")))


def test_named_facies_are_written_and_can_be_trained_on(files, tmp_path, capsys):
    out, names = tmp_path / "out", "Lime,Sand,sand,=Shale"
    options = ["--key-wells", "W-1,W-2", "--clusterer", "kmric", "--clusters", "4", "--lithology", "rock"]
    assert main(["facies", *files, "--out", str(out), *options, "--names", names]) == 0
    las = lasio.read(out / "facies" / "W-3.las")
    assert np.array_equal(las["FACIES"], np.array([3, 2, 1, 2])[lasio.read(files[2])["ROCK"].astype(int)])
    assert "2 = Sand" in las.other and pd.read_csv(out / "facies.csv").FACIES.iloc[-1] == "'=Shale"
    table = pd.read_csv(out / "contingency.csv").set_index(["WELLS", "FACIES"])
    assert table.loc["other", "Sand"].tolist() == [0, 100, 0, 32]
    train = ["--target", "FACIES", "--class", "1", "--method", "paper", "--out", str(tmp_path / "lime.pcu")]
    assert main(["train", *files, str(out / "facies"), *train]) == 0
    assert "W-3: training, 80 pay of 600" in capsys.readouterr().err


@pytest.mark.parametrize("target", [[], ["--target", "PAY"]])
def test_anomalies_find_a_spike_in_a_blind_well(files, tmp_path, capsys, target):
    assert main(["anomalies", *files, "--blind", "W-3", "--out", str(tmp_path / "out"), *target]) == 0
    las = lasio.read(tmp_path / "out" / "anomalies" / "W-3.las")
    assert las["ANOMALY_SCORE"].argmax() == 400 and las["ANOMALY_FLAG"][400] == 1
    told = capsys.readouterr().err
    assert "12 of 1,200 scored training samples" in told and ("of their 64 of known pay" in told) == bool(target)


def test_the_label_study_learns_pay_from_core_colour(files, tmp_path, capsysbinary):
    image = tmp_path / "core.png"
    image.write_bytes(image_bytes(strip(planted_field()[0].values("PAY") == 1)))
    photos = [word for well in ("W-1", "W-2") for word in ("--photo", str(image), well, "999.75", "1299.75")]
    options = ["--curves", "core_red,core_blue", "--classifiers", "forest", "--proportions", "0,0.5", "--draws", "2"]
    assert main(["label-study", *files, "--target", "PAY", *photos, *options]) == 0
    printed, told = capsysbinary.readouterr()
    assert pd.read_csv(io.BytesIO(printed)).F1.tolist() == [1] * 6
    assert b"Holding out W-2." in told and b"Yes: about 5 examples" in told


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["facies", "--curves", "PEF"], "No key well has all of PEF"),
        (["facies", "--names", "Sand"], "1 names for"),
        (["facies", "--lithology", "GR"], "no well has a coded curve"),
        (["anomalies", "--clusters", "11"], "There are 10 clusters"),
        (["anomalies", "--target", "NET"], "No well has a curve named NET"),
    ],
)
def test_a_refusal_writes_nothing(files, tmp_path, capsys, command, cause):
    assert main([*command, "--out", str(tmp_path / "out"), *files]) == 1
    assert cause.lower() in capsys.readouterr().err.lower() and not (tmp_path / "out").exists()

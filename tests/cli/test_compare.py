import io
import sys

import pandas as pd
import pytest

from pcu_core.cli.main import main
from tests.planted import planted_field, write_wells


@pytest.fixture
def compare(tmp_path, capsys):
    folder = write_wells(planted_field(), tmp_path / "wells")[0].parent

    def run(*options):
        return main(["compare", str(folder), "--target", "PAY", *options]), *capsys.readouterr()

    return run


def test_the_main_methods_are_scored_on_the_blind_wells(compare):
    status, printed, told = compare("--blind", "W-3")
    scores = pd.read_csv(io.StringIO(printed), index_col="METHOD")
    assert status == 0 and "[12/12]" in told and "Cut-offs fitted without W-3" in told
    assert scores.F1.is_monotonic_decreasing
    assert scores.F1[["Consensus", "KNN", "Variability sampling + KNN"]].min() > 0.8
    assert set(scores.NET_LABELLED) == {16}


def test_without_blind_wells_each_is_held_out_and_tested(compare):
    status, printed, told = compare("--methods", "knn,cutoffs,SMOTE+KNN,SMOTE.k_neighbors=100")
    scores = pd.read_csv(io.StringIO(printed), index_col="METHOD")
    assert status == 0 and "W-1; then W-2; then W-3" in told
    assert scores.NET_LABELLED["KNN"] == 48
    assert 0 < scores.P_BONFERRONI["Cut-offs"] <= 1
    assert scores.NOTE["SMOTE + KNN"].startswith("Not scored")


def test_a_terminal_gets_a_table(compare, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    header, row = compare("--methods", "knn")[1].splitlines()
    assert header.split()[:3] == ["F1", "Precision", "Recall"]
    assert row.split()[:2] == ["KNN", "1.0"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--methods", "magic"], "no method named magic"),
        (["--methods", "KNN.depth=3"], "no setting named KNN.depth"),
        (["--methods", "KNN.n_neighbors=0"], "1 to 100"),
        (["--methods", "KNN.n_neighbors=many"], "1 to 100"),
        (["--seeds", "0"], "from 1 to 20 seeds"),
        (["--blind", "W-1,W-2,W-3"], "Every labelled well is blind"),
    ],
)
def test_refusals_name_the_cause(compare, options, message):
    status, printed, told = compare(*options)
    assert (status, printed) == (1, "")
    assert message in told

import numpy as np
import pytest
from sklearn.metrics import precision_recall_fscore_support

from pcu_core.study.scores import POOLED, score_flags, score_rows, unscored_pay
from pcu_core.wells.tables import Zone
from tests.made_results import NAN, made_result


def test_scores_agree_with_scikit_learn():
    labels, flags = (np.random.default_rng(0).random((2, 200)) < 0.3).astype(float)
    scores = score_flags(labels, flags)
    expected = precision_recall_fscore_support(labels, flags, average="binary")[:3]
    assert (scores.precision, scores.recall, scores.f1) == pytest.approx(expected)


def test_a_well_without_pay_has_no_recall():
    scores = score_flags(np.zeros(3), np.zeros(3))
    assert np.isnan([scores.precision, scores.recall, scores.f1]).all()


def test_only_blind_wells_are_pooled():
    results = [
        made_result([1, 1], labels=[1, 1], name="T", role="training"),
        made_result([1, 0, 0, 0, 1], labels=[1, 1, 0, 1, NAN], name="M", unit="m", role="blind"),
        made_result([1, 1], labels=[1, 0], name="F", role="blind"),
        made_result([1, 1], name="U"),
    ]
    rows = {row["WELL"]: row for row in score_rows(results, ["pred"])}
    assert list(rows) == ["T", "M", "F", POOLED]
    assert rows["M"]["NET_ERROR"] == pytest.approx(-2 / 3)
    pooled = rows[POOLED]
    assert (pooled["PRECISION"], pooled["RECALL"]) == pytest.approx((2 / 3, 1 / 2))
    assert (pooled["BEDS_FOUND"], pooled["BEDS_MISSED"]) == (2, 1)
    assert (pooled["NET_LABELLED"], pooled["UNIT"]) == (1.6524, "m")


def test_pay_flagged_in_unlabelled_rock_is_told_by_zone():
    zones = (Zone("Chalk", 99.75, 100.25), Zone("Marl", 100.25, 101.75), Zone("Sand", 101.75, 103))
    result = made_result([1, 1, 1, 0, 1], labels=[NAN, NAN, NAN, NAN, 1], zones=zones)
    assert list(unscored_pay(result).items()) == [("Marl", 1), ("Chalk", 0.5)]

"""The paper's claim: with a handful of labels, Semi-Guided PCU finds a moon that KNN cannot."""

from functools import partial

import numpy as np
import pytest
from scipy.stats import ttest_rel

from benchmarks.paper import F1, VERSIONS, knn_flags, measured, six_labels_f1, two_moons
from pcu_core.learn.significance import paired_tests

six_labels = partial(two_moons, *VERSIONS["V3"])


def test_the_training_set_is_the_papers():
    _, _, y, y_test = six_labels(0)
    assert (np.bincount(y).tolist(), np.bincount(y_test).tolist()) == ([314, 6], [64, 16])


def test_six_labels_find_the_moon():
    assert np.mean(six_labels_f1(range(10))) >= 0.90
    assert np.mean([measured(data[3], knn_flags(data, 0))[F1] for data in map(six_labels, range(10))]) < 0.2


def test_paired_tests_agree_with_scipy_and_are_corrected():
    ours, near, far = np.random.default_rng(0).normal([[0.8], [0.78], [0.5]], 0.03, (3, 5))
    tests = paired_tests(ours, {"near": near, "far": far, "same": ours})
    assert [tests["near"].p, tests["far"].p] == pytest.approx([ttest_rel(ours, each).pvalue for each in (near, far)])
    assert tests["far"].corrected == pytest.approx(3 * tests["far"].p)
    assert [name for name, test in tests.items() if test.significant] == ["far"]
    assert paired_tests(ours[:2], {"far": far[:2]}) == {}

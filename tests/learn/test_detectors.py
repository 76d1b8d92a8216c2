import numpy as np
import pytest

from pcu_core import InputError
from pcu_core.learn.anomalies.detectors import filter_clusters, fit_detector, threshold_for, with_depth_context


@pytest.fixture
def X():
    return np.random.default_rng(0).normal([80, 2.4], [20, 0.1], (2000, 2))


@pytest.mark.parametrize("method", ["mixture", "forest"])
def test_flags_planted_outliers_and_passes_over_nulls(X, method):
    X[:3], X[3, 0] = [[200, 1.5], [0, 3.1], [190, 3.0]], np.nan
    scores = fit_detector(X, method).scores(X)
    assert np.flatnonzero(np.isnan(scores)).tolist() == [3]
    flags = scores > threshold_for(scores, 0.01)
    assert flags[:3].all()
    assert flags.sum() == 20


def test_the_filters_clusters_keep_two_kinds_of_rock_apart(X):
    X[:500] += [300, 2]
    X[-1] = np.nan
    labels = filter_clusters(X)
    assert np.flatnonzero(labels == -1).tolist() == [1999]
    assert len(set(labels[:-1])) == 10
    assert not set(labels[:500]) & set(labels[500:])


def test_depth_context_reveals_a_spike_and_a_flat_line_of_ordinary_values():
    curve = 80 + 30 * np.sin(np.arange(3000) / 50) + np.random.default_rng(0).normal(0, 1, 3000)
    curve[550], curve[2000:2020] = 80, curve[2000]

    def flagged(X):
        scores = fit_detector(X, n_components=1).scores(X)
        return (scores > threshold_for(scores, 0.02))[[550, 2010]].tolist()

    assert flagged(curve[:, None]) == [False, False]
    assert flagged(with_depth_context(curve[:, None])) == [True, True]


@pytest.mark.parametrize(
    ("rows", "method", "message"), [(19, "mixture", "Only 19 samples"), (20, "svm", "mixture, forest, gan")]
)
def test_refusals_name_the_cause(X, rows, method, message):
    X[rows:, 0] = np.nan
    with pytest.raises(InputError, match=message):
        fit_detector(X, method)

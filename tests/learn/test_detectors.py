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


def test_cluster_filter_learns_and_judges_only_the_chosen_clusters(X):
    X[:500] += [300, 2]
    X[-1] = np.nan
    labels = filter_clusters(X)
    detector = fit_detector(X, clusters=set(labels[:500]))
    assert labels[-1] == -1
    assert np.array_equal(np.isfinite(detector.scores(X)), np.arange(2000) < 500)
    assert detector.model[0].mean_ == pytest.approx(X[:500].mean(axis=0))


def test_depth_context_reveals_a_spike_and_a_flat_line_of_ordinary_values():
    curve = 80 + 30 * np.sin(np.arange(3000) / 50) + np.random.default_rng(0).normal(0, 1, 3000)
    curve[550], curve[2000:2020] = 80, curve[2000]

    def flagged(X):
        scores = fit_detector(X, n_components=1).scores(X)
        return (scores > threshold_for(scores, 0.02))[[550, 2010]].tolist()

    assert flagged(curve[:, None]) == [False, False]
    assert flagged(with_depth_context(curve[:, None])) == [True, True]


@pytest.mark.parametrize(
    ("arguments", "message"), [({"clusters": []}, "Only 0 samples"), ({"method": "svm"}, "mixture, forest, gan")]
)
def test_refusals_name_the_cause(X, arguments, message):
    with pytest.raises(InputError, match=message):
        fit_detector(X, **arguments)

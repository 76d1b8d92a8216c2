import numpy as np
import pytest
from scipy.stats import anderson
from sklearn.datasets import make_blobs

from pcu_core import AdaptiveKMeans
from pcu_core.learn.facies.adaptive_kmeans import anderson_darling, rejects_normality


@pytest.mark.parametrize("count", [1, 2, 4, 7])
def test_finds_the_planted_count(count):
    X, _ = make_blobs(200 * count, centers=10 * np.eye(7)[:count], random_state=count)
    assert AdaptiveKMeans(random_state=0).fit(X).n_clusters_ == count


def test_leaves_a_long_gaussian_whole():
    X = np.random.default_rng(0).normal(size=(3000, 2)) * [10, 1]
    assert AdaptiveKMeans(random_state=0).fit(X).n_clusters_ == 1


def test_stops_at_max_clusters_when_nothing_is_gaussian():
    X = np.random.default_rng(0).uniform(size=(20_000, 1))
    assert AdaptiveKMeans(max_clusters=5, random_state=0).fit(X).n_clusters_ == 5


@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_statistic_matches_scipy():
    values = np.random.default_rng(0).gamma(3, size=200)
    assert anderson_darling(values) == pytest.approx(anderson(values).statistic)


def test_rejects_gaussians_at_about_the_stated_rate():
    samples = np.random.default_rng(0).normal(size=(2000, 60))
    assert np.mean([rejects_normality(values, 0.05) for values in samples]) == pytest.approx(0.05, abs=0.015)

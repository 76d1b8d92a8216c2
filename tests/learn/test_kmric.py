import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score

from pcu_core import ISODATA, KMRIC, AdaptiveKMeans, InputError
from pcu_core.learn.freezing import freeze

GRID = [(8 * i, 8 * j) for i in range(3) for j in range(3)]


def test_recovers_planted_clusters_where_a_random_start_fails():
    X, truth = make_blobs(900, centers=GRID, random_state=0)

    def worst(clusterer):
        return min(adjusted_rand_score(truth, clusterer.set_params(random_state=s).fit_predict(X)) for s in range(8))

    assert worst(KMRIC(n_clusters=9)) > 0.99
    assert worst(KMeans(9, init="random", n_init=1)) < 0.9


def test_refuses_more_clusters_than_rows():
    with pytest.raises(InputError, match="fewer clusters"):
        KMRIC(n_clusters=4).fit(np.eye(3))


@pytest.mark.parametrize("clusterer", [KMRIC, AdaptiveKMeans, ISODATA])
class TestEveryCentreClusterer:
    def test_rule_routes_new_rows_to_the_nearest_centre(self, clusterer):
        X, _ = make_blobs(600, centers=GRID, random_state=0)
        fitted = clusterer(random_state=0).fit(X[:400])
        nearest = np.linalg.norm(X[:, None] - fitted.cluster_centers_, axis=2).argmin(axis=1)
        assert np.array_equal(freeze(fitted).predict(X), nearest)
        assert np.array_equal(fitted.labels_, nearest[:400])

    @pytest.mark.filterwarnings("error")
    @pytest.mark.parametrize("distinct", [1, 2])
    def test_repeated_rows_leave_no_empty_cluster(self, clusterer, distinct):
        fitted = clusterer(random_state=0).fit(np.repeat(np.eye(2)[:distinct], 50, axis=0))
        assert np.bincount(fitted.labels_).tolist() == [50] * distinct
        assert len(fitted.cluster_centers_) == distinct

    def test_separates_a_one_percent_cluster_in_a_large_field(self, clusterer):
        rare = np.arange(200_000) < 2000
        X = np.random.default_rng(0).normal(size=(200_000, 3)) + 12 * rare[:, None]
        labels = clusterer(random_state=0).fit_predict(X)
        assert not set(labels[rare]) & set(labels[~rare])

import numpy as np
import pytest
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score

from pcu_core import ISODATA

X, TRUTH = make_blobs(800, centers=[(0, 0), (15, 0), (0, 15), (15, 15)], random_state=0)


@pytest.mark.parametrize("start", [2, 4, 10])
@pytest.mark.parametrize("unit", [1, 1000])
def test_splits_or_merges_to_the_planted_clusters_in_any_unit(start, unit):
    assert adjusted_rand_score(TRUTH, ISODATA(n_clusters=start, random_state=0).fit_predict(X * unit)) == 1


def test_dissolves_a_cluster_below_the_least_size():
    with_strays = np.vstack([X, [[40, 40]] * 3])
    assert ISODATA(min_cluster_size=1, random_state=0).fit(with_strays).n_clusters_ == 5
    assert ISODATA(min_cluster_size=5, random_state=0).fit(with_strays).n_clusters_ == 4


def test_at_most_doubles_the_starting_count():
    assert ISODATA(n_clusters=3, max_spread=0.01, min_distance=0.001, random_state=0).fit(X).n_clusters_ == 6

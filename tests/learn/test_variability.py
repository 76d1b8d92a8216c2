import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from pcu_core import VariabilitySampler
from pcu_core.learn.segments import cascade
from pcu_core.learn.windows import depth_windows


def two_segments(extra=()):
    """A line of 1,000 rows, a ball of 1,000, any extra rows, and 200 of the rare class."""
    rng = np.random.default_rng(0)
    line, ball, rare = rng.normal(size=(1000, 1)) * np.ones(4), rng.normal(50, 1, (1000, 4)), np.full((200, 4), -50.0)
    X = np.vstack([line, ball, *extra, rare])
    return X, X[:, 0] == -50


def test_cascade_sends_each_planted_series_to_its_rule():
    planted = {
        "low range, band 1": [50] * 9,
        "relative deviation under 10%": [90, 110] * 4 + [100],
        "high maximum": [10, 9000] * 4 + [10],
        "sharp peak at 3": [5, 5, 100, 5, 5, 5, 5, 5, 5],
        "moderate peak at 9": [15] * 8 + [100],
        "0 in the middle of the range": [20] * 4 + [100] * 5,
        "5 in the middle of the range": list(range(20, 101, 10)),
    }
    background = np.linspace(30, 200, 200)[:, None] + np.random.default_rng(0).normal(size=(200, 9))
    segments = cascade(np.vstack([list(planted.values()), background]))
    assert [next(name for name, rows in segments.items() if row in rows) for row in range(7)] == list(planted)
    assert sorted(np.concatenate(list(segments.values()))) == list(range(207))


def test_a_varied_segment_gives_more_rows_than_a_uniform_one():
    X, y = two_segments()
    sampler = VariabilitySampler(segments=KMeans(2), random_state=0)
    X_kept, y_kept = sampler.fit_resample(X, y)
    ball, line = sorted(sampler.segments_, key=lambda segment: segment.pca1)
    assert (ball.pca1, line.pca1) == pytest.approx((0.27, 1), abs=0.03)
    assert ball.rate > 5 * line.rate > 0
    assert (X_kept[:, 0] > 25).sum() == ball.kept
    assert np.bincount(y_kept).tolist() == [200, 200]
    assert np.array_equal(X_kept, X[sampler.kept_indices_])


def test_the_seed_reaches_a_clusterer_inside_a_pipeline():
    X, y = two_segments()
    sampler = VariabilitySampler(segments=make_pipeline(StandardScaler(), KMeans(12)), random_state=0)
    assert np.array_equal(sampler.fit_resample(X, y)[0], sampler.fit_resample(X, y)[0])


def test_smote_fills_a_tiny_segment_between_its_own_rows():
    X, y = two_segments([np.full(4, 500.0), np.full(4, 501.0)])
    X_kept, y_kept = VariabilitySampler(segments=KMeans(3), min_rows=10, random_state=0).fit_resample(X, y)
    tiny = X_kept[X_kept[:, 0] > 100, 0]
    assert len(set(tiny)) == 10
    assert (tiny.min(), tiny.max()) == (500, 501)
    assert np.bincount(y_kept).tolist() == [200, 200]


def test_depth_windows_steer_the_sample_to_the_ragged_part_of_a_log():
    rng = np.random.default_rng(0)
    gamma = np.concatenate([np.linspace(40, 120, 2000), rng.uniform(20, 140, 2000)])
    X, y = rng.normal(size=(4000, 2)), np.arange(4000) % 20 == 0
    sampler = VariabilitySampler(random_state=0)
    sampler.fit_resample(X, y, series=depth_windows(gamma))
    assert np.mean(sampler.kept_indices_[~y[sampler.kept_indices_]] >= 2000) > 0.75


@pytest.mark.parametrize("segments", ["rules", "clusters"])
@pytest.mark.parametrize(("rows", "rare"), [(200_000, 2000), (500, 2), (5, 2)])
def test_balances_any_size_and_keeps_every_rare_row(segments, rows, rare):
    X, y = np.random.default_rng(0).normal(size=(rows, 5)), np.arange(rows) < rare
    X_kept, y_kept = VariabilitySampler(segments=segments, random_state=0).fit_resample(X, y)
    assert np.array_equal(X_kept[y_kept], X[y])
    assert (~y_kept).sum() == rare


def test_a_null_spoils_only_its_own_window():
    windows = depth_windows(np.array([1, 2, np.nan, 4, 5]), 3)
    assert np.isnan(windows).any(axis=1).tolist() == [False, False, True, False, False]
    assert windows[1].tolist() == [1, 2, 2]

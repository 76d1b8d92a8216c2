import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from pcu_core.learn.draws import draw_by_class, draw_evenly, quotas


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.floats(0.1, 1e5), st.integers(0, 5), st.integers(1, 10_000)), min_size=1), st.data())
def test_quotas_add_up_within_their_bounds(groups, data):
    weights, least, room = map(np.array, zip(*groups, strict=True))
    total = data.draw(st.integers(least.sum(), (least + room).sum()))
    counts = quotas(total, weights, least, least + room)
    assert counts.sum() == total
    assert ((least <= counts) & (counts <= least + room)).all()


def test_a_draw_by_class_keeps_proportions_but_spares_a_rare_class():
    labels = np.repeat([0, 1, 2, 3], [7480, 2400, 100, 20])
    rows = draw_by_class(labels, 1000, 0)
    assert np.bincount(labels[rows]).tolist() == [748, 240, 50, 20]
    assert (np.diff(rows) > 0).all()


def test_an_even_draw_keeps_a_rare_class_whole():
    labels = np.repeat([0, 1, 2], [5000, 20, 900])
    assert np.bincount(labels[draw_evenly(labels, 300, np.random.RandomState(0))]).tolist() == [140, 20, 140]

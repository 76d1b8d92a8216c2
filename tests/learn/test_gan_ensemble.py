import sys

import numpy as np
import pytest

from pcu_core import GANEnsembleDetector, InputError

SMALL = {"n_members": 2, "n_steps": 600, "n_hidden": 32}


@pytest.fixture(scope="module")
def density_and_sonic():
    rng = np.random.default_rng(0)
    porosity = rng.normal(size=1000)
    return np.column_stack([2.3 - 0.1 * porosity, 90 + 15 * porosity + rng.normal(0, 3, 1000)])


@pytest.fixture(scope="module")
def detector(density_and_sonic):
    pytest.importorskip("jax")
    return GANEnsembleDetector(**SMALL, random_state=0).fit(density_and_sonic)


def test_flags_rows_that_break_the_trend(detector):
    on_trend, off_trend = [[2.3, 90], [2.25, 97]], [[2.45, 115], [2.15, 65]]
    assert detector.predict(on_trend + off_trend).tolist() == [1, 1, -1, -1]


def test_flags_the_stated_share_of_training_rows(detector, density_and_sonic):
    assert (detector.predict(density_and_sonic) == -1).sum() == 50


def test_members_differ_and_a_seed_repeats(detector, density_and_sonic):
    first, second = (member[0][0] for member in detector.discriminators_)
    assert not np.allclose(first, second)
    again = GANEnsembleDetector(**SMALL, random_state=0).fit(density_and_sonic)
    assert np.array_equal(again.score_samples(density_and_sonic), detector.score_samples(density_and_sonic))


def test_without_jax_it_scores_but_says_how_to_get_the_extra_to_fit(detector, monkeypatch):
    monkeypatch.setitem(sys.modules, "jax", None)
    assert detector.predict([[2.3, 90]]).tolist() == [1]
    with pytest.raises(InputError, match=r'pip install "\.\[gan\]"'):
        GANEnsembleDetector(learning_rate=0.002).fit([[0], [1]])  # a rate for which nothing is compiled yet

import numpy as np
import pytest

from pcu_core.errors import InputError
from pcu_core.learn.consensus.classifier import ConsensusPCUClassifier

DEPTH = np.tile(np.arange(400) * 0.15, 3)
WELLS = np.repeat(["A", "B", "C"], 400)
LABELS = np.where(DEPTH % 20 < 2, "sand", "mud")
X = np.random.default_rng(0).normal((90, 2.5, 0), (8, 0.03, 0.2), (1200, 3)) + np.outer(
    LABELS == "sand", (-50, -0.3, 1)
)


@pytest.fixture(scope="module")
def fitted():
    return ConsensusPCUClassifier(random_state=0).fit(X, LABELS, wells=WELLS, depth=DEPTH)


def test_learns_from_curves_in_their_own_units(fitted):
    assert (fitted.predict(X, WELLS, DEPTH) == LABELS).mean() > 0.99


def test_neither_row_order_nor_other_wells_change_an_answer(fitted):
    order = np.random.default_rng(0).permutation(1200)
    together = fitted.predict_proba(X, WELLS, DEPTH)
    assert np.array_equal(fitted.predict_proba(X[order], WELLS[order], DEPTH[order]), together[order])
    assert np.array_equal(fitted.predict_proba(X[:400], depth=DEPTH[:400]), together[:400])


def test_a_row_without_curves_is_not_flagged(fitted):
    empty = np.full((1, 3), np.nan)
    assert fitted.predict(empty, depth=[0]).tolist() == ["mud"]
    assert np.isnan(fitted.pay_probability(empty, depth=[0])).all()


@pytest.mark.parametrize(
    ("given", "remedy"),
    [({}, "Pass depth="), ({"depth": DEPTH}, "Pass wells="), ({"wells": WELLS, "depth": DEPTH * np.nan}, "Drop")],
)
def test_depths_that_would_mislead_are_refused(fitted, given, remedy):
    with pytest.raises(ValueError, match=remedy) as refusal:
        fitted.predict(X, **given)
    assert isinstance(refusal.value, InputError)

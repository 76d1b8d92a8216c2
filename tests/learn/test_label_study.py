import numpy as np
import pytest

from pcu_core import InputError
from pcu_core.learn.labels.curves import Outcome, answer, summarise
from pcu_core.learn.labels.draws import LabelPool
from pcu_core.learn.labels.study import CLASSIFIERS, probability_by_depth, study_labels


def rocks(seed, rows=1000):
    """Shale, sand, and a tenth of coal that lies in four separate patches."""
    rng = np.random.default_rng(seed)
    y = np.resize(["coal"] + ["shale"] * 6 + ["sand"] * 3, rows)
    X = rng.normal(size=(rows, 4)) + 100
    X[y == "sand"] -= 4
    X[y == "coal"] += 9 * np.eye(4)[rng.integers(4, size=(y == "coal").sum())]
    return X, y


@pytest.fixture(scope="module")
def pool():
    return LabelPool(*rocks(0), rare="coal")


def test_every_classifier_needs_examples_from_every_patch(pool):
    outcomes = list(study_labels(pool, *rocks(1), counts=(2, 60), proportions=(0.5,), draws=2))
    f1 = {(point.classifier, point.count): point.f1 for point in summarise(outcomes)}
    assert len(outcomes) == 16
    for name in CLASSIFIERS:
        assert f1[name, 60] > max(0.8, f1[name, 2] + 0.1), name


def test_a_thinned_test_set_keeps_the_true_class_ratio(pool):
    X, y = rocks(1, 200_000)
    y[(y == "coal") & (np.arange(len(y)) >= 20_000)] = "shale"  # a perfect model now has precision 0.1
    outcome = next(study_labels(pool, X, y, counts=(100,), classifiers=("Random forest",)))
    assert outcome.f1 == pytest.approx(2 * 0.1 / 1.1, abs=0.015)


@pytest.mark.parametrize(("proportion", "rare"), [(0, 10), (0.2, 150), (0.5, 600)])
def test_smote_proportion_is_measured_against_the_largest_class(pool, proportion, rare):
    assert np.bincount(pool.draw(10).oversampled(proportion)[1]).tolist() == [300, rare, 600]


def test_likeness_is_in_the_curves_own_units(pool):
    X, y = rocks(0)
    likeness = pool.likeness(5)
    assert likeness.real == pytest.approx(X[y == "coal"])
    assert (len(likeness.examples), len(likeness.synthetic)) == (5, 595)
    assert (likeness.synthetic.max(axis=0) <= likeness.examples.max(axis=0)).all()
    assert (likeness.synthetic.min(axis=0) >= likeness.examples.min(axis=0)).all()


def test_probability_by_depth_marks_the_bed_and_breaks_at_nulls(pool):
    X, y = rocks(1)
    well = np.vstack([X[y == "shale"][:50], X[y == "coal"][:30], X[y == "sand"][:50]])
    well[65] = np.nan
    probability = probability_by_depth(pool, well, count=100, proportion=0.5)
    assert np.flatnonzero(np.isnan(probability)).tolist() == [65]
    assert probability[20] < 0.1 < probability[49] < 0.9 < probability[64]


@pytest.mark.parametrize(
    ("curve", "opening"),
    [
        ({5: (0.3, 0.4), 50: (0.79, 0.8), 500: (0.8, 0.82)}, "Yes: about 50 examples"),
        ({5: (0.3, 0.4), 50: (0.6, 0.6), 500: (0.8, 0.8)}, "Not at 500 examples"),
        ({5: (0.3, 0.4), 50: (0.7, 0.9), 500: (0.8, 0.8)}, "Not yet: with 50 examples"),
        ({5: (0.1, 0.1), 50: (0.1, 0.1)}, "More labels are unlikely to help"),
        ({5: (0.9, 0.9)}, "Too few examples"),
    ],
)
def test_answer_reads_the_curve(curve, opening):
    outcomes = [Outcome("PCU", count, 0, draw, f1) for count in curve for draw, f1 in enumerate(curve[count])]
    assert answer(outcomes).startswith(opening)


def test_refuses_wells_without_the_rare_class(pool):
    X, y = rocks(1)
    with pytest.raises(InputError, match="held-out wells have no sample"):
        next(study_labels(pool, X[y != "coal"], y[y != "coal"]))
    with pytest.raises(InputError, match="training wells have 0 samples"):
        LabelPool(X, y, rare="tuff")

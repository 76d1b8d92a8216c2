import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pcu_core.learn.consensus.context import Column
from pcu_core.learn.consensus.folds import deal_folds
from pcu_core.learn.consensus.likeness import Likeness
from pcu_core.learn.consensus.refiners import fit_surface
from pcu_core.learn.consensus.verdict import calibrated_verdict, partial_verdict, sigmoid
from pcu_core.learn.familiarity import fit_familiarity
from pcu_core.learn.gaussians import coefficients, fill_curves, fit_mixture, quadratic_terms


def two_rocks(rng):
    return np.vstack([rng.normal((0, 0, 0), 1, (1500, 3)), rng.normal((8, 8, -8), 0.5, (500, 3))])


def test_a_mixture_recovers_two_rocks_and_scores_as_its_rule_does():
    rng = np.random.default_rng(0)
    X = two_rocks(rng)
    mixture = fit_mixture(X, 2, rng)
    assert sorted(mixture.weights) == pytest.approx([0.25, 0.75])
    assert quadratic_terms(X) @ coefficients(mixture).T == pytest.approx(mixture.scores(X))
    filled = fill_curves(mixture, np.array([[8, np.nan, np.nan], [0, 0, np.nan], [1, 2, 3]]))
    assert filled == pytest.approx(np.array([[8, 8, -8], [0, 0, 0], [1, 2, 3]]), abs=0.15)


def test_rock_between_two_known_kinds_is_unfamiliar():
    X = two_rocks(np.random.default_rng(0))
    X[::2, 0] = np.nan
    known = fit_familiarity(X)
    assert known.unfamiliar(np.array([[0.0, 8, -8], [8, 8, -8], [np.nan] * 3])).tolist() == [True, False, False]
    assert known.unfamiliar(two_rocks(np.random.default_rng(1))).mean() < 0.02


def test_only_rock_that_is_nearer_to_other_rock_is_unlike_pay():
    rng = np.random.default_rng(0)
    likeness = Likeness.of(np.vstack([rng.normal(0, 1, (90, 2)), rng.normal(8, 2, (90, 2))]), np.arange(180) >= 90, rng)
    typical, extreme, barren = likeness.unlike_pay(np.array([[8.0, 8], [30, 30], [-1, -1]]))
    assert typical == extreme == 0 and barren > 2


@pytest.mark.parametrize("step", [0.05, 0.1524, 0.5])
def test_a_window_holds_the_same_rock_at_any_step(step):
    depth = np.arange(0, 20, step)
    assert Column.of(depth).mean((depth - 10) ** 2, 3.0).min() == pytest.approx(3**2 / 12, abs=0.05)


def test_a_window_crosses_neither_a_gap_nor_into_another_well():
    column = Column.of(np.array([0, 0.1, 50, 50.1, 50.2, 50.3]), np.array([0, 0, 0, 0, 1, 1]))
    assert column.mean(np.array([1.0, 1, 2, 2, 3, 3]), 30.0).tolist() == [1, 1, 2, 2, 3, 3]


def test_sidetracks_are_held_out_together():
    groups = np.repeat([5, 1, 5, 2, 3], 10)
    pay = np.arange(50) % 10 == 0
    folds = deal_folds(pay, groups, np.arange(5))
    assert all(len(set(folds[groups == group])) == 1 for group in groups)
    assert set(folds) == {0, 1, 2}


def test_a_single_well_is_held_out_in_whole_beds():
    pay = np.arange(100) % 20 < 5
    folds = deal_folds(pay, np.zeros(100, int), np.repeat(np.arange(5), 5))
    assert np.ptp(folds[pay].reshape(5, 5), axis=1).max() == 0
    assert set(folds[pay]) == {0, 1, 2}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.booleans(), st.integers(0, 4)), max_size=30))
def test_every_judge_sees_both_classes(rows):
    pay, groups = map(np.array, zip(*rows, (True, 0), (True, 0), (False, 1), (False, 1), strict=True))
    folds = deal_folds(pay, groups, Column.of(np.arange(len(pay), dtype=float)).beds(pay))
    assert all(set(pay[folds != fold]) == {False, True} for fold in range(3))


def test_an_overconfident_score_is_calibrated():
    rng = np.random.default_rng(0)
    log_odds = rng.normal(-2, 2, 20_000)
    evidence = np.outer(2 * log_odds + 1, [0, 1, 0])
    verdict = calibrated_verdict(evidence, rng.random(20_000) < sigmoid(log_odds))
    assert sigmoid(verdict.log_odds(evidence)) == pytest.approx(sigmoid(log_odds), abs=0.02)
    assert verdict.semi < verdict.threshold < verdict.full


def test_trees_lead_where_the_vote_cannot_tell_marked_pay_apart():
    pay = np.arange(20_000) < 80
    marked = pay & (np.arange(20_000) % 2 == 0)
    evidence = np.random.default_rng(0).normal(size=(20_000, 3)) * 0.3 + np.outer(pay, [0, 8, 8])
    flagged = partial_verdict(evidence, marked, np.arange(40) // 10).log_odds(evidence) > 0
    assert flagged[pay].mean() > 0.85 and flagged.sum() < 150


def test_the_surface_takes_in_unmarked_pay():
    rng = np.random.default_rng(0)
    x = rng.uniform(-3, 1, 5000)
    features = np.column_stack([np.ones(5000), x])
    surface = fit_surface(features, (x > 0) & (rng.random(5000) < 0.2), np.ones(5000))
    assert ((features @ surface > 0) == (x > 0)).mean() > 0.95

import subprocess
import sys
from dataclasses import dataclass, replace

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from pcu_core.errors import InputError
from pcu_core.learn.consensus.fitting import fit_consensus
from pcu_core.learn.familiarity import fit_familiarity
from pcu_core.learn.rules import Linear, Router

PAY = np.array([-4.0, 4.0, 3.0, 0.0])  # the last curve says nothing about pay
WATER = np.array([-4.0, -1.0, -1.0, 0.0])


@dataclass(frozen=True)
class Field:
    X: np.ndarray
    y: np.ndarray
    wells: np.ndarray
    depth: np.ndarray

    def fit(self, **options):
        return fit_consensus(self.X, self.y, wells=self.wells, depth=self.depth, **options)

    def predicted(self, model):
        return model.predict(self.X, self.depth)


def field(wells=3, seed=0, contrast=1.0, samples=1200):
    """Synthetic shale with a 3 m bed of pay and one of wet sand in every 30 m."""
    depth = np.tile(1000 + 0.1524 * np.arange(samples), wells)
    pay, water = depth % 30 < 3, (depth + 15) % 30 < 3
    noise = np.random.default_rng(seed).normal(size=(len(depth), 4)) * 0.7
    X = noise + contrast * (np.outer(pay, PAY) + np.outer(water, WATER))
    return Field(X, pay.astype(int), np.repeat(np.arange(wells), samples), depth)


def f1(truth, flags):
    return 2 * np.nansum(truth * flags) / (truth.sum() + np.nansum(flags))


def above(curve, value):
    return Router(Linear(np.outer(np.eye(4)[curve], [0, 1]), np.array([value, 0.0])), (1,))


BLIND = field(1, seed=9)


@pytest.fixture(scope="module")
def model():
    return field().fit()


def test_finds_planted_pay_and_orders_its_cases(model):
    found = BLIND.predicted(model)
    assert f1(BLIND.y, found.pred) > 0.97
    assert np.array_equal(found.pred, found.probability >= model.threshold)
    assert (found.full <= found.pred).all() and (found.pred <= found.semi).all()
    assert found.stages[BLIND.y == 1].mean() > found.stages[BLIND.y == 0].mean()
    assert not found.fewer_curves.any()


@pytest.mark.parametrize("wells", [1, 2])
def test_one_or_two_training_wells_are_enough(wells):
    assert f1(BLIND.y, BLIND.predicted(field(wells).fit()).pred) > 0.95


def test_the_probability_is_calibrated_where_pay_is_faint():
    blind = field(1, seed=9, contrast=0.12, samples=20_000)
    found = blind.predicted(field(contrast=0.12, samples=3000).fit())
    for low, high in ((0, 0.1), (0.1, 0.5), (0.5, 1)):
        rows = (found.probability >= low) & (found.probability < high)
        assert found.probability[rows].mean() == pytest.approx(blind.y[rows].mean(), abs=0.1)
    assert found.full.sum() < found.pred.sum() < found.semi.sum()


def test_finds_the_pay_that_was_not_marked():
    wells = field()
    marked = replace(wells, y=wells.y * (wells.depth // 30 == 34 + wells.wells))
    assert marked.y.sum() < wells.y.sum() / 5
    assert f1(BLIND.y, BLIND.predicted(marked.fit(partial_labels=True)).pred) > 0.9


def test_finds_pay_that_only_its_surroundings_set_apart():
    def thin_and_thick(wells, seed):
        plain = field(wells, seed, contrast=0)
        thin, thick = plain.depth % 30 < 0.6, (plain.depth + 15) % 30 < 8
        return replace(plain, X=plain.X + np.outer(thin | thick, PAY), y=thin.astype(int))

    blind = thin_and_thick(1, 9)
    assert f1(blind.y, blind.predicted(thin_and_thick(4, 0).fit()).pred) > 0.85


def test_unlabelled_rows_are_not_learnt_as_barren():
    wells = field()
    partly = replace(wells, y=np.where(wells.depth < 1060, wells.y, -1))
    assert f1(BLIND.y, BLIND.predicted(partly.fit()).pred) > 0.95


def test_predicts_without_a_curve_and_says_so(model):
    X = BLIND.X.copy()
    X[:, 1] = np.nan
    X[100:110] = np.nan
    found = model.predict(X, BLIND.depth)
    assert f1(BLIND.y, found.pred) > 0.93
    for values in (found.pred, found.semi, found.full, found.probability, found.stages):
        assert np.flatnonzero(np.isnan(values)).tolist() == list(range(100, 110))
    assert np.array_equal(found.fewer_curves, ~np.isnan(found.pred))


@pytest.mark.parametrize("samples", [0, 1, 5])
def test_a_well_without_curves_is_not_judged(model, samples):
    found = model.predict(np.full((samples, 4), np.nan), np.arange(samples, dtype=float))
    assert np.isnan(found.pred).tolist() == [True] * samples


def test_judges_a_single_sample(model):
    assert model.predict(np.zeros((1, 4)), np.zeros(1)).pred.tolist() == [0]


def test_a_training_well_that_lacks_a_curve_still_teaches():
    def with_second_kind(wells, where):
        return replace(wells, X=wells.X + np.outer(wells.y * where, [9, 0, 0, 0]))

    wells = field(4)
    wells = with_second_kind(wells, wells.wells >= 2)
    wells.X[wells.wells >= 2, 3] = np.nan
    assert f1(BLIND.y, with_second_kind(BLIND, 1).predicted(wells.fit()).pred) > 0.9


def test_rock_unlike_training_is_marked(model):
    X = BLIND.X.copy()
    strange = (BLIND.y == 1) & (BLIND.depth < 1030)
    X[strange, 3] += 40
    found = model.predict(X, BLIND.depth)
    assert found.unfamiliar[strange].all() and found.unfamiliar[~strange].mean() < 0.01


def test_contributions_name_the_curves_that_matter(model):
    pushes = model.contributions(BLIND.X, BLIND.depth, BLIND.y == 1)
    assert pushes.argmax() in (1, 2)
    assert abs(pushes[3]) < pushes.max() / 5
    X = BLIND.X.copy()
    X[:, 1] = np.nan
    assert model.contributions(X, BLIND.depth, np.flatnonzero(BLIND.y))[1] == 0


def test_depths_saved_in_feet_give_the_same_answer(model):
    def through_feet(wells):
        return replace(wells, depth=(wells.depth / 0.3048).round(4) * 0.3048)

    again = through_feet(BLIND).predicted(through_feet(field()).fit())
    assert np.array_equal(again.probability, BLIND.predicted(model).probability)


def test_another_sampling_step_gives_nearly_the_same_answer(model):
    coarse = model.predict(BLIND.X[::2], BLIND.depth[::2])
    assert (coarse.pred == BLIND.predicted(model).pred[::2]).mean() > 0.99


def test_the_seed_alone_decides_the_result(model):
    with threadpool_limits(1):
        same = BLIND.predicted(field().fit()).probability
    assert np.array_equal(same, BLIND.predicted(model).probability)
    assert not np.array_equal(same, BLIND.predicted(field().fit(seed=1)).probability)


def test_hand_picked_stages_rule_out_rock_that_the_labels_say_nothing_of():
    start = (above(3, -3.0),)
    shifted = replace(BLIND, X=BLIND.X - [0, 0, 0, 3])
    dropped = shifted.X[:, 3] < -3
    found = shifted.predicted(field().fit(start=start))
    assert not found.semi[dropped].any()
    assert found.pred[~dropped].any()
    assert np.array_equal(found.stages, ~dropped)


def test_pay_that_hand_picked_stages_shed_is_recovered_only_by_the_vote():
    start = (above(1, 4.0),)  # cuts the pay in half
    assert f1(BLIND.y, BLIND.predicted(field().fit(start=start)).pred) > 0.95
    alone = BLIND.predicted(field().fit(start=start, vote=False))
    assert np.array_equal(alone.semi, BLIND.X[:, 1] > 4)
    assert f1(BLIND.y * alone.semi, alone.pred) > 0.95


@pytest.mark.parametrize(("shed", "confined"), [(0.005, True), (0.03, False)])
def test_stages_have_the_last_word_only_if_they_keep_nearly_all_the_pay(shed, confined):
    wells = field()
    assert wells.fit(start=(above(1, np.quantile(wells.X[wells.y == 1, 1], shed)),)).confined == confined


def test_a_curve_beyond_anything_in_training_is_unfamiliar():
    X = np.random.default_rng(0).uniform(-2, 2, (3000, 2))
    known, beyond = fit_familiarity(X), np.array([[0, 2.1], [0, 2.3], [np.nan, -2.3]])
    assert known.unfamiliar(beyond).tolist() == [False, True, True]
    assert not replace(known, limits=None).unfamiliar(beyond).any()


@pytest.mark.parametrize("partial_labels", [False, True])
def test_stages_that_keep_nothing_flag_nothing(partial_labels):
    model = field(1).fit(start=(above(1, 99.0),), vote=False, partial_labels=partial_labels)
    assert not BLIND.predicted(model).semi.any()


def test_many_curves_are_narrowed_to_the_telling_ones():
    wells = field(1)
    noise = np.random.default_rng(0).normal(size=(len(wells.y), 16))
    key = replace(wells, X=np.hstack([noise, wells.X])).fit().key_curves
    assert len(key) == 8 and {16, 17, 18} <= set(key)


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        (np.zeros(50), "No training sample is pay"),
        (np.ones(50), "Every training sample is pay"),
        (np.arange(50) == 7, "Only 1 sample"),
        (np.r_[0, 1, np.full(48, -1)], "Too few samples"),
        (np.full(50, -1), "Too few samples"),
    ],
)
def test_labels_that_cannot_teach_are_refused(labels, cause):
    with pytest.raises(InputError, match=cause):
        replace(field(1, samples=50), y=labels.astype(int)).fit()


def test_progress_only_rises():
    shares = []
    field(1, samples=400).fit(progress=lambda share, step: shares.append(share))
    assert len(shares) > 2 and shares == sorted(shares) and shares[-1] <= 1


def test_loading_a_model_needs_no_heavy_library():
    code = "import sys, pcu_core.learn.consensus.model; print({'sklearn', 'scipy', 'xgboost'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "set()"

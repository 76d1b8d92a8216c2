import numpy as np
import pytest
from scipy.special import expit
from sklearn.datasets import make_circles
from sklearn.metrics import f1_score

from pcu_core import InputError, LSSVMClassifier, PotentialFunctionClassifier
from pcu_core.learn.freezing import freeze

both = pytest.mark.parametrize("classifier", [LSSVMClassifier, PotentialFunctionClassifier])


@both
def test_learns_three_classes_that_no_line_separates(classifier):
    X, ring = make_circles(900, noise=0.05, factor=0.4, random_state=0)
    y = np.where(ring, "sand", np.where(X[:, 0] > 0, "shale", "coal"))
    fitted = classifier(random_state=0).fit(X[:600], y[:600])
    assert fitted.score(X[600:], y[600:]) > 0.96
    assert np.array_equal(fitted.classes_[freeze(fitted).predict(X)], fitted.predict(X))


@both
def test_keeps_a_one_percent_class_with_few_stored_points(classifier):
    y = np.arange(200_000) % 100 == 0
    X = np.random.default_rng(0).normal(size=(200_000, 4)) + 3 * y[:, None]
    fitted = classifier(max_points=100, random_state=0).fit(X, y)
    assert len(fitted.rule_.points) <= 100
    assert f1_score(y, fitted.predict(X)) > 0.9


@both
def test_probabilities_follow_the_true_posterior(classifier):
    y = np.arange(4000) % 5 == 0
    X = np.random.default_rng(0).normal(size=(4000, 1)) + 2 * y[:, None]
    posterior = expit(2 * X[:, 0] - 2 + np.log(1 / 4))
    assert np.abs(classifier(random_state=0).fit(X, y).predict_proba(X)[:, 1] - posterior).mean() < 0.07


@both
def test_refuses_one_class(classifier):
    with pytest.raises(InputError, match="one class"):
        classifier().fit(np.eye(3), [1, 1, 1])


def test_small_lssvm_solves_suykens_linear_system():
    X = np.random.default_rng(0).normal(size=(60, 3))
    targets = np.sign(X[:, 0] * X[:, 1] + 0.3)
    rule = LSSVMClassifier(C=3).fit(X, targets).rule_
    kernel = rule.kernel(X)
    system = np.block([[np.zeros((1, 1)), np.ones((1, 60))], [np.ones((60, 1)), kernel + np.eye(60) / 3]])
    bias, *weights = np.linalg.solve(system, np.append(0, targets))
    exact, scores = kernel @ weights + bias, rule.scores(X)[:, 1]
    assert scores / scores.std() == pytest.approx(exact / exact.std(), abs=1e-4)

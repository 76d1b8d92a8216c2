import numpy as np
import pytest
from imblearn.pipeline import make_pipeline
from sklearn.cluster import DBSCAN, KMeans, SpectralClustering
from sklearn.datasets import make_blobs
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV

from pcu_core import InputError, PCUClassifier, PCUSampler
from pcu_core.learn.classifiers import CLASSIFIERS
from pcu_core.learn.clusterers import CLUSTERERS, TrialPlan
from pcu_core.learn.freezing import freeze
from pcu_core.learn.path_fitting import fit_rule
from pcu_core.learn.pcu import RuptureWarning
from pcu_core.learn.stages import NOISE, Criterion, Trial, suggest
from pcu_core.learn.trials import run_trial


def blobs(marked=1.0):
    X, blob = make_blobs([600, 600, 600, 60], centers=[(0, 0), (9, 0), (0, 9), (9, 9)], random_state=0)
    return X, (blob == 3) & (np.random.default_rng(0).random(len(X)) < marked), blob == 3


def test_semi_guided_finds_unmarked_pay_that_fully_guided_misses():
    X, marked, pay = blobs(marked=0.2)
    options = {"clusterers": [KMeans(4)], "random_state": 0}
    assert (PCUClassifier(output="semi", **options).fit(X, marked).predict(X) == pay).all()
    assert PCUClassifier(output="full", **options).fit(X, marked).predict(X).sum() < pay.sum() / 2


def test_weights_trade_inclusion_against_removal():
    y = np.array([1] * 10 + [0] * 90)
    wide, tight = Trial("wide", (np.arange(100) < 50).astype(int)), Trial("tight", (np.arange(100) < 8).astype(int))
    assert suggest([wide, tight], y, 10, Criterion()).trial is tight
    assert suggest([wide, tight], y, 10, Criterion(inclusion_weight=4)).trial is wide
    assert suggest([wide, tight], y, 10, Criterion(rupture=0.8)).trial is wide


@pytest.mark.parametrize("weight", [-1, 200, np.nan])
def test_a_weight_that_gives_no_score_is_refused(weight):
    with pytest.raises(InputError, match="weights from 0 to 30"):
        Criterion(removal_weight=weight)


def test_rupture_is_measured_against_all_pay_unless_asked():
    y, trial = np.array([1] * 8 + [0] * 8), Trial("t", (np.arange(16) < 6).astype(int))
    assert suggest([trial], y, 10, Criterion()) is None
    assert suggest([trial], y, 10, Criterion(rupture_against="stage")).kept == (1,)


def test_dbscan_noise_can_be_the_unique_cluster():
    rng = np.random.default_rng(0)
    angle = np.linspace(0, 6, 12)
    X = np.vstack([rng.normal(0, 0.1, (300, 2)), 5 * np.column_stack([np.sin(angle), np.cos(angle)])])
    assert PCUClassifier(clusterers=[DBSCAN(0.5)]).fit(X, np.arange(312) >= 300).stages_[0].kept == (NOISE,)


def test_rupture_at_the_first_stage_is_explained_and_does_not_flag_everything():
    X, _ = make_blobs(400, centers=[(0, 0), (20, 0)], random_state=0)
    y = X[:, 1] > 1
    with pytest.warns(RuptureWarning, match="first stage"):
        model = PCUClassifier(clusterers=[KMeans(2)], random_state=0).fit(X, y)
    assert (model.predict(X) == y).mean() > 0.95


@pytest.mark.parametrize(
    ("y", "cause"), [([0] * 20, "No training sample is pay"), ([1] * 20, "Every training"), ([0, 1], "Too few")]
)
def test_labels_that_teach_nothing_are_explained(y, cause):
    with pytest.raises(InputError, match=cause):
        PCUClassifier().fit(np.arange(2.0 * len(y)).reshape(-1, 2), y)


def test_any_clusterer_and_classifier_serve_in_a_grid_search():
    X, y, _ = blobs()
    model = PCUClassifier(clusterers=[SpectralClustering(4)], router=LogisticRegression(), random_state=0)
    search = GridSearchCV(model, {"output": ["semi", "full"]}, scoring="f1", cv=2).fit(X[::3], y[::3])
    assert search.best_score_ > 0.9


def test_the_sampler_keeps_the_last_cluster_in_a_pipeline():
    X, marked, pay = blobs(marked=0.5)
    pipeline = make_pipeline(PCUSampler(clusterers=[KMeans(4)], random_state=0), LogisticRegression()).fit(X, marked)
    assert pipeline[0].sample_indices_.tolist() == np.flatnonzero(pay).tolist()


def test_the_sampler_drops_stray_pay_only_when_asked():
    X, y, pay = blobs()
    stray = np.flatnonzero(~pay)[0]
    y[stray] = True
    for keep in (True, False):
        sampler = PCUSampler(keep_all_pay=keep, random_state=0)
        sampler.fit_resample(X, y)
        assert (stray in sampler.sample_indices_) == keep


@pytest.mark.parametrize("algorithm", CLUSTERERS)
def test_no_clusterer_is_fitted_on_all_of_200_000_samples(algorithm, monkeypatch):
    X, blob = make_blobs(200_000, centers=[(0, 0), (12, 0), (0, 12)], random_state=0)
    clusterer, seen = TrialPlan(algorithm).build(), []
    method = "fit" if hasattr(clusterer, "predict") else "fit_predict"
    fit = getattr(type(clusterer), method)
    monkeypatch.setattr(type(clusterer), method, lambda self, X, *a, **k: seen.append(len(X)) or fit(self, X, *a, **k))
    labels = run_trial(clusterer, X, 0).labels
    assert 0 < max(seen) <= (5000 if method == "fit" else 3000)
    commonest = [np.bincount(labels[blob == each] + 1).argmax() for each in range(3)]
    assert len(set(commonest)) == 3


@pytest.mark.parametrize("name", [name for name in CLASSIFIERS if name != "KNN"])
def test_a_frozen_classifier_predicts_as_the_fitted_one(name):
    X, y = make_blobs(500, centers=2, cluster_std=4, random_state=1)
    classifier = CLASSIFIERS[name].build()
    classifier = classifier.set_params(gamma=0.1) if name == "SVC" else classifier
    new = np.random.default_rng(0).normal(0, 8, (2000, 2))
    assert (freeze(classifier.fit(X, y)).predict(new) == classifier.predict(new)).all()


def test_knn_as_a_rule_votes_as_scikit_learn():
    X, y = make_blobs(500, centers=2, cluster_std=4, random_state=1)
    knn = CLASSIFIERS["KNN"].build()
    assert fit_rule(knn, X, y, 0).probabilities(X + 0.1) == pytest.approx(knn.fit(X, y).predict_proba(X + 0.1))

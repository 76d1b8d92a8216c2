"""What the app's clicks compute, done by scikit-learn on all rows: the same wells and split, and no drawing."""

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import precision_recall_fscore_support
from sklearn.mixture import GaussianMixture

from benchmarks.speed.timing import Times
from pcu_core import Project, read_wells
from pcu_core.learn.consensus.folds import FOLDS
from pcu_core.learn.consensus.hearing import PATHS
from pcu_core.learn.consensus.paths import CLUSTER_COUNTS, FEWEST_ROWS, STAGES, richest_clusters
from pcu_core.study.beginning import with_wells
from pcu_core.study.field import Field


def trials(X):
    return [GaussianMixture(clusters, random_state=0).fit_predict(X) for clusters in (2, 3, 5)]


def path_vote(X, y, judged, rng):
    """The share of one path's stages that each of the ``judged`` rows survives."""
    survived, rows = np.zeros(len(judged)), np.arange(len(judged))
    for _ in range(STAGES):
        if len(X) < FEWEST_ROWS or y.all() or not y.any() or not len(rows):
            break
        mixture = GaussianMixture(rng.choice(CLUSTER_COUNTS), random_state=0)
        labels = mixture.fit_predict(X)
        order, count = richest_clusters(np.bincount(labels, y), np.bincount(labels).astype(float))
        inside = np.isin(labels, order[:count])
        X, y, rows = X[inside], y[inside], rows[np.isin(mixture.predict(judged[rows]), order[:count])]
        survived[rows] += 1
    return survived / STAGES


def consensus(training, judged):
    """The vote and the trees. It leaves out depth context, missing curves and calibration, so it does less."""
    rng, scores = np.random.default_rng(0), []
    for fold in range(FOLDS):
        used = training.well % FOLDS != fold
        X, y = training.X[used], training.y[used]
        scores += [path_vote(X, y, judged, rng) for _ in range(PATHS)]
        scores.append(HistGradientBoostingClassifier(random_state=0).fit(X, y).predict_proba(judged)[:, 1])
    return np.mean(scores, axis=0)


def measure(wells, _):
    project = Project.from_wells(read_wells(wells))
    project = project.change(setup=with_wells(project.setup, project.field, Field())).propose()
    training, suggested = project.samples.complete, project.suggestion()
    X = np.concatenate([training.features.matrix(well) for well in project.field.wells])
    complete = np.isfinite(X).all(axis=1)
    labels = np.concatenate(list(project.labels.values()))[complete]
    known = ~np.isnan(labels)
    times = Times()
    times.of("first stage's trials", lambda: trials(training.X))
    times.of("keep it, and the next trials", lambda: trials(training.X[suggested.inside]))
    scores = times.of("consensus", lambda: consensus(training, X[complete]))
    times.of("move the threshold", lambda: precision_recall_fscore_support(labels[known] == 1, scores[known] > 0.5))
    return times

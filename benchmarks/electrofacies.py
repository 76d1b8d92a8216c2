"""The electrofacies clusterers and discriminants on Gaussians, Iris and FORCE wells.

python -m benchmarks.electrofacies
"""

import time
import tracemalloc
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import accuracy_score, adjusted_rand_score, f1_score
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from xgboost import XGBClassifier

from benchmarks import force
from pcu_core import ISODATA, KMRIC, AdaptiveKMeans, LSSVMClassifier, PotentialFunctionClassifier
from pcu_core.arrays import Floats

SEEDS = range(20)


def separated_gaussians(count: int, seed: int) -> Floats:
    """Unit Gaussians of 100 to 600 rows in five dimensions, on a lattice of side 8."""
    rng = np.random.default_rng(seed)
    centres = 8 * np.column_stack(np.unravel_index(rng.choice(3**5, count, replace=False), [3] * 5))
    return np.concatenate([rng.normal(centre, 1, (rng.integers(100, 600), 5)) for centre in centres])


def true_counts() -> pd.DataFrame:
    def hits(clusterer: Any, count: int) -> int:
        return sum(clusterer(random_state=s).fit(separated_gaussians(count, s)).n_clusters_ == count for s in SEEDS)

    clusterers = AdaptiveKMeans, ISODATA
    return pd.DataFrame({count: {c.__name__: hits(c, count) for c in clusterers} for count in (1, 2, 3, 5, 8, 10)})


def iris_counts() -> None:
    X, species = load_iris(return_X_y=True)
    for name, clusterer in [
        ("AKM (paper: 2)", AdaptiveKMeans()),
        ("ISODATA from 3 (paper: near the species)", ISODATA(n_clusters=3)),
        ("KMRIC of 3 (paper: near the species)", KMRIC(n_clusters=3)),
    ]:
        fits = [clone(clusterer).set_params(random_state=seed).fit(X) for seed in SEEDS]
        agreement = np.mean([adjusted_rand_score(species, fit.labels_) for fit in fits])
        print(f"{name}: {dict(Counter(fit.n_clusters_ for fit in fits))}, adjusted Rand index {agreement:.2f}")


def counts_in_wells() -> None:
    logs = [force.labelled([well]).X for well in force.wells()]
    counts = Counter(AdaptiveKMeans(random_state=0).fit(force.standardised(X, X)).n_clusters_ for X in logs)
    print(f"FORCE wells by the count that AKM finds in each: {dict(counts)}")


def starts() -> pd.DataFrame:
    logs = force.labelled(force.wells()).X
    sets = {
        "Iris, k=3": (load_iris().data, 3),
        "Gaussians, k=10": (separated_gaussians(10, 0), 10),
        "FORCE, k=8": (force.standardised(logs, logs)[::10], 8),
    }
    clusterers = {
        "random start": KMeans(init="random", n_init=1),
        "k-means++": KMeans(n_init=1),
        "k-means++, best of 10": KMeans(n_init=10),
        "KMRIC, random inside": KMRIC(init="random"),
        "KMRIC": KMRIC(),
    }
    table: dict[str, dict[str, str]] = {title: {} for title in sets}
    for title, (X, k) in sets.items():
        for name, clusterer in clusterers.items():
            errors = [clusterer.set_params(n_clusters=k, random_state=s).fit(X).inertia_ / len(X) for s in SEEDS]
            table[title][name] = f"{np.mean(errors):.3f} ± {np.std(errors):.3f}"
    return pd.DataFrame(table)


def discriminants() -> pd.DataFrame:
    classifiers = {
        "Fisher": LinearDiscriminantAnalysis(),
        "potential function": PotentialFunctionClassifier(random_state=0),
        "LS-SVM": LSSVMClassifier(random_state=0),
        "XGBoost": XGBClassifier(n_estimators=30),
    }
    folds = list(force.folds())
    truth = np.concatenate([blind.lithology for _, blind in folds])
    iris_folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=3, random_state=0)
    table = {}
    for name, classifier in classifiers.items():
        model = make_pipeline(StandardScaler(), classifier)
        predicted = np.concatenate([_blind_lithology(model, *fold) for fold in folds])
        table[name] = {
            "Iris accuracy": cross_val_score(model, *load_iris(return_X_y=True), cv=iris_folds).mean(),
            "FORCE accuracy": accuracy_score(truth, predicted),
            "FORCE macro F1": f1_score(truth, predicted, average="macro"),
        }
    commonest = np.unique(truth, return_counts=True)[1].max() / len(truth)
    print(f"{len(truth):,} blind samples of {len(set(truth))} lithologies; the commonest is {commonest:.3f} of them")
    return pd.DataFrame(table).T.round(3)


def _blind_lithology(model: Any, training: force.Rows, blind: force.Rows) -> Any:
    codes, labels = np.unique(training.lithology, return_inverse=True)
    return codes[model.fit(training.X, labels).predict(blind.X)]


def cost_of_a_large_field() -> None:
    rows = force.labelled(force.wells())
    repeated = np.resize(np.arange(len(rows.X)), 200_000)
    X, y = force.standardised(rows.X, rows.X)[repeated], rows.lithology[repeated]
    for estimator in KMRIC, AdaptiveKMeans, ISODATA, PotentialFunctionClassifier, LSSVMClassifier:
        start = time.process_time()
        fitted = estimator(random_state=0).fit(X, y)
        seconds = time.process_time() - start
        tracemalloc.start()
        estimator(random_state=0).fit(X, y)
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        clusters = f", {fitted.n_clusters_} clusters" if hasattr(fitted, "n_clusters_") else ""
        print(f"{estimator.__name__}: {seconds:.1f} s of CPU, {megabytes:.0f} MB{clusters}")


def main() -> None:
    print("Separated Gaussians: runs of 20 that find the true count", true_counts().to_string(), sep="\n")
    print("\nIris: runs of 20 by the count found")
    iris_counts()
    counts_in_wells()
    print("\nSquared error a row, over 20 seeds", starts().to_string(), sep="\n")
    print("\nDiscriminants (paper: all three 'work well' on Iris)")
    print(discriminants().to_string())
    print("\nFitting 200,000 samples")
    cost_of_a_large_field()


if __name__ == "__main__":
    main()

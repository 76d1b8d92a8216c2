"""The PCU paper's two public experiments, and what resampling before splitting does to a score.

python -m benchmarks.paper
"""

import warnings
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

import numpy as np
import pandas as pd
from sklearn.cluster import DBSCAN
from sklearn.datasets import load_iris, make_moons
from sklearn.metrics import precision_recall_fscore_support
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from pcu_core.arrays import Floats, Ints
from pcu_core.learn.path_fitting import fit_rule
from pcu_core.learn.pcu import PCUClassifier, RuptureWarning
from pcu_core.learn.resamplers import PAPER_RESAMPLERS, resample
from pcu_core.learn.significance import paired_tests

Data = tuple[Floats, Floats, Ints, Ints]
Scores = dict[str, Floats]  # for each method, a row of precision, recall and F1 for each seed

SEEDS = range(5)
PRECISION, RECALL, F1 = range(3)
# Positives left labelled, and feature noise. The paper's text gives the first for V1 to V3; the rest is our choice.
VERSIONS = {"V1": (42, 0.08), "V2": (18, 0.08), "V3": (6, 0.08), "V4": (42, 0.2), "V5": (42, 0.3), "V6": (42, 0.4)}
RADII = (0.2, 0.25)  # chosen on V3 with seeds 10 to 109, which no figure here uses
WIDER_RADII = (0.25, 0.3)
PATHS = {"DBSCAN": RADII, "mixtures": ()}


def split(X: Floats, y: Ints, seed: int) -> Data:
    training, test, y_training, y_test = train_test_split(X, y, test_size=0.2, stratify=y, random_state=seed)
    scaler = StandardScaler().fit(training)
    return scaler.transform(training), scaler.transform(test), y_training, y_test


def two_moons(labelled: int, noise: float, seed: int) -> Data:
    """320 + 80 points, a fifth held out. All but ``labelled`` of the 64 training positives are called negative."""
    training, test, y, y_test = split(*make_moons((320, 80), noise=noise, random_state=seed), seed)
    y[np.random.default_rng(seed).permutation(np.flatnonzero(y))[labelled:]] = 0
    return training, test, y, y_test


def iris(seed: int) -> Data:
    X, species = load_iris(return_X_y=True)
    return split(X, (species == 1).astype(int), seed)


def measured(truth: Ints, flags: Ints) -> Floats:
    return np.array(precision_recall_fscore_support(truth, flags, average="binary", zero_division=0)[:3])


def pcu_flags(data: Data, seed: int, radii: Sequence[float], output: str) -> Ints:
    """With no radii, the trials are the default mixtures."""
    trials = [DBSCAN(eps=eps, min_samples=9) for eps in radii] or None
    model = PCUClassifier(clusterers=trials, router=KNeighborsClassifier(), random_state=seed)
    return model.set_params(output=output).fit(data[0], data[2]).predict(data[1])


def knn_flags(data: Data, seed: int, resampler: str | None = None) -> Ints:
    X, y = data[0], data[2]
    if resampler:
        resampled = resample(resampler, X, y, seed)
        X, y = resampled.X, resampled.y
    return fit_rule(KNeighborsClassifier(), X, y, seed).predict(data[1])


PEERS = {"No resampling": knn_flags} | {name: partial(knn_flags, resampler=name) for name in PAPER_RESAMPLERS}
METHODS = {
    f"{title}, {path}": partial(pcu_flags, radii=radii, output=output)
    for path, radii in PATHS.items()
    for output, title in (("semi", "Semi-Guided"), ("full", "Fully-Guided"))
} | PEERS


def scores(make: Callable[[int], Data]) -> Scores:
    sets = {seed: make(seed) for seed in SEEDS}
    return {
        name: np.array([measured(data[3], flags(data, seed)) for seed, data in sets.items()])
        for name, flags in METHODS.items()
    }


def column(results: Scores, measure: int, reference: str) -> dict[str, str]:
    """Mean ± standard deviation, marked where a peer is significantly worse (↓) or better (↑) than the reference."""
    tests = paired_tests(results[reference][:, measure], {name: results[name][:, measure] for name in PEERS})
    marks = {name: " ↓" if test.lead > 0 else " ↑" for name, test in tests.items() if test.significant}
    return {
        name: f"{each[:, measure].mean():.2f} ± {each[:, measure].std(ddof=1):.2f}{marks.get(name, '')}"
        for name, each in results.items()
    }


def six_labels_f1(seeds: range, radii: Sequence[float] = RADII) -> Floats:
    sets = {seed: two_moons(*VERSIONS["V3"], seed) for seed in seeds}
    return np.array([measured(data[3], pcu_flags(data, seed, radii, "semi"))[F1] for seed, data in sets.items()])


def inflation() -> dict[str, float]:
    """F1 of SMOTE and KNN on the synthetic sample field, scored three ways."""
    from pcu_core.study.beginning import sample_project
    from pcu_core.study.comparison.contenders import named_methods
    from pcu_core.study.comparison.folds import plan_folds
    from pcu_core.study.comparison.running import Comparison

    project = sample_project()
    rows = project.samples.complete
    balanced = resample("SMOTE", rows.X, rows.y, 0)
    early, late = split(balanced.X, balanced.y, 0), split(rows.X, rows.y, 0)
    [blind] = Comparison(plan_folds(project, "blind")).run(named_methods(project, ["SMOTE+KNN"])).wait().outcomes
    return {
        "resample, then hold out a random fifth": measured(early[3], knn_flags(early, 0))[F1],
        "hold out a random fifth, then resample": measured(late[3], knn_flags(late, 0, "SMOTE"))[F1],
        "hold out the blind wells, then resample": blind.mean("F1"),
    }


def main() -> None:
    warnings.simplefilter("ignore", RuptureWarning)
    results = {name: scores(partial(two_moons, *version)) for name, version in VERSIONS.items()}
    results["Iris"] = scores(iris)
    for title, measure, output in (("F1", F1, "Semi-Guided"), ("Precision", PRECISION, "Fully-Guided")):
        print(f"{title} with KNN over five seeds. ↓ ↑: worse or better than {output} (paired t, Bonferroni, 5%),")
        print("which is the DBSCAN path on V1 to V3 and the default mixtures elsewhere.")
        paths = {name: "DBSCAN" if name in ("V1", "V2", "V3") else "mixtures" for name in results}
        table = {name: column(each, measure, f"{output}, {paths[name]}") for name, each in results.items()}
        print(pd.DataFrame(table).to_string(), end="\n\n")
    print("Semi-Guided F1 with six labelled positives, using DBSCAN")
    for radii, seeds in product((RADII, WIDER_RADII), (range(10), range(110, 210))):
        f1 = six_labels_f1(seeds, radii)
        print(f"  ε {radii}, seeds {seeds[0]} to {seeds[-1]}: mean {f1.mean():.3f}; {np.sum(f1 == 0)} score 0")
    print("\nSMOTE and KNN on the synthetic sample field")
    for how, value in inflation().items():
        print(f"  {how}: F1 {value:.3f}")


if __name__ == "__main__":
    main()

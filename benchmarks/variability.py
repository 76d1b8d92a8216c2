"""Sampling by variability against random undersampling of the same size, on blind FORCE wells.

python -m benchmarks.variability
"""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from imblearn.under_sampling import RandomUnderSampler
from sklearn.metrics import average_precision_score, f1_score
from xgboost import XGBClassifier

from benchmarks import force
from pcu_core import VariabilitySampler
from pcu_core.arrays import Floats, Mask
from pcu_core.learn.windows import depth_windows

Sampling = Callable[[Floats, Mask, Floats, int], Any]

SEEDS = range(5)
SAMPLINGS: dict[str, Sampling] = {
    "random": lambda X, y, windows, seed: RandomUnderSampler(random_state=seed).fit_resample(X, y),
    "rules on GR windows": lambda X, y, windows, seed: VariabilitySampler(random_state=seed).fit_resample(
        X, y, series=windows
    ),
    "rules on rows": lambda X, y, windows, seed: VariabilitySampler(random_state=seed).fit_resample(X, y),
    "clusters": lambda X, y, windows, seed: VariabilitySampler(segments="clusters", random_state=seed).fit_resample(
        X, y
    ),
    "no sampling": lambda X, y, windows, seed: (X, y),
}


def gamma_windows(rows: force.Rows) -> Floats:
    return np.concatenate([depth_windows(well.values("GR")) for well in rows.wells])[rows.row]


def blind_scores(sampling: Sampling, code: int, folds: list[Any], seed: int) -> tuple[float, float]:
    truth, probability = [], []
    for training, blind, windows in folds:
        X, y = sampling(force.standardised(training.X, training.X), training.lithology == code, windows, seed)
        model = XGBClassifier(n_estimators=50).fit(X, y)
        probability.append(model.predict_proba(force.standardised(blind.X, training.X))[:, 1])
        truth.append(blind.lithology == code)
    pooled_truth, pooled = np.concatenate(truth), np.concatenate(probability)
    return f1_score(pooled_truth, pooled > 0.5), average_precision_score(pooled_truth, pooled)


def comparison() -> pd.DataFrame:
    folds = [(training, blind, gamma_windows(training)) for training, blind in force.folds()]
    table: dict[str, dict[str, str]] = {name: {} for name in SAMPLINGS}
    for rock, code in force.RARE_ROCKS.items():
        for name, sampling in SAMPLINGS.items():
            seeds = SEEDS[:1] if name == "no sampling" else SEEDS
            scores = np.array([blind_scores(sampling, code, folds, seed) for seed in seeds])
            for measure, values in zip(("F1", "AP"), scores.T, strict=True):
                table[name][f"{rock} {measure}"] = f"{values.mean():.3f} ± {values.std():.3f}"
    return pd.DataFrame(table).T


def segment_table() -> pd.DataFrame:
    rows = force.labelled(force.wells())
    sampler, windows = VariabilitySampler(random_state=0), gamma_windows(rows)
    start = time.process_time()
    sampler.fit_resample(rows.X, rows.lithology == force.RARE_ROCKS["limestone"], series=windows)
    print(f"{len(rows.X):,} samples in {time.process_time() - start:.2f} s of CPU")
    return pd.DataFrame(sampler.segments_).drop(columns="label").round(3)


def main() -> None:
    print("XGBoost after undersampling to equal classes: F1 and average precision over five seeds")
    print(comparison().to_string())
    print("\nSegments of everything but limestone (paper's PCA1: low range 0.99-1.00, low deviation 0.95-0.99,")
    print("extreme maximum 0.29-0.60, peaks 0.82-0.94, the rest 0.50-0.79)")
    print(segment_table().to_string(index=False))


if __name__ == "__main__":
    main()

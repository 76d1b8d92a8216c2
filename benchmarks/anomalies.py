"""The detectors on the anomaly paper's files, and on faults planted in FORCE logs.

python -m benchmarks.anomalies [--gan-steps N] [--time]
"""

import argparse
import time
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score, roc_auc_score

from benchmarks import force
from benchmarks.data import SHARED
from pcu_core import KMRIC
from pcu_core.arrays import Floats, Ints
from pcu_core.learn.anomalies.detectors import Method, fit_detector, threshold_for, with_depth_context

Detectors = dict[str, tuple[Method, dict[str, Any]]]

EGAN = SHARED / "data" / "egan"
PAPER_F1 = {
    "paper: mixture": {"GR": 0.54, "DT": 0.71, "NPHI": 0.61, "RHOB": 0.65},
    "paper: ensemble": {"GR": 0.76, "DT": 0.79, "NPHI": 0.68, "RHOB": 0.67},
}
SPIKE, FLAT, WASHOUT = 1, 2, 3
FAULTS = {SPIKE: "spikes", FLAT: "flat lines", WASHOUT: "washouts"}
FAULT_LENGTH = 30
WASHOUT_SHIFT = np.array([-10, -0.45, 0.15, 20, -0.15])  # GR, RHOB, NPHI, DTC and log resistivity, at its widest


def paper_files(detectors: Detectors) -> pd.DataFrame:
    """F1 at the threshold that flags half of the training rows, and the area under the ROC curve."""
    table: dict[str, dict[str, str]] = {
        name: {} for name in ("flag everything", "one of two k-means clusters", *detectors)
    }
    for curve in ("GR", "DT", "NPHI", "RHOB"):
        train, test = (np.loadtxt(EGAN / part / f"{part}.{curve}.csv", delimiter=",") for part in ("train", "test"))
        truth = test[:, 2]
        table["flag everything"][curve] = f"{f1_score(truth, np.ones(len(truth))):.2f} (0.50)"
        side = KMRIC(n_clusters=2, random_state=0).fit(train).predict(test[:, :2])
        table["one of two k-means clusters"][curve] = f"{max(f1_score(truth, side == k) for k in (0, 1)):.2f}"
        for name, (method, settings) in detectors.items():
            detector = fit_detector(train, method, **settings)
            scores, threshold = detector.scores(test[:, :2]), threshold_for(detector.scores(train), 0.5)
            table[name][curve] = f"{f1_score(truth, scores > threshold):.2f} ({roc_auc_score(truth, scores):.2f})"
    return pd.DataFrame(table | PAPER_F1).T


def plant_faults(clean: Floats, rng: np.random.Generator) -> tuple[Floats, Ints]:
    """One well's logs with about 1% of the samples in each kind of fault, and the fault at each sample."""
    X, fault = clean.copy(), np.zeros(len(clean), int)
    blocks = np.arange(len(X) // FAULT_LENGTH * FAULT_LENGTH).reshape(-1, FAULT_LENGTH)
    blocks = rng.permutation(blocks[np.isfinite(X[blocks]).all(axis=(1, 2))])
    count, spread = max(1, len(blocks) // 100), np.nanstd(clean, axis=0)
    for rows in blocks[:count]:
        curve = rng.integers(X.shape[1])
        X[rows, curve], fault[rows] = X[rows[0], curve], FLAT
    for rows in blocks[count : 2 * count]:
        X[rows] += rng.uniform(0.7, 1.3) * np.sin(np.linspace(0.5, np.pi - 0.5, len(rows)))[:, None] * WASHOUT_SHIFT
        fault[rows] = WASHOUT
    for row in rng.choice(blocks[2 * count :].ravel(), count * FAULT_LENGTH, replace=False):
        curve = rng.integers(X.shape[1])
        X[row, curve] += rng.choice([-1, 1]) * rng.uniform(2, 4) * spread[curve]
        fault[row] = SPIKE
    return X, fault


def fault_scores(scores: Floats, fault: Ints) -> dict[str, float]:
    scores, fault = scores[np.isfinite(scores)], fault[np.isfinite(scores)]
    areas = {
        name: roc_auc_score(fault[rows] > 0, scores[rows])
        for kind, name in FAULTS.items()
        for rows in [np.isin(fault, (0, kind))]
    }
    f1 = f1_score(fault > 0, scores > threshold_for(scores, 0.03))
    return areas | {"mean AUC": float(np.mean(list(areas.values()))), "F1 at 3%": f1}


def planted_faults(detectors: Detectors) -> pd.DataFrame:
    """Each detector is fitted on the faulty logs, without labels, as it is in use."""
    rng = np.random.default_rng(0)
    logs, faults = zip(*(plant_faults(force.logs(well), rng) for well in force.wells()), strict=True)
    fault = np.concatenate(faults)
    inputs = {"curves": np.concatenate(logs), "with context": np.concatenate([with_depth_context(X) for X in logs])}
    table = {}
    for kind, X in inputs.items():
        for name, (method, settings) in detectors.items():
            table[kind, name] = fault_scores(fit_detector(X, method, **settings).scores(X), fault)
    planted = fault[np.isfinite(inputs["curves"]).all(axis=1)] > 0
    print(f"{len(planted):,} samples; flagging all of them gives F1 {f1_score(planted, np.ones_like(planted)):.2f}")
    return pd.DataFrame(table).T.round(2)


def time_the_ensemble() -> None:
    X = force.labelled(force.wells()).X
    wall, cpu = time.perf_counter(), time.process_time()
    fit_detector(X, "gan")
    print(
        f"Five members, 10,000 steps, {len(X):,} samples, import and compilation included: "
        f"{time.perf_counter() - wall:.0f} s ({time.process_time() - cpu:.0f} s of CPU)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gan-steps", type=int, default=1000, help="for the twelve scored fits; the paper has 10000")
    parser.add_argument("--time", action="store_true", help="only time one ensemble with the paper's settings")
    arguments = parser.parse_args()
    if arguments.time:
        return time_the_ensemble()
    steps = {"n_steps": arguments.gan_steps}
    detectors: Detectors = {
        "mixture": ("mixture", {}),
        "forest": ("forest", {}),
        "ensemble": ("gan", steps),
        "ensemble, no decoys": ("gan", steps | {"decoy_share": 0.0}),
    }
    print("The paper's files: F1 (AUC)", paper_files(detectors).to_string(), sep="\n")
    print("\nPlanted faults: AUC of each kind against untouched samples")
    print(planted_faults(detectors).to_string())


if __name__ == "__main__":
    main()

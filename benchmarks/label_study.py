"""The label study on FORCE coal and limestone, with every third well held out in turn.

python -m benchmarks.label_study [--draws N]
"""

import argparse
import time
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.stats import ks_2samp

from benchmarks import force
from pcu_core.learn.labels.curves import Outcome, answer, summarise
from pcu_core.learn.labels.draws import LabelPool
from pcu_core.learn.labels.study import CLASSIFIERS, study_labels

COUNTS = {"coal": (5, 50, 80), "limestone": (5, 50, 500, 1500)}


def outcomes(rock: str, draws: int, many_classes: bool) -> list[Outcome]:
    """Each draw's F1, averaged over the folds in proportion to their blind samples of the rock."""
    code, folds, weights = force.RARE_ROCKS[rock], [], []
    for training, blind in force.folds():
        y, y_blind = (r.lithology if many_classes else r.lithology * (r.lithology == code) for r in (training, blind))
        classifiers = ("Random forest",) if many_classes else CLASSIFIERS
        pool = LabelPool(training.X, y, rare=code)
        study = study_labels(pool, blind.X, y_blind, counts=COUNTS[rock], classifiers=classifiers, draws=draws)
        folds.append(list(study))
        weights.append((y_blind == code).sum())
    return [
        replace(same[0], f1=float(np.average([outcome.f1 for outcome in same], weights=weights)))
        for same in zip(*folds, strict=True)
    ]


def table(found: list[Outcome]) -> pd.DataFrame:
    points = pd.DataFrame(summarise(found))
    points["F1"] = [f"{f1:.2f} ± {spread:.2f}" for f1, spread in zip(points.f1, points.spread, strict=True)]
    return points.pivot(index=["classifier", "proportion"], columns="count", values="F1")


def likeness(rock: str) -> None:
    rows = force.labelled(force.wells())
    pool = LabelPool(rows.X, rows.lithology, rare=force.RARE_ROCKS[rock])
    for count in 5, 50:
        draws = [pool.likeness(count, number=number) for number in range(10)]
        distance = np.mean([ks_2samp(draw.real, draw.synthetic, method="asymp").statistic for draw in draws])
        print(f"Kolmogorov-Smirnov distance of synthetic from real {rock}, from {count} examples: {distance:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draws", type=int, default=3, help="the paper has 10")
    draws = parser.parse_args().draws
    print("Paper, core photographs, classes made equal: F1 0.62 ± 0.09 from 5 examples, 0.85 ± 0.01 from 50")
    for rock in COUNTS:
        for many_classes in False, True:
            start = time.process_time()
            found = outcomes(rock, draws, many_classes)
            seconds = (time.process_time() - start) / draws / force.FOLDS
            print(f"\n{rock} {'among all lithologies' if many_classes else 'against the rest'}")
            print(table(found).to_string(), answer(found), f"{seconds:.1f} s of CPU a draw", sep="\n")
        likeness(rock)


if __name__ == "__main__":
    main()

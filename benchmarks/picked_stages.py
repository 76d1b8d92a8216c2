"""Blind-well F1 of the four methods on Volve, from the suggested stages: `python -m benchmarks.picked_stages`"""

import numpy as np
import pandas as pd

from benchmarks.consensus_tasks import board
from benchmarks.data import VOLVE
from pcu_core import Project, read_wells
from pcu_core.study.model import METHODS
from pcu_core.study.scores import score_flags

SEEDS = range(3)


def pooled_f1(projects, method):
    labels, flags = [], []
    for project in projects:
        model = project.train(method).model
        for name in project.setup.blind:
            labels.append(project.labels[name])
            flags.append(model.predict(project.field.well(name)).pred)
    return score_flags(np.concatenate(labels), np.concatenate(flags)).f1


def main():
    wells = {file.stem: read_wells(file)[0] for file in sorted(VOLVE.glob("*.las"))}
    folds = [[wells[stem].name for stem in group] for group in board.VOLVE_GROUPS]
    used = [wells[stem] for group in board.VOLVE_GROUPS for stem in group]
    scores = {}
    for seed in SEEDS:
        projects = [Project.from_wells(used, "PAY", blind=blind, seed=seed).finish() for blind in folds]
        scores[f"seed {seed}"] = {title: pooled_f1(projects, method) for method, title in METHODS.items()}
    table = pd.DataFrame(scores)
    print(table.assign(mean=table.mean(axis=1)).round(3).to_string())


if __name__ == "__main__":
    main()

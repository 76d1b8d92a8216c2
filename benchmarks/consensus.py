"""Consensus PCU on blind wells: seeds, what each ingredient adds, other tasks, calibration and sampling step.

python -m benchmarks.consensus [seeds|ablation|others|calibration|step ...]
"""

import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score

from benchmarks.consensus_calibration import calibration
from benchmarks.consensus_tasks import OTHERS, PEERS, SCOREBOARD, Arrays, Split, Task, arrays
from pcu_core.arrays import Mask
from pcu_core.learn.consensus import fitting, verdict
from pcu_core.learn.consensus.context import ZONE

Method = Callable[[Split], Mask]
SEEDS = range(5)
STRONGEST_PEERS = ("XGB", "XGB+context", "SMOTE+XGB+context", "RUS+forest", "paper PCU semi")


def consensus(split: Split, *, seed: int = 0, vote: bool = True, depth: bool = True) -> Mask:
    training, blind = arrays(split)
    if not depth:
        training, blind = (replace(rows, depth=ZONE * np.arange(len(rows.y))) for rows in (training, blind))
    model = training.fit(partial_labels=split.partial_labels, vote=vote, seed=seed)
    return blind.probability(model) >= model.threshold


def with_settings(module: object, **settings: object) -> Method:
    def method(split: Split) -> Mask:
        with patch.multiple(module, **settings):
            return consensus(split)

    return method


def pooled_f1(splits: Iterable[Split], method: Method) -> float:
    truth, flags = zip(*((split.test.TARGET, method(split)) for split in splits), strict=True)
    return f1_score(np.concatenate(truth), np.concatenate(flags))


def scored(methods: dict[str, Method], tasks: dict[str, Task]) -> pd.DataFrame:
    scores = {task: [pooled_f1(splits(), each) for each in methods.values()] for task, splits in tasks.items()}
    return pd.DataFrame(scores, list(methods))


def seeds() -> pd.DataFrame:
    def seeded(seed: int) -> Method:
        return lambda split: consensus(split, seed=seed)

    table = scored({f"seed {seed}": seeded(seed) for seed in SEEDS}, SCOREBOARD)
    table["mean"] = table.mean(axis=1)
    return pd.concat([table, table.agg(["mean", "min"])])


WITHOUT: dict[str, Method] = {
    "nothing": consensus,
    "vote": lambda split: consensus(split, vote=False),
    "trees": with_settings(verdict, WEIGHTS=(1, 0, 0), REFINER_WEIGHTS=(0, 0, 1), BOLD_WEIGHTS=(0.5, 0, 1)),
    "surface": with_settings(verdict, REFINER_WEIGHTS=(0, 1, 0)),
    "depth": lambda split: consensus(split, depth=False),
    "caution": with_settings(fitting, CAUTION=0.0),
}


def ablation() -> pd.DataFrame:
    """F1 without each ingredient in turn."""
    return scored(WITHOUT, SCOREBOARD | {task: splits for task, splits in OTHERS.items() if "25% marked" in task}).T


def others() -> pd.DataFrame:
    methods = {peer: PEERS[peer] for peer in STRONGEST_PEERS} | {"consensus": consensus}
    table = scored(methods, OTHERS).T
    table.insert(len(STRONGEST_PEERS), "best peer", table[list(STRONGEST_PEERS)].max(axis=1))
    return pd.concat([table, table.agg(["mean"])])


def step() -> pd.DataFrame:
    """Predict the blind wells from every second or third sample, and compare with the answer from all of them."""
    table = {}
    for task in ("volve-pay", "force-limestone", "force-coal"):
        answers: dict[int, list[tuple[Mask, Mask, Mask]]] = {2: [], 3: []}
        for training, blind in map(arrays, SCOREBOARD[task]()):
            model = training.fit()
            flags = blind.probability(model) >= model.threshold
            for every, kept in answers.items():
                coarse = Arrays(*(values[::every] for values in vars(blind).values()))
                kept.append((coarse.y == 1, flags[::every], coarse.probability(model) >= model.threshold))
        for every, kept in answers.items():
            truth, fine, sparse = map(np.concatenate, zip(*kept, strict=True))
            table[task, every] = f1_score(truth, fine), f1_score(truth, sparse), (fine == sparse).mean()
    return pd.DataFrame(table, ["F1", "F1 at the coarser step", "flags unchanged"]).T


PARTS = {part.__name__: part for part in (seeds, ablation, others, calibration, step)}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        print(name, PARTS[name]().to_string(float_format="{:.4f}".format), "", sep="\n", flush=True)

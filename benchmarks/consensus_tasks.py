"""Blind-well tasks for the consensus benchmark: the scoreboard's eight, and others that it does not use."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from benchmarks.data import FORCE, SHARED, VOLVE
from pcu_core.arrays import Floats, Ints
from pcu_core.learn.consensus.fitting import fit_consensus
from pcu_core.learn.consensus.model import ConsensusModel

sys.path.insert(0, str(SHARED / "scoreboard"))
import tasks as board
from peers import PEERS, matrices, with_depth_context

__all__ = ["OTHERS", "PEERS", "SCOREBOARD", "Arrays", "Split", "arrays", "board", "matrices", "with_depth_context"]

Split = board.Split
Task = Callable[[], Iterator[Split]]
SANDSTONE = 30000
NO_RESISTIVITY = ("GR", "RHOB", "NPHI", "DTC")
REGROUPED = (
    ("15_9-F-1A", "15_9-F-1B", "15_9-F-5", "15_9-F-4"),
    ("15_9-19A", "15_9-19SR", "15_9-F-15", "15_9-F-15A", "15_9-F-15B", "15_9-F-15C"),
    ("15_9-F-12", "15_9-F-11A"),
)


def rock(code: int, shuffle: int = 1, curves: tuple[str, ...] = board.CURVES) -> Iterator[Split]:
    rows = board.read_folder(FORCE).dropna(subset=board.LITHOLOGY)
    rows = board.labelled(rows, (rows[board.LITHOLOGY] == code).astype(float), curves)
    wells = np.random.default_rng(shuffle).permutation(sorted(rows.WELL.unique()))
    return board.hold_out(rows, [list(wells[start::3]) for start in range(3)])


def volve(target: str = "PAY", curves: tuple[str, ...] = board.CURVES, *, whole_log: bool = False) -> Iterator[Split]:
    rows = board.read_folder(VOLVE)
    labels = rows[target].where(rows[target].isin((0, 1)))
    return board.hold_out(board.labelled(rows, labels.fillna(0) if whole_log else labels, curves), REGROUPED)


def one_well() -> Iterator[Split]:
    for split, well in zip(board.volve(), ("15_9-F-1B", "15_9-19A", "15_9-F-5"), strict=True):
        yield Split(split.test[well == split.test.WELL], split.train)


SCOREBOARD: dict[str, Task] = board.TASKS
OTHERS: dict[str, Task] = {
    "sandstone": lambda: rock(SANDSTONE),
    "marl": lambda: rock(board.MARL),
    "tuff": lambda: rock(board.TUFF),
    "coal, other split": lambda: rock(board.COAL, 2),
    "limestone, no resistivity": lambda: rock(board.LIMESTONE, 3, NO_RESISTIVITY),
    "limestone, few wells": lambda: board.train_on_one_group(rock(board.LIMESTONE, 4)),
    "limestone, blind wells lack GR": lambda: board.blind_without("GR", rock(board.LIMESTONE)),
    "sandstone, 25% marked": lambda: board.mark_only(0.25, rock(SANDSTONE)),
    "limestone, 25% marked": lambda: board.mark_only(0.25, rock(board.LIMESTONE)),
    "coal, 50% marked": lambda: board.mark_only(0.5, rock(board.COAL)),
    "Volve net sand": lambda: volve("SAND_FLAG"),
    "Volve whole log, other split": lambda: volve(whole_log=True),
    "Volve 10% marked, other split": lambda: board.mark_only(0.1, volve(whole_log=True)),
    "Volve, one training well": one_well,
    "Volve, no resistivity": lambda: volve(curves=NO_RESISTIVITY),
    "Volve, blind wells lack density": lambda: board.blind_without("RHOB", volve()),
    "Volve, blind wells lack resistivity": lambda: board.blind_without("LLD", volve()),
}


@dataclass(frozen=True, eq=False)
class Arrays:
    X: Floats
    y: Ints
    wells: Ints
    depth: Floats

    def fit(self, *, partial_labels: bool = False, vote: bool = True, seed: int = 0) -> ConsensusModel:
        return fit_consensus(
            self.X, self.y, wells=self.wells, depth=self.depth, partial_labels=partial_labels, vote=vote, seed=seed
        )

    def probability(self, model: ConsensusModel) -> Floats:
        wells = [self.wells == well for well in np.unique(self.wells)]
        return np.concatenate([model.predict(self.X[rows], self.depth[rows]).probability for rows in wells])


def arrays(split: Split) -> tuple[Arrays, Arrays]:
    """The training and blind rows, standardised on the former."""
    curves = [curve for curve in board.CURVES if curve in split.train]

    def logs(rows: pd.DataFrame) -> Floats:
        values = rows.reindex(columns=curves)
        return values.assign(**({"LLD": np.log10(values.LLD)} if "LLD" in curves else {})).to_numpy()

    def standardised(rows: pd.DataFrame) -> Arrays:
        X = (logs(rows) - logs(split.train).mean(axis=0)) / logs(split.train).std(axis=0)
        return Arrays(X, rows.TARGET.to_numpy(int), pd.factorize(rows.WELL)[0], rows.DEPTH.to_numpy())

    return standardised(split.train), standardised(split.test)

"""Fit a consensus to labelled wells."""

from collections.abc import Callable

import numpy as np

from pcu_core.arrays import Floats, Ints
from pcu_core.errors import InputError
from pcu_core.learn.consensus.context import with_context
from pcu_core.learn.consensus.model import ConsensusModel
from pcu_core.learn.familiarity import fit_familiarity
from pcu_core.learn.rules import Boosted, Router


def fit_consensus(
    X: Floats,
    y: Ints,
    *,
    wells: Ints,
    depth: Floats,
    groups: Ints | None = None,
    partial_labels: bool = False,
    start: tuple[Router, ...] = (),
    vote: bool = True,
    seed: int = 0,
    progress: Callable[[float, str], None] | None = None,
) -> ConsensusModel:
    import xgboost

    if not (y == 1).any() or not (y == 0).any():
        raise InputError("The training wells need both pay and rock that is not pay. Check the target.")
    parts = np.split(np.arange(len(X)), np.flatnonzero(np.diff(wells)) + 1)
    features = np.vstack([with_context(X[rows], depth[rows]) for rows in parts])
    rows = xgboost.DMatrix(features[y >= 0], y[y >= 0])
    booster = xgboost.train({"objective": "binary:logistic", "max_depth": 4, "seed": seed}, rows, 40)
    return ConsensusModel(Boosted.of(booster), fit_familiarity(X[y >= 0], seed), 0.4)

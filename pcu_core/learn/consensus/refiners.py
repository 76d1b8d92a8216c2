"""Classifiers that refine what the paths keep."""

import numpy as np
import xgboost
from scipy.optimize import minimize
from scipy.special import expit

from pcu_core.arrays import Floats, Mask
from pcu_core.learn.rules import Boosted

TREES = 60
BOOSTING = {
    "objective": "binary:logistic",
    "eta": 0.15,
    "subsample": 0.7,
    "colsample_bynode": 0.25,
    "max_bin": 64,
    "nthread": 1,  # folds run side by side, and sums then do not depend on the number of cores
}
SURFACE_PENALTY = 3e-3


def fit_trees(
    features: Floats, pay: Mask, weights: Floats, *, partial_labels: bool, seed: int
) -> tuple[Boosted, float]:
    """Boosted trees that weigh each class by its rows here, and the log-odds that restore its true share."""
    stands_for = weights[pay].mean(), weights[~pay].mean()
    rows = xgboost.DMatrix(features, pay, weight=weights / np.where(pay, *stands_for), nthread=1)
    # Deep trees would learn which pay happens to be marked.
    settings = {"max_depth": 3 if partial_labels else 5, "min_child_weight": min(2, pay.sum() / 20), "seed": seed}
    booster = xgboost.train(BOOSTING | settings, rows, TREES)
    return Boosted.of(booster), float(np.log(stands_for[0] / stands_for[1]))


def fit_surface(features: Floats, marked: Mask, weights: Floats) -> Floats:
    """Coefficients w of P(marked) = c · σ(features · w), where the ceiling c is the share of pay that is marked.

    Under the ceiling, unmarked rock that looks like marked pay costs little, so σ(features · w) takes in all pay.
    The first feature is the constant 1.
    """
    centre, scale = features.mean(axis=0), features.std(axis=0) + 1e-3
    centre[0], scale[0] = 0, 1
    standard, weights = (features - centre) / scale, weights / weights[marked].sum()

    def loss(guess: Floats) -> tuple[float, Floats]:
        ceiling, pay = expit(guess[-1]), expit(standard @ guess[:-1])
        chance = np.clip(ceiling * pay, 1e-12, 1 - 1e-9)
        error = weights * (chance - marked) / (1 - chance)
        slopes = np.r_[0, guess[1:-1], 0]
        misfit = -weights @ np.log(np.where(marked, chance, 1 - chance))
        gradient = np.append((error * (1 - pay)) @ standard, error.sum() * (1 - ceiling))
        return misfit + SURFACE_PENALTY * slopes @ slopes / 2, gradient + SURFACE_PENALTY * slopes

    best = minimize(loss, np.zeros(len(scale) + 1), jac=True, method="L-BFGS-B", options={"maxiter": 60})
    surface = best.x[:-1] / scale
    surface[0] -= surface @ centre
    return surface

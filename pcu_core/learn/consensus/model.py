"""A fitted consensus, as plain data."""

from dataclasses import dataclass

import numpy as np

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.learn.consensus.context import with_context
from pcu_core.learn.familiarity import Familiarity
from pcu_core.learn.prediction import Prediction
from pcu_core.learn.rules import Boosted


@dataclass(frozen=True, eq=False)
class ConsensusModel:
    trees: Boosted
    familiarity: Familiarity
    threshold: float

    def predict(self, X: Floats, depth: Floats) -> Prediction:
        missing = np.isnan(X).sum(axis=1)
        unjudged = np.where(2 * missing > X.shape[1], np.nan, 0)
        probability = self.trees.scores(with_context(X, depth))[:, 1] + unjudged
        semi, pred, full = ((probability >= cut) + unjudged for cut in (self.threshold / 2, self.threshold, 0.8))
        fewer = (missing > 0) & (unjudged == 0)
        return Prediction(pred, semi, full, probability, semi, self.familiarity.unfamiliar(X), fewer)

    def contributions(self, X: Floats, depth: Floats, rows: Ints | Mask | slice) -> Floats:
        import xgboost

        pushes = self.trees.booster.predict(xgboost.DMatrix(with_context(X, depth)[rows]), pred_contribs=True)
        return pushes[:, :-1].mean(axis=0).reshape(-1, X.shape[1]).sum(axis=0)
